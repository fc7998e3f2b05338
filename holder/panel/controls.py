"""What a button or a lone tap means in each phase."""

from dataclasses import replace

from engine import (
    Advance,
    Back,
    DrawTokens,
    Game,
    Join,
    Leave,
    MarkDrawer,
    Pass,
    Phase,
    Right,
    Wrong,
)
from holder.panel import menu
from holder.panel.inputs import Button, Press
from holder.panel.play import play
from holder.panel.state import Menu, Panel, Pulse, Reaction, Sound, ignored, refused, with_new_game
from holder.taps.findings import Finding


def on_press(panel: Panel, press: Press) -> Reaction:
    if panel.powering_off:
        return ignored(panel)
    if press.button is Button.BACK and press.held:
        opened = replace(panel, menu=Menu(), notice="", discard_asked=False)
        return Reaction(opened, sound=Sound.ACCEPTED)
    if panel.menu:
        return menu.on_press(panel, panel.menu, press.button)
    if panel.resuming:
        return _resume_or_discard(panel, press)
    return _in_game(panel, press)


def on_tap(panel: Panel, tap: Finding) -> Reaction:
    """Any tap but a guess, which goes through the referee's tie window."""
    if panel.menu:
        return menu.on_tap(panel, panel.menu, tap)
    is_playing = tap.seat in panel.game.players
    if panel.in_play and panel.game.phase is Phase.JOINING and not is_playing:
        return play(panel, Join(tap.seat))
    if panel.in_play and panel.game.phase is Phase.CHOOSING and is_playing:
        return play(panel, MarkDrawer(tap.seat))
    return ignored(panel)


def _in_game(panel: Panel, press: Press) -> Reaction:
    game = panel.game
    match game.phase, press.button:
        case Phase.LOADING, Button.NEXT if panel.trusts_switch and panel.switch_open:
            return refused(panel, "Close the band first")
        case _, Button.NEXT:
            return play(panel, Advance())
        case Phase.CHOOSING, Button.RIGHT:
            return play(replace(panel, seed=panel.seed + 1), DrawTokens(panel.seed))
        case Phase.GUESSING, Button.RIGHT:
            return play(panel, Right())
        case Phase.REVEALED, Button.RIGHT if panel.may_pulse_again:
            return Reaction(panel, pulse=Pulse.REPEAT)
        case Phase.GUESSING, Button.WRONG:
            return play(panel, Pass() if press.held else Wrong())
        case Phase.JOINING, Button.BACK if game.players:
            return play(panel, Leave(game.players[-1]))
        case _, Button.BACK:
            return play(panel, Back())
        case _:
            return ignored(panel)


def _resume_or_discard(panel: Panel, press: Press) -> Reaction:
    if press.button is Button.NEXT:
        resumed = replace(panel, resuming=False, discard_asked=False, notice="")
        return Reaction(resumed, sound=Sound.ACCEPTED)
    if press.button is not Button.WRONG or press.held:
        return ignored(replace(panel, discard_asked=False))
    if panel.discard_asked:
        return Reaction(with_new_game(panel, Game()), sound=Sound.ACCEPTED)
    return Reaction(replace(panel, discard_asked=True), sound=Sound.ACCEPTED)
