"""What to buy, as CSV, and what it comes to."""

import csv
import io
from collections import defaultdict
from typing import get_args

from wiring.board.joints import all_joints
from wiring.circuit import Build
from wiring.components import CIRCUITS, NANO_LINK
from wiring.markdown import table
from wiring.part_numbers import DOUBTS, NUMBERS
from wiring.parts import Need, Part
from wiring.printed.supplies import supplies
from wiring.sundries import BOARD_SUNDRIES, GPIO_SUNDRIES, SUNDRIES

SEAT_COUNTS = (4, 6, 8)


def _needs() -> dict[Build, list[Need]]:
    needs: dict[Build, list[Need]] = {build: [] for build in get_args(Build)}
    for circuit in (*CIRCUITS, NANO_LINK):
        needs[circuit.build] += [
            Need(each.part, each.reference, int(not each.per_seat), int(each.per_seat))
            for each in circuit.components
        ]
    needs["every build"] += SUNDRIES
    needs["tap-board"] += [*BOARD_SUNDRIES, *supplies()]
    needs["gpio"] += GPIO_SUNDRIES
    return needs


def parts_csv() -> str:
    lines: defaultdict[tuple[Build, Part], list[Need]] = defaultdict(list)
    for build, needs in _needs().items():
        for need in sorted(needs, key=lambda need: (need.part.kind.value, need.part.value)):
            lines[build, need.part].append(need)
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


def _ascii(name: str) -> str:
    """Spreadsheets guess the encoding of a CSV file, and guess wrongly."""
    return name.replace("Ω", "ohm").replace("µ", "u")


def pounds(build: Build, seats: int) -> float:
    needs = _needs()["every build"] + _needs()[build]
    return sum(need.part.pounds * need.quantity(seats) for need in needs)


def cost_table() -> str:
    rows = [
        ("Cost, with the Pi", *(f"£{pounds('tap-board', n):.0f}" for n in SEAT_COUNTS)),
        ("Solder joints", *(str(all_joints(n)) for n in SEAT_COUNTS)),
        (
            "Cost with no circuit board or printer",
            *(f"£{pounds('gpio', n):.0f}" for n in SEAT_COUNTS),
        ),
    ]
    return table(("Estimates", *(f"{n} seats" for n in SEAT_COUNTS)), rows)
