"""A match: it takes requests, keeps and deals, and tells its front ends what changed."""

import itertools
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from engine import (
    Advance,
    Command,
    DrawTokens,
    Game,
    Leave,
    Phase,
    Refusal,
    RefusedError,
    Rules,
    apply,
)
from holder.loop import Alarm, Clock
from holder.match.dealing import DealtCard, deal
from holder.match.referee import Referee
from holder.match.state import (
    ChooseDrawer,
    DoubtCard,
    LastGame,
    MatchState,
    NewGame,
    Rename,
    Request,
    Resume,
    SavedGame,
    SetRules,
    Step,
    SwapCard,
    Terms,
    back_to_last_game,
    followed_by,
    in_doubt,
    past_a_doubtful_card,
    play,
    renamed,
    with_new_limits,
    with_terms,
)
from holder.match.view import MatchView, view_for


class Played(NamedTuple):
    request: Request
    before: Game
    after: Game


class FrontEnd(Protocol):
    def on_played(self, played: Played) -> None:
        """Once for each request that was granted, whoever made it."""

    def on_update(self) -> None:
        """Everything that can be judged has been: show how things stand."""


class Keeper(Protocol):
    def keep(self, state: MatchState, steps: Sequence[Step]) -> None: ...


class Match:
    def __init__(
        self,
        clock: Clock,
        keeper: Keeper,
        house: Terms,
        seed: int,
        deck: Sequence[DealtCard] = (),
    ) -> None:
        """With no deck, the cards are the players' own, and the match knows none of them."""
        self.front_ends: list[FrontEnd] = []
        self.referee = Referee(clock, self)
        self.deck = deck
        """A change shows from the next deal on."""

        self.is_paused = False
        """While it is, no tap is a guess."""

        self._keeper = keeper
        self._house = house
        self._seeds = itertools.count(seed)
        self._wake = Alarm(clock, self.update)
        self._is_updating = False
        first = SavedGame(key=seed - 1, game=Game())  # later games take their keys from `_seeds`
        self.state = MatchState(current=with_terms(first, house))

    @property
    def game(self) -> Game:
        return self.state.current.game

    @property
    def rules(self) -> Rules:
        return self.state.current.rules

    def view(self, seat: int | None = None) -> MatchView:
        has_last_game = self.state.last_finished is not None
        return view_for(
            seat, self.state.current, self._terms(self.state).names, has_last_game=has_last_game
        )

    def take_up(self, state: MatchState) -> None:
        """Carry on from a save."""
        self._become(state)
        self._deal_if_due(self.game)
        self._keeper.keep(self.state, ())

    def check(self, request: Request) -> None:
        """Raise RefusedError if `request` would, and change nothing."""
        match request:
            case LastGame():
                back_to_last_game(self.state)
            case ChooseDrawer():
                self.check(DrawTokens(0))
            case SwapCard() if self.game.phase is not Phase.LOADING or not self.deck:
                raise RefusedError(Refusal.NO_CARD)
            case NewGame() | SetRules() | Rename() | SwapCard() | DoubtCard() | Resume():
                pass
            case _:
                apply(self.game, request, self.rules)

    def allows(self, request: Request) -> bool:
        try:
            self.check(request)
        except RefusedError:
            return False
        return True

    def request(self, request: Request) -> None:
        """Raises RefusedError. A request that races taps belongs in a `Cue`."""
        self.check(request)
        before, steps = self.game, self._carry_out(request)
        if steps or isinstance(request, Resume):
            while command := past_a_doubtful_card(self.state.current):
                steps.append(self._play(command))
        self._keeper.keep(self.state, steps)
        if (before.phase, before.clue) != (self.game.phase, self.game.clue):
            self.referee.move_on()
        for front_end in self.front_ends:
            front_end.on_played(Played(request, before, self.game))

    def update(self) -> None:
        """Carry data once from the sources to the front ends. Call it whenever anything happens."""
        if self._is_updating:
            return
        self._is_updating = True
        try:
            self.referee.judge()
            for front_end in self.front_ends:
                front_end.on_update()
            self._wake.set(self.referee.due_us)
        finally:
            self._is_updating = False

    def _carry_out(self, request: Request) -> list[Step]:  # noqa: C901 (one case a request)
        state = self.state
        match request:
            case NewGame():
                new = SavedGame(key=next(self._seeds), game=Game())
                self._become(replace(followed_by(state, new), given_names=()))
            case Rename(seat, name):
                self._become(renamed(state, seat, name))
            case LastGame():
                self._become(back_to_last_game(state))
            case SetRules(rules):
                self._house = replace(self._house, rules=rules)
                terms = replace(state.current.terms or self._house, rules=rules)
                game = with_new_limits(self.game, self.rules, rules)
                self._become(replace(state, current=replace(state.current, terms=terms, game=game)))
            case DoubtCard():
                self._become(in_doubt(state))
            case SwapCard() | Resume():
                is_spent = isinstance(request, SwapCard) or state.current.is_card_in_doubt
                if is_spent and self.game.phase is Phase.LOADING:
                    cleared = replace(state.current, card=None, is_card_in_doubt=False)
                    self._become(replace(state, current=cleared))
                    self._deal_if_due(self.game)
            case Leave(seat) if not self.game.round:
                self.state = renamed(state, seat, "")  # whoever sits there next is someone else
                return [self._play(request)]
            case ChooseDrawer():
                return [self._play(DrawTokens(next(self._seeds)))]
            case Advance() if self.game.phase is Phase.FINISHED:
                rematch = replace(state.current, key=next(self._seeds), steps=0, card=None)
                self.state = followed_by(state, rematch)
                return [self._play(request)]
            case _:
                return [self._play(request)]
        return []

    def _play(self, command: Command) -> Step:
        before = self.game
        self._become(replace(self.state, current=play(self.state.current, command)))
        self._deal_if_due(before)
        return Step(command, self.state.current)

    def _become(self, state: MatchState) -> None:
        self.state = replace(state, current=with_terms(state.current, self._terms(state)))

    def _terms(self, state: MatchState) -> Terms:
        names = dict(self._house.names) | dict(state.given_names)
        return replace(self._house, names=tuple(names.items()))

    def _deal_if_due(self, before: Game) -> None:
        """On entering `loading`, and for a new drawer: the last one has seen the name."""
        saved, game = self.state.current, self.game
        is_same_turn = (before.phase, before.drawer) == (game.phase, game.drawer)
        if game.phase is not Phase.LOADING or (is_same_turn and saved.card):
            return
        card, dealt = None, self.state.dealt
        if self.deck:
            card, dealt = deal(self.deck, dealt, random.Random(next(self._seeds)))
        self.state = replace(self.state, current=replace(saved, card=card), dealt=dealt)
