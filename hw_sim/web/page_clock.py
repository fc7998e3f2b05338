"""From a page's timestamps to virtual time.

The first input after a pause happens when it arrives. Those that follow keep their distance from
it, however they were delayed or bunched on the way. The world runs a little behind, so that there
is still room in its past for an input that comes late.
"""

LAG_US = 50_000
# A longer gap is a pause, which may be shortened to this to shed a delay that has built up.
_KEPT_GAP_US = 2_000_000
_FURTHEST_AHEAD_US = 3_000_000


class PageClock:
    def __init__(self) -> None:
        self._last: tuple[int, int] | None = None

    def place(self, page_ms: float, arrived_us: int, earliest_us: int) -> int:
        """`earliest_us` is how far the world has already run."""
        page_us, at_us = round(page_ms * 1000), arrived_us
        if self._last:
            last_page_us, last_at_us = self._last
            gap_us = page_us - last_page_us
            kept_us = last_at_us + min(gap_us, _KEPT_GAP_US)
            at_us = kept_us if gap_us <= _KEPT_GAP_US else max(kept_us, arrived_us)
        at_us = max(earliest_us, min(at_us, arrived_us + _FURTHEST_AHEAD_US))
        self._last = page_us, at_us
        return at_us
