"""Writes a KiCad schematic. Places are in steps of 1.27 mm, with y downwards."""

from collections import Counter
from itertools import pairwise
from typing import Literal

from wiring.board.fitted import Fitted
from wiring.board.libraries import library_symbol
from wiring.board.sexpr import Node, Text, child, children, identity, numbers
from wiring.circuit import GROUND, MOTOR_5V, NANO_5V, PI_3V3, PI_5V
from wiring.part_numbers import NUMBERS
from wiring.schematics.sheet import touches

PROJECT = "clue-holder"
TITLE_BLOCK: Node = [
    "title_block",
    ["title", Text("Clue holder board")],
    ["rev", Text("A")],
    ["comment", 1, Text("Simulated and checked, but not built. See docs/wiring.md.")],
]

Spot = tuple[float, float]
Turn = Literal["none", "left", "right", "flip x", "flip y"]

_STEP_MM = 1.27
_STUB = 2
_RAILS = dict.fromkeys((MOTOR_5V, NANO_5V, PI_5V, PI_3V3), "power:VCC") | {GROUND: "power:GND"}
# KiCad's angle and mirror, and where they send a symbol's x and y, which runs upwards.
_TURNS: dict[Turn, tuple[int, str, Spot, Spot]] = {
    "none": (0, "", (1, 0), (0, -1)),
    "left": (90, "", (0, -1), (-1, 0)),
    "right": (270, "", (0, 1), (1, 0)),
    "flip x": (0, "x", (1, 0), (0, 1)),
    "flip y": (0, "y", (-1, 0), (0, -1)),
}
_OUTWARDS = {0: (-1, 0), 90: (0, -1), 180: (1, 0), 270: (0, 1)}


