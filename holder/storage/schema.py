"""The journal's stored format, version 2, and what it makes of version 1.

`current` has one row, so resuming reads the same amount however long the history is. `steps` keeps
each command with the game that it led to, so history never depends on today's rules.

Version 2 adds each step's terms and checksum. Version 1's steps stay as they are, with neither.
"""

import sqlite3
import zlib
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, get_args

import msgspec

from engine import Command, Game
from holder.match.state import MatchState, SavedGame, Step, Terms

FILE_NAME = "games.sqlite3"
VERSION = 2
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
    kind TEXT NOT NULL, command TEXT NOT NULL, after TEXT NOT NULL, terms TEXT, crc32 INTEGER,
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
# Run inside the transaction of the first save, so that a cut leaves one version or the other.
FROM_VERSION_1 = (
    "ALTER TABLE steps ADD COLUMN terms TEXT",
    "ALTER TABLE steps ADD COLUMN crc32 INTEGER",
    f"PRAGMA user_version = {VERSION}",
)


class UnusableError(Exception):
    """The file is damaged, or not one that this version understands."""


@dataclass(frozen=True, kw_only=True)
class HolderMemory:
    band_opened_in: tuple[int, int] | None = None
    """The key of the game, and the round, at whose reveal the band was last seen open."""

    band_jammed: bool = False
    switch_ignored: bool = False
    muted: bool = False


@dataclass(frozen=True, kw_only=True)
class Saved:
    match: MatchState
    holder: HolderMemory = field(default_factory=HolderMemory)


@dataclass(frozen=True, kw_only=True)
class _SavedVersion1:
    game: Game
    game_key: int
    steps: int = 0
    band_opened: bool = False
    band_jammed: bool = False
    switch_ignored: bool = False
    muted: bool = False


class StoredStep(NamedTuple):
    number: int
    command: Command
    after: Game
    terms: Terms | None
    """None for a step that version 1 wrote."""


def version_of(database: sqlite3.Connection) -> int:
    """Raises UnusableError for another format."""
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_ROW_BYTES)
    database.text_factory = bytes  # a flipped bit is for the checksum to find, not the decoder
    (application,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    (objects,) = database.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if (application, version, objects) == (0, 0, 0):
        raise UnusableError("is damaged: it is empty")
    if version > VERSION:
        raise UnusableError(f"is version {version}, from a newer holder; this one reads {VERSION}")
    if application != _APPLICATION_ID or version < 1:
        raise UnusableError("is not a holder's journal")
    return int(version)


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


def read_saved(database: sqlite3.Connection) -> Saved | None:
    version = version_of(database)
    row = database.execute("SELECT saved, crc32 FROM current").fetchone()
    if row is None:
        raise UnusableError("is damaged: the saved game is missing")
    return None if row == (None, None) else decode_saved(row[0], row[1], version)


def decode_saved(data: object, crc32: object, version: int = VERSION) -> Saved:
    # SQLite does not notice a flipped bit, and a game that makes no sense would crash every boot.
    if not isinstance(data, bytes) or zlib.crc32(data) != crc32:
        raise UnusableError("is damaged: the saved game fails its checksum")
    try:
        if version == 1:
            return _upgraded(msgspec.json.decode(data, type=_SavedVersion1))
        return msgspec.json.decode(data, type=Saved)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UnusableError(f"is damaged: {error}") from error


def _upgraded(old: _SavedVersion1) -> Saved:
    holder = HolderMemory(
        band_opened_in=(old.game_key, old.game.round) if old.band_opened else None,
        band_jammed=old.band_jammed,
        switch_ignored=old.switch_ignored,
        muted=old.muted,
    )
    current = SavedGame(key=old.game_key, game=old.game, steps=old.steps)
    return Saved(match=MatchState(current=current), holder=holder)


def encode_step(step: Step) -> tuple[object, ...]:
    """The columns of `steps`, from `number` on."""
    after = step.after
    values = map(msgspec.json.encode, (step.command, replace(after.game, undo=()), after.terms))
    texts = (type(step.command).__name__.encode(), *values)
    return after.steps, *(text.decode() for text in texts), _checksum(after.steps, *texts)


_UNREADABLE = (AttributeError, KeyError, TypeError, ValueError, RecursionError, msgspec.DecodeError)


def decode_step(row: tuple[Any, ...]) -> StoredStep:
    number, kind, command, after, *added = row
    terms, crc32 = added or (None, None)
    try:
        if (terms, crc32) != (None, None) and crc32 != _checksum(*row[:5]):
            raise ValueError("it fails its checksum")
        return StoredStep(
            msgspec.convert(number, int),
            msgspec.json.decode(command, type=_COMMANDS[kind.decode()]),
            msgspec.json.decode(after, type=Game),
            terms and msgspec.json.decode(terms, type=Terms),
        )
    except _UNREADABLE as error:
        raise UnusableError(f"has an unreadable step, number {number!r:.20}") from error


def _checksum(number: int, *texts: bytes) -> int:
    return zlib.crc32(b"\n".join((b"%d" % number, *texts)))
