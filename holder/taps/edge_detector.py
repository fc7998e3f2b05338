"""Comparator edges in, taps out: the same streaming detector for the daemon and for replay.

A rising edge gets a quick guess at once, for STOP. Rises within about 40 ms make a volley, which
is judged as a whole when its pulses have fallen, or after 180 ms.
"""

from collections import Counter, deque
from collections.abc import Iterable
from operator import attrgetter

from holder.taps.calibration import Calibration
from holder.taps.edges.judge import judge
from holder.taps.edges.outbox import Outbox
from holder.taps.edges.pulses import CHATTER_US, FOR_EVER_US, RESTLESS_US, TAIL_US, Pulse
from holder.taps.edges.reach import echo_windows_us
from holder.taps.edges.volley import Volley, first_volley
from holder.taps.findings import Finding, Onset

_DEADLINE_US = 180_000
_STUCK_US = 1_900_000
_PULSES_A_SEAT, _LATER_PULSES = 3, 24
_by_rise = attrgetter("rise_us")


class EdgeDetector:
    def __init__(self, seats: int, calibration: Calibration) -> None:
        self.seats = seats
        self.reported_us = -1
        self.stuck_seats: frozenset[int] = frozenset()
        self.calibration = calibration
        self._latest: dict[int, Pulse] = {}
        self._high: dict[int, Pulse] = {}
        self._pending: list[Pulse] = []
        self._judged: list[Pulse] = []
        self._shakes = deque([(-2, -2)], maxlen=4)
        self._deaf_until_us = -1
        self._outbox = Outbox()

    @property
    def calibration(self) -> Calibration:
        return self._calibration

    @calibration.setter
    def calibration(self, calibration: Calibration) -> None:
        self._calibration = calibration.suited_to(self.seats, "gpio")
        self._echo_windows_us = echo_windows_us(self._calibration)

    @property
    def suspects(self) -> list[Onset]:
        believed = [
            Onset(pulse.rise_us, pulse.seat)
            for pulse in self._pending
            if pulse.believed and not (pulse.is_glitch or self._is_ignored(pulse.rise_us))
        ]
        return sorted(believed + self._outbox.suspects)

    @property
    def due_us(self) -> int | None:
        """When `advance` will next have something to do."""
        times_us = [
            self._stuck_us(p) for p in self._high.values() if p.seat not in self.stuck_seats
        ]
        if self._pending:
            times_us.append(self._ready_us())
        due_us = min([*times_us, self._outbox.due_us or FOR_EVER_US])
        return due_us if due_us < FOR_EVER_US else None

    def feed(self, at_us: int, seat: int, high: bool) -> Onset | None:
        """Take one edge. Different seats' edges may come a little out of order."""
        if not high:
            if (pulse := self._high.pop(seat, None)) is not None:
                pulse.fall_us = max(at_us, pulse.rise_us)
                self._outbox.note_end(pulse, at_us)
            return None
        if seat in self._high:
            return None
        last = self._latest.get(seat)
        rest_us = FOR_EVER_US if last is None or last.fall_us is None else at_us - last.fall_us
        if last is not None and rest_us < CHATTER_US and not last.void:
            last.fall_us, self._high[seat] = None, last
            return None
        pulse = Pulse(seat, max(at_us, self.reported_us + 1), None, rest_us)
        pulse.believed = rest_us > TAIL_US and not self._is_ignored(at_us)
        if self._high:
            self._doubt_echoes(pulse)
        self._high[seat] = self._latest[seat] = pulse
        self._pending.append(pulse)
        if len(self._pending) > 1 and self._pending[-2].rise_us > pulse.rise_us:
            self._pending.sort(key=_by_rise)
        return Onset(pulse.rise_us, seat) if pulse.believed else None

    def advance(self, until_us: int) -> list[Finding]:
        """No edge before `until_us` is still to come. Returns what is now final, in time order."""
        self._dismiss_noise(until_us)
        while self._pending and self._ready_us() <= until_us:
            self._judge_first_volley(until_us)
        self._outbox.settle(until_us)
        stuck = [pulse for pulse in self._high.values() if self._stuck_us(pulse) <= until_us]
        for pulse in stuck:
            pulse.void = True
        self.stuck_seats = frozenset(pulse.seat for pulse in self._high.values() if pulse in stuck)
        open_us = self._pending[0].rise_us if self._pending else until_us
        self._judged = [p for p in self._judged if (p.fall_us or open_us) >= open_us - RESTLESS_US]
        blocked_us = self._outbox.blocked_us
        open_us = open_us if blocked_us is None else min(open_us, blocked_us)
        self.reported_us = max(self.reported_us, open_us - 1)
        return self._outbox.release(self.reported_us)

    def set_shaking(self, at_us: int, shaking: bool) -> None:
        start_us, end_us = self._shakes[-1]
        if shaking and end_us != FOR_EVER_US:
            self._shakes.append((at_us, FOR_EVER_US))
        elif not shaking and end_us == FOR_EVER_US:
            self._shakes[-1] = (start_us, at_us)

    def start_again(self, at_us: int, high_seats: Iterable[int], *, lost: bool = False) -> None:
        """Take the sensors as they stand. After a loss, the burst under way names nobody."""
        kept = {seat: pulse for seat, pulse in self._high.items() if pulse.void}
        self._high = {seat: kept.get(seat) or Pulse(seat, at_us, void=True) for seat in high_seats}
        self._latest, self._judged = dict(self._high), list(self._high.values())
        self._pending.clear()
        self._outbox.clear()
        if lost:
            self._deaf_until_us = at_us + TAIL_US

    def _is_ignored(self, at_us: int) -> bool:
        if at_us >= self._shakes[-1][1]:
            return at_us < self._deaf_until_us
        return any(start <= at_us < end for start, end in self._shakes)

    def _doubt_echoes(self, new: Pulse) -> None:
        for other in self._high.values():
            first, second = (other, new) if other.rise_us <= new.rise_us else (new, other)
            window_us = self._echo_windows_us[first.seat][second.seat]
            if not first.void and second.rise_us - first.rise_us <= window_us:
                second.believed = False

    def _stuck_us(self, pulse: Pulse) -> int:
        if pulse.seat in self.stuck_seats and pulse.rise_us < self.reported_us - _STUCK_US // 2:
            return pulse.rise_us
        return max(pulse.rise_us, self._shakes[-1][1]) + _STUCK_US

    def _ready_us(self) -> int:
        deadline_us = self._pending[0].rise_us + _DEADLINE_US
        ready_us = first_volley(self._pending)[1]
        for pulse in self._latest.values():
            if not pulse.void:
                ready_us = max(ready_us, (pulse.fall_us or deadline_us) + CHATTER_US)
        return min(ready_us, deadline_us)

    def _dismiss_noise(self, until_us: int) -> None:
        for pulse in list(self._pending):
            if self._is_ignored(pulse.rise_us) and pulse.rise_us <= until_us:
                self._judged.append(pulse)
                self._dismiss(pulse, "the table was shaking")
            elif pulse.is_glitch and pulse.rise_us + 2 * CHATTER_US <= until_us:
                self._dismiss(pulse, "too short to be a tap")

    def _dismiss(self, pulse: Pulse, why: str) -> None:
        pulse.void = True
        self._pending.remove(pulse)
        self._outbox.add(Finding(pulse.rise_us, pulse.seat, False, why))

    def _judge_first_volley(self, now_us: int) -> None:
        volley = self._take_volley(now_us)
        verdict = judge(volley, self._calibration)
        for finding in verdict.dismissed:
            self._outbox.add(finding)
        for pulse in verdict.struck_again:
            pulse.struck_us, pulse.proven = volley.start_us, True
        for tap in verdict.taps:
            tap.pulse.proven = volley.shaken_us is not None
            self._outbox.add_tap(tap)
            if tap.finding.sample is not None:
                self.calibration = self._calibration.learn(tap.finding.seat, tap.finding.sample)

    def _take_volley(self, now_us: int) -> Volley:
        count = first_volley(self._pending)[0]
        pulses, self._pending = self._pending[:count], self._pending[count:]
        start_us = pulses[0].rise_us
        before = [
            pulse
            for pulse in self._judged
            if pulse.rise_us <= start_us and (pulse.fall_us or start_us) >= start_us - RESTLESS_US
        ]
        self._judged += pulses
        shaken_us = min((at for at, _ in self._shakes if start_us <= at <= now_us), default=None)
        after = [pulse for pulse in self._pending[:_LATER_PULSES] if not pulse.is_tail]
        return Volley(self.seats, _first_few_of_each(pulses), before, after, now_us, shaken_us)


def _first_few_of_each(pulses: list[Pulse]) -> list[Pulse]:
    """A chattering sensor must not make the search slow."""
    counts: Counter[int] = Counter()
    kept = []
    for pulse in pulses:
        counts[pulse.seat] += 1
        if counts[pulse.seat] <= _PULSES_A_SEAT:
            kept.append(pulse)
    return kept
