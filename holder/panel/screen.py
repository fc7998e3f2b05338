"""What a screen says, apart from how it is drawn."""

from typing import NamedTuple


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
    table: tuple[tuple[str, ...], ...] = ()
    """Under a header row of seats."""

    cells: tuple[tuple[str, str], ...] = ()
    """A name and a value each, in two columns."""

    choices: tuple[str, ...] = ()
    cursor: int = 0
    hints: tuple[str, ...] = ()
    """What the buttons do."""

    inverted: bool = False
