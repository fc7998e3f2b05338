"""What a screen says, apart from how it is drawn."""

from typing import NamedTuple

Pairs = tuple[tuple[str, str], ...]
"""A name and a value each."""


class Screen(NamedTuple):
    """From top to bottom. The headline takes whatever room the rest leaves."""

    title: str = ""
    corner: str = ""
    banner: str = ""
    """A warning or a refusal, in place of the title."""

    headline: str = ""
    points: int | None = None
    """Beside the headline."""

    lines: tuple[str, ...] = ()
    """Each is wrapped if it is too long."""

    rows: Pairs = ()
    cells: Pairs = ()
    """In two columns."""

    choices: tuple[str, ...] = ()
    cursor: int = 0
    hints: tuple[str, ...] = ()
    """What the buttons do."""

    spare_hints: tuple[str, ...] = ()
    """As many as there is room for."""

    code: tuple[str, ...] = ()
    """A QR code's rows. Only `lines` and `hints` go beside it."""

    inverted: bool = False


def when(applies: object, text: str) -> tuple[str, ...]:
    """A line or a hint that is not always there."""
    return (text,) if applies else ()
