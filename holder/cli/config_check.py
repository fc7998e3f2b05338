"""`holder config check`"""

import argparse
from pathlib import Path

from holder.config_file import read_config


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(arguments: argparse.Namespace) -> int:
    config = read_config(arguments.file)
    seats, source = config.table.seats, config.taps.source
    print(f"{arguments.file} is valid: {seats} seats, taps from {source}")
    return 0
