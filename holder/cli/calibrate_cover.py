"""`holder calibrate cover`"""

import argparse
import sys
from functools import partial

from holder.cli.hardware import add_config_argument, load_config, run_on_board
from holder.service.cover_calibration import CoverCalibration
from holder.service.terminal import StreamTerminal

_INTERRUPTED = 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    config = load_config(arguments)
    start = partial(CoverCalibration, config=config, terminal=StreamTerminal(sys.stdin, sys.stdout))
    return run_on_board(config, start, _INTERRUPTED)
