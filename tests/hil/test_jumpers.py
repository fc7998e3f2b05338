import re
from pathlib import Path

from holder.config.reader import read_config
from tests.hil.jumpers import DRIVERS, PINS, PROBES, UNWIRED_PIN, config_text

JUMPERS = DRIVERS | PROBES


def test_the_manual_lists_the_jumpers_that_the_tests_use():
    manual = (Path(__file__).parents[2] / "docs/hardware-in-loop.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| GPIO (\d+) \(pin \d+\) \| GPIO (\d+) ", manual)
    assert {int(near): int(far) for near, far in rows} == JUMPERS


def test_without_the_flag_nothing_can_drive_the_solenoid_pin(tmp_path):
    path = tmp_path / "config.toml"
    path.write_text(config_text("unused", may_fire_coil=False))
    config = read_config(path)
    outputs = {config.pins.solenoid, config.pins.buzzer, *config.light_pins, *DRIVERS.values()}
    assert not outputs & {PINS.solenoid, JUMPERS[PINS.solenoid]}
    assert config.pins.solenoid == UNWIRED_PIN not in {*JUMPERS, *JUMPERS.values()}
