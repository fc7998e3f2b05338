"""A card as its author wrote it, and how the fields of any file format become one."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from holder.cards.headings import CLUE_FIELDS
from holder.cards.problems import DeckError, Flaw, Problem, quoted
from holder.cards.typesetting.scripts import UNSPACED

FORMAT_VERSION = 1
LIMIT_CARDS = 20_000
LIMIT_LINE_CHARACTERS = 20_000

_ALIAS_SEPARATOR = re.compile("[;,|\n\u2028、\uff0c\uff1b\u060c\u061b]")
# Persian and the Indic scripts spell with joiners. Anywhere else they are litter.
_STRAY_JOINER = re.compile("(?<![\u0600-\u0dff])[\u200c\u200d]+")
_JOINERS = "\u200c\u200d"
# Chinese and Japanese have no spaces, so a line break in a cell must not become one.
_BREAK_IN_UNSPACED = re.compile(f"(?<=[{UNSPACED}])\n(?=[{UNSPACED}])")


@dataclass(frozen=True)
class Card:
    """A missing name or clue is an empty string; `checking` reports it."""

    name: str
    clues: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    level: str | None = None
    # Its place in the whole deck, from 1, and that deck's title.
    number: int = field(default=0, compare=False)
    deck: str = field(default="", compare=False)
    # A workbook's row is its line. The first sheet of cards goes unnamed.
    line: int = field(default=0, compare=False)
    sheet: str = field(default="", compare=False)
    field_lines: Mapping[str, int] = field(default_factory=dict, compare=False)
    # What the reader found amiss in the card's row or table.
    faults: tuple[Problem, ...] = field(default=(), compare=False)

    @property
    def is_whole(self) -> bool:
        """Whether it has a name and every clue, and none of them is a broken formula."""
        is_broken = any(fault.flaw is Flaw.BROKEN_FORMULA for fault in self.faults)
        return all((self.name, *self.clues)) and not is_broken

    def line_of(self, field_name: str) -> int:
        return self.field_lines.get(field_name, self.line)


def make_card(
    texts: Mapping[str, str],
    line: int,
    field_lines: Mapping[str, int],
    faults: Sequence[Problem],
    sheet: str = "",
) -> Card:
    aliases = map(tidy, _ALIAS_SEPARATOR.split(texts.get("aliases", "")))
    return Card(
        name=tidy(texts.get("name", "")),
        clues=tuple(tidy(texts.get(clue, "")) for clue in CLUE_FIELDS),
        aliases=tuple(filter(None, aliases)),
        level=unicodedata.normalize("NFKC", tidy(texts.get("level", ""))).lower() or None,
        line=line,
        sheet=sheet,
        field_lines=field_lines,
        faults=tuple(faults),
    )


def tidy(text: str) -> str:
    """Compose accents, and drop the invisible characters and odd spaces that pasting brings."""
    if not text.isascii():
        if not text.isprintable():
            visible = (c for c in text if c in _JOINERS or unicodedata.category(c) != "Cf")
            text = _BREAK_IN_UNSPACED.sub("", _STRAY_JOINER.sub("", "".join(visible)))
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


def as_label(text: str, most_characters: int) -> str:
    """A title or a sheet's name, fit for a card or a message."""
    return "".join(filter(str.isprintable, tidy(text[: 10 * most_characters])))[:most_characters]


def require_known_version(path: Path, version: str, line: int | None) -> None:
    if version not in (f"{FORMAT_VERSION}", f"{FORMAT_VERSION}.0"):
        raise DeckError(
            path, Flaw.OTHER_VERSION, line, text=quoted(version), version=FORMAT_VERSION
        )
