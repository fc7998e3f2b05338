"""Decides whether a rise is a person's tap.

A tap is louder than the ring and the echoes on their way can explain, or it breaks from the
predicted ring at a moment when no echo is due. Either way, no other channel may explain it better.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from holder.taps.waveform.baseline import Baseline
from holder.taps.waveform.crosstalk import Crosstalk
from holder.taps.waveform.levels import Levels
from holder.taps.waveform.rises import Rise
from holder.taps.waveform.units import Floats, count_in

EVIDENCE_MS = 10.0
"""A rise is judged on this much of what follows it."""

ECHOES_MS = 26.0
"""By then a tap has crossed the largest table, and peaked on the far side."""

_HEAD_START_MS = 2.0
_RING_MS = 20.0
_OWN_RING_MS = 40.0
_BOUNCE_MS = 50.0
_RINGS_FOR_MS = 300.0
_OVER_RING = 1.7
_ALONE_OVER_RING = 8.0
_BREAK_OF_RING = 0.35
_RIVAL_MARGIN = 1.6


class Ruling(NamedTuple):
    is_tap: bool
    why: str
    is_alone: bool = False
    """It began on a quiet table."""


class _Blow(NamedTuple):
    """Something that struck the table, and whose echoes are therefore to be expected."""

    index: int
    channel: int
    ring_before: Floats


class Judge:
    def __init__(self, levels: Levels, baseline: Baseline, rate_hz: float) -> None:
        self._levels, self._baseline, self._rate_hz = levels, baseline, rate_hz
        self._blows: list[_Blow] = []
        self._tapped: dict[int, int] = {}

    def rule(self, rise: Rise, later: Sequence[Rise], crosstalk: Crosstalk) -> Ruling | None:
        """None for a rise that is not worth a word."""
        index, channel = rise.index, rise.channel
        self._blows = [b for b in self._blows if index - b.index < self._count(ECHOES_MS)]
        if any(blow.channel == channel for blow in self._blows):
            return None
        own_stop, stop = self._stops(rise, later)
        level = self._levels.peaks(index, own_stop)[channel]
        if level <= self._baseline.threshold[channel]:
            return None
        ring = self._levels.peaks(index - self._count(_RING_MS), index)
        is_quiet = (ring < np.maximum(self._baseline.threshold, level / _ALONE_OVER_RING)).all()
        if is_quiet and not self._blows:
            rival = self._level_with(rise, later, crosstalk)
            if rival is not None:
                return _echo_of(rival)
            return self._strike(rise, ring, Ruling(True, "first to arrive", is_alone=True))

        is_loud = level > self._explained(rise, stop, ring, crosstalk)
        if not is_loud and not self._is_unannounced(rise, crosstalk):
            return self._dismiss(rise)
        added = self._levels.added(index, stop)
        if not is_loud and added[channel] < _BREAK_OF_RING * ring[channel]:
            return self._dismiss(rise)
        rival = self._rival(rise, later, added, crosstalk)
        if rival is not None:
            return _echo_of(rival)
        if not is_loud and self._since_tap(rise) < self._count(_RINGS_FOR_MS):
            return self._strike(rise, ring, Ruling(False, "still ringing"))
        why = "louder than any echo" if is_loud else "a new onset inside the ring"
        return self._strike(rise, ring, Ruling(True, why))

    def _stops(self, rise: Rise, later: Sequence[Rise]) -> tuple[int, int]:
        """Where the evidence ends, on the rise's own channel and on the others."""
        stop = rise.index + self._count(EVIDENCE_MS)
        own_stop = stop - self._count(_HEAD_START_MS)
        for other in later:
            if (
                other.channel == rise.channel
                and other.is_sharp
                and rise.index < other.index < own_stop
            ):
                return other.index, stop
        return own_stop, stop

    def _explained(self, rise: Rise, stop: int, ring: Floats, crosstalk: Crosstalk) -> float:
        """The highest peak that needs no new tap."""
        channel, heard = rise.channel, ring[rise.channel]
        if self._since_tap(rise) < self._count(_RINGS_FOR_MS):
            heard = self._levels.peaks(rise.index - self._count(_OWN_RING_MS), rise.index)[channel]
        expected = self._blows[0].ring_before[channel] if self._blows else 0.0
        for blow in self._blows:
            force = self._levels.peaks(blow.index, stop)[blow.channel]
            expected += force * crosstalk.loudest[blow.channel, channel]
        return float(max(_OVER_RING * heard, expected))

    def _is_unannounced(self, rise: Rise, crosstalk: Crosstalk) -> bool:
        return (
            rise.is_sharp
            and any(crosstalk.is_known)
            and all(
                rise.index - blow.index
                > self._count(crosstalk.latest_ms[blow.channel, rise.channel])
                for blow in self._blows
            )
        )

    def _level_with(self, rise: Rise, later: Sequence[Rise], crosstalk: Crosstalk) -> int | None:
        """Arrivals a sample apart have no order, so loudness decides between them."""
        peaks = self._levels.peaks(rise.index, rise.index + self._count(EVIDENCE_MS))
        echoes = peaks[:, None] * crosstalk.usual / np.maximum(peaks, 1)
        own = rise.channel
        for other in later:
            needed = (
                (1.0, 4.0)[other.index - rise.index] if other.index - rise.index < 2 else np.inf
            )
            if echoes[other.channel, own] > needed * echoes[own, other.channel]:
                return other.channel
        return None

    def _rival(
        self, rise: Rise, later: Sequence[Rise], added: Floats, crosstalk: Crosstalk
    ) -> int | None:
        """A channel whose own blow, noticed or not, would make this rise as its echo."""
        own = rise.channel
        echoes = added * crosstalk.usual[:, own] * _RIVAL_MARGIN
        for other in later:
            follows = other.is_sharp and other.index > rise.index
            if (
                follows
                and added[other.channel] < added[own] * crosstalk.loudest[own, other.channel]
            ):
                echoes[other.channel] = 0
        return int(echoes.argmax()) if echoes.max() >= added[own] else None

    def _strike(self, rise: Rise, ring: Floats, ruling: Ruling) -> Ruling:
        self._blows.append(_Blow(rise.index, rise.channel, ring))
        if self._since_tap(rise) < self._count(_BOUNCE_MS):
            return Ruling(False, "a bounce")
        if ruling.is_tap:
            self._tapped[rise.channel] = rise.index
        return ruling

    def _dismiss(self, rise: Rise) -> Ruling | None:
        return _echo_of(self._blows[-1].channel) if self._blows and rise.is_sharp else None

    def _since_tap(self, rise: Rise) -> float:
        return rise.index - self._tapped.get(rise.channel, -np.inf)

    def _count(self, duration_ms: float) -> int:
        return count_in(duration_ms, self._rate_hz)


def _echo_of(channel: int) -> Ruling:
    return Ruling(False, f"echo of seat {channel + 1}")
