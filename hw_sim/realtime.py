"""Running a world's virtual clock at the pace of a real one."""

import time

from hw_sim.clock import VirtualClock

# After a laptop has slept, the table carries on from where it was.
_LONGEST_STEP_US = 2_000_000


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
