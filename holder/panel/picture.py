"""Where each part of a screen goes. The panel has room for eight rows of small print."""

from typing import NamedTuple

from PIL import Image, ImageChops

from holder.panel.glyphs import ROW_PX
from holder.panel.lettering import WIDTH_PX, large, shortened, small, width_of, wrapped
from holder.panel.screen import Pairs, Screen

HEIGHT_PX = 64
_GAP_PX = 5
_RULE_PX = 2
_POINTS_PX = 24
# Any closer, and "Seat 4" beside a 5 reads as "Seat 45".
_POINTS_GAP_PX = 8
_HEADLINE_PX = 15
_CHOICES_SHOWN = 5
_BESIDE_CODE_PX = HEIGHT_PX + 2
# The blank line under the last row may fall off the panel.
_ROOM_PX = HEIGHT_PX + 1

CELL_PX = WIDTH_PX // 2 - _GAP_PX
CHOICE_PX = WIDTH_PX - ROW_PX
BESIDE_POINTS_PX = WIDTH_PX - _POINTS_PX - _POINTS_GAP_PX


class _Strip(NamedTuple):
    picture: Image.Image
    text: str = ""


def render(screen: Screen) -> Image.Image:
    return Layout(screen).picture


class Layout:
    def __init__(self, screen: Screen) -> None:
        self.overflow: list[str] = []
        """Texts that were cut short or fell off the panel."""

        self.lines: list[str] = []
        """The text as drawn, from top to bottom."""

        picture, top = _blank(HEIGHT_PX).picture, 0
        left = _BESIDE_CODE_PX if screen.code else 0
        for strip, text in _beside_code(screen) if screen.code else self._strips(screen):
            picture.paste(strip, (left, top))
            top += strip.height
            if text and left + strip.width > WIDTH_PX:
                self.overflow.append(text)
            if text:
                drawn = text.replace("\N{NO-BREAK SPACE}", " ")
                (self.lines if top <= _ROOM_PX else self.overflow).append(drawn)
        if screen.code:
            picture.paste(_code(screen.code))
        self.picture = _inverse(picture) if screen.inverted else picture

    def _strips(self, screen: Screen) -> list[_Strip]:
        top = self._title(screen)
        lines = [self._centred(row) for line in screen.lines for row in wrapped(line)]
        body = [self._ends(*row) for row in screen.rows]
        body += *self._cells(screen.cells), *self._choices(screen.choices, screen.cursor)
        free_px = _ROOM_PX - _height(*top, *lines, *body) - _HEADLINE_PX * bool(screen.headline)
        hints = self._hints(screen, free_px)
        spare_px = _ROOM_PX - _height(*top, *lines, *body, *hints)
        if screen.headline:
            return [
                *top,
                self._headline(screen, max(spare_px, _HEADLINE_PX)),
                *lines,
                *body,
                *hints,
            ]
        blocks = [block for block in (lines, body) if block]
        gap = _blank(max(0, spare_px) // (len(blocks) + 1))
        strips = [*top, *(strip for block in blocks for strip in (gap, *block))]
        return [*strips, _blank(max(0, _ROOM_PX - _height(*strips, *hints))), *hints]

    def _title(self, screen: Screen) -> list[_Strip]:
        if not screen.banner:
            return [self._ends(screen.title, screen.corner)] if screen.title else []
        row, text = self._centred(screen.banner)
        padded = _blank(ROW_PX + 1).picture
        padded.paste(row, (0, 1))
        return [_Strip(_inverse(padded), text)]

    def _headline(self, screen: Screen, height_px: int) -> _Strip:
        strip, text = _blank(height_px).picture, screen.headline
        inner_px = height_px - (4 if height_px > 2 * ROW_PX else 2)
        width_px = WIDTH_PX if screen.points is None else BESIDE_POINTS_PX
        letters = large(text, width_px - 2, inner_px)
        if letters is None:
            letters = small(text := self._fitted(text, width_px))
        _paste_centred(strip, letters, width_px)
        if screen.points is None:
            return _Strip(strip, text)
        points = f"+{screen.points}"
        box = Image.new("1", (_POINTS_PX, min(inner_px, _POINTS_PX)))
        _paste_centred(
            box, large(points, box.width - 4, box.height - 4) or small(points), box.width
        )
        strip.paste(_inverse(box), (WIDTH_PX - box.width, (height_px - box.height) // 2))
        return _Strip(strip, f"{text}  {points}")

    def _cells(self, cells: Pairs) -> list[_Strip]:
        count = len(cells[::2])
        rows = []
        for number in range(count):
            row = _blank(ROW_PX).picture
            halves = [self._ends(*cell, CELL_PX) for cell in cells[number::count]]
            for column, half in enumerate(halves):
                row.paste(half.picture, (column * (WIDTH_PX - CELL_PX), 0))
            if len(cells) > 1:  # or a score would seem to belong to the name after it
                row.paste(1, (WIDTH_PX // 2, 0, WIDTH_PX // 2 + 1, ROW_PX))
            rows.append(_Strip(row, "  ".join(half.text for half in halves)))
        return rows

    def _choices(self, choices: tuple[str, ...], cursor: int) -> list[_Strip]:
        first = max(0, min(cursor - _CHOICES_SHOWN // 2, len(choices) - _CHOICES_SHOWN))
        rows = []
        for number, choice in list(enumerate(choices))[first : first + _CHOICES_SHOWN]:
            row, text = _blank(ROW_PX).picture, self._fitted(choice, CHOICE_PX)
            pointer = ">" if number == cursor else ""
            row.paste(small(text), (ROW_PX, 0))
            row.paste(small(pointer), (1, 0))
            rows.append(_Strip(row, f"{pointer} {text}".lstrip()))
        return rows

    def _hints(self, screen: Screen, free_px: int) -> list[_Strip]:
        spare = list(screen.spare_hints)
        while spare and ROW_PX * len(_paired([*screen.hints, *spare])) + _RULE_PX > free_px:
            spare.pop()
        rows = [self._ends(*pair) for pair in _paired([*screen.hints, *spare])]
        if not rows:
            return [_blank(_GAP_PX)] if screen.headline else []
        return [_rule(), *rows] if _height(*rows) + _RULE_PX <= free_px else rows

    def _ends(self, left: str, right: str, width_px: int = WIDTH_PX) -> _Strip:
        row = Image.new("1", (width_px, ROW_PX))
        right = self._fitted(right, width_px)
        left = self._fitted(left, width_px - (width_of(f" {right}") if right else 0))
        row.paste(small(right), (width_px - width_of(right), 0))
        row.paste(small(left))
        return _Strip(row, f"{left} {right}".strip())

    def _centred(self, text: str) -> _Strip:
        row, text = _blank(ROW_PX).picture, self._fitted(text, WIDTH_PX)
        _paste_centred(row, small(text), WIDTH_PX)
        return _Strip(row, text)

    def _fitted(self, text: str, width_px: int) -> str:
        if text and width_of(text) > width_px:
            self.overflow.append(text)
            return shortened(text, width_px)
        return text


def _paired(hints: list[str]) -> list[tuple[str, str]]:
    """Two to a row where they fit."""
    rows = []
    while hints:
        is_pair = len(hints) > 1 and sum(map(width_of, hints[:2])) + _GAP_PX <= WIDTH_PX
        rows.append((hints.pop(0), hints.pop(0) if is_pair else ""))
    return rows


def _rule() -> _Strip:
    rule = _blank(_RULE_PX)
    for x in range(0, WIDTH_PX, 2):
        rule.picture.putpixel((x, 0), 1)
    return rule


def _height(*strips: _Strip) -> int:
    return sum(strip.picture.height for strip in strips)


def _paste_centred(strip: Image.Image, letters: Image.Image, width_px: int) -> None:
    strip.paste(letters, ((width_px - letters.width) // 2, (strip.height - letters.height) // 2))


def _blank(height_px: int) -> _Strip:
    return _Strip(Image.new("1", (WIDTH_PX, height_px)))


def _beside_code(screen: Screen) -> list[_Strip]:
    def rows(texts: tuple[str, ...]) -> list[_Strip]:
        found = (row for text in texts for row in wrapped(text, WIDTH_PX - _BESIDE_CODE_PX))
        return [_Strip(small(row), row) for row in found]

    lines, hints = rows(screen.lines), rows(screen.hints)
    return [*lines, _blank(max(0, _ROOM_PX - _height(*lines, *hints))), *hints]


def _code(rows: tuple[str, ...]) -> Image.Image:
    """Dark on a lit square, since not every phone reads an inverted code."""
    dots = Image.new("1", (len(rows), len(rows)))
    dots.putdata([255 * (dot == "0") for row in rows for dot in row])
    size_px = (HEIGHT_PX - 2) // len(rows) * len(rows)
    square, margin_px = Image.new("1", (HEIGHT_PX, HEIGHT_PX), 1), (HEIGHT_PX - size_px) // 2
    square.paste(dots.resize((size_px, size_px)), (margin_px, margin_px))
    return square


def _inverse(picture: Image.Image) -> Image.Image:
    return ImageChops.logical_xor(picture, Image.new("1", picture.size, 1))
