"""USB serial ports, read on the event loop. Nothing here can write to one."""

import asyncio
import contextlib
import termios
from collections.abc import Callable

import serial
from serial.tools import list_ports

from holder.board.api import SerialLink

# Opening a port resets whatever is on it, so only the makers of a Nano's USB chip are tried:
# FTDI, Prolific, Silicon Labs, WCH and Arduino (twice).
_USB_VENDORS = frozenset({0x0403, 0x067B, 0x10C4, 0x1A86, 0x2341, 0x2A03})
_MAX_READ_BYTES = 4096


def serial_ports() -> list[str]:
    try:
        ports = list_ports.comports()
    except (OSError, TypeError, ValueError):  # pyserial trips on a device that leaves mid-listing
        return []
    return sorted(port.device for port in ports if port.vid in _USB_VENDORS)


def open_serial(
    loop: asyncio.AbstractEventLoop, port: str, baud: int, on_bytes: Callable[[], None]
) -> SerialLink:
    try:
        device = serial.Serial(port, baud, timeout=0, exclusive=True)
    except (termios.error, ValueError) as error:
        raise OSError(f"cannot be set up: {error}") from error
    # An FTDI chip otherwise holds bytes back for 16 ms. Other drivers refuse, and do not need it.
    with contextlib.suppress(ValueError, NotImplementedError):
        device.set_low_latency_mode(True)
    return _PySerialLink(loop, port, device, on_bytes)


class _PySerialLink:
    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        port: str,
        device: serial.Serial,
        on_bytes: Callable[[], None],
    ) -> None:
        self.port = port
        self._loop = loop
        self._device = device
        loop.add_reader(device.fileno(), on_bytes)

    def read(self) -> bytes:
        try:
            return self._device.read(_MAX_READ_BYTES)
        except OSError:
            self.close()  # an unplugged port stays readable for ever, and the loop would spin
            raise

    def close(self) -> None:
        if self._device.is_open:
            self._loop.remove_reader(self._device.fileno())
            with contextlib.suppress(OSError):
                self._device.close()
            self._device.is_open = False
