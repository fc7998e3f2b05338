"""The clue cover's servo: it glides between stops, and is left unpowered at rest."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from holder.board.api import Board
from holder.config import Config

_FRAME_US = 20_000
_EXTRA_PER_ROW = 0.4
_RETRY_US = 5_000_000


class Cover:
    def __init__(
        self,
        board: Board,
        config: Config,
        stops_us: Sequence[int],
        rows: int,
        on_change: Callable[[], None],
    ) -> None:
        """`rows` is where the cover is believed to be. Nothing moves until asked."""
        self._board = board
        self._timing = config.cover
        self._pwm = board.open_pwm(config.pins.servo)
        self._stops_us = stops_us
        self._on_change = on_change
        self._pulse_us = stops_us[rows]
        self._is_retrying = False
        self.rows = rows
        self.is_placed = False
        """Whether the servo has been driven to `rows`, rather than assumed to be there."""

        self.is_moving = False
        self.fault: str | None = None
        # A killed process leaves the signal running.
        self._try(self._pwm.release)

    def move(self, rows: int) -> None:
        extra_rows = max(0, abs(rows - self.rows) - 1)
        if rows < self.rows and not self.is_placed:
            # It may be more closed than is believed, and a glide from there would first open it.
            self._pulse_us = self._stops_us[rows]
        self.rows = rows
        self.glide(self._stops_us[rows], 1 + _EXTRA_PER_ROW * extra_rows)

    def glide(self, pulse_us: int, row_times: float = 1) -> None:
        assert not self.is_moving
        self.is_moving = self.is_placed = True
        frames = round(self._timing.row_ms * 1000 * row_times / _FRAME_US)
        self._follow(_eased(self._pulse_us, pulse_us, frames))

    def _follow(self, path: Iterator[int]) -> None:
        now_us = self._board.now_us()
        pulse_us = next(path, None)
        if pulse_us is None:
            self._board.call_at(now_us + self._timing.settle_ms * 1000, self._rest)
            return
        self._pulse_us = pulse_us
        self._try(partial(self._pwm.drive, pulse_us))
        self._board.call_at(now_us + _FRAME_US, partial(self._follow, path))

    def _rest(self) -> None:
        self._try(self._pwm.release)
        self.is_moving = False
        self._on_change()

    def _try(self, write: Callable[[], None]) -> None:
        try:
            write()
        except OSError as error:
            self.fault = str(error)
            if not self._is_retrying:
                self._is_retrying = True
                self._board.call_at(self._board.now_us() + _RETRY_US, self._retry)

    def _retry(self) -> None:
        self._is_retrying = False
        self.fault = None
        self._try(partial(self._pwm.drive, self._pulse_us) if self.is_moving else self._pwm.release)
        # A mended servo has missed moves. Before that, placing it again only delays play.
        self.is_placed = self.fault is not None
        self._on_change()


def _eased(start_us: int, end_us: int, frames: int) -> Iterator[int]:
    """Slow at both ends and never past the end, so that the next row cannot show."""
    for frame in range(1, frames + 1):
        part = frame / frames
        yield round(start_us + (end_us - start_us) * part * part * (3 - 2 * part))
