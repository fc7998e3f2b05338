"""`holder cards print`: check a deck, then make its PDF."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from holder.cards.card import Card
from holder.cards.deck import read_deck
from holder.cards.paper import PAPERS
from holder.cards.problems import find_problems
from holder.cards.report import counted, report
from holder.cli.cards_check import add_deck_argument
from holder.errors import BadFileError, BadInputError, HolderError
from holder.files import replace_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deck_argument(parser)
    parser.add_argument(
        "--out", metavar="FILE.pdf", type=Path, required=True, help="the PDF to write"
    )
    parser.add_argument(
        "--paper", type=str.lower, choices=PAPERS, default="a4", help="paper size (default: a4)"
    )
    parser.add_argument(
        "--backs",
        action="store_true",
        help="add backs, which stop the name showing through; print two-sided, on the long edge",
    )


def run(arguments: argparse.Namespace) -> int:
    out: Path = arguments.out
    if out.suffix.lower() != ".pdf":
        # A slip such as `--out deck.csv` must not overwrite the deck.
        raise BadFileError(out, "--out must end in .pdf")
    deck = read_deck(arguments.deck)
    if failures := report(deck, find_problems(deck.cards)):
        raise HolderError(f"{deck.path} has {counted(failures, 'problem')}; nothing was written")
    pdf = _render(deck.cards, arguments.paper, arguments.backs)
    try:
        replace_atomically(out, pdf)
    except OSError as error:
        raise BadFileError(out, f"cannot be written: {error.strerror}") from error
    print(f"Wrote {counted(len(deck.cards), 'card')}, tokens and rules. Print at actual size.")
    return 0


def _render(cards: Sequence[Card], paper: str, backs: bool) -> bytes:
    try:
        from tqdm import tqdm

        from holder.cards.printing import make_pdf
    except ImportError as error:
        raise BadInputError(
            f"printing needs the cards extra ({error}); "
            "in the project's folder, run: pip install '.[cards]'"
        ) from error
    # With disable=None, the bar shows on a terminal and stays out of logs.
    with tqdm(total=len(cards), unit="card", disable=None) as bar:
        return make_pdf(cards, PAPERS[paper], backs, bar.update)
