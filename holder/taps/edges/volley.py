"""What the comparator pulses that rose together say of a blow.

Behind a 30 ms envelope, when a pulse falls says how loud its sensor rang, whenever the sound
began. So every level here is a fall, in decibels after the volley's start.
"""

import math
from collections.abc import Collection
from typing import NamedTuple

from holder.taps.core.calibration import US_PER_DB
from holder.taps.core.crosstalk import CLEAR_DB, ECHOES_US, Crosstalk, Heard, least_level_db
from holder.taps.core.findings import NOT_LISTENING, Sample
from holder.taps.core.fitting import LONGEST_GAP_US
from holder.taps.core.judge import CLOSE_US, Judge

VOLLEY_US = 40_000
TAIL_US = 45_000
"""A dying ring, or a pen, can lift a sensor again this long after it fell."""

RESTLESS_US = 3 * TAIL_US
"""And faintly, for this long."""

_HYSTERESIS_DB = 1.94
_FAINT_DB = 5
_FLICKER_DB = 12  # a louder pulse may be the next player's tap
_HARD_DB = 14  # over a seat's usual tap
_LONGEST_TAP_US = 160_000


class Span(NamedTuple):
    """A pulse as it stood when the volley was judged. Times count from the volley's start."""

    seat: int
    rise_us: int
    end_us: int
    has_fallen: bool
    rest_us: int
    """How long its sensor had been low."""

    @property
    def peak_db(self) -> float:
        return _db(self.end_us - max(0, self.rise_us))

    @property
    def is_prolonged(self) -> bool:
        """A pen, drumming or a fault: its fall says nothing of any one tap."""
        return not self.has_fallen or self.end_us - self.rise_us > _LONGEST_TAP_US


