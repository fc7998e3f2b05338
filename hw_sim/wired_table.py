"""The table as the tap board's inputs meet it, through leads that may be swapped or left out."""

import numpy as np

from holder.config import Config
from hw_sim.ringing import Floats
from hw_sim.table import Surface, Table
from hw_sim.wiring import Wiring


class WiredTable(Table):
    def __init__(self, config: Config, wiring: Wiring, surface: Surface, seed: int) -> None:
        """A lead on seat n's GPIO stands for one on the tap board's nth input."""
        super().__init__(config.table.seats, surface, seed)
        inputs = {pin: index for index, pin in enumerate(config.sensor_pins)}
        leads = {seat - 1: inputs[pin] for seat, pin in wiring.sensors.items() if pin in inputs}
        self._discs, self._inputs = list(leads), list(leads.values())
        self._is_straight = self._discs == self._inputs == list(range(self.seats))

    def waveform(self, start_us: int, count: int, rate_hz: float) -> Floats:
        at_discs = super().waveform(start_us, count, rate_hz)
        if self._is_straight:
            return at_discs
        at_inputs = np.zeros_like(at_discs)
        at_inputs[:, self._inputs] = at_discs[:, self._discs]
        return at_inputs
