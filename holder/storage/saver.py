"""Saving off the loop, and saying when a step is safe to show."""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from holder.files import replace_atomically
from holder.loop import Alarm, Loop
from holder.match.match import Match
from holder.match.state import DoubtCard, MatchState, Step
from holder.storage.journal import DatedStep, Journal, LockedError
from holder.storage.schema import HolderMemory, Saved

_log = logging.getLogger(__name__)
_PATIENCE_US = 250_000
# A healthy SD card may take half a second over one write.
_STALL_US = 3_000_000
_RETRY_US = 3_000_000
# Several evenings. Past this a dead disk costs old history, but never the game in play.
_MAX_WAITING_STEPS = 2000


class Saver:
    def __init__(self, loop: Loop, journal: Journal) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.on_found: Callable[[Saved], None] = lambda saved: None
        """Given a save that could not be read at the start, once it can."""

        self.fault: str | None = None
        self.is_unread = False
        """While the last save cannot be read, nothing is written over it."""

        self._loop = loop
        self._journal = journal
        self._state: MatchState | None = None
        self._memory = HolderMemory()
        self._steps: deque[DatedStep] = deque(maxlen=_MAX_WAITING_STEPS)
        self._files: dict[Path, bytes] = {}
        self._is_busy = False
        self._failed_at_start: bool | None = None
        self._unproved: Callable[[], None] | None = None
        self._news_us: int | None = None
        """When the oldest save that no write has yet taken was asked for."""

        self._next_job = Alarm(loop, self._start_job)
        self._patience = Alarm(loop, lambda: self.on_change())
        self._stall = Alarm(loop, self._on_stall)

    @property
    def is_settled(self) -> bool:
        """Everything is on disk, or the disk has had its chance."""
        return self._patience.at_us is None

    @property
    def is_writing(self) -> bool:
        """And neither failing nor stalled."""
        return self.fault is None and (self._is_busy or self._news_us is not None)

    @property
    def is_idle(self) -> bool:
        """Everything is on disk."""
        return self.fault is None and not self.is_writing

    @property
    def is_proving(self) -> bool:
        """A save has been taken up, and it is not yet known whether to trust its card."""
        return self._unproved is not None

    @property
    def files_set_aside(self) -> int:
        return self._journal.files_set_aside

    def load(self) -> Saved | None:
        """At the start. It blocks."""
        try:
            saved = self._journal.load()
        except OSError as error:
            _log.warning("the saved game cannot be read yet: %s", error)
            self.is_unread = True
            self._note(error)
            return None
        self._memory = saved.holder if saved else self._memory
        return saved

    def restore(self, match: Match, saved: Saved, then: Callable[[], None]) -> None:
        """Have the match carry on from a save. `then` is called once the disk has been tried."""

        def prove() -> None:
            # A disk that fails now may have failed before the cut, while play went on.
            if self._failed_at_start:
                match.request(DoubtCard())
            then()

        self._steps.clear()  # of a game that is dropped before any of it was written
        match.take_up(saved.match)
        self._unproved = prove
        self._prove_if_tried()

    def keep(self, state: MatchState, steps: Sequence[Step]) -> None:
        self._state = state
        self._steps += ((self._loop.wall_time_s(), step) for step in steps)
        self._save_soon()

    def remember(self, memory: HolderMemory) -> None:
        if memory != self._memory:
            self._memory = memory
            self._save_soon()

    def include_file(self, path: Path, content: bytes) -> None:
        """It goes to disk with the next save."""
        self._files[path] = content

    def flush(self) -> None:
        """Before stopping: queue whatever is left, behind any write in flight."""
        if self._news_us is not None or self.fault or self._files:
            self._start_job()

    def _save_soon(self) -> None:
        """On the loop's next turn, so that all that one input changes goes in one write."""
        now_us = self._loop.now_us()
        if self.is_settled:
            self._patience.set(now_us + _PATIENCE_US)
        if self._news_us is None:
            self._news_us = now_us
        if not self._is_busy:
            self._next_job.set(now_us)

    def _start_job(self) -> None:
        self._next_job.set(None)
        self._stall.set(self._loop.now_us() + _STALL_US)
        self._is_busy, self._news_us = True, None
        if self.is_unread:
            found: list[Saved | None] = []
            self._loop.submit(
                "disk", lambda: found.append(self._journal.load()), partial(self._on_read, found)
            )
            return
        assert self._state is not None
        steps, files = list(self._steps), dict(self._files)
        job = partial(self._store, Saved(match=self._state, holder=self._memory), steps, files)
        self._loop.submit("disk", job, partial(self._on_written, steps, files))

    def _store(self, saved: Saved, steps: list[DatedStep], files: dict[Path, bytes]) -> None:
        self._journal.write(saved, steps)
        for path, content in files.items():
            replace_atomically(path, content)

    def _on_read(self, found: list[Saved | None], error: OSError | None) -> None:
        if not error and self.is_unread:
            self.is_unread = False
            self._save_soon()
            if found[0]:
                self._memory = found[0].holder
                self.on_found(found[0])
        self._on_done(error)

    def _on_written(
        self, steps: list[DatedStep], files: dict[Path, bytes], error: OSError | None
    ) -> None:
        if not error:
            for step in steps:
                if self._steps and self._steps[0] is step:
                    self._steps.popleft()
            self._files = {p: new for p, new in self._files.items() if files.get(p) is not new}
        self._on_done(error)

    def _on_done(self, error: OSError | None) -> None:
        self._is_busy = False
        self._stall.set(None)
        self._note(error)
        if self._news_us is None:
            self._patience.set(None)
            self._next_job.set(self._loop.now_us() + _RETRY_US if error else None)
        else:
            if not (error or self.is_settled):
                # The step before has used none of this one's time.
                self._patience.set(self._news_us + _PATIENCE_US)
            self._start_job()
        self._prove_if_tried()
        self.on_change()

    def _on_stall(self) -> None:
        self._note(OSError(self.fault or f"a write has taken over {_STALL_US // 1_000_000} s"))
        self._prove_if_tried()
        self.on_change()

    def _note(self, error: OSError | None) -> None:
        self.fault = str(error) if error else None
        if self._failed_at_start is None:
            self._failed_at_start = error is not None and not isinstance(error, LockedError)

    def _prove_if_tried(self) -> None:
        if self._unproved and self._failed_at_start is not None:
            prove, self._unproved = self._unproved, None
            prove()
