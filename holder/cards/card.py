"""A card as its author wrote it, and how the fields of either file format become one."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from holder.errors import BadFileError
from holder.geometry import ROWS

FORMAT_VERSION = 1
CLUE_FIELDS = tuple(f"clue{row}" for row in range(1, ROWS + 1))
FIELDS = ("name", *CLUE_FIELDS, "aliases", "level")

_OTHER_SPELLINGS = {"character": "name", "charactername": "name", "alias": "aliases"}
_QUOTED_CHARACTERS = 40


@dataclass(frozen=True)
class Card:
    """A missing name or clue is an empty string; `problems` reports it."""

    name: str
    clues: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    level: str | None = None
    line: int = field(default=0, compare=False)
    field_lines: Mapping[str, int] = field(default_factory=dict, compare=False)
    # What the reader found in the card's row or table and could not use.
    faults: tuple[str, ...] = field(default=(), compare=False)

    def line_of(self, field_name: str) -> int:
        return self.field_lines.get(field_name, self.line)


def make_card(
    texts: Mapping[str, str], line: int, field_lines: Mapping[str, int], faults: Sequence[str]
) -> Card:
    aliases = map(tidy, re.split(r"[;,|\n]", texts.get("aliases", "")))
    return Card(
        name=tidy(texts.get("name", "")),
        clues=tuple(tidy(texts.get(clue, "")) for clue in CLUE_FIELDS),
        aliases=tuple(filter(None, aliases)),
        level=unicodedata.normalize("NFKC", tidy(texts.get("level", ""))).lower() or None,
        line=line,
        field_lines=field_lines,
        faults=tuple(faults),
    )


def field_name(heading: str) -> str:
    """`Clue 1`, `clue_1` and `CLUE #1` all mean `clue1`."""
    bare = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading).casefold())
    return _OTHER_SPELLINGS.get(bare, bare)


def tidy(text: str) -> str:
    """Compose accents, and drop the invisible characters and odd spaces that pasting brings."""
    if not text.isascii():
        visible = (letter for letter in text if unicodedata.category(letter) != "Cf")
        text = unicodedata.normalize("NFC", "".join(visible))
    return " ".join(text.split())


def quoted(text: str) -> str:
    """A user's text for a message: short, and with no control codes to reach the terminal."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:_QUOTED_CHARACTERS])
    return f'"{shown}..."' if len(text) > _QUOTED_CHARACTERS else f'"{shown}"'


def require_known_version(path: Path, version: str, line: int | None) -> None:
    if version not in (f"{FORMAT_VERSION}", f"{FORMAT_VERSION}.0"):
        problem = f"is deck format {quoted(version)}; this release reads format {FORMAT_VERSION}"
        raise BadFileError(path, problem, line)
