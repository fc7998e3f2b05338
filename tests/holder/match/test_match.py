"""A match with no board, panel or device: only a clock, and sources that the test feeds."""

from functools import partial

import pytest

from engine import (
    Advance,
    EndGame,
    Join,
    Leave,
    MarkDrawer,
    Refusal,
    RefusedError,
    Right,
    Rules,
    VoidCard,
    Wrong,
)
from holder.match.dealing import DealtCard
from holder.match.match import Match
from holder.match.referee import Cue, Source, TapOutcome, Tapped
from holder.match.state import (
    DoubtCard,
    LastGame,
    NewGame,
    Rename,
    Resume,
    SetRules,
    SwapCard,
    Terms,
)
from hw_sim.machine.clock import VirtualClock

DECK = [
    DealtCard(f"Name {n}", tuple(f"clue {n}.{row}" for row in range(1, 6)), (f"Alias {n}",))
    for n in range(4)
]
HOUSE = Terms(rules=Rules(), names=((1, "Red"), (2, "王 2")))


class Link(Source):
    """It reports `lag_us` behind the clock."""

    deadline_us = 0

    def __init__(self, clock, lag_us=0, deadline_us=300_000):
        self.clock, self.lag_us, self.deadline_us = clock, lag_us, deadline_us
        self.sent, self.outcomes, self.is_deaf = [], [], False

    @property
    def reported_us(self):
        return self.clock.now_us() - self.lag_us

    def collect(self):
        ready = [entry for entry in self.sent if entry.at_us <= self.reported_us]
        self.sent = [entry for entry in self.sent if entry not in ready]
        return ready

    def is_deaf_at(self, at_us):
        return self.is_deaf

    def tap(self, seat, in_us=1):
        self.sent.append(Tapped(self.clock.now_us() + in_us, seat, self.outcomes.append))


class Evening:
    def __init__(self, house=HOUSE, deck=DECK, saved=None):
        self.clock, self.steps = VirtualClock(), []
        self.match = Match(self.clock, self, house, seed=1, deck=deck)
        self.near, self.far = Link(self.clock), Link(self.clock, lag_us=100_000)
        self.match.referee.sources += self.near, self.far
        if saved:
            self.match.take_up(saved)
        else:
            self.ask(Join(1), Join(2), Join(3), Advance(), MarkDrawer(1), Advance())

    def keep(self, state, steps):
        self.saved = state
        self.steps += steps

    def ask(self, *requests):
        for request in requests:
            self.match.request(request)
        return self

    def wait(self, duration_ms=1000):
        for _ in range(duration_ms):
            self.clock.run_until(self.clock.now_us() + 1000)
            self.match.update()

    def win(self, seat):
        self.ask(Advance()).near.tap(seat)
        self.wait()
        return self.ask(Right(), Advance(), Advance())


def test_a_whole_game_is_played_and_kept():
    evening = Evening(Terms(rules=Rules(laps=1))).win(2).win(3).win(2)
    game = evening.saved.current.game
    assert (game.phase, game.scores) == ("finished", {1: 0, 2: 10, 3: 5})
    assert [step.after.steps for step in evening.steps] == list(range(1, 22))


def test_a_tie_spans_sources_whichever_reports_first():
    evening = Evening().ask(Advance())
    evening.far.tap(3, 1000)
    evening.near.tap(2, 31_000)
    evening.wait(40)
    assert (evening.match.referee.is_stopped, evening.match.game.queue) == (True, ())
    evening.wait()
    assert (evening.match.game.queue, evening.match.view().gaps_us) == ((2, 3), {3: 0, 2: 30_000})


def test_a_slow_source_holds_a_ruling_only_until_its_own_deadline():
    evening = Evening().ask(Advance())
    evening.far.lag_us, evening.far.deadline_us = 5_000_000, 120_000
    evening.far.tap(3)
    evening.near.tap(2, 10_000)
    evening.wait(11)
    evening.clock.run_until(159_999)  # from here on the match wakes itself
    assert evening.match.game.queue == ()
    evening.clock.run_until(160_000)
    assert evening.match.game.queue == (2,)
    evening.ask(Wrong()).wait(6000)
    assert (evening.far.outcomes, evening.match.game.queue) == ([TapOutcome.REPORTED_LATE], ())


def test_only_a_deafened_source_loses_its_taps():
    evening = Evening().ask(Advance())
    evening.near.is_deaf = True
    evening.near.tap(2)
    evening.far.tap(3, 5000)
    evening.wait()
    assert (evening.near.outcomes, evening.match.game.queue) == ([TapOutcome.DEAFENED], (3,))


