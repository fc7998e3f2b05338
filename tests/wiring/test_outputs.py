import shutil
from xml.etree import ElementTree

import pytest
from msgspec import structs

from holder.config import Config
from tests.tools import require
from tests.wiring.changes import with_part
from wiring import ROOT
from wiring.__main__ import main
from wiring.components import SOLENOID_DRIVER
from wiring.generated import Generated
from wiring.outputs import outputs
from wiring.parts import resistor
from wiring.programs import ProgramError
from wiring.schematics import drivers
from wiring.spice.ngspice import simulate

PINS = Config().pins
OUTPUTS = outputs(PINS)


@pytest.fixture
def root(tmp_path):
    for each in OUTPUTS:
        (tmp_path / each.path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / each.path, tmp_path / each.path)
    return tmp_path


def stale(pins=PINS):
    return {str(each) for each in outputs(pins) if each.is_stale(ROOT)}


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def test_nothing_is_stale():
    assert not stale(), "run python -m wiring"


def test_a_moved_pin_makes_all_that_shows_it_stale():
    assert stale(structs.replace(PINS, solenoid=PINS.buzzer, buzzer=PINS.solenoid)) == {
        "docs/wiring.md (pins)",
        "wiring/harness.yml",
        *(f"wiring/diagrams/{n}.svg" for n in ("header", "harness", "solenoid-driver", "buzzer")),
    }


def test_a_changed_value_makes_its_schematic_stale(monkeypatch):
    changed = with_part(SOLENOID_DRIVER, "R34", resistor(300e3))
    monkeypatch.setattr(drivers, "SOLENOID_DRIVER", changed)
    assert stale() == {"wiring/diagrams/solenoid-driver.svg"}


def test_a_picture_from_another_version_of_its_tool_is_not_stale(root):
    edit(root / "wiring/diagrams/harness.svg", "sans-serif", "Arial")
    assert main(["--check"], root) == 0


def test_an_edited_table_is_reported_and_then_mended_with_the_prose_kept(root, capsys):
    manual = root / "docs/wiring.md"
    edit(manual, "# Wiring", "# My wiring")
    wanted = manual.read_text("utf-8")
    edit(manual, "| Solenoid | GPIO 17 |", "| Solenoid | GPIO 14 |")
    assert main(["--check"], root) == 1
    assert capsys.readouterr().out == "stale: docs/wiring.md (pins)\n"
    assert manual.read_text("utf-8") != wanted
    assert main([], root) == 0
    assert manual.read_text("utf-8") == wanted


def test_a_lost_end_marker_is_named_and_costs_no_prose(root, capsys):
    manual = root / "docs/wiring.md"
    damaged = manual.read_text("utf-8").replace("<!-- end -->", "", 1)
    manual.write_text(damaged, "utf-8")
    assert main([], root) == 2
    assert "docs/wiring.md: no <!-- generated: pins -->" in capsys.readouterr().err
    assert manual.read_text("utf-8") == damaged


def test_a_missing_tool_is_named(root, monkeypatch, capsys):
    edit(root / "docs/design-checks.md", "<!-- source", "<!-- old source")
    monkeypatch.setenv("PATH", str(root))
    simulate.cache_clear()
    assert main([], root) == 1
    assert "ngspice is not installed" in capsys.readouterr().err


def test_a_failing_tool_leaves_the_old_picture(tmp_path):
    def fail():
        raise ProgramError("no")

    (tmp_path / "picture.svg").write_text("old")
    with pytest.raises(ProgramError):
        Generated("picture.svg", "source", fail).write(tmp_path)
    assert (tmp_path / "picture.svg").read_text() == "old"


@pytest.mark.circuits
def test_the_pictures_are_drawn_again_on_white_with_their_values(root):
    require("dot")
    shutil.rmtree(root / "wiring")
    assert main([], root) == 0
    assert main(["--check"], root) == 0
    pictures = {path.stem: ElementTree.parse(path) for path in root.glob("wiring/diagrams/*.svg")}
    for picture in pictures.values():
        paper = next(each for each in picture.iter() if each.get("fill"))
        assert paper.get("fill") in ("white", "#ffffff")
    words = {name: "".join(picture.getroot().itertext()) for name, picture in pictures.items()}
    assert SOLENOID_DRIVER["R34"].part.label in words["solenoid-driver"]
    assert f"GPIO {PINS.solenoid}" in words["harness"]
