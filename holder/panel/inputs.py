"""What happens at the holder itself, stamped with when it happened."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Button(StrEnum):
    NEXT = "next"
    RIGHT = "right"
    WRONG = "wrong"
    BACK = "back"


class Press(NamedTuple):
    at_us: int
    button: Button
    held: bool = False


class BandChange(Enum):
    OPENED = auto()
    CLOSED = auto()
    PULSED = auto()
    SETTLED = auto()
    """Long enough after a pulse for a free band to have opened."""


class BandEvent(NamedTuple):
    at_us: int
    change: BandChange
