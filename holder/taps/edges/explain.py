"""The search for the fewest strikes that account for a volley.

Strikes are added one at a time, each only if it repays what a coincidence costs.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from holder.taps.edges.likelihood import (
    Strike,
    Timing,
    arrivals,
    force_cost,
    reading_cost,
    together,
)
from holder.taps.edges.pulses import MS_PER_DB
from holder.taps.edges.readings import Reading
from holder.taps.table_model import TableModel

# What it costs to suppose one more strike, beyond the unusualness of its force.
_FIRST_COST = 1.0
_TIE_COST = {Timing.OWN_RISE: 8.5, Timing.ECHOES: 8.5, Timing.GUESSED: 5.0}
_AMID_RUMBLE_COST = 8.0
_HIT_AGAIN_COST = 4.5
_STUCK_SEAT_COST = 4.0
_IDEAL_PULSE_COST = 1.0

_MAY_BE_FIRST_MS = 2.5
_MID_WINDOW_MS = 14.0
_HARDEST_LIKELY_DB = 8.0
_OUTLIER_SDS = 3.0


class Explanation(NamedTuple):
    cost: float
    strikes: list[Strike]
    reading_costs: list[float]


class Search:
    def __init__(self, readings: list[Reading], model: TableModel, caution: float = 0.0) -> None:
        """`caution` is added to the cost of supposing a second player."""
        self.readings = readings
        self.model = model
        self._caution = caution
        self._risen = [(r.rise_ms, r) for r in readings if r.rise_ms is not None]
        self._first = min(self._risen, key=lambda pair: pair[0])[1]
        self._is_rumbling = self._first.stray > 1e-5
        self.ideal_cost = _FIRST_COST + _IDEAL_PULSE_COST * len(self._risen)

    def simplest(self) -> Explanation:
        """The best account with at most one strike."""
        options = [self._fitted([strike]) for strike in self._openings()]
        if self._is_rumbling:
            options.append(self._scored([]))
        return min(options, key=_cost)

    def extended(self, best: Explanation) -> Explanation:
        for _ in self.model.routes:
            misfit = sum(best.reading_costs) - _IDEAL_PULSE_COST * len(self._risen)
            if misfit < _TIE_COST[Timing.GUESSED]:
                break
            options = [self._fitted([*best.strikes, strike]) for strike in self._additions(best)]
            better = min(options, key=_cost, default=best)
            if better.cost >= best.cost:
                break
            best = self._pruned(better)
        return best

    def _pruned(self, best: Explanation) -> Explanation:
        """An early guess may have been standing in for the strikes found since."""
        if len(best.strikes) < 3 and not self._is_rumbling:
            return best
        fewer = ([s for s in best.strikes if s is not gone] for gone in best.strikes[:-1])
        return min([best, *map(self._fitted, fewer)], key=_cost)

    def _openings(self) -> Iterator[Strike]:
        for reading in self.readings:
            if reading.pulse is None:
                continue
            if reading.rise_ms is None:
                yield from self._strikes(reading, self._timed_by(reading, self._first))
            elif reading.rise_ms <= _MAY_BE_FIRST_MS or self._is_rumbling:
                yield from self._strikes(reading, (reading.rise_ms, Timing.OWN_RISE))

    def _additions(self, best: Explanation) -> Iterator[Strike]:
        struck = {strike.reading.seat for strike in best.strikes}
        costs = dict(zip(map(id, self.readings), best.reading_costs, strict=True))
        puzzles = [(ms, r) for ms, r in self._risen if costs[id(r)] > 5 and r.seat not in struck]
        puzzles.sort(key=lambda pair: pair[0])
        for reading in self.readings:
            if (
                reading.pulse is None
                or reading.seat in struck
                or self._is_loud_enough(best, reading)
            ):
                continue
            rise_ms = reading.rise_ms or 0.0
            if reading.rise_ms is not None:
                yield from self._strikes(reading, (rise_ms, Timing.OWN_RISE))
            if best.strikes and reading.least_db > -math.inf:
                yield from self._strikes(reading, self._guessed(reading))
            timings = (self._timed_by(reading, echo) for _, echo in puzzles if echo is not reading)
            for timing in [timing for timing in timings if timing[0] > rise_ms][:2]:
                yield from self._strikes(reading, timing)

    def _is_loud_enough(self, best: Explanation, reading: Reading) -> bool:
        """Whether the strikes so far already ring this sensor for longer than it rang."""
        sounds = arrivals(best.strikes, reading, self.model)
        return bool(sounds) and together(sounds)[1] > reading.most_db + 6

    def _timed_by(self, reading: Reading, echo: Reading) -> tuple[float, Timing]:
        route = self.model.routes[reading.seat - 1][echo.seat - 1]
        return (echo.rise_ms or 0.0) - route.delay_us / 1000, Timing.ECHOES

    def _guessed(self, reading: Reading) -> tuple[float, Timing]:
        """Mid-window, unless only a later tap could ring so long at a believable force."""
        hardest_db = self.model.typical_db[reading.seat - 1] + _HARDEST_LIKELY_DB
        earliest_ms = (reading.least_db - hardest_db) * MS_PER_DB
        return max(reading.rise_ms or 0.0, _MID_WINDOW_MS, earliest_ms), Timing.GUESSED

    def _strikes(self, reading: Reading, timing: tuple[float, Timing]) -> Iterator[Strike]:
        at_ms, how = timing
        typical_db = self.model.typical_db[reading.seat - 1]
        least_db, most_db = (db - at_ms / MS_PER_DB for db in (reading.least_db, reading.most_db))
        if most_db < -3:
            return
        level_db = min(max(typical_db, least_db), most_db)
        yield Strike(reading, at_ms, level_db, how)
        if level_db > typical_db + 2 * _HARDEST_LIKELY_DB or least_db < most_db:
            yield Strike(reading, at_ms, min(most_db, self._level_by_echoes(reading, at_ms)), how)

    def _level_by_echoes(self, reading: Reading, at_ms: float) -> float:
        routes = self.model.routes[reading.seat - 1]
        implied = sorted(
            (echo.most_db - at_ms / MS_PER_DB if echo.pulse else 0) - routes[echo.seat - 1].level_db
            for echo in self.readings
            if (echo.seat != reading.seat and echo.most_db < math.inf) or echo.pulse is None
        )
        typical_db = self.model.typical_db[reading.seat - 1]
        return min(implied[len(implied) // 3], typical_db + 16) if implied else typical_db

    def _fitted(self, strikes: list[Strike]) -> Explanation:
        for _ in range(min(2, len(strikes))):
            strikes = self._refitted(strikes)
        return self._scored(strikes)

    def _refitted(self, strikes: list[Strike]) -> list[Strike]:
        """Move each strike's level towards what the sensors that it dominates say."""
        pulls, weights = [0.0] * len(strikes), [0.05] * len(strikes)
        for reading in self.readings:
            if not (sounds := arrivals(strikes, reading, self.model)):
                continue
            loudest, end_db = together(sounds)
            if reading.pulse is None:
                error_db = min(0.0, -loudest.level_db)
            else:
                error_db = min(max(end_db, reading.least_db), reading.most_db) - end_db
            if error_db or reading.least_db == reading.most_db:
                weight = 1 / (loudest.sd_db**2 + (error_db / _OUTLIER_SDS) ** 2 * 2)
                for sound in sounds:
                    share = weight * 10 ** ((sound.end_db - end_db) / 8)
                    pulls[sound.number] += share * error_db
                    weights[sound.number] += share
        return [
            Strike(strike.reading, strike.at_ms, strike.level_db + pull / weight, strike.timing)
            for strike, pull, weight in zip(strikes, pulls, weights, strict=True)
        ]

    def _scored(self, strikes: list[Strike]) -> Explanation:
        costs = [reading_cost(strikes, reading, self.model) for reading in self.readings]
        priors = (self._prior_cost(strike, strike is strikes[0]) for strike in strikes)
        return Explanation(sum(costs) + sum(priors), strikes, costs)

    def _prior_cost(self, strike: Strike, is_first: bool) -> float:
        pulse, force = strike.reading.pulse, force_cost(strike, self.model)
        if pulse is not None and pulse.struck_us is not None and pulse.proven:
            return _HIT_AGAIN_COST + min(force, 1.0)
        if pulse is not None and (pulse.void or pulse.struck_us is not None):
            return force + _STUCK_SEAT_COST + (0 if is_first else _TIE_COST[strike.timing])
        if not is_first:
            return force + _TIE_COST[strike.timing] + self._caution
        if self._is_rumbling or strike.timing is not Timing.OWN_RISE:
            return force + _AMID_RUMBLE_COST + self._caution
        return force + _FIRST_COST


def _cost(explanation: Explanation) -> float:
    return explanation.cost
