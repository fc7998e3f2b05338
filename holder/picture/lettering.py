"""Text as one-bit pictures: luma's 5 by 7 font for small print, and Source Sans for the rest."""

from collections.abc import Callable
from functools import cache, lru_cache

import font_source_sans_pro
from luma.core.legacy.font import LCD_FONT
from PIL import Image, ImageDraw, ImageFont

ROW_PX = 8
_SPACE_PX = 2
_SMALLEST_LARGE_PX = 13
# At this size Source Sans is as tall as the small font, which has only ASCII.
_ACCENTED_PX = 10


def small(text: str, width_px: int) -> Image.Image:
    return _shortened(text, width_px, _small)


@lru_cache(maxsize=64)
def large(text: str, width_px: int, height_px: int) -> Image.Image:
    """As large as will fit."""
    sizes = range(height_px * 3 // 2, _SMALLEST_LARGE_PX, -2)
    for size_px in sizes:
        left, top, right, bottom = _font("Bold", size_px).getbbox(text, mode="1")
        if right - left <= width_px and bottom - top <= height_px:
            return _large(text, size_px)
    if height_px < _SMALLEST_LARGE_PX:
        return small(text, width_px)
    return _shortened(text, width_px, lambda part: _large(part, _SMALLEST_LARGE_PX))


def _shortened(text: str, width_px: int, draw: Callable[[str], Image.Image]) -> Image.Image:
    picture = draw(text)
    while picture.width > width_px and text:
        text = text[:-1].rstrip()
        picture = draw(text + ".")
    return picture


@lru_cache(maxsize=256)
def _small(text: str) -> Image.Image:
    glyphs = [_glyph(letter) for letter in text]
    picture = Image.new("1", (max(0, sum(glyph.width + 1 for glyph in glyphs) - 1), ROW_PX))
    left = 0
    for glyph in glyphs:
        picture.paste(glyph, (left, 0))
        left += glyph.width + 1
    return picture


@cache
def _glyph(letter: str) -> Image.Image:
    if letter.isascii():
        columns = Image.frombytes("1", (8, 8), bytes(LCD_FONT[ord(letter)]), "raw", "1;R")
        glyph = columns.transpose(Image.Transpose.TRANSPOSE)
    else:
        glyph = _accented(letter)
    box = glyph.getbbox()
    return glyph.crop((box[0], 0, box[2], ROW_PX)) if box else Image.new("1", (_SPACE_PX, ROW_PX))


def _accented(letter: str) -> Image.Image:
    glyph = Image.new("1", (2 * ROW_PX, 2 * ROW_PX))
    font = _font("Regular", _ACCENTED_PX)
    ImageDraw.Draw(glyph).text((2, 11), letter, fill=1, font=font, anchor="ls")
    box = glyph.getbbox()
    # An accented capital is too tall for a row, and is squeezed into one.
    tall = glyph.crop((0, min(4, box[1]) if box else 4, glyph.width, 12))
    return tall.resize((glyph.width, ROW_PX), Image.Resampling.NEAREST)


def _large(text: str, size_px: int) -> Image.Image:
    font = _font("Bold", size_px)
    left, top, right, bottom = map(int, font.getbbox(text, mode="1"))
    picture = Image.new("1", (right - left, bottom - top))
    ImageDraw.Draw(picture).text((-left, -top), text, fill=1, font=font)
    return picture


@lru_cache(maxsize=4)
def _font(weight: str, size_px: int) -> ImageFont.FreeTypeFont:
    path = f"{font_source_sans_pro.font_directory}/SourceSansPro-{weight}.otf"
    # The basic engine draws the same pixels whether or not the system has libraqm.
    return ImageFont.truetype(path, size_px, layout_engine=ImageFont.Layout.BASIC)
