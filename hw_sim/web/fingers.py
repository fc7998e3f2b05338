"""From clicks to presses that a finger could make."""

from collections import defaultdict
from collections.abc import Callable

# Beyond the debounce time, so that the contact has stopped bouncing too.
_MARGIN_US = 10_000
_LONGEST_BACKLOG_US = 500_000


class Fingers:
    """A button is down while any page holds it, and never too briefly to count."""

    def __init__(self, debounce_ms: int, schedule: Callable[[int, str], None]) -> None:
        self._shortest_us = debounce_ms * 1000 + _MARGIN_US
        self._schedule = schedule
        self._holders: defaultdict[str, set[object]] = defaultdict(set)
        self._free_us: defaultdict[str, int] = defaultdict(int)

    def down(self, button: str, holder: object, at_us: int) -> None:
        if self._free_us[button] - at_us > _LONGEST_BACKLOG_US:
            return
        if not self._holders[button]:
            self._move("down", button, at_us)
        self._holders[button].add(holder)

    def up(self, button: str, holder: object, at_us: int) -> None:
        if self._holders[button] == {holder}:
            self._move("up", button, at_us)
        self._holders[button].discard(holder)

    def let_go(self, holder: object, at_us: int) -> None:
        for button in list(self._holders):
            self.up(button, holder, at_us)

    def _move(self, verb: str, button: str, at_us: int) -> None:
        at_us = max(at_us, self._free_us[button])
        self._free_us[button] = at_us + self._shortest_us
        self._schedule(at_us, f"{verb} {button}")
