"""Who tapped: the seats whose learnt echoes explain a blow at the least cost.

One explanation's lead over another is the difference in their costs. The weights here were fitted
to both modelled tables. The user's table gives the margin for a tie, and how steady its taps are.
"""

import math
from collections.abc import Collection

from holder.taps.core.crosstalk import CLEAR_DB, ECHOES_US, Blow, Crosstalk, Explanation, Heard

CLOSE_US = 1_000
"""Rises this near may come in the wrong order."""

_TIE_COST = 3.5
_EACH_FURTHER_SEAT = 1.3  # times the margin
_WORST_TIE = 7  # misfit, if flickers follow: a pen keeps the two keenest sensors high
_SUSPECTS = 5
_WELL_KNOWN = 4  # taps at each of two seats, before their echoes may overrule the first arrival
_SOFTEST_DB = 15  # under a seat's usual tap
_LEAD_OVER_NOISE = 7
_SURE = 6  # of the evidence for a guess amid noise
_ERRATIC = 0.3  # a table whose lags stray less than this needs less evidence


class Judge:
    def __init__(
        self, table: Crosstalk, blow: Blow, busy: Collection[int] = (), flickers: int = 0
    ) -> None:
        """`busy` seats have tapped since the table was last quiet.

        `flickers` counts the faint rises that came soon after the blow, as a pen's do.
        """
        self.stuck = [seat for seat in range(1, table.seats + 1) if seat not in blow]
        self._table, self._blow, self._busy, self._flickers = table, blow, busy, min(flickers, 10)
        self._peaks = {s: each.peak_db for s, each in blow.items() if each.peak_db > -math.inf}
        self._rises = {s: each.rise_us for s, each in blow.items() if each.rise_us is not None}
        self._close = [seat for seat, rise_us in self._rises.items() if rise_us < CLOSE_US]
        self._most_rose = 3 * len(self._peaks) > 2 * len(blow) + 2
        self._explanations: dict[tuple[int, ...], Explanation] = {}

    def first_on_a_quiet_table(self) -> tuple[int, bool]:
        """The first to arrive, unless a close second or a stuck seat fits far better.

        With whether that is sure enough.
        """
        first = min(self._rises, key=lambda seat: (self._rises[seat], -self._peaks[seat]))
        taps = self._table.taps
        known = [s for s in self._close if min(taps[s - 1], taps[first - 1]) >= _WELL_KNOWN]
        rivals = (known or [first]) + [seat for seat in self.stuck if taps[seat - 1]]
        if taps[first - 1] and len(rivals) > 1 and len(self._rises) > 3:
            costs = {s: self._cost_as_first(s, self._suspects(s)) + (s != first) for s in rivals}
            first = min(rivals, key=lambda seat: costs[seat] + 1.5 * (seat in self.stuck))
        return first, first in self.stuck or not self._is_scratch(first)

    def first_amid_noise(self) -> tuple[int | None, bool]:
        """The likeliest seat, if it was a blow at all, and whether that is sure enough."""
        busy, costs = self._busy, {}
        for seat in [*self._peaks, *self.stuck]:
            others = [other for other in busy if other in self._peaks and other != seat]
            if seat in busy:
                costs[seat] = self._cost_as_first(seat, others)
            elif seat in self._close:
                costs[seat] = 1 + self._cost_as_first(seat, others + self._suspects(seat)[-1:])
            elif self._table.taps[seat - 1]:
                costs[seat] = 1 + 2 * (seat not in self._rises) + self._cost_as_first(seat, others)
        cost, best = min((cost, seat) for seat, cost in costs.items())
        as_noise = sum(self._blow[seat].cost_as_noise() for seat in self._peaks)
        as_noise += sum(self._blow[seat].stray_cost for seat in self._rises)
        if as_noise - cost < _LEAD_OVER_NOISE:
            return None, False
        if best in self.stuck or best in busy:
            return best, best in self.stuck or self.soft_db(best) <= _SOFTEST_DB
        leads = {seat: other - cost for seat, other in costs.items() if seat != best}
        return best, self._is_a_guess(best, leads, as_noise - cost)

    def with_ties(self, *named: int, strictness: float = 1.0) -> tuple[int, ...]:
        """`named`, and after them each seat that those before it cannot explain."""
        score, seat = self.next_tap(*named)
        margin = self._table.margin * strictness * (1 + min(self._flickers, 5) / 10)
        if score <= margin * (_EACH_FURTHER_SEAT if len(named) > 1 else 1):
            return named
        if self._flickers and self.misfit(*named, seat) > _WORST_TIE:
            return named
        return self.with_ties(*named, seat, strictness=strictness)

    def next_tap(self, *named: int) -> tuple[float, int]:
        """How far the likeliest further seat beats every rival, in deviations, and that seat."""
        for seat in sorted(self._rises, key=self._peaks.__getitem__, reverse=True):
            if seat not in named and self.stands_alone(seat, named[0]):
                return 99.0, seat
        costs = sorted((self._cost(*named, seat), seat) for seat in self._suspects(*named))
        if not costs or costs[0][1] in self.stuck:
            return 0.0, 0
        (cost, best), without = costs.pop(0), self._cost(*named)
        # On a steady top, the best of several likely seats is usually the right one.
        handicap = min(_TIE_COST, 7 / self._table.doubt_db[named[0] - 1][best - 1])
        rivals = [
            other + handicap
            for other, seat in costs
            # A third player is no rival to the second: the two together explain still more.
            if other + 1 < without and self._cost(*named, best, seat) > cost - 2 * _TIE_COST
        ]
        doubt = sum(math.exp(min(50, max(-700, cost - other))) for other in (without, *rivals))
        return math.sqrt(2 * max(0.0, -math.log(doubt))), best

    def stands_alone(self, seat: int, first: int) -> bool:
        """Whether the other sensors' silence shows that this is no echo, with no calibration.

        A tap that echoed so loudly at one sensor would have stirred most of the rest.
        """
        table, peak_db, sensors = self._table, self._peaks[seat], len(self._blow)
        peaks_db = sorted(self._peaks.values(), reverse=True)
        if table.has_echoes:  # only until the first seat's own are known
            over_the_third_db = peak_db - [*peaks_db, 0, 0][2]
            return not table.taps[first - 1] and sensors > 2 and over_the_third_db >= 20
        softest_db = max(3, table.typical_db[seat - 1] - _SOFTEST_DB)
        gaps_us = (abs(self._rises[seat] - us) for s, us in self._rises.items() if s != seat)
        if min(gaps_us, default=math.inf) > ECHOES_US:  # no echo is so late
            return peak_db >= softest_db + (0 if table.is_apart else 5)
        loudest_db, faintest_db = peaks_db[0], peaks_db[-1]
        if not table.is_apart:  # nothing is known: half must be silent, and the rest loud alike
            return 2 * len(peaks_db) <= sensors + 1 and faintest_db >= max(
                CLEAR_DB, loudest_db - 10
            )
        if self._most_rose:  # everyone tapped, or the table has changed: echoes would be fainter
            return faintest_db >= CLEAR_DB and peak_db >= loudest_db - 20
        # No echo comes before its tap.
        by_us = self._rises[seat] + CLOSE_US
        loudest_db = max(db for s, db in self._peaks.items() if self._rises.get(s, 0) <= by_us)
        # Each tap that raised no echo makes one less likely, unless a sensor here barely rose.
        silences = sum(table.taps) * (faintest_db >= softest_db)
        least_db = max(softest_db, loudest_db - min(22, 10 + 3 * silences))
        return peak_db >= (min(least_db, softest_db + 2) if silences >= 4 else least_db)

    def soft_db(self, seat: int) -> float:
        """How far its sensor peaked under the seat's usual tap."""
        return self._table.typical_db[seat - 1] - self._blow[seat].peak_db

    def may_be_a_pen(self, seat: int) -> bool:
        is_soft = self.soft_db(seat) + 2 * self._flickers >= CLEAR_DB
        return is_soft and self._table.taps[seat - 1] > 0

    def misfit(self, *named: int) -> float:
        """The cost for each sensor that could have disagreed. About 0.5 on the right table."""
        table, lags = self._table, self._table.lags[named[0] - 1]
        if not table.taps[named[0] - 1]:
            return 0.0
        is_one_blow = self._most_rose and max(self._rises.values()) < ECHOES_US
        if is_one_blow and len(named) >= max(3, len(self._peaks) - 1):
            return math.inf  # on a louder table, every echo passes for a tap
        # Silence is no surprise from a sensor that has never heard this seat.
        telling = {n: h for n, h in self._blow.items() if n in self._peaks or lags[n - 1]}
        cost = table.explain(telling, named, self._explain(*named).forces_db, named).cost
        return cost / max(1, (len(self._peaks) + len(self._blow)) / 2 - len(named))

    def echo(self, sensor: int, *named: int) -> tuple[float, int]:
        """The loudest echo of these seats' taps at a sensor, and whose it is."""
        echo_db = self._table.echo_db
        return max((self._blow[s].least_db + echo_db[s - 1][sensor - 1], s) for s in named)

    def _is_scratch(self, seat: int) -> bool:
        """Whether it may be another seat's pen, which this keen sensor heard first.

        A soft blow, or one that flickers follow, must lead every seat within earshot.
        """
        table = self._table
        if not (table.has_echoes and table.taps[seat - 1]):
            return False
        needed = 3 * self._flickers + max(0, self.soft_db(seat)) / 4 - 14 * table.lag_doubt
        if needed < 0:
            return False
        near = [s for s in self._blow if table.echo_db[s - 1][seat - 1] > -_SOFTEST_DB]
        costs = {s: self._cost_as_first(s, self._suspects(s)[-1:]) for s in {seat, *near}}
        return costs.pop(seat) + needed > min(costs.values(), default=math.inf)

    def _is_a_guess(self, seat: int, leads: dict[int, float], lead_over_noise: float) -> bool:
        table, busy, rise_us = self._table, self._busy, self._rises.get(seat)
        # A busy seat is less of a rival where its usual blow is far fainter than a guess.
        fainter_db = table.typical_db[seat - 1] - table.usual_echo_db(seat, busy)
        remoteness = min(12, max(0, fainter_db / 2 - 3))
        evidence = min([10, *(lead + remoteness * (s in busy) for s, lead in leads.items())])
        evidence += min(5, lead_over_noise / 5) - 0.6 * max(0, self.soft_db(seat))
        # Its sensor was sounding already, or worse, another rose before it.
        evidence -= 3 if rise_us is None else 6 * (rise_us > 0)
        wildness = min(1, table.lag_doubt / _ERRATIC)
        return evidence > (_SURE + self._flickers * wildness) * wildness

    def _suspects(self, *named: int) -> list[int]:
        """The seats that are too loud for these seats' echoes, and any whose sensor is stuck."""
        excess_db = self._explain(*named).excess_db
        loud = sorted((s for s in excess_db if s not in named), key=excess_db.__getitem__)
        return loud and loud[-_SUSPECTS:] + [seat for seat in self.stuck if seat not in named]

    def _cost_as_first(self, seat: int, others: list[int]) -> float:
        as_ties = (_TIE_COST + self._cost(seat, other) for other in others)
        return self._table.lag_cost(self._blow, seat) + min([self._cost(seat), *as_ties])

    def _cost(self, *seats: int) -> float:
        return self._explain(*seats).cost

    def _explain(self, *seats: int) -> Explanation:
        """Nobody knows how hard each seat was hit, so it tries until the cost stops falling."""
        if seats not in self._explanations:
            table, own = self._table, self._blow.get(seats[-1], Heard(most_db=math.inf))
            before_db = self._explain(*seats[:-1]).forces_db if seats[:-1] else ()
            last_db = max(own.least_db, min(table.typical_db[seats[-1] - 1], own.most_db))
            forces_db = [*(db - 1 for db in before_db), last_db]
            best = table.explain(self._blow, seats, forces_db, self._busy)
            for _ in range(3):
                tried = table.explain(self._blow, seats, best.better_db, self._busy)
                gain = best.cost - tried.cost
                best = tried if gain > 0 else best
                if gain < 0.3:
                    break
            self._explanations[seats] = best
        return self._explanations[seats]
