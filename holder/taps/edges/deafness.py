"""The times when nothing is a tap: while the mechanism moves, and just after a loss."""

from collections import deque

from holder.taps.edges.pulses import FOR_EVER_US


class Deafness:
    def __init__(self) -> None:
        self.until_us = -1
        """The end of the latest spell; FOR_EVER_US during it."""
        self._spells: deque[tuple[int, int]] = deque(maxlen=4)
        self._lost_until_us = -1

    def set_shaking(self, at_us: int, shaking: bool) -> None:
        if shaking != (self.until_us == FOR_EVER_US):
            start_us = at_us if shaking else self._spells.pop()[0]
            self.until_us = FOR_EVER_US if shaking else at_us
            self._spells.append((start_us, self.until_us))

    def lose(self, until_us: int) -> None:
        self._lost_until_us = until_us

    def covers(self, at_us: int) -> bool:
        return at_us < self._lost_until_us or (
            at_us < self.until_us and any(start <= at_us < end for start, end in self._spells)
        )

    def next_shake_us(self, from_us: int, until_us: int) -> int | None:
        return next((at_us for at_us, _ in self._spells if from_us <= at_us <= until_us), None)
