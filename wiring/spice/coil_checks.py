"""The solenoid driver passes the firmware's pulses, and protects the coil from anything longer."""

from holder.config import MAX_PULSE_MS, MIN_REST_MS, BandConfig
from wiring.circuit import Circuit
from wiring.components import SOLENOID_DRIVER
from wiring.parts import COIL_PULLING_VOLTS, HIGH_SUPPLY_VOLTS, LOW_SUPPLY_VOLTS
from wiring.spice.check import Measurement
from wiring.spice.netlist import Corner, netlist
from wiring.spice.ngspice import Waves, simulate

CUT_OFF_MS = 500
_MOSFET_RATING_VOLTS = 55
_START_MS = 20
_STUCK_MS = 3000
_COIL_ON_VOLTS = 0.5
# The tolerance sign, the supply and the timer that give the shortest time, then the longest.
_CORNERS = (
    (-1, LOW_SUPPLY_VOLTS, Corner(timer_threshold=0.62, timer_reset_volts=1.0)),
    (+1, HIGH_SUPPLY_VOLTS, Corner(timer_threshold=0.71, timer_reset_volts=0.4)),
)


def _bench(supply_volts: float) -> str:
    """The motor supply comes up at the start, and sags through its leads and fuse."""
    return f"""
Vsupply supply 0 pwl(0 0 5m {supply_volts})
Rleads supply n_5vm 0.2
Cbulk n_5vm 0 1000u
Ecoil n_coil 0 n_5vm n_drain 1
"""


def _driven(circuit: Circuit, pin: str, stop_ms: float) -> list[Waves]:
    decks = (
        netlist(circuit.at_tolerance(sign), conditions) + _bench(supply_volts) + pin
        for sign, supply_volts, conditions in _CORNERS
    )
    return [simulate(deck, ("coil", "drain"), stop_ms, step_us=200) for deck in decks]


def _pulsed(circuit: Circuit, pulse_ms: int, count: int = 1) -> list[Waves]:
    period_ms = pulse_ms + MIN_REST_MS
    pin = (
        f"Vpin gpio 0 pulse(0 3.3 {_START_MS}m 1u 1u {pulse_ms}m {period_ms}m)\nRpin gpio n_pin 50"
    )
    return _driven(circuit, pin, stop_ms=(count - 1) * period_ms + pulse_ms + 5 * _START_MS)


def stuck_pin_on_ms(circuit: Circuit) -> list[float]:
    return [run.time_above_ms("coil", _COIL_ON_VOLTS) for run in _pulsed(circuit, _STUCK_MS)]


def pulse_error_ms(circuit: Circuit) -> list[float]:
    """Two pulses, with the shortest rest between, so that the timer must be ready again."""
    return [
        run.time_above_ms("coil", COIL_PULLING_VOLTS) - 2 * pulse_ms
        for pulse_ms in (BandConfig().pulse_ms, MAX_PULSE_MS)
        for run in _pulsed(circuit, pulse_ms, count=2)
    ]


def peak_drain_volts(circuit: Circuit) -> list[float]:
    runs = _pulsed(circuit, MAX_PULSE_MS, count=2) + _pulsed(circuit, _STUCK_MS)
    return [max(run.extremes("drain")) for run in runs]


def undriven_pin_on_ms(circuit: Circuit) -> list[float]:
    pulled_up = f"Vpull gpio 0 pwl({_START_MS}m 0 {_START_MS + 0.001}m 3.3)\nRpull gpio n_pin 33k"
    runs = _driven(circuit, "Cloose n_pin 0 10p", 100) + _driven(circuit, pulled_up, 100)
    return [run.time_above_ms("coil", _COIL_ON_VOLTS) for run in runs]


COIL_CHECKS = (
    Measurement(
        f"Coil on, with the pin stuck high for {_STUCK_MS // 1000} s",
        SOLENOID_DRIVER,
        stuck_pin_on_ms,
        "ms",
        low=MAX_PULSE_MS,
        high=CUT_OFF_MS,
    ),
    Measurement(
        f"Change in the length of two pulses of {BandConfig().pulse_ms} or {MAX_PULSE_MS} ms",
        SOLENOID_DRIVER,
        pulse_error_ms,
        "ms",
        low=-1,
        high=1,
    ),
    Measurement(
        "Peak drain voltage", SOLENOID_DRIVER, peak_drain_volts, "V", high=_MOSFET_RATING_VOLTS
    ),
    Measurement(
        "Coil on at power-up, with the pin loose or pulled up",
        SOLENOID_DRIVER,
        undriven_pin_on_ms,
        "ms",
        high=0,
    ),
)
