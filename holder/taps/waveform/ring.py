"""Predicts how a ringing table goes on, so that a new tap stands out inside an old one's ring.

A top rings at the same few frequencies under every sensor. So one linear predictor serves all
channels, and it is fitted by least squares to the rings heard so far.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from holder.taps.waveform.units import RAIL, Floats

ORDER = 14

_MEMORY = 0.97
_EAGER_FITS, _THEN_ONE_IN = 40, 3
_GRAIN = 2.0**-16  # weights on this grid multiply samples exactly


class Ring:
    def __init__(self) -> None:
        self._moments = np.zeros((ORDER + 1, ORDER + 1))
        self._offers = 0
        self._filter = np.append(np.zeros(ORDER), 1.0)
        self.noise_gain = 1.0

    def surprise(self, samples: Floats) -> Floats:
        """Each sample's distance from its prediction. The first ORDER only serve to predict."""
        flat = np.correlate(samples.ravel(order="F"), self._filter, "full")[: samples.size]
        errors: Floats = np.abs(flat.reshape(samples.shape, order="F")[ORDER:])
        return errors

    def added(self, samples: Floats) -> Floats:
        """What is left after the first ORDER samples, when their ring is taken away."""
        ring = samples.copy()
        weights = -self._filter[:ORDER]
        for row in range(ORDER, len(ring)):
            ring[row] = weights @ ring[row - ORDER : row]
        return samples[ORDER:] - ring[ORDER:]

    def learn(self, samples: Floats, noise: Floats) -> None:
        """Refit to a stretch of ringing channels, in which no tap is known to begin."""
        self._offers += 1
        if self._offers > _EAGER_FITS and self._offers % _THEN_ONE_IN:
            return
        is_linear = np.abs(samples).max(axis=0) < RAIL
        if not is_linear.any():
            return
        samples, noise = samples[:, is_linear], noise[is_linear]
        # A channel that is predicted badly may hide an onset, so it counts for less.
        misfit = np.sqrt((self.surprise(samples) ** 2).mean(axis=0) + noise**2)
        rows = sliding_window_view(samples / misfit, ORDER + 1, axis=0).reshape(-1, ORDER + 1)
        self._moments = _MEMORY * self._moments + rows.T @ rows
        past = self._moments[:ORDER, :ORDER]
        weights = np.linalg.solve(past + np.eye(ORDER), self._moments[:ORDER, ORDER])
        self._filter[:ORDER] = -np.rint(weights / _GRAIN) * _GRAIN
        self.noise_gain = float(np.linalg.norm(self._filter))
