"""Judging the 40 ms after a sudden rise in the samples. Channels count from 0, seats from 1."""

import math
from collections.abc import Collection
from statistics import median
from typing import NamedTuple

import numpy as np

from holder.taps.core.crosstalk import Crosstalk, Heard
from holder.taps.core.detector import FIRST, LOUDER
from holder.taps.core.findings import NOT_LISTENING, Sample
from holder.taps.core.judge import Judge
from holder.taps.waveform.stream import FRAME_US, RAIL, Baseline
from holder.taps.waveform.unmixer import LEAD, PER_MS, Floats, Unmixer

JUMP = 2.0
"""A ring beats, but does not come back this many times louder."""

OVER_THE_RING = 4.0
"""A tap this many times louder than anything before it might as well be on a quiet table."""

_UNMIXED = "a new onset inside the ring"
_NEARER = 4  # times louder, within a millisecond
_SPIKE = 6  # times its neighbours: no tap gets through the board's filter so sharply
_BEATS = 1.3  # times its last peak, that a ring may come back
_OVER_THE_RING_COST = 2  # of a rise, and of each decibel more, that no blow explains
_AMID_NOISE = 1.5  # times the margin: the echoes of many scratches add up
_STEADY_DB = 1.2
_ON_A_RING_COST = 4  # of its score too: it was fitted to taps on a quiet table
_PEN_DB = 14  # under two usual taps, in all: a softer pair may be two scratches of a pen
_CLIPPED_COST = 0.5  # of the unmixer's score for each clipped sample, which is not linear


class Named(NamedTuple):
    frame: int
    why: str


def without_spikes(window: Floats, thresholds: list[float]) -> Floats:
    """A converter sometimes gives one wild reading."""
    sizes = np.zeros((len(window) + 6, window.shape[1]), np.float32)
    np.abs(window, out=sizes[3:-3])
    threes = np.maximum(np.maximum(sizes[:-2], sizes[1:-1]), sizes[2:])
    around, sizes = np.maximum(threes[:-4], threes[4:]), sizes[3:-3]
    is_spike = (sizes > thresholds) & ((sizes > _SPIKE * around) | (2 * around < thresholds))
    return np.where(is_spike, 0, window)


def arrivals(sizes: Floats, bars: list[float]) -> dict[int, float]:
    """When each channel that gets over its bar began to, in frames, traced back to half of it."""
    is_over = sizes > bars
    found = {}
    for channel, frame in enumerate(is_over.argmax(axis=0).tolist()):
        if is_over[frame, channel]:
            half, run_up = bars[channel] / 2, sizes[max(0, frame - 6) : frame + 1, channel].tolist()
            over = run_up.pop()
            while run_up and run_up[-1] > half:
                over, frame = run_up.pop(), frame - 1
            found[channel] = frame - ((over - half) / (over - run_up[-1]) if run_up else 0.0)
    return found


def first_arrival(sizes: Floats, arrived: dict[int, float]) -> int:
    """A wave runs ahead faintly, so of two that are close the far louder is the nearer."""
    start = math.ceil(min(arrived.values()))
    early = sizes[start : start + 3].sum(axis=0).tolist()
    first = min(arrived, key=lambda channel: arrived[channel] - math.log1p(early[channel]))
    peaks = sizes[start : start + 4 * PER_MS].max(axis=0).tolist()
    loudest = max((n for n in arrived if arrived[n] < start + PER_MS), key=peaks.__getitem__)
    return loudest if peaks[loudest] > _NEARER * peaks[first] else first


