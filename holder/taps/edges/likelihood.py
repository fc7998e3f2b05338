"""How well a set of strikes accounts for the readings. A cost is minus a log likelihood."""

import math
from enum import Enum, auto
from typing import NamedTuple

from holder.taps.edges.pulses import MS_PER_DB
from holder.taps.edges.readings import Reading
from holder.taps.hearing import normal_cdf
from holder.taps.table_model import TableModel

_SENSOR_SD_DB = 1.35
_FORCE_SD_DB = 5.5
_ROOT_2_PI = math.sqrt(2 * math.pi)
_FREAK = 1e-5


class Timing(Enum):
    OWN_RISE = auto()
    ECHOES = auto()
    """Its own sensor was already high, but it raised others."""

    GUESSED = auto()
    """It raised nothing, and only kept sensors high for longer."""


class Strike(NamedTuple):
    """A hit on the table at one seat, inside the pulse of `reading`."""

    reading: Reading
    at_ms: float
    level_db: float
    timing: Timing


class Arrival(NamedTuple):
    """One strike as one sensor should feel it."""

    at_ms: float
    level_db: float
    end_db: float
    sd_db: float
    sd_ms: float
    number: int


def arrivals(strikes: list[Strike], reading: Reading, model: TableModel) -> list[Arrival]:
    found = []
    for number, (own, at_ms, level_db, _) in enumerate(strikes):
        route_db, sd_db, delay_us, sd_us = model.routes[own.seat - 1][reading.seat - 1]
        at_ms += delay_us / 1000
        if reading.since_ms - 2 < at_ms <= reading.until_ms or own is reading:
            level_db += route_db
            end_db = level_db + at_ms / MS_PER_DB
            sd_db = math.hypot(_SENSOR_SD_DB, sd_db)
            found.append(Arrival(at_ms, level_db, end_db, sd_db, sd_us / 1000, number))
    return found


def together(sounds: list[Arrival]) -> tuple[Arrival, float]:
    """The sound that rings longest, and the end of them all: their powers nearly add."""
    if len(sounds) == 1:
        return sounds[0], sounds[0].end_db
    loudest = max(sounds, key=lambda sound: sound.end_db)
    power = sum(10 ** ((sound.end_db - loudest.end_db) / 10) for sound in sounds)
    return loudest, loudest.end_db + 8 * math.log10(power)


def reading_cost(strikes: list[Strike], reading: Reading, model: TableModel) -> float:
    sounds = arrivals(strikes, reading, model)
    if reading.pulse is None:
        return -math.log(_unheard(sounds) + 100 * _FREAK)
    is_struck = any(strike.reading is reading for strike in strikes)
    in_time, too_late = sounds, []
    if not is_struck:
        fall_ms = (reading.most_db + 2) * MS_PER_DB
        in_time = [sound for sound in sounds if sound.at_ms <= fall_ms]
        too_late = [sound for sound in sounds if sound.at_ms > fall_ms]
    density = _end_density(in_time, reading, is_struck)
    if reading.rise_ms is not None:
        density *= _rise_density(in_time, reading.rise_ms)
    if reading.stray:
        quieter = _under(reading.most_db, in_time) if in_time else 1.0
        density += reading.stray * quieter * (1 if reading.least_db == reading.most_db else 8)
    return -math.log(density * (_unheard(too_late) + 100 * _FREAK) + 1e-12)


def force_cost(strike: Strike, model: TableModel) -> float:
    """How unusual a force this is. Heavy tails let a very hard or soft tap still be one."""
    z = (strike.level_db - model.typical_db[strike.reading.seat - 1]) / _FORCE_SD_DB
    return -math.log(math.exp(-0.5 * z * z) + 0.01)


def _unheard(sounds: list[Arrival]) -> float:
    chance = 1.0
    for sound in sounds:
        z = -sound.level_db / sound.sd_db
        chance *= 0.96 * normal_cdf(z) + 0.04 * normal_cdf(z / 2.5)
    return chance


def _under(most_db: float, sounds: list[Arrival]) -> float:
    loudest, end_db = together(sounds)
    return normal_cdf((most_db + 1 - end_db) / loudest.sd_db)


def _end_density(sounds: list[Arrival], reading: Reading, is_struck: bool) -> float:
    if not sounds:
        return 1.0 if reading.least_db == -math.inf else _FREAK
    loudest, end_db = together(sounds)
    sd_db = loudest.sd_db + 0.25 * (end_db - loudest.end_db)
    low, high = (reading.least_db - end_db) / sd_db, (reading.most_db - end_db) / sd_db
    # A player's second hit lengthens their own pulse and need not reach anyone else's sensor.
    hit_again = 0.001 if is_struck and low > 0 else 0.0
    if low == high:
        near, far = math.exp(-0.5 * low * low), math.exp(-0.08 * low * low) / 2.5
        return (0.97 * near + 0.03 * far) / (_ROOT_2_PI * sd_db) + hit_again + _FREAK
    return normal_cdf(high + 0.5) - normal_cdf(low - 0.5) + 30 * hit_again + 10 * _FREAK


def _rise_density(sounds: list[Arrival], rise_ms: float) -> float:
    """A sensor rises at the first sound loud enough for it; a faint one takes a few cycles."""
    density, still_low = 0.0, 1.0
    for sound in sorted(sounds):
        heard = still_low * (normal_cdf(sound.level_db / sound.sd_db) * 0.999 + 1e-4)
        early_ms = 0.22 + 0.7 * sound.sd_ms
        late_ms = early_ms + 3.2 * math.exp(-max(0.0, sound.level_db) / 5)
        lag_ms = rise_ms - sound.at_ms
        shape = math.exp(-lag_ms / late_ms if lag_ms > 0 else lag_ms / early_ms)
        density += heard * shape / (early_ms + late_ms)
        still_low -= heard
    return (density / (1 - still_low) if sounds else 0.0) + 5e-4
