"""Rows of cells as cards, whether they came from CSV or from a workbook."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from holder.cards.card import Card, make_card, require_known_version
from holder.cards.headings import (
    FIELDS,
    REQUIRED_FIELDS,
    english_field,
    field_name,
)
from holder.cards.problems import DeckError, Flaw, Problem, quoted
from holder.cards.reading.shifted_cells import misplaced_cell

HEADER_WITHIN_LINES = 100
# With fewer, a table is taken to hold something else, such as a class list.
FIELDS_IN_A_HEADER = 2
_VERSION_ROW = re.compile(r"\W*deck format\W+(\d[\d.]*)\W*", re.IGNORECASE)
# Under the header of a table that was typed, or copied from Markdown.
_RULED_CELL = re.compile(":?[-=]{2,}:?|:-:?")
_ANY_CLUE = re.compile(r"clue\d{1,3}")


@dataclass(frozen=True)
class TableRow:
    line: int
    cells: Sequence[str]
    # By column, the cells that may not hold what was typed into them.
    flaws: Mapping[int, Flaw] = field(default_factory=dict)


def required_fields_in(cells: Iterable[str]) -> int:
    return len(set(map(field_name, cells)).intersection(REQUIRED_FIELDS))


def no_header(path: Path) -> DeckError:
    fields = ", ".join(REQUIRED_FIELDS)
    return DeckError(path, Flaw.NO_HEADER, fields=fields, limit=HEADER_WITHIN_LINES)


def check_version_row(path: Path, text: str, line: int) -> None:
    if version := _VERSION_ROW.fullmatch(text):
        require_known_version(path, version[1], line)


def cards_under(
    path: Path, header: TableRow, rows: Iterable[TableRow], sheet: str = ""
) -> Iterator[Card]:
    columns, headings = _columns(path, header), list(_filled(header.cells).values())
    # A level that was filled down the whole sheet makes no cards.
    telling = {n for n, name in enumerate(columns) if name == "name" or _ANY_CLUE.fullmatch(name)}
    for row in rows:
        filled = _filled(row.cells)
        has_text = any(n in telling or n >= len(columns) for n in filled)
        # Two sheets joined into one file each bring their header.
        is_header = list(filled.values()) == headings
        if has_text and not is_header and not all(map(_RULED_CELL.fullmatch, filled.values())):
            texts = dict(zip(columns, row.cells, strict=False))
            card = make_card(texts, row.line, {}, list(_faults(columns, row)), sheet)
            if card.name or any(card.clues) or card.faults:
                yield card


def _filled(cells: Sequence[str]) -> dict[int, str]:
    return {column: text for column, cell in enumerate(cells) if (text := cell.strip())}


def _columns(path: Path, header: TableRow) -> list[str]:
    # Beside Name, a column headed Nombre is the author's own translation.
    english = set(map(english_field, header.cells))
    columns = [
        "" if (name := field_name(cell)) in english and name != english_field(cell) else name
        for cell in header.cells
    ]
    if missing := [name for name in REQUIRED_FIELDS if name not in columns]:
        raise DeckError(path, Flaw.NO_COLUMN, header.line, fields=", ".join(missing))
    if repeated := [name for name in FIELDS if columns.count(name) > 1]:
        raise DeckError(path, Flaw.COLUMN_TWICE, header.line, repeated[0])
    return columns


def _faults(columns: Sequence[str], row: TableRow) -> Iterator[Problem]:
    for index, (name, text) in enumerate(zip(columns, row.cells, strict=False)):
        if name in FIELDS:
            if index in row.flaws:
                yield Problem(row.flaws[index], name, {"text": quoted(text)})
        elif text.strip() and _ANY_CLUE.fullmatch(name):
            yield Problem(Flaw.EXTRA_CLUE, name)
    if spare := [cell for cell in row.cells[len(columns) :] if cell.strip()]:
        yield Problem(Flaw.EXTRA_CELL, values={"text": quoted(spare[0].strip())})
    elif stray := misplaced_cell(columns, row.cells):
        yield Problem(Flaw.SHIFTED, values={"text": quoted(stray.strip())})
