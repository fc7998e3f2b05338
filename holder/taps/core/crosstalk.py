"""How loudly and how late each sensor hears each seat, and how well that explains a blow.

Levels are decibels over the hearing threshold. A cost is the negative logarithm of a likelihood,
so 3 is odds of 20 to 1.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

CLEAR_DB = 8.0
"""A dying ring or a pen's echo seldom lifts a sensor this far."""

ECHOES_US = 15_000
"""A tap's echoes have reached every sensor by then."""

# Student's t, so that one strange sensor cannot decide. Delays are the wilder.
_LEVEL_FREEDOM, _LAG_FREEDOM = 16, 4
_FORCE_DOUBT_DB = 7
_LAG_FLOOR_US = 400
_EARLY_US = 120  # each costs 1, for a sensor that rose before the tapper's own
_UNHEARD_COST = 3.0  # of an echo that calibration never heard


class Heard(NamedTuple):
    """What one sensor says of a blow. By default, that it was silent on a quiet table."""

    peak_db: float = -math.inf
    rise_us: int | None = None
    """After the first sensor's. None if it was sounding already."""

    least_db: float = -math.inf
    most_db: float = 0.0
    """The blow's level here lies between these, unless other sounds raised it."""

    noise_db: float = 0.0
    noise_cost: float = math.inf
    """Other sounds explain that level for nothing, and each further decibel at this cost."""

    stray_cost: float = math.inf
    """Of putting its rise down to other sounds."""

    def cost_as_noise(self, echo_db: float = -math.inf) -> float:
        rest_db = self.least_db - max(self.noise_db, echo_db)
        return self.noise_cost * rest_db if rest_db > 0 else 0.0


Blow = Mapping[int, Heard]
"""By seat. One that is missing has a stuck sensor."""


class Explanation(NamedTuple):
    cost: float
    forces_db: Sequence[float]
    """Each tap's level at its own sensor."""

    excess_db: dict[int, float]
    """At each sensor that is louder than those taps would make it."""

    better_db: Sequence[float]
    """The forces after a step of weighted least squares."""


