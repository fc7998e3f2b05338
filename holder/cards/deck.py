"""Opening a deck file. Whether its cards are any good is for `checking` to say."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path

from holder.cards.card import LIMIT_CARDS, LIMIT_LINE_CHARACTERS, Card, as_label
from holder.cards.headings import LEVELS, level_key
from holder.cards.problems import DeckError, Flaw, Problem, quoted
from holder.cards.reading import csv_deck, toml_deck
from holder.cards.reading.decoding import decode
from holder.files import read_limited
from holder.match.dealing import DealtCard
from holder.words import SOURCE_LANGUAGE, catalogue

BUILT_IN = Path(__file__).with_name("decks")
LIMIT_BYTES = 8 * 1024 * 1024

_ZIP_MARK, _OLD_OFFICE_MARK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Round a deck that was copied from a web page or a chat.
_CODE_FENCE = re.compile(r"(?m)^```\w*[ \t]*$")
_TITLE_CHARACTERS = 60
_LEVELS_NAMED = _MOST_WARNINGS = 10


@dataclass(frozen=True)
class Deck:
    path: Path
    cards: tuple[Card, ...]
    # Of the file, and of no one card.
    warnings: tuple[Problem, ...] = ()

    @property
    def title(self) -> str:
        return self.cards[0].deck

    @property
    def levels(self) -> tuple[str, ...]:
        """Easy, medium and hard under their English names, then the author's own."""
        found = dict.fromkeys(level_key(card.level) for card in self.cards if card.level)
        return (*(key for key in LEVELS if key in found), *(k for k in found if k not in LEVELS))

    def at_levels(self, levels: Iterable[str]) -> "Deck":
        """The cards keep their numbers. No levels means all."""
        wanted, known = {level_key(level): level for level in levels}, self.levels
        if lacking := [level for key, level in wanted.items() if key not in known]:
            named = ", ".join(map(quoted, known[:_LEVELS_NAMED]))
            flaw = Flaw.NO_SUCH_LEVEL if known else Flaw.NO_LEVELS
            raise DeckError(self.path, flaw, text=quoted(lacking[0]), levels=named)
        cards = (card for card in self.cards if not wanted or level_key(card.level) in wanted)
        return replace(self, cards=tuple(cards))

    def for_dealing(self) -> list[DealtCard]:
        """The built-in decks are one deck in several languages: a card is seen in all or none."""
        english = _english_names() if self.path.parent == BUILT_IN else {}
        return [
            DealtCard(card.name, card.clues, card.aliases, english.get(card.number, ""))
            for card in self.cards
        ]


def read_deck(path: Path | None, language: str = SOURCE_LANGUAGE) -> Deck:
    """A deck file, or else the built-in deck. Raises BadFileError."""
    return parse_deck(read_limited(path, LIMIT_BYTES), path) if path else built_in_deck(language)


def built_in_deck(language: str = SOURCE_LANGUAGE) -> Deck:
    """In English, for a language that has a catalogue but no deck yet."""
    words = catalogue(language)
    path = BUILT_IN / f"{language}.toml"
    if not path.exists():
        path = BUILT_IN / f"{SOURCE_LANGUAGE}.toml"
    return _parse(path.read_bytes(), path, words.within("the built-in deck", "Classic"))


@cache
def _english_names() -> dict[int, str]:
    return {card.number: card.name for card in built_in_deck().cards}


def parse_deck(data: bytes, file_name: str | Path) -> Deck:
    """The name is for messages and the title; nothing is opened. Raises DeckError."""
    path = Path(file_name)
    return _parse(data, path, path.stem)


def _parse(data: bytes, path: Path, title: str) -> Deck:
    if len(data) > LIMIT_BYTES:
        raise DeckError(path, Flaw.TOO_BIG, limit=LIMIT_BYTES // 1024)
    if data.startswith(_OLD_OFFICE_MARK):
        raise DeckError(path, Flaw.OLD_WORKBOOK)
    if data.startswith(_ZIP_MARK):
        from holder.cards.reading import workbook_deck

        warnings: list[Problem] = []
        cards = workbook_deck.read_cards(path, data, warnings.append)
        deck = _gather(path, title, cards, Flaw.NO_ROWS)
        return replace(deck, warnings=tuple(warnings[:_MOST_WARNINGS]))
    text, warning = decode(path, data)
    text = _CODE_FENCE.sub("", text)
    if not text.strip():
        raise DeckError(path, Flaw.EMPTY)
    _refuse_long_lines(path, text)
    if path.suffix.lower() == ".toml" or re.search(r"(?m)^\[\[cards?\]\]", text):
        own_title, cards = toml_deck.read_titled_cards(path, text)
        deck = _gather(path, own_title or title, cards, Flaw.NO_TABLES)
    else:
        deck = _gather(path, title, csv_deck.read_cards(path, text), Flaw.NO_ROWS)
    return replace(deck, warnings=(warning,) if warning else ())


def _gather(path: Path, title: str, cards: Iterator[Card], if_none: Flaw) -> Deck:
    found = list(islice(cards, LIMIT_CARDS + 1))
    if not found:
        raise DeckError(path, if_none)
    if len(found) > LIMIT_CARDS:
        raise DeckError(path, Flaw.TOO_MANY_CARDS, found[-1].line, limit=LIMIT_CARDS)
    title = as_label(title, _TITLE_CHARACTERS)
    return Deck(path, tuple(replace(c, number=n, deck=title) for n, c in enumerate(found, 1)))


def _refuse_long_lines(path: Path, text: str) -> None:
    if long := re.search(rf"(?m)^.{{{LIMIT_LINE_CHARACTERS + 1}}}", text):
        line = text.count("\n", 0, long.start()) + 1
        raise DeckError(path, Flaw.LONG_LINE, line, limit=LIMIT_LINE_CHARACTERS)
