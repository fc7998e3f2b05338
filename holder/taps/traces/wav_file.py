"""Waveform traces, read block by block and written burst by burst.

The standard library's `wave` refuses WAVE_FORMAT_EXTENSIBLE before Python 3.12, and reads a
truncated file without a word.
"""

import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from holder.config.pins import MAX_SEATS
from holder.errors import BadFileError
from holder.taps.core.findings import RATE_HZ
from holder.taps.waveform.stream import GAP_US, RAIL

Block = tuple[int, NDArray[np.int16]]
"""Its start in microseconds, and its samples: a row a frame, a column a seat."""

MIN_RATE_HZ = 2_000
MAX_RATE_HZ = 48_000
MAX_FILE_BYTES = 2**32
MAX_CHUNKS = 1_000

_PCM = 1
_EXTENSIBLE = 0xFFFE
_ENCODINGS = {_PCM: "PCM", 2: "ADPCM", 3: "floating point", 6: "A-law", 7: "µ-law", 0x55: "MP3"}
# What ffmpeg, arecord and SoX put for the length when they write to a pipe.
_UNKNOWN_LENGTHS = range(0x7FFFEF00, 0x80000001), range(0xFFFFFFFF, 0x100000000)
_ADVICE = "export it as a 16-bit PCM WAV"
_HEADER = struct.Struct("<4sI4s4sIHHIIHH4sI")
_CALM_SWING = 1024


