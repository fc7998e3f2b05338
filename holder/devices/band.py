"""The name band's solenoid. The limits live here, so that no caller can burn the coil."""

from gpiozero import OutputDevice

from holder.board.api import Board
from holder.config import MAX_PULSE_MS, MIN_REST_MS, Config


class Band:
    def __init__(self, board: Board, config: Config) -> None:
        self._board = board
        self._coil = OutputDevice(
            config.pins.solenoid, initial_value=False, pin_factory=board.pin_factory
        )
        self.pulse_us = min(config.band.pulse_ms, MAX_PULSE_MS) * 1000
        self._rest_us = max(config.band.rest_ms, MIN_REST_MS) * 1000
        # The process before this one may have died in the middle of a pulse.
        self._rested_us = board.now_us() + self._rest_us
        self._is_on = False
        self.has_pulsed = False

    @property
    def rested_us(self) -> int:
        """When the next pulse may start."""
        return self._rested_us

    @property
    def is_rested(self) -> bool:
        return not self._is_on and self._board.now_us() >= self._rested_us

    def pulse(self, *, longest: bool = False) -> bool:
        """Release the band, unless the coil is resting. The self-test may try the longest pulse."""
        if not self.is_rested:
            return False
        end_us = self._board.now_us() + (MAX_PULSE_MS * 1000 if longest else self.pulse_us)
        self._board.call_at(end_us, self._end_pulse)
        self._rested_us = end_us + self._rest_us
        self._is_on = self.has_pulsed = True
        self._coil.on()
        return True

    def _end_pulse(self) -> None:
        self._coil.off()
        self._is_on = False
        self._rested_us = self._board.now_us() + self._rest_us
