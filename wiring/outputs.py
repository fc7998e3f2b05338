"""Everything that is made from the pin map and the component table."""

from functools import partial

from holder.config.pins import Pins
from wiring.generated import Generated
from wiring.harness import harness_source, harness_svg
from wiring.header import header_svg, pin_table
from wiring.parts_list import cost_table, parts_csv
from wiring.power_budget import budget_table
from wiring.schematics import drivers, front_ends
from wiring.schematics.sheet import Schematic
from wiring.spice.report import results_source, results_table


def sheets(pins: Pins) -> list[Schematic]:
    return [
        front_ends.gpio_front_end(pins),
        front_ends.tap_board_front_end(),
        drivers.solenoid_driver(pins),
        drivers.lights(pins),
        drivers.buzzer(pins),
        drivers.power(pins),
    ]


def outputs(pins: Pins) -> list[Generated]:
    harness = harness_source(pins)
    return [
        # First, so that a circuit that fails its checks is never drawn or listed.
        Generated("docs/design-checks.md", results_source(), results_table, block="checks"),
        Generated("docs/wiring.md", pin_table(pins), block="pins"),
        Generated("docs/wiring.md", budget_table(), block="budget"),
        Generated("docs/build.md", cost_table(), block="cost"),
        Generated("wiring/parts.csv", parts_csv()),
        Generated("wiring/harness.yml", harness),
        Generated("wiring/diagrams/header.svg", header_svg(pins)),
        Generated("wiring/diagrams/harness.svg", harness, partial(harness_svg, harness)),
        *(
            Generated(f"wiring/diagrams/{each.circuit.name}.svg", repr(each), partial(_draw, each))
            for each in sheets(pins)
        ),
    ]


def _draw(sheet: Schematic) -> str:
    # Imported late: finding what is stale needs no drawing library.
    from wiring.schematics.draw import draw

    return draw(sheet)
