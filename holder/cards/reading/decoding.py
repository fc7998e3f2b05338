"""Bytes to text. Spreadsheets save CSV in old code pages, and the file does not say which."""

import codecs
import re
import unicodedata
from itertools import islice, pairwise
from pathlib import Path

from holder.cards.problems import DeckError, Flaw, Problem, quoted

# UTF-32 comes first, as its little-endian mark begins with UTF-16's.
_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
# The likeliest first, since that one wins a draw.
_USUAL_PAGES = {
    "cp1252": "Windows Western",
    "mac_roman": "Mac Roman",
    "cp1250": "Windows Central European",
    "cp1251": "Windows Cyrillic",
    "cp850": "DOS Western",
}
_LATIN_PAGES = {"cp1254": "Windows Turkish", "cp1257": "Windows Baltic"}
_OTHER_SCRIPTS = {
    "cp1251": "Windows Cyrillic",
    "koi8-r": "KOI8 Cyrillic",
    "cp1253": "Windows Greek",
    "cp1255": "Windows Hebrew",
    "cp1256": "Windows Arabic",
    "cp874": "Windows Thai",
    "cp932": "Shift JIS",
    "euc_jis_2004": "EUC-JP",
    "gb18030": "GB 18030",
    "big5hkscs": "Big5",
    "cp949": "Windows Korean",
}
_CODE_PAGES = _USUAL_PAGES | _LATIN_PAGES | _OTHER_SCRIPTS
# The second byte of a Chinese or Japanese letter may look like ASCII.
_WORD_BYTES = re.compile(rb"(?:[\x80-\xff][@-~]?|[A-Za-z])+")
_SAMPLE_WORDS = 2000
_TELLING_WORDS = 5
# Few Latin words, even in Czech, have so little ASCII.
_NOT_LATIN = re.compile(rb"(?:[\x80-\xff][@-~]?){3,}")
_INSIDE_WORDS = "’–—…\N{NO-BREAK SPACE}"
_BESIDE_WORDS = _INSIDE_WORDS + "\N{LEFT SINGLE QUOTATION MARK}“”„«»¡¿°£€½×"


def decode(path: Path, data: bytes) -> tuple[str, Problem | None]:
    """Return the text, with plain line ends, and a warning if its encoding is a guess."""
    encoding = _unicode_encoding(data)
    text, warning = _attempt(data, encoding), None
    if text is None and encoding == "utf-8" and b"\0" not in data[:16]:
        text, warning = _read_code_page(path, data)
    if text is None or "\0" in text[:16]:
        raise DeckError(path, Flaw.BINARY)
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


def _read_code_page(path: Path, data: bytes) -> tuple[str, Problem]:
    words = (match[0] for match in _WORD_BYTES.finditer(data))
    sample = list(islice((w for w in words if not w.isascii()), _SAMPLE_WORDS))
    page = _guess_code_page(data, sample)
    if page is None:
        raise DeckError(path, Flaw.UNKNOWN_ENCODING)
    example = max(sample[:10], key=lambda word: sum(byte > 127 for byte in word))
    values = {"encoding": _CODE_PAGES[page], "text": quoted(example.decode(page, "replace"))}
    return data.decode(page), Problem(Flaw.GUESSED_ENCODING, values=values)


def _guess_code_page(data: bytes, sample: list[bytes]) -> str | None:
    """chardet tells scripts apart, but alone it misreads one Père Noël in an English deck."""
    readable = [page for page in _CODE_PAGES if _attempt(data, page)]
    words = [word[:40] for word in sample]

    def oddness(page: str) -> int:
        return sum(_oddness(word.decode(page, "replace")) for word in words)

    long = [word for word in words if len(word) > 3]
    if sum(bool(_NOT_LATIN.fullmatch(word)) for word in long) > len(long) / 2:
        return _likeliest(b" ".join(sample), [page for page in readable if page in _OTHER_SCRIPTS])
    page = min((page for page in readable if page in _USUAL_PAGES), key=oddness)
    if len(set(words)) >= _TELLING_WORDS:
        rival = _likeliest(data, [each for each in readable if each not in _OTHER_SCRIPTS])
        if rival and oddness(rival) <= oddness(page) + len(words) // 10:
            return rival
    return page if oddness(page) <= max(len(words), _TELLING_WORDS) else None


def _likeliest(data: bytes, pages: list[str]) -> str | None:
    import chardet

    if not pages:
        return None
    found = chardet.detect(
        data, include_encodings=pages, no_match_encoding=pages[0], compat_names=False
    )
    name = codecs.lookup(found["encoding"] or "ascii").name
    return next((page for page in pages if codecs.lookup(page).name == name), None)


def _oddness(word: str) -> int:
    """Count the signs that a word was read in the wrong code page."""
    core = word.strip(_BESIDE_WORDS)
    letters = [letter for letter in core if letter.isalpha()]
    scripts = {unicodedata.name(letter, "?").split()[0] for letter in letters}
    symbols = sum(not letter.isalpha() and letter not in _INSIDE_WORDS for letter in core)
    late_capitals = sum(first.islower() and second.isupper() for first, second in pairwise(core))
    only_accents = scripts == {"LATIN"} and len(letters) > 2 and not any(map(str.isascii, letters))
    return symbols + late_capitals + (len(scripts) > 1) + only_accents
