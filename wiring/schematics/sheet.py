"""A schematic as plain data, so that its connections can be checked without drawing it.

Coordinates are multiples of a quarter, which floats hold exactly, and y runs upwards.
"""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from wiring.circuit import Circuit
from wiring.parts import Kind, Part

Point = tuple[float, float]
Side = Literal["left", "right", "top", "bottom"]

LEAD = 0.75
OP_AMP_PINS = {
    "A": ("2", "3", "1"),
    "B": ("6", "5", "7"),
    "C": ("9", "10", "8"),
    "D": ("13", "12", "14"),
}


@dataclass(frozen=True)
class Symbol:
    shape: Literal["inline", "transistor", "op amp", "box"]
    reference: str
    kind: Kind
    label: str
    pins: dict[str, Point]
    side: Side = "right"
    """Where its label goes."""
    unit: str = ""
    corners: tuple[Point, ...] = ()
    pin_names: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class NetTerminal:
    """A rail, a ground or a named port. All those of one net are joined."""

    net: str
    at: Point
    text: str = ""
    side: Side = "right"


@dataclass
class Schematic:
    circuit: Circuit = field(repr=False)
    title: str
    symbols: list[Symbol] = field(default_factory=list)
    segments: list[tuple[Point, Point]] = field(default_factory=list)
    terminals: list[NetTerminal] = field(default_factory=list)
    notes: list[tuple[Point, str]] = field(default_factory=list)

    def inline(self, reference: str, start: Point, end: Point, side: Side | None = None) -> None:
        """From the part's first pin to its last. A trimmer stands upright, wiper to the right."""
        part = self._part(reference)
        pins = {part.pins[0]: start, part.pins[-1]: end}
        if part.kind is Kind.TRIMMER:
            pins["wiper"] = (start[0] + 1, (start[1] + end[1]) / 2)
        side = side or ("top" if start[1] == end[1] else "right")
        self.symbols.append(Symbol("inline", reference, part.kind, part.label, pins, side))

    def transistor(self, reference: str, control: Point) -> None:
        """The other pins are 1.5 to the right, and 1 up and down."""
        part, (x, y) = self._part(reference), control
        up = -1 if part.kind is Kind.PNP else 1
        pins = dict(zip(part.pins, [(x + 1.5, y + up), control, (x + 1.5, y - up)], strict=True))
        self.symbols.append(Symbol("transistor", reference, part.kind, part.label, pins))

    def op_amp(self, reference: str, unit: str, plus: Point) -> None:
        """The inverting input is 1.5 above, and the output 3.5 to the right, between them."""
        part, (x, y) = self._part(reference), plus
        pins = dict(zip(OP_AMP_PINS[unit], [(x, y + 1.5), plus, (x + 3.5, y + 0.75)], strict=True))
        self.symbols.append(Symbol("op amp", reference, part.kind, part.label, pins, unit=unit))

    def box(
        self, reference: str, low: Point, high: Point, pins: dict[str, tuple[str, Point]]
    ) -> None:
        """Each pin has a name, and ends one LEAD outside the box."""
        part = self._part(reference)
        ends = {pin: end for pin, (_, end) in pins.items()}
        names = {pin: name for pin, (name, _) in pins.items()}
        self.symbols.append(
            Symbol("box", reference, part.kind, part.label, ends, "top", "", (low, high), names)
        )

    def wire(self, *points: Point) -> None:
        self.segments.extend(pairwise(points))

    def rail(self, net: str, *points: Point) -> None:
        self.terminals.extend(NetTerminal(net, at) for at in points)

    def port(self, net: str, at: Point, text: str, side: Side = "right") -> None:
        self.terminals.append(NetTerminal(net, at, text, side))

    def note(self, at: Point, text: str) -> None:
        self.notes.append((at, text))

    def points(self) -> list[Point]:
        """Every end of a lead or a wire, once for each thing that ends there."""
        pins = [at for symbol in self.symbols for at in symbol.pins.values()]
        ends = [at for segment in self.segments for at in segment]
        return pins + ends + [terminal.at for terminal in self.terminals]

    def junctions(self) -> list[Point]:
        """Where three or more ways meet."""
        points = self.points()

        def ways(at: Point) -> int:
            passing = sum(touches(at, each) and at not in each for each in self.segments)
            return points.count(at) + 2 * passing

        return sorted(at for at in set(points) if ways(at) >= 3)

    def _part(self, reference: str) -> Part:
        return self.circuit[reference].part


def touches(at: Point, segment: tuple[Point, Point]) -> bool:
    """Whether a point lies on a level or upright wire."""
    return all(min(a, b) <= value <= max(a, b) for value, a, b in zip(at, *segment, strict=True))
