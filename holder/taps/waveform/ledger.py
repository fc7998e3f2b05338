"""Holds rulings until they are collected, and strikes out those that cannot be trusted."""

import math
from collections import deque

from holder.taps.calibration import Calibration
from holder.taps.findings import Finding, Onset, Sample
from holder.taps.waveform.crosstalk import Crosstalk
from holder.taps.waveform.judge import Ruling

SOURCE = "tap-board"

_DEAF_US = 50_000  # a lost tap could have opened a tie this long before


class Ledger:
    def __init__(self, seats: int, calibration: Calibration) -> None:
        self._seats = seats
        self.calibration = calibration
        self.reported_us = -1
        self._crosstalk: Crosstalk | None = None
        self._held: list[Finding] = []
        self._onsets: list[Onset] = []
        self._shakes: deque[tuple[int, float]] = deque(maxlen=8)
        self._deaf_until_us = -1
        self._is_resuming = False

    @property
    def crosstalk(self) -> Crosstalk:
        if self._crosstalk is None or self._crosstalk.calibration is not self.calibration:
            self._crosstalk = Crosstalk(self.calibration, self._seats, SOURCE)
        return self._crosstalk

    @property
    def suspects(self) -> list[Onset]:
        return [Onset(held.at_us, held.seat) for held in self._held if self._vetted(held).is_tap]

    def note(self, at_us: int, seat: int, ruling: Ruling) -> None:
        # The board's clock may be corrected backwards, but findings stay in order.
        at_us = max(at_us, self._held[-1].at_us if self._held else self.reported_us + 1)
        self._held.append(Finding(at_us, seat, ruling.is_tap, ruling.why))
        if self._vetted(self._held[-1]).is_tap:
            self._onsets.append(Onset(at_us, seat))

    def learn(self, seat: int, sample: Sample) -> None:
        """The latest tap rang alone."""
        for place, held in reversed(list(enumerate(self._held))):
            if held.is_tap:
                if held.seat == seat and self._is_clean(held):
                    self._held[place] = held._replace(sample=sample)
                    suited = self.calibration.suited_to(self._seats, SOURCE)
                    self.calibration = suited.learn(seat, sample)
                return

    def take_onsets(self) -> list[Onset]:
        onsets, self._onsets = self._onsets, []
        return onsets

    def release(self, before_us: int) -> list[Finding]:
        self.reported_us = max(self.reported_us, before_us - 1)
        final = [self._vetted(held) for held in self._held if held.at_us <= self.reported_us]
        del self._held[: len(final)]
        return final

    def set_shaking(self, at_us: int, shaking: bool) -> None:
        was_shaking = bool(self._shakes) and self._shakes[-1][1] == math.inf
        if shaking and not was_shaking:
            self._shakes.append((at_us, math.inf))
        elif was_shaking and not shaking:
            self._shakes[-1] = self._shakes[-1][0], at_us

    def is_shaking(self, at_us: int) -> bool:
        return any(start_us <= at_us < end_us for start_us, end_us in self._shakes)

    def lose(self, at_us: int) -> None:
        self._held = [
            _struck_out(held, "samples were lost") if held.at_us > at_us - _DEAF_US else held
            for held in self._held
        ]
        self._deaf_until_us = max(self._deaf_until_us, at_us + _DEAF_US)
        self._is_resuming = True

    def resume(self, at_us: int, is_calm: bool) -> None:
        """Samples begin again. A ring whose start was lost would look like a tap at every seat."""
        if self._is_resuming and not is_calm:
            self._deaf_until_us = max(self._deaf_until_us, at_us + _DEAF_US)
        self._is_resuming = False

    def _is_clean(self, held: Finding) -> bool:
        is_shaken = any(
            held.at_us < start_us < held.at_us + _DEAF_US for start_us, _ in self._shakes
        )
        return self._vetted(held).is_tap and not is_shaken

    def _vetted(self, held: Finding) -> Finding:
        if self.is_shaking(held.at_us):
            return _struck_out(held, "the mechanism was moving")
        if self._deaf_until_us - _DEAF_US <= held.at_us < self._deaf_until_us:
            return _struck_out(held, "samples were lost")
        return held


def _struck_out(finding: Finding, why: str) -> Finding:
    return Finding(finding.at_us, finding.seat, False, why) if finding.is_tap else finding
