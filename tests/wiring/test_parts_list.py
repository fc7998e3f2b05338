import csv
from collections import Counter

from wiring.board.fitted import fitted_parts
from wiring.parts import FUSE_MA, MOTOR_SUPPLY_MA
from wiring.parts_list import cost_table, parts_csv
from wiring.power_budget import motor_loads_ma

ROWS = list(csv.DictReader(parts_csv().splitlines()))


def quantities(build, part):
    [row] = [row for row in ROWS if row["needed for"] == build and row["part"].startswith(part)]
    return [int(row[f"quantity for {seats} seats"]) for seats in (4, 6, 8)]


def test_quantities_add_the_shared_parts_to_those_of_each_seat():
    assert quantities("every build", "MOSFET") == [2, 2, 2]
    assert quantities("every build", "Resistor 220 ohm") == [5, 7, 9]
    assert quantities("gpio", "Diode 1N4148") == [20, 30, 40]
    assert quantities("tap-board", "Piezo disc") == [4, 6, 8]


def test_the_cost_is_that_of_one_kind_of_sensor():
    pounds = sum(
        int(row["quantity for 6 seats"]) * float(row["estimated price each (GBP)"])
        for row in ROWS
        if row["needed for"] != "tap-board"
    )
    gpio_row = next(line for line in cost_table().splitlines() if "no circuit board" in line)
    assert gpio_row.split(" | ")[2] == f"£{pounds:.0f}"


def test_the_board_builds_rows_cover_every_part_on_the_board_with_a_makers_number():
    rows = [row for row in ROWS if row["needed for"] != "gpio"]
    for part, count in Counter(each.part for each in fitted_parts().values()).items():
        name = part.name.replace("Ω", "ohm").replace("µ", "u")
        listed = [row for row in rows if row["part"] == name]
        assert sum(int(row["quantity for 8 seats"]) for row in listed) >= count, name
        assert all(row["maker and part number"] for row in listed) or "Nano" in name


def test_the_nano_to_buy_has_a_usb_chip_that_can_keep_the_speed():
    [nano] = [row["part"] for row in ROWS if row["used as"] == "U21"]
    assert "FT232R or CH340; a CP2102 cannot" in nano


def test_any_spreadsheet_reads_it_as_plain_text():
    assert parts_csv().isascii()
    assert not any(cell.startswith(tuple("=+-@")) for row in ROWS for cell in row.values())


def test_the_fuse_carries_every_load_and_the_supply_outlasts_the_fuse():
    assert sum(motor_loads_ma().values()) < FUSE_MA < MOTOR_SUPPLY_MA
