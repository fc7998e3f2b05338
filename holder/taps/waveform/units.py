"""Samples are whole numbers held as floats, so sums are exact however the input is chunked."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

RAIL = 0.9 * 32768
"""A sample beyond this may have been clipped."""


def count_in(duration_ms: float, rate_hz: float) -> int:
    return max(1, round(duration_ms * rate_hz / 1000))
