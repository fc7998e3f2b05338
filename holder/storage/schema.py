"""The journal's stored format, version 1.

`current` has one row, so resuming reads the same amount however long the history is. `steps` keeps
each command with the game that it led to, so history never depends on today's rules.
"""

import sqlite3
import zlib
from dataclasses import replace
from typing import NamedTuple, get_args

import msgspec

from engine import Command, Game
from holder.panel.state import Saved

FILE_NAME = "games.sqlite3"
VERSION = 1
MAX_ROW_BYTES = 16 * 2**20
_APPLICATION_ID = int.from_bytes(b"Clue")
_COMMANDS = {command.__name__: command for command in get_args(Command)}

CREATE = f"""
BEGIN IMMEDIATE;
CREATE TABLE games (
    id INTEGER PRIMARY KEY, key INTEGER UNIQUE NOT NULL, started_s INTEGER NOT NULL
);
CREATE TABLE steps (
    game INTEGER NOT NULL REFERENCES games, number INTEGER NOT NULL,
    kind TEXT NOT NULL, command TEXT NOT NULL, after TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE current (
    id INTEGER PRIMARY KEY CHECK (id = 1), writes INTEGER NOT NULL, saved TEXT, crc32 INTEGER
);
INSERT INTO current (id, writes) VALUES (1, 0);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""


class UnusableError(Exception):
    """The file is damaged, or not one that this version understands."""


class Step(NamedTuple):
    game_key: int
    number: int
    wall_time_s: int
    command: Command
    after: Game


def has_tables(database: sqlite3.Connection) -> bool:
    """False for an empty file. Raises UnusableError for another format."""
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_ROW_BYTES)
    (application,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    (objects,) = database.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if (application, version, objects) == (0, 0, 0):
        return False
    if version > VERSION:
        raise UnusableError(f"is version {version}, from a newer holder; this one reads {VERSION}")
    if (application, version) != (_APPLICATION_ID, VERSION):
        raise UnusableError("is not a holder's journal")
    return True


def is_damage(error: sqlite3.Error) -> bool:
    """Whether the file is at fault, rather than the disk or another process."""
    damage = (
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
        sqlite3.SQLITE_ERROR,
        sqlite3.SQLITE_TOOBIG,
    )
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF in damage


def encode_saved(saved: Saved) -> tuple[str, int]:
    data = msgspec.json.encode(saved)
    return data.decode(), zlib.crc32(data)


def decode_saved(text: object, crc32: object) -> Saved:
    # SQLite does not notice a flipped bit, and a game that makes no sense would crash every boot.
    if not isinstance(text, str) or zlib.crc32(text.encode()) != crc32:
        raise UnusableError("is damaged: the saved game fails its checksum")
    try:
        return msgspec.json.decode(text, type=Saved)
    except msgspec.DecodeError as error:
        raise UnusableError(f"is damaged: {error}") from error


def encode_step(step: Step) -> tuple[str, str, str]:
    command, after = map(msgspec.json.encode, (step.command, replace(step.after, undo=())))
    return type(step.command).__name__, command.decode(), after.decode()


def decode_step(kind: str, command: str, after: str) -> tuple[Command, Game]:
    try:
        decoded: Command = msgspec.json.decode(command, type=_COMMANDS[kind])
        return decoded, msgspec.json.decode(after, type=Game)
    except (KeyError, TypeError, msgspec.DecodeError) as error:
        raise UnusableError(f"is damaged: {error}") from error
