"""What every channel shows around one rise. Each measure is taken only if the judge asks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from holder.taps.waveform.crosstalk import Crosstalk
from holder.taps.waveform.levels import Levels
from holder.taps.waveform.rises import Rise
from holder.taps.waveform.units import Floats, count_in

EVIDENCE_MS = 10.0
"""A rise is judged on this much of what follows it."""

ECHOES_MS = 26.0
"""By then a tap has crossed the largest table, and peaked on the far side."""

_OWN_MS = 8.0  # shorter, so that whatever caused its peak has shown its own
_BREAK_MS = 4.0
_RING_MS = 20.0
_LONG_RING_MS = 40.0


class Blow(NamedTuple):
    """Something that struck the table, and whose echoes are therefore to be expected."""

    position: int
    channel: int
    ring_before: Floats
    doubt_ms: float
    """How much later it may really have come."""


@dataclass
class Evidence:
    rise: Rise
    later: Sequence[Rise]
    blows: Sequence[Blow]
    levels: Levels
    crosstalk: Crosstalk
    rate_hz: float

    @cached_property
    def level(self) -> float:
        """The rise's own peak, up to the next sharp one on its channel."""
        index, own = self.rise.position, self.rise.channel
        stops = [
            r.position for r in self.later if r.channel == own and r.is_sharp and r.position > index
        ]
        return float(self.levels.peaks(index, min([self._at(_OWN_MS), *stops]))[own])

    @cached_property
    def peaks(self) -> Floats:
        return self.levels.peaks(self.rise.position, self._at(EVIDENCE_MS))

    @cached_property
    def added(self) -> Floats:
        return self.levels.added(self.rise.position, self._at(EVIDENCE_MS))

    @cached_property
    def contrast(self) -> float:
        """How much worse the rise is predicted than what came just before it."""
        return self.levels.contrast(self.rise.channel, self.rise.position, self._at(_BREAK_MS))

    @cached_property
    def ring(self) -> Floats:
        return self.levels.peaks(self._at(-_RING_MS), self.rise.position)

    @cached_property
    def long_ring(self) -> Floats:
        """Long enough to span the beats of a sensor that was itself struck."""
        return self.levels.peaks(self._at(-_LONG_RING_MS), self.rise.position)

    @cached_property
    def echoes(self) -> Floats:
        """The highest peaks that the recent blows could make, on top of the ring before them."""
        echoes = self.blows[0].ring_before if self.blows else self.ring
        for blow in self.blows:
            force = self.levels.peaks(blow.position, self._at(EVIDENCE_MS))[blow.channel]
            echoes = echoes + force * self.crosstalk.loudest[blow.channel]
        return echoes

    @cached_property
    def settled_ms(self) -> Floats:
        """How long ago the last echo was due to have set in; negative while one is awaited."""
        settled_ms = np.full(len(self.ring), np.inf)
        for blow in self.blows:
            age_ms = (self.rise.position - blow.position) * 1000 / self.rate_hz - blow.doubt_ms
            settled_ms = np.minimum(settled_ms, age_ms - self.crosstalk.latest_ms[blow.channel])
        return settled_ms

    @property
    def is_dated(self) -> bool:
        """A rise that came when an echo was due may be that echo, with a tap close behind."""
        return self.rise.is_sharp and bool(self.settled_ms[self.rise.channel] >= 0)

    @property
    def stands_out(self) -> bool:
        """Whether its channel is louder than any other's echo would make it."""
        own = self.rise.channel
        return bool(self.peaks[own] > (self.peaks * self.crosstalk.usual[:, own]).max())

    def added_in_time(self, channel: int) -> float:
        """What is new on another channel, from early enough to have caused this rise."""
        ahead_ms = self.crosstalk.latest_ms[channel, self.rise.channel]
        start = self._at(-ahead_ms)
        return float(self.levels.added(start, self._at(max(1, EVIDENCE_MS - ahead_ms)))[channel])

    def as_blow(self) -> Blow:
        doubt_ms = 0.0 if self.is_dated else _OWN_MS
        return Blow(self.rise.position, self.rise.channel, self.ring, doubt_ms)

    def _at(self, after_ms: float) -> int:
        count = count_in(abs(after_ms), self.rate_hz)
        return self.rise.position + (count if after_ms > 0 else -count)
