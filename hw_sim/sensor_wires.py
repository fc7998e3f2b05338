"""From the comparators to the header."""

from collections.abc import Callable

from holder.taps.findings import SensorEdge
from hw_sim.clock import VirtualClock, VirtualTimer
from hw_sim.comparators import Comparators
from hw_sim.header import Header
from hw_sim.table import Table


class SensorWires:
    def __init__(
        self, clock: VirtualClock, table: Table, header: Header, pins: dict[int, int]
    ) -> None:
        self.on_edge: Callable[[SensorEdge], None] = lambda edge: None
        self._clock = clock
        self._comparators = Comparators(table)
        self._header = header
        self._pins = pins
        self._timer: VirtualTimer | None = None
        for pin in pins.values():
            header.drive(pin, False)

    @property
    def is_quiet(self) -> bool:
        return self._timer is None

    def set_stuck(self, seat: int, stuck: bool) -> None:
        self._comparators.set_stuck(self._clock.now_us(), seat, stuck)
        self.notice()

    def notice(self) -> None:
        """The table has been set ringing."""
        if self._timer:
            self._timer.cancel()
        at_us = self._comparators.next_edge_us()
        self._timer = None if at_us is None else self._clock.call_at(at_us, self._deliver)

    def _deliver(self) -> None:
        for edge in self._comparators.take_edges(self._clock.now_us()):
            self._header.drive(self._pins.get(edge.seat), edge.high)
            self.on_edge(edge)
        self.notice()
