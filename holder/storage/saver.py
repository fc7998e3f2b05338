"""Saving off the loop, and saying when a step is safe to show."""

from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

from holder.board.api import Board, Timer
from holder.files import replace_atomically
from holder.panel.state import Saved
from holder.storage.journal import Journal
from holder.storage.schema import Step

_PATIENCE_US = 250_000
_RETRY_US = 3_000_000
# Several evenings. Past this a dead disk costs old history, but never the game in play.
_MAX_WAITING_STEPS = 2000


class Saver:
    def __init__(self, board: Board, journal: Journal, on_change: Callable[[], None]) -> None:
        self._board = board
        self._journal = journal
        self._on_change = on_change
        self._saved: Saved | None = None
        self._steps: deque[Step] = deque(maxlen=_MAX_WAITING_STEPS)
        self._files: dict[Path, bytes] = {}
        self._is_writing = False
        self._news_us: int | None = None
        """When the oldest save that no write has yet taken was asked for."""

        self._patience: Timer | None = None
        self._retry: Timer | None = None
        self.fault: str | None = None

    @property
    def is_settled(self) -> bool:
        """Everything is on disk, or the disk has had its chance."""
        return self._patience is None

    def save(self, saved: Saved | None, step: Step | None = None) -> None:
        self._saved = saved or self._saved
        if step:
            self._steps.append(step)
        now_us = self._board.now_us()
        if self._patience is None:
            self._wait_from(now_us)
        if self._news_us is None:
            self._news_us = now_us
        if not self._is_writing:
            self._write()

    def include_file(self, path: Path, content: bytes) -> None:
        """It goes to disk with the next save."""
        self._files[path] = content

    def flush(self) -> None:
        """Before stopping: queue whatever is left, behind any write in flight."""
        if self._news_us is not None or self.fault or self._files:
            self._write()

    def _write(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._is_writing, self._news_us = True, None
        steps, files = list(self._steps), dict(self._files)
        job = partial(self._store, self._saved, steps, files)
        self._board.submit("disk", job, partial(self._on_written, steps, files))

    def _store(self, saved: Saved | None, steps: list[Step], files: dict[Path, bytes]) -> None:
        self._journal.write(saved, steps)
        for path, content in files.items():
            replace_atomically(path, content)

    def _on_written(
        self, steps: list[Step], files: dict[Path, bytes], error: OSError | None
    ) -> None:
        self._is_writing = False
        self.fault = str(error) if error else None
        if not error:
            self._forget(steps, files)
        if self._news_us is not None:
            if self._patience and not error:
                self._wait_from(self._news_us)  # the step before has used none of this one's time
            self._write()
        else:
            self._stop_waiting()
            if error:
                self._retry = self._board.call_at(self._board.now_us() + _RETRY_US, self._write)
        self._on_change()

    def _forget(self, steps: list[Step], files: dict[Path, bytes]) -> None:
        for step in steps:
            if self._steps and self._steps[0] is step:
                self._steps.popleft()
        self._files = {path: new for path, new in self._files.items() if files.get(path) is not new}

    def _on_stall(self) -> None:
        self.fault = self.fault or f"a write has taken over {_PATIENCE_US // 1000} ms"
        self._stop_waiting()
        self._on_change()

    def _wait_from(self, start_us: int) -> None:
        self._stop_waiting()
        self._patience = self._board.call_at(start_us + _PATIENCE_US, self._on_stall)

    def _stop_waiting(self) -> None:
        if self._patience:
            self._patience.cancel()
            self._patience = None
