"""The command line that both accuracy reports share."""

import argparse
from collections.abc import Sequence


def parse_seeds(module: str, description: str | None, argv: Sequence[str] | None) -> range:
    """One seed for each table to be modelled."""
    parser = argparse.ArgumentParser(prog=f"python -m {module}", description=description)
    parser.add_argument("--tables", type=int, default=60, metavar="N", help="of each surface")
    parser.add_argument("--first-seed", type=int, default=1000, metavar="N")
    arguments = parser.parse_args(argv)
    if arguments.tables < 1 or arguments.first_seed < 0:
        parser.error("--tables must be at least 1, and --first-seed at least 0")
    return range(arguments.first_seed, arguments.first_seed + arguments.tables)
