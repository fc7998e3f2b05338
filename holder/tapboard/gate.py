"""The board's own rule for what is worth sending, applied again to the wired seats alone.

An unwired input can float and keep the board sending all evening. This keeps that from the
detector, which costs far more to run.
"""

from collections import deque

import numpy as np

from holder.tapboard.samples import STEP, Samples
from holder.tapboard.timeline import BLOCK_US

LEAD_BLOCKS = 2
TAIL_BLOCKS = 16
MOVEMENT_STEPS = 8


class MovementGate:
    def __init__(self) -> None:
        self._lead: deque[tuple[int, Samples]] = deque(maxlen=LEAD_BLOCKS)
        self._owed = 0
        self._complete_us = 0

    def complete_us(self, received_us: int) -> int:
        """Given how far the board's samples are complete, how far the gate's are."""
        if self._lead and received_us > self._lead[-1][0] + BLOCK_US:
            self._lead.clear()  # the burst is over, and they lead into nothing
        self._complete_us = max(self._complete_us, self._lead[0][0] if self._lead else received_us)
        return self._complete_us

    def forget(self) -> None:
        self._lead.clear()

    def take(self, start_us: int, samples: Samples) -> list[tuple[int, Samples]]:
        if np.ptp(samples.astype(np.int32), axis=0).max() >= MOVEMENT_STEPS * STEP:
            self._owed = 1 + TAIL_BLOCKS
        if self._lead and start_us > self._lead[-1][0] + BLOCK_US * 3 // 2:
            self._lead.clear()
        if not self._owed:
            self._lead.append((start_us, samples))
            return []
        self._owed -= 1
        blocks = [*self._lead, (start_us, samples)]
        self._lead.clear()
        return blocks
