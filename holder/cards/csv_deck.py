"""Decks as spreadsheets save them: a row a card, under a header that may have a title above it."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from holder.cards.card import (
    CLUE_FIELDS,
    FIELDS,
    Card,
    field_name,
    make_card,
    quoted,
    require_known_version,
)
from holder.errors import BadFileError

HEADER_WITHIN_LINES = 100
_SEPARATORS = ",;\t|"
_REQUIRED = ("name", *CLUE_FIELDS)
_VERSION_ROW = re.compile(r"\W*deck format\W+(\d[\d.]*)\W*", re.IGNORECASE)
_CODE_FENCE = re.compile(r"```\w*\s*")


def read_cards(path: Path, text: str) -> Iterator[Card]:
    # A spreadsheet may add a million empty rows below the last card.
    text = text.rstrip(f"{_SEPARATORS} \n")
    lines = ["\n" if _CODE_FENCE.fullmatch(line) else f"{line}\n" for line in text.split("\n")]
    skipped, separator = _find_header(path, lines)
    for number, line in enumerate(lines[:skipped], 1):
        if version := _VERSION_ROW.fullmatch(line):
            require_known_version(path, version[1], number)
    rows = _rows(path, lines, skipped, separator)
    header_line, header = next(rows)
    columns = _columns(path, header, header_line)
    for number, cells in rows:
        if not _repeats(header, cells):
            card = _card(columns, cells, number)
            if card.name or any(card.clues) or card.faults:
                yield card


def _find_header(path: Path, lines: list[str]) -> tuple[int, str]:
    """Return how many lines precede the header, and its separator."""
    # The most fields wins, so that a header that lacks a column is still found and named.
    best_count, best = 1, None
    for index in range(min(len(lines), HEADER_WITHIN_LINES)):
        for separator in _SEPARATORS:
            count = _required_fields_in(lines[index : index + len(FIELDS)], separator)
            if count == len(_REQUIRED):
                return index, separator
            if count > best_count:
                best_count, best = count, (index, separator)
    if best is None:
        wanted = ", ".join(_REQUIRED)
        raise BadFileError(path, f"has no header row ({wanted}) by line {HEADER_WITHIN_LINES}")
    return best


def _required_fields_in(lines: list[str], separator: str) -> int:
    try:
        cells = next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return 0
    return len(set(map(field_name, cells)).intersection(_REQUIRED))


def _rows(
    path: Path, lines: list[str], skipped: int, separator: str
) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that is not blank, with the line on which it starts."""
    # Strict, or one stray quotation mark would swallow the cards below it.
    reader = csv.reader(lines[skipped:], delimiter=separator, skipinitialspace=True, strict=True)
    number = skipped + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield number, cells
            number = skipped + reader.line_num + 1
    except csv.Error as error:
        problem = f"this row cannot be read; check its quotation marks ({error})"
        raise BadFileError(path, problem, number) from error


def _repeats(header: list[str], cells: list[str]) -> bool:
    """Two sheets joined into one file each bring their header."""
    return list(filter(None, cells)) == list(filter(None, header))


def _columns(path: Path, header: list[str], line: int) -> list[str]:
    columns = [field_name(heading) for heading in header]
    if missing := [name for name in _REQUIRED if name not in columns]:
        raise BadFileError(path, f"the header has no column for {', '.join(missing)}", line)
    if repeated := [name for name in FIELDS if columns.count(name) > 1]:
        raise BadFileError(path, f"the header has more than one column for {repeated[0]}", line)
    return columns


def _card(columns: Sequence[str], cells: Sequence[str], line: int) -> Card:
    texts = dict(zip(columns, cells, strict=False))
    faults = [
        f"has a {name}, but a card holds {len(CLUE_FIELDS)} clues"
        for name, text in texts.items()
        if name not in FIELDS and re.fullmatch(r"clue\d{1,3}", name) and text.strip()
    ]
    if spare := [cell for cell in cells[len(columns) :] if cell.strip()]:
        faults.append(
            f"has {quoted(spare[0])} beyond the last column; "
            "put quotation marks round text that contains the separator"
        )
    return make_card(texts, line, {}, faults)
