"""Score tokens: the opening draw, and making change."""

import random
from collections import Counter
from collections.abc import Iterable

from engine.state import Tally

_VALUES = (10, 5, 1)


def draw_tokens(seats: Iterable[int], seed: int) -> tuple[Tally, ...]:
    """Every reveal, up to the one with a single highest token."""
    bag = random.Random(seed)
    contenders = sorted(seats)
    draws: list[Tally] = []
    while len(contenders) > 1:
        draws.append(tuple((seat, bag.choice(_VALUES)) for seat in contenders))
        contenders = highest(draws[-1])
    return tuple(draws)


def highest(draw: Tally) -> list[int]:
    best = max(value for _, value in draw)
    return [seat for seat, value in draw if value == best]


def token_change(before: int, after: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The tokens to take and those to hand back, for a player who holds as few as possible."""
    old, new = _fewest_tokens(before), _fewest_tokens(after)
    return tuple((new - old).elements()), tuple((old - new).elements())


def _fewest_tokens(points: int) -> Counter[int]:
    tokens: Counter[int] = Counter()
    for value in _VALUES:
        tokens[value], points = divmod(points, value)
    return tokens
