"""What can be asked of a game."""

from dataclasses import dataclass

from engine.state import Tap


class RefusedError(ValueError):
    """The rules do not allow the command now. The message is short enough to show to players."""


@dataclass(frozen=True)
class Join:
    seat: int


@dataclass(frozen=True)
class Leave:
    seat: int


@dataclass(frozen=True)
class MarkDrawer:
    seat: int


@dataclass(frozen=True)
class DrawTokens:
    seed: int


@dataclass(frozen=True)
class Advance:
    """Go on: to the next phase, clue, round or game."""


@dataclass(frozen=True)
class Back:
    """Undo a step of this clue, or go back from choosing or from the end."""


@dataclass(frozen=True)
class Guess:
    """Taps in any order. The first eligible one opens the tie window."""

    taps: tuple[Tap, ...]


@dataclass(frozen=True)
class Right:
    pass


@dataclass(frozen=True)
class Wrong:
    pass


@dataclass(frozen=True)
class Pass:
    """The guesser gives up their place, and is not locked."""


@dataclass(frozen=True)
class CorrectAward:
    """Give the last decided round to this winner, or to nobody, as if won on this clue."""

    winner: int | None
    clue: int


@dataclass(frozen=True)
class VoidCard:
    """Start the round again with a new card."""


@dataclass(frozen=True)
class EndGame:
    pass


Command = (
    Join
    | Leave
    | MarkDrawer
    | DrawTokens
    | Advance
    | Back
    | Guess
    | Right
    | Wrong
    | Pass
    | CorrectAward
    | VoidCard
    | EndGame
)


def require(condition: object, reason: str) -> None:
    if not condition:
        raise RefusedError(reason)
