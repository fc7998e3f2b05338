"""The motor supply survives being reversed, and the Nano is safe on the Pi's header."""

import numpy as np

from wiring.circuit import Circuit
from wiring.components import NANO_LINK, POWER
from wiring.parts import HIGH_SUPPLY_VOLTS, LOW_SUPPLY_VOLTS
from wiring.power_budget import motor_loads_ma
from wiring.spice.check import Measurement
from wiring.spice.netlist import Corner, netlist
from wiring.spice.ngspice import Waves, simulate
from wiring.spice.tap_board_checks import WAKING_STEPS

_RIPPLE_VOLTS = 0.2
_RIPPLE_HZ = 400
# The ATmega328P's limit at 16 MHz, between 10 MHz at 2.7 V and 20 MHz at 4.5 V.
_NANO_LOWEST_VOLTS = 3.78


def _motor_rail(circuit: Circuit, supply_volts: float, load_ohms: float) -> Waves:
    bench = f"""
Vsupply n_unfused n_minus pwl(0 0 1m {supply_volts})
Rfloating n_minus 0 10meg
Rload n_5vm 0 {load_ohms}
Vpin n_pin 0 0
"""
    return simulate(netlist(circuit, Corner()) + bench, ("5VM",), 20, 20)


def reversed_rail_volts(circuit: Circuit) -> list[float]:
    return [
        min(_motor_rail(circuit, -HIGH_SUPPLY_VOLTS, ohms).extremes("5VM")) for ohms in (2, 10e3)
    ]


def loaded_drop_volts(circuit: Circuit) -> list[float]:
    load_ohms = 1000 * LOW_SUPPLY_VOLTS / sum(motor_loads_ma().values())
    return [
        LOW_SUPPLY_VOLTS - _motor_rail(circuit, LOW_SUPPLY_VOLTS, load_ohms).volts_at("5VM", 20)
    ]


def _link(circuit: Circuit, supplies: str) -> Waves:
    """The Nano's TX pin rests high, at its own supply."""
    bench = f"\n{supplies}\nInano n_5vn 0 40m\nRtx n_5vn n_tx 25\n"
    return simulate(netlist(circuit, Corner()) + bench, ("5VP", "5VN", "pin"), 20, 20)


def receive_pin_high_volts(circuit: Circuit) -> list[float]:
    lowest = _link(circuit, f"Vpi n_5vp 0 {LOW_SUPPLY_VOLTS}")
    on_usb = _link(circuit, f"Vpi n_5vp 0 {HIGH_SUPPLY_VOLTS}\nVusb n_5vn 0 {HIGH_SUPPLY_VOLTS}")
    return [run.volts_at("pin", 20) for run in (lowest, on_usb)]


def nano_supply_volts(circuit: Circuit) -> list[float]:
    return [_link(circuit, f"Vpi n_5vp 0 {LOW_SUPPLY_VOLTS}").volts_at("5VN", 20)]


def ripple_steps(circuit: Circuit) -> list[float]:
    """BIAS holds still while the converter's reference moves."""
    waves = _link(circuit, f"Vpi n_5vp 0 sin(5 {_RIPPLE_VOLTS / 2} {_RIPPLE_HZ})")
    rail = waves.volts["5VN"][waves.at_ms > 16]
    return [512 * float(np.ptp(rail) / np.mean(rail))]


def back_feed_volts(circuit: Circuit) -> list[float]:
    waves = _link(circuit, f"Rpi n_5vp 0 100\nVusb n_5vn 0 {HIGH_SUPPLY_VOLTS}")
    return [waves.volts_at("5VP", 20)]


SUPPLY_CHECKS = (
    Measurement("5VM with the supply reversed", POWER, reversed_rail_volts, "V", low=-0.3),
    Measurement("Drop in F61 and Q61 at the whole budget", POWER, loaded_drop_volts, "V", high=0.2),
)
LINK_CHECKS = (
    Measurement("High level at GPIO 15", NANO_LINK, receive_pin_high_volts, "V", 2.3, 3.3),
    Measurement(
        f"5VN with the Pi at {LOW_SUPPLY_VOLTS} V",
        NANO_LINK,
        nano_supply_volts,
        "V",
        _NANO_LOWEST_VOLTS,
    ),
    Measurement(
        f"False swing from {_RIPPLE_VOLTS} V of {_RIPPLE_HZ} Hz ripple on the Pi",
        NANO_LINK,
        ripple_steps,
        "steps",
        high=WAKING_STEPS,
    ),
    Measurement(
        "The unpowered Pi's 5 V, with the Nano on USB", NANO_LINK, back_feed_volts, "V", high=0.1
    ),
)
