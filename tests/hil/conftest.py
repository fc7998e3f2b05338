import os
from contextlib import closing
from pathlib import Path

import pytest

from tests.hil.guest.machine import Guest
from tests.hil.link import Link
from tests.hil.linux_board import LinuxBoard
from tests.hil.players import Players
from tests.hil.sim_board import SimBoard

_INSTALLED_PYTHON = Path("/opt/clue-holder/bin/python")


@pytest.fixture(scope="session")
def guest(pytestconfig, tmp_path_factory):
    if pytestconfig.getoption("board") != "guest":
        pytest.skip("only for --board guest")
    with closing(Guest(tmp_path_factory.mktemp("guest"))) as machine:
        yield machine


@pytest.fixture(scope="session")
def pi(pytestconfig):
    if os.geteuid() != 0 or not _INSTALLED_PYTHON.exists():
        pytest.exit("--board pi needs sudo, on a Pi with the holder installed", returncode=2)
    link = Link([_INSTALLED_PYTHON, "-I", Path(__file__).with_name("agent.py")])
    board = LinuxBoard(link, may_fire_coil=pytestconfig.getoption("fire_coil"), endurance_ties=1000)
    yield board
    board.restore()
    link.wait_for_exit()


@pytest.fixture
def service(pytestconfig, request):
    """A Linux board, on which the test starts the service."""
    match pytestconfig.getoption("board"):
        case "pi":
            return request.getfixturevalue("pi")
        case "guest":
            machine = request.getfixturevalue("guest")
            machine.switch_on()
            return LinuxBoard(machine.link, may_fire_coil=True, endurance_ties=8)
    return pytest.skip("the simulator has no kernel or systemd: use --board guest")


@pytest.fixture
def board(pytestconfig, request, tmp_path):
    """Any board, with a new holder running."""
    if pytestconfig.getoption("board") == "sim":
        with closing(SimBoard(tmp_path)) as simulated:
            yield simulated
    else:
        linux = request.getfixturevalue("service")
        linux.start()
        yield linux


@pytest.fixture
def players(board):
    """At the first clue, which seat 1 draws."""
    players = Players(board)
    players.start_round()
    return players


@pytest.fixture
def coil(pytestconfig):
    if pytestconfig.getoption("board") == "pi" and not pytestconfig.getoption("fire_coil"):
        pytest.skip("pulses the solenoid, so it needs --fire-coil")
