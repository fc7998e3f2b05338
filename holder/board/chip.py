"""Finding the Pi's GPIO chip, and becoming its one owner."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import gpiod

from holder.errors import HolderError

_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def find_chip(devices: Path = Path("/dev")) -> Path:
    """By label, because the numbers move between kernels."""
    denied = None
    for path in sorted(devices.glob("gpiochip*")):
        try:
            with gpiod.Chip(str(path)) as chip:
                if chip.get_info().label in _LABELS:
                    return path
        except PermissionError:
            denied = path
        except OSError:
            continue
    if denied:
        raise HolderError(f"no permission to open {denied}: join the gpio group, or use sudo")
    raise HolderError(
        f"this is not a Raspberry Pi: it has no GPIO chip labelled {' or '.join(_LABELS)}. "
        "To play on this computer, run holder-sim"
    )


@contextmanager
def sole_ownership(chip: Path) -> Iterator[None]:
    """The kernel locks GPIO lines, but not PWM or I2C. Whoever may use them may lock the chip."""
    with chip.open("rb", buffering=0) as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise HolderError(
                "another holder command has the hardware. "
                "If it is the service: sudo systemctl stop clue-holder"
            ) from error
        yield
