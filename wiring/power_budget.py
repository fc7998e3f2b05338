"""The most that each supply must give, with eight seats and everything on at once."""

from holder.config.pins import MAX_SEATS
from wiring.circuit import MOTOR_5V, NANO_5V, PI_3V3
from wiring.components import GPIO_FRONT_END, LIGHTS, SOLENOID_DRIVER
from wiring.markdown import table
from wiring.parts import HIGH_SUPPLY_VOLTS, MOTOR_SUPPLY_MA

_LED_AND_DARLINGTON_VOLTS = 1.8 + 0.7
_OP_AMP_MA = 0.17


def motor_loads_ma() -> dict[str, float]:
    coil_ohms = SOLENOID_DRIVER.at_tolerance(-1)["L31"].part.value
    light_amps = (HIGH_SUPPLY_VOLTS - _LED_AND_DARLINGTON_VOLTS) / LIGHTS["R41"].part.value
    return {
        "Solenoid, with its coil 10% low": 1000 * HIGH_SUPPLY_VOLTS / coil_ohms,
        "Servo, stalled (allowance)": 900,
        f"{MAX_SEATS} lights": 1000 * MAX_SEATS * light_amps,
        "Buzzer (allowance)": 30,
    }


def budget_table() -> str:
    motor = motor_loads_ma()
    base_ma = 1000 * 3.3 / GPIO_FRONT_END["R9"].part.value
    rows = [
        *((MOTOR_5V, load, ma) for load, ma in motor.items()),
        (MOTOR_5V, f"**Total**, of the supply's {MOTOR_SUPPLY_MA} mA", sum(motor.values())),
        (PI_3V3, "Display, every pixel lit (allowance)", 40),
        (
            PI_3V3,
            f"{MAX_SEATS} GPIO front ends, outputs high",
            MAX_SEATS * (4 * _OP_AMP_MA + base_ma),
        ),
        (NANO_5V, "Tap board (allowance)", 40),
    ]
    return table(("Rail", "Load", "mA"), [(rail, load, f"{ma:.0f}") for rail, load, ma in rows])
