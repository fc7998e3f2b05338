"""`holder cards check`: report everything that is wrong with a deck."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from holder.cards.card import Card
from holder.cards.deck import read_deck
from holder.cards.problems import Problem, find_problems
from holder.cards.report import counted, report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deck_argument(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a card")


def add_deck_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "deck",
        metavar="DECK",
        type=Path,
        nargs="?",
        help="a TOML or CSV file with name and clue1 to clue5 (default: the built-in deck)",
    )


def run(arguments: argparse.Namespace) -> int:
    deck = read_deck(arguments.deck)
    problems = find_problems(deck.cards)
    failures = report(deck, problems)
    if arguments.json:
        for card, found in zip(deck.cards, problems, strict=True):
            print(json.dumps(_as_json(card, found)))
    else:
        print(f"{counted(len(deck.cards), 'card')}, {counted(failures, 'problem')}")
    return 1 if failures else 0


def _as_json(card: Card, problems: Sequence[Problem]) -> dict[str, object]:
    return {
        "name": card.name,
        "clues": card.clues,
        "aliases": card.aliases,
        "level": card.level,
        "problems": [problem.text for problem in problems if not problem.is_warning],
        "warnings": [problem.text for problem in problems if problem.is_warning],
    }
