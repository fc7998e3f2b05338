"""The drawing, kept here so that every tab shows the same one."""

from collections.abc import Sequence

WIDTH, HEIGHT = 1000, 750
MOST_POINTS = 50_000

Line = Sequence[tuple[int, int]]


class Pad:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.sheet = 0
        """Goes up when the pad is cleared."""

        self._points = 0

    @property
    def is_full(self) -> bool:
        return self._points >= MOST_POINTS

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self._points += len(line)

    def clear(self) -> None:
        if self.lines:
            self.lines, self._points = [], 0
            self.sheet += 1
