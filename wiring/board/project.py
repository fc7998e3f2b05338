"""Makes the KiCad project and its exports, and tells without KiCad whether they are stale."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path

from wiring.board import interface, kicad, layout
from wiring.board.fitted import Fitted, fitted_parts
from wiring.board.footprints import Nets
from wiring.board.pcb import pcb
from wiring.board.router import VIA_DRILL_MM, VIA_MM
from wiring.board.schematic import schematic
from wiring.board.schematic_sheet import PROJECT
from wiring.board.sexpr import written
from wiring.part_numbers import NUMBERS

FOLDER = Path(__file__).parent
PROJECT_FILES = (
    f"{PROJECT}.kicad_pro",
    kicad.SCHEMATIC,
    kicad.BOARD,
    "sym-lib-table",
    "fp-lib-table",
)
EXPORTS = ("gerbers.zip", "schematic.pdf", "assembly.pdf", "assembly.png")

_PLACES = {name: f"kicad/{name}" for name in PROJECT_FILES} | {name: name for name in EXPORTS}
_DIGESTS = "digests.json"
_WRITERS = (
    "footprints",
    "kicad",
    "libraries",
    "pcb",
    "project",
    "router",
    "schematic",
    "schematic_sheet",
    "sexpr",
)
_SETTINGS = {
    "meta": {"filename": PROJECT_FILES[0], "version": 3},
    "board": {
        "design_settings": {
            "rules": {
                "max_error": 0.02,
                "min_clearance": 0.2,
                "min_copper_edge_clearance": 0.5,
                "min_resolved_spokes": 1,
                "min_track_width": layout.SIGNAL_MM,
            }
        }
    },
    "net_settings": {
        "meta": {"version": 4},
        "classes": [
            {
                "name": "Default",
                "clearance": 0.2,
                "track_width": layout.SIGNAL_MM,
                "via_diameter": VIA_MM,
                "via_drill": VIA_DRILL_MM,
                "wire_width": 6,
                "bus_width": 12,
            }
        ],
    },
}


class RuleCheckError(Exception):
    """KiCad found fault with the schematic or the board."""


def make(folder: Path) -> None:
    """Nothing in the folder changes unless every check passes."""
    kicad.require_version()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        write_project(scratch)
        if found := kicad.violations(scratch):
            raise RuleCheckError("\n".join(["KiCad's rule checks failed:", *found]))
        kicad.export(scratch)
        (folder / "kicad").mkdir(parents=True, exist_ok=True)
        for file, place in _PLACES.items():
            shutil.copyfile(scratch / file, folder / place)
    (folder / _DIGESTS).write_text(json.dumps(_digests(folder), indent=1) + "\n", "utf-8")


def write_project(folder: Path) -> None:
    fitted = fitted_parts()
    (folder / PROJECT_FILES[0]).write_text(json.dumps(_SETTINGS, indent=2) + "\n", "utf-8")
    _write_library_tables(folder, fitted)
    (folder / kicad.SCHEMATIC).write_text(written(schematic(fitted)) + "\n", "utf-8")
    nets = kicad.schematic_nets(folder)
    _require_as_listed(nets, fitted)
    (folder / kicad.BOARD).write_text(written(pcb(fitted, nets)), "utf-8")
    kicad.pour(folder)


def stale(folder: Path) -> list[str]:
    """The files that were edited or lost since they were made, or all if the design has changed."""
    try:
        recorded = dict(json.loads((folder / _DIGESTS).read_bytes()))
    except (OSError, TypeError, ValueError):
        recorded = {}
    changed = [name for name, digest in _digests(folder).items() if recorded.get(name) != digest]
    return list(_PLACES.values()) if "design" in changed else changed


def _require_as_listed(drawn: Nets, fitted: dict[str, Fitted]) -> None:
    """The rule check cannot know of a wire that joins the wrong pins."""
    for reference, part in fitted.items():
        for pad, net in part.nets.items():
            found = drawn[f"{reference}.{pad}"][1].removeprefix("/")
            if found != net:
                raise RuleCheckError(f"the schematic has {reference}.{pad} on {found}, not {net}")


def _digests(folder: Path) -> dict[str, str]:
    fitted = fitted_parts()
    design = [
        [(name, each.value, each.nets, each.package) for name, each in fitted.items()],
        [NUMBERS.get(each.part) for each in fitted.values()],
        layout.placements(), layout.legends(), layout.TRUNKS, layout.MOAT, layout.SIGNAL_MM,
        interface.OUTLINE, interface.THICKNESS_MM, interface.PI_HOLES, interface.POST_HOLES,
        [(FOLDER / f"{name}.py").read_text("utf-8") for name in _WRITERS],
    ]  # fmt: skip
    contents = {"design": repr(design).encode()}
    for place in _PLACES.values():
        contents[place] = (folder / place).read_bytes() if (folder / place).exists() else b""
    # Git may have changed the line endings.
    return {
        name: hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]
        for name, data in contents.items()
    }


def _write_library_tables(folder: Path, fitted: dict[str, Fitted]) -> None:
    """So that the rule checks find the libraries even if KiCad has never been opened."""
    symbols = {"power", *(each.package[0].split(":")[0] for each in fitted.values())}
    footprints = {"MountingHole", *(each.package[1].split(":")[0] for each in fitted.values())}
    for table, libraries, uri in (
        ("sym", symbols, "${KICAD9_SYMBOL_DIR}/%s.kicad_sym"),
        ("fp", footprints, "${KICAD9_FOOTPRINT_DIR}/%s.pretty"),
    ):
        rows = "".join(
            f' (lib (name "{name}") (type "KiCad") (uri "{uri % name}") (options "") (descr ""))\n'
            for name in sorted(libraries)
        )
        (folder / f"{table}-lib-table").write_text(
            f"({table}_lib_table (version 7)\n{rows})\n", "utf-8"
        )
