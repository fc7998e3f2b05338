import subprocess
import sys
from pathlib import Path

import pytest

from holder.board.chip import find_chip, sole_ownership
from holder.errors import HolderError


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        *[(name, 0) for name in ("finish", "exit", "SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT")],
        *[(name, 1) for name in ("bug", "bug-in-job", "bug-at-start", "hang")],
    ],
)
def test_the_coil_is_low_on_every_way_out(ending, status):
    result = subprocess.run(
        [sys.executable, "-m", "tests.holder.board.fake_pi", ending],
        capture_output=True,
        text=True,
        timeout=50,
        cwd=Path(__file__).parents[3],
    )
    assert (result.stdout, result.returncode) == ("17 1\n17 0\n", status)
    assert ("ZeroDivisionError" in result.stderr) == ending.startswith("bug")


def test_off_a_pi_the_error_points_to_the_simulator(tmp_path):
    (tmp_path / "gpiochip0").touch()
    with pytest.raises(HolderError, match=r"not a Raspberry Pi.*holder-sim"):
        find_chip(tmp_path)


def test_a_second_owner_is_told_how_to_stop_the_service(tmp_path):
    chip = tmp_path / "gpiochip0"
    chip.touch()
    with (
        sole_ownership(chip),
        pytest.raises(HolderError, match="systemctl stop clue-holder"),
        sole_ownership(chip),
    ):
        pass
    with sole_ownership(chip):
        pass
