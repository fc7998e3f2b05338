"""The menu's screens."""

import re

from engine import points_for
from holder.panel import how_to_play, set_up
from holder.panel.game_screens import score_cells
from holder.panel.menu import Choice, choices
from holder.panel.names import Namer, ScreenNames
from holder.panel.picture import CELL_PX, CHOICE_PX
from holder.panel.screen import Screen, when
from holder.panel.state import Item, Menu, Panel, SetUpItem
from holder.storage.settings import GameLength
from holder.words import Words, catalogue, marked

_ITEMS = {
    Item.SCORES: marked("Scores"),
    Item.CORRECT: marked("Correct last award"),
    Item.PLAYERS: marked("Join or leave"),
    Item.VOID: marked("Void this card"),
    Item.OPEN_BAND: marked("Uncover the name"),
    Item.IGNORE_SWITCH: marked("Ignore band switch"),
    Item.CALIBRATE: marked("Calibrate taps"),
    Item.MUTE: marked("Mute"),
    Item.END: marked("End the game"),
    Item.POWER_OFF: marked("Power off"),
    Item.NEW_GAME: marked("New game"),
    Item.SKIP_TURN: marked("Skip turn to draw"),
    Item.HOW_TO_PLAY: marked("How to play"),
    Item.RESULTS: marked("Last results"),
    Item.SET_UP: marked("Set-up"),
    Item.PHONES: marked("Phones"),
}
_QUESTIONS: dict[Item | SetUpItem | None, tuple[str, str]] = {
    Item.VOID: (marked("New card?"), marked("This one is void. The same drawer goes again")),
    Item.OPEN_BAND: (marked("Show name?"), marked("Everyone will see the card's name")),
    Item.END: (marked("End game?"), marked("The highest score wins")),
    Item.POWER_OFF: (marked("Power off?"), marked("The game will be here next time")),
    Item.NEW_GAME: (marked("New game?"), marked("All players and scores are cleared")),
    Item.SKIP_TURN: (marked("Skip turn?"), marked("The next player draws. It costs nothing.")),
    SetUpItem.RESET: (marked("Reset?"), marked("Language, length, seats and sound go back")),
}
_SETTING_TITLES = {
    None: marked("Set-up"),
    SetUpItem.LANGUAGE: marked("Language"),
    SetUpItem.LENGTH: marked("The game ends:"),
    SetUpItem.SEATS: marked("Seats with a sensor"),
}


def menu_screen(panel: Panel, menu: Menu) -> Screen:
    words = panel.words
    if question := _QUESTIONS.get(menu.setting or menu.item):
        headline, outcome = map(words, question)
        return Screen(headline=headline, lines=(outcome,), hints=_yes_or_no(words))
    match menu.item:
        case Item.SCORES:
            lines = when(not panel.game.players, words("Nobody has joined yet"))
            cells = score_cells(panel)
            return Screen(words("Scores"), lines=lines, cells=cells, hints=(words("BACK: close"),))
        case Item.HOW_TO_PLAY:
            page = Screen(words("How to play"), lines=(words(how_to_play.PAGES[menu.cursor]),))
            return _turnable(words, page, menu.cursor, len(how_to_play.PAGES))
        case Item.PHONES:
            return invitation(panel, menu.cursor)
        case Item.RESULTS:
            return _result(panel, menu)
        case Item.SET_UP:
            labels = [_option(panel, each) for each in set_up.options(panel, menu.setting)]
            return _list(words, words(_SETTING_TITLES[menu.setting]), labels, menu.cursor)
        case _:
            labels = [_label(panel, menu, choice) for choice in choices(panel, menu)]
            return _list(words, _title(panel, menu), labels, menu.cursor)


def invitation(panel: Panel, index: int) -> Screen:
    words = panel.words
    url, code, is_reachable = panel.invitations[index]
    close = words("BACK: close")
    if not is_reachable:
        lines, hints = (words("The holder is on no network"),), when(panel.menu, close)
        return Screen(words("Phones"), lines=lines, hints=hints)
    # In rows that fit beside the code.
    address = re.findall(r".{1,8}(?:[./]|(?=:)|$)|.{9}", url.removeprefix("http://"))
    if index:
        return Screen(code=code, lines=(words("For the host alone"),), hints=(close,))
    hints = when(panel.menu, words("NEXT: more"))
    return Screen(code=code, lines=(words("Scan to play:"), *address), hints=hints)


