"""luma's I2C bus, opened on first use and again after a fault, and raising only OSError."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from luma.core.error import Error as LumaError
from luma.core.interface.serial import i2c
from smbus2 import I2cFunc, SMBus


class I2cDisplayBus:
    def __init__(self, i2c_bus: int, address: int) -> None:
        self._i2c_bus = i2c_bus
        self._address = address
        self._smbus: SMBus | None = None
        self._luma: Any = None

    def command(self, *commands: int) -> None:
        with self._opened() as bus:
            bus.command(*commands)

    def data(self, data: list[int]) -> None:
        with self._opened() as bus:
            bus.data(data)

    def close(self) -> None:
        if self._luma:
            self._luma.cleanup()
        if self._smbus:
            self._smbus.close()
        self._luma = self._smbus = None

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        try:
            if self._luma is None:
                self._smbus = SMBus(self._i2c_bus)
                # Left to open the bus itself, luma sends a frame as one message, not 32 blocks.
                is_smbus_only = not self._smbus.funcs & I2cFunc.I2C
                bus = self._smbus if is_smbus_only else None
                self._luma = i2c(bus, port=self._i2c_bus, address=self._address)
            yield self._luma
        except (OSError, LumaError) as error:
            self.close()
            where = f"address {self._address:#04x} on /dev/i2c-{self._i2c_bus}"
            raise OSError(f"no answer at {where}: {error}") from error
