"""The rules and rulings, one at a time."""

from collections import Counter
from functools import reduce

import pytest

from engine import (
    Advance,
    Back,
    CorrectAward,
    DrawTokens,
    EndGame,
    Game,
    Guess,
    Join,
    Leave,
    MarkDrawer,
    Pass,
    Phase,
    RefusedError,
    Right,
    Rules,
    Tap,
    VoidCard,
    Wrong,
    apply,
    token_change,
)

NEXT = Advance()
USUAL = Rules()


def after(game, *commands, rules=USUAL):
    return reduce(lambda game, command: apply(game, command, rules), commands, game)


def choosing(*seats):
    return after(Game(), *map(Join, seats), NEXT)


def loading(*seats):
    """The first seat draws."""
    return after(choosing(*seats), MarkDrawer(seats[0]), NEXT)


def drawing(*seats):
    return after(loading(*seats), NEXT)


def guess(*seats, gap_us=1000):
    return Guess(tuple(Tap(seat, n * gap_us) for n, seat in enumerate(seats)))


def round_won_by(seat):
    """From loading to revealed."""
    return NEXT, guess(seat), Right(), NEXT


@pytest.mark.parametrize(("clue", "points"), [(1, 5), (2, 4), (3, 3), (4, 2), (5, 1)])
def test_earlier_guesses_score_more(clue, points):
    game = after(loading(1, 2), *[NEXT] * clue, guess(2), Right())
    assert (game.phase, game.scores, game.rows_visible) == (Phase.OVER, {1: 0, 2: points}, clue)


def test_giving_up_scores_nothing_and_can_be_undone_with_its_locks():
    game = after(loading(1, 2, 3), *[NEXT] * 5, guess(2), Wrong(), NEXT)
    assert (game.phase, game.award.winner, game.award.points) == (Phase.OVER, None, 0)
    game = after(game, Back())
    assert (game.phase, game.clue, game.locked, game.award) == (Phase.DRAWING, 5, (2,), None)


@pytest.mark.parametrize(("gap_us", "queue"), [(0, (5, 2)), (30_000, (5, 2)), (30_001, (2,))])
def test_the_tie_window_is_inclusive(gap_us, queue):
    assert after(drawing(4, 2, 5), guess(2, 5, gap_us=gap_us)).queue == queue


def test_only_an_eligible_tap_opens_the_window_and_it_does_not_slide():
    game = after(drawing(1, 2, 3, 4), guess(1, 4, 3, 2, gap_us=20_000))
    assert game.queue == (3, 4)
    assert game.taps == (Tap(4, 20_000), Tap(3, 40_000))


def test_a_seat_that_taps_twice_queues_once_at_its_first_time():
    game = after(drawing(1, 2, 3), guess(2, 3, 2))
    assert (game.queue, game.taps) == ((2, 3), (Tap(2, 0), Tap(3, 1000)))


def test_wrong_locks_until_the_next_clue_and_a_pass_does_not():
    game = after(drawing(1, 2, 3, 4), guess(2, 3), Wrong(), Pass())
    assert (game.phase, game.eligible, game.taps) == (Phase.DRAWING, (3, 4), ())
    assert after(game, NEXT).eligible == (2, 3, 4)


