"""Whether the coil is off while its pin is low. If not it is burning, so this comes first."""

from typing import NoReturn

from holder.service.bench import Bench
from holder.service.dialogue import StopError

_SIGNS = "pulled in, humming or warm"


def warn_of_coil(bench: Bench) -> None:
    """Whichever parts are tested, and whether or not anyone can answer."""
    bench.talk.title = "Self-test"
    bench.talk.tell(f"If the solenoid is ever {_SIGNS} at rest, cut its power at once.")


async def check_coil(bench: Bench) -> None:
    if await bench.talk.ask(f"The solenoid's pin is low. Is it {_SIGNS} now?"):
        stop_for_live_coil(bench)
    bench.report.passed("coil-at-rest")


def stop_for_live_coil(bench: Bench) -> NoReturn:
    """The servo, lights and buzzer share that supply, so testing on would blame them too."""
    bench.talk.tell("CUT THE SOLENOID'S POWER NOW: unplug the motor supply. The coil will burn.")
    bench.report.failed(
        "coil-at-rest",
        "the coil is on while its pin is low, so the driver is inverted or shorted",
        "unplug the motor supply now, and let the coil cool. Use an active-high driver with a "
        "pull-down, not an active-low relay module, and check its MOSFET for a short",
    )
    raise StopError("the motor supply must stay off")