@pytest.mark.parametrize(("tap_us", "clue", "queue"), [(5000, 1, (3,)), (5001, 2, (3,))])
def test_a_slow_tap_is_ordered_against_a_quick_next(tap_us, clue, queue):
    evening = Evening().ask(Advance())

    def advance(is_in_turn):
        if is_in_turn:
            evening.ask(Advance())

    evening.near.sent.append(Cue(5000, advance, may_end_clue=True))
    evening.far.tap(3, tap_us)
    evening.wait()
    assert (evening.match.game.clue, evening.match.game.queue) == (clue, queue)


def test_a_player_who_leaves_inside_the_tie_window_is_not_named():
    evening = Evening().ask(Advance())
    evening.near.tap(2)
    evening.wait(110)
    evening.ask(Leave(2)).wait()
    assert (evening.match.game.phase, evening.match.referee.is_stopped) == ("drawing", False)


def test_only_the_drawer_sees_the_name_and_nobody_sees_a_covered_clue():
    evening = Evening()
    card = evening.saved.current.card

    def seen(seat):
        text = repr(evening.match.view(seat))
        return [words for words in (card.name, *card.aliases, *card.clues) if words in text]

    assert (seen(1), seen(2), seen(None)) == ([card.name, *card.aliases], [], [])
    evening.ask(*[Advance()] * 2)
    assert seen(2) == seen(None) == seen(9) == list(card.clues[:2])
    evening.ask(*[Advance()] * 4)
    assert (evening.match.game.phase, seen(2)) == ("over", list(card.clues))
    evening.ask(Advance())
    assert seen(None) == [card.name, *card.aliases, *card.clues]


def test_no_card_comes_twice_whatever_ends_its_round_or_the_program():
    evening, names = Evening(), []

    def note():
        names.append(evening.saved.current.card.name)

    note()
    evening.ask(Join(4))
    assert evening.saved.current.card.name == names[0]
    evening.ask(Leave(1))  # the drawer, who has seen it
    note()
    evening.ask(Advance(), VoidCard())
    note()
    evening = Evening(saved=evening.saved)
    assert evening.saved.current.card.name == names[-1]
    evening.ask(EndGame(), Advance(), Advance(), MarkDrawer(2), Advance())
    note()
    assert len(set(names)) == len(DECK)
    for _ in range(40):
        evening.ask(Advance(), VoidCard())
        note()
    assert all(len(set(names[at : at + 4])) == 4 for at in range(0, 44, 4))
    assert all(map(str.__ne__, names, names[1:]))


def test_a_game_keeps_its_rules_and_names_and_the_next_takes_the_new_ones():
    other = Terms(rules=Rules(laps=3), names=((1, "Blue"), (3, "Green")))
    evening = Evening(other, saved=Evening().saved)
    view = evening.match.view()
    assert (view.rules, view.names) == (Rules(), {1: "Red", 2: "王 2", 3: "Green"})
    view = evening.ask(EndGame(), Advance()).match.view()
    assert (view.rules.laps, view.names[1]) == (3, "Blue")


def test_a_name_given_at_the_table_lasts_as_long_as_its_group():
    evening = Evening(saved=Evening().ask(Rename(1, "Teal"), EndGame(), Advance()).saved)
    assert evening.match.view().names[1] == "Teal"
    assert evening.ask(Rename(3, "Pink"), Leave(3), Join(3)).match.view().names.get(3) is None
    assert evening.ask(NewGame()).match.view().names[1] == "Red"


def test_a_card_can_be_swapped_only_before_clue_1():
    evening = Evening()
    first = evening.saved.current.card
    assert evening.ask(SwapCard()).saved.current.card not in (first, None)
    with pytest.raises(RefusedError):
        evening.ask(Advance(), SwapCard())


def test_new_rules_hold_at_once_and_for_the_next_game():
    evening = Evening().ask(SetRules(Rules(target_score=5))).win(2)
    assert evening.match.game.phase == "finished"
    assert evening.ask(NewGame()).match.rules.target_score == 5


def test_a_refusal_is_typed_keeps_its_english_and_changes_nothing():
    evening = Evening()
    before = evening.saved
    for request, reason in (
        (Right(), Refusal.NOBODY_GUESSING),
        (LastGame(), Refusal.NOTHING_TO_UNDO),
    ):
        with pytest.raises(RefusedError, match=reason.value) as refusal:
            evening.ask(request)
        assert (refusal.value.reason, evening.match.state) == (reason, before)
    assert str(RefusedError("any words")) == "any words"


def test_a_card_in_doubt_is_hidden_and_replaced():
    evening = Evening().ask(Advance(), DoubtCard())
    old, view = evening.saved.current.card, partial(evening.match.view, 2)
    assert view().card.clues == ()
    evening.ask(Resume())
    assert (view().game.phase, evening.saved.current.card != old) == ("loading", True)