class Volley:
    def __init__(
        self, table: Crosstalk, spans: list[Span], stuck: Collection[int], busy: Collection[int]
    ) -> None:
        """`spans` are in order, from a little before the start until now."""
        self._table, self._spans = table, spans
        self._earlier = [span for span in spans if span.rise_us < 0]
        self._restless = sum(s.rest_us < RESTLESS_US or s.is_prolonged for s in self._earlier)
        # Amid noise, a later rise is more likely to be another sound than a late echo.
        self._length_us = ECHOES_US if self._earlier else VOLLEY_US
        self._later = [span for span in spans if span.rise_us > self._length_us]
        self._next_blows = [span for span in self._later if span.peak_db >= _FAINT_DB]
        self._rises_us: dict[int, int] = {}
        self.longest: dict[int, Span] = {}
        for span in spans:
            if span.rise_us <= self._length_us and span.end_us >= 0:
                self._rises_us.setdefault(span.seat, span.rise_us)
                if span.peak_db >= self.longest.get(span.seat, span).peak_db:
                    self.longest[span.seat] = span
        self._first = spans[len(self._earlier)]
        self.held = {seat for seat, span in self.longest.items() if span.is_prolonged}
        self._noisy = {*busy, *self.held, *(span.seat for span in self._earlier)}
        seats = (seat for seat in range(1, table.seats + 1) if seat not in stuck)
        self._blow = {seat: self._hear(seat) for seat in seats}
        flickers = sum(span.peak_db < _FLICKER_DB for span in self._later)
        self.judge = Judge(table, self._blow, busy, flickers)

    def tappers(self) -> tuple[tuple[int, ...], int]:
        """In order of certainty, and how long the rises go on that this accounts for."""
        first, judge = self._first, self.judge
        if not self._earlier:
            tapper, is_sure = judge.first_on_a_quiet_table()
            return judge.with_ties(tapper) if is_sure else (), self._length_us
        least_db = CLEAR_DB if first.rest_us < TAIL_US else _FAINT_DB * (not self._table.is_apart)
        if first.peak_db < least_db or self.longest[first.seat] is not first:
            return (), 0
        if not self._table.has_echoes and judge.stands_alone(first.seat, first.seat):
            return judge.with_ties(first.seat), self._length_us
        seat, is_sure = judge.first_amid_noise()
        if seat is None or self.longest.get(seat, first).rise_us > CLOSE_US:
            return (), 0  # that rise will have its own turn
        return judge.with_ties(seat) if is_sure else (), self._length_us

    def tap_us(self, seat: int, first: int) -> int:
        """A sensor that an echo had already raised shows no edge, so its time is an estimate."""
        span, table = self.longest[seat], self._table
        if seat == first and not self._earlier:
            return self._rises_us[seat]
        rise_us, echo_db = max(0, span.rise_us), self.judge.echo(seat, first)[0]
        is_hidden = table.has_echoes and echo_db >= -_HYSTERESIS_DB and rise_us < ECHOES_US
        usual_us = span.end_us - round((table.typical_db[seat - 1] + _HYSTERESIS_DB) * US_PER_DB)
        is_late = usual_us - rise_us >= ECHOES_US / 2  # an estimate can tell no nearer
        if seat == first or not (is_hidden and span.has_fallen and is_late):
            return rise_us
        # A hard tap inside the tie looks the same as a usual one after it, and is likelier.
        may_tie = usual_us - _HARD_DB * US_PER_DB <= LONGEST_GAP_US
        return max(rise_us, min(usual_us, LONGEST_GAP_US) if may_tie else usual_us)

    def is_left_alone(self, seat: int) -> bool:
        """Whether its sensor is still high, long after a firm tap has died away elsewhere."""
        others, typical_db = [s for s in self._spans if s.seat != seat], self._table.typical_db
        is_firm = any(span.peak_db > typical_db[span.seat - 1] - CLEAR_DB for span in others)
        return is_firm and max(s.end_us for s in others) < self.longest[seat].end_us - TAIL_US

    def sample(self) -> Sample | None:
        """If nothing else was sounding. Glass rings on at every sensor, a pen only at its own."""
        ringing = sum(span.end_us > _LONGEST_TAP_US / 2 for span in self.longest.values())
        if (
            any(span.end_us > -TAIL_US for span in self._earlier)
            or (not self.held and any(span.peak_db > CLEAR_DB for span in self._later))
            or (self.held and 2 * ringing <= len(self._blow))
        ):
            return None
        levels: list[float | None] = [None] * self._table.seats
        delays = [None if n + 1 in self._blow else NOT_LISTENING for n in range(len(levels))]
        for seat, span in self.longest.items():
            delays[seat - 1] = self._rises_us[seat]
            levels[seat - 1] = round(max(0.0, _db(span.end_us - self._rises_us[seat])), 1)
        return Sample(tuple(levels), tuple(delays))

    def _hear(self, seat: int) -> Heard:
        span, table = self.longest.get(seat), self._table
        if span is None:
            return Heard()
        most_db = max(0.0, _db(span.end_us)) if span.has_fallen else math.inf
        least_db = least_level_db(span.peak_db, _db(span.end_us))
        if self._next_blows and not table.is_apart:
            least_db = min(least_db, _db(self._next_blows[0].rise_us))
        rise_us = span.rise_us if self._earlier else self._rises_us[seat]
        heard = Heard(span.peak_db, rise_us if rise_us >= 0 else None, least_db, most_db)
        if not self._noisy:
            return heard
        stray_cost = self._stray_cost(span) if self._earlier else math.inf
        return heard._replace(noise_cost=self._noise_cost(seat, least_db), stray_cost=stray_cost)

    def _noise_cost(self, seat: int, least_db: float) -> float:
        """Of each decibel. Noise repeats what it lately did here, or echoes from a noisy seat."""
        lately_db = [_db(min(0, s.end_us) - s.rise_us) for s in self._earlier if s.seat == seat]
        echo_db = self._table.usual_echo_db(seat, self._noisy - {seat})
        if echo_db > -_FAINT_DB and not self._table.is_apart:
            lately_db.append(echo_db if self.held else 0)
        if not lately_db:
            return math.inf
        cost = 3 / (_FAINT_DB / 2 + max(0, *lately_db) + max(0, least_db) / 3)
        is_one_knock = self._earlier and not (self._restless or self._next_blows)
        return 3 * cost if is_one_knock else cost  # a knock can only die away

    def _stray_cost(self, span: Span) -> float:
        """A rise is less likely to be noise after a long rest, and on a calm table."""
        rested = math.log((span.rest_us + 200) / 20_000)
        return min(5, max(1, 4 + rested - 2 * math.log1p(self._restless / self._table.seats)))


def _db(length_us: int) -> float:
    return length_us / US_PER_DB - _HYSTERESIS_DB
