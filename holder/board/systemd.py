"""Telling systemd that the daemon is ready, and that its loop still turns."""

import os
import socket
from contextlib import suppress

from holder.loop import Clock


def report_ready(clock: Clock) -> None:
    """Does nothing outside systemd."""
    _notify("READY=1")
    if timeout_us := int(os.environ.get("WATCHDOG_USEC", 0)):
        _feed_watchdog(clock, timeout_us // 2)


def _feed_watchdog(clock: Clock, interval_us: int) -> None:
    _notify("WATCHDOG=1")
    clock.call_at(clock.now_us() + interval_us, lambda: _feed_watchdog(clock, interval_us))


def _notify(message: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET", "")
    if address.startswith("@"):
        address = "\0" + address[1:]
    if address:
        # If systemd is there and misses this, it restarts us. If it is not, play can go on.
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link, suppress(OSError):
            link.sendto(message.encode(), socket.MSG_DONTWAIT, address)
