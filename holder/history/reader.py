"""Reading the journal without ever writing to it, or holding up the daemon's writes."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from engine import Command, Game
from holder.errors import BadFileError
from holder.storage import schema

# Each query locks the file, so each is short.
_STEPS_A_QUERY = 200
_BUSY_TIMEOUT_S = 5
_LATEST_START_S = datetime(9999, 1, 1, tzinfo=UTC).timestamp()


class StoredGame(NamedTuple):
    number: int
    started: datetime


class StoredStep(NamedTuple):
    number: int
    command: Command
    after: Game


class History:
    def __init__(self, database: sqlite3.Connection | None) -> None:
        self._database = database if database and schema.has_tables(database) else None

    def games(self) -> list[StoredGame]:
        if self._database is None:
            return []
        rows = self._database.execute("SELECT id, started_s FROM games ORDER BY id").fetchall()
        return [StoredGame(number, _date(number, started_s)) for number, started_s in rows]

    def steps(self, game: int) -> Iterator[StoredStep]:
        assert self._database is not None
        query = (
            "SELECT number, kind, command, after FROM steps "
            "WHERE game = ? AND number > ? ORDER BY number LIMIT ?"
        )
        number = 0
        while rows := self._database.execute(query, (game, number, _STEPS_A_QUERY)).fetchall():
            for number, *stored in rows:
                yield StoredStep(number, *schema.decode_step(*stored))


def _date(game: int, started_s: object) -> datetime:
    if not (isinstance(started_s, int) and 0 <= started_s < _LATEST_START_S):
        raise schema.UnusableError(f"is damaged: game {game} has no date")
    return datetime.fromtimestamp(started_s, UTC)


@contextmanager
def open_history(path: Path) -> Iterator[History]:
    try:
        exists = path.exists()
    except OSError as error:
        raise BadFileError(path, f"cannot be read: {error.strerror}") from error
    if not exists:
        yield History(None)
        return
    try:
        uri = f"{path.absolute().as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, timeout=_BUSY_TIMEOUT_S, uri=True)) as database:
            yield History(database)
    except schema.UnusableError as problem:
        raise BadFileError(path, str(problem)) from problem
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY_ROLLBACK":
            problem_text = "was cut off while being written; starting the holder mends it"
            raise BadFileError(path, problem_text) from error
        raise BadFileError(path, f"cannot be read: {error}") from error
