"""The one table of component values. Schematics, netlists and the parts list are made from it."""

from functools import partial

from holder.config.pins import MAX_SEATS
from wiring import parts
from wiring.circuit import Circuit, Component
from wiring.parts import ceramic, electrolytic, film, resistor, trimmer

_once = Component
_each = partial(Component, per_seat=True)
_SEATS = range(1, MAX_SEATS + 1)

GPIO_FRONT_END = Circuit(
    "gpio-front-end",
    "gpio",
    (
        _each("X1", parts.DISC, "disc GND"),
        _each("RV1", trimmer(100e3), "disc wiper GND"),
        _each(
            "U1",
            parts.QUAD_OP_AMP,
            "half half in_a 3V3 half in_b full drive peak full GND reference envelope quiet",
        ),
        _each("C1", ceramic(100e-9), "3V3 GND"),
        # U1A passes the positive half; U1B makes twice that minus the input, its magnitude.
        _each("R1", resistor(470e3), "wiper in_a"),
        _each("D1", parts.SIGNAL_DIODE, "in_a 3V3"),
        _each("D2", parts.SIGNAL_DIODE, "GND in_a"),
        _each("R2", resistor(470e3), "wiper in_b"),
        _each("D3", parts.SIGNAL_DIODE, "in_b 3V3"),
        _each("D4", parts.SIGNAL_DIODE, "GND in_b"),
        _each("R3", resistor(470e3), "in_b full"),
        _each("C2", ceramic(22e-12), "in_b full"),
        # U1C holds the peak, which decays through R5. R4 keeps it from overshooting.
        _each("D5", parts.SIGNAL_DIODE, "drive peak"),
        _each("R4", resistor(220), "peak envelope"),
        _each("C3", film(100e-9), "envelope GND"),
        _each("R5", resistor(309e3), "envelope GND"),
        # U1D inverts, so that its hysteresis does not load the envelope. Q1 inverts again.
        _each("R6", resistor(120e3), "3V3 reference"),
        _each("R7", resistor(2.2e3), "reference GND"),
        _each("R8", resistor(470e3), "reference quiet"),
        _each("R9", resistor(10e3), "quiet base"),
        _each("Q1", parts.PNP, "collector base 3V3"),
        _each("R10", resistor(1e3), "collector pin"),
    ),
)

TAP_BOARD_FRONT_END = Circuit(
    "tap-board-front-end",
    "tap-board",
    (
        _once("U21", parts.NANO, "5VN pin GND"),
        _once("R22", resistor(1e3), "5VN bias"),
        _once("R23", resistor(1e3), "bias GND"),
        _once("C22", electrolytic(100e-6), "bias GND"),
        _each("X21", parts.DISC, "disc bias"),
        _each("RV21", trimmer(100e3), "disc wiper bias"),
        _each("R21", resistor(33e3), "wiper pin"),
        # It swamps the charge that the converter carries over from the channel before.
        _each("C21", film(3.3e-9), "pin GND"),
        _each("D21", parts.SCHOTTKY, "pin 5VN"),
        _each("D22", parts.SCHOTTKY, "GND pin"),
    ),
)

SOLENOID_DRIVER = Circuit(
    "solenoid-driver",
    "every build",
    (
        _once("R31", resistor(2.2e3), "pin GND"),
        # The pin lets U31 out of reset while TRIG is still low, which starts one timed pulse.
        _once("R32", resistor(10e3), "pin reset"),
        _once("R33", resistor(10e3), "pin trigger"),
        _once("C31", ceramic(100e-9), "trigger GND"),
        _once("U31", parts.TIMER, "GND trigger out reset - timing timing 5VM"),
        _once("C33", ceramic(100e-9), "5VM GND"),
        _once("R34", resistor(330e3), "5VM timing"),
        _once("C32", film(1e-6), "timing GND"),
        _once("R35", resistor(220), "out gate"),
        _once("R36", resistor(47e3), "gate GND"),
        _once("Q31", parts.MOSFET, "drain gate GND"),
        _once("L31", parts.SOLENOID, "5VM drain"),
        _once("D31", parts.RECTIFIER, "drain 5VM"),
    ),
)

_LIGHT_INPUTS = " ".join(f"pin{seat}" for seat in _SEATS)
_LIGHT_OUTPUTS = " ".join(f"sink{seat}" for seat in reversed(_SEATS))
LIGHTS = Circuit(
    "lights",
    "every build",
    (
        _once("U41", parts.DARLINGTONS, f"{_LIGHT_INPUTS} GND - {_LIGHT_OUTPUTS}"),
        _each("R41", resistor(220), "5VM anode"),
        _each("D41", parts.LED, "anode sink1"),
    ),
)

BUZZER = Circuit(
    "buzzer",
    "every build",
    (
        _once("R51", resistor(1e3), "pin base"),
        _once("R52", resistor(10e3), "base GND"),
        _once("Q51", parts.NPN, "collector base GND"),
        _once("BZ51", parts.BUZZER, "5VM collector"),
        _once("D51", parts.SIGNAL_DIODE, "collector 5VM"),
    ),
)

POWER = Circuit(
    "power",
    "every build",
    (
        _once("PS61", parts.MOTOR_SUPPLY, "unfused minus"),
        # A reversed supply leaves its gate low and its body diode blocking.
        _once("Q61", parts.MOSFET, "minus 5VM GND"),
        _once("F61", parts.FUSE, "unfused 5VM"),
        _once("C61", electrolytic(1000e-6), "5VM GND"),
        _once("R61", resistor(1e3), "pin signal"),
        _once("M61", parts.SERVO, "signal 5VM GND"),
    ),
)

# Only on the circuit board, so only in its schematic.
NANO_LINK = Circuit(
    "nano-link",
    "tap-board",
    (
        # 5VN is the converter's reference, so the Pi's ripple would read as taps.
        _once("R71", resistor(10), "5VP smooth"),
        _once("C71", electrolytic(1000e-6), "smooth GND"),
        # A USB lead in the Nano must not feed the Pi.
        _once("D71", parts.POWER_SCHOTTKY, "smooth 5VN"),
        _once("R72", resistor(1.5e3), "tx pin"),
        _once("R73", resistor(2.2e3), "pin GND"),
    ),
)

CIRCUITS = (GPIO_FRONT_END, TAP_BOARD_FRONT_END, SOLENOID_DRIVER, LIGHTS, BUZZER, POWER)
