"""The real board: Linux, an asyncio loop and a GPIO backend."""

import asyncio
import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from holder.board.api import DisplayBus, Inputs, Pwm, SerialLink, Timer
from holder.board.i2c_display import I2cDisplayBus
from holder.board.sysfs_pwm import SysfsPwm
from holder.board.workers import Job, OnDone, Worker

if TYPE_CHECKING:
    from gpiozero import Factory

_LAST_JOB_S = 2.0


class Backend(Protocol):
    description: str
    pin_factory: "Factory"

    def watch(
        self, pins: Sequence[int], on_edges: Callable[[], None], *, pull_up: bool
    ) -> Inputs: ...

    def close(self) -> None:
        """Drive every output low, and let go of the pins."""


class LinuxBoard:
    def __init__(self, loop: asyncio.AbstractEventLoop, backend: Backend, state_dir: Path) -> None:
        self.loop = loop
        self.state_dir = state_dir
        self.description = backend.description
        self.pin_factory = backend.pin_factory
        self._backend = backend
        self._workers: dict[str, Worker] = {}
        self._pwms: list[SysfsPwm] = []

    def now_us(self) -> int:
        return time.monotonic_ns() // 1000

    def call_at(self, at_us: int, callback: Callable[[], None]) -> Timer:
        # One more, so that rounding to a float can never make the callback early.
        return self.loop.call_at((at_us + 1) / 1e6, callback)

    def wall_time_s(self) -> int:
        return int(time.time())

    def entropy(self) -> int:
        return int.from_bytes(os.urandom(8)) >> 2

    def watch(self, pins: Sequence[int], on_edges: Callable[[], None], *, pull_up: bool) -> Inputs:
        return self._backend.watch(pins, on_edges, pull_up=pull_up)

    def open_pwm(self, pin: int) -> Pwm:
        self._pwms.append(SysfsPwm(pin))
        return self._pwms[-1]

    def open_display(self, i2c_bus: int, address: int) -> DisplayBus:
        return I2cDisplayBus(i2c_bus, address)

    def serial_ports(self) -> list[str]:
        from holder.board import serial_link

        return serial_link.serial_ports()

    def open_serial(self, port: str, baud: int, on_bytes: Callable[[], None]) -> SerialLink:
        from holder.board import serial_link

        return serial_link.open_serial(self.loop, port, baud, on_bytes)

    def submit(self, worker: str, job: Job, on_done: OnDone) -> None:
        if worker not in self._workers:
            self._workers[worker] = Worker(self.loop, worker)
        self._workers[worker].submit(job, on_done)

    def request_power_off(self) -> None:
        """A path unit watches for the file. Run by hand, the daemon just stops."""
        if runtime_dir := os.environ.get("RUNTIME_DIRECTORY"):
            Path(runtime_dir, "power-off").touch()
        else:
            self.loop.stop()

    def close(self) -> None:
        self._backend.close()  # first, because the coil cannot wait for a slow disk
        for pwm in self._pwms:
            pwm.close()
        for worker in self._workers.values():
            worker.finish(_LAST_JOB_S)
