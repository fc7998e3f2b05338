"""What the band switch tells the panel: that the name has been seen, or that the band sticks."""

from dataclasses import replace

from engine import Phase
from holder.panel.inputs import BandChange
from holder.panel.state import Panel, Pulse, Reaction


def react_to_band(panel: Panel, change: BandChange) -> Reaction:
    # A band that has just been closed may hold a new card, which a waiting pulse would expose.
    is_reloaded = change is BandChange.CLOSED and panel.trusts_switch
    pulse = Pulse.CANCEL if is_reloaded else None
    return Reaction(on_band(panel, change), pulse=pulse, acted=False)


def on_band(panel: Panel, change: BandChange) -> Panel:
    match change:
        case BandChange.OPENED:
            return note_if_open(replace(_judge_release(panel, jammed=False), switch_open=True))
        case BandChange.CLOSED:
            return replace(panel, switch_open=False)
        case BandChange.PULSED:
            return replace(panel, release_awaited=panel.trusts_switch and not panel.switch_open)
        case BandChange.SETTLED:
            return _judge_release(panel, jammed=True)


def note_if_open(panel: Panel) -> Panel:
    # Also behind the menu or after the end: a new card may go in before `revealed` is back.
    is_revealed = Phase.REVEALED in (panel.game.phase, panel.game.finished_from)
    opened = is_revealed and (panel.saved.band_opened or panel.switch_open)
    return replace(panel, saved=replace(panel.saved, band_opened=opened))


def _judge_release(panel: Panel, *, jammed: bool) -> Panel:
    if not panel.release_awaited:
        return panel
    return replace(panel, release_awaited=False, saved=replace(panel.saved, band_jammed=jammed))
