"""What a build needs that no schematic shows. The printed parts have their own list."""

from wiring import parts
from wiring.board.interface import SEAT_CABLE
from wiring.parts import Need, bought

SUNDRIES = (
    Need(bought("Raspberry Pi Zero 2 W, 3, 4 or 5, with header (price: Zero 2 W)", 18.0), "Pi", 1),
    Need(bought("Power supply for that Pi", 8.0), "Pi", 1),
    Need(bought("microSD card, 16 GB or more", 6.0), "Pi", 1),
    Need(parts.DISPLAY, "display", 1),
    Need(parts.BUTTON, "buttons", 4),
    Need(parts.BAND_SWITCH, "band switch", 1),
    Need(parts.FUSE_HOLDER, "for F61", 1),
    Need(parts.SUPPLY_SOCKET, "J62", 1),
)
BOARD_SUNDRIES = (
    Need(
        bought("Circuit board from wiring/board/gerbers.zip (price: five, with post)", 22.0),
        "board",
        1,
    ),
    Need(parts.SEAT_SOCKET, "J21, and one in each pad", per_seat=2),
    Need(parts.PI_SOCKET, "J71", 1),
    Need(parts.NANO_STRIP, "for U21", 2),
    Need(parts.TERMINAL, "J31", 1),
    Need(parts.SERVO_PINS, "J61", 1),
    Need(parts.DISPLAY_PINS, "J81", 1),
    Need(parts.SWITCH_SOCKET, "J82 to J86", 5),
    Need(bought(SEAT_CABLE, 1.5), "seats", per_seat=1),
    Need(bought("Lead with a JST XH plug, 2 ways, 30 cm", 0.3), "buttons and band switch", 5),
    Need(bought("Jumper lead, socket to socket, 30 cm", 0.1), "display", 4),
    Need(bought("Spacer, M2.5 x 11 mm, male to female", 0.2), "between the Pi and the board", 4),
)
GPIO_SUNDRIES = (
    Need(bought("Foam pad, about 80 x 80 x 10 mm", 0.3), "under each disc", per_seat=1),
    Need(bought("Board and fixings, as listed in docs/cut-out-holder.md", 15.0), "holder", 1),
    Need(bought("Breadboard, 830 points", 3.0), "first stages", 2),
    Need(bought("Jumper leads, pack of 40", 2.5), "header", 2),
    Need(bought("Stripboard, 100 x 160 mm", 2.5), "sensor and driver boards", 2),
    Need(bought("Wire, 0.5 mm2, by the metre", 0.4), "motor supply and coil", 3),
    Need(bought("Screened single-core cable, by the metre", 0.5), "discs", per_seat=2),
    Need(bought("Two-core cable, by the metre", 0.3), "lights", per_seat=2),
)
