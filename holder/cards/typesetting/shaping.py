"""Text that the built-in font cannot set letter by letter: other scripts, or the user's font."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from holder.cards.typesetting import typefaces
from holder.cards.typesetting.direction import embedding_levels, in_visual_order
from holder.cards.typesetting.lettering import ASCENT, DESCENT, Extent, Font, has_glyph
from holder.cards.typesetting.scripts import han_language, needs_own_font, script_of
from holder.cards.typesetting.typefaces import UNITS_PER_EM, Typeface

_WEIGHTS = {Font.REGULAR: 400, Font.SEMIBOLD: 600}
# Joiners and variation selectors steer their neighbours, and need no glyph.
_INVISIBLE = re.compile("[\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Enough that printing a large deck does not shape again what checking it did.
_CACHED_LINES = 2**17


class Cluster(NamedTuple):
    """Letters that are drawn as one, such as a Hindi syllable. Lengths are in font units."""

    text: str
    face: Typeface
    glyphs: tuple[tuple[int, int, int], ...]  # Each with its x and y.
    advance: int

    def ink(self) -> tuple[int, int, int, int]:
        """Left, bottom, right and top."""
        xs, ys = [0], [0]
        for glyph, x, y in self.glyphs:
            if box := self.face.font.get_glyph_extents(glyph):
                xs += (x + box.x_bearing, x + box.x_bearing + box.width)
                ys += (y + box.y_bearing, y + box.y_bearing + box.height)
        return min(xs), min(ys), max(xs), max(ys)


class Shaper:
    """The fonts for one deck: the user's first, then the built-in one, then the system's."""

    def __init__(self, letters: Collection[str], first_font: Path | None) -> None:
        self._language = han_language(letters)
        self._faces: dict[Font, dict[str, Typeface]] = {}
        self._built_in = {font: typefaces.open_font(Path(font.path))[0] for font in Font}
        wanted = {c for c in (*letters, " ") if c.isprintable() and not _INVISIBLE.match(c)}
        first = typefaces.open_font(first_font) if first_font else []
        system: list[Typeface] | None = None
        for font, weight in _WEIGHTS.items():
            faces = dict.fromkeys(filter(has_glyph, wanted), self._built_in[font])
            faces |= typefaces.choose(first, wanted, self._language, weight)
            if lacking := wanted - faces.keys():
                system = typefaces.installed() if system is None else system
                faces |= typefaces.choose(system, lacking, self._language, weight)
            self._faces[font] = faces
        self.shape = lru_cache(_CACHED_LINES)(self._shape)
        self.measure = lru_cache(_CACHED_LINES)(self._measure)
        self._one_copy = lru_cache(None)(lambda cluster: cluster)
        self._ink = lru_cache(None)(Cluster.ink)
        self._has = lru_cache(None)(Typeface.has)

    def has(self, letter: str) -> bool:
        return letter in self._faces[Font.SEMIBOLD] or bool(_INVISIBLE.match(letter))

    def _measure(self, text: str, font: Font, right_to_left: bool) -> Extent:
        clusters = self.shape(text, font, right_to_left)
        _, bottoms, _, tops = zip((0, 0, 0, 0), *map(self._ink, clusters), strict=True)
        return Extent(
            sum(cluster.advance for cluster in clusters) / UNITS_PER_EM,
            max(ASCENT, max(tops) / UNITS_PER_EM),
            max(DESCENT, -min(bottoms) / UNITS_PER_EM),
        )

    def _shape(self, text: str, font: Font, right_to_left: bool) -> tuple[Cluster, ...]:
        """From left to right."""
        kinds = zip(embedding_levels(text, right_to_left), self._setting(text, font), strict=True)
        runs, start = [], 0
        for (level, (face, _)), letters in groupby(kinds):
            end = start + len(list(letters))
            runs.append((level, self._shape_run(text, range(start, end), face, level % 2 == 1)))
            start = end
        return tuple(self._one_copy(cluster) for run in in_visual_order(runs) for cluster in run)

    def _setting(self, text: str, font: Font) -> Iterator[tuple[Typeface, str]]:
        """Each letter's face and script. Marks and punctuation keep to those of their word."""
        faces, built_in = self._faces[font], self._built_in[font]
        opening = next(filter(script_of, text), " ")
        face, script = faces.get(opening, built_in), script_of(opening)
        for letter in text:
            if own_script := script_of(letter):
                face, script = faces.get(letter, built_in), own_script
            elif not self._follows(letter, face, script):
                yield faces.get(letter, face), script
                continue
            yield face, script

    def _follows(self, letter: str, face: Typeface, script: str) -> bool:
        if unicodedata.mirrored(letter) and letter.isascii() and needs_own_font(script):
            return False  # Both brackets of a pair come from one font.
        return self._has(face, letter)

    def _shape_run(self, text: str, span: range, face: Typeface, is_rtl: bool) -> list[Cluster]:
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, text)), span.start, len(span))
        buffer.direction = "rtl" if is_rtl else "ltr"
        # Or HarfBuzz would take the computer's own.
        buffer.language = self._language
        buffer.guess_segment_properties()
        # A ligature such as "fi" would not be found by a search of the PDF.
        is_simple = buffer.script in ("Latn", "Cyrl", "Grek")
        hb.shape(face.font, buffer, {"liga": False} if is_simple else None)
        placed = list(zip(buffer.glyph_infos, buffer.glyph_positions, strict=True))
        starts = sorted({info.cluster for info, _ in placed})
        ends = dict(zip(starts, [*starts[1:], span.stop], strict=False))
        clusters = []
        for start, members in groupby(placed, key=lambda each: each[0].cluster):
            glyphs, x = [], 0
            for info, position in members:
                glyphs.append((info.codepoint, x + position.x_offset, position.y_offset))
                x += position.x_advance
            clusters.append(Cluster(text[start : ends[start]], face, tuple(glyphs), x))
        return [part for each in clusters for part in _by_letter(each)] if is_rtl else clusters


def _by_letter(cluster: Cluster) -> Iterator[Cluster]:
    """A PDF's reader turns such a line round letter by letter, so each needs a place in it."""
    if len(cluster.text) == 1:
        yield cluster
        return
    share, rest = divmod(cluster.advance, len(cluster.text))
    yield cluster._replace(text=cluster.text[-1], advance=share + rest)
    for letter in reversed(cluster.text[:-1]):
        yield Cluster(letter, cluster.face, (), share)
