"""`holder run`"""

import argparse
import logging
from functools import partial
from typing import TYPE_CHECKING

from holder.board.systemd import report_ready
from holder.cli.hardware import add_config_argument, load_config, run_on_board
from holder.config import Config
from holder.daemon import Daemon

if TYPE_CHECKING:
    from holder.board.linux import LinuxBoard

_log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    config = load_config(arguments)
    return run_on_board(config, partial(start_daemon, config))


def start_daemon(config: Config, board: "LinuxBoard", finish: object) -> Daemon:
    daemon = Daemon(board, config)
    seats, source = config.table.seats, config.taps.source
    _log.info("running with %s: %d seats, taps from %s", board.description, seats, source)
    report_ready(board)
    return daemon
