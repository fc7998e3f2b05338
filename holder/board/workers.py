"""A thread for blocking jobs, which reports back on the event loop."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue

Job = Callable[[], object]
OnDone = Callable[[OSError | None], None]


class Worker:
    def __init__(self, loop: asyncio.AbstractEventLoop, name: str) -> None:
        self._loop = loop
        self._jobs: SimpleQueue[tuple[Job, OnDone] | None] = SimpleQueue()
        # Unlike an executor's thread, this one cannot keep the process alive on a hung disk.
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def submit(self, job: Job, on_done: OnDone) -> None:
        self._jobs.put((job, on_done))

    def finish(self, timeout_s: float) -> None:
        self._jobs.put(None)
        self._thread.join(timeout_s)

    def _work(self) -> None:
        for job, on_done in iter(self._jobs.get, None):
            report: Callable[[], None] = partial(on_done, None)
            try:
                job()
            except OSError as error:
                report = partial(on_done, error)
            except Exception as bug:
                report = partial(_raise, bug)
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(report)


def _raise(bug: Exception) -> None:
    raise bug
