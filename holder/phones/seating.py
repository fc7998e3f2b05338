"""Phones and their seats: sitting down, waiting for the next round, and the host's changes."""

import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from engine import Join, Leave, Phase, Refusal, RefusedError
from holder.match.match import Match
from holder.match.state import Rename
from holder.phones.refusals import PageRefusal, PageRefusedError
from holder.phones.roster import FILE_NAME, Member, read_roster
from holder.storage.saver import Saver

MOST_PLAYERS = 12
_MOST_NAME_LETTERS = 24
# Persian needs one, and some emoji the other.
_JOINERS = "\u200c\u200d"


class Seating:
    def __init__(
        self, match: Match, saver: Saver, state_dir: Path, wired_seats: Callable[[], int | None]
    ) -> None:
        """A holder has so many wired seats. Without one, there is a seat for whoever comes."""
        self._path = state_dir / FILE_NAME
        self.roster = read_roster(self._path)
        self._match = match
        self._saver = saver
        self._wired_seats = wired_seats
        self._stored = msgspec.json.encode(self.roster)
        if match.game.phase is Phase.JOINING and not saver.is_unread:
            # Nobody waits in this phase: they were waiting for a game that is gone.
            self.roster.members = [each for each in self.roster.members if not each.is_waiting]

    @property
    def seats(self) -> list[int]:
        """Playing, or waiting to."""
        return sorted({*self._match.game.players, *(each.seat for each in self.roster.members)})

    @property
    def seats_on_offer(self) -> list[int]:
        """Those that a new phone may ask for by number."""
        wired = self._wired_seats()
        known = self.seats if wired is None else range(1, wired + 1)
        return [seat for seat in known if not ((member := self.roster.at(seat)) and member.phone)]

    def sit(self, phone: str, name: str, seat: int | None) -> None:
        if self.roster.of(phone):
            return
        if seat is not None and seat not in self.seats_on_offer:
            raise PageRefusedError(PageRefusal.SEAT_TAKEN)
        if name or seat not in self.seats:
            name = _tidied(name)
            seat = seat or self._seat_for(name)
            self._name(seat, name)
        assert seat is not None
        if member := self.roster.at(seat):
            member.phone = phone
        else:
            self.roster.members.append(Member(seat, phone))

    def rename(self, seat: int, name: str) -> None:
        if seat not in self.seats and seat not in self.seats_on_offer:
            raise RefusedError(Refusal.EMPTY_SEAT)
        self._name(seat, _tidied(name))

    def remove(self, seat: int) -> None:
        if seat in self._match.game.players or seat not in self.seats:
            self._match.request(Leave(seat))
        elif not self._match.view().has_points(seat):
            self._match.request(Rename(seat, ""))
        self.roster.members = [each for each in self.roster.members if each.seat != seat]

    def release(self, seat: int) -> None:
        if member := self.roster.at(seat):
            member.phone = ""

    def exchange(self, seat: int, other: int) -> None:
        """Before a game, a seat is no more than a name and a phone."""
        game, names = self._match.game, self._match.view().names
        if game.phase is not Phase.JOINING or self._wired_seats() is not None:
            raise PageRefusedError(PageRefusal.ORDER_IS_FIXED)
        if not {seat, other} <= set(game.players):
            raise RefusedError(Refusal.EMPTY_SEAT)
        moves = {seat: other, other: seat}
        for old, new in moves.items():
            self._match.request(Rename(new, names.get(old, "")))
        for member in self.roster.members:
            member.seat = moves.get(member.seat, member.seat)

    def clear(self) -> None:
        self.roster.members = []

    def settle(self) -> None:
        """Let in whoever waits, forget whoever has left, and save it with the game."""
        for member in self.roster.members:
            if member.is_waiting and not self._match.is_paused:
                with suppress(RefusedError):
                    self._match.request(Join(member.seat))
                member.is_waiting = member.seat not in self._match.game.players
        # Until the save has been read, nobody is known to have left.
        if not self._saver.is_unread:
            players = self._match.game.players
            kept = [each for each in self.roster.members if each.is_waiting or each.seat in players]
            self.roster.members = kept
        if (encoded := msgspec.json.encode(self.roster)) != self._stored:
            self._stored = encoded
            self._saver.include_file(self._path, encoded)
            self._saver.keep(self._match.state, ())

    def _seat_for(self, name: str) -> int:
        seats, wired, names = self.seats, self._wired_seats(), self._match.view().names
        if wired is not None:
            free = [seat for seat in range(1, wired + 1) if seat not in seats]
        elif len(seats) < MOST_PLAYERS:
            # A leaver's seat keeps its name and points: it is theirs again, and never a newcomer's.
            own = [seat for seat in self._seats_named(name) if seat not in seats]
            free = own or [max([0, *seats, *names]) + 1]
        else:
            free = []
        if not free:
            raise PageRefusedError(PageRefusal.TABLE_FULL)
        return free[0]

    def _name(self, seat: int, name: str) -> None:
        if any(other != seat and other in self.seats for other in self._seats_named(name)):
            raise PageRefusedError(PageRefusal.NAME_TAKEN)
        self._match.request(Rename(seat, name))

    def _seats_named(self, name: str) -> list[int]:
        names = self._match.view().names
        return [seat for seat in names if names[seat].casefold() == name.casefold()]


def _tidied(name: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    visible = (c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf") or c in _JOINERS)
    name = "".join(visible).strip(f" {_JOINERS}")
    if not name:
        raise PageRefusedError(PageRefusal.NO_NAME)
    if len(name) > _MOST_NAME_LETTERS:
        raise PageRefusedError(PageRefusal.NAME_TOO_LONG)
    return name
