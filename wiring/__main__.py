"""Regenerates the diagrams, parts list and tables from the pin map and the components."""

import argparse
import sys
from pathlib import Path

from holder.config import Config
from wiring import ROOT
from wiring.generated import MissingBlockError
from wiring.outputs import outputs
from wiring.programs import ProgramError
from wiring.spice.report import FailedCheckError


def main(argv: list[str] | None = None, root: Path = ROOT) -> int:
    parser = argparse.ArgumentParser(prog="python -m wiring", description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="only list what is stale; 1 if any is")
    mode.add_argument("--all", action="store_true", help="also remake what is up to date")
    arguments = parser.parse_args(argv)
    try:
        due = [each for each in outputs(Config().pins) if arguments.all or each.is_stale(root)]
        for each in due:
            if not arguments.check:
                each.write(root)
            print("stale:" if arguments.check else "wrote", each)
    except (FailedCheckError, MissingBlockError, ModuleNotFoundError, ProgramError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2 if isinstance(error, MissingBlockError) else 1
    if not due:
        print("Everything is up to date.")
    return int(arguments.check and bool(due))


if __name__ == "__main__":
    sys.exit(main())
