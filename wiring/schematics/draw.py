"""Draws a sheet as SVG with schemdraw."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import schemdraw
from schemdraw import elements
from schemdraw.segments import SegmentText

from wiring.circuit import GROUND, UNUSED
from wiring.parts import Kind
from wiring.schematics.sheet import LEAD, NetTerminal, Point, Schematic, Side, Symbol

_GREY = "#555555"
_BLUE = "#0b5394"
_SMALL = 9
_INLINE: dict[Kind, Callable[[], Any]] = {
    Kind.RESISTOR: elements.ResistorIEC,
    Kind.CAPACITOR: elements.Capacitor,
    Kind.ELECTROLYTIC: partial(elements.Capacitor2, polar=True),
    Kind.TRIMMER: elements.PotentiometerIEC,
    Kind.DIODE: elements.Diode,
    Kind.LED: elements.LED,
    Kind.DISC: elements.Crystal,
    Kind.COIL: elements.Inductor2,
    Kind.BUZZER: elements.Source,
    Kind.FUSE: elements.FuseIEC,
}
# Each symbol with its anchors, in the order of the part's pins.
_TRANSISTORS: dict[Kind, tuple[Callable[[], Any], tuple[str, ...]]] = {
    Kind.NPN: (elements.BjtNpn, ("collector", "base", "emitter")),
    Kind.PNP: (elements.BjtPnp, ("collector", "base", "emitter")),
    Kind.MOSFET: (lambda: elements.NFet(bulk=True).reverse(), ("drain", "gate", "source")),
}
_ALIGNMENTS: dict[float, Literal["left", "center", "right"]] = {1: "left", 0: "center", -1: "right"}
_OUTWARDS: dict[Side, Point] = {"left": (-1, 0), "right": (1, 0), "top": (0, 1), "bottom": (0, -1)}
_OPPOSITE: dict[Side, Side] = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}


def draw(sheet: Schematic) -> str:
    page = _Page(sheet)
    shapes = {
        "inline": page.inline,
        "transistor": page.transistor,
        "op amp": page.op_amp,
        "box": page.box,
    }
    for symbol in sheet.symbols:
        shapes[symbol.shape](symbol)
    for segment in sheet.segments:
        page.line(*segment)
    for at in sheet.junctions():
        page.add(elements.Dot(radius=0.1).at(at))
    for terminal in sheet.terminals:
        page.terminal(terminal)
    for at, text in sheet.notes:
        page.text(text, at, "right", gap=0, colour=_GREY)
    return page.finish()


class _Page:
    def __init__(self, sheet: Schematic) -> None:
        self._sheet = sheet
        self._drawing: Any = schemdraw.Drawing(canvas="svg", show=False)
        self._drawing.config(inches_per_unit=0.4, lw=1.4, bgcolor="white", margin=1)

    def add(self, element: Any) -> Any:
        return self._drawing.add(element)

    def line(self, start: Point, end: Point) -> None:
        if start != end:
            self.add(elements.Line().endpoints(start, end))

    def text(
        self,
        text: str,
        at: Point,
        side: Side | None,
        gap: float,
        size: int = 11,
        colour: str = "black",
    ) -> None:
        """Lines of text, a gap away to one side of a point, or centred on it."""
        across, up = _OUTWARDS[side] if side else (0, 0)
        lines, leading = text.split("\n"), size * 0.044
        middle = at[1] + up * (gap + len(lines) * leading / 2)
        label = elements.Element().right().at((0, 0))
        for row, line in enumerate(lines):
            # Placed by the baseline, the one alignment that all SVG viewers agree on.
            baseline = middle + ((len(lines) - 1) / 2 - row - 0.3) * leading
            start = (at[0] + across * gap, baseline)
            label.segments.append(
                SegmentText(
                    start, line, align=(_ALIGNMENTS[across], "base"), fontsize=size, color=colour
                )
            )
        self.add(label)

    def inline(self, symbol: Symbol) -> None:
        start, end, *wiper = symbol.pins.values()
        placed = self.add(_INLINE[symbol.kind]().endpoints(start, end))
        for at in wiper:
            self.line(tuple(placed.tap), at)
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        wide = symbol.kind in (Kind.BUZZER, Kind.LED, Kind.DISC)
        self.text(f"{symbol.reference}\n{symbol.label}", middle, symbol.side, 0.7 if wide else 0.4)
        if symbol.kind is Kind.BUZZER:
            self.text("+", (start[0], start[1] - 0.7), "right", 0.15)

    def transistor(self, symbol: Symbol) -> None:
        make, anchors = _TRANSISTORS[symbol.kind]
        (x, _), (_, y), _ = symbol.pins.values()
        placed = self.add(make().right().anchor("center").at((x, y)))
        for anchor, at in zip(anchors, symbol.pins.values(), strict=True):
            self.line(tuple(placed.absanchors[anchor]), at)
        self.text(f"{symbol.reference}\n{symbol.label}", (x, y), "right", 0.5)
        for pin, at in symbol.pins.items():
            self.text(pin, at, "top" if at[1] == y else "left", 0.15, _SMALL)

    def op_amp(self, symbol: Symbol) -> None:
        _, (x, _), (_, y) = symbol.pins.values()
        placed = self.add(elements.Opamp().right().scale(1.2).anchor("in1").at((x + 0.6, y + 0.75)))
        for anchor, (pin, at) in zip(("in1", "in2", "out"), symbol.pins.items(), strict=True):
            self.line(tuple(placed.absanchors[anchor]), at)
            self.text(
                pin, (at[0] + (-0.35 if anchor == "out" else 0.25), at[1]), "top", 0.05, _SMALL
            )
        self.text(symbol.reference + symbol.unit, (x + 2.5, y - 1.2), None, 0)

    def box(self, symbol: Symbol) -> None:
        (left, bottom), (right, top) = symbol.corners
        self.add(elements.Rect((left, bottom), (right, top)).right().at((0, 0)))
        self.text(
            f"{symbol.reference}\n{symbol.label}", ((left + right) / 2, (bottom + top) / 2), None, 0
        )
        for pin, (x, y) in symbol.pins.items():
            upright: Side = "top" if y > top else "bottom"
            side: Side = "left" if x < left else "right" if x > right else upright
            edge = (min(max(x, left), right), min(max(y, bottom), top))
            self.line(edge, (x, y))
            self.text(symbol.pin_names[pin], edge, _OPPOSITE[side], 0.15, _SMALL)
            if pin.isdigit():
                middle = ((edge[0] + x) / 2, (edge[1] + y) / 2)
                self.text(pin, middle, "right" if side is upright else "top", 0.1, _SMALL)
            if self._sheet.circuit[symbol.reference].net_by_pin[pin] == UNUSED:
                self.text("unconnected", (x, y), side, LEAD / 4, _SMALL, _GREY)

    def terminal(self, terminal: NetTerminal) -> None:
        if terminal.text:
            self.add(elements.Dot(radius=0.13, open=True).at(terminal.at).color(_BLUE))
            self.text(terminal.text, terminal.at, terminal.side, 0.3, colour=_BLUE)
        elif terminal.net == GROUND:
            self.add(elements.Ground().right().at(terminal.at))
        else:
            rail: Callable[[], Any] = elements.Vdd
            self.add(rail().right().at(terminal.at))
            self.text(terminal.net, terminal.at, "top", 0.5, colour=_BLUE)

    def finish(self) -> str:
        bounds = self._drawing.get_bbox()
        self.text(self._sheet.title, (bounds.xmin, bounds.ymax + 0.8), "right", 0, size=15)
        svg: str = self._drawing.get_imagedata("svg").decode()
        # schemdraw's background is a CSS style, which some viewers ignore.
        x, y, width, height = svg.split('viewBox="')[1].split('"')[0].split()
        paper = f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="white"/>'
        return svg.replace(">", f">{paper}", 1)
