"""The menu: NEXT moves the cursor, a tap points it at a seat, RIGHT chooses and BACK closes."""

from collections.abc import Sequence
from dataclasses import replace

from engine import CLUES, Command, CorrectAward, EndGame, Join, Leave, VoidCard, points_for
from holder.panel.inputs import Button
from holder.panel.play import play
from holder.panel.state import Item, Menu, Panel, Pulse, Reaction, Sound, ignored
from holder.taps.findings import Finding
from holder.taps.lesson import Lesson

Choice = Item | int | None
"""An item, a seat, nobody, or the clue that an award is for."""

_COMMANDS: dict[Item, Command] = {Item.VOID: VoidCard(), Item.END: EndGame()}


def choices(panel: Panel, menu: Menu) -> Sequence[Choice]:
    award = panel.game.last_award
    match menu.item:
        case None:
            return [Item.POWER_OFF] if panel.resuming else list(Item)
        case Item.CORRECT if menu.winner is not None:
            return range(1, CLUES + 1)
        case Item.CORRECT if award:
            return [None, *(seat for seat in panel.game.scores if seat != award.drawer)]
        case Item.PLAYERS:
            return sorted({*_wired(panel), *panel.game.players})
        case _:
            return [menu.item]


def on_press(panel: Panel, menu: Menu, button: Button) -> Reaction:
    panel = replace(panel, notice="")
    offered = choices(panel, menu)
    match button:
        case Button.BACK:
            return _show(panel, None)
        case Button.NEXT if menu.lesson and menu.lesson.seat is not None:
            return _show(panel, replace(menu, lesson=menu.lesson.skip()))
        case Button.NEXT:
            return _show(panel, replace(menu, cursor=(menu.cursor + 1) % len(offered)))
        case Button.RIGHT if menu.item is None:
            return _open(panel, Item(offered[menu.cursor]))
        case Button.RIGHT:
            return _confirm(panel, menu, offered[menu.cursor])
        case _:
            return ignored(panel)


def on_tap(panel: Panel, menu: Menu, tap: Finding) -> Reaction:
    if menu.lesson and menu.lesson.seat is not None:
        return Reaction(replace(panel, menu=replace(menu, lesson=menu.lesson.hear(tap))))
    offered = choices(panel, menu)
    if menu.winner is None and tap.seat in offered:
        return _show(panel, replace(menu, cursor=offered.index(tap.seat)))
    return ignored(panel)


def _open(panel: Panel, item: Item) -> Reaction:
    saved = panel.saved
    match item:
        case Item.MUTE:
            return _show(replace(panel, saved=replace(saved, muted=not saved.muted)), panel.menu)
        case Item.IGNORE_SWITCH:
            saved = replace(saved, switch_ignored=not saved.switch_ignored, band_jammed=False)
            return _show(replace(panel, saved=saved), panel.menu)
        case Item.CALIBRATE:
            table = panel.config.table
            lesson = Lesson.start(_wired(panel), table.seats, panel.config.taps.source)
            return _show(panel, Menu(item=item, lesson=lesson))
    # Refuse now, rather than after asking questions.
    trial = CorrectAward(None, CLUES) if item is Item.CORRECT else _COMMANDS.get(item)
    if trial and not (answer := play(panel, trial)).acted:
        return answer
    return _show(panel, Menu(item=item))


def _confirm(panel: Panel, menu: Menu, choice: Choice) -> Reaction:
    closed = replace(panel, menu=None)
    match menu.item:
        case Item.CORRECT if not isinstance(choice, Item):
            return _correct(panel, menu, choice)
        case Item.PLAYERS if isinstance(choice, int):
            if choice in panel.game.players:
                return _play_and_say(panel, Leave(choice), f"Left: {panel.name(choice)}")
            return _play_and_say(panel, Join(choice), f"Joined: {panel.name(choice)}")
        case Item.VOID | Item.END:
            return play(panel, _COMMANDS[menu.item])
        case Item.OPEN_BAND:
            return Reaction(closed, pulse=Pulse.REPEAT)
        case Item.CALIBRATE if menu.lesson and menu.lesson.seat is None:
            kept = menu.lesson.calibration() if menu.lesson.verdict().is_usable else None
            return Reaction(closed, sound=Sound.ACCEPTED, calibration=kept)
        case Item.POWER_OFF:
            return Reaction(replace(closed, powering_off=True), sound=Sound.ACCEPTED)
        case _:
            return ignored(panel)


def _correct(panel: Panel, menu: Menu, choice: int | None) -> Reaction:
    award = panel.game.last_award
    assert award is not None
    if choice is None:
        return _play_and_say(panel, CorrectAward(None, award.clue), "Now nobody scores")
    if menu.winner is None:
        return _show(panel, replace(menu, winner=choice, cursor=award.clue - 1))
    outcome = f"Now +{points_for(choice)}: {panel.name(menu.winner)}"
    return _play_and_say(panel, CorrectAward(menu.winner, choice), outcome)


def _play_and_say(panel: Panel, command: Command, outcome: str) -> Reaction:
    """The screen that the menu returns to may not show what changed."""
    reaction = play(panel, command)
    if not reaction.acted:
        return reaction
    return replace(reaction, panel=replace(reaction.panel, notice=outcome))


def _show(panel: Panel, menu: Menu | None) -> Reaction:
    return Reaction(replace(panel, menu=menu), sound=Sound.ACCEPTED)


def _wired(panel: Panel) -> range:
    return range(1, panel.config.table.seats + 1)
