"""What the firmware asks of a machine. The simulator replaces this and nothing above it.

Every time is an integer count of monotonic microseconds. Every callback runs on the event loop.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from gpiozero import Factory


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now_us(self) -> int: ...

    def call_at(self, at_us: int, callback: Callable[[], None]) -> Timer: ...


class Edge(NamedTuple):
    at_us: int
    pin: int
    high: bool


class Inputs(Protocol):
    """Input pins that queue their edges."""

    latency_us: int
    """An edge can be read at most this long after its timestamp."""

    overflows: int
    """How many reads found that edges had been lost before them."""

    def is_high(self, pin: int) -> bool: ...

    def read(self) -> list[Edge]:
        """Take every queued edge, oldest first. Never blocks."""


class Pwm(Protocol):
    """A 50 Hz servo signal, silent until first driven. Both methods may raise OSError."""

    def drive(self, pulse_us: int) -> None: ...

    def release(self) -> None: ...


class DisplayBus(Protocol):
    """Blocks, so it belongs in a job. Raises OSError when nothing answers."""

    def command(self, *commands: int) -> None: ...

    def data(self, data: list[int]) -> None: ...


class SerialLink(Protocol):
    port: str

    def read(self) -> bytes:
        """Take the bytes waiting. Never blocks. After an unplug: closes itself, raises OSError."""

    def close(self) -> None: ...


class Board(Clock, Protocol):
    @property
    def pin_factory(self) -> "Factory":
        """For gpiozero's output devices."""

    @property
    def state_dir(self) -> Path:
        """Where games and calibration are kept."""

    def wall_time_s(self) -> int:
        """Only labels history: a Pi without a real-time clock jumps."""

    def entropy(self) -> int:
        """62 random bits."""

    def watch(self, pins: Sequence[int], on_edges: Callable[[], None], *, pull_up: bool) -> Inputs:
        """Claim input pins, pulled up or down. `on_edges` must read them."""

    def open_pwm(self, pin: int) -> Pwm: ...

    def open_display(self, i2c_bus: int, address: int) -> DisplayBus: ...

    def serial_ports(self) -> list[str]:
        """USB serial ports that could be a tap board."""

    def open_serial(self, port: str, baud: int, on_bytes: Callable[[], None]) -> SerialLink:
        """Raises OSError if the port is absent or in use. `on_bytes` must read it."""

    def submit(
        self, worker: str, job: Callable[[], object], on_done: Callable[[OSError | None], None]
    ) -> None:
        """Run a blocking job off the loop. Each worker, "disk" or "display", keeps their order.

        An OSError goes to `on_done`. Any other exception is a bug, and ends the process.
        """

    def request_power_off(self) -> None: ...
