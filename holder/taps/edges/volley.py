"""What the comparator pulses that rose together say of a blow.

Behind a 30 ms envelope, when a pulse falls says how loud its sensor rang, whenever the sound
began. So every level here is a fall, in decibels after the volley's start.
"""

import math
from collections.abc import Collection
from typing import NamedTuple

from holder.taps.core.calibration import US_PER_DB
from holder.taps.core.crosstalk import CLEAR_DB, ECHOES_US, Crosstalk, Heard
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
        self._table, self._spans, self._busy = table, spans, busy
        self._earlier = [span for span in spans if span.rise_us < 0]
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
        self._held = {seat for seat, span in self.longest.items() if span.is_prolonged}
        self.is_over = not self._held
        if not (self._earlier or self._next_blows or self._first.seat in self._held):
            self._held = set()  # no pen did that, for it would have held its own sensor too
        self._noisy = {*busy, *self._held, *(span.seat for span in self._earlier)}
        self._noisy |= {self._first.seat} if self._next_blows else set()
        seats = (seat for seat in range(1, table.seats + 1) if seat not in stuck)
        self._blow = {seat: self._hear(seat) for seat in seats}
        self.judge = Judge(table, self._blow, busy)

    def tappers(self) -> tuple[tuple[int, ...], int]:
        """In order of certainty, and how long the rises go on that this accounts for."""
        first, judge = self._first, self.judge
        if not self._earlier:
            return judge.with_ties(judge.first_on_a_quiet_table()), self._length_us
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

    def sample(self) -> Sample | None:
        """If nothing else was sounding. Glass rings on at every sensor, a pen only at its own."""
        ringing = sum(span.end_us > _LONGEST_TAP_US / 2 for span in self.longest.values())
        if (
            any(span.end_us > -TAIL_US for span in self._earlier)
            or (self.is_over and any(span.peak_db > CLEAR_DB for span in self._later))
            or not (self.is_over or 2 * ringing > len(self._blow))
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
        # A faint pulse that ends late is a late echo, and not a loud one.
        least_db = min(_db(span.end_us), math.inf if span.peak_db >= CLEAR_DB else span.peak_db)
        if self._next_blows and not table.is_apart:
            least_db = min(least_db, _db(self._next_blows[0].rise_us))
        if seat in self._held:
            least_db = min(least_db, table.typical_db[seat - 1] + CLEAR_DB)
        rise_us = span.rise_us if self._earlier else self._rises_us[seat]
        heard = Heard(span.peak_db, rise_us if rise_us >= 0 else None, least_db, most_db)
        return self._amid_noise(heard, span) if self._noisy else heard

    def _amid_noise(self, heard: Heard, span: Span) -> Heard:
        """Noise is likely to do to a sensor what it has lately done, or goes on to do."""
        seat, table = span.seat, self._table
        lately_db = [_db(min(0, s.end_us) - s.rise_us) for s in self._earlier if s.seat == seat]
        lately_db += [s.peak_db for s in self._later if s.seat == seat]
        echo_db = table.usual_echo_db(seat, self._noisy - {seat})
        if echo_db > -_FAINT_DB and not table.is_apart:
            lately_db.append(echo_db if self._held else 0)
        if lately_db and self._earlier and span.is_prolonged:
            lately_db.append(heard.least_db)
        scale_db = _FAINT_DB / 2 + max(0, *lately_db, 0) + max(0, heard.least_db) / 3
        noise_cost = 3 / scale_db if lately_db else math.inf
        if not self._earlier:
            return heard._replace(noise_cost=noise_cost)
        flickers = sum(s.rest_us < RESTLESS_US or s.is_prolonged for s in self._earlier)
        is_one_knock = not (flickers or self._next_blows)  # which can only die away
        rested = math.log((span.rest_us + 200) / 20_000) - 2 * math.log1p(flickers / table.seats)
        stray_cost = min(5, max(1, 4 + rested))
        return heard._replace(noise_cost=noise_cost * (1 + 2 * is_one_knock), stray_cost=stray_cost)


def _db(length_us: int) -> float:
    return length_us / US_PER_DB - _HYSTERESIS_DB
