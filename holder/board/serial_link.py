"""Serial ports, read on the event loop. Nothing here can write to one."""

import asyncio
import contextlib
import re
import termios
from collections.abc import Callable
from pathlib import Path

import serial
from serial.tools import list_ports

from holder.board.api import SerialLink

# Opening a port resets whatever is on it, so only the makers of a Nano's USB chip are tried:
# FTDI, Prolific, Silicon Labs, WCH and Arduino (twice).
_USB_VENDORS = frozenset({0x0403, 0x067B, 0x10C4, 0x1A86, 0x2341, 0x2A03})
_MAX_READ_BYTES = 4096
_RATES = {code: name[1:] for name, code in vars(termios).items() if re.fullmatch(r"B\d+", name)}

# A port that cannot keep the rate is not opened, and so reset, again until it has been replugged.
_wrong_rates: dict[tuple[str, int, int], str] = {}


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
        device = _open_at_rate(port, baud)
    except (termios.error, ValueError) as error:
        raise OSError(f"cannot be set up: {error}") from error
    # An FTDI chip otherwise holds bytes back for 16 ms. Other drivers refuse, and do not need it.
    with contextlib.suppress(ValueError, NotImplementedError):
        device.set_low_latency_mode(True)
    return _PySerialLink(loop, device, on_bytes)


def _open_at_rate(port: str, baud: int) -> serial.Serial:
    """A driver takes the nearest rate that its chip has, and says so only when asked."""
    plugging = (port, Path(port).stat().st_ctime_ns, baud)
    if plugging not in _wrong_rates:
        with contextlib.ExitStack() as unless_usable:
            device = unless_usable.enter_context(
                serial.Serial(port, baud, timeout=0, exclusive=True)
            )
            # A rate with no name of its own is taken on trust.
            rate = _RATES.get(termios.tcgetattr(device.fileno())[4], str(baud))
            if rate == str(baud):
                unless_usable.pop_all()
                return device
        _wrong_rates[plugging] = rate
    raise OSError(
        f"runs at {_wrong_rates[plugging]} baud when asked for {baud}, as a CP2102 does. "
        "Use a Nano with a CH340 or an FT232"
    )


class _PySerialLink:
    def __init__(
        self, loop: asyncio.AbstractEventLoop, device: serial.Serial, on_bytes: Callable[[], None]
    ) -> None:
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