@pytest.mark.parametrize(
    ("game", "command", "reason"),
    [
        (after(Game(), Join(1)), NEXT, "Two players needed"),
        (after(Game(), Join(1)), Join(1), "Already playing"),
        (Game(), Join(0), "Seats count from 1"),
        (Game(), Leave(1), "That seat is empty"),
        (Game(), EndGame(), "No game to end"),
        (choosing(1, 2), NEXT, "Pick who draws first"),
        (choosing(1, 2), MarkDrawer(3), "That seat is empty"),
        (loading(1, 2), VoidCard(), "No card in play"),
        (loading(1, 2), guess(2), "No clue to guess at"),
        (after(loading(1, 2), Leave(2)), NEXT, "Two players needed"),
        (drawing(1, 2), guess(1, 3), "That seat cannot guess"),
        (drawing(1, 2), Join(3), "Join between rounds"),
        (drawing(1, 2), Right(), "Nobody is guessing"),
        (drawing(1, 2), CorrectAward(2, 1), "No round to correct"),
        (after(drawing(1, 2), guess(2), Wrong(), NEXT), Back(), "Nothing to undo"),
        (after(drawing(1, 2), guess(2)), NEXT, "Judge the guess first"),
        (after(loading(1, 2), *round_won_by(2)), Back(), "Nothing to undo"),
        (after(loading(1, 2), *round_won_by(2)), CorrectAward(1, 1), "The drawer cannot score"),
        (after(loading(1, 2), *round_won_by(2)), CorrectAward(3, 1), "That seat is empty"),
        (after(loading(1, 2), *round_won_by(2)), CorrectAward(2, 0), "Clues run from 1 to 5"),
        (after(loading(1, 2), *round_won_by(2)), CorrectAward(2, 6), "Clues run from 1 to 5"),
        (after(loading(1, 2), EndGame()), EndGame(), "No game to end"),
        (after(loading(1, 2), EndGame()), Leave(1), "The game has ended"),
    ],
)
def test_a_refusal_says_why(game, command, reason):
    with pytest.raises(RefusedError, match=f"^{reason}$"):
        apply(game, command)


def test_something_that_is_no_command_is_a_type_error():
    with pytest.raises(TypeError, match="not a command"):
        apply(Game(), "next")


def test_the_token_draw_redraws_only_the_tied_highest_and_favours_nobody():
    winners, values = Counter(), set()
    for seed in range(2000):
        game = after(choosing(2, 3, 5, 8), DrawTokens(seed))
        contenders = [2, 3, 5, 8]
        for draw in game.token_draws:
            assert [seat for seat, _ in draw] == contenders
            values |= {value for _, value in draw}
            contenders = [seat for seat, value in draw if value == max(dict(draw).values())]
        assert contenders == [game.drawer]
        assert set(game.scores.values()) == {0}
        winners[game.drawer] += 1
    assert values == {1, 5, 10}
    assert all(430 < wins < 570 for wins in winners.values())


def test_a_tap_replaces_the_token_draw_and_back_clears_the_mark():
    game = after(choosing(1, 2), DrawTokens(1), MarkDrawer(2))
    assert (game.drawer, game.token_draws) == (2, ())
    assert after(game, Back()) == Game(players=(1, 2))


@pytest.mark.parametrize(
    ("before", "total", "take", "give"),
    [
        (0, 3, (1, 1, 1), ()),
        (4, 7, (5,), (1, 1)),
        (9, 10, (10,), (5, 1, 1, 1, 1)),
        (15, 20, (10,), (5,)),
        (7, 7, (), ()),
    ],
)
def test_token_change(before, total, take, give):
    assert token_change(before, total) == (take, give)


def test_a_newcomer_starts_at_nothing_and_a_leaver_returns_with_their_score():
    game = after(loading(1, 2, 3), *round_won_by(3), Leave(3), NEXT, Join(5))
    assert game.scores == {1: 0, 2: 0, 5: 0}
    assert after(game, Join(3)).scores == {1: 0, 2: 0, 3: 5, 5: 0}


def test_a_leaver_drops_out_of_the_queue_and_clears_undo():
    game = after(drawing(1, 2, 3, 4), guess(2, 3, 4), Wrong(), Leave(3))
    assert (game.phase, game.queue, game.undo) == (Phase.GUESSING, (4,), ())
    game = after(game, Leave(4), Leave(2))
    assert (game.phase, game.locked) == (Phase.DRAWING, ())


def test_a_drawer_who_leaves_voids_the_card():
    game = after(drawing(2, 4, 1), NEXT, guess(4, 1), Wrong(), Leave(2))
    assert (game.phase, game.round, game.drawer, game.clue) == (Phase.LOADING, 1, 4, 0)
    assert (game.queue, game.locked, game.taps) == ((), (), ())


def test_a_drawer_who_leaves_after_the_verdict_costs_the_winner_nothing():
    game = after(drawing(1, 2, 3), guess(3), Right(), Leave(1), NEXT, NEXT)
    assert (game.round, game.drawer, game.scores) == (2, 2, {2: 0, 3: 5})


