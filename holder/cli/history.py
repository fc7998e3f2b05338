"""`holder history`"""

import argparse
from pathlib import Path

import msgspec

from holder.cli.hardware import add_config_argument, load_config
from holder.errors import BadInputError
from holder.history.export import as_scenario
from holder.history.reader import History, open_history
from holder.history.summary import as_lines, summarise
from holder.storage.schema import FILE_NAME


def add_arguments(parser: argparse.ArgumentParser) -> None:
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="one object a game")
    output.add_argument(
        "--export", type=int, metavar="GAME", help="print that game as a scenario for holder-sim"
    )
    add_config_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    path = Path(load_config(arguments).board.state_dir, FILE_NAME)
    with open_history(path) as history:
        if arguments.export is not None:
            _export(history, arguments.export)
            return 0
        games = history.games()
        for stored in games:
            game = summarise(stored, history.steps(stored.number))
            lines = [msgspec.json.encode(game).decode()] if arguments.json else as_lines(game)
            print(*lines, sep="\n")
    if not games and not arguments.json:
        print(f"No games in {path}")
    return 0


def _export(history: History, number: int) -> None:
    numbers = [game.number for game in history.games()]
    if number not in numbers:
        known = f"the games are {numbers[0]} to {numbers[-1]}" if numbers else "there are none"
        raise BadInputError(f"there is no game {number}: {known}")
    print(*as_scenario(history.steps(number)), sep="\n")
