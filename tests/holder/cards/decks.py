"""Small decks to test with."""

import csv
import io
from pathlib import Path

from holder.cards.card import Card

FORMATS = Path(__file__).parents[2] / "formats"
HEADER = ["name", "clue1", "clue2", "clue3", "clue4", "clue5"]
CLUES = ("Draw a person", "Add a moon", "Add a cat", "Add a hat", "Add a broom")


def card(name="Witch", clue5=CLUES[4], **others):
    return Card(name, (*CLUES[:4], clue5), **others)


def csv_text(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def write(folder, content, name="deck.csv"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path
