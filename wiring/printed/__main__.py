"""Checks the printed holder as solids, then regenerates its STL files, pictures and tables."""

import argparse
import sys
from pathlib import Path

from wiring import ROOT
from wiring.generated import MissingBlockError
from wiring.printed.layout import CLEARANCE
from wiring.programs import ProgramError

_CLEARANCES = (0.15, 0.6)


def _clearance(text: str) -> float:
    low, high = _CLEARANCES
    try:
        if low <= (value := float(text.replace(",", "."))) <= high:
            return value
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a gap from {low} to {high} mm")


def main(argv: list[str] | None = None, root: Path = ROOT) -> int:
    parser = argparse.ArgumentParser(prog="python -m wiring.printed", description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="only list what is stale; 1 if any is")
    mode.add_argument(
        "--clearance",
        type=_clearance,
        metavar="MM",
        help=f"only write STL files for this fit to build/stl-MM (committed: {CLEARANCE})",
    )
    arguments = parser.parse_args(argv)
    try:
        if arguments.clearance:
            return _export(arguments.clearance, root / "build" / f"stl-{arguments.clearance:g}")
        return _regenerate(root, only_check=arguments.check)
    except ModuleNotFoundError as error:
        print(f"{parser.prog}: {error.name} is missing; run `make printed`", file=sys.stderr)
    except (MissingBlockError, OSError, ProgramError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
    return 1


def _export(clearance: float, folder: Path) -> int:
    from wiring.printed.outputs import printed_parts
    from wiring.printed.slicing import stl

    folder.mkdir(parents=True, exist_ok=True)
    parts = printed_parts(clearance)
    for name, solid in parts.items():
        (folder / f"{name}.stl").write_bytes(stl(solid))
    print(f"Wrote {len(parts)} parts to {folder}")
    return 0


def _regenerate(root: Path, *, only_check: bool) -> int:
    from wiring.printed import outputs, report

    found = report.findings()
    failed = [each for each in found if not each.has_passed]
    for each in failed:
        print(f"failed: {each.check}: {each.found}; wanted {each.wanted}", file=sys.stderr)
    if failed:
        return 1
    due, gone = outputs.stale_artefacts(root), outputs.leftovers(root)
    if not only_check:
        for artefact in due:
            outputs.write(root, artefact)
        for path in gone:
            outputs.remove(root, path)
    blocks = [block for block in outputs.tables(root, found) if block.is_stale(root)]
    if not only_check:
        for block in blocks:
            block.write(root)
    stale = [*(artefact.path for artefact in due), *gone, *map(str, blocks)]
    for name in stale:
        print("stale:" if only_check else "updated", name)
    if not stale:
        print("Every check passes, and everything is up to date.")
    return int(only_check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
