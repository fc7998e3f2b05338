"""Comparator pulses, and the volleys in which they come.

Behind a 30 ms envelope a pulse's length measures loudness, and its fall says how loud the
sensor was ringing whenever the sound began.
"""

from dataclasses import dataclass

MS_PER_DB = 3.45
HYSTERESIS_DB = 1.94
GLITCH_US = 400
"""Anything shorter is electrical noise."""

_VOLLEY_US = 40_000
_STRAGGLER_US = 10_000
_LONGEST_VOLLEY_US = 60_000


@dataclass(slots=True, eq=False)
class Pulse:
    seat: int
    rise_us: int
    fall_us: int | None = None
    believed: bool = False
    """It looked like a tap when it rose."""

    void: bool = False
    """It says nothing of any tap: the mechanism raised it, or its sensor is stuck."""

    struck_us: int | None = None
    """When this seat's player was last seen to hit the table during it."""

    proven: bool = False
    """A hand raised it and not a fault, so it may hide more hits."""

    @property
    def is_glitch(self) -> bool:
        return self.fall_us is not None and self.fall_us - self.rise_us < GLITCH_US

    def is_high_at(self, at_us: int) -> bool:
        return self.rise_us <= at_us and (self.fall_us is None or self.fall_us > at_us)


def level_db(length_us: int) -> float:
    """How far over the threshold a sound peaked, if its pulse ended this long after it."""
    return length_us / 1000 / MS_PER_DB - HYSTERESIS_DB


def first_volley(pulses: list[Pulse]) -> tuple[int, int]:
    """How many of these, in order of rising, began together; and when no more could join them."""
    start_us = pulses[0].rise_us
    end_us = start_us + _VOLLEY_US
    for count, pulse in enumerate(pulses):
        if pulse.rise_us > end_us:
            return count, end_us
        end_us = min(max(end_us, pulse.rise_us + _STRAGGLER_US), start_us + _LONGEST_VOLLEY_US)
    return len(pulses), end_us
