"""Shaped text in a PDF, as Type 3 fonts in which one character is a whole cluster.

ReportLab embeds only TrueType outlines, and most Chinese, Japanese and Korean fonts have
PostScript ones. This takes any that HarfBuzz can draw, and the text can still be searched.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from holder.cards.typesetting.direction import is_right_to_left

if TYPE_CHECKING:
    from holder.cards.typesetting.shaping import Cluster

# Some readers take a low code for a space or a control, whatever it maps to.
_FIRST_CODE, _LAST_CODE = 0x22, 0xFF
_CODES_PER_FONT = _LAST_CODE - _FIRST_CODE + 1
# Poppler takes a Type 3 font's size from the width of its "m", and joins only words of one size.
_M_WIDTH = 600
_PAIRS_PER_BLOCK = 100
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange
<00> <FF>
endcodespacerange
{blocks}
endcmap CMapName currentdict /CMap defineresource pop end end"""


class OutlineFont:
    def __init__(self) -> None:
        self._fonts: list[dict[Cluster, int]] = [{}]
        self._latest_font: dict[Cluster, int] = {}

    def show(self, clusters: "Sequence[Cluster]", size_pt: float) -> str:
        """The operators that print one line."""
        if is_right_to_left("".join(cluster.text for cluster in clusters)):
            # Some readers jumble such a line if its font changes.
            new = [each for each in dict.fromkeys(clusters) if each not in self._fonts[-1]]
            if len(self._fonts[-1]) + len(new) > _CODES_PER_FONT:
                self._fonts.append({})
            self._add(clusters)
        else:
            self._add(each for each in clusters if each not in self._latest_font)
        return " ".join(
            f"/Shaped{font} {size_pt:g} Tf "
            f"<{bytes(self._fonts[font][cluster] for cluster in run).hex()}> Tj"
            for font, run in groupby(clusters, key=self._latest_font.__getitem__)
        )

    def embed(self, canvas: Canvas) -> None:
        document = canvas._doc  # type: ignore[attr-defined]  # there is no public way to add a font
        drawings = {each: _stream(document, _drawing(each)) for each in self._latest_font}
        for number, codes in enumerate(filter(None, self._fonts)):
            font = _font(document, codes, [drawings[cluster] for cluster in codes])
            document.idToObject[pdfdoc.BasicFonts].dict[f"Shaped{number}"] = font

    def _add(self, clusters: "Iterable[Cluster]") -> None:
        for cluster in clusters:
            if cluster not in self._fonts[-1] and len(self._fonts[-1]) == _CODES_PER_FONT:
                self._fonts.append({})
            self._fonts[-1].setdefault(cluster, _FIRST_CODE + len(self._fonts[-1]))
            self._latest_font[cluster] = len(self._fonts) - 1


def _stream(document: Any, content: str) -> object:
    return document.Reference(pdfdoc.PDFStream(content=content, filters=[pdfdoc.PDFZCompress]))


def _font(document: Any, codes: "dict[Cluster, int]", drawings: list[object]) -> object:
    named = {"m": _stream(document, f"{_M_WIDTH} 0 0 0 0 0 d1")}
    named |= {f"cluster{index}": drawing for index, drawing in enumerate(drawings)}
    differences = pdfdoc.PDFArray([_FIRST_CODE - 1, *(f"/{name}" for name in named)])
    lefts, bottoms, rights, tops = zip(*(cluster.ink() for cluster in codes), strict=True)
    font = {
        "Type": "/Font",
        "Subtype": "/Type3",
        "FontBBox": pdfdoc.PDFArray([min(lefts), min(bottoms), max(rights), max(tops)]),
        "FontMatrix": pdfdoc.PDFArray([0.001, 0, 0, 0.001, 0, 0]),
        "FirstChar": _FIRST_CODE - 1,
        "LastChar": _FIRST_CODE + len(codes) - 1,
        "Widths": pdfdoc.PDFArray([_M_WIDTH, *(cluster.advance for cluster in codes)]),
        "Encoding": pdfdoc.PDFDictionary({"Type": "/Encoding", "Differences": differences}),
        "CharProcs": pdfdoc.PDFDictionary(named),
        "Resources": pdfdoc.PDFDictionary({}),
        "ToUnicode": _stream(document, _to_unicode(codes)),
    }
    return document.Reference(pdfdoc.PDFDictionary(font))


def _to_unicode(codes: "dict[Cluster, int]") -> str:
    pairs = [f"<{n:02X}> <{each.text.encode('utf-16-be').hex()}>\n" for each, n in codes.items()]
    blocks = (pairs[at : at + _PAIRS_PER_BLOCK] for at in range(0, len(pairs), _PAIRS_PER_BLOCK))
    return _TO_UNICODE.format(
        blocks="\n".join(f"{len(block)} beginbfchar\n{''.join(block)}endbfchar" for block in blocks)
    )


def _drawing(cluster: "Cluster") -> str:
    steps = [f"{cluster.advance} 0 {' '.join(map(str, cluster.ink()))} d1"]
    for glyph in cluster.glyphs:
        if outline := cluster.face.outline(*glyph):
            steps += (*outline, "f")
    return "\n".join(steps)
