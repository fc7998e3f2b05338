"""Bytes to text. Spreadsheets save CSV in old code pages, and the file does not say which."""

import codecs
import re
import unicodedata
from itertools import islice, pairwise
from pathlib import Path

from holder.cards.card import quoted
from holder.errors import BadFileError

# UTF-32 comes first, as its little-endian mark begins with UTF-16's.
_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
# The likeliest first, since that one wins a draw.
_CODE_PAGES = {
    "cp1252": "Windows Western",
    "mac_roman": "Mac Roman",
    "cp1250": "Windows Central European",
    "cp1251": "Windows Cyrillic",
    "cp850": "DOS Western",
}
_WORD_BYTES = re.compile(rb"[A-Za-z\x80-\xff]+")
_SAMPLE_WORDS = 2000
_INSIDE_WORDS = "’–—…\N{NO-BREAK SPACE}"
_BESIDE_WORDS = _INSIDE_WORDS + "\N{LEFT SINGLE QUOTATION MARK}“”„«»¡¿°£€½×"
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def decode(path: Path, data: bytes) -> tuple[str, str | None]:
    """Return the text, with plain line ends, and a warning if its encoding is a guess."""
    if data.startswith(_WORKBOOK_MARKS):
        raise BadFileError(path, "is a workbook or an archive; save the sheet as CSV")
    encoding = _unicode_encoding(data)
    text, warning = _attempt(data, encoding), None
    if text is None and encoding == "utf-8":
        text, warning = _guess_code_page(data)
    if text is None or "\0" in text[:16]:
        raise BadFileError(path, "is not a text file; save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n"), warning


def _unicode_encoding(data: bytes) -> str:
    for marks, encoding in _MARKS.items():
        if data.startswith(marks):
            return encoding
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    if 0 in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _guess_code_page(data: bytes) -> tuple[str, str]:
    words = (match[0] for match in _WORD_BYTES.finditer(data))
    sample = [word[:40] for word in islice((w for w in words if not w.isascii()), _SAMPLE_WORDS)]
    readings = {page: text for page in _CODE_PAGES if (text := _attempt(data, page))}
    page = min(readings, key=lambda page: sum(_oddness(word.decode(page)) for word in sample))
    return readings[page], (
        f"is not UTF-8, so it was read as {_CODE_PAGES[page]}; "
        f"if {quoted(sample[0].decode(page))} looks wrong, save it as UTF-8"
    )


def _oddness(word: str) -> int:
    """Count the signs that a word was read in the wrong code page."""
    core = word.strip(_BESIDE_WORDS)
    letters = [letter for letter in core if letter.isalpha()]
    scripts = {unicodedata.name(letter).split()[0] for letter in letters}
    symbols = sum(not letter.isalpha() and letter not in _INSIDE_WORDS for letter in core)
    late_capitals = sum(first.islower() and second.isupper() for first, second in pairwise(core))
    only_accents = scripts == {"LATIN"} and len(letters) > 2 and not any(map(str.isascii, letters))
    return symbols + late_capitals + (len(scripts) > 1) + only_accents
