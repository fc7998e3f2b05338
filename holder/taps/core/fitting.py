"""Learning a table's crosstalk from its taps, and how far to trust it.

Each tap is held out in turn, to see how far honest crosstalk strays. Two taps added together at
a random gap make a tie. The margin is the one that gains most on those ties for the fewest
single taps spoilt.
"""

import math
import random
from collections.abc import Iterator, Sequence
from statistics import fmean, median
from typing import NamedTuple

from msgspec.structs import replace

from holder.taps.core.crosstalk import Blow, Crosstalk, Heard, lag, least_level_db
from holder.taps.core.findings import NOT_LISTENING, Sample
from holder.taps.core.judge import Judge

Taps = Sequence[Sequence[Sample]]
"""For each seat."""

LONGEST_GAP_US = 28_000
FORCE_SD_DB = 3.0
"""Players who calibrate tap more evenly than players who race."""

TIES = 240

_ENOUGH_TO_HOLD_OUT = 4
_UNTRIED_MARGIN = 3.35
_PRIOR_TAPS = 16
_WILD_DB = 11  # one stray tap, or a tie that passed for a single tap, must not count
_TYPICAL_DB = 18.0
_THINNING = 0.75  # scores thin out faster than an exponential's; fitted on both models


class Caution(NamedTuple):
    """What a threshold allows for, however steady the calibration taps were."""

    least: float
    least_knee: float
    least_tail: float
    phantom_cost: float


_CAUTION = Caution(least=3.0, least_knee=1.7, least_tail=0.3, phantom_cost=0.7)


