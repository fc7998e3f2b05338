"""Which phone has which seat, as it is stored."""

import hashlib
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from holder.files import read_own_json

FILE_NAME = "phones.json"
_VERSION = 1


class Member(Struct):
    seat: Annotated[int, Meta(ge=1)]
    phone: str
    """The digest of its token, since the file is no secret. Empty while the seat is being moved."""

    is_waiting: bool = True
    """To be let into the game, between rounds."""


class Roster(Struct):
    version: int = _VERSION
    members: list[Member] = []

    def at(self, seat: int | None) -> Member | None:
        return next((member for member in self.members if member.seat == seat), None)

    def of(self, phone: str) -> Member | None:
        return next((member for member in self.members if phone and member.phone == phone), None)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest() if token else ""


def read_roster(path: Path) -> Roster:
    return read_own_json(path, Roster, _VERSION, "a list of phones") or Roster()