class Episode:
    def __init__(
        self,
        table: Crosstalk,
        window: Floats,
        baseline: Baseline,
        rings: list[float],
        busy: Collection[int],
    ) -> None:
        """`rings` is how loud each channel was before. `busy` seats have tapped in that ring."""
        self._table, self._thresholds, self._rings = table, baseline.thresholds, rings
        self._window = without_spikes(window, self._thresholds)
        self._sizes = np.abs(self._window)
        self._peaks: list[float] = self._sizes.max(axis=0).tolist()
        self._clipped = 0
        if max(self._peaks) > RAIL * 0.9:
            counts = (self._sizes > RAIL * 0.9).sum(axis=0).tolist()
            self._peaks = [p * min(8, 1 + n / 4) for p, n in zip(self._peaks, counts, strict=True)]
            self._clipped = max(counts)
        # One threshold for all, so that a change in one channel's noise leaves the crosstalk alone.
        self._unit = median(self._thresholds)
        self._bars = [max(bar, JUMP * r) for bar, r in zip(self._thresholds, rings, strict=True)]
        self.is_quiet = all(ring < bar for ring, bar in zip(rings, self._thresholds, strict=True))
        self.arrived = {n + 1: at for n, at in arrivals(self._sizes, self._bars).items()}
        rising = {seat - 1: at for seat, at in self.arrived.items() if not self._is_copy(seat)}
        self._first = first_arrival(self._sizes, rising) + 1 if rising else None
        seats = (n + 1 for n in range(table.seats) if n not in baseline.railed)
        self._blow = {seat: self._hear(seat, seat - 1 in rising) for seat in seats}
        ringing = () if self.is_quiet else (rings.index(max(rings)) + 1,)
        self.judge = Judge(table, self._blow, busy or ringing)

    def tappers(self, unmixer: Unmixer | None) -> dict[int, Named]:
        """In order of certainty. The first may be a seat whose sensor is stuck."""
        first, judge, table = self._first, self.judge, self._table
        if first is None:
            return {}
        # Its own blow, without whatever another seat adds later in the window.
        blow = self._sizes[math.ceil(self.arrived[first]) :, first - 1][: 6 * PER_MS].max()
        stands_out = self.is_quiet or blow > OVER_THE_RING * max(self._rings)
        if (first := self._first_tapper(first, stands_out)) is None:
            return {}
        if first in judge.stuck:
            return {first: Named(LEAD, FIRST)}
        is_on_time = stands_out or first == self._first
        named = {
            first: Named(math.ceil(self.arrived[first]) if is_on_time else self._rise(first), FIRST)
        }
        strictness = 1.0 if stands_out else _AMID_NOISE
        if unmixer and stands_out and first in unmixer.fit.seats and not judge.stuck:
            # Beside the unmixer, plain loudness is worth its risk only where it repeats well.
            strictness = max(1.0, median(table.doubt_db[first - 1]) / _STEADY_DB)
            named |= self._unmix(unmixer, first)
        seats = judge.with_ties(*named, strictness=strictness)
        if len(seats) == 1:
            return named
        # A plain rise is dated better than the unmixer's.
        score, plain = judge.next_tap(first)
        for place, seat in enumerate(seats):
            is_plain = seat == plain and score > _AMID_NOISE * table.margin
            if seat in self.arrived and (is_plain or seat not in named):
                named[seat] = Named(self._rise(seat, *seats[:place]), LOUDER)
        return named

    def sample(self) -> Sample:
        seats = range(1, self._table.seats + 1)
        blow = [self._blow.get(seat, Heard(rise_us=NOT_LISTENING)) for seat in seats]
        return Sample(
            tuple(round(heard.peak_db, 1) if heard.peak_db >= 0 else None for heard in blow),
            tuple(heard.rise_us for heard in blow),
            b"" if self.judge.stuck else self._window.clip(-32768, 32767).astype("<i2").tobytes(),
        )

    def _first_tapper(self, first_to_rise: int, stands_out: bool) -> int | None:
        judge, is_apart = self.judge, self._table.is_apart
        if self.is_quiet or (stands_out and judge.stuck):
            first, is_sure = judge.first_on_a_quiet_table()
            return first if is_sure else None
        if stands_out or (is_apart and judge.stands_alone(first_to_rise, first_to_rise)):
            return first_to_rise
        likeliest, is_sure = judge.first_amid_noise()
        return likeliest if is_sure and likeliest in self.arrived else None

    def _hear(self, seat: int, has_risen: bool) -> Heard:
        peak, rise_us = self._peaks[seat - 1], None
        if peak <= self._thresholds[seat - 1] or self._first is None:
            return Heard()
        if has_risen:
            after_us = round((self.arrived[seat] - self.arrived[self._first]) * FRAME_US)
            rise_us = max(int(seat != self._first), after_us)
        elif seat in self.arrived:  # a copy says nothing
            return Heard(most_db=math.inf)
        level_db, ring_db = self._db(peak), self._db(self._rings[seat - 1] * _BEATS)
        noise = () if self.is_quiet else (ring_db, _OVER_THE_RING_COST, _OVER_THE_RING_COST)
        return Heard(level_db, rise_us, level_db, level_db, *noise)

    def _unmix(self, unmixer: Unmixer, first: int) -> dict[int, Named]:
        score, seat, frame = unmixer.second_tap(self._window, first)
        is_on_a_ring = (self._sizes[: LEAD // 2] > self._thresholds).any()
        score -= _CLIPPED_COST * self._clipped + _ON_A_RING_COST * is_on_a_ring
        soft_db = self.judge.soft_db(first) + self.judge.soft_db(seat)
        score -= max(0, soft_db - _PEN_DB) / 2
        is_tap = score > unmixer.fit.threshold and self._blow[seat].rise_us is not None
        return {seat: Named(frame, _UNMIXED)} if is_tap else {}

    def _rise(self, seat: int, *before: int) -> int:
        """When a sensor first got louder than these seats' echoes, or near to its own peak."""
        if not self._table.has_echoes:
            return math.ceil(self.arrived[seat])
        sizes = self._sizes[:, seat - 1 : seat]
        echo = 10 ** (self.judge.echo(seat, *before)[0] / 20) if before else math.inf
        bar = max(self._bars[seat - 1], 4 * self._unit * echo)
        return math.ceil(arrivals(sizes, [min(bar, 0.7 * float(sizes.max()))])[0])

    def _is_copy(self, seat: int) -> bool:
        """An unplugged input keeps some of the charge of the one that was read before it."""
        if (
            seat == 1
            or not self._peaks[seat - 2] > self._peaks[seat - 1] > self._peaks[seat - 2] / 8
        ):
            return False
        pair = self._window[:, seat - 2 : seat]
        (before, shared), (_, own) = (pair.T @ pair).tolist()
        noise = len(pair) * (self._thresholds[seat - 1] / 6) ** 2
        return bool(shared > 0 and own - shared**2 / before < min(own / 8, noise + own / 500))

    def _db(self, peak: float) -> float:
        return 20 * math.log10(max(1.0, peak / self._unit))
