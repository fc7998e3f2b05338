"""Decides whether a rise is a person's tap.

On a quiet table the first to arrive is. On a ringing one, a tap is louder than the ring and the
echoes on their way can explain, or it breaks from the predicted ring at a moment when no echo is
due. Either way, no other channel may explain it better.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from holder.taps.waveform.baseline import Baseline
from holder.taps.waveform.crosstalk import Crosstalk
from holder.taps.waveform.evidence import ECHOES_MS, Blow, Evidence
from holder.taps.waveform.levels import Levels
from holder.taps.waveform.rises import Rise
from holder.taps.waveform.units import Floats

_BOUNCE_MS = 50.0
_RINGS_FOR_MS = 300.0
_OVER_RING = 1.7
_WHILE_SHAKEN = 2.0  # a dying ring beats in and out of the threshold
_ALONE_OVER_RING = 8.0
_BREAK_OF_RING = 0.35
_CONTRAST = 4.5
_RIVAL_MARGIN = 1.6
_BLIND_MS = 5.0  # after an echo sets in, until the predictor has caught up with it
_LEVEL_WITH = {0: 1.0, 1: 4.0}  # samples behind: how much better its levels must fit


class Ruling(NamedTuple):
    is_tap: bool
    why: str
    opens: bool = False
    """It began on a quiet table."""


class Judge:
    def __init__(self, levels: Levels, baseline: Baseline, rate_hz: float) -> None:
        self._levels, self._baseline, self._rate_hz = levels, baseline, rate_hz
        self._blows: list[Blow] = []
        self._tapped: dict[int, int] = {}

    def rule(self, rise: Rise, later: Sequence[Rise], crosstalk: Crosstalk) -> Ruling | None:
        """None for a rise that is not worth a word."""
        self._blows = [blow for blow in self._blows if self._ms(blow.index, rise) < ECHOES_MS]
        if any(blow.channel == rise.channel for blow in self._blows):
            return None
        seen = Evidence(rise, later, self._blows, self._levels, crosstalk, self._rate_hz)
        is_shaken = self._ms(max(self._tapped.values(), default=-np.inf), rise) < _RINGS_FOR_MS
        threshold = self._baseline.threshold[rise.channel]
        if seen.level <= threshold * (_WHILE_SHAKEN if is_shaken else 1):
            return None
        ring = seen.ring if self._blows and not self._is_ringing(rise) else seen.long_ring
        if seen.level > _OVER_RING * ring[rise.channel]:
            if self._is_quiet(seen):
                return self._unless(_level_with(seen), seen, Ruling(True, "first to arrive", True))
            if seen.level > seen.echoes[rise.channel]:
                return self._unless(_louder_rival(seen), seen, Ruling(True, "louder than any echo"))
        if _breaks_from_ring(seen):
            is_tap = not self._is_ringing(rise)
            why = "a new onset inside the ring" if is_tap else "still ringing"
            return self._unless(_hidden_rival(seen), seen, Ruling(is_tap, why))
        return _echo_of(self._blows[-1].channel) if self._blows and rise.is_sharp else None

    def _is_quiet(self, seen: Evidence) -> bool:
        faint = np.maximum(self._baseline.threshold, seen.level / _ALONE_OVER_RING)
        return not self._blows and bool((seen.ring < faint).all())

    def _is_ringing(self, rise: Rise) -> bool:
        return self._ms(self._tapped.get(rise.channel, -np.inf), rise) < _RINGS_FOR_MS

    def _unless(self, rival: int | None, seen: Evidence, ruling: Ruling) -> Ruling:
        if rival is not None:
            return _echo_of(rival)
        rise = seen.rise
        self._blows.append(seen.as_blow())
        if self._ms(self._tapped.get(rise.channel, -np.inf), rise) < _BOUNCE_MS:
            return Ruling(False, "a bounce")
        if ruling.is_tap:
            self._tapped[rise.channel] = rise.index
        return ruling

    def _ms(self, since: float, rise: Rise) -> float:
        return (rise.index - since) * 1000 / self._rate_hz


def _breaks_from_ring(seen: Evidence) -> bool:
    own = seen.rise.channel
    if not seen.rise.is_sharp or not any(seen.crosstalk.is_known) or seen.settled_ms[own] < 0:
        return False
    return bool(seen.contrast > _CONTRAST and seen.added[own] > _BREAK_OF_RING * seen.ring[own])


def _level_with(seen: Evidence) -> int | None:
    """Arrivals a sample apart have no order, so loudness decides between them."""
    own, loudest = seen.rise.channel, seen.crosstalk.loudest
    for other in seen.later:
        needed = _LEVEL_WITH.get(other.index - seen.rise.index)
        if needed and seen.level < seen.peaks[other.channel] * loudest[other.channel, own]:
            fits = seen.peaks[:, None] ** 2 * seen.crosstalk.usual
            if fits[other.channel, own] > needed * fits[own, other.channel]:
                return other.channel
    return None


def _louder_rival(seen: Evidence) -> int | None:
    """A channel that stands out even more, and whose echo makes up the rest of this rise."""
    own = seen.rise.channel
    excess = seen.peaks / np.maximum(np.maximum(seen.echoes, seen.ring), 1)
    excess[[blow.channel for blow in seen.blows]] = 0
    echoes = (excess > excess[own]) * seen.peaks * seen.crosstalk.usual[:, own]
    if seen.blows and seen.level < seen.echoes[own] + _RIVAL_MARGIN * echoes.max():
        return int(echoes.argmax())
    return _rival(seen, seen.added)


def _hidden_rival(seen: Evidence) -> int | None:
    """A tap goes unnoticed while an echo is setting in at its seat. Its own echoes do not."""
    own = seen.rise.channel
    was_blind = seen.settled_ms - seen.crosstalk.travel_ms[:, own] < _BLIND_MS
    was_blind[[blow.channel for blow in seen.blows]] = False
    return _rival(seen, np.where(was_blind, np.maximum(seen.peaks, seen.ring), seen.added))


def _rival(seen: Evidence, forces: Floats) -> int | None:
    """A channel whose own blow, noticed or not, would make this rise as its echo."""
    own, crosstalk = seen.rise.channel, seen.crosstalk
    echoes = forces * crosstalk.usual[:, own] * _RIVAL_MARGIN
    could_follow = seen.added < seen.added[own] * crosstalk.loudest[own] + seen.ring / 2
    for other in seen.later:
        if other.is_sharp and other.index > seen.rise.index and could_follow[other.channel]:
            echoes[other.channel] = 0
    return int(echoes.argmax()) if echoes.max() >= seen.added[own] else None


def _echo_of(channel: int) -> Ruling:
    return Ruling(False, f"echo of seat {channel + 1}")
