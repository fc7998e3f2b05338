"""A pulse asked for at any moment, and the longest one, which the self-test may try."""

import pytest

from holder.config import Config
from holder.devices.band import Band
from hw_sim.world import World


@pytest.fixture
def world():
    config = Config()
    with World(config, lambda board: Band(board, config)) as world:
        yield world


def test_the_longest_pulse_is_the_limit_and_no_more(world):
    world.run_for(2_000_000)
    assert world.program.pulse(longest=True)
    world.run_for(1_000_000)
    assert world.latch.longest_on_us == 250_000


def test_the_coil_is_ready_from_the_end_of_its_rest_onwards(world):
    world.run_for(1_999_999)
    assert not world.program.pulse()
    assert not world.program.has_pulsed
    world.run_for(60_000_000)
    assert world.program.pulse()
    assert world.program.has_pulsed


def test_a_coil_that_was_left_on_is_switched_off_at_the_start():
    config = Config()

    def start_with_the_coil_on(board):
        pin = board.pin_factory.pin(config.pins.solenoid)
        pin.output_with_state(True)
        return pin, Band(board, config)

    with World(config, start_with_the_coil_on) as world:
        pin, _ = world.program
        assert not pin.state
