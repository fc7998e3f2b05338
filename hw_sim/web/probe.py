"""The workbench's oscilloscope: a trace of each burst of taps, with the daemon's rulings."""

from collections import deque
from typing import Any

import numpy as np

from engine import Phase
from holder.daemon import Daemon
from holder.panel.referee import Ruling
from holder.taps.findings import SensorEdge
from hw_sim.sensor_wires import SensorWires
from hw_sim.world import World

KEPT_TRACES = 12
_BEFORE_US, _AFTER_US = 10_000, 110_000
_LONGEST_BURST_US = 300_000
_RULED_WITHIN_US = 250_000
_COLUMNS, _SAMPLES_A_COLUMN = 360, 8
_REMEMBERED = 2048

Trace = dict[str, Any]


class Probe:
    def __init__(self, world: World[Daemon]) -> None:
        self.traces: deque[Trace] = deque(maxlen=KEPT_TRACES)
        self._world = world
        self._burst_us: list[int] = []
        self._actions: deque[tuple[int, str]] = deque(maxlen=_REMEMBERED)
        self._rulings: deque[tuple[Ruling, bool]] = deque(maxlen=_REMEMBERED)
        self._edges: deque[SensorEdge] = deque(maxlen=_REMEMBERED)
        if isinstance(world.sensors, SensorWires):
            world.sensors.on_edge = self._edges.append

    def on_ruling(self, ruling: Ruling) -> None:
        is_guess = ruling.taken and self._world.program.panel.phase == Phase.DRAWING
        self._rulings.append((ruling, is_guess))

    def on_action(self, action: str) -> None:
        now_us = self._world.clock.now_us()
        self._actions.append((now_us, action))
        if not action.startswith("tap "):
            return
        if not self._burst_us or now_us - self._burst_us[0] > _LONGEST_BURST_US:
            burst_us = self._burst_us = []
            ruled_us = now_us + _LONGEST_BURST_US + _RULED_WITHIN_US
            self._world.clock.call_at(ruled_us, lambda: self._capture(burst_us))
        self._burst_us.append(now_us)

    def _capture(self, taps_us: list[int]) -> None:
        zero_us = taps_us[0]
        span = range(zero_us - _BEFORE_US, taps_us[-1] + _AFTER_US)

        def ms(at_us: int) -> float:
            return round((at_us - zero_us) / 1000, 1)

        rulings = sorted(entry for entry in self._rulings if entry[0].at_us in span)
        guess_us = min((ruling.at_us for ruling, is_guess in rulings if is_guess), default=None)
        window_us = self._world.config.game.tie_window_ms * 1000
        trace = {
            "number": self.traces[-1]["number"] + 1 if self.traces else 1,
            "span": [ms(span.start), ms(span.stop)],
            "window": None if guess_us is None else [ms(guess_us), ms(guess_us + window_us)],
            "actions": [[ms(at_us), action] for at_us, action in self._actions if at_us in span],
            "rulings": [[ms(at_us), seat, taken, why] for (at_us, seat, taken, why), _ in rulings],
            "edges": [[ms(at_us), seat, high] for at_us, seat, high in self._edges_in(span)],
            "waves": self._waves(span),
        }
        self.traces.append(trace)

    def _edges_in(self, span: range) -> list[SensorEdge]:
        """Led by a rising edge for each wire that was high already."""
        levels = {edge.seat: edge.high for edge in self._edges if edge.at_us < span.start}
        already = [SensorEdge(span.start, seat, True) for seat, high in levels.items() if high]
        return already + [edge for edge in self._edges if edge.at_us in span]

    def _waves(self, span: range) -> list[list[list[int]]]:
        """Each seat's lows and highs, a column at a time, in thousandths of full scale."""
        count = _COLUMNS * _SAMPLES_A_COLUMN
        samples = self._world.table.waveform(span.start, count, count * 1e6 / len(span))
        columns = samples.T.reshape(-1, _COLUMNS, _SAMPLES_A_COLUMN) * 1000
        extremes = np.stack([columns.min(axis=2), columns.max(axis=2)], axis=1)
        waves: list[list[list[int]]] = extremes.round().astype(int).tolist()
        return waves
