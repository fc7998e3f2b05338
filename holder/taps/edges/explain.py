"""The search for the fewest strikes that account for a volley.

Strikes are added one at a time, each only if it repays what a coincidence costs.
"""

import math
from typing import NamedTuple

from holder.taps.edges.candidates import Candidates
from holder.taps.edges.likelihood import (
    Strike,
    Timing,
    force_cost,
    reading_cost,
    refit_levels,
)
from holder.taps.edges.readings import Reading
from holder.taps.table_model import TableModel

# What it costs to suppose one more strike, beyond the unusualness of its force.
_FIRST_COST = 1.0
_TIMED_TIE_COST = 8.5
_GUESSED_TIE_COST = 5.0
_AMID_RUMBLE_COST = 9.0
_HIT_AGAIN_COST = 4.0
_STUCK_SEAT_COST = 4.0
_NOT_FIRST_COST = 1.0

_USUAL_PULSE_COST = 1.5
_LIKELY_STRAY = 1e-5
_SOFT_DB = 9
_SHORTLIST = 3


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
        self._candidates = Candidates(readings, model)
        self._first = self._candidates.risen[0]
        self._is_rumbling = self._first.stray > _LIKELY_STRAY or any(
            map(self._may_hide_a_hit, readings)
        )
        self._usual_cost = _USUAL_PULSE_COST * len(self._candidates.risen)

    def simplest(self) -> Explanation:
        """The best account with at most one strike."""
        openings = self._candidates.openings(self._is_rumbling)
        options = self._shortlisted([[strike] for strike in openings])
        nobody = [self._scored([])] if self._is_rumbling else []
        return min(options + nobody, key=_cost)

    def extended(self, best: Explanation) -> Explanation:
        if self.misfit(best) < _GUESSED_TIE_COST:
            return best
        bases = self._bases(best)
        for _ in self.model.routes:
            additions = (
                [*base.strikes, strike]
                for base in bases
                for strike in self._candidates.additions(base.strikes, base.reading_costs)
            )
            better = min(self._shortlisted(list(additions)), key=_cost, default=best)
            if better.cost >= best.cost:
                break
            best = self._pruned(better)
            if self.misfit(best) < _GUESSED_TIE_COST + 2:
                break
            bases = [best]
        return best

    def misfit(self, explanation: Explanation) -> float:
        return sum(explanation.reading_costs) - self._usual_cost

    def _may_hide_a_hit(self, reading: Reading) -> bool:
        softest_db = self.model.typical_db[reading.seat - 1] - _SOFT_DB
        return reading.is_restless and reading.rise_ms is None and reading.most_db > softest_db

    def _bases(self, best: Explanation) -> list[Explanation]:
        """A lone strike that stands in for two is too loud, and may be at the wrong seat."""
        bases, seen = [best], [(s.reading.seat, s.level_db) for s in best.strikes]
        firsts = [s for s in self._candidates.openings(False) if s.reading is self._first]
        for strike in map(self._candidates.softened, [*best.strikes, *firsts[:1]]):
            seat, level_db = strike.reading.seat, strike.level_db
            if not any(seat == other and abs(level_db - db) < 2 for other, db in seen):
                seen.append((seat, level_db))
                bases.append(self._scored([strike]))
        return bases

    def _pruned(self, best: Explanation) -> Explanation:
        """An early guess may have been standing in for the strikes found since."""
        if len(best.strikes) < 3 and not self._is_rumbling:
            return best
        fewer = [[s for s in best.strikes if s is not gone] for gone in best.strikes[:-1]]
        return min([best, *self._shortlisted(fewer)], key=_cost)

    def _shortlisted(self, options: list[list[Strike]]) -> list[Explanation]:
        """Fitting is slow, so only the most promising options get it."""
        if len(options) > _SHORTLIST:
            rough = [Explanation(math.inf, [], [])] * _SHORTLIST
            for strikes in options:
                rough = sorted([*rough, self._scored(strikes, rough[-1].cost)], key=_cost)[:-1]
            again = [
                option for option in options if len(option) == 1 and option[0].reading.is_restless
            ]
            options = [explanation.strikes for explanation in rough] + again
        return [self._fitted(strikes) for strikes in options]

    def _fitted(self, strikes: list[Strike]) -> Explanation:
        for _ in range(2):
            strikes = refit_levels(strikes, self.readings, self.model)
        return self._scored(strikes)

    def _scored(self, strikes: list[Strike], give_up_at: float = math.inf) -> Explanation:
        total = sum(self._prior_cost(strike, strike is strikes[0]) for strike in strikes)
        costs = []
        for reading in self.readings:
            if total > give_up_at:
                break
            costs.append(reading_cost(strikes, reading, self.model))
            total += costs[-1]
        return Explanation(total, strikes, costs)

    def _prior_cost(self, strike: Strike, is_first: bool) -> float:
        pulse, force = strike.reading.pulse, force_cost(strike, self.model)
        tie = _GUESSED_TIE_COST if strike.timing is Timing.GUESSED else _TIMED_TIE_COST
        if strike.reading.is_restless:
            return (_FIRST_COST if is_first and not self._is_rumbling else _HIT_AGAIN_COST) + min(
                force, 1.0
            )
        if pulse is not None and (pulse.void or pulse.struck_us is not None):
            return force + _STUCK_SEAT_COST + (0 if is_first else tie)
        if not is_first:
            return force + tie + self._caution
        if self._is_rumbling:
            return force + _AMID_RUMBLE_COST + self._caution
        return (
            force
            + _FIRST_COST
            + (0 if strike.reading is self._first else _NOT_FIRST_COST + self._caution)
        )


def _cost(explanation: Explanation) -> float:
    return explanation.cost
