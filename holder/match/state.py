"""What a match keeps, and what each request makes of it. All of it is stored, and all is pure."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from engine import (
    Advance,
    Command,
    Game,
    Phase,
    Refusal,
    RefusedError,
    Rules,
    VoidCard,
    apply,
)
from holder.match.dealing import DealtCard

Names = tuple[tuple[int, str], ...]
"""Pairs of a seat and a name, in seat order. A seat with no name has no pair."""


@dataclass(frozen=True, kw_only=True)
class Terms:
    rules: Rules
    names: Names = ()


@dataclass(frozen=True, kw_only=True)
class SavedGame:
    key: int
    """Random, so that a game begun while the journal was unreadable overwrites no other."""

    game: Game
    terms: Terms | None = None
    """None until a match takes the game up: version 1 did not save them."""

    steps: int = 0
    card: DealtCard | None = None
    is_card_in_doubt: bool = False
    """Play may have gone on unsaved, so the card on the table may be a later one."""

    @property
    def rules(self) -> Rules:
        assert self.terms is not None
        return self.terms.rules


@dataclass(frozen=True, kw_only=True)
class MatchState:
    current: SavedGame
    last_finished: SavedGame | None = None
    dealt: tuple[int, ...] = ()
    """Marks of the cards dealt in this game and earlier ones, oldest first."""

    given_names: Names = ()
    """Given at the table. They outrank the house's, until a game with new players."""


class Step(NamedTuple):
    """A line of history."""

    command: Command
    after: SavedGame


@dataclass(frozen=True)
class _BareRequest:
    """Those with no fields share one dataclass, since each is slow to make at start-up."""


class NewGame(_BareRequest):
    """With no players."""


class LastGame(_BareRequest):
    """From a table that nobody has joined, back to the last finished game."""


class ChooseDrawer(_BareRequest):
    """Draw the tokens."""


@dataclass(frozen=True)
class SetRules:
    """For this game and later ones."""

    rules: Rules


@dataclass(frozen=True)
class Rename:
    """An empty name takes the seat's given name away."""

    seat: int
    name: str


class SwapCard(_BareRequest):
    """Before clue 1, for a drawer who does not know the character."""


class DoubtCard(_BareRequest):
    """The card must not be played on: the save may be older than it, or its name was shown."""


class Resume(_BareRequest):
    """Go on with a saved game. If its card is in doubt, go on to the next card."""


Setting = SetRules | Rename | SwapCard | DoubtCard
"""Requests that are no move in the game."""

Request = Command | NewGame | LastGame | ChooseDrawer | Resume | Setting

# A card in doubt is never shown. These get past it, and keep every point that was scored.
_PAST_THE_CARD: dict[Phase, Command] = {
    Phase.DRAWING: VoidCard(),
    Phase.GUESSING: VoidCard(),
    Phase.OVER: Advance(),
    Phase.REVEALED: Advance(),
}


def is_under_way(game: Game) -> bool:
    """From the first card until the end."""
    return game.round > 0 and game.phase is not Phase.FINISHED


def is_unfinished(game: Game) -> bool:
    """Whether there is anything to resume, or that a new game would replace."""
    return is_under_way(game) or (game.round == 0 and bool(game.players))


def with_terms(saved: SavedGame, house: Terms) -> SavedGame:
    """A game follows the house's rules and names until it starts, and then keeps its own."""
    own = saved.terms or Terms(rules=house.rules)
    has_started = saved.game.round > 0
    seated = {seat: name for seat, name in house.names if seat in saved.game.players}
    names = seated | dict(own.names) if has_started else dict(own.names) | seated
    rules = own.rules if has_started else house.rules
    return replace(saved, terms=Terms(rules=rules, names=tuple(sorted(names.items()))))


def with_new_limits(game: Game, old: Rules, new: Rules) -> Game:
    """Playing on lifted the old limit, and not one that is chosen afterwards."""
    kept = (limit for limit in game.lifted if getattr(old, limit) == getattr(new, limit))
    return replace(game, lifted=tuple(kept))


def play(saved: SavedGame, command: Command) -> SavedGame:
    game = apply(saved.game, command, saved.rules)
    is_card_gone = game.phase in (Phase.JOINING, Phase.LOADING)
    is_in_doubt = saved.is_card_in_doubt and not is_card_gone
    return replace(saved, game=game, steps=saved.steps + 1, is_card_in_doubt=is_in_doubt)


def past_a_doubtful_card(saved: SavedGame) -> Command | None:
    return _PAST_THE_CARD.get(saved.game.phase) if saved.is_card_in_doubt else None


def renamed(state: MatchState, seat: int, name: str) -> MatchState:
    def changed(names: Names) -> Names:
        others = (pair for pair in names if pair[0] != seat)
        return tuple(sorted([*others, (seat, name)] if name else others))

    terms = state.current.terms
    current = replace(state.current, terms=terms and replace(terms, names=changed(terms.names)))
    return replace(state, current=current, given_names=changed(state.given_names))


def followed_by(state: MatchState, new: SavedGame) -> MatchState:
    is_finished = state.current.game.phase is Phase.FINISHED
    return replace(
        state, current=new, last_finished=state.current if is_finished else state.last_finished
    )


def back_to_last_game(state: MatchState) -> MatchState:
    game = state.current.game
    if state.last_finished is None or game.phase is not Phase.JOINING or game.players:
        raise RefusedError(Refusal.NOTHING_TO_UNDO)
    return replace(state, current=state.last_finished, last_finished=None)


def in_doubt(state: MatchState) -> MatchState:
    def doubted(saved: SavedGame) -> SavedGame:
        return replace(saved, is_card_in_doubt=saved.game.round > 0)

    last = state.last_finished
    return replace(state, current=doubted(state.current), last_finished=last and doubted(last))
