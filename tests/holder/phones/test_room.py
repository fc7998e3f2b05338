"""Playing from phones: seats, secrets, roles, and what outlasts the program."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from holder.cli import main
from holder.phones.deck_api import DeckApi
from holder.phones.deck_library import GivenDeck
from holder.phones.http_api import HttpApi
from holder.phones.refusals import PageRefusedError
from holder.words import catalogue
from tests.holder.phones.party import CARDS, Page, Party, VirtualLoop
from tests.support import Holder

FORMATS = Path(__file__).parents[2] / "formats"
LINE = [[1, 2], [3, 4]]


@pytest.fixture
def party(tmp_path):
    return Party(tmp_path).begin()


def seat(page):
    return page.scene["you"]["seat"]


def names(page):
    return [each["name"] for each in page.scene["seats"]]


def scores(page):
    return {each["seat"]: each["score"] for each in page.scene["seats"]}


def words_sent(page):
    text = "".join(page.frames)
    return {w for card in CARDS for w in (card.name, *card.aliases, *card.clues) if w in text}


def test_only_the_drawer_is_sent_the_name_and_nobody_a_covered_clue(party):
    card, drawer = party.match.state.current.card, party.drawer
    stranger, newcomer = party.page(), party.page(code=party.code)
    others = [party.table, *party.guessers]
    assert words_sent(drawer) == {card.name, *card.aliases}
    for clue in range(1, 6):
        party.push(drawer, "next")
        assert words_sent(drawer) == {card.name, *card.aliases, *card.clues[:clue]}
        assert [words_sent(page) for page in others] == [set(card.clues[:clue])] * 4
    party.push(drawer, "next")
    assert (drawer.game["phase"], card.name in words_sent(party.table)) == ("over", False)
    party.push(drawer, "next")
    assert all(page.scene["card"]["name"] == card.name for page in others)
    assert words_sent(stranger) == words_sent(newcomer) == set()
    assert "Red" not in "".join(stranger.frames)


def test_a_swapped_or_skipped_card_is_replaced_and_shown_to_nobody_else(party):
    first = party.drawer
    party.push(first, "swap", "skip")
    assert party.drawer is not first
    assert len(words_sent(first)) == 4
    assert words_sent(party.drawer).isdisjoint(words_sent(first))
    assert first.scene["card"]["name"] is None


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("begin", {}),
        ("end", {}),
        ("again", {"same_players": False}),
        ("name", {"seat": 1, "name": "Grey"}),
        ("remove", {"seat": 1}),
        ("exchange", {"seat": 1, "other": 2}),
        ("release", {"seat": 1}),
        ("correct", {"winner": 1, "clue": 1}),
        ("choose", {"language": "de"}),
        ("rescue", {}),
        *(("push", {"button": b, "at": 0}) for b in ("next", "right", "back", "swap", "skip")),
    ],
)
def test_a_guesser_or_a_stranger_cannot_do_the_drawers_or_the_hosts_job(party, kind, fields):
    before = party.match.state, party.laptop.settings
    moment = {"moment": party.table.game["moment"]} if kind in ("push", "rescue") else {}
    for page in party.guessers[0], party.page(code=party.code), party.page():
        party.do(page, kind, **fields, **moment)
        assert page.said[-1] == "That is not yours to do."
    assert (party.match.state, party.laptop.settings) == before


def test_only_the_drawer_draws_and_the_pad_freezes_at_stop(tmp_path):
    party = Party(tmp_path).begin((2000, 100_000, 100_000, 2000))
    party.do(party.drawer, "stroke", points=[[9, 9]])
    party.push(party.drawer, "next")
    for page in party.drawer, party.guessers[0], party.table:
        party.do(page, "stroke", points=LINE)
    quick = min(party.guessers, key=lambda page: page.delay_us)
    quick.tap()
    party.wait(0.01)
    assert (party.table.game["stopped"], party.table.game["queue"]) == (True, [])
    party.do(party.drawer, "stroke", points=[[7, 7]])
    assert [page.ink for page in (party.table, *party.phones)] == [[LINE]] * 5
    party.push(party.drawer, "right", "next", "next")
    assert party.table.ink == []


def test_a_tap_that_does_not_count_is_told_why(party):
    first, second, _ = party.guessers
    first.tap()
    party.push(party.drawer, "next")
    first.tap()
    party.wait(0.1)
    second.tap()
    party.wait()
    party.push(party.drawer, "wrong")
    party.do(first, "speak", language="de")
    first.tap()
    party.wait()
    assert (first.said[0], second.said) == (
        "There is no clue to guess at now.",
        ["Someone else was first."],
    )
    assert "Hinweis" in first.said[1]


def test_a_double_press_or_a_stale_one_does_nothing(party):
    drawer = party.drawer
    stale = drawer.game["moment"]
    drawer.push("next")
    party.wait(0.1)
    party.push(drawer, "next")
    party.do(drawer, "push", button="next", at=drawer.now_ms, moment=stale)
    assert drawer.game["clue"] == 1


def test_a_step_is_saved_before_it_is_shown_but_stop_does_not_wait(party):
    party.clock.job_us = 200_000
    party.drawer.push("next")
    party.wait(0.15)
    assert (party.match.game.clue, party.table.game["clue"]) == (1, 0)
    party.wait()
    party.guessers[0].tap()
    party.wait(0.15)
    assert (party.match.game.phase, party.table.game["stopped"]) == ("guessing", True)
    assert party.table.game["queue"] == []


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        (" \u200b\n", "Type a name"),
        ("x" * 25, "too long"),
        ("  rED", "is taken"),
        ("R\u202eed", "is taken"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(party, name, reply):
    page = party.page(token="f" * 32, code=party.code)
    party.do(page, "sit", name=name)
    assert (seat(page), reply in page.said[-1]) == (None, True)


def test_twelve_may_play_and_no_more(tmp_path):
    party = Party(tmp_path)
    pages = [party.phone(f"Number {number}") for number in range(1, 14)]
    assert [seat(page) for page in pages] == [*range(1, 13), None]
    assert pages[-1].said == ["Every seat is taken."]


def test_history_lists_a_game_and_exports_it_if_a_holder_has_the_seats(party, capsys):
    party.win(party.guessers[0])
    history = ["history", "--state-dir", str(party.state_dir)]
    assert (main(history), "Red" in capsys.readouterr().out) == (0, True)
    assert main([*history, "--export", "1"]) == 0
    assert Holder(capsys.readouterr().out, table={"seats": 8})["scores"] == party.match.game.scores
    for number in range(5):
        party.phone(f"Number {number}")
    assert (main([*history, "--export", "1"]), "seat past 8" in capsys.readouterr().err) == (
        1,
        True,
    )


def test_a_late_arrival_watches_and_then_plays_and_never_takes_a_leavers_points(party):
    leaver = party.guessers[0]
    party.win(leaver)
    party.do(party.table, "remove", seat=seat(leaver))
    assert leaver.scene["game"] is None
    party.phones.remove(leaver)
    party.push(party.drawer, "next")
    party.push(party.drawer, "next")
    late = party.phone("Grey")
    late.tap()
    party.wait()
    assert (seat(late), late.said) == (5, ["You play from the next round."])
    party.push(party.drawer, *["next"] * 6)
    assert party.match.game.scores[5] == 0


def test_the_host_orders_and_renames_the_players(tmp_path):
    party = Party(tmp_path)
    red, green = party.phone("Red"), party.phone("Green")
    party.do(party.table, "exchange", seat=1, other=2)
    party.do(party.table, "name", seat=2, name="<b>王</b>")
    assert (seat(red), seat(green), names(green)) == (2, 1, ["Green", "<b>王</b>"])
    party.do(party.table, "begin")
    party.do(party.table, "exchange", seat=1, other=2)
    assert (seat(red), "only before a game" in party.table.said[-1]) == (2, True)


def test_a_seat_moves_to_another_phone_only_when_the_host_frees_it(party):
    old, number = party.drawer, party.match.game.drawer
    new = party.page(token="a" * 32, code=party.code)
    party.do(new, "sit", seat=number)
    assert (seat(new), words_sent(new)) == (None, set())
    party.do(party.table, "release", seat=number)
    assert [offer["seat"] for offer in new.scene["offers"]] == [number]
    party.do(new, "sit", seat=number)
    assert (seat(old), old.scene["card"], seat(new)) == (None, None, number)
    assert new.scene["card"]["name"] == party.match.state.current.card.name


@pytest.mark.parametrize("presses", [0, 1, 6, 7])
def test_a_drawer_who_vanishes_never_traps_the_game(party, presses):
    drawer, guesser = party.drawer, party.guessers[0]
    party.push(drawer, *["next"] * presses)
    drawer.is_asleep = True
    party.wait(25)
    assert not drawer.is_open
    for _ in range(2):
        if party.match.game.drawer == seat(drawer):
            party.do(guesser, "rescue", moment=guesser.game["moment"])
    assert (party.match.game.phase, party.drawer) == ("loading", guesser)
    assert not guesser.game["drawerVanished"]


def test_presses_made_while_the_host_hung_are_dropped(party):
    drawer = party.drawer
    party.clock._now_us += 4_000_000  # no timer runs meanwhile
    party.room.receive(
        drawer.guest, f'{{"type":"push","button":"next","at":1,"moment":"{drawer.game["moment"]}"}}'
    )
    party.match.update()
    assert (party.match.game.phase, party.match.referee.is_idle) == ("loading", True)


def test_after_a_kill_everything_is_as_it_was(party):
    party.do(party.table, "choose", language="fr", length={"laps": 2})
    party.win(party.guessers[0])
    party.push(party.drawer, "next")
    party.push(party.drawer, "next")
    party.do(party.drawer, "stroke", points=LINE)
    with (party.state_dir / "drawing.jsonl").open("a") as file:
        file.write("[[5,")
    after = party.restarted()
    assert (after.pairing.table_url, after.code) == (party.pairing.table_url, party.code)
    for old, new in zip([party.table, *party.phones], [after.table, *after.phones], strict=True):
        assert (new.scene, new.ink) == (old.scene, [LINE])
    after.do(after.drawer, "stroke", points=[[8, 8]])
    assert after.restarted().table.ink == [LINE, [[8, 8]]]


def test_cards_do_not_repeat_on_a_later_night_or_in_another_language(tmp_path):
    party, seen = Party(tmp_path, GivenDeck(levels=("hard",))).begin(), []
    count = len(party.match.deck)
    for number in range(count):
        seen.append(party.match.state.current.card.identity)
        if number == count // 2:
            party = party.restarted(given=GivenDeck(levels=("hard",)))
            party.do(party.table, "choose", language="es")
        party.push(party.drawer, "swap")
    assert len(set(seen)) == count > 20


def test_the_host_corrects_ends_and_starts_again(party):
    first, second, _ = party.guessers
    party.win(first)
    party.do(party.table, "correct", winner=seat(second), clue=3)
    party.do(party.table, "again", same_players=False)
    assert party.table.said == ["End this game first."]
    party.do(party.table, "end")
    assert (first.game["leaders"], scores(first)[seat(second)]) == ([seat(second)], 3)
    party.do(party.table, "again", same_players=True)
    assert (first.game["phase"], len(names(first)), max(scores(first).values())) == (
        "joining",
        4,
        0,
    )
    party.do(party.table, "again", same_players=False)
    assert (seat(first), names(party.table), seat(party.phone("Grey"))) == (None, [], 1)


def test_wrong_codes_are_rate_limited_and_shut_out_nobody_else(party):
    wrong = [Page(party.clock, party.room, address="10.0.0.9", code="AAAAA") for _ in range(10)]
    right = party.page(address="10.0.0.9", code=party.code)
    assert (wrong[0].said, right.said) == (
        ["That is not this table's code."],
        ["Too many wrong codes. Wait a moment."],
    )
    assert party.page(address="10.0.0.9", token=party.drawer.hello["token"]).scene["game"]
    assert party.page(code=f" {party.code.lower()} ").scene["you"]["code"]
    assert not party.page(key=party.code).scene["you"]["host"]
    party.wait(3)
    assert party.page(address="10.0.0.9", code=party.code).scene["you"]["code"]


def test_a_page_that_floods_is_hung_up_on(party):
    page = party.guessers[0]
    for _ in range(300):
        page.tap()
    party.wait()
    assert (page.is_open, party.drawer.is_open) == (False, True)


def test_the_keys_are_private_and_the_tokens_are_not_stored(party):
    assert (party.state_dir / "phone-keys.json").stat().st_mode & 0o077 == 0
    assert party.drawer.hello["token"] not in (party.state_dir / "phones.json").read_text()


@pytest.mark.parametrize("name", ["phones.json", "phone-keys.json", "deck.json"])
@pytest.mark.parametrize("content", [b"", bytes(64), b'{"version": 9}', b"[" * 3000])
def test_an_unusable_file_is_set_aside(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert Party(tmp_path).begin((2000, 2000)).table.game["phase"] == "loading"
    assert (tmp_path / f"{name}.set-aside-1").read_bytes() == content


def test_version_1_of_the_phones_files_opens_whole(tmp_path):
    shutil.copytree(FORMATS / "host-v1", tmp_path, dirs_exist_ok=True)
    party = Party(tmp_path, GivenDeck())
    red = party.page(token=b"Red".hex().zfill(32))
    assert (party.code, seat(red), names(red), red.ink) == ("BCDFG", 1, ["Red", "Green"], [LINE])
    assert party.table.scene["desk"]["library"]["deck"] == "own"
    assert red.scene["card"]["clues"] == [party.match.state.current.card.clues[0]]


def test_a_mistyped_code_is_named_as_the_cause(party):
    page = party.page(token="f" * 32)
    page.send("hello", token="f" * 32, code="AAAAA")
    party.do(page, "sit", name="Grey")
    assert page.said[-1] == "That is not this table's code."


def test_other_peoples_wrong_codes_never_shut_the_host_out(party):
    for _ in range(20):
        Page(party.clock, party.room, code="AAAAA")
    assert party.host().scene["you"]["host"]


def test_a_leaver_who_returns_has_their_seat_and_points(party):
    leaver = party.guessers[0]
    number, name = seat(leaver), names(leaver)[seat(leaver) - 1]
    party.win(leaver)
    party.do(party.table, "remove", seat=number)
    party.do(leaver, "sit", name=name.lower())
    assert (seat(leaver), scores(leaver).get(number)) == (number, 5)


def test_a_drawer_who_is_removed_after_the_verdict_is_still_named_and_traps_nobody(party):
    drawer, guesser = party.drawer, party.guessers[0]
    number, name = seat(drawer), names(drawer)[seat(drawer) - 1]
    party.push(drawer, *["next"] * 6)
    party.do(party.table, "remove", seat=number)
    party.do(guesser, "rescue", moment=guesser.game["moment"])
    assert guesser.game["phase"] == "revealed"
    assert guesser.scene["names"][str(number)] == name


def test_new_players_in_the_first_lobby_are_a_game_of_their_own(tmp_path, capsys):
    party = Party(tmp_path)
    for number in range(8):
        party.phone(f"Number {number}")
    party.do(party.table, "again", same_players=False)
    party.begin((2000, 2000))
    main(["history", "--json", "--state-dir", str(tmp_path)])
    last = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (last["phase"], last["names"]) == ("loading", {"1": "Red", "2": "Green"})


@pytest.mark.parametrize("is_full", [False, True])
def test_the_saved_card_is_played_on_only_if_the_disk_works(party, monkeypatch, is_full):
    party.push(party.drawer, "next")
    card = party.match.state.current.card
    monkeypatch.setattr(VirtualLoop, "is_full", is_full)
    after = party.restarted()
    assert after.table.game["phase"] == ("loading" if is_full else "drawing")
    assert (after.drawer.scene["card"]["name"] != card.name) == is_full
    assert after.table.scene["warnings"] == (["Not saving: disk fault"] if is_full else [])


def preview_deck(party):
    async def ask():
        api = HttpApi(party.clock, party.room, party.state_dir)
        asking = asyncio.create_task(DeckApi(api, party.laptop.library)._preview(None, catalogue()))
        await asyncio.sleep(0)
        party.wait()
        return (await asking).text

    return asyncio.run(ask())


@pytest.mark.parametrize("verdicts", [None, (), ("right",)], ids=["drawing", "guessing", "over"])
def test_a_card_that_the_host_could_look_up_is_not_played_on(tmp_path, verdicts):
    party = Party(tmp_path).begin()
    party.push(party.drawer, "next")
    if verdicts is not None:
        party.guessers[0].tap()
        party.wait()
        party.push(party.drawer, *verdicts)
    name, scores = party.drawer.scene["card"]["name"], party.match.game.scores
    with pytest.raises(PageRefusedError):
        preview_deck(party)
    party.do(party.table, "end")
    assert name in preview_deck(party)
    party = party.restarted()
    party.push(party.table, "back")
    assert (party.table.game["phase"], party.match.game.scores) == ("loading", scores)
    assert party.drawer.scene["card"]["name"] != name


def test_a_game_ended_by_mistake_keeps_its_card(tmp_path):
    party = Party(tmp_path).begin()
    party.push(party.drawer, "next")
    card = party.drawer.scene["card"]
    party.do(party.table, "end")
    party.push(party.table, "back")
    assert (party.table.game["phase"], party.drawer.scene["card"]) == ("drawing", card)
