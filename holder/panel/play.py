"""Giving the engine a command, and what the holder does about the answer."""

from dataclasses import replace

from engine import Command, Guess, Phase, RefusedError, Right, Wrong, apply
from holder.panel.band_watch import note_if_open
from holder.panel.state import Panel, Pulse, Reaction, Sound, refused, with_new_game

# A guess has already sounded STOP.
_SOUNDS: dict[type[Command], Sound | None] = {Guess: None, Right: Sound.SCORED, Wrong: Sound.LOCKED}


def play(panel: Panel, command: Command) -> Reaction:
    before = panel.game
    try:
        after = apply(before, command, panel.rules)
    except RefusedError as refusal:
        return refused(panel, str(refusal))
    if (before.phase, after.phase) == (Phase.FINISHED, Phase.JOINING):
        panel = with_new_game(panel, after)
    saved = replace(panel.saved, game=after, steps=panel.saved.steps + 1)
    return Reaction(
        note_if_open(replace(panel, saved=saved, menu=None, notice="")),
        command=command,
        sound=_SOUNDS.get(type(command), Sound.ACCEPTED),
        pulse=_pulse(before.phase, after.phase),
    )


def _pulse(before: Phase, after: Phase) -> Pulse | None:
    if after is not Phase.REVEALED:
        return Pulse.CANCEL  # play has moved on since a waiting pulse was asked for
    return Pulse.REVEAL if before is Phase.OVER else None
