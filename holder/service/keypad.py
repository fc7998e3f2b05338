"""The buttons and the band switch, for a procedure that glances at them now and then."""

from collections import deque

from holder.board.api import Board
from holder.config import Config
from holder.devices.buttons import Buttons
from holder.panel.inputs import Button, Press

_KEPT_PRESSES = 16


class Keypad:
    def __init__(self, board: Board, config: Config) -> None:
        self._presses: deque[Button] = deque(maxlen=_KEPT_PRESSES)
        self._buttons = Buttons(board, config, self._collect)

    @property
    def down(self) -> frozenset[Button]:
        self._collect()
        return self._buttons.down

    @property
    def band_is_open(self) -> bool:
        self._collect()
        return self._buttons.band_is_open

    def take_press(self) -> Button | None:
        self._collect()
        return self._presses.popleft() if self._presses else None

    def forget_presses(self) -> None:
        self._collect()
        self._presses.clear()

    def _collect(self) -> None:
        self._presses += (e.button for e in self._buttons.collect() if isinstance(e, Press))
