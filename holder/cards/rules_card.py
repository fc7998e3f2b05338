"""The one-page rules card."""

from holder.cards.faces import ACCENT
from holder.cards.lettering import Font, wrap
from holder.cards.sheet import Pen, Sheet, Type
from holder.geometry import ROWS, Box

_BODY = Type(11.5)
_HEADING = Type(14, Font.SEMIBOLD, ACCENT)
_LINE_MM = 5.2
_INDENT_MM = 5

_AIM = "Name the character while the picture is still sparse. The sooner you do, the more you win."
_SECTIONS = {
    "Before you start": (
        "Each player taps the table once to join. Press NEXT.",
        "Everyone takes a handful of tokens and shows one. The highest draws first; players who "
        "tie for highest show again. The winner taps, or RIGHT lets the holder draw the tokens.",
    ),
    "If you are drawing": (
        "Close the band, and load a card from behind so that only you see the name. Press NEXT.",
        "Draw clue 1. Do not speak or signal. Only ever add: rub nothing out and move nothing.",
        "When someone taps, stop at once and hear their guess. Press RIGHT or WRONG.",
        "If nobody has it, press NEXT for the next clue and add that to the same picture.",
        "After a right guess, or once you give up on clue 5 with NEXT, press NEXT to show the "
        "name and the whole card. The next player clockwise draws.",
    ),
    "If you are guessing": (
        "Tap the table once, firmly, at any time. Speak when the holder names you. No shouting.",
        "You have one guess for each clue. A wrong one costs nothing, but you sit out until the "
        "next clue. There is no clock.",
        "Players who tap together guess in turn, clockwise from the drawer.",
    ),
    "Putting things right": (
        "BACK undoes a stray tap or verdict. Hold WRONG to let a player pass and keep their "
        "guess. Hold BACK for the menu: join or leave, correct an award, or end the game.",
    ),
    "Scoring": (
        "Only the first right guess scores, and the drawer never does. If nobody guesses, nobody "
        "scores. Take your points in tokens; those shown at the start do not count.",
    ),
}


def draw_rules(sheet: Sheet, area: Box) -> None:
    sheet.text("How to play", (area.left, area.top + 9), Type(28, Font.SEMIBOLD, ACCENT))
    sheet.text(_AIM, (area.left, area.top + 18), _BODY)
    y = area.top + 23
    for heading, rules in _SECTIONS.items():
        sheet.text(heading, (area.left, y + 6), _HEADING)
        y += 12.5
        for rule in rules:
            y = _draw_rule(sheet, rule, area, y)
    _draw_points(sheet, Box(area.left, y, area.width, 17))


def _draw_rule(sheet: Sheet, rule: str, area: Box, y: float) -> float:
    """Return the baseline for the next."""
    sheet.text("•", (area.left, y), _BODY)
    for line in wrap(rule, _BODY.font, _BODY.size_pt, area.width - _INDENT_MM):
        sheet.text(line, (area.left + _INDENT_MM, y), _BODY)
        y += _LINE_MM
    return y + 1


def _draw_points(sheet: Sheet, area: Box) -> None:
    width = area.width / ROWS
    for index in range(ROWS):
        cell = Box(area.left + index * width, area.top, width, area.height)
        (x, y), points = cell.centre, ROWS - index
        sheet.box(cell, Pen(ACCENT))
        sheet.label(f"Clue {index + 1}", (x, y - 3.5), _BODY)
        sheet.label(f"{points} point{'s' * (points > 1)}", (x, y + 3), _HEADING)
