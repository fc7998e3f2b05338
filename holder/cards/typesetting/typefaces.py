"""Font files as HarfBuzz reads them, and choosing among the system's for a deck's letters."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import uharfbuzz as hb

from holder.cards.typesetting import system_fonts
from holder.cards.typesetting.scripts import HAN, HANGUL, script_of
from holder.errors import BadFileError
from holder.files import read_limited

UNITS_PER_EM = 1000
# The largest collection of Noto's Chinese, Japanese and Korean fonts is over 100 MiB.
LIMIT_FONT_BYTES = 256 * 1024 * 1024

_FAMILY_NAME = 1
_LIMIT_FACES_IN_FILE = 100
_SAMPLE_LETTERS = 400
_REGIONAL = {
    "ja": r"\bjp?\b|hiragino (?!sans gb)|yu gothic|meiryo|ipa|ms p?gothic",
    "ko": r"\bkr?\b|malgun|sd gothic|nanum",
    "zh-Hans": r"\b(sc|cn|gb)\b|yahei|wenquanyi",
    "zh-Hant": r"\b(tc|tw)\b|jhenghei",
}
_PLAIN = "noto sans|source han sans|segoe ui|arial|nirmala|leelawadee|geeza|kohinoor|thonburi"
_LAST_CHOICE = "mono|unifont|math|nastaliq|rashi|display"
_PLACEHOLDERS = r"last ?resort|adobe (blank|notdef)"


class Typeface:
    def __init__(self, face: hb.Face) -> None:
        self.font = hb.Font(face)
        self.font.scale = (UNITS_PER_EM, UNITS_PER_EM)
        self.family: str = (face.get_name(_FAMILY_NAME) or "").lower()

    def has(self, letter: str) -> bool:
        """A colour emoji font has glyphs but no outlines."""
        glyph = self.font.get_nominal_glyph(ord(letter))
        return bool(glyph) and (letter == " " or bool(self.outline(glyph)))

    def outline(self, glyph: int, x: float = 0, y: float = 0) -> list[str]:
        """As PDF path operators."""
        steps: list[str] = []

        def step(operator: str) -> object:
            def record(*values: float) -> None:
                points = (f"{v + (x, y)[n % 2]:.1f}" for n, v in enumerate(values[:-1]))
                steps.append(" ".join((*points, operator)))

            return record

        # With no function for quadratic curves, HarfBuzz gives them as cubic ones.
        pen = hb.DrawFuncs()
        pen.set_move_to_func(step("m"))
        pen.set_line_to_func(step("l"))
        pen.set_cubic_to_func(step("c"))
        pen.set_close_path_func(step("h"))
        self.font.draw_glyph(glyph, pen)
        return steps

    def at_weight(self, weight: int) -> "Typeface":
        """A variable font's default may be its thinnest."""
        if not self.font.face.has_var_data:
            return self
        varied = Typeface(self.font.face)
        varied.font.set_variations({"wght": weight})
        return varied

    def unsuitability(self, script: str, language: str, weight: int) -> tuple[float, ...]:
        """A sort key: the faults that matter most come first."""

        def is_named(pattern: str) -> bool:
            return bool(re.search(pattern, self.family))

        style = self.font.get_style_value
        return (
            is_named(_LAST_CHOICE),
            bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE)),
            script in (HAN, HANGUL) and not is_named(_REGIONAL[language]),
            not is_named(_PLAIN),
            not is_named(script.lower()),
            abs(style(hb.StyleTag.WIDTH) - 100),
            0 if self.font.face.has_var_data else abs(style(hb.StyleTag.WEIGHT) - weight),
            len(self.family),
        )


def open_font(path: Path) -> list[Typeface]:
    """Raises BadFileError."""
    faces = list(_faces(hb.Blob(read_limited(path, LIMIT_FONT_BYTES))))
    if not faces:
        raise BadFileError(path, "is not a TrueType or OpenType font (.ttf, .otf or .ttc)")
    return faces


def installed() -> list[Typeface]:
    found: list[Typeface] = []
    for path in system_fonts.font_files():
        with suppress(hb.HarfBuzzError, OSError, UnicodeError):
            found += _faces(hb.Blob.from_file_path(path))
    return [face for face in found if not re.search(_PLACEHOLDERS, face.family)]


def choose(
    faces: Collection[Typeface], letters: Iterable[str], language: str, weight: int
) -> dict[str, Typeface]:
    """For each letter that any face has, one that has as much of its script as possible."""
    chosen: dict[str, Typeface] = {}
    for script, group in groupby(sorted(sorted(letters), key=script_of), key=script_of):
        wanted = list(group)
        sample = list(map(ord, wanted[:: len(wanted) // _SAMPLE_LETTERS + 1]))
        ranked = sorted(
            faces,
            key=lambda face: (
                -sum(map(bool, map(face.font.get_nominal_glyph, sample))),
                face.unsuitability(script, language, weight),
            ),
        )
        for face in ranked:
            if found := set(filter(face.has, wanted)):
                chosen |= dict.fromkeys(found, face.at_weight(weight))
                wanted = [letter for letter in wanted if letter not in found]
    return chosen


def _faces(blob: hb.Blob) -> Iterator[Typeface]:
    for index in range(min(hb.Face(blob).count, _LIMIT_FACES_IN_FILE)):
        if (face := hb.Face(blob, index)).glyph_count and face.unicodes:
            yield Typeface(face)