class Crosstalk(Struct, frozen=True):
    echo_db: tuple[tuple[float, ...], ...]
    """`[tapper - 1][sensor - 1]`, against the tapper's own. If never heard, the most it can be."""

    doubt_db: tuple[tuple[float, ...], ...]
    """How far one tap strays from that."""

    lags: tuple[tuple[float | None, ...], ...]
    """The usual `lag` of each echo, if it was ever heard."""

    lag_doubt: float
    typical_db: tuple[float, ...]
    """Each seat's usual tap."""

    taps: tuple[int, ...]
    """How many of each seat's it was fitted to."""

    has_echoes: bool
    is_apart: bool
    """Taps that should have raised an echo have raised none."""

    margin: float
    """The score that names a further seat."""

    @property
    def seats(self) -> int:
        return len(self.taps)

    def usual_echo_db(self, sensor: int, seats: Iterable[int]) -> float:
        """The loudest that a usual tap at one of these seats is heard."""
        echoes_db = (self.typical_db[s - 1] + self.echo_db[s - 1][sensor - 1] for s in seats)
        return max(echoes_db, default=-math.inf)

    def explain(
        self, blow: Blow, seats: Sequence[int], forces_db: Sequence[float], busy: Collection[int]
    ) -> Explanation:
        """The levels, as taps of these forces. A `busy` seat's pen may be as soft as it likes."""
        cost, excess_db, pulls, sources = 0.0, {}, [], []
        for place, (seat, force_db) in enumerate(zip(seats, forces_db, strict=True)):
            soft_db = self.typical_db[seat - 1] - force_db
            odd_db = soft_db * (seat not in busy) if soft_db > 0 else min(0, soft_db + CLEAR_DB)
            cost += _surprise(odd_db / _FORCE_DOUBT_DB, _LEVEL_FREEDOM)
            pulls.append(odd_db / _FORCE_DOUBT_DB**2)
            sources.append((place, force_db, self.echo_db[seat - 1]))
        weights = [2 / _FORCE_DOUBT_DB**2] * len(seats)
        for sensor, heard in blow.items():
            echo_db, place = _sum_of_echoes(sources, sensor - 1)
            if echo_db < heard.least_db:
                error_db = excess_db[sensor] = heard.least_db - echo_db
            elif (error_db := heard.most_db - echo_db) >= 0:
                continue
            own = seats[place] - 1
            doubt_db = self.doubt_db[own][sensor - 1]
            surprise = _surprise(error_db / doubt_db, _LEVEL_FREEDOM)
            if error_db > 0 and (as_noise := heard.cost_as_noise(echo_db)) < surprise:
                cost += as_noise
            elif error_db < 0 and self.taps[own] and self.lags[own][sensor - 1] is None:
                cost += min(surprise, _UNHEARD_COST / 2)  # the true echo may be far fainter
            else:
                weight = 1 / (doubt_db * doubt_db + error_db * error_db / _LEVEL_FREEDOM)
                cost += surprise
                pulls[place] += weight * error_db
                weights[place] += weight
        better_db = [db + p / w for db, p, w in zip(forces_db, pulls, weights, strict=True)]
        return Explanation(cost, forces_db, excess_db, better_db)

    def lag_cost(self, blow: Blow, seat: int) -> float:
        """Of the order and spacing of the rises, if they began with this seat's tap."""
        usual = dict(enumerate(self.lags[seat - 1], 1))
        rises_us = {n: heard.rise_us for n, heard in blow.items() if heard.rise_us is not None}
        if seat in rises_us:
            tap_us: float = rises_us.pop(seat)
        else:  # its own sensor cannot say when
            guesses_us = sorted(
                rise_us - _LAG_FLOOR_US * math.expm1(late - lag(0, blow[n].peak_db))
                for n, rise_us in rises_us.items()
                if (late := usual[n]) is not None
            )
            tap_us = min([0, *guesses_us[len(guesses_us) // 3 :]])
        total = 0.0
        for sensor, rise_us in rises_us.items():
            cost = max(0, tap_us - rise_us) / _EARLY_US
            if (late := usual[sensor]) is None:
                cost += _UNHEARD_COST if self.taps[seat - 1] else 1
            else:
                stray = lag(rise_us - tap_us, blow[sensor].peak_db) - late
                cost += _surprise(stray / self.lag_doubt, _LAG_FREEDOM)
            total += min(cost, blow[sensor].stray_cost)
        return total


def least_level_db(peak_db: float, fall_db: float) -> float:
    """A faint pulse that ends late is a late echo, and not a loud one."""
    return fall_db if peak_db >= CLEAR_DB else min(peak_db, fall_db)


def lag(delay_us: float, peak_db: float) -> float:
    """A delay, on a scale where it scatters evenly. A faint echo crosses a threshold late."""
    return math.log(_LAG_FLOOR_US + max(0, delay_us)) + min(peak_db, 30) / 50


def _sum_of_echoes(
    sources: Iterable[tuple[int, float, Sequence[float]]], n: int
) -> tuple[float, int]:
    """With the loudest's place. Two that are alike add about 2 dB."""
    loudest_db, next_db, loudest = -math.inf, -math.inf, 0
    for place, force_db, echoes_db in sources:
        if (db := force_db + echoes_db[n]) > loudest_db:
            loudest_db, next_db, loudest = db, loudest_db, place
        elif db > next_db:
            next_db = db
    if (overlap_db := next_db + 8 - loudest_db) > 0:
        loudest_db += overlap_db * overlap_db / 30
    return loudest_db, loudest


def _surprise(stray: float, freedom: float) -> float:
    return (freedom + 1) / 2 * math.log1p(stray * stray / freedom)
