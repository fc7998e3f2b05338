"""Which script a letter is in, where a line of it may break, and which font would print it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

HAN, HANGUL = "CJK", "HANGUL"
_WRITTEN_WITH_HAN = {"HIRAGANA", "KATAKANA", "IDEOGRAPHIC", "BOPOMOFO", "HALFWIDTH", "FULLWIDTH"}
_NOT_SCRIPTS = {"MODIFIER", "COMBINING", "MATHEMATICAL", "VARIATION", "SUPERSCRIPT"}
_BUILT_IN_SCRIPTS = {"LATIN", "GREEK", "CYRILLIC"}

# Chinese and Japanese, as the inside of a character class.
UNSPACED = "\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f\U00020000-\U0003ffff"
_NEVER_FIRST = (
    r"!?:;»,.)\]”’…%"
    "、。・ー々」』】〉》ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
    "\uff01\uff09\uff0c\uff0e\uff1a\uff1b\uff1f\uff5e\uff9e\uff9f"
)
_NEVER_LAST = r"«(\[“「『【〈《" + "\uff08"
_ALLOWED = f"(?<![{_NEVER_LAST}])(?![{_NEVER_FIRST} ])"
# French spaces its punctuation, which must stay with its word. No letter is left alone at the end.
_USUAL = f"(?<= )(?<!« )(?![!?:;»])|(?:(?<=[{UNSPACED}])|(?=[{UNSPACED}])){_ALLOWED}(?!.\\W?$)"
# Thai's words cannot be found without a dictionary, so it breaks before a likely syllable.
_THAI_SYLLABLE = "(?<![เ-ไ])(?:(?=[เ-ไ])|(?<![หอ])(?![รลว])(?=[ก-ฮ][\u0e30-\u0e39]))"
_AT_NEED = f"(?:(?<=\\w[-\u2010–—/,;·\u05be])(?!\\d)|(?<=[가-힣])|{_THAI_SYLLABLE}){_ALLOWED}"
_BREAKS = re.compile(_USUAL), re.compile(f"{_USUAL}|{_AT_NEED}")


def ways_to_split(text: str) -> Iterable[list[str]]:
    """Pieces that may end a line, each with its space: between words, then also at hyphens."""
    return ([piece for piece in breaks.split(text) if piece] for breaks in _BREAKS)


@cache
def script_of(letter: str) -> str:
    """Empty for what all scripts share: digits, punctuation and symbols."""
    if unicodedata.category(letter)[0] not in "LM":
        return ""
    script = re.split("[ -]", unicodedata.name(letter, ""))[0]
    return HAN if script in _WRITTEN_WITH_HAN else "" if script in _NOT_SCRIPTS else script


def needs_own_font(script: str) -> bool:
    return bool(script) and script not in _BUILT_IN_SCRIPTS


def han_language(letters: Iterable[str]) -> str:
    """Japan, Korea, China and Taiwan draw the same characters differently."""
    text = "".join(letters)
    if re.search("[ぁ-ヺ]", text):
        return "ja"
    if re.search("[가-힣]", text):
        return "ko"
    simplified, traditional = (len(text.encode(page, "ignore")) for page in ("gb2312", "big5"))
    return "zh-Hant" if traditional > simplified else "zh-Hans"


def font_to_install(script: str) -> tuple[str, str]:
    """Its name, and its Debian package."""
    if script in (HAN, HANGUL):
        return "Noto Sans CJK", "fonts-noto-cjk"
    return f"Noto Sans {script.title()}", "fonts-noto-core"
