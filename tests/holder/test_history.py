import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from holder.cli import main
from holder.panel.state import Item
from hw_sim.cli import main as simulate
from tests.holder.test_mashing import mash
from tests.support import DRAWING, OVER, Holder, menu

SAMPLE = Path(__file__).parents[1] / "formats" / "games-v1.sqlite3"


@pytest.fixture
def history(tmp_path, capsys):
    def run(state_dir, *flags):
        config = tmp_path / "holder.toml"
        config.write_text(f"[board]\nstate_dir = '{state_dir}'")
        status = main(["history", "--config", str(config), *flags])
        return status, *capsys.readouterr()

    return run


def test_version_1_lists_games_rounds_and_ties(history, tmp_path):
    shutil.copy(SAMPLE, tmp_path / "games.sqlite3")
    first, second = map(json.loads, history(tmp_path, "--json")[1].splitlines())
    assert (first["game"], first["phase"], first["scores"]) == (1, "finished", {"2": 0, "3": 5})
    assert [(r["round"], r["drawer"], r["winner"], r["points"]) for r in second["rounds"]] == [
        (1, 1, 4, 3),
        (2, 2, None, 0),
    ]
    (tie,) = second["rounds"][1]["guesses"]
    assert (tie["clue"], tie["queue"], [tap["seat"] for tap in tie["taps"]]) == (2, [4, 1], [1, 4])
    assert tie["taps"][1]["gap_us"] == pytest.approx(12_000, abs=500)
    text = history(tmp_path)[1]
    assert "  Round 1: seat 1 drew; seat 4 scored 3 on clue 3\n" in text
    assert "Tie on clue 2: seat 1 +0.0 ms, seat 4 +12." in text


def test_an_undone_award_is_not_listed(history):
    holder = Holder(f"{OVER}; press back")
    assert "not decided" in history(holder.world.state_dir)[1]
    holder.do("press wrong; press next; expect warnings=-")  # reading left the daemon able to write


def test_no_games(history, tmp_path):
    assert history(tmp_path / "absent", "--json") == (0, "", "")
    assert "No games" in history(tmp_path / "absent")[1]
    assert not (tmp_path / "absent").exists()
    assert history(tmp_path, "--export", "1") == (
        2,
        "",
        "holder: there is no game 1: there are none\n",
    )


def test_a_bad_journal_is_named_and_left_alone(history, tmp_path):
    (tmp_path / "games.sqlite3").write_bytes(bytes(8192))
    status, _, error = history(tmp_path)
    assert (status, "games.sqlite3: cannot be read" in error) == (2, True)
    assert (tmp_path / "games.sqlite3").read_bytes() == bytes(8192)


@pytest.mark.parametrize("started_s", ["soon", 2**62, -(2**62)])
def test_a_damaged_date_is_named(history, tmp_path, started_s):
    shutil.copy(SAMPLE, tmp_path / "games.sqlite3")
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as database, database:
        database.execute("UPDATE games SET started_s = ? WHERE id = 2", (started_s,))
    status, _, error = history(tmp_path)
    assert (status, "games.sqlite3: is damaged: game 2 has no date" in error) == (2, True)


def test_a_game_with_a_missing_step_is_not_exported(history):
    holder = Holder(DRAWING)
    with closing(sqlite3.connect(holder.world.state_dir / "games.sqlite3")) as database, database:
        database.execute("DELETE FROM steps WHERE number = 3")
    status, text, error = history(holder.world.state_dir, "--export", "1")
    assert (status, text, "step 3" in error) == (1, "", True)


def replay_every_game(history, state_dir, tmp_path, capsys):
    games = [json.loads(line) for line in history(state_dir, "--json")[1].splitlines()]
    assert games
    for game in games:
        scenario = tmp_path / "game.scenario"
        scenario.write_text(history(state_dir, "--export", str(game["game"]))[1])
        assert simulate(["run", "--json", str(scenario)]) == 0
        assert json.loads(capsys.readouterr().out.splitlines()[-1])["scores"] == game["scores"]


def test_an_eventful_game_replays_to_the_same_scores(history, tmp_path, capsys):
    holder = Holder(
        "tap 5; press back; tap 1; tap 2; tap 3; press next; press right; tap 1; press next;"
        "press next; tap 3 +90ms tap 2; hold wrong; press back; press wrong; press right;"
        f"{menu(Item.CORRECT)}; tap 2; press right; press next; press right; press next;"
        f"press next; press back; press next; {menu(Item.PLAYERS)}; tap 6; press right;"
        f"load; press next; {menu(Item.VOID)}; press right; press next; tap 6; press right;"
        f"{menu(Item.PLAYERS)}; tap 3; press right; expect scores=1:0,2:4,6:5;"
        f"{menu(Item.END)}; press right; press next; tap 4",
        game={"tie_window_ms": 100, "target_score": 4},
    )
    replay_every_game(history, holder.world.state_dir, tmp_path, capsys)


@pytest.mark.parametrize("seed", range(2))
def test_mashed_games_replay_to_the_same_scores(history, tmp_path, capsys, seed):
    holder = Holder(game={"laps": 1})
    mash(holder.world, random.Random(seed), minutes=3)
    holder.do("mend disk; wait 5s")
    replay_every_game(history, holder.world.state_dir, tmp_path, capsys)
