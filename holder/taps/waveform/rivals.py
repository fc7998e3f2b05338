"""Looks for another channel that explains a rise better than a tap at its own seat does."""

from collections.abc import Mapping

import numpy as np

from holder.taps.waveform.evidence import Evidence
from holder.taps.waveform.units import Floats

_MARGIN = 1.6
_BLIND_MS = 5.0  # after an echo sets in, until the predictor has caught up with it
_LEVEL_WITH = {0: 1.0, 1: 4.0}  # samples behind: how much better its levels must fit


def level_with(seen: Evidence) -> int | None:
    """Arrivals a sample apart have no order, so loudness decides between them."""
    own, loudest = seen.rise.channel, seen.crosstalk.loudest
    for other in seen.later:
        needed = _LEVEL_WITH.get(other.position - seen.rise.position)
        if needed and seen.level < seen.peaks[other.channel] * loudest[other.channel, own]:
            fits = seen.peaks[:, None] ** 2 * seen.crosstalk.usual
            if fits[other.channel, own] > needed * fits[own, other.channel]:
                return other.channel
    return None


def louder(seen: Evidence) -> int | None:
    """A channel that stands out even more, and whose echo makes up the rest of this rise."""
    own = seen.rise.channel
    excess = seen.peaks / np.maximum(np.maximum(seen.echoes, seen.ring), 1)
    excess[[blow.channel for blow in seen.blows]] = 0
    echoes = (excess > excess[own]) * seen.peaks * seen.crosstalk.usual[:, own]
    if seen.is_dated:
        echoes[_followers(seen)] = 0
    if seen.blows and seen.level < seen.echoes[own] + _MARGIN * echoes.max():
        return int(echoes.argmax())
    return _source(seen, seen.added)


def hidden(seen: Evidence) -> int | None:
    """A tap goes unnoticed while an echo is setting in at its seat. Its own echoes do not."""
    own = seen.rise.channel
    was_blind = seen.settled_ms - seen.crosstalk.travel_ms[:, own] < _BLIND_MS
    was_blind[[blow.channel for blow in seen.blows]] = False
    return _source(seen, np.where(was_blind, np.maximum(seen.peaks, seen.ring), seen.added))


def restless(seen: Evidence, is_scraping: Mapping[int, bool]) -> int | None:
    """A seat that was struck just now may be struck again unnoticed, as it is by a pen."""
    own, crosstalk = seen.rise.channel, seen.crosstalk
    for other in sorted(is_scraping.keys() - {own}):
        peak = max(seen.peaks[other], seen.ring[other])
        if is_scraping[other] and peak * crosstalk.loudest[other, own] >= seen.added[own]:
            return other
        needed = seen.added[own] / (crosstalk.usual[other, own] * _MARGIN)
        if peak >= needed and seen.added_in_time(other) >= needed:
            return other
    return None


def _source(seen: Evidence, forces: Floats) -> int | None:
    """A channel whose own blow, noticed or not, would make this rise as its echo."""
    own = seen.rise.channel
    echoes = forces * seen.crosstalk.usual[:, own] * _MARGIN
    echoes[_followers(seen)] = 0
    return int(echoes.argmax()) if echoes.max() >= seen.added[own] else None


def _followers(seen: Evidence) -> list[int]:
    """Channels that rise after this one, and no higher than its echo could."""
    own = seen.rise.channel
    fits = seen.added < seen.added[own] * seen.crosstalk.loudest[own] + seen.ring / 2
    after = (
        other for other in seen.later if other.is_sharp and other.position > seen.rise.position
    )
    return [other.channel for other in after if fits[other.channel]]
