"""Choosing the source of taps."""

from holder.board.api import Board
from holder.config import Config
from holder.devices.sensors import GpioSensors
from holder.devices.tap_source import TapListener, TapSource
from holder.taps.calibration import Calibration


def open_tap_source(
    board: Board, config: Config, calibration: Calibration, listener: TapListener
) -> TapSource:
    if config.taps.source == "gpio":
        return GpioSensors(board, config, calibration, listener)
    # Only now, because it brings in numpy.
    from holder.devices.tap_board import TapBoard

    return TapBoard(board, config, calibration, listener)
