"""The `holder` command. Each subcommand is one module, imported only when it is run.

A command's module has `add_arguments(parser)` and `run(arguments) -> exit status`.
"""

import argparse
import importlib
import sys
from collections.abc import Sequence

from holder.cli.shell import report_errors

__all__ = ["main"]

_GROUPS = {
    "calibrate": "guided calibration",
    "cards": "check and print decks",
    "config": "check a configuration, or print the default one",
    "taps": "record, learn from and replay sensor traces",
}
_COMMANDS = {
    "run": "run the holder on a Raspberry Pi",
    "selftest": "check every part, with prompts",
    "history": "list past games, or export one as a scenario",
    "coil-off": "drive the solenoid pin low",
    "config check": "validate a configuration file",
    "config default": "print the commented default configuration",
    "calibrate cover": "jog the clue cover and save its six stops",
    "calibrate taps": "measure how the table carries taps",
    "taps record": "save what the sensors hear as a trace",
    "taps learn": "make a calibration from one trace a seat",
    "taps replay": "print the taps that the detector finds in a trace",
    "cards check": "check a deck",
    "cards print": "make a PDF of cards, tokens and rules",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    arguments = _parser(words).parse_args(words)
    return report_errors("holder", lambda: arguments.run(arguments))


def _parser(words: list[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="holder", description="The card holder's firmware. Without a Pi, try holder-sim."
    )
    menus = {"": parser.add_subparsers(metavar="COMMAND", required=True)}
    for command, summary in _COMMANDS.items():
        group, _, name = command.rpartition(" ")
        if group not in menus:
            parent = menus[""].add_parser(group, help=_GROUPS[group], description=_GROUPS[group])
            menus[group] = parent.add_subparsers(metavar="COMMAND", required=True)
        subparser = menus[group].add_parser(name, help=summary, description=summary)
        path = command.split()
        if words[: len(path)] == path:
            module = importlib.import_module(f"holder.cli.{'_'.join(path).replace('-', '_')}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    return parser
