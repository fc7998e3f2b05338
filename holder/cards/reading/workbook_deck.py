"""Decks in .xlsx and .ods: the cards of every visible sheet that has a header."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from holder.cards.card import LIMIT_LINE_CHARACTERS, Card, as_label
from holder.cards.headings import REQUIRED_FIELDS
from holder.cards.problems import DeckError, Flaw, Problem, quoted
from holder.cards.reading import ods, xlsx
from holder.cards.reading.rows import (
    FIELDS_IN_A_HEADER,
    HEADER_WITHIN_LINES,
    TableRow,
    cards_under,
    check_version_row,
    no_header,
    required_fields_in,
)
from holder.cards.reading.zipped_xml import ZipOfXml, naming_damage

# Even a short row takes time to read.
_ROW_COST_CHARACTERS = 100
_SHEET_NAME_CHARACTERS = 40


def read_cards(path: Path, data: bytes, warn: Callable[[Problem], None]) -> Iterator[Card]:
    is_first = True
    for name, named_rows in groupby(_rows(path, data), key=lambda each: each[0]):
        sheet = "" if is_first else as_label(name, _SHEET_NAME_CHARACTERS)
        place = Path(f"{path}[{sheet}]") if sheet else path
        rows = (row for _, row in named_rows)
        header, looks_like_cards = _find_header(place, rows)
        if header:
            is_first = False
            # No comma can spill a cell here, so what lies past the header is a note.
            within = (replace(row, cells=row.cells[: len(header.cells)]) for row in rows)
            yield from cards_under(place, header, within, sheet)
        elif looks_like_cards:
            warn(Problem(Flaw.SHEET_SKIPPED, values={"text": quoted(name)}))
    if is_first:
        raise no_header(path)


def _rows(path: Path, data: bytes) -> Iterator[tuple[str, TableRow]]:
    with naming_damage(path):
        package = ZipOfXml(path, data)
        for sheet, row in (ods if ods.CONTENT in package else xlsx).read_rows(package):
            if (length := sum(map(len, row.cells))) > LIMIT_LINE_CHARACTERS:
                raise DeckError(path, Flaw.LONG_LINE, row.line, limit=LIMIT_LINE_CHARACTERS)
            if length:
                package.spend_characters(length + len(row.cells) + _ROW_COST_CHARACTERS)
                yield sheet, row


def _find_header(path: Path, rows: Iterator[TableRow]) -> tuple[TableRow | None, bool]:
    """The row with the most fields, so that a header that lacks one is still found and named.

    And whether any row had cells enough for a card.
    """
    looks_like_cards = False
    best, best_count = None, FIELDS_IN_A_HEADER - 1
    for row in rows:
        looks_like_cards |= sum(map(bool, row.cells)) >= len(REQUIRED_FIELDS)
        if row.line > HEADER_WITHIN_LINES:
            break
        check_version_row(path, " ".join(row.cells), row.line)
        if (count := required_fields_in(row.cells)) > best_count:
            best, best_count = row, count
        if count == len(REQUIRED_FIELDS):
            break
    return best, looks_like_cards
