"""The table in words: what to do now, and what the OLED says for those who cannot see it."""

from engine import Phase
from holder.daemon import Daemon
from holder.panel.scene import scene
from holder.panel.screen import Screen
from holder.panel.state import Panel

_WELCOME = (
    "One player draws, the rest race to guess who it is.",
    "Click two or more seats to join, or watch a round first.",
)
_ADVICE = {
    "joining": ("Who else is playing?", "Click a seat to join. With two or more in, press NEXT."),
    "choosing": (
        "Who draws first?",
        "Click their seat, or press RIGHT to draw tokens.",
    ),
    "loading": (
        "{drawer} draws round {round}.",
        "Load a card, peek at its name while the others look away, then press NEXT.",
    ),
    "drawing": (
        "{drawer} is drawing clue {clue}.",
        "Know who it is? Tap a lit seat. If nobody does, NEXT moves on.",
    ),
    "guessing": (
        "Pen down! {guesser}, say your guess.",
        "The drawer answers with RIGHT or WRONG. BACK undoes a slip.",
    ),
    "over": ("{outcome}", "Press NEXT to spring the band and show the name."),
    "revealed": ("Here is the whole card.", "Press NEXT to close the cover before a new card."),
    "finished": ("That is the game.", "NEXT starts another with the same players."),
    "resuming": (
        "The power is back, and a game was saved.",
        "NEXT continues the game. WRONG twice starts a new one.",
    ),
    "menu": ("The holder's menu.", "NEXT moves down, RIGHT chooses and BACK closes it."),
}


def advice(panel: Panel) -> list[str]:
    """A headline, and what to do."""
    game = panel.game
    if panel.powering_off:
        return ["The holder is shutting down.", "It will be switched on again in a moment."]
    if panel.phase == "joining" and not game.players:
        return list(_WELCOME)
    if panel.phase == "choosing" and game.drawer:
        return [f"{panel.name(game.drawer)} draws first.", "Press NEXT, or click another seat."]
    winner = game.award.winner if game.award else None
    facts = {
        "drawer": panel.name(game.drawer) if game.drawer else "Nobody",
        "guesser": panel.name(game.queue[0]) if game.queue else "",
        "outcome": f"{panel.name(winner)} got it!" if winner else "Nobody got it.",
        "round": game.round,
        "clue": game.clue,
    }
    return [text.format(**facts) for text in _ADVICE[panel.phase]]


def role(panel: Panel, seat: int) -> str:
    game = panel.game
    if seat not in game.players:
        return "empty"
    if game.phase is Phase.FINISHED:
        return "winner" if seat in game.leaders else "playing"
    if seat == game.drawer:
        return "drawer"
    if game.phase in (Phase.OVER, Phase.REVEALED):
        return "winner" if game.award and seat == game.award.winner else "playing"
    if game.phase is Phase.GUESSING and seat in game.queue:
        return "guessing" if seat == game.queue[0] else "waiting"
    return "locked" if seat in game.locked else "playing"


def screen_text(daemon: Daemon) -> str:
    pages = scene(daemon.panel, False, False, frozenset(daemon.warnings)).pages
    return ". ".join(dict.fromkeys(text for page in pages for text in _texts(page) if text))


def _texts(screen: Screen) -> list[str]:
    return [
        screen.banner,
        f"{screen.title} {screen.corner}".strip(),
        screen.headline,
        "" if screen.points is None else f"Points: {screen.points}",
        " ".join(screen.lines),
        *(" ".join(row).strip() for row in (*screen.table, *screen.cells)),
        *screen.choices[screen.cursor : screen.cursor + 1],
        *screen.hints,
    ]
