"""Each ngspice check passes on the table's values, and fails on a wrong one."""

import re
from dataclasses import replace

import pytest

from tests.tools import require
from tests.wiring.changes import with_part
from wiring import ROOT, parts
from wiring.parts import film, resistor
from wiring.programs import ProgramError
from wiring.spice import report
from wiring.spice.ngspice import simulate
from wiring.spice.report import CHECKS

pytestmark = pytest.mark.circuits

BY_NAME = {check.measure.__name__: check for check in CHECKS}
# None leaves the part out, and a string gives it other nets.
MISTAKES = [
    ("op_amp_input_volts", "R1", resistor(47)),
    ("op_amp_input_volts", "D1", None),
    ("op_amp_input_volts", "D2", None),
    ("op_amp_input_volts", "D3", None),
    ("op_amp_input_volts", "D4", None),
    ("gpio_high_volts", "R10", resistor(100e3)),
    ("pulse_growth_ms_per_db", "R5", resistor(100e3)),
    ("pulse_growth_ms_per_db", "C3", film(150e-9)),
    ("clipped_pulse_growth_ms", "R7", resistor(220)),
    ("onset_delay_ms", "R3", resistor(4.7e3)),
    ("onset_delay_ms", "R4", resistor(22e3)),
    ("hysteresis_percent", "R8", resistor(4.7e6)),
    ("offset_error_db", "R7", resistor(1e3)),
    ("analogue_pin_volts", "D21", parts.SIGNAL_DIODE),
    ("analogue_pin_volts", "D22", parts.SIGNAL_DIODE),
    ("analogue_pin_volts", "R21", resistor(1e3)),
    ("resting_percent_of_supply", "R22", resistor(2.2e3)),
    ("gain_at_1200_hz_db", "C21", film(33e-9)),
    ("carry_over_db", "C21", film(330e-12)),
    ("light_crosstalk_steps", "X21", None),
    ("receive_pin_high_volts", "R73", None),
    ("receive_pin_high_volts", "R72", resistor(4.7e3)),
    ("nano_supply_volts", "R71", resistor(100)),
    ("ripple_steps", "C71", None),
    ("back_feed_volts", "D71", resistor(1)),
    ("reversed_rail_volts", "Q61", "GND 5VM minus"),
    ("loaded_drop_volts", "Q61", "minus GND GND"),
    ("stuck_pin_on_ms", "R34", resistor(470e3)),
    ("stuck_pin_on_ms", "C31", parts.electrolytic(100e-6)),
    ("pulse_error_ms", "R34", resistor(220e3)),
    ("pulse_error_ms", "C32", film(100e-9)),
    ("peak_drain_volts", "D31", None),
    ("undriven_pin_on_ms", "R31", resistor(100e3)),
]


@pytest.fixture(autouse=True)
def ngspice():
    require("ngspice")


@pytest.mark.parametrize("name", BY_NAME)
def test_the_circuit_keeps_its_limits(name):
    check = BY_NAME[name]
    readings = check.measure(check.circuit)
    assert check.accepts(readings), readings


@pytest.mark.parametrize(("name", "reference", "part"), MISTAKES)
def test_a_wrong_part_fails_the_check(name, reference, part):
    check = BY_NAME[name]
    readings = check.measure(with_part(check.circuit, reference, part))
    assert not check.accepts(readings), readings


def test_every_check_has_a_mistake_that_it_catches():
    assert {name for name, _, _ in MISTAKES} == set(BY_NAME)


def test_the_manual_quotes_what_ngspice_gives():
    manual = (ROOT / "docs/design-checks.md").read_text("utf-8").replace("−", "-")
    for check in CHECKS:
        cell = manual.split(f"| {check.what} |")[1].split("|")[0]
        quoted = [float(each) for each in re.findall(r"-?[\d.]+", cell)]
        readings = check.measure(check.circuit)
        found = pytest.approx([min(readings), max(readings)], rel=0.03, abs=0.05)
        assert [quoted[0], quoted[-1]] == found, check.what


def test_a_failed_check_is_never_written_into_the_manual(monkeypatch):
    check = BY_NAME["stuck_pin_on_ms"]
    slow = replace(check, circuit=with_part(check.circuit, "R34", resistor(470e3)))
    monkeypatch.setattr(report, "_GROUPS", {"Solenoid": (slow,)})
    with pytest.raises(report.FailedCheckError, match=r"solenoid-driver: .* wanted 250 to 500"):
        report.results_table()


def test_an_analysis_that_fails_is_an_error_and_no_reading():
    shorted = "* two sources on one node\nV1 n_a 0 1\nV2 n_a 0 2"
    with pytest.raises(ProgramError):
        simulate(shorted, ("a",), 1, 10)
