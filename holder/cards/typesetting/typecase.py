"""The type for one deck. Checking and printing share it, so what passes the check prints whole."""

import string
from collections.abc import Iterable
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import TYPE_CHECKING

from holder.cards.typesetting.direction import is_right_to_left
from holder.cards.typesetting.lettering import Line, Space, has_glyph, plain_extent

if TYPE_CHECKING:
    from holder.cards.typesetting.shaping import Shaper

# What a card adds to its author's text: a number and punctuation.
_OUR_LETTERS = string.digits + "·…"


class Typecase:
    """A deck that the built-in font covers needs no other font, and no extra to be checked."""

    def __init__(self, texts: Iterable[str] = (), first_font: Path | None = None) -> None:
        letters = {*"".join(texts), *_OUR_LETTERS}
        self._has_first_font = first_font is not None
        self._shaper: Shaper | None = None
        self._shortened: dict[tuple[str, Space], str] = {}
        self.lacks_extra = False
        if first_font or not all(map(has_glyph, letters)):
            try:
                from holder.cards.typesetting import shaping
            except ImportError:
                if first_font:
                    raise
                self.lacks_extra = True
            else:
                self._shaper = shaping.Shaper(letters, first_font)

    def lacking(self, text: str) -> list[str]:
        unusual = filterfalse(has_glyph, dict.fromkeys(text))
        return list(filterfalse(self._shaper.has, unusual) if self._shaper else unusual)

    def shaper_for(self, text: str) -> "Shaper | None":
        """None if the text is plain."""
        if self._shaper and (self._has_first_font or not all(map(has_glyph, text))):
            return self._shaper
        return None

    def fit(self, text: str, space: Space) -> tuple[Line, ...] | None:
        if shaper := self.shaper_for(text):
            right_to_left = is_right_to_left(text)
            return space.fit(text, lambda part: shaper.measure(part, space.font, right_to_left))
        return space.fit(text, partial(plain_extent, font=space.font))

    def shortened(self, text: str, space: Space) -> str:
        """As much as fits, for text that a card can do without."""
        if (text, space) not in self._shortened:
            cuts = (text, *(text[:end].rstrip() + "…" for end in range(len(text) - 1, 0, -1)))
            fitting = (cut for cut in cuts if not self.lacking(cut) and self.fit(cut, space))
            self._shortened[text, space] = next(fitting, "") if text else ""
        return self._shortened[text, space]