def test_an_emptied_table_waits_and_the_first_back_draws():
    game = after(loading(1, 2), Leave(1), Leave(2))
    assert (game.phase, game.drawer) == (Phase.LOADING, None)
    assert after(game, Join(4), Join(2), NEXT).drawer == 4


def test_leaving_while_choosing():
    game = after(choosing(1, 2, 3), MarkDrawer(2))
    assert after(game, Leave(1)).drawer == 2
    assert (after(game, Leave(2)).phase, after(game, Leave(2)).drawer) == (Phase.CHOOSING, None)
    assert after(game, Leave(1), Leave(3)) == Game(players=(2,))


def test_voiding_keeps_the_drawer_and_takes_back_the_award():
    game = after(drawing(1, 2), guess(2), Right(), VoidCard())
    assert game == loading(1, 2)


def test_a_correction_moves_the_last_award_and_survives_undo_in_the_next_round():
    game = after(loading(1, 2, 3), *round_won_by(2), NEXT, NEXT, guess(3), CorrectAward(3, 2))
    assert game.scores == {1: 0, 2: 0, 3: 4}
    game = after(game, Right(), CorrectAward(1, 5))
    assert game.scores == {1: 1, 2: 0, 3: 4}
    game = after(game, Back())
    assert (game.scores, game.queue) == ({1: 0, 2: 0, 3: 4}, (3,))
    assert after(game, CorrectAward(None, 1)).scores == {1: 0, 2: 0, 3: 0}


def test_laps_end_the_game_and_back_lifts_the_limit():
    rules = Rules(laps=1)
    game = after(loading(5, 2), *round_won_by(2), rules=rules)
    assert not game.has_drawn_equally
    game = after(game, NEXT, *round_won_by(5), rules=rules)
    assert game.has_drawn_equally
    ended = after(game, NEXT, rules=rules)
    assert (ended.phase, ended.leaders, ended.rows_visible) == (Phase.FINISHED, (2, 5), 5)
    game = after(ended, Back(), rules=rules)
    assert game.phase is Phase.REVEALED
    game = after(game, NEXT, *round_won_by(2), NEXT, *round_won_by(5), NEXT, rules=rules)
    assert (game.phase, game.round, game.laps) == (Phase.LOADING, 5, 2)
    assert after(ended, NEXT) == Game(players=(5, 2))


def test_a_lap_ends_on_passing_the_first_drawers_empty_seat():
    rules = Rules(laps=1)
    game = after(loading(2, 3, 1), *round_won_by(3), NEXT, Leave(2), rules=rules)
    game = after(game, *round_won_by(1), NEXT, rules=rules)
    assert (game.phase, game.drawer) == (Phase.LOADING, 1)
    assert after(game, *round_won_by(3), NEXT, rules=rules).phase is Phase.FINISHED


def test_the_last_drawer_of_the_last_lap_leaving_ends_the_game():
    rules = Rules(laps=1)
    game = after(loading(1, 2, 3), *round_won_by(2), NEXT, *round_won_by(3), NEXT, rules=rules)
    game = after(game, Leave(3), rules=rules)
    assert game.phase is Phase.FINISHED
    assert after(game, Back(), NEXT, rules=rules).phase is Phase.DRAWING


@pytest.mark.parametrize(("target", "phase"), [(5, Phase.FINISHED), (6, Phase.LOADING)])
def test_a_target_score_ends_the_game_after_the_reveal(target, phase):
    game = after(loading(1, 2), *round_won_by(2), NEXT, rules=Rules(target_score=target))
    assert game.phase is phase


def test_lifting_one_limit_leaves_the_other():
    rules = Rules(laps=1, target_score=5)
    game = after(loading(1, 2), *round_won_by(2), NEXT, Back(), NEXT, rules=rules)
    assert after(game, *round_won_by(1), NEXT, rules=rules).phase is Phase.FINISHED


def test_ending_in_the_middle_of_a_guess_can_be_taken_back():
    game = after(drawing(1, 2, 3), NEXT, guess(2, 3))
    ended = after(game, EndGame())
    assert (ended.phase, ended.rows_visible, ended.eligible) == (Phase.FINISHED, 2, ())
    assert after(ended, Back()) == game