class KiCadSheet:
    """A pin that no wire reaches gets its net's label or rail, or else a cross."""

    def __init__(self, fitted: dict[str, Fitted]) -> None:
        self.origin: Spot = (0, 0)
        self._fitted = fitted
        self._items: list[Node] = []
        self._symbols: set[str] = set()
        self._pins: dict[str, tuple[Spot, Spot]] = {}
        self._wires: list[tuple[Spot, Spot]] = []

    def block(self, title: str, at: Spot, size: Spot, note: str = "") -> None:
        """A titled frame. The places that follow are from its top left corner."""
        self.origin = at
        corners = [["start", *_mm(at)], ["end", *_mm(self._spot(size))]]
        self._add("rectangle", *corners, ["stroke", ["width", 0], ["type", "dash"]])
        self._text(title, (1.5, 2.5), 2.0)
        if note:
            self._text(note, (1.5, size[1] - 1.5), 1.27)

    def place(
        self, reference: str, at: Spot, turn: Turn = "none", name_at: Spot | None = None
    ) -> None:
        """`name_at` is the middle of the reference and value, from the symbol's own place."""
        part, (x, y) = self._fitted[reference], self._spot(at)
        symbol, footprint = part.package
        _, _, across, up = _TURNS[turn]

        def turned(right: float, above: float) -> Spot:
            return right * across[0] + above * up[0], right * across[1] + above * up[1]

        for unit in children(library_symbol(symbol), "symbol"):
            for pin in children(unit, "pin"):
                right, above, angle = numbers(pin, "at")
                dx, dy = turned(round(right / _STEP_MM), round(above / _STEP_MM))
                key = f"{reference}.{child(pin, 'number')[1]}"
                self._pins[key] = (x + dx, y + dy), turned(*_OUTWARDS[int(angle)])
        is_level = self._pins[f"{reference}.1"][0][1] == y
        dx, dy = name_at or ((0, -3.2) if is_level else (2.2 + 0.45 * max(len(part.value), 4), 0))
        fields = {
            "Reference": (reference, (x + dx, y + dy - 0.8)),
            "Value": (part.value, (x + dx, y + dy + 0.8)),
            "Footprint": (footprint, None),
            "Part number": (NUMBERS.get(part.part, ""), None),
        }
        self._symbol(symbol, (x, y), turn, fields)

    def wire(self, *points: Spot | str) -> None:
        """Through places and pins such as "R1.2". Between two out of line, level first."""
        for start, end in pairwise(map(self._spot, points)):
            legs = pairwise((start, (end[0], start[1]), end))
            self._wires += [leg for leg in legs if leg[0] != leg[1]]

    def name(self, pin: str, at: Spot, outwards: Spot = (1, 0)) -> None:
        """Shows the net of that pin on a wire."""
        self._terminal(self._net(pin), self._spot(at), outwards)

    def supply(self, net: str, at: Spot) -> None:
        """Tells the rule check that this rail is fed from outside."""
        self.wire(at, (at[0] + 5, at[1]))
        self._terminal(net, self._spot(at), (0, 1) if net == GROUND else (0, -1))
        fields = {"Reference": (f"#FLG{len(self._items)}", None), "Value": ("PWR_FLAG", None)}
        self._symbol("power:PWR_FLAG", self._spot((at[0] + 5, at[1])), "none", dict(fields))

    def finish(self) -> Node:
        self._end_loose_pins()
        pin_spots = {at for at, _ in self._pins.values()}
        stops = pin_spots | {end for wire in self._wires for end in wire}
        # KiCad joins wires only at their ends.
        pieces = {
            piece
            for wire in self._wires
            for piece in pairwise(sorted(at for at in stops if touches(at, wire)))
        }
        for start, end in sorted(pieces):
            self._add("wire", ["pts", ["xy", *_mm(start)], ["xy", *_mm(end)]])
        ways = Counter([*pin_spots, *(end for piece in pieces for end in piece)])
        for at in sorted(at for at, count in ways.items() if count > 2):
            self._add("junction", ["at", *_mm(at)])
        return [
            "kicad_sch",
            ["version", 20250114],
            ["generator", Text(PROJECT)],
            ["uuid", identity("sheet")],
            ["paper", Text("A3")],
            TITLE_BLOCK,
            ["lib_symbols", *map(library_symbol, sorted(self._symbols))],
            *self._items,
            ["sheet_instances", ["path", Text("/"), ["page", Text("1")]]],
        ]

    def _end_loose_pins(self) -> None:
        for pin, (at, outwards) in self._pins.items():
            if not self._net(pin):
                self._add("no_connect", ["at", *_mm(at)])
            elif not any(touches(at, wire) for wire in self._wires):
                # A rail's name needs room beside its neighbours' labels.
                is_crowded = self._net(pin) in _RAILS and pin.startswith("J")
                across = 4 * _STUB if is_crowded else _STUB
                end = at[0] + across * outwards[0], at[1] + _STUB * outwards[1]
                self._wires.append((at, end))
                self._terminal(self._net(pin), end, outwards)

    def _net(self, pin: str) -> str:
        reference, pad = pin.split(".")
        return self._fitted[reference].nets.get(pad, "")

    def _spot(self, point: Spot | str) -> Spot:
        if isinstance(point, str):
            return self._pins[point][0]
        return self.origin[0] + point[0], self.origin[1] + point[1]

    def _terminal(self, net: str, at: Spot, outwards: Spot) -> None:
        if net not in _RAILS:
            angle, side = (180, "right") if outwards[0] < 0 else (0, "left")
            self._add("label", Text(net), ["at", *_mm(at), angle], _effects(1.27, side, "bottom"))
            return
        sideways = outwards[0] * (-1 if net == GROUND else 1)
        turn: Turn = "right" if sideways > 0 else "left" if sideways < 0 else "none"
        name_at = (at[0] + 4 * outwards[0], at[1]) if sideways else (at[0], at[1] - 3)
        fields = {
            "Reference": (f"#PWR{len(self._items)}", None),
            "Value": (net, None if net == GROUND else name_at),
        }
        self._symbol(_RAILS[net], at, turn, fields)

    def _symbol(
        self, symbol: str, at: Spot, turn: Turn, fields: dict[str, tuple[str, Spot | None]]
    ) -> None:
        """A field with no place is hidden."""
        angle, mirror, _, _ = _TURNS[turn]
        reference = Text(fields["Reference"][0])
        path = ["path", Text(f"/{identity('sheet')}"), ["reference", reference], ["unit", 1]]
        self._symbols.add(symbol)
        self._items.append([
            "symbol", ["lib_id", Text(symbol)], ["at", *_mm(at), angle],
            *([["mirror", mirror]] if mirror else []),
            ["unit", 1], ["in_bom", "yes"], ["on_board", "yes"], ["uuid", identity(reference)],
            *(
                ["property", Text(name), Text(text), ["at", *_mm(spot or at), angle % 180],
                 [*_effects(1.27), ["hide", "no" if spot else "yes"]]]
                for name, (text, spot) in fields.items()
            ),
            ["instances", ["project", Text(PROJECT), path]],
        ])  # fmt: skip

    def _text(self, text: str, at: Spot, size_mm: float) -> None:
        self._add("text", Text(text), ["at", *_mm(self._spot(at)), 0], _effects(size_mm, "left"))

    def _add(self, *item: object) -> None:
        self._items.append([*item, ["uuid", identity(repr(item))]])


def _mm(at: Spot) -> Spot:
    return at[0] * _STEP_MM, at[1] * _STEP_MM


def _effects(size_mm: float, *justify: str) -> Node:
    font = ["font", ["size", size_mm, size_mm]]
    return ["effects", font, *([["justify", *justify]] if justify else [])]
