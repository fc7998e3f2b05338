import struct
import wave
from pathlib import Path

import numpy as np
import pytest

from holder.errors import BadFileError
from holder.taps.core.calibration import Calibration
from holder.taps.traces.replay import replay_trace
from holder.taps.traces.wav_file import WavWriter, open_wav
from tests.holder.taps.waveform.stage import pcm, signal, taps_in

SAMPLES = np.arange(-15_000, 15_000, dtype="<i2").reshape(-1, 3)
GUID_TAIL = bytes.fromhex("00001000800000aa00389b71")
KEPT = Path(__file__).parents[2] / "formats" / "waveform-v1.wav"


def chunk(name, body, length=None):
    return name + struct.pack("<I", length or len(body)) + body + b"\0" * (len(body) % 2)


def fmt(encoding=1, seats=3, rate_hz=8000, bits=16, *, extensible=False):
    frame = seats * bits // 8
    tag = 0xFFFE if extensible else encoding
    body = struct.pack("<HHIIHH", tag, seats, rate_hz, rate_hz * frame, frame, bits)
    extension = struct.pack("<HHII", 22, bits, 7, encoding) + GUID_TAIL
    return chunk(b"fmt ", body + extension * extensible)


def riff(*chunks):
    return chunk(b"RIFF", b"WAVE" + b"".join(chunks))


DATA = chunk(b"data", SAMPLES.tobytes())
GOOD = {
    "plain": riff(fmt(), DATA),
    "extensible": riff(fmt(extensible=True), DATA),
    "tagged": riff(
        chunk(b"JUNK", b"odd"), fmt(), chunk(b"fact", b"1234"), DATA, chunk(b"id3 ", b"x")
    ),
    "piped": riff(fmt(), chunk(b"data", SAMPLES.tobytes(), 0xFFFFFFFF)),
}
BAD = {
    "is empty": b"",
    "not a WAV file": b"fLaC" + bytes(60),
    "unsupported: it is RF64": b"RF64" + GOOD["plain"][4:],
    "unsupported: it is 24-bit PCM": riff(fmt(bits=24, extensible=True), DATA),
    "unsupported: it is 32-bit floating point": riff(fmt(3, bits=32, extensible=True), DATA),
    "unsupported: it has 9 channels": riff(fmt(seats=9), DATA),
    "unsupported: it has 0 channels": riff(fmt(seats=0), DATA),
    "unsupported: it is sampled at 96000 Hz": riff(fmt(rate_hz=96_000), DATA),
    "truncated: it has 59994 of 60000 bytes": GOOD["plain"][:-6],
    "truncated: it ends in the middle of a frame": GOOD["piped"][:-2],
    "unfinished": riff(fmt(), chunk(b"data", b"")) + SAMPLES.tobytes(),
    "samples come before their format": riff(DATA, fmt()),
    "format chunk is too short": riff(chunk(b"fmt ", b"12"), DATA),
    "no samples in its first 1000 chunks": riff(fmt(), bytes(9000)),
}


def saved(tmp_path, data):
    path = tmp_path / "trace.wav"
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("kind", GOOD)
def test_a_wav_is_read_as_editors_save_it(tmp_path, kind):
    starts_us, blocks = zip(*open_wav(saved(tmp_path, GOOD[kind])).blocks(), strict=True)
    assert np.abs(np.concatenate(blocks) - SAMPLES.reshape(-1, 2, 3).mean(axis=1)).max() <= 0.5
    assert starts_us[:2] == (0, len(blocks[0]) * 250)


@pytest.mark.parametrize("problem", BAD)
def test_a_bad_wav_is_named_as_such(tmp_path, problem):
    with pytest.raises(BadFileError, match=rf"trace\.wav: .*{problem}"):
        open_wav(saved(tmp_path, BAD[problem]))


def test_a_cut_anywhere_in_the_header_is_truncation(tmp_path):
    for length in range(1, 70):
        with pytest.raises(BadFileError, match="truncated"):
            open_wav(saved(tmp_path, GOOD["extensible"][:length]))


def test_the_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr("holder.taps.traces.wav_file.MAX_FILE_BYTES", 1000)
    with pytest.raises(BadFileError, match="size limit"):
        open_wav(saved(tmp_path, GOOD["plain"]))


def test_bursts_are_written_in_place_and_centred(tmp_path):
    taps = [(500, 2), (2000, 1)]
    samples = pcm(signal(taps, seats=2, surface="pads") + np.array([1500, -800]))
    with (tmp_path / "out.wav").open("wb") as file:
        writer = WavWriter(file, 2, 4000)
        for at_ms, _ in taps:
            for ms in range(at_ms - 8, at_ms + 240, 4):
                writer.write(ms * 1000 + ms % 40, samples[ms * 4 : ms * 4 + 16])
        writer.finish()
    with wave.open(str(tmp_path / "out.wav")) as written:
        assert written.getparams()[:4] == (2, 2, 4000, 2240 * 4)
    heard = taps_in(replay_trace(tmp_path / "out.wav", Calibration()))
    assert [(round(at_ms), seat) for at_ms, seat in heard] == taps


def test_the_kept_sample_of_version_1_opens():
    heard = taps_in(replay_trace(KEPT, Calibration()))
    assert [(round(at_ms), seat) for at_ms, seat in heard] == [(50, 2), (300, 3)]
