"""What each sensor says about one volley, allowing for whatever else was shaking the table.

Times are milliseconds after the volley's first rise. A pulse's *end* is the level that a sound
at time zero would need to last as long, so each 3.45 ms of lateness counts as one decibel.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from holder.taps.edges.pulses import MS_PER_DB, Pulse, level_db
from holder.taps.hearing import normal_cdf
from holder.taps.table_model import TableModel

LONGER_THAN_A_TAP_DB = 22
_RUMBLE_MEMORY_US = 1_000_000
_TAIL_US = 30_000
# Densities, per millisecond of rise and decibel of end.
_TAIL_DENSITY = 0.01
_STRAY_DENSITY = 0.002


class Volley(NamedTuple):
    seats: int
    pulses: list[Pulse]
    before: list[Pulse]
    """Earlier pulses that were still high, or had only just fallen."""

    after: list[Pulse]
    now_us: int
    shaken_us: int | None
    """When the mechanism next began to move."""

    @property
    def start_us(self) -> int:
        return self.pulses[0].rise_us

    def end_db(self, pulse: Pulse) -> float:
        """For a pulse that is still high, the least that its end can be."""
        return level_db((self.now_us if pulse.fall_us is None else pulse.fall_us) - self.start_us)

    def latest_end_db(self, pulse: Pulse) -> float:
        return math.inf if pulse.fall_us is None else self.end_db(pulse)


@dataclass(slots=True)
class Reading:
    seat: int
    pulse: Pulse | None = None
    """None if the sensor stayed silent."""

    rise_ms: float | None = None
    """None if it was already high."""

    least_db: float = -math.inf
    most_db: float = math.inf
    """The bounds on the end that this volley gave the pulse; equal when it is known."""

    since_ms: float = -math.inf
    until_ms: float = math.inf
    """Sounds that arrive outside these belong to another pulse of the same sensor."""

    stray: float = 0.0
    """The density of this pulse with no tap in the volley: a pen, drumming or a ring's tail."""


def take_readings(volley: Volley, model: TableModel) -> list[Reading]:
    rumblers = _rumblers(volley, model)
    readings = []
    for seat in range(1, volley.seats + 1):
        earlier = [pulse for pulse in volley.before if pulse.seat == seat]
        busy = [pulse for pulse in earlier if pulse.is_high_at(volley.start_us)]
        own = [_busy(pulse, rumblers, volley, model) for pulse in busy]
        previous = earlier[-1] if earlier else None
        for pulse in volley.pulses:
            if pulse.seat == seat:
                own.append(_risen(pulse, previous, rumblers, volley, model))
                previous = pulse
        for reading, following in pairwise(own):
            reading.until_ms = following.since_ms
        if own or volley.shaken_us is None or volley.shaken_us > volley.start_us + 15_000:
            readings += own or [Reading(seat)]
    return readings


def _rumblers(volley: Volley, model: TableModel) -> list[Pulse]:
    """Pulses inside which their player may be hitting the table again, unseen."""
    recently_us = volley.start_us - _RUMBLE_MEMORY_US
    rumblers = [p for p in volley.before if p.struck_us is not None and p.struck_us > recently_us]
    first = volley.pulses[0]
    if volley.end_db(first) > model.typical_db[first.seat - 1] + LONGER_THAN_A_TAP_DB:
        rumblers.append(first)
    return rumblers


def _busy(pulse: Pulse, rumblers: list[Pulse], volley: Volley, model: TableModel) -> Reading:
    reading = Reading(pulse.seat, pulse, most_db=volley.latest_end_db(pulse))
    is_accounted_for = (
        pulse.void
        or pulse.struck_us is not None
        or any(_could_last(source, pulse, volley, model) > 0.02 for source in rumblers)
    )
    if not is_accounted_for:
        reading.least_db = _least_db(pulse, volley, model)
    return reading


def _risen(
    pulse: Pulse, previous: Pulse | None, rumblers: list[Pulse], volley: Volley, model: TableModel
) -> Reading:
    rise_ms = (pulse.rise_us - volley.start_us) / 1000
    least_db = _least_db(pulse, volley, model)
    reading = Reading(pulse.seat, pulse, rise_ms, least_db, volley.latest_end_db(pulse))
    length_db = least_db - rise_ms / MS_PER_DB
    if previous is not None and previous.fall_us is not None:
        reading.since_ms = (previous.fall_us - volley.start_us) / 1000
        if pulse.rise_us - previous.fall_us < _TAIL_US:
            reading.stray = _TAIL_DENSITY * normal_cdf((3 - length_db) / 1.5)
    for source in rumblers:
        if source.seat != pulse.seat and source.is_high_at(pulse.rise_us):
            likely = _could_last(source, pulse, volley, model)
            reading.stray += _STRAY_DENSITY * likely * _could_raise(source, pulse, length_db, model)
    return reading


def _least_db(pulse: Pulse, volley: Volley, model: TableModel) -> float:
    """The pulse's end, unless something later may have kept it high."""
    disturbed_us = [
        later.rise_us
        for later in volley.after
        if pulse.is_high_at(later.rise_us)
        and max(_could_last(later, pulse, volley, model), _could_last(pulse, later, volley, model))
        > 0.02
    ]
    if volley.shaken_us is not None and pulse.is_high_at(volley.shaken_us):
        disturbed_us.append(volley.shaken_us)
    return level_db(min(disturbed_us) - volley.start_us) if disturbed_us else volley.end_db(pulse)


def _could_last(source: Pulse, echo: Pulse, volley: Volley, model: TableModel) -> float:
    """How plausible it is that whatever rang at `source` kept `echo` high until it fell."""
    route = model.routes[source.seat - 1][echo.seat - 1]
    spread_db = math.hypot(2, route.level_sd_db)
    expected_db = volley.latest_end_db(source) + route.level_db + route.delay_us / 1000 / MS_PER_DB
    hard_tap_db = model.typical_db[source.seat - 1] + 8 + route.level_db
    audible = normal_cdf(hard_tap_db / math.hypot(5, spread_db))
    return audible * normal_cdf((expected_db + 1 - volley.end_db(echo)) / spread_db)


def _could_raise(source: Pulse, echo: Pulse, length_db: float, model: TableModel) -> float:
    """How plausible it is that unseen hits at `source` made a pulse this long."""
    route = model.routes[source.seat - 1][echo.seat - 1]
    usual_db = model.typical_db[source.seat - 1] + route.level_db
    if not source.proven and source.struck_us is not None:
        return normal_cdf((min(usual_db, 4) - length_db) / 3)
    by_one_hit = normal_cdf((usual_db + 2 - length_db) / math.hypot(5.5, route.level_sd_db))
    by_many = 0.2 * normal_cdf((usual_db - 2) / 5)
    return max(by_one_hit, by_many)
