import asyncio
import os
import signal
import socket
from urllib.parse import urlsplit

import pytest
from aiohttp import ClientSession, WSCloseCode, WSMsgType

from hw_sim.cli import main
from hw_sim.dealer import open_decks
from tests.hw_sim.web.command import finished, running

WITHOUT_EXTRA = "sys.modules['aiohttp'] = None"
FAKE_BROWSER = """
import os, webbrowser
os.environ["BROWSER"] = "fake"
webbrowser.open = lambda url: print("opened", url, file=sys.stderr, flush=True)
"""


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_it_opens_the_page_and_stops_quietly_on_ctrl_c():
    async def interrupt(process, url):
        async with ClientSession() as session, session.ws_connect(url + "socket") as page:
            await page.receive_json()
            process.send_signal(signal.SIGINT)
            while (frame := await page.receive(30)).type is WSMsgType.TEXT:
                pass
            return frame.data

    with running("--port", 0, before=FAKE_BROWSER) as (process, url):
        assert url.startswith("http://127.0.0.1:")
        assert process.stderr.readline() == f"opened {url}\n"
        with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as stray:
            stray.sendall(b"GET / HTTP/1.1\r\nnot a header\r\n\r\n")
            assert b" 400 " in stray.recv(100)
        assert asyncio.run(interrupt(process, url)) == WSCloseCode.GOING_AWAY
        assert (process.wait(30), process.stderr.read()) == (0, "")


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = finished("--port", port, "--no-browser")
    assert result.returncode == 1
    assert result.stderr.startswith(f"holder-sim: port {port} is already in use")


@pytest.mark.parametrize("port", ["-1", "65536", "http", "8²"])
def test_a_bad_port_is_bad_usage(port, capsys):
    with pytest.raises(SystemExit, match="2"):
        main([f"--port={port}"])
    assert "is not a port" in capsys.readouterr().err


def test_without_the_extra_the_page_says_what_to_install_and_run_works(tmp_path):
    result = finished("--no-browser", before=WITHOUT_EXTRA)
    assert result.returncode == 2
    assert "pip install '.[sim]'" in result.stderr
    (tmp_path / "a.scenario").write_text("tap 1\nexpect players=1\n")
    assert finished("run", tmp_path / "a.scenario", before=WITHOUT_EXTRA).returncode == 0


def test_a_card_that_was_seen_is_not_new_in_another_language():
    decks = open_decks(None, ["easy"], "en")
    english, german = ([card.mark for card in decks(code)] for code in ("en", "de"))
    assert english == german
    assert len(set(english)) == len(english) == 72


def test_a_card_with_a_gap_is_not_dealt_and_that_is_said(tmp_path, capsys):
    header = "name,clue1,clue2,clue3,clue4,clue5\n"
    deck = tmp_path / "deck.csv"
    deck.write_text(f"{header}Père Noël,a,b,c,d,e\n,a,b,c,d,e\nElf,a,b\n", encoding="cp1252")
    assert [card.name for card in open_decks(deck, [], "en")("de")] == ["Père Noël"]
    said = capsys.readouterr().err
    assert "left out (2)" in said
    assert "is not UTF-8" in said
    deck.write_text(f"{header}Elf,a,b\n")
    assert main(["--deck", str(deck)]) == 2
    assert "has no card that can be played" in capsys.readouterr().err
