"""What a seat may see. A card's words reach a front end through `view_for`, or not at all."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from engine import Game, Phase, Rules, token_change
from holder.match.state import Names, SavedGame


class Role(StrEnum):
    EMPTY = auto()
    PLAYING = auto()
    DRAWER = auto()
    GUESSING = auto()
    WAITING = auto()
    LOCKED = auto()
    WINNER = auto()


class SeenCard(NamedTuple):
    clues: tuple[str, ...]
    """Only the uncovered rows."""

    name: str | None
    aliases: tuple[str, ...]
    is_revealed: bool = False
    """To everyone."""


class Payment(NamedTuple):
    take: tuple[int, ...]
    give: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class MatchView:
    game: Game
    """It holds no secret."""

    game_key: int
    rules: Rules
    names: Mapping[int, str]
    """Whole, and only for seats that have one."""

    rows_visible: int
    card: SeenCard | None
    is_card_in_doubt: bool
    has_last_game: bool

    def role(self, seat: int) -> Role:
        game = self.game
        if seat not in game.players:
            return Role.EMPTY
        if game.phase is Phase.FINISHED:
            return Role.WINNER if seat in game.leaders else Role.PLAYING
        if seat == game.drawer:
            return Role.DRAWER
        if game.phase in (Phase.OVER, Phase.REVEALED):
            return Role.WINNER if game.award and seat == game.award.winner else Role.PLAYING
        if game.phase is Phase.GUESSING and seat in game.queue:
            return Role.GUESSING if seat == game.queue[0] else Role.WAITING
        return Role.LOCKED if seat in game.locked else Role.PLAYING

    def has_points(self, seat: int) -> bool:
        """A leaver's are kept for their return."""
        return seat in dict(self.game.banked)

    @property
    def gaps_us(self) -> dict[int, int]:
        """Each seat of the guess, with its time after the first tap."""
        taps = self.game.taps
        return {tap.seat: tap.at_us - taps[0].at_us for tap in taps}

    @property
    def payment(self) -> Payment | None:
        """The tokens for this round's winner, who keeps them even after leaving."""
        award = self.game.award
        if award is None or award.winner is None:
            return None
        score = dict(self.game.banked)[award.winner]
        return Payment(*token_change(score - award.points, score))


def view_for(
    seat: int | None, saved: SavedGame, house_names: Names, *, has_last_game: bool
) -> MatchView:
    """With no seat, what the whole table may see."""
    assert saved.terms is not None
    rows = 0 if saved.is_card_in_doubt else saved.game.rows_visible
    return MatchView(
        game=saved.game,
        game_key=saved.key,
        rules=saved.rules,
        names=dict(house_names) | dict(saved.terms.names),
        rows_visible=rows,
        card=_seen_card(seat, saved, rows),
        is_card_in_doubt=saved.is_card_in_doubt,
        has_last_game=has_last_game,
    )


def _seen_card(seat: int | None, saved: SavedGame, rows: int) -> SeenCard | None:
    game, card = saved.game, saved.card
    if card is None:
        return None
    is_revealed = Phase.REVEALED in (game.phase, game.finished_from) and rows > 0
    if is_revealed or (seat == game.drawer and seat in game.players):
        return SeenCard(card.clues[:rows], card.name, card.aliases, is_revealed)
    return SeenCard(card.clues[:rows], None, ())
