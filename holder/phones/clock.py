"""One phone's clock, mapped to the host's by timing pings.

A pong was stamped between the ping's leaving and its own arrival, so each brackets the offset
between the two clocks. The offset is taken from the middle of where all the brackets overlap.
"""

from collections import deque
from statistics import median_high
from typing import NamedTuple

# With the default tie window, a guesser is named within 300 ms of STOP.
LONGEST_WAIT_US = 270_000
# From a touch's own timestamp to the page's handler: about one frame.
DISPATCH_US = 16_000
# Two cheap crystals. It widens old brackets, so that new ones win.
_DRIFT = 200e-6
_KEPT_PINGS = 60
# A page that has answered nothing sent this recently is asleep, or it is the host that was.
_ASLEEP_US = 2_000_000
# The allowance is this far past the median delay, in steps of the median to the ninth decile. It
# covers 99.6% of an exponential tail, and a rare stall does not widen it.
_SPREADS = 3


class _Exchange(NamedTuple):
    sent_us: int
    page_us: int
    arrived_us: int


class PhoneClock:
    def __init__(self, now_us: int) -> None:
        self.heard_to_us = now_us
        """Messages keep their order, so all that the page sent before this has arrived."""

        self._exchanges: deque[_Exchange] = deque(maxlen=_KEPT_PINGS)
        self._unanswered_us: deque[int] = deque()
        self._answered_us = now_us
        self._offset_us = 0
        self._delay_us = LONGEST_WAIT_US
        self._round_trip_us = 2 * LONGEST_WAIT_US
        self._spread_us = 0
        self._backlog_until_us = 0

    @property
    def pings_answered(self) -> int:
        return len(self._exchanges)

    def ping(self, now_us: int) -> None:
        self._unanswered_us.append(now_us)

    def pong(self, page_us: int, now_us: int) -> None:
        """Each answers the oldest ping, since a socket keeps its order."""
        if not self._unanswered_us:
            return
        self._answered_us = self._unanswered_us.popleft()
        self._exchanges.append(_Exchange(self._answered_us, page_us, now_us))
        self._offset_us = self._fit(now_us)
        stamped_us = min(now_us, page_us + self._offset_us)
        self.heard_to_us = max(self.heard_to_us, stamped_us)
        if now_us - stamped_us > self._delay_us + self._margin_us:
            self._backlog_until_us = now_us + self._margin_us  # a tap may be right behind it
        self._measure_delays()

    def silence_us(self, now_us: int) -> int:
        """The age of the last ping that was answered."""
        return now_us - self._answered_us

    def is_asleep(self, now_us: int) -> bool:
        return self.silence_us(now_us) > _ASLEEP_US

    @property
    def allowance_us(self) -> int:
        """How late a tap may arrive and keep its time, and so how long to wait for one."""
        return min(LONGEST_WAIT_US, self._delay_us + self._margin_us)

    def may_be_stalled(self, now_us: int) -> bool:
        """Enough to wait a little longer: a false alarm ends with the next pong."""
        return self._is_held_up(now_us, self._spread_us)

    def place(self, page_us: int, now_us: int) -> int:
        """When something happened that the page says did at `page_us`, as far as is believable."""
        if not self._exchanges:
            return now_us
        earliest_us = self.heard_to_us - DISPATCH_US
        if not self._is_held_up(now_us, self._margin_us):
            earliest_us = max(earliest_us, now_us - self.allowance_us)
        return min(now_us, max(earliest_us, page_us + self._offset_us))

    @property
    def _margin_us(self) -> int:
        return _SPREADS * self._spread_us + DISPATCH_US

    def _is_held_up(self, now_us: int, by_us: int) -> bool:
        """A pong is overdue by so much, or one that was has only just come."""
        waited_us = now_us - self._unanswered_us[0] if self._unanswered_us else 0
        return waited_us > self._round_trip_us + by_us or now_us < self._backlog_until_us

    def _measure_delays(self) -> None:
        delays_us = sorted(e.arrived_us - e.page_us - self._offset_us for e in self._exchanges)
        self._delay_us = max(0, median_high(delays_us))
        self._spread_us = max(0, delays_us[len(delays_us) * 9 // 10] - self._delay_us)
        self._round_trip_us = median_high(e.arrived_us - e.sent_us for e in self._exchanges)

    def _fit(self, now_us: int) -> int:
        """Newest first. Brackets that disagree are from before the phone slept, and are dropped."""
        low, high = -float("inf"), float("inf")
        for agreeing, (sent_us, page_us, arrived_us) in enumerate(reversed(self._exchanges)):
            # A browser may round its clock to the millisecond.
            slack_us = (now_us - arrived_us) * _DRIFT + 1000
            least, most = sent_us - page_us - slack_us, arrived_us - page_us + slack_us
            if least > high or most < low:
                while len(self._exchanges) > agreeing:
                    self._exchanges.popleft()
                break
            low, high = max(low, least), min(high, most)
        return round((low + high) / 2)
