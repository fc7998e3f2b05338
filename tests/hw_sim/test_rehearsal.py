import argparse
import json

import pytest

from holder.config import Config, TableConfig
from hw_sim.cli import main
from hw_sim.maker.rehearsal import add_arguments, run_rehearsal

TWO_SEATS = Config(table=TableConfig(seats=2))


def test_a_good_holder_passes_and_the_conversation_is_shown(capsys):
    assert run_rehearsal(TWO_SEATS, [], as_json=False) == 0
    out = capsys.readouterr().out
    assert "warm now? [y/n]\n> n\n" in out
    assert out.endswith("PASS: 17 passed, 0 failed, 0 skipped.\n")


def test_mistakes_from_the_command_line_are_reported_as_json(capsys):
    parser = argparse.ArgumentParser()
    add_arguments(parser)
    names = "light-dead", "buttons-swapped", "buttons-swapped"
    arguments = parser.parse_args(["--json", *(f"--miswire={name}" for name in names)])
    assert run_rehearsal(TWO_SEATS, arguments.miswire, arguments.json) == 1
    *checks, summary = map(json.loads, capsys.readouterr().out.splitlines())
    failed = [check["check"] for check in checks if check["result"] == "fail"]
    assert (failed, summary["verdict"]) == (["button-right", "button-wrong", "light-2"], "fail")


def test_an_unknown_mistake_is_bad_usage(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["selftest", "--miswire", "gremlins"])
    assert "band-jammed" in capsys.readouterr().err
