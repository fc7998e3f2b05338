"""The panel's state: the game, and the little that the holder adds to it."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from engine import Command, Game, Phase, Rules
from holder.config import Config
from holder.taps.calibration import Calibration
from holder.taps.lesson import Lesson

# The screen's fonts have Latin, Greek and Cyrillic.
_NO_GLYPH = re.compile("[^\u0020-\u017f\u01a0-\u021b\u0386-\u03ce\u0400-\u0491\u1e00-\u1ef9\u2019]")


@dataclass(frozen=True, kw_only=True)
class Saved:
    """What survives a power cut. This is a stored format: see `holder.storage.schema`."""

    game: Game
    game_key: int
    """Random, so that a game begun while the journal was unreadable overwrites no other."""

    steps: int = 0
    band_opened: bool = False
    band_jammed: bool = False
    switch_ignored: bool = False
    muted: bool = False


class Item(Enum):
    SCORES = "Scores"
    CORRECT = "Correct last award"
    PLAYERS = "Join or leave"
    VOID = "Void this card"
    OPEN_BAND = "Open the band"
    IGNORE_SWITCH = "Ignore band switch"
    CALIBRATE = "Calibrate taps"
    MUTE = "Mute"
    END = "End the game"
    POWER_OFF = "Power off"


@dataclass(frozen=True, kw_only=True)
class Menu:
    item: Item | None = None
    """The item that has been chosen; None on the list of items."""

    cursor: int = 0
    winner: int | None = None
    lesson: Lesson | None = None


@dataclass(frozen=True, kw_only=True)
class Panel:
    config: Config
    saved: Saved
    seed: int
    resuming: bool = False
    discard_asked: bool = False
    menu: Menu | None = None
    notice: str = ""
    switch_open: bool = False
    release_awaited: bool = False
    powering_off: bool = False

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def rules(self) -> Rules:
        game = self.config.game
        return Rules(
            tie_window_us=game.tie_window_ms * 1000, laps=game.laps, target_score=game.target_score
        )

    @property
    def phase(self) -> str:
        return "menu" if self.menu else "resuming" if self.resuming else self.game.phase.value

    @property
    def in_play(self) -> bool:
        """Whether taps and buttons reach the game."""
        return not (self.menu or self.resuming or self.powering_off)

    @property
    def trusts_switch(self) -> bool:
        return self.config.band.switch and not self.saved.switch_ignored

    @property
    def may_pulse_again(self) -> bool:
        seen_open = self.trusts_switch and self.saved.band_opened
        return self.game.phase is Phase.REVEALED and not seen_open

    def name(self, seat: int) -> str:
        names = self.config.table.names
        given = names[seat - 1] if seat <= len(names) else ""
        return _NO_GLYPH.sub("", given).strip() or f"Seat {seat}"


class Sound(Enum):
    STOP = auto()
    ACCEPTED = auto()
    SCORED = auto()
    LOCKED = auto()
    REFUSED = auto()
    FAULT = auto()


class Pulse(Enum):
    REVEAL = auto()
    """Waits for the cover, and for the coil to rest."""

    REPEAT = auto()
    """Dropped if the coil is still resting from the last pulse."""

    CANCEL = auto()
    """Drops one that is still waiting."""


@dataclass(frozen=True)
class Reaction:
    """The panel after an input, and what must happen once because of it."""

    panel: Panel
    command: Command | None = None
    sound: Sound | None = None
    pulse: Pulse | None = None
    calibration: Calibration | None = None
    acted: bool = True


def boot(config: Config, saved: Saved | None, seed: int, notice: str = "") -> Panel:
    saved = saved or Saved(game=Game(), game_key=seed)
    panel = Panel(config=config, saved=saved, seed=seed, notice=notice)
    game = saved.game
    if (game.players or game.round) and game.phase is not Phase.FINISHED:
        return replace(panel, resuming=True)
    return with_new_game(panel, Game())


def with_new_game(panel: Panel, game: Game) -> Panel:
    saved = replace(panel.saved, game=game, game_key=panel.seed, steps=0, band_opened=False)
    return replace(panel, saved=saved, seed=panel.seed + 1, resuming=False, discard_asked=False)


def ignored(panel: Panel) -> Reaction:
    return Reaction(panel, acted=False)


def refused(panel: Panel, reason: str) -> Reaction:
    return Reaction(replace(panel, notice=reason), sound=Sound.REFUSED, acted=False)
