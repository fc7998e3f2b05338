"""The rows of an Excel workbook."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element

from holder.cards.problems import Flaw
from holder.cards.reading.rows import TableRow
from holder.cards.reading.zipped_xml import LIMIT_COLUMNS, ZipOfXml, attribute

_BUILT_IN_DATE_FORMATS = {str(n) for n in (*range(14, 23), *range(27, 37), *range(50, 59))}
_NOT_A_FORMAT_CODE = re.compile(r'"[^"]*"|\[[^][]*\]|\\.|General')


def read_rows(package: ZipOfXml) -> Iterator[tuple[str, TableRow]]:
    """Each visible sheet's rows, with the sheet's name."""
    return _ExcelBook(package).rows()


class _ExcelBook:
    def __init__(self, package: ZipOfXml) -> None:
        self._package = package
        self._main = self._links("")["officeDocument"]
        self._parts = self._links(self._main)
        self._strings = [_rich_text(item) for item in self._all("sharedStrings", "si")]
        self._date_styles = self._find_date_styles()
        self._day_zero = datetime(1899, 12, 30)

    def rows(self) -> Iterator[tuple[str, TableRow]]:
        for item in self._package.elements(self._main, "workbookPr", "sheet"):
            if item.get("date1904") in ("1", "true"):
                self._day_zero = datetime(1904, 1, 1)
            if item.tag == "sheet" and item.get("state", "visible") == "visible":
                line = 0
                for row in self._package.elements(self._parts[attribute(item, "id")], "row"):
                    line = int(row.get("r", line + 1))
                    yield item.get("name", ""), self._row(row, line)

    def _links(self, part: str) -> dict[str, str]:
        """The parts that one refers to, both by identifier and by kind."""
        folder, name = posixpath.split(part)
        found = {}
        links = posixpath.join(folder, "_rels", f"{name}.rels")
        for link in self._package.elements(links, "Relationship"):
            target = posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"]))
            found[link.attrib["Id"]] = found[link.attrib["Type"].rpartition("/")[2]] = target[1:]
        return found

    def _all(self, kind: str, *tags: str) -> Iterator[Element]:
        if self._parts.get(kind, "") in self._package:
            yield from self._package.elements(self._parts[kind], *tags)

    def _find_date_styles(self) -> set[str]:
        formats, styles = set(_BUILT_IN_DATE_FORMATS), set[str]()
        for item in self._all("styles", "numFmt", "cellXfs"):
            if item.tag == "cellXfs":
                styles = {str(n) for n, xf in enumerate(item) if xf.get("numFmtId") in formats}
            elif re.search("(?i)[dy]", _NOT_A_FORMAT_CODE.sub("", item.get("formatCode", ""))):
                formats.add(item.get("numFmtId", ""))
        return styles

    def _row(self, row: Element, line: int) -> TableRow:
        texts, flaws, column = {}, {}, -1
        for cell in row.iterfind("c"):
            column = _column(cell.attrib["r"]) if "r" in cell.attrib else column + 1
            text, flaw = self._cell(cell)
            if text and column < LIMIT_COLUMNS:
                texts[column] = text
            if flaw:
                flaws[column] = flaw
        return TableRow(line, [texts.get(n, "") for n in range(max(texts, default=-1) + 1)], flaws)

    def _cell(self, cell: Element) -> tuple[str, Flaw | None]:
        """A formula is never worked out. Its cell holds what the spreadsheet last showed."""
        kind, value, formula = cell.get("t", "n"), cell.findtext("v", ""), cell.find("f")
        if kind == "inlineStr":
            return "".join(map(_rich_text, cell.iterfind("is"))), None
        if kind == "e" or (formula is not None and not value and kind != "str"):
            return value or "=", Flaw.BROKEN_FORMULA
        if not value or kind == "str":
            return _unescaped(value), None
        if kind == "s":
            return self._strings[int(value)], None
        if kind == "b":
            return ("TRUE" if value == "1" else "FALSE"), None
        if kind == "d":
            return value[:10], Flaw.DATE
        if cell.get("s") in self._date_styles:
            with suppress(OverflowError):
                return f"{self._day_zero + timedelta(float(value)):%Y-%m-%d}", Flaw.DATE
        return f"{float(value):.15g}", None


def _column(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789").upper()[:4]:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _rich_text(item: Element) -> str:
    """Without the readings that Japanese Excel keeps beside what was typed, in `rPh`."""
    runs = (item, *item.iterfind("r"))
    return _unescaped("".join(run.findtext("t", "") for run in runs))


def _unescaped(text: str) -> str:
    """XML cannot hold control codes, so Excel writes a carriage return as _x000D_."""
    return re.sub("_x(00[0-9A-Fa-f]{2})_", lambda code: chr(int(code[1], 16)), text)
