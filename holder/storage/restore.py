"""Reading the state directory at start-up. Nothing in it can stop the holder from playing."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from holder.errors import BadFileError
from holder.files import set_aside
from holder.geometry import default_cover_stops_us
from holder.panel.state import Saved
from holder.storage import cover_stops, schema
from holder.storage.journal import Journal
from holder.taps.calibration import Calibration
from holder.taps.calibration_file import calibration_path, read_calibration

_log = logging.getLogger(__name__)
_Content = TypeVar("_Content")


class StateDirectory:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.journal = Journal(path / schema.FILE_NAME)
        self.notice = ""
        """For the screen, if something could not be read."""

    def saved(self) -> Saved | None:
        try:
            return self.journal.load()
        except OSError as error:
            _log.warning("the saved game cannot be read: %s", error)
            self.notice = "Saved game unreadable"
            return None

    def cover_stops_us(self) -> tuple[int, ...]:
        path = self._path / cover_stops.FILE_NAME
        stops_us = self._read(path, cover_stops.read_stops, "Recalibrate the cover")
        return stops_us or default_cover_stops_us()

    def tap_calibration(self, source: str) -> Calibration:
        path = calibration_path(self._path, source)
        calibration = self._read(path, read_calibration, "Tap calibration reset")
        return Calibration() if calibration is None else calibration

    def _read(self, path: Path, reader: Callable[[Path], _Content], notice: str) -> _Content | None:
        try:
            try:
                return reader(path) if path.exists() else None
            except BadFileError as problem:
                self.notice = notice
                _log.warning("%s; it is kept as %s", problem, set_aside(path).name)
        except OSError as error:
            _log.warning("%s cannot be used: %s", path, error)
        return None
