"""Edge traces: CSV as the holder writes it, and as a spreadsheet saves it again."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from holder.config.pins import MAX_SEATS
from holder.errors import BadFileError
from holder.taps.core.findings import SensorEdge

COLUMNS = ("time_us", "seat", "level")
HEADER = ",".join(COLUMNS) + "\n"
LIMIT_BYTES = 256 * 2**20

_LONGEST_LINE = 4096
_LINES_BEFORE_HEADER = 100
_PLAIN = re.compile(r"([0-9]{1,18}),([0-9]),([01])")
_WHOLE = re.compile(r"\+?([0-9]{1,18})(?:[.,]0{1,2})?")
# One group after a point or a comma, as in 1.250, could as well be a time in the wrong unit.
_GROUPED = re.compile(r"(?!\d+[.,]\d+$)[0-9]{1,3}([,. '’_\xa0\u202f])[0-9]{3}(?:\1[0-9]{3}){0,4}")
_EXPONENT = re.compile(r"([0-9])[.,]([0-9]{1,17})[eE]\+?([0-9]{1,2})")
_LEVEL = re.compile(r"(?P<high>\+?0*1(?:[.,]00?)?|true)|\+?0+(?:[.,]00?)?|false", re.IGNORECASE)
_COMMENT = re.compile(r"#(?![A-Z#])")  # unlike a spreadsheet's #VALUE! or ####


def format_edge(edge: SensorEdge) -> str:
    return f"{edge.at_us},{edge.seat},{int(edge.high)}\n"


def read_edges(path: Path, seats: int = MAX_SEATS, why_so_few: str = "") -> Iterator[SensorEdge]:
    """Streams, so a bad line is only refused when it is reached."""
    lines = _lines(path)
    delimiter, columns = _find_header(path, lines)
    last_us, is_ours = 0, (delimiter, columns) == (",", (0, 1, 2, 3))
    for number, line in lines:
        try:
            if plain := is_ours and _PLAIN.fullmatch(line):
                edge = SensorEdge(int(plain[1]), int(plain[2]), plain[3] == "1")
            else:
                cells = _cells(line, delimiter)
                if not any(cells) or _COMMENT.match(cells[0]) or _columns(cells) == columns:
                    continue
                edge = _edge(cells, columns)
            if not 1 <= edge.seat <= seats:
                raise ValueError(f"seat {edge.seat} is not from 1 to {seats}{why_so_few}")
            if edge.at_us < last_us:
                raise ValueError(f"time_us goes back from {last_us} to {edge.at_us}; sort the rows")
        except ValueError as error:
            raise BadFileError(path, str(error), number) from error
        last_us = edge.at_us
        yield edge


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        if path.stat().st_size > LIMIT_BYTES:
            raise BadFileError(path, f"is over the size limit of {LIMIT_BYTES // 2**20} MiB")
        if not (path.is_file() or path.is_dir()):
            raise BadFileError(path, "is a pipe or a device; save the trace to a file first")
        with path.open("rb") as raw:
            is_utf16 = raw.peek().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            file = io.TextIOWrapper(raw, "utf-16" if is_utf16 else "utf-8", errors="replace")
            for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1):
                if "\0" in line:
                    raise BadFileError(path, "is not text; save it as CSV in UTF-8", number)
                if len(line) == _LONGEST_LINE:
                    raise BadFileError(path, f"the line is over {_LONGEST_LINE} letters", number)
                yield number, line.strip("\n\ufeff\x1a")
    except OSError as error:
        raise BadFileError(path, f"cannot be read: {error.strerror}") from error


def _find_header(path: Path, lines: Iterator[tuple[int, str]]) -> tuple[str, tuple[int, ...]]:
    first = None
    for number, line in islice(lines, _LINES_BEFORE_HEADER + 1):
        for delimiter in ",;\t| ":
            if columns := _columns(_cells(line, delimiter)):
                return delimiter, columns
        first = first or (number if line.strip() else None)
    raise BadFileError(path, f"expected the header {HEADER.strip()}", first or 1)


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return line.split()
    row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in row]


def _columns(cells: list[str]) -> tuple[int, ...]:
    """If these cells are the header: where each column is, and then how many there are."""
    names = [cell.lower().replace(" ", "_").replace("-", "_") for cell in cells]
    if any(names.count(column) != 1 for column in COLUMNS) or any(map(str.isdigit, cells)):
        return ()
    return *map(names.index, COLUMNS), len(names)


def _edge(cells: list[str], columns: tuple[int, ...]) -> SensorEdge:
    *places, width = columns
    if len(cells) <= max(places) or any(cells[width:]):
        raise ValueError(f"the row has {len(cells)} values where the header has {width}")
    time, seat, level = (cells[place] for place in places)
    if not (match := _LEVEL.fullmatch(level)):
        raise ValueError(f"level is {level[:40]!r}, not 0 or 1")
    return SensorEdge(_whole("time_us", time), _whole("seat", seat), bool(match["high"]))


def _whole(column: str, text: str) -> int:
    if match := _WHOLE.fullmatch(text):
        return int(match[1])
    if match := _GROUPED.fullmatch(text):
        return int(text.replace(match[1], ""))
    if match := _EXPONENT.fullmatch(text):
        digits, places = match[2], int(match[3])
        # A spreadsheet's 1.05E+06 has lost the digits that matter.
        if len(digits.rstrip("0")) <= places <= len(digits):
            return int(match[1] + digits[:places])
    raise ValueError(f"{column} is {text[:40]!r}, not a whole number in plain digits")
