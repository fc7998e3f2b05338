"""Telling a deck's author what the check found."""

import sys
from collections.abc import Sequence

from holder.cards.deck import Deck
from holder.cards.problems import Problem


def report(deck: Deck, problems: Sequence[Sequence[Problem]]) -> int:
    """Print every problem and warning on standard error, and return the number of problems."""
    if deck.encoding_warning:
        print(f"{deck.path}: warning: {deck.encoding_warning}", file=sys.stderr)
    for card, found in zip(deck.cards, problems, strict=True):
        for problem in found:
            print(problem.describe(deck.path, card), file=sys.stderr)
    return sum(not problem.is_warning for found in problems for problem in found)


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"
