"""A few tables only; `python -m hw_sim.accuracy.waveforms` tries many."""

import pytest

from hw_sim.accuracy import waveforms


@pytest.mark.parametrize("surface", waveforms.TARGETS)
def test_the_targets_are_met(surface):
    score = waveforms.measure(surface, range(4 if surface == "bare" else 2))
    assert waveforms.meets_target(surface, score), score.percentages


def test_the_command_prints_its_table_and_fails_on_a_missed_target(monkeypatch, capsys):
    monkeypatch.setattr(waveforms, "TARGETS", {30.0: (101, 99, 1)})
    assert waveforms.main(["--tables", "1"]) == 1
    assert "| −30 dB | 101 / 99 / 1 | 100.0 / " in capsys.readouterr().out
