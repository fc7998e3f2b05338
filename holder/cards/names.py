"""Comparing names as players hear them: whatever the case, accents, spacing or leading article."""

import re
import unicodedata
from itertools import accumulate

_ARTICLES = ("the", "a", "an")
_TELLING_LETTERS = 4
_FILLERS = frozenset({"from", "great", "little", "that", "with"})


def words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text).casefold()
    if not letters.isascii():
        letters = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", letters)


def spoken(name: str) -> str:
    """The same for two spellings of one name."""
    parts = words(name)
    if len(parts) > 1 and parts[0] in _ARTICLES:
        del parts[0]
    return "".join(parts) or name


def telling_words(name: str) -> list[str]:
    return [word for word in words(name) if len(word) >= _TELLING_LETTERS and word not in _FILLERS]


class Wording:
    """A clue, ready to be searched for names."""

    def __init__(self, clue: str) -> None:
        parts = words(clue)
        self._letters = "".join(parts)
        self._breaks = {0, *accumulate(map(len, parts))}

    def says(self, name: str) -> bool:
        """Whole words only: "witches" and "snow-man" count, but "switch" does not."""
        said = spoken(name)
        plural = said + ("es" if said.endswith(("s", "x", "z", "h", "o")) else "s")
        forms = [said, plural, said + "s", re.sub("y$", "ies", said)]
        return any(
            self._letters.startswith(form, start) and start + len(form) in self._breaks
            for form in forms
            if form in self._letters
            for start in self._breaks
        )
