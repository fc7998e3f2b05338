"""The strikes worth trying for a volley: at which seat, when and how hard."""

import math
from collections.abc import Iterator

from holder.taps.edges.likelihood import Strike, Timing
from holder.taps.edges.pulses import MS_PER_DB
from holder.taps.edges.readings import Reading
from holder.taps.table_model import TableModel

_MAY_BE_FIRST_MS = 2.5
_MID_WINDOW_MS = 14.0
_HARDEST_LIKELY_DB = 8.0
_PUZZLING_COST = 4.5
_TOO_LATE_MS = 5.0


class Candidates:
    def __init__(self, readings: list[Reading], model: TableModel) -> None:
        self._readings = readings
        self._model = model
        self.risen = sorted((r for r in readings if r.rise_ms is not None), key=_rise_ms)

    def openings(self, is_rumbling: bool) -> Iterator[Strike]:
        first, loudest = self.risen[0], self._start_of_loudest()
        for reading in self._readings:
            if reading.pulse is None:
                continue
            at_ms = self._time_by(reading, first)
            if reading.rise_ms is None:
                yield from self._strikes(reading, at_ms, Timing.ECHOES)
            elif reading.rise_ms <= _MAY_BE_FIRST_MS:
                # A soft tap can reach a keen neighbour's threshold before its own.
                yield from self._strikes(reading, at_ms, Timing.OWN_RISE)
            elif is_rumbling:
                yield from self._strikes(reading, reading.rise_ms, Timing.OWN_RISE)
            at_ms = self._time_by(reading, loudest)
            if is_rumbling and loudest is not first and (reading.rise_ms or 0) < at_ms:
                yield from self._strikes(reading, at_ms, Timing.ECHOES)

    def additions(self, strikes: list[Strike], costs: list[float]) -> Iterator[Strike]:
        """`costs` says how badly `strikes` explain each reading."""
        struck = {strike.reading.seat for strike in strikes}
        puzzles = sorted(
            (
                reading
                for reading, cost in zip(self._readings, costs, strict=True)
                if cost > _PUZZLING_COST and reading.rise_ms and reading.seat not in struck
            ),
            key=_rise_ms,
        )
        late = [p for p in puzzles if not any(self._may_raise(s, p) for s in strikes)]
        for reading in self._readings:
            if reading.pulse is not None and reading.seat not in struck:
                for at_ms, timing in self._timings(reading, late or puzzles[-1:], bool(strikes)):
                    yield from self._strikes(reading, at_ms, timing)

    def softened(self, strike: Strike) -> Strike:
        """As loud as the quietest sensors allow, for when a second tap made the rest ring on."""
        routes = self._model.routes[strike.reading.seat - 1]
        implied_db = []
        for reading in self._readings:
            route = routes[reading.seat - 1]
            if reading.pulse is None or not self._may_raise(strike, reading):
                most_db = 0.0 if reading.since_ms < 0 else math.inf
            else:
                most_db = reading.most_db - (strike.at_ms + route.delay_us / 1000) / MS_PER_DB
            implied_db.append(most_db - route.level_db + route.level_sd_db)
        hardest_db = self._model.typical_db[strike.reading.seat - 1] + 2 * _HARDEST_LIKELY_DB
        return strike._replace(level_db=min(min(implied_db) + 1, hardest_db, strike.level_db))

    def _start_of_loudest(self) -> Reading:
        """Amid a pen's flickers, the first rise of the group that holds the longest pulse."""
        longest = max(self.risen, key=lambda r: r.least_db - _rise_ms(r) / MS_PER_DB)
        return next(r for r in self.risen if _rise_ms(r) > _rise_ms(longest) - _TOO_LATE_MS)

    def _timings(
        self, reading: Reading, puzzles: list[Reading], may_guess: bool
    ) -> Iterator[tuple[float, Timing]]:
        rise_ms = reading.rise_ms or 0.0
        if reading.rise_ms is not None:
            yield rise_ms, Timing.OWN_RISE
        if may_guess and reading.least_db > -math.inf and rise_ms < _MID_WINDOW_MS:
            # Mid-window, unless only a later tap could ring so long at a believable force.
            hardest_db = self._model.typical_db[reading.seat - 1] + _HARDEST_LIKELY_DB
            yield max(_MID_WINDOW_MS, (reading.least_db - hardest_db) * MS_PER_DB), Timing.GUESSED
        times_ms = [self._time_by(reading, echo) for echo in puzzles if echo is not reading]
        times_ms = [at_ms for at_ms in times_ms if at_ms > rise_ms]
        for at_ms in times_ms[:1] + [ms for ms in times_ms[-1:] if ms > times_ms[0] + 2]:
            yield at_ms, Timing.ECHOES

    def _may_raise(self, strike: Strike, reading: Reading) -> bool:
        """Whether this sensor rose no later than the strike's echo could have raised it."""
        route = self._model.routes[strike.reading.seat - 1][reading.seat - 1]
        latest_ms = strike.at_ms + (route.delay_us + route.delay_sd_us) / 1000 + _TOO_LATE_MS
        return (reading.rise_ms or 0.0) <= latest_ms

    def _time_by(self, reading: Reading, echo: Reading) -> float:
        route = self._model.routes[reading.seat - 1][echo.seat - 1]
        return _rise_ms(echo) - route.delay_us / 1000

    def _strikes(self, reading: Reading, at_ms: float, timing: Timing) -> Iterator[Strike]:
        typical_db = self._model.typical_db[reading.seat - 1]
        least_db, most_db = (db - at_ms / MS_PER_DB for db in (reading.least_db, reading.most_db))
        if most_db < -3:
            return
        strike = Strike(reading, at_ms, min(max(typical_db, least_db), most_db), timing)
        yield strike
        if strike.level_db > typical_db + 2 * _HARDEST_LIKELY_DB or least_db < most_db:
            # Its own pulse may hold several hits, so only the echoes can say how hard this was.
            yield self.softened(strike._replace(level_db=most_db))


def _rise_ms(reading: Reading) -> float:
    return reading.rise_ms or 0.0
