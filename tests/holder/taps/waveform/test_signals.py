"""The same taps through other front ends."""

import numpy as np
import pytest

from tests.holder.taps.waveform.stage import (
    JOINED_MS,
    after_joining,
    findings,
    seats_in,
    signal,
    taps_in,
)

TIE = after_joining([(0, 5), (18, 2)])
HEARD = [1, 2, 3, 4, 5, 6, 5, 2]


@pytest.mark.parametrize("rate_hz", [2000, 4377, 6000, 8000, 11_025, 44_100, 48_000])
def test_any_rate(rate_hz):
    found = findings(signal(TIE, surface="pads", rate_hz=rate_hz), rate_hz)
    assert seats_in(found) == HEARD
    assert [at_ms for at_ms, _ in taps_in(found, JOINED_MS)] == pytest.approx([0, 18], abs=1.1)


@pytest.mark.parametrize(
    "front_end",
    [
        pytest.param(lambda x: x * [1, -1, -1, 1, -1, 1], id="reversed discs"),
        pytest.param(lambda x: np.add(x, [9000, -300, 0, -12000, 40, 700]), id="offsets"),
        pytest.param(lambda x: x + np.linspace(0, 2000, len(x))[:, None], id="drift"),
        pytest.param(lambda x: x * 0.12, id="3% of full scale"),
        pytest.param(lambda x: x * 8, id="firm taps clip"),
        pytest.param(lambda x: np.maximum(x, -100), id="half wave"),
        pytest.param(lambda x: x + 150 * np.sin(np.arange(len(x)) / 12.73)[:, None], id="hum"),
        pytest.param(lambda x: x + noise(x) * [0, 0, 200, 0, 0, 0], id="one noisy channel"),
        pytest.param(lambda x: np.where(np.abs(x) < 130, 0, x), id="noise gate"),
    ],
)
def test_any_front_end(front_end):
    assert seats_in(findings(front_end(signal(TIE, surface="pads")))) == HEARD


def noise(like):
    return np.random.default_rng(1).normal(0, 1, like.shape)


@pytest.mark.parametrize("spread", [0, 0.4, 30, 3000])
def test_noise_alone_is_no_tap(spread):
    assert seats_in(findings(noise(np.zeros((40_000, 8))) * spread)) == []


@pytest.mark.parametrize("spread_steps", [0.2, 0.4])
def test_the_flicker_of_a_10_bit_converter_is_no_tap(spread_steps):
    steps = np.rint(noise(np.zeros((12_000, 8))) * spread_steps)
    steps[9_000, 3] = 2
    assert seats_in(findings(steps * 64)) == []


def test_padding_of_digital_silence_does_not_make_noise_a_tap():
    samples = signal([(300, 1), (1300, 2)], surface="pads")
    samples[:1000] = samples[2800:5100] = 0
    assert seats_in(findings(samples)) == [1, 2]


def test_a_file_that_starts_and_ends_inside_rings_gives_the_taps_that_begin_in_it():
    samples = signal([(0, 1), (500, 2), (1000, 3)], surface="bare")[40:4025]
    assert seats_in(findings(samples)) == [2, 3]


def test_a_low_slow_ring_on_one_channel_is_one_tap():
    age_s = np.maximum(0, np.arange(16_000) / 8000 - 0.2)
    beating = np.sin(2 * np.pi * 55 * age_s) + 0.8 * np.sin(2 * np.pi * 68 * age_s)
    samples = (9000 * beating * np.exp(-age_s / 0.15))[:, None]
    assert seats_in(findings(samples + 3 * noise(samples), 8000)) == [1]
