"""How well a set of strikes accounts for the readings. A cost is minus a log likelihood."""

import math
from enum import Enum, auto
from typing import NamedTuple

from holder.taps.edges.pulses import MS_PER_DB
from holder.taps.edges.readings import Reading
from holder.taps.hearing import normal_cdf
from holder.taps.table_model import TableModel

_ONE_SENSOR_SHARE = 0.75  # of the spread in a difference between two
_WILD_SHARE, _WILD_SDS, _WILDER_DB = 0.01, 2.5, 3.5
_SUMMING_DB = 8.0  # 10 if powers simply added, but the envelope holds an earlier peak
_FAINT_LAG_MS, _FAINT_DB = 4.0, 5.0
_FORCE_SD_DB = 6.0
_ROOT_2_PI = math.sqrt(2 * math.pi)
_FREAK, _FREAK_DB = 1e-6, 10  # an unexplained pulse, which is seldom a long one
_MISSED = 1e-3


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
            sd_db = math.hypot(_ONE_SENSOR_SHARE * model.tap_sd_db, sd_db)
            sd_ms = math.hypot(sd_us, model.jitter_us) / 1000 if delay_us else 0.0
            found.append(Arrival(at_ms, level_db, end_db, sd_db, sd_ms, number))
    return found


def together(sounds: list[Arrival]) -> tuple[Arrival, float]:
    """The sound that rings longest, and the end of them all: their powers nearly add."""
    if len(sounds) == 1:
        return sounds[0], sounds[0].end_db
    loudest = max(sounds, key=lambda sound: sound.end_db)
    power = sum(10 ** ((sound.end_db - loudest.end_db) / 10) for sound in sounds)
    return loudest, loudest.end_db + _SUMMING_DB * math.log10(power)


def reading_cost(strikes: list[Strike], reading: Reading, model: TableModel) -> float:
    sounds = arrivals(strikes, reading, model)
    if reading.pulse is None:
        return -math.log(_unheard(sounds) + _MISSED)
    is_struck = any(strike.reading is reading for strike in strikes)
    in_time, too_late = sounds, []
    if not is_struck:
        fall_ms = (reading.most_db + 2) * MS_PER_DB
        in_time = [sound for sound in sounds if sound.at_ms <= fall_ms]
        too_late = [sound for sound in sounds if sound.at_ms > fall_ms]
    density = _end_density(in_time, reading, is_struck)
    if reading.rise_ms is not None:
        density *= _rise_density(in_time, reading.rise_ms) + (2e-5 if is_struck else 5e-4)
    if reading.stray:
        quieter = _under(reading.most_db, in_time) if in_time else 1.0
        density += reading.stray * quieter * (1 if reading.least_db == reading.most_db else 8)
    return -math.log(density * (_unheard(too_late) + _MISSED) + 1e-12)


def refit_levels(strikes: list[Strike], readings: list[Reading], model: TableModel) -> list[Strike]:
    """Move each strike's level towards what the sensors that it dominates say."""
    pulls, weights = [0.0] * len(strikes), [0.05] * len(strikes)
    for reading in readings:
        if not (sounds := arrivals(strikes, reading, model)):
            continue
        loudest, end_db = together(sounds)
        if reading.pulse is None:
            error_db = min(0.0, -loudest.level_db)
        else:
            error_db = min(max(end_db, reading.least_db), reading.most_db) - end_db
        if error_db or reading.least_db == reading.most_db:
            weight = 1 / (loudest.sd_db**2 + error_db**2 / 4)  # so that one outlier pulls little
            for sound in sounds:
                share = weight * 10 ** ((sound.end_db - end_db) / _SUMMING_DB)
                pulls[sound.number] += share * error_db
                weights[sound.number] += share
    return [
        Strike(strike.reading, strike.at_ms, strike.level_db + pull / weight, strike.timing)
        for strike, pull, weight in zip(strikes, pulls, weights, strict=True)
    ]


def force_cost(strike: Strike, model: TableModel) -> float:
    """How unusual a force this is. Heavy tails let a very hard or soft tap still be one."""
    z = (strike.level_db - model.typical_db[strike.reading.seat - 1]) / _FORCE_SD_DB
    return -math.log(math.exp(-0.5 * z * z) + 0.01)


def _unheard(sounds: list[Arrival]) -> float:
    chance = 1.0
    for sound in sounds:
        z = -sound.level_db / sound.sd_db
        chance *= 0.96 * normal_cdf(z) + 0.04 * normal_cdf(z / _WILD_SDS)
    return chance


def _under(most_db: float, sounds: list[Arrival]) -> float:
    loudest, end_db = together(sounds)
    return normal_cdf((most_db + 1 - end_db) / loudest.sd_db)


def _end_density(sounds: list[Arrival], reading: Reading, is_struck: bool) -> float:
    if not sounds:
        return 1.0 if reading.least_db == -math.inf else _FREAK
    loudest, end_db = together(sounds)
    sd_db = loudest.sd_db + 0.4 * (end_db - loudest.end_db)
    low, high = (reading.least_db - end_db) / sd_db, (reading.most_db - end_db) / sd_db
    # A player's second hit lengthens their own pulse and need not reach anyone else's sensor.
    hit_again = (0.001 * is_struck + 0.015 * min(1.0, reading.prolonged)) * (low > 0)
    freak = _FREAK * math.exp(-max(0.0, reading.least_db - _FREAK_DB) / 5)
    if low == high:
        wider = min(_WILD_SDS, 1 + _WILDER_DB / sd_db)
        wild = _WILD_SHARE / wider * math.exp(-0.5 * (low / wider) ** 2)
        return (math.exp(-0.5 * low * low) + wild) / (_ROOT_2_PI * sd_db) + hit_again + freak
    return normal_cdf(high + 0.5) - normal_cdf(low - 0.5) + 30 * hit_again + 100 * freak


def _rise_density(sounds: list[Arrival], rise_ms: float) -> float:
    """A sensor rises at the first sound loud enough for it; a faint one takes a few cycles."""
    density, still_low = 0.0, 1.0
    for sound in sorted(sounds):
        heard = still_low * (normal_cdf(sound.level_db / sound.sd_db) * 0.999 + 1e-4)
        early_ms = 0.2 + 0.7 * sound.sd_ms
        late_ms = early_ms + _FAINT_LAG_MS * math.exp(-max(0.0, sound.level_db) / _FAINT_DB)
        lag_ms = rise_ms - sound.at_ms
        shape = math.exp(-lag_ms / late_ms if lag_ms > 0 else lag_ms / early_ms)
        density += heard * shape / (early_ms + late_ms)
        still_low -= heard
    return density / (1 - still_low) if sounds else 0.0
