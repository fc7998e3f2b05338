"""What can be bought: generic names, pin-outs, and price estimates in pounds."""

from dataclasses import dataclass
from enum import Enum, auto

_PREFIXES = ((1e6, "M"), (1e3, "k"), (1, ""), (1e-6, "µ"), (1e-9, "n"), (1e-12, "p"))


class Kind(Enum):
    RESISTOR = auto()
    CAPACITOR = auto()
    ELECTROLYTIC = auto()
    TRIMMER = auto()
    DIODE = auto()
    LED = auto()
    NPN = auto()
    PNP = auto()
    MOSFET = auto()
    CHIP = auto()
    DISC = auto()
    COIL = auto()
    BUZZER = auto()
    FUSE = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Part:
    kind: Kind
    label: str
    """On a schematic."""
    name: str
    """In the parts list."""
    pounds: float
    pins: tuple[str, ...] = ("1", "2")
    model: str = ""
    """Its name in spice/models.lib."""
    value: float = 0.0
    """Ohms or farads."""
    tolerance: float = 0.0


@dataclass(frozen=True)
class Need:
    """How many of a part to buy, for one use."""

    part: Part
    use: str
    fixed: int = 0
    per_seat: int = 0

    def quantity(self, seats: int) -> int:
        return self.fixed + self.per_seat * seats


def _quantity(value: float, unit: str) -> str:
    scale, prefix = next(pair for pair in _PREFIXES if value >= pair[0])
    return f"{value / scale:g} {prefix}{unit}"


def resistor(ohms: float) -> Part:
    label = _quantity(ohms, "Ω")
    return Part(Kind.RESISTOR, label, f"Resistor {label}, 1%", 0.02, value=ohms, tolerance=0.01)


def ceramic(farads: float) -> Part:
    label = _quantity(farads, "F")
    name = f"Capacitor {label}, ceramic"
    return Part(Kind.CAPACITOR, label, name, 0.05, value=farads, tolerance=0.2)


def film(farads: float) -> Part:
    label = _quantity(farads, "F")
    name = f"Capacitor {label}, film, 5%"
    return Part(Kind.CAPACITOR, f"{label} film", name, 0.25, value=farads, tolerance=0.05)


def electrolytic(farads: float) -> Part:
    label = _quantity(farads, "F")
    name = f"Capacitor {label}, electrolytic, 10 V or more"
    return Part(Kind.ELECTROLYTIC, label, name, 0.3, ("+", "-"), value=farads, tolerance=0.2)


def trimmer(ohms: float) -> Part:
    label = _quantity(ohms, "Ω")
    pins = ("top", "wiper", "bottom")
    return Part(Kind.TRIMMER, label, f"Trimmer {label}, linear", 0.3, pins, "trimmer", ohms, 0.2)


def _diode(number: str, sort: str, pounds: float) -> Part:
    return Part(Kind.DIODE, number, f"Diode {number}, {sort}", pounds, ("A", "K"), f"d{number}")


def _transistor(kind: Kind, number: str) -> Part:
    name = f"Transistor {number}, {kind.name}, TO-92"
    return Part(kind, number, name, 0.08, ("C", "B", "E"), f"q{number}")


def _chip(number: str, sort: str, pin_count: int, pounds: float) -> Part:
    pins = tuple(str(pin) for pin in range(1, pin_count + 1))
    return Part(Kind.CHIP, number, f"{sort} {number}, DIP-{pin_count}", pounds, pins, number)


def bought(name: str, pounds: float, label: str = "", pins: tuple[str, ...] = ()) -> Part:
    """Anything that is not simulated and has no symbol of its own."""
    return Part(Kind.OTHER, label, name, pounds, pins)


