from pathlib import Path

import pytest

from hw_sim.cli import main

SCENARIOS = sorted(Path(__file__).parent.glob("*.scenario"))


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(path):
    assert main(["run", str(path)]) == 0
