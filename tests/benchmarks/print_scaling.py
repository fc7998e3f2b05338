"""How `holder cards print` grows with the deck: python -m tests.benchmarks.print_scaling

Each figure is the best of three runs of the whole command, in processor time, without start-up.
"""

import contextlib
import io
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from holder.cards.deck import load_deck
from holder.cli import main
from tests.holder.cards.decks import HEADER, csv_text, write

SIZES = (100, 1000, 10_000)
RUNS = 3


def write_deck(folder, size):
    cards = enumerate(islice(cycle(load_deck(None)), size))
    rows = [[f"{card.name} {n}", f"{card.clues[0]} {n}", *card.clues[1:]] for n, card in cards]
    return write(folder, csv_text([HEADER, *rows]))


def print_s(deck):
    start_s = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        status = main(["cards", "print", str(deck), "--out", str(deck.with_suffix(".pdf"))])
    assert status == 0
    return time.process_time() - start_s


def benchmark(folder):
    print(" cards  seconds  against the row above")
    before_s = None
    for size in SIZES:
        deck = write_deck(folder, size)
        took_s = min(print_s(deck) for _ in range(RUNS))
        print(f"{size:6} {took_s:8.2f}" + (f"  {took_s / before_s:.1f} times" if before_s else ""))
        before_s = took_s


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        benchmark(Path(scratch))