class HeldOut(NamedTuple):
    """The best score of a second seat, in taps that the fit had not seen."""

    singles: list[float]
    ties: list[tuple[float, bool]]
    """With whether that seat was the right one."""

    def ties_right(self, threshold: float) -> float:
        """With the first seat alone, half go to the right player; with a wrong second, a third."""
        return fmean(
            0.5 if score <= threshold else 1 if ok else 1 / 3
            for score, ok in self.ties or [(-math.inf, False)]
        )

    def best_threshold(self, caution: Caution) -> float:
        """Fifty taps cannot show one in two hundred, so their upper quarter is extrapolated."""
        top = sorted(self.singles)[3 * len(self.singles) // 4 :]
        knee = max(caution.least_knee, top[0])
        tail = max(caution.least_tail, _THINNING * (fmean(top) - top[0]))
        wrong = [score for score, ok in self.ties if not ok]

        def worth(threshold: float) -> float:
            phantoms = 0.25 * math.exp((knee - threshold) / tail)
            phantoms += sum(score > threshold for score in wrong) / len(self.ties)
            # Squared, so that a table which can find few ties risks next to nothing for them.
            gain = max(0.0, self.ties_right(threshold) - 0.5)
            return gain**2 - caution.phantom_cost * phantoms

        return max((max(caution.least, knee + tail * step / 4) for step in range(4, 29)), key=worth)


def fit_crosstalk(taps: Taps, us_per_db: float) -> tuple[Crosstalk, HeldOut]:
    """`us_per_db` is how much later a sound must be to pass for one decibel louder."""
    blows = {own: [_as_blow(tap, us_per_db) for tap in kept] for own, kept in enumerate(taps, 1)}
    rows = [_Row(own, kept, len(taps)) for own, kept in blows.items()]
    known_db = sorted(db for row in rows for n, db in row.echo_db.items() if n != row.own) or [0.0]
    # Before a table has shown its own scatter. A top that carries little carries it evenly.
    scatter_db = 3.2 if median(known_db) > -14 else 2.2
    scatter_db = _pooled(scatter_db, [db for row in rows for each in row.strays_db for db in each])
    priors = scatter_db, known_db[3 * len(known_db) // 4]
    beliefs = [row.belief(*priors) for row in rows]
    lags, lag_doubt = _fit_lags(blows)
    own_db = [[blow[own].peak_db for blow in kept] for own, kept in blows.items()]
    every_db = [db for levels in own_db for db in levels]
    usual_db = fmean([_TYPICAL_DB, *every_db])
    has_echoes = any(len(row) - row.count(None) > 1 for row in lags)
    table = Crosstalk(
        echo_db=tuple(echoes for echoes, _ in beliefs),
        doubt_db=tuple(doubts for _, doubts in beliefs),
        lags=lags,
        lag_doubt=lag_doubt,
        typical_db=tuple(round(fmean([usual_db, usual_db, *levels]), 2) for levels in own_db),
        taps=tuple(map(len, taps)),
        has_echoes=has_echoes,
        is_apart=not has_echoes and sum(db + 4 for db in every_db) >= 24,
        margin=_UNTRIED_MARGIN,
    )
    tried = []
    for own, kept in blows.items():
        for n, blow in enumerate(kept if len(kept) >= _ENOUGH_TO_HOLD_OUT else ()):
            without = _Row(own, kept[:n] + kept[n + 1 :], len(taps)).belief(*priors)
            echo_db, doubt_db = zip(*beliefs[: own - 1], without, *beliefs[own:], strict=True)
            tried.append(_Tried(own, blow, replace(table, echo_db=echo_db, doubt_db=doubt_db)))
    if 2 * len(tried) <= len(every_db):
        return table, HeldOut([], [])
    singles = [Judge(tap.table, tap.blow).next_tap(tap.seat)[0] for tap in tried]
    held_out = HeldOut(singles, list(_ties(tried, us_per_db)))
    if held_out.ties:
        table = replace(table, margin=round(held_out.best_threshold(_CAUTION), 2))
    return table, held_out


class _Tried(NamedTuple):
    seat: int
    blow: Blow
    table: Crosstalk
    """Fitted without this tap."""


class _Row:
    """One seat's echoes, and how far each of its taps strayed from them."""

    def __init__(self, own: int, blows: list[Blow], seats: int) -> None:
        self.own, self._taps = own, len(blows)
        self.echo_db = {
            sensor: _usual_echo_db(pairs)
            for sensor in range(1, seats + 1)
            if (pairs := [(blow[own].most_db, blow[sensor]) for blow in blows if sensor in blow])
        }
        self.strays_db: list[list[float]] = [[] for _ in range(seats)]
        for blow in blows if self._taps > 1 else ():
            risen = [n for n, heard in blow.items() if heard.rise_us is not None]
            forces_db = [blow[n].most_db - self.echo_db[n] for n in risen]
            mean_db = sum(forces_db) / len(risen)
            for sensor, db in zip(risen, forces_db, strict=True):
                if len(risen) > 1 and abs(db - mean_db) < _WILD_DB:
                    # The mean over taps and the mean over sensors have each absorbed a share.
                    left = (1 - 1 / self._taps) * (1 - 1 / len(risen))
                    self.strays_db[sensor - 1].append((db - mean_db) / math.sqrt(left))

    def belief(self, scatter_db: float, unknown_db: float) -> list[tuple[float, ...]]:
        """Each sensor's echo, and each one's doubt."""
        cells = []
        for sensor, strays_db in enumerate(self.strays_db, 1):
            if sensor in self.echo_db:
                doubt_db = _pooled(scatter_db, strays_db) * math.sqrt(1 + 1 / self._taps)
                cells.append((round(self.echo_db[sensor], 2), round(doubt_db, 2)))
            else:  # a seat's echoes are more like each other than like another seat's
                cells.append((0.0, 8.0) if sensor == self.own else (round(unknown_db, 2), 5.0))
        return list(zip(*cells, strict=True))


def _as_blow(tap: Sample, us_per_db: float) -> Blow:
    blow = {}
    for sensor, (db, us) in enumerate(zip(tap.levels_db, tap.delays_us, strict=True), 1):
        if db is not None:
            level_db = db + (us or 0) / us_per_db
            blow[sensor] = Heard(db, us or 0, least_level_db(db, level_db), level_db)
        elif us != NOT_LISTENING:
            blow[sensor] = Heard()
    return blow


def _usual_echo_db(pairs: list[tuple[float, Heard]]) -> float:
    """Each tap's own level, with what one sensor heard. Silence bounds the echo from above."""
    echoes = [heard.most_db - own_db for own_db, heard in pairs if heard.rise_us is not None]
    bounds = [-own_db for own_db, heard in pairs if heard.rise_us is None]
    if not echoes:
        return min(bounds) - min(3, len(bounds))
    middle_db = median(echoes)
    values = echoes + [bound - 1 for bound in bounds if bound < middle_db]
    middle_db = median(values)
    return fmean([value for value in values if abs(value - middle_db) < _WILD_DB] or values)


def _fit_lags(blows: dict[int, list[Blow]]) -> tuple[tuple[tuple[float | None, ...], ...], float]:
    usual, strays = {}, [0.3] * 8
    for own, kept in blows.items():
        for sensor in blows:
            heard = (blow.get(sensor, Heard()) for blow in kept)
            if lags := [lag(h.rise_us, h.peak_db) for h in heard if h.rise_us is not None]:
                usual[own, sensor] = middle = median(lags)
                if sensor != own and len(lags) >= _ENOUGH_TO_HOLD_OUT:
                    strays += (abs(each - middle) for each in lags)
    # A wave takes about as long one way as the other.
    both = {(a, b): 0.6 * one + 0.4 * usual.get((b, a), one) for (a, b), one in usual.items()}
    rounded = {pair: round(each, 2) for pair, each in both.items()}
    table = tuple(tuple(rounded.get((own, sensor)) for sensor in blows) for own in blows)
    return table, round(0.03 + 1.9 * median(strays), 2)


def _pooled(prior_db: float, strays_db: list[float]) -> float:
    squares = _PRIOR_TAPS * prior_db**2 + sum(stray * stray for stray in strays_db)
    return math.sqrt(squares / (_PRIOR_TAPS + len(strays_db)))


def _ties(tried: list[_Tried], us_per_db: float) -> Iterator[tuple[float, bool]]:
    chance = random.Random(0)
    for _ in range(TIES if len({tap.seat for tap in tried}) > 1 else 0):
        first = chance.choice(tried)
        second = chance.choice([tap for tap in tried if tap.seat != first.seat])
        gap_us, force_db = chance.randint(0, LONGEST_GAP_US), chance.gauss(0, FORCE_SD_DB)
        blow = dict(first.blow)
        for sensor, late in second.blow.items():
            early, level_db = blow.get(sensor), late.most_db + force_db + gap_us / us_per_db
            if early and late.rise_us is not None and level_db > early.most_db:
                rise_us = gap_us + late.rise_us if early.rise_us is None else early.rise_us
                blow[sensor] = Heard(level_db - rise_us / us_per_db, rise_us, level_db, level_db)
        score, seat = Judge(first.table, blow).next_tap(first.seat)
        yield score, seat == second.seat
