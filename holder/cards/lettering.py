"""How text fits a box. Checking and printing share this, so what passes the check prints whole."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache, partial

from font_source_sans_pro import font_files_ttf
from PIL import ImageFont

from holder.geometry import Box

MM_PER_POINT = 25.4 / 72
# In ems: the reach of the font's stacked accents and of its tails, and from line to line.
_ASCENT, _DESCENT, _LEADING = 0.95, 0.22, 1.05
_CAPITAL_HEIGHT = 0.66
_UNITS_PER_EM = 1000
_SIZE_STEP_PT = 0.5


class Font(Enum):
    REGULAR = "SourceSansPro"
    SEMIBOLD = "SourceSansProSemibold"

    @property
    def path(self) -> str:
        return str(font_files_ttf[self.value])


@dataclass(frozen=True)
class Line:
    text: str
    size_pt: float
    baseline_mm: float


@dataclass(frozen=True)
class Space:
    """A place for text, which wraps between words and then shrinks until it fits."""

    box: Box
    font: Font
    largest_pt: float
    smallest_pt: float

    def fit(self, text: str) -> tuple[Line, ...] | None:
        if self._is_hopeless(text):
            return None
        for size_pt in self._sizes_pt():
            lines = wrap(text, self.font, size_pt, self.box.width)
            height_mm = (_ASCENT + _DESCENT + _LEADING * (len(lines) - 1)) * size_pt * MM_PER_POINT
            is_narrow = all(width_mm(line, self.font, size_pt) <= self.box.width for line in lines)
            if is_narrow and height_mm <= self.box.height:
                return self._centred(lines, size_pt, height_mm)
        return None

    def _is_hopeless(self, text: str) -> bool:
        """The letters alone need more area than the box has, so there is no need to try."""
        letters_mm = width_mm(text.replace(" ", ""), self.font, self.smallest_pt)
        return letters_mm * self.smallest_pt * MM_PER_POINT > self.box.width * self.box.height

    def _sizes_pt(self) -> Iterator[float]:
        steps = round((self.largest_pt - self.smallest_pt) / _SIZE_STEP_PT)
        return (self.largest_pt - step * _SIZE_STEP_PT for step in range(steps + 1))

    def _centred(self, lines: list[str], size_pt: float, height_mm: float) -> tuple[Line, ...]:
        em_mm = size_pt * MM_PER_POINT
        first_mm = self.box.top + (self.box.height - height_mm) / 2 + _ASCENT * em_mm
        return tuple(
            Line(text, size_pt, first_mm + index * _LEADING * em_mm)
            for index, text in enumerate(lines)
        )


def wrap(text: str, font: Font, size_pt: float, limit_mm: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_mm(f"{lines[-1]} {word}", font, size_pt) <= limit_mm:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def width_mm(text: str, font: Font, size_pt: float) -> float:
    return sum(map(partial(_advance_ems, font.value), text)) * size_pt * MM_PER_POINT


def capital_height_mm(size_pt: float) -> float:
    return _CAPITAL_HEIGHT * size_pt * MM_PER_POINT


@cache
def has_glyph(letter: str) -> bool:
    """Every weight has the same glyphs. FreeType draws one placeholder for all that it lacks."""
    # Past U+FFFF, ReportLab would print the font's few glyphs but not keep them selectable.
    if not letter.isprintable() or letter > "\uffff":
        return False
    return _drawing(letter) != _drawing("\uffff")


def _drawing(letter: str) -> bytes:
    return bytes(_face(Font.SEMIBOLD.value, 24).getmask(letter))


@cache
def _advance_ems(font_name: str, letter: str) -> float:
    return _face(font_name, _UNITS_PER_EM).getlength(letter) / _UNITS_PER_EM


@cache
def _face(font_name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(Font(font_name).path, size, layout_engine=ImageFont.Layout.BASIC)
