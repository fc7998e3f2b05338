"""What holds in any game, whatever is asked of it."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import engine as e
from engine import Phase

seats = st.integers(1, 8)
taps = st.lists(st.builds(e.Tap, seats, st.integers(0, 50_000)), min_size=1, max_size=5)
menu_commands = st.one_of(
    st.builds(e.Join, seats),
    st.builds(e.Leave, seats),
    st.builds(e.MarkDrawer, seats),
    st.builds(e.DrawTokens, st.integers(0, 99)),
    st.builds(e.CorrectAward, st.none() | seats, st.integers(1, 5)),
    st.sampled_from([e.VoidCard(), e.EndGame(), e.Back()]),
)


class Games(RuleBasedStateMachine):
    @initialize(
        players=st.lists(seats, min_size=2, unique=True),
        laps=st.sampled_from([None, 1]),
        score=st.sampled_from([None, 8]),
    )
    def sit_down(self, players, laps, score):
        self.rules = e.Rules(laps=laps, target_score=score)
        self.game = e.Game()
        self.awards = {}
        self.earlier = []
        for command in *map(e.Join, players), e.Advance(), e.DrawTokens(0), *[e.Advance()] * 2:
            self.ask(command)

    def ask(self, command):
        before = self.game
        try:
            self.game = game = e.apply(before, command, self.rules)
        except e.RefusedError:
            return
        assert game == e.apply(before, command, self.rules)
        if game.phase is Phase.JOINING:
            self.awards = {}
        self.awards.pop(game.round, None)
        self.awards |= {award.round: award for award in (game.previous_award, game.award) if award}
        if game.rows_visible > before.rows_visible:
            assert command == e.Advance()
            assert game.phase is Phase.REVEALED or game.clue == before.clue + 1
        self.track_undo(before, command)

    def track_undo(self, before, command):
        if command == e.Back() and before.phase in (Phase.DRAWING, Phase.GUESSING, Phase.OVER):
            earlier = self.earlier.pop()
            assert earlier is None or self.game == earlier
        elif isinstance(command, e.CorrectAward):
            self.earlier = [None] * len(self.earlier)  # undo must not take a correction back
        elif len(self.game.undo) > len(before.undo):
            self.earlier.append(before)
        elif not self.game.undo:
            self.earlier = []

    @rule()
    def advance(self):
        self.ask(e.Advance())

    @precondition(lambda self: self.game.phase is Phase.DRAWING)
    @rule(taps=taps, data=st.data())
    def guess(self, taps, data):
        before = self.game
        self.ask(e.Guess(tuple(taps)))
        if self.game != before:
            shuffled = tuple(data.draw(st.permutations(taps)))
            assert e.apply(before, e.Guess(shuffled), self.rules) == self.game

    @precondition(lambda self: self.game.phase is Phase.GUESSING)
    @rule(verdict=st.sampled_from([e.Right(), e.Wrong(), e.Pass()]))
    def judge(self, verdict):
        self.ask(verdict)

    @precondition(lambda self: self.game.undo)
    @rule()
    def undo(self):
        self.ask(e.Back())

    @rule(command=menu_commands)
    def anything_else(self, command):
        self.ask(command)

    @invariant()
    def scores_are_one_award_a_round_and_never_the_drawers(self):
        assert all(award.winner != award.drawer for award in self.awards.values())
        for seat, score in self.game.scores.items():
            assert score == sum(6 - a.clue for a in self.awards.values() if a.winner == seat)

    @invariant()
    def the_queue_is_eligible_players_clockwise_from_the_drawer(self):
        game = self.game
        assert bool(game.queue) == (Phase.GUESSING in (game.phase, game.finished_from))
        assert set(game.queue) <= set(game.players) - {game.drawer, *game.locked}
        places = [(seat - game.drawer) % 8 for seat in game.queue]
        assert places == sorted(set(places))


TestGames = Games.TestCase
TestGames.settings = settings(max_examples=80, stateful_step_count=60)
