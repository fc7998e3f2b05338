"""Writing games to SQLite. Everything here blocks."""

import logging
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from holder.files import set_aside
from holder.panel.state import Saved
from holder.storage import schema
from holder.storage.schema import Step, UnusableError

_log = logging.getLogger(__name__)
_BUSY_TIMEOUT_S = 2


class Journal:
    """Raises OSError when the disk fails. An unusable file is set aside, and a new one begun."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.files_set_aside = 0

    def load(self) -> Saved | None:
        if not self._path.exists():
            return None
        try:
            with self._connect() as database:
                if not schema.has_tables(database):
                    return None
                row = database.execute("SELECT saved, crc32 FROM current").fetchone()
                if row is None:
                    raise UnusableError("is damaged: the saved game is missing")
                return None if row == (None, None) else schema.decode_saved(*row)
        except UnusableError as problem:
            self._set_aside(problem)
            return None

    def write(self, saved: Saved | None, steps: Sequence[Step]) -> None:
        """All or nothing. With nothing to save, it still proves that the disk takes a write."""
        try:
            self._write(saved, steps)
        except UnusableError as problem:
            self._set_aside(problem)
            try:
                self._write(saved, steps)
            except UnusableError as error:
                raise OSError(f"{self._path} {error}") from error

    def _write(self, saved: Saved | None, steps: Sequence[Step]) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._connect() as database:
            is_new = not schema.has_tables(database)
            # Not a write-ahead log: that cannot be opened on a full disk, nor by a mere reader.
            database.execute("PRAGMA journal_mode = TRUNCATE")
            database.execute("PRAGMA synchronous = FULL")
            if is_new:
                database.executescript(schema.CREATE)
            database.execute("BEGIN IMMEDIATE")
            for step in steps:
                _insert(database, step)
            database.execute(
                "INSERT INTO current (id, writes) VALUES (1, 1) "
                "ON CONFLICT (id) DO UPDATE SET writes = writes + 1"
            )
            if saved:
                database.execute(
                    "UPDATE current SET saved = ?, crc32 = ?", schema.encode_saved(saved)
                )
            database.execute("COMMIT")

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        # A connection for each write, so that none outlives a fault or a replaced file.
        try:
            database = sqlite3.connect(self._path, timeout=_BUSY_TIMEOUT_S, isolation_level=None)
            with closing(database):
                yield database
        except sqlite3.Error as error:
            if schema.is_damage(error) or self._is_read_only_by_its_header(error):
                raise UnusableError(f"is damaged: {error}") from error
            raise OSError(f"{self._path}: {error}") from error
        except UnicodeDecodeError as error:
            raise UnusableError("is damaged: its schema is not text") from error

    def _is_read_only_by_its_header(self, error: sqlite3.Error) -> bool:
        """Rather than because of its permissions, or a disk that has been remounted."""
        is_read_only = error.sqlite_errorcode == sqlite3.SQLITE_READONLY
        return is_read_only and all(os.access(p, os.W_OK) for p in (self._path, self._path.parent))

    def _set_aside(self, problem: UnusableError) -> None:
        kept = set_aside(self._path)
        for suffix in ("-journal", "-wal", "-shm"):
            companion = self._path.with_name(self._path.name + suffix)
            if companion.exists():
                companion.rename(kept.with_name(kept.name + suffix))
        self.files_set_aside += 1
        _log.warning("%s %s; it is kept as %s", self._path, problem, kept.name)


def _insert(database: sqlite3.Connection, step: Step) -> None:
    database.execute(
        "INSERT OR IGNORE INTO games (key, started_s) VALUES (?, ?)",
        (step.game_key, step.wall_time_s),
    )
    database.execute(
        "INSERT OR REPLACE INTO steps SELECT id, ?, ?, ?, ? FROM games WHERE key = ?",
        (step.number, *schema.encode_step(step), step.game_key),
    )