@dataclass(frozen=True)
class Wav:
    path: Path
    seats: int
    rate_hz: int
    frames: int
    data_offset: int

    def blocks(self) -> Iterator[Block]:
        """At the detector's rate, whatever the file's."""
        pieces, frames = self._pieces(), 0
        for samples in pieces if self.rate_hz == RATE_HZ else resampled(pieces, self.rate_hz):
            yield frames * 1_000_000 // RATE_HZ, samples
            frames += len(samples)

    def _pieces(self) -> Iterator[NDArray[np.int16]]:
        with _reading(self.path) as file:
            file.seek(self.data_offset)
            for first in range(0, self.frames, step := self.rate_hz // 2):
                data = _read_exactly(file, min(step, self.frames - first) * self.seats * 2)
                yield np.frombuffer(data, "<i2").reshape(-1, self.seats)


def resampled(pieces: Iterable[NDArray[np.int16]], rate_hz: int) -> Iterator[NDArray[np.int16]]:
    """Each new frame is the mean of the old ones over its own quarter of a millisecond."""
    made, dropped, spare = 0, 0, None
    for piece in pieces:
        frames = piece if spare is None else np.concatenate([spare, piece])
        count = (dropped + len(frames)) * RATE_HZ // rate_hz - made
        whole, part = np.divmod((made + np.arange(count + 1)) * rate_hz, RATE_HZ)
        whole -= dropped
        padded = np.concatenate([frames, frames[-1:]]).astype(np.float64)
        sums = (padded.cumsum(axis=0) - padded)[whole] + padded[whole] * (part / RATE_HZ)[:, None]
        yield np.rint(np.diff(sums, axis=0) * RATE_HZ / rate_hz).astype(np.int16)
        made, dropped, spare = made + count, dropped + int(whole[-1]), frames[whole[-1] :]


def open_wav(path: Path) -> Wav:
    """Check the header against the file's length, so that nothing is half read."""
    with _reading(path) as file:
        if (file_bytes := path.stat().st_size) > MAX_FILE_BYTES:
            raise ValueError("is over the size limit of 4 GiB")
        _check_signature(file.read(12))
        seats = rate_hz = 0
        for _ in range(MAX_CHUNKS):
            name, length = struct.unpack("<4sI", _read_exactly(file, 8))
            start = file.tell()
            if name == b"fmt ":
                seats, rate_hz = _read_layout(_read_exactly(file, min(length, 40)))
            elif name == b"data":
                if not seats:
                    raise ValueError("is damaged: its samples come before their format")
                frames = _count_frames(length, file_bytes - start, seats * 2)
                return Wav(path, seats, rate_hz, frames, start)
            file.seek(start + length + length % 2)
        raise ValueError(f"is damaged: no samples in its first {MAX_CHUNKS} chunks")


@contextmanager
def _reading(path: Path) -> Iterator[BinaryIO]:
    """Within it, a ValueError says what is wrong with the file."""
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise BadFileError(path, f"cannot be read: {error.strerror}") from error
    except ValueError as error:
        raise BadFileError(path, str(error)) from error


def _check_signature(start: bytes) -> None:
    if start[:4] in (b"RIFX", b"RF64", b"BW64"):
        raise ValueError(f"is unsupported: it is {start[:4].decode()}; {_ADVICE}")
    if not start:
        raise ValueError("is empty")
    if not (b"RIFF".startswith(start[:4]) and b"WAVE".startswith(start[8:])):
        raise ValueError(f"is not a WAV file; {_ADVICE}")


def _read_layout(chunk: bytes) -> tuple[int, int]:
    if len(chunk) < 16:
        raise ValueError("is damaged: its format chunk is too short")
    encoding, seats, rate_hz, _, frame_bytes, bits = struct.unpack_from("<HHIIHH", chunk)
    if encoding == _EXTENSIBLE and len(chunk) == 40:
        (encoding,) = struct.unpack_from("<I", chunk, 24)
    if (encoding, bits) != (_PCM, 16):
        name = _ENCODINGS.get(encoding, f"encoding {encoding:#x}")
        raise ValueError(f"is unsupported: it is {bits}-bit {name}; {_ADVICE}")
    if not 1 <= seats <= MAX_SEATS:
        raise ValueError(f"is unsupported: it has {seats} channels, not 1 to {MAX_SEATS}")
    if not MIN_RATE_HZ <= rate_hz <= MAX_RATE_HZ:
        raise ValueError(f"is unsupported: it is sampled at {rate_hz} Hz, not 2 to 48 kHz")
    if frame_bytes != seats * 2:
        raise ValueError(f"is damaged: {seats} channels do not fill {frame_bytes} bytes")
    return seats, rate_hz


def _count_frames(promised: int, present: int, frame_bytes: int) -> int:
    if promised > present and any(promised in lengths for lengths in _UNKNOWN_LENGTHS):
        promised = present
    if promised > present:
        raise ValueError(f"is truncated: it has {present} of {promised} bytes of samples")
    if promised % frame_bytes:
        raise ValueError("is truncated: it ends in the middle of a frame")
    if present and not promised:
        raise ValueError("is unfinished or empty: its header counts no samples")
    return promised // frame_bytes


def _read_exactly(file: BinaryIO, count: int) -> bytes:
    data = file.read(count)
    if len(data) < count:
        raise ValueError("is truncated: it ends before its samples do")
    return data


class WavWriter:
    """The tap board's bursts as one WAV, with silence between them."""

    def __init__(self, file: BinaryIO, seats: int, rate_hz: int) -> None:
        self.frames = 0
        self._file, self._seats, self._rate_hz = file, seats, rate_hz
        self._offset = np.zeros(seats)
        self._due_us: float | None = None

    def write(self, start_us: int, samples: NDArray[np.int16]) -> None:
        """`start_us` counts from the start of the file."""
        if self._due_us is None or start_us - self._due_us > GAP_US:
            self.frames = max(self.frames, self._frames_in(start_us))
            self._centre_on(samples)
        # Seeking over a long silence is instant, where writing it would hold up the link.
        self._file.seek(_HEADER.size + self.frames * self._seats * 2)
        self._file.write(np.clip(samples - self._offset, -32768, 32767).astype("<i2").tobytes())
        self.frames += len(samples)
        self._due_us = start_us + len(samples) * 1e6 / self._rate_hz

    def finish(self) -> None:
        frame_bytes = self._seats * 2
        data_bytes = self.frames * frame_bytes
        layout = 1, self._seats, self._rate_hz, self._rate_hz * frame_bytes, frame_bytes, 16
        riff = b"RIFF", _HEADER.size - 8 + data_bytes, b"WAVE"
        self._file.seek(0)
        self._file.write(_HEADER.pack(*riff, b"fmt ", 16, *layout, b"data", data_bytes))

    def _centre_on(self, lead_in: NDArray[np.int16]) -> None:
        """A bias left in would make a step, and so a tap, at the end of every silence."""
        samples = lead_in[: self._frames_in(4_000)].astype(np.float64)
        middle = np.rint(samples.mean(axis=0))
        is_calm = (np.ptp(samples, axis=0) < _CALM_SWING) & (np.abs(middle) < RAIL)
        self._offset = np.where(is_calm, middle, self._offset)

    def _frames_in(self, duration_us: int) -> int:
        return round(duration_us * self._rate_hz / 1e6)
