"""A stored game as a scenario, which replays to the same scores on a default holder."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import engine
from engine import CLUES, Command, Game, Phase, Rules
from holder.errors import HolderError
from holder.history.reader import StoredStep
from holder.panel.state import Item
from holder.pins import MAX_SEATS

# Inside the default tie window, with room for the simulated sensors' error.
_WIDEST_TIE_US = Rules().tie_window_us - 2000
_PRESSES: dict[type[Command], str] = {
    engine.Advance: "press next",
    engine.Back: "press back",
    engine.Right: "press right",
    engine.Wrong: "press wrong",
    engine.Pass: "hold wrong",
}


def as_scenario(steps: Iterable[StoredStep]) -> Iterator[str]:
    yield f"seats {MAX_SEATS}"
    before = Game()
    for expected, (number, command, after) in enumerate(steps, start=1):
        if number != expected:
            raise HolderError(f"step {expected} of this game never reached the disk")
        yield from _lines(before, command, after)
        before = after
    scores = ",".join(f"{seat}:{score}" for seat, score in before.scores.items())
    yield f"expect phase={before.phase} round={before.round} scores={scores or '-'}"


def menu_steps(item: Item) -> list[str]:
    return ["hold back", *["press next"] * list(Item).index(item), "press right"]


def _lines(before: Game, command: Command, after: Game) -> list[str]:
    end = [*menu_steps(Item.END), "press right"]
    # The replaying holder has no limits, so it is ended from the menu instead.
    reached_limit = after.phase is Phase.FINISHED and before.phase is not Phase.FINISHED
    match command:
        case engine.Advance() if after.phase is Phase.JOINING:
            return [f"tap {seat}" for seat in after.players]
        case engine.Advance() | engine.EndGame() if reached_limit:
            return end
        case engine.Advance() if before.phase is Phase.LOADING:
            return ["load", "press next"]
        case engine.Join(seat) if before.phase is Phase.JOINING:
            return [f"tap {seat}"]
        case engine.Join(seat) | engine.Leave(seat):
            return [*menu_steps(Item.PLAYERS), f"tap {seat}", "press right", *end * reached_limit]
        case engine.MarkDrawer() | engine.DrawTokens():
            return [f"tap {after.drawer}"]
        case engine.Guess():
            return [_tie(after.taps)]
        case engine.CorrectAward():
            return [*menu_steps(Item.CORRECT), *_correction(before, command), "press right"]
        case engine.VoidCard():
            return [*menu_steps(Item.VOID), "press right"]
        case _:
            return [_PRESSES[type(command)]]


def _tie(taps: tuple[engine.Tap, ...]) -> str:
    squeeze = min(1, _WIDEST_TIE_US / max(1, taps[-1].at_us - taps[0].at_us))
    words = [f"tap {taps[0].seat}"]
    for earlier, tap in pairwise(taps):
        words.append(f"+{(tap.at_us - earlier.at_us) * squeeze / 1000:.1f}ms tap {tap.seat}")
    return " ".join(words)


def _correction(before: Game, correction: engine.CorrectAward) -> list[str]:
    if correction.winner is None or before.last_award is None:
        return []
    presses = (correction.clue - before.last_award.clue) % CLUES
    return [f"tap {correction.winner}", "press right", *["press next"] * presses]
