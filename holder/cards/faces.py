"""The front and back of a card, and a score token, each drawn from its own top left corner."""

from holder.cards.card import CLUE_FIELDS, Card
from holder.cards.layout import POINTS_WIDTH_MM, Passage, passages
from holder.cards.lettering import Font, width_mm
from holder.cards.sheet import BLACK, GREY, WHITE, Pen, Sheet, Type
from holder.geometry import CLUE_AREA, NAME_AREA, ROW_GUTTER_MM, ROWS, Box, row_area

ACCENT = "#14507a"
TOKEN = Box(0, 0, 22, 22)

_TINT = "#e3eef6"
_RULE = Pen("#b5c4cf")
_NUMBER_MM = 6.4
# Shade and numeral both tell the values apart.
_TOKEN_COLOURS = {1: (WHITE, ACCENT), 5: ("#b9d5e9", ACCENT), 10: (ACCENT, WHITE)}


def draw_front(sheet: Sheet, card: Card) -> None:
    sheet.box(NAME_AREA.grown(2, 1.5), Pen(None, _TINT))
    for row in range(1, ROWS + 1):
        _draw_row(sheet, row)
    for passage in passages(card):
        _draw_passage(sheet, passage)


def draw_back(sheet: Sheet) -> None:
    """Black behind the name, with room for the two sides to print a little out of line."""
    sheet.box(NAME_AREA.grown(3, 3), Pen(None, BLACK))
    x, y = CLUE_AREA.centre
    for diameter in (40, 52, 64):
        sheet.circle((x, y), diameter, Pen(ACCENT, width_mm=24 / diameter))
    sheet.label("?", (x, y), Type(72, Font.SEMIBOLD, ACCENT))


def draw_token(sheet: Sheet, value: int) -> None:
    fill, ink = _TOKEN_COLOURS[value]
    sheet.circle(TOKEN.centre, TOKEN.width - 4, Pen(ACCENT, fill, 0.5))
    sheet.label(str(value), TOKEN.centre, Type(24, Font.SEMIBOLD, ink))


def _draw_row(sheet: Sheet, row: int) -> None:
    area = row_area(row)
    middle, rule = area.centre[1], area.top - ROW_GUTTER_MM
    sheet.line((area.left, rule), (area.right, rule), _RULE)
    number_at = (area.left + _NUMBER_MM / 2, middle)
    sheet.circle(number_at, _NUMBER_MM, Pen(None, ACCENT))
    sheet.label(str(row), number_at, Type(12, Font.SEMIBOLD, WHITE))
    points, x = ROWS + 1 - row, area.right - POINTS_WIDTH_MM / 2 + 1
    sheet.label(str(points), (x, middle - 1.3), Type(11, Font.SEMIBOLD, GREY))
    sheet.label("pt" if points == 1 else "pts", (x, middle + 2), Type(7, colour=GREY))


def _draw_passage(sheet: Sheet, passage: Passage) -> None:
    space = passage.space
    lines = space.fit(passage.text)
    if lines is None:
        raise ValueError(f"{passage.field} does not fit: check a deck before printing it")
    for line in lines:
        spare_mm = space.box.width - width_mm(line.text, space.font, line.size_pt)
        left = space.box.left + (0 if passage.field in CLUE_FIELDS else spare_mm / 2)
        colour = GREY if passage.field == "level" else BLACK
        sheet.text(line.text, (left, line.baseline_mm), Type(line.size_pt, space.font, colour))
