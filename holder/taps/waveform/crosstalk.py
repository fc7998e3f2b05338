"""A calibration as the matrices that the judge needs: a row a tapper, a column a sensor."""

import numpy as np

from holder.taps.calibration import Calibration
from holder.taps.hearing import TAP_SD_DB
from holder.taps.waveform.units import Floats

LONGEST_TRAVEL_MS = 15.0

_LOUDEST_SDS = 3.0
_LOUDEST_EVER_DB = 12.0
_LATEST_SDS = 2.0
_CLIMB_MS = 2.0


class Crosstalk:
    def __init__(self, calibration: Calibration, seats: int, source: str) -> None:
        suited = calibration.suited_to(seats, source)
        level_db, doubt_db, delay_us, doubt_us = np.array(suited.model.routes).transpose(2, 0, 1)
        self.calibration = calibration
        self.is_known = [bool(taps) for taps in suited.samples]
        """For each seat, whether a tap of its own has been heard."""

        self.usual: Floats = _ratios(level_db)
        """An echo's peak over the peak at the tapper's own sensor."""

        loudest_db = level_db + _LOUDEST_SDS * np.hypot(doubt_db, TAP_SD_DB)
        self.loudest: Floats = _ratios(np.minimum(loudest_db, _LOUDEST_EVER_DB))

        latest_ms = np.minimum((1.15 * delay_us + _LATEST_SDS * doubt_us) / 1000, LONGEST_TRAVEL_MS)
        latest_ms[np.logical_not(self.is_known)] = LONGEST_TRAVEL_MS
        self.latest_ms: Floats = latest_ms + _CLIMB_MS
        """How long after a tap its echo may still be setting in."""


def _ratios(levels_db: Floats) -> Floats:
    """A sensor does not echo itself."""
    ratios: Floats = 10 ** (levels_db / 20) * (1 - np.eye(len(levels_db)))
    return ratios
