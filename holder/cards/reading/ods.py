"""The rows of an OpenDocument spreadsheet."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from holder.cards.problems import Flaw
from holder.cards.reading.rows import TableRow
from holder.cards.reading.zipped_xml import LIMIT_COLUMNS, ZipOfXml, attribute

CONTENT = "content.xml"
_SPACES = {"s": " ", "tab": " ", "line-break": "\n"}
_ASIDES = {"annotation", "note", "ruby-text"}
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"


def read_rows(package: ZipOfXml) -> Iterator[tuple[str, TableRow]]:
    """Each visible sheet's rows, with the sheet's name."""
    hidden_styles, sheet, is_hidden, line = set(), "", False, 1
    for item in package.elements(CONTENT, "style", "table-row", opening="table"):
        if item.tag == "style":
            if any(attribute(each, "display") == "false" for each in item):
                hidden_styles.add(attribute(item, "name"))
        elif item.tag == "table":
            sheet, line = attribute(item, "name"), 1
            is_hidden = attribute(item, "style-name") in hidden_styles
        elif not is_hidden:
            cells, flaws = _cells(item)
            count = int(attribute(item, "number-rows-repeated", "1"))
            for number in range(line, line + count) if cells else ():
                yield sheet, TableRow(number, cells, flaws)
            line += count


def _cells(row: Element) -> tuple[list[str], dict[int, Flaw]]:
    cells: list[str] = []
    flaws: dict[int, Flaw] = {}
    column = 0
    for cell in row:
        count = max(int(attribute(cell, "number-columns-repeated", "1")), 1)
        text, flaw = _cell(cell)
        if text and (columns := range(column, min(column + count, LIMIT_COLUMNS))):
            cells += [""] * (column - len(cells)) + [text] * len(columns)
            flaws |= dict.fromkeys(columns, flaw) if flaw else {}
        column += count
    return cells, flaws


def _cell(cell: Element) -> tuple[str, Flaw | None]:
    """A formula is never worked out. Its cell holds what the spreadsheet last showed."""
    if cell.tag != "table-cell":
        return "", None  # It is hidden under a merged one.
    paragraphs = [_text(child) for child in cell if child.tag in ("p", "h")]
    text = "\n".join(paragraphs) or attribute(cell, "string-value") or attribute(cell, "value")
    if cell.get(_CALC_TYPE) == "error" or (attribute(cell, "formula") and not (paragraphs or text)):
        return text or "=", Flaw.BROKEN_FORMULA
    if date := attribute(cell, "date-value"):
        return text or date, Flaw.DATE
    return text, None


def _text(element: Element) -> str:
    parts = [element.text or ""]
    for child in element:
        if child.tag not in _ASIDES:
            parts.append(_SPACES.get(child.tag) or _text(child))
        parts.append(child.tail or "")
    return "".join(parts)
