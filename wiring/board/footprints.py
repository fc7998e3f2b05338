"""Puts KiCad's footprints on the board, and finds their pads."""

import math

from wiring.board.fitted import Fitted
from wiring.board.layout import Legend, Place, Placement
from wiring.board.libraries import library_footprint
from wiring.board.router import CopperPad
from wiring.board.sexpr import Node, Text, child, children, identity, numbers
from wiring.part_numbers import NUMBERS

PAGE_OFFSET = (20, 40)
"""Of the board on KiCad's A4 page."""

Nets = dict[str, tuple[int, str]]
"""The number and name of the net on each pad, such as "R31.1"."""

_HOLE = "MountingHole:MountingHole_2.7mm_M2.5"
_REPLACED = ("version", "generator", "generator_version", "layer", "property", "fp_text")
_SIDES = ("F.SilkS", "F.Fab", "F.CrtYd")


def on_page(at: Place) -> Place:
    return at[0] + PAGE_OFFSET[0], at[1] + PAGE_OFFSET[1]


def lettering(size_mm: float, *justify: str) -> Node:
    font = ["font", ["size", size_mm, size_mm], ["thickness", 0.15 * size_mm]]
    return ["effects", font, *([["justify", *justify]] if justify else [])]


def legend(each: Legend, layer: str, *justify: str) -> Node:
    at = ["at", *on_page(each.at), each.angle]
    return [
        "gr_text",
        Text(each.text),
        at,
        ["layer", Text(layer)],
        lettering(each.size_mm, *justify),
    ]


def part_footprint(part: Fitted, placed: Placement, nets: Nets) -> Node:
    side = "B" if placed.is_underneath else "F"
    name_at = _turned(placed.name_at, -placed.angle)
    fields = [
        ["property", Text("Reference"), Text(part.reference), ["at", *name_at, placed.name_angle],
         ["layer", Text(f"{side}.SilkS")], lettering(1.0, *["mirror"] * placed.is_underneath)],
        _hidden("Value", part.value),
        _hidden("Part number", NUMBERS.get(part.part, "")),
        ["path", Text(f"/{identity(part.reference)}")],
    ]  # fmt: skip
    footprint = _footprint(part.package[1], part.reference, placed, fields)
    for pad in children(footprint, "pad"):
        if net := nets.get(f"{part.reference}.{pad[1]}"):
            pad.append(["net", net[0], Text(net[1])])
    return footprint


def hole_footprint(reference: str, at: Place) -> Node:
    fields = [_hidden("Reference", reference), _hidden("Value", "M2.5")]
    footprint = _footprint(_HOLE, reference, Placement(at), fields)
    child(footprint, "attr").append("board_only")
    return footprint


def pads_of(footprint: Node) -> list[CopperPad]:
    """Also of a footprint that KiCad has saved, which leaves out an angle of 0."""
    x, y, angle = [*numbers(footprint, "at"), 0][:3]
    reference = next(each[2] for each in children(footprint, "property") if each[1] == "Reference")
    pads = []
    for pad in children(footprint, "pad"):
        pad_x, pad_y, pad_angle = [*numbers(pad, "at"), 0][:3]
        right, down = _turned((pad_x, pad_y), angle)
        width, height = numbers(pad, "size")
        pads.append(
            CopperPad(
                f"{reference}.{pad[1]}",
                "".join(net[2] for net in children(pad, "net")),
                (round(x + right - PAGE_OFFSET[0], 4), round(y + down - PAGE_OFFSET[1], 4)),
                (height, width) if pad_angle % 180 else (width, height),
                pad[3] in ("circle", "oval"),
            )
        )
    return pads


def _footprint(name: str, reference: str, placed: Placement, fields: list[Node]) -> Node:
    body = [each for each in library_footprint(name)[2:] if each[0] not in _REPLACED]
    if placed.is_underneath:
        body = list(map(_flipped, body))
    for pad in children(body, "pad"):
        x, y, angle = [*numbers(pad, "at"), 0][:3]
        child(pad, "at")[1:] = [x, y, (angle + placed.angle) % 360]
    return [
        "footprint",
        Text(name),
        ["layer", Text("B.Cu" if placed.is_underneath else "F.Cu")],
        ["uuid", identity(f"footprint {reference}")],
        ["at", *on_page(placed.at), placed.angle],
        *fields,
        *body,
    ]


def _hidden(name: str, text: str) -> Node:
    layer = ["layer", Text("F.Fab")]
    return [
        "property",
        Text(name),
        Text(text),
        ["at", 0, 0, 0],
        layer,
        ["hide", "yes"],
        lettering(1.0),
    ]


def _flipped(node: Node) -> Node:
    if node[0] in ("at", "start", "mid", "end", "center", "xy"):
        return [node[0], node[1], -float(node[2]), *node[3:]]
    if node[0] == "layer" and node[1] in _SIDES:
        return ["layer", Text(f"B{node[1][1:]}")]
    return [_flipped(each) if isinstance(each, list) else each for each in node]


def _turned(at: Place, degrees: float) -> Place:
    """Anticlockwise as seen, with y downwards."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return at[0] * cos + at[1] * sin, at[1] * cos - at[0] * sin
