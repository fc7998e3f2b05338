"""Virtual time: a queue of callbacks, run as fast as asked or at the pace of a real clock."""

import heapq
import itertools
import time
from collections.abc import Callable

# After a laptop has slept, the table carries on from where it was.
_LONGEST_STEP_US = 2_000_000


class VirtualTimer:
    def __init__(self, callback: Callable[[], None]) -> None:
        self.callback: Callable[[], None] | None = callback

    def cancel(self) -> None:
        self.callback = None


class VirtualClock:
    def __init__(self) -> None:
        self._now_us = 0
        self._queue: list[tuple[int, int, VirtualTimer]] = []
        self._order = itertools.count()

    def now_us(self) -> int:
        return self._now_us

    def call_at(self, at_us: int, callback: Callable[[], None]) -> VirtualTimer:
        timer = VirtualTimer(callback)
        heapq.heappush(self._queue, (max(at_us, self._now_us), next(self._order), timer))
        return timer

    def next_us(self) -> int | None:
        while self._queue and self._queue[0][2].callback is None:
            heapq.heappop(self._queue)
        return self._queue[0][0] if self._queue else None

    def run_until(self, end_us: int) -> None:
        while self._queue and self._queue[0][0] <= end_us:
            at_us, _, timer = heapq.heappop(self._queue)
            if timer.callback is not None:
                self._now_us = at_us
                timer.callback()
        self._now_us = max(self._now_us, end_us)


class Pacer:
    def __init__(self, clock: VirtualClock) -> None:
        self._clock = clock
        self._offset_us = _real_us() - clock.now_us()

    def now_us(self) -> int:
        """The virtual time that matches this moment."""
        behind_us = _real_us() - self._offset_us - self._clock.now_us()
        self._offset_us += max(0, behind_us - _LONGEST_STEP_US)
        return _real_us() - self._offset_us

    def catch_up(self) -> None:
        self._clock.run_until(self.now_us())


def _real_us() -> int:
    return time.monotonic_ns() // 1000
