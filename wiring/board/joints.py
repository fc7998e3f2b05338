"""The soldering that a holder with the circuit board takes."""

from holder.config.pins import MAX_SEATS
from wiring import parts
from wiring.board.fitted import SWITCHES, fitted_parts
from wiring.board.interface import SEAT_PINS

# These have pins that join nothing, but hold the part.
_PINS = {
    parts.NANO: 30,
    parts.PI_SOCKET: 40,
    parts.TIMER: 8,
    parts.DARLINGTONS: 18,
}
_WIRE_JOINTS = 2


def board_joints(seats: int) -> int:
    """A seat that is left out takes one wire link."""
    fitted = [each for each in fitted_parts().values() if each.seat <= seats]
    links = MAX_SEATS - seats
    return sum(_PINS.get(each.part, len(each.nets)) for each in fitted) + _WIRE_JOINTS * links


def all_joints(seats: int) -> int:
    in_pad = len(SEAT_PINS) + len(parts.LED.pins)
    with_leads = (*SWITCHES, "solenoid")
    return board_joints(seats) + in_pad * seats + _WIRE_JOINTS * len(with_leads)