SIGNAL_DIODE = _diode("1N4148", "small signal", 0.03)
SCHOTTKY = _diode("BAT85", "Schottky", 0.1)
POWER_SCHOTTKY = _diode("1N5817", "Schottky, 1 A", 0.15)
RECTIFIER = _diode("1N4007", "rectifier", 0.05)
NPN = _transistor(Kind.NPN, "2N3904")
PNP = _transistor(Kind.PNP, "2N3906")
QUAD_OP_AMP = _chip("MCP6004", "Quad rail-to-rail op amp", 14, 0.6)
TIMER = _chip("ICM7555", "CMOS timer", 8, 0.9)
DARLINGTONS = _chip("ULN2803A", "Darlington array", 18, 1.0)
MOSFET = Part(
    Kind.MOSFET, "IRLZ44N", "MOSFET IRLZ44N, logic level, TO-220", 1.0, ("D", "G", "S"), "IRLZ44N"
)
LED = Part(Kind.LED, "LED", "LED, 5 mm, red or yellow", 0.1, ("A", "K"))
DISC = Part(Kind.DISC, "27 mm disc", "Piezo disc, 27 mm, with leads", 0.4, ("+", "-"), "disc")
BUZZER = Part(
    Kind.BUZZER,
    "active, 5 V",
    "Active buzzer, 5 V, 30 mA, 12 mm, legs 7.6 mm apart",
    0.8,
    ("+", "-"),
)
SOLENOID = Part(
    Kind.COIL,
    "solenoid",
    "Push-pull solenoid with return spring, 5 V, 4.5 Ω or more, body about 20 x 12 x 11 mm."
    " Stroke 3 mm, and at least 0.78 N (80 gf) there, where it starts to pull",
    5.0,
    model="coil",
    value=4.5,
    tolerance=0.1,
)
SERVO = bought(
    "Micro servo, 9 g size, 180 degrees, metal gears", 4.0, "servo", ("signal", "+", "-")
)
NANO = bought(
    "Arduino Nano, ATmega328P, 5 V, 16 MHz, pins fitted, with a USB lead to flash it."
    " USB chip FT232R or CH340; a CP2102 cannot carry 1 Mbaud,"
    " so it fails over USB (price: a copy)",
    6.0,
    "Arduino Nano",
    ("5V", "A0", "GND"),
)
DISPLAY = bought(
    "OLED module, 0.96 inch, about 27 x 28 mm, 128 x 64, I2C with 4 pins, SSD1306, 3.3 V", 4.0
)
BUTTON = bought("Push button, normally open, for a 12 mm hole", 0.6)
BAND_SWITCH = bought("Lever microswitch, about 20 x 10 mm, light action (0.16 N)", 0.6)

SEAT_SOCKET = bought("RJ45 socket, 8P8C, right angle, unscreened, no magnetics", 0.6)
PI_SOCKET = bought("Socket strip, 2 x 20, 2.54 mm, 8.5 mm high", 1.5)
NANO_STRIP = bought("Socket strip, 1 x 15, 2.54 mm", 0.7)
SUPPLY_SOCKET = bought("Barrel socket, 5.5 x 2.1 mm, 5 A", 0.7)
FUSE_HOLDER = bought("Fuse holder, 5 x 20 mm, pins 22.5 mm apart", 0.9)
TERMINAL = bought("Screw terminal, 2 ways, 5.08 mm", 0.9)
SERVO_PINS = bought("Pin header, 1 x 3, 2.54 mm", 0.1)
DISPLAY_PINS = bought("Pin header, 1 x 4, 2.54 mm", 0.15)
SWITCH_SOCKET = bought("JST XH socket, 2 ways, upright", 0.1)

LOW_SUPPLY_VOLTS, HIGH_SUPPLY_VOLTS = 4.75, 5.25
"""Of the motor supply, and of the Pi's."""
COIL_PULLING_VOLTS = 4.2
"""The least that the circuit checks accept across the coil, and that the latch must work at."""
MOTOR_SUPPLY_MA = 3000
FUSE_MA = 2500
MOTOR_SUPPLY = bought(
    f"Power supply, regulated 5 V, {MOTOR_SUPPLY_MA / 1000:g} A or more,"
    " 5.5 x 2.1 mm plug, centre positive",
    9.0,
    f"5 V, {MOTOR_SUPPLY_MA / 1000:g} A supply",
    ("+", "-"),
)
FUSE = Part(
    Kind.FUSE,
    f"{FUSE_MA / 1000:g} A slow",
    f"Fuse, {FUSE_MA / 1000:g} A, slow, 5 x 20 mm",
    0.4,
    model="fuse",
)
