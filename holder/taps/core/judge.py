"""Who tapped: the seats whose learnt echoes explain a blow at the least cost.

The costs below were fitted to both modelled tables. Only the margin is learnt from the user's.
"""

import math
from collections.abc import Collection

from holder.taps.core.crosstalk import CLEAR_DB, ECHOES_US, Blow, Crosstalk, Explanation, Heard

CLOSE_US = 1_000
"""Rises this near may come in the wrong order."""

_TIE_COST = 3.5
_LEAD = 2  # by which one seat must beat another
_LEAD_OVER_BUSY = 4  # a seat that has just made a noise is likely to make the next
_LEAD_OVER_NOISE = 7
_OUT_OF_REACH_DB = 12
_SOFTEST_DB = 15  # under a seat's usual tap
_SUSPECTS = 5
_EACH_FURTHER_SEAT = 1.3
_CERTAIN = 99.0


class Judge:
    def __init__(self, table: Crosstalk, blow: Blow, busy: Collection[int] = ()) -> None:
        """`busy` seats have tapped since the table was last quiet."""
        self.stuck = [seat for seat in range(1, table.seats + 1) if seat not in blow]
        self._table, self._blow, self._busy = table, blow, busy
        self._peaks = {s: each.peak_db for s, each in blow.items() if each.peak_db > -math.inf}
        self._rises = {s: each.rise_us for s, each in blow.items() if each.rise_us is not None}
        self._close = [seat for seat, rise_us in self._rises.items() if rise_us < CLOSE_US]
        self._most_rose = 3 * len(self._peaks) > 2 * len(blow) + 2
        self._explanations: dict[tuple[int, ...], Explanation] = {}

    def first_on_a_quiet_table(self) -> int:
        """The first to arrive, unless a close second or a stuck seat fits far better."""
        first = min(self._rises, key=lambda seat: (self._rises[seat], -self._peaks[seat]))
        rivals = [seat for seat in self._close + self.stuck if self._table.taps[seat - 1]]
        if first not in rivals or len(rivals) < 2 or len(self._rises) < 4:
            return first

        def cost(seat: int) -> float:
            return self._cost_as_first(seat, self._suspects(seat)) + (seat != first)

        return min(rivals, key=cost)

    def first_amid_noise(self) -> tuple[int | None, bool]:
        """The likeliest seat, if it was a blow at all, and whether that is sure enough."""
        table, busy = self._table, self._busy
        costs = {}
        for seat in [*self._peaks, *self.stuck]:
            if not (table.taps[seat - 1] or seat in busy or seat in self._close):
                continue
            others = [other for other in busy if other in self._peaks and other != seat]
            if seat in busy:
                costs[seat] = self._cost_as_first(seat, others)
            elif seat in self._close:
                costs[seat] = 1 + self._cost_as_first(seat, others + self._suspects(seat)[-1:])
            else:  # it takes more to name a seat whose own sensor showed no rise
                costs[seat] = (
                    1 + self._cost_as_first(seat, others) + _LEAD * (seat not in self._rises)
                )
        cost, best = min((cost, seat) for seat, cost in costs.items())
        as_noise = sum(self._blow[seat].cost_as_noise() for seat in self._peaks)
        as_noise += sum(self._blow[seat].stray_cost for seat in self._rises)
        if cost + _LEAD_OVER_NOISE > as_noise:
            return None, False
        if best in self.stuck:
            return best, True
        typical_db, echo_db = table.typical_db[best - 1], table.usual_echo_db(best, busy)
        if best in busy:
            return best, self._peaks[best] >= typical_db - _SOFTEST_DB
        # Where another seat's pen could be heard, a guess must be louder than a pen.
        least_db = max(typical_db - _SOFTEST_DB, echo_db + CLEAR_DB / 2)
        is_firm = self._peaks[best] >= min(typical_db - CLEAR_DB, least_db)
        over_busy = _LEAD_OVER_BUSY * (typical_db - echo_db < _OUT_OF_REACH_DB)
        leads = (c - (over_busy if s in busy else _LEAD) for s, c in costs.items() if s != best)
        return best, is_firm and cost < min(leads, default=math.inf)

    def with_ties(self, *named: int, strictness: float = 1.0) -> tuple[int, ...]:
        """`named`, and after them each seat that those before it cannot explain."""
        score, seat = self.next_tap(*named)
        margin = self._table.margin * strictness * (_EACH_FURTHER_SEAT if len(named) > 1 else 1)
        return self.with_ties(*named, seat, strictness=strictness) if score > margin else named

    def next_tap(self, *named: int) -> tuple[float, int]:
        """How far the likeliest further seat beats every rival, in deviations, and that seat."""
        for seat in sorted(self._rises, key=self._peaks.__getitem__, reverse=True):
            if seat not in named and self.stands_alone(seat, named[0]):
                return _CERTAIN, seat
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
        if table.has_echoes and table.taps[first - 1]:
            return False
        peaks_db, silent = sorted(self._peaks.values(), reverse=True), sensors - len(self._peaks)
        if table.has_echoes:
            return sensors > 2 and peak_db - [*peaks_db, 0, 0][2] >= 20
        softest_db = max(3, table.typical_db[seat - 1] - _SOFTEST_DB)
        gaps_us = (abs(self._rises[seat] - us) for s, us in self._rises.items() if s != seat)
        if min(gaps_us, default=math.inf) > ECHOES_US:
            return peak_db >= softest_db + (0 if table.is_apart else 5)
        loudest_db, faintest_db = peaks_db[0], peaks_db[-1]
        if not table.is_apart:
            return 2 * silent >= sensors - 1 and faintest_db >= max(CLEAR_DB, loudest_db - 10)
        if self._most_rose:
            return faintest_db >= CLEAR_DB and peak_db >= loudest_db - 20
        # Each tap that raised no echo makes one less likely, unless a sensor here barely rose.
        silences = sum(table.taps) * (faintest_db >= softest_db)
        least_db = max(softest_db, loudest_db - min(22, 10 + 3 * silences))
        return peak_db >= (min(least_db, softest_db + 2) if silences >= 4 else least_db)

    def misfit(self, *named: int) -> float:
        """The cost for each sensor that could have disagreed. About 0.5 on the right table."""
        table, lags = self._table, self._table.lags[named[0] - 1]
        if not table.taps[named[0] - 1]:
            return 0.0
        if len(named) > 2 and self._most_rose:
            return math.inf  # on a louder table, every echo passes for a tap
        # Silence is no surprise from a sensor that has never heard this seat.
        telling = {n: h for n, h in self._blow.items() if n in self._peaks or lags[n - 1]}
        cost = table.explain(telling, named, self._explain(*named).forces_db, named).cost
        return cost / max(1, (len(self._peaks) + len(self._blow)) / 2 - len(named))

    def echo(self, sensor: int, *named: int) -> tuple[float, int]:
        """The loudest echo of these seats' taps at a sensor, and whose it is."""
        echo_db = self._table.echo_db
        return max((self._blow[s].least_db + echo_db[s - 1][sensor - 1], s) for s in named)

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
