"""Within a clue: taps, verdicts and undo. Also the award that they lead to."""

from collections.abc import Iterable
from dataclasses import replace

from engine.commands import Refusal, require
from engine.state import CLUES, Award, Game, Moment, Phase, Rules, Tap, add_to


def clockwise(seats: Iterable[int], after: int) -> tuple[int, ...]:
    """Round the table from the seat after `after`, which itself comes last."""
    return tuple(sorted(seats, key=lambda seat: (seat <= after, seat)))


def tie_closes_us(rules: Rules, first_us: int) -> int:
    """The last moment at which a tap ties with the first."""
    return first_us + rules.tie_window_us


def open_guess(game: Game, taps: tuple[Tap, ...], rules: Rules) -> Game:
    assert game.drawer is not None
    counted = sorted(
        (tap for tap in taps if tap.seat in game.eligible), key=lambda tap: (tap.at_us, tap.seat)
    )
    require(counted, Refusal.CANNOT_GUESS)
    tied: dict[int, Tap] = {}
    for tap in counted:
        if tap.at_us <= tie_closes_us(rules, counted[0].at_us):
            tied.setdefault(tap.seat, tap)
    queue = clockwise(tied, game.drawer)
    return with_queue(replace(_remember(game), taps=tuple(tied.values())), queue)


def dismiss_guesser(game: Game, *, lock: bool) -> Game:
    locked = tuple(sorted((*game.locked, game.queue[0]))) if lock else game.locked
    return with_queue(replace(_remember(game), locked=locked), game.queue[1:])


def with_queue(game: Game, queue: tuple[int, ...]) -> Game:
    if queue:
        return replace(game, phase=Phase.GUESSING, queue=queue)
    return replace(game, phase=Phase.DRAWING, queue=(), taps=())


def decide(game: Game, winner: int | None) -> Game:
    assert game.drawer is not None
    award = Award(round=game.round, drawer=game.drawer, clue=game.clue, winner=winner)
    return _pay(replace(_remember(game), phase=Phase.OVER, queue=(), award=award), award, +1)


def next_clue(game: Game) -> Game:
    if game.clue == CLUES:
        return decide(game, None)
    return replace(game, phase=Phase.DRAWING, clue=game.clue + 1, locked=(), undo=())


def undo(game: Game) -> Game:
    require(game.undo, Refusal.NOTHING_TO_UNDO)
    *earlier, moment = game.undo
    game = replace(take_back(game), undo=tuple(earlier), locked=moment.locked, taps=moment.taps)
    return with_queue(game, moment.queue)


def take_back(game: Game) -> Game:
    return replace(_pay(game, game.award, -1), award=None) if game.award else game


def correct(game: Game, winner: int | None, clue: int) -> Game:
    old = game.last_award
    require(old, Refusal.NO_AWARD)
    assert old is not None
    require(winner is None or winner in game.players, Refusal.EMPTY_SEAT)
    require(winner != old.drawer, Refusal.DRAWER_CANNOT_SCORE)
    require(1 <= clue <= CLUES, Refusal.NO_SUCH_CLUE)
    new = replace(old, winner=winner, clue=clue)
    game = _pay(_pay(game, old, -1), new, +1)
    return replace(game, award=new) if game.award else replace(game, previous_award=new)


def _remember(game: Game) -> Game:
    moment = Moment(queue=game.queue, locked=game.locked, taps=game.taps)
    return replace(game, undo=(*game.undo, moment))


def _pay(game: Game, award: Award, sign: int) -> Game:
    if award.winner is None:
        return game
    return replace(game, banked=add_to(game.banked, award.winner, sign * award.points))
