"""Each channel's offset and noise, taken from its calmest recent samples."""

import numpy as np

from holder.taps.waveform.units import RAIL, Flags, Floats

_BLOCKS_REMEMBERED = 96
_ASSUMED_NOISE = 12.0  # puts the threshold over two steps of a 10-bit converter
_ROUNDING = 0.3  # the noise of rounding, in steps
_CALMEST_TO_TYPICAL = 1.25
_FAINTEST_TAP = 80.0
_TAP_OVER_NOISE = 9.0
_STILL_FRAMES = 8


class Baseline:
    def __init__(self, seats: int) -> None:
        self.offset: Floats = np.zeros(seats)
        self.railed: Flags = np.zeros(seats, dtype=bool)
        self.railed_since_us = np.zeros(seats, dtype=np.int64)
        self._spreads = np.full((_BLOCKS_REMEMBERED, seats), np.inf)
        self._blocks = 0
        self._is_centred: Flags = np.zeros(seats, dtype=bool)
        self._set_noise(np.full(seats, _ASSUMED_NOISE))

    def begin(self, at_us: int, lead_in: Floats) -> bool:
        """Take in the first few samples after a gap, and say whether they were calm."""
        spread = lead_in.std(axis=0)
        if not self._blocks:
            # So few samples can look calmer than they are, so ask the other channels too.
            least = max(float(np.median(spread)), _ASSUMED_NOISE)
            self._remember(np.maximum(1.2 * spread, least))
        self._centre(at_us, lead_in, spread)
        return bool(np.abs(self.centred(lead_in)).max() < self.threshold.max())

    def follow(self, at_us: int, block: Floats) -> None:
        spread = block.std(axis=0)
        if not _touches_silence(block):
            # A coarse converter can be almost still for a while, and then flicker by two steps.
            step = np.gcd.reduce((block - block[0]).astype(np.int32), axis=0)
            self._remember(
                np.maximum(spread, _ROUNDING * step) * (np.abs(block).max(axis=0) < RAIL)
            )
        self._centre(at_us, block, spread)

    def mute(self, at_us: int, pinned: Flags) -> None:
        """These channels have gone to a rail."""
        self.railed_since_us[pinned & ~self.railed] = at_us
        self.railed |= pinned

    def centred(self, samples: Floats) -> Floats:
        return (samples - self.offset) * ~self.railed

    def _centre(self, at_us: int, block: Floats, spread: Floats) -> None:
        mean = block.mean(axis=0)
        is_at_rail = np.abs(mean) > RAIL
        # A freed channel stays muted until it has settled, or its fall would be a tap.
        is_freed = self.railed & ~is_at_rail & (spread < self.threshold)
        if is_freed.any():
            self._free(is_freed, spread)
        self.mute(at_us, is_at_rail)
        is_usable = ((spread < 1.6 * self.noise) | ~self._is_centred) & ~self.railed
        self.offset = np.where(is_usable, np.rint(mean), self.offset)
        self._is_centred |= is_usable

    def _free(self, channels: Flags, spread: Floats) -> None:
        """One that has been at a rail from the start has a noise that was only ever assumed."""
        self.railed &= ~channels
        unmeasured = channels & ~self._is_centred
        self._spreads[:, unmeasured] = np.maximum(spread[unmeasured], _ASSUMED_NOISE)
        self._set_noise(self._spreads.min(axis=0) * _CALMEST_TO_TYPICAL)

    def _remember(self, spread: Floats) -> None:
        """A spread of zero, from a railed or unplugged channel, leaves its noise as it was."""
        usable = np.where(spread, spread, self.noise / _CALMEST_TO_TYPICAL)
        self._spreads[self._blocks % _BLOCKS_REMEMBERED] = usable
        self._blocks += 1
        self._set_noise(self._spreads.min(axis=0) * _CALMEST_TO_TYPICAL)

    def _set_noise(self, noise: Floats) -> None:
        self.noise = noise
        self.threshold: Floats = np.maximum(_TAP_OVER_NOISE * noise, _FAINTEST_TAP)


def _touches_silence(block: Floats) -> bool:
    """Digital silence is an editor's or the recorder's padding, and says nothing about noise."""
    head, tail = block[:_STILL_FRAMES], block[-_STILL_FRAMES:]
    return bool((head == head[0]).all() or (tail == tail[0]).all())