def _yes_or_no(words: Words) -> tuple[str, str]:
    return words("RIGHT: yes"), words("BACK: no")


def _list(words: Words, title: str, labels: list[str], cursor: int) -> Screen:
    hints = "NEXT: ↓", "WRONG: ↑", words("RIGHT: pick"), words("BACK: close")
    place = f"{cursor + 1}/{len(labels)}"
    return Screen(title, place, choices=tuple(labels), cursor=cursor, hints=hints)


def _turnable(words: Words, page: Screen, index: int, count: int) -> Screen:
    more = when(index + 1 < count, words("NEXT: more"))
    return page._replace(corner=f"{index + 1}/{count}", hints=(*more, words("BACK: close")))


def _result(panel: Panel, menu: Menu) -> Screen:
    words = panel.words
    if not menu.results:
        lines = when(menu.results is not None, words("No finished games yet"))
        return Screen(words("Last results"), lines=lines, hints=(words("BACK: close"),))
    _, _, game, terms = menu.results[menu.cursor]
    names = ScreenNames(words, dict(terms.names) if terms else {})

    def winners(name: Namer) -> str:
        listed = ", ".join(map(name, game.leaders))
        return words.plural("Winner: {names}", "Winners: {names}", len(game.leaders), names=listed)

    page = Screen(
        words("Last results"),
        lines=(names.fitted(winners, rows=2),) if game.leaders else (),
        cells=names.cells({seat: str(score) for seat, score in game.scores.items()}, CELL_PX),
    )
    return _turnable(words, page, menu.cursor, len(menu.results))


def _title(panel: Panel, menu: Menu) -> str:
    words = panel.words
    if menu.winner is not None:
        return words("On which clue?")
    if menu.item is Item.CORRECT:
        return words("Who really won?")
    return words("Who joins or leaves?") if menu.item else words("Menu")


def _label(panel: Panel, menu: Menu, choice: Choice) -> str:
    words = panel.words
    match choice:
        case Item.MUTE if panel.is_muted:
            return words("Unmute")
        case Item.IGNORE_SWITCH if panel.memory.switch_ignored:
            return words("Use band switch again")
        case Item():
            return words(_ITEMS[choice])
        case None:
            return words("Nobody")
        case clue if menu.winner is not None:
            return words("Clue {clue}: +{points}", clue=clue, points=points_for(clue))
        case seat if menu.item is Item.PLAYERS:
            return _join_or_leave(panel, seat)
        case seat:
            return panel.names.of(seat, CHOICE_PX)


def _join_or_leave(panel: Panel, seat: int) -> str:
    text = marked("Leave: {name}") if seat in panel.game.players else marked("Join: {name}")
    return panel.names.fitted(lambda name: panel.words(text, name=name(seat)), 1, CHOICE_PX)


def _option(panel: Panel, option: set_up.Option) -> str:
    words = panel.words
    match option:
        case SetUpItem():
            return _setting(panel, option)
        case GameLength():
            return _length(words, option)
        case int(seats):
            return words.plural("{n} seat", "{n} seats", seats)
        case language:
            return catalogue(language).name


def _setting(panel: Panel, setting: SetUpItem) -> str:
    words = panel.words
    labels = {
        SetUpItem.LANGUAGE: words("Language: {language}", language=words.name),
        SetUpItem.LENGTH: words("End: {length}", length=_length(words, set_up.length_of(panel))),
        SetUpItem.SEATS: words("Seats: {seats}", seats=panel.config.table.seats),
        SetUpItem.SOUND: words("Sound: off") if panel.is_muted else words("Sound: on"),
        SetUpItem.HOW_TO_PLAY: words("How to play"),
        SetUpItem.RESET: words("Reset the set-up"),
    }
    return labels[setting]


def _length(words: Words, length: GameLength) -> str:
    match length.laps, length.target_score:
        case int(laps), None:
            return words.plural("{n} turn each", "{n} turns each", laps)
        case None, int(score):
            return words.plural("at {n} point", "at {n} points", score)
        case None, None:
            return words("when we like")
        case _:
            return words("turns or points")
