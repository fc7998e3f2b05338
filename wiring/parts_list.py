"""What to buy, as CSV, and what it comes to."""

import csv
import io
from collections import defaultdict
from dataclasses import dataclass
from typing import get_args

from wiring.board.joints import all_joints
from wiring.circuit import Build
from wiring.components import BOARD_SUNDRIES, CIRCUITS, GPIO_SUNDRIES, NANO_LINK, SUNDRIES
from wiring.markdown import table
from wiring.part_numbers import DOUBTS, NUMBERS
from wiring.parts import Part
from wiring.printed.supplies import supplies

SEAT_COUNTS = (4, 6, 8)


@dataclass(frozen=True)
class _Need:
    build: Build
    part: Part
    use: str
    fixed: int
    per_seat: int

    def quantity(self, seats: int) -> int:
        return self.fixed + self.per_seat * seats


def _needs() -> list[_Need]:
    return [
        _Need(circuit.build, each.part, each.reference, int(not each.per_seat), int(each.per_seat))
        for circuit in (*CIRCUITS, NANO_LINK)
        for each in circuit.components
    ] + [
        *(_Need("every build", *sundry) for sundry in SUNDRIES),
        *(_Need("tap-board", *sundry) for sundry in (*BOARD_SUNDRIES, *supplies())),
        *(_Need("gpio", *sundry) for sundry in GPIO_SUNDRIES),
    ]


def parts_csv() -> str:
    lines: defaultdict[tuple[Build, Part], list[_Need]] = defaultdict(list)
    for need in sorted(_needs(), key=_shopping_order):
        lines[need.build, need.part].append(need)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    quantities = [f"quantity for {seats} seats" for seats in SEAT_COUNTS]
    notes = ["estimated price each (GBP)", "maker and part number", "not confirmed"]
    writer.writerow(["needed for", "part", "used as", *quantities, *notes])
    for (build, part), needs in lines.items():
        counts = [sum(need.quantity(seats) for need in needs) for seats in SEAT_COUNTS]
        use = " ".join(need.use for need in needs)
        notes = [f"{part.pounds:.2f}", NUMBERS.get(part, ""), DOUBTS.get(part, "")]
        writer.writerow([build, _ascii(part.name), use, *counts, *notes])
    return text.getvalue()


def _shopping_order(need: _Need) -> tuple[int, int, float]:
    return get_args(Build).index(need.build), need.part.kind.value, need.part.value


def _ascii(name: str) -> str:
    """Spreadsheets guess the encoding of a CSV file, and guess wrongly."""
    return name.replace("Ω", "ohm").replace("µ", "u")


def pounds(build: Build, seats: int) -> float:
    needs = [need for need in _needs() if need.build in ("every build", build)]
    return sum(need.part.pounds * need.quantity(seats) for need in needs)


def cost_table() -> str:
    rows = [
        ("Cost, with the Pi", *(f"£{pounds('tap-board', n):.0f}" for n in SEAT_COUNTS)),
        ("Solder joints", *(str(all_joints(n)) for n in SEAT_COUNTS)),
        ("Cost if wired by hand, and cut out", *(f"£{pounds('gpio', n):.0f}" for n in SEAT_COUNTS)),
    ]
    return table(("Estimates", *(f"{n} seats" for n in SEAT_COUNTS)), rows)
