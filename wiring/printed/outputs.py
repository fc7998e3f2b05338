"""The STL files, pictures and tables that come from the model, and whether they are stale.

Meshes and pixels differ a little between library versions and processors. So a record keeps the
measurements of the solids that each file was made from, and a digest of the file itself.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from manifold3d import Manifold

from wiring.generated import Generated
from wiring.markdown import table
from wiring.printed.assembly import holder, pad
from wiring.printed.gauge import gauge_parts
from wiring.printed.layout import BED, CLEARANCE
from wiring.printed.pictures import scenes
from wiring.printed.render import render, triangles
from wiring.printed.report import FitResult, findings_table
from wiring.printed.slicing import PROFILE, sliced, stl
from wiring.printed.supplies import RECORD, group_of, printing_totals
from wiring.programs import ProgramError


@dataclass(frozen=True)
class Artefact:
    path: str
    solids: list[Manifold]
    settings: str
    """All else that decides what is made."""
    make: Callable[[], bytes]

    def source(self) -> dict[str, Any]:
        # Weighted by position, so that two parts that change places are noticed too.
        sizes = sum(_measured(solid) * (1 + n / 10) for n, solid in enumerate(self.solids))
        return {"settings": _digest(self.settings.encode()), "sizes": np.round(sizes, 3).tolist()}

    def is_stale(self, root: Path, record: dict[str, Any]) -> bool:
        path, made, now = root / self.path, record.get(self.path), self.source()
        return not (
            made
            and path.exists()
            and made["file"] == _digest(path.read_bytes())
            and made["settings"] == now["settings"]
            and np.allclose(made["sizes"], now["sizes"], rtol=1e-7, atol=0.01)
        )


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _measured(solid: Manifold) -> Any:
    """Volume, area and first moments. The moments show a hole that has only moved."""
    corners = triangles(solid)
    moments = np.linalg.det(corners) @ corners.sum(1) / 24
    return np.array([solid.volume(), solid.surface_area(), *moments / 10])


def printed_parts(clearance: float) -> dict[str, Manifold]:
    pieces = [*holder(clearance).pieces.values(), *pad(clearance).pieces.values()]
    return gauge_parts() | {each.name: each.on_bed for each in pieces if each.on_bed is not None}


def artefacts() -> Iterator[Artefact]:
    parts = printed_parts(CLEARANCE)
    for name, solid in parts.items():
        path = f"wiring/printed/stl/{name}.stl"
        yield Artefact(path, [solid], PROFILE.read_text(), partial(stl, solid))
    for name, (shown, camera) in scenes(holder(CLEARANCE), pad(CLEARANCE), parts).items():
        settings = repr([camera, *((each.colour, each.label) for each in shown)])
        solids = [each.solid for each in shown]
        path = f"docs/images/printed/{name}.png"
        yield Artefact(path, solids, settings, partial(render, shown, camera))


def _read_record(root: Path) -> dict[str, Any]:
    path = root / RECORD
    return dict(json.loads(path.read_text("utf-8"))) if path.exists() else {}


def stale_artefacts(root: Path) -> list[Artefact]:
    record = _read_record(root)
    return [each for each in artefacts() if each.is_stale(root, record)]


def leftovers(root: Path) -> list[str]:
    """Files of parts and steps that are gone."""
    return sorted(_read_record(root).keys() - {each.path for each in artefacts()})


def remove(root: Path, path: str) -> None:
    (root / path).unlink(missing_ok=True)
    _write_record(root, {key: made for key, made in _read_record(root).items() if key != path})


def write(root: Path, artefact: Artefact) -> None:
    data = artefact.make()
    made = {"file": _digest(data), **artefact.source()}
    if artefact.path.endswith(".stl"):
        result = asdict(sliced(data))
        if result.pop("needs_support"):
            raise ProgramError(f"{artefact.path} would need supports")
        made |= {key: round(value, 2) for key, value in result.items()}
    (root / artefact.path).parent.mkdir(parents=True, exist_ok=True)
    (root / artefact.path).write_bytes(data)
    _write_record(root, _read_record(root) | {artefact.path: made})


def _write_record(root: Path, record: dict[str, Any]) -> None:
    lines = [f"{json.dumps(path)}: {json.dumps(record[path])}" for path in sorted(record)]
    (root / RECORD).write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def tables(root: Path, found: list[FitResult]) -> list[Generated]:
    names = list(printed_parts(CLEARANCE))
    rows = [
        (
            group,
            ", ".join(f"`{name}`" for name in names if group_of(name) == group),
            f"{grams:.0f} g",
            f"{hours:.1f}",
        )
        for group, (grams, hours) in printing_totals(root).items()
    ]
    headings = ("For", f"Parts, each within {BED} mm", "PLA", "Hours")
    return [
        Generated("docs/build.md", table(headings, rows), block="printing"),
        Generated("docs/design-checks.md", findings_table(found), block="solid checks"),
    ]
