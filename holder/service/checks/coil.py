"""Whether the coil is off while its pin is low. If not it is burning, so this comes first."""

from holder.service.bench import Bench
from holder.service.dialogue import StopError

_SIGNS = "pulled in, humming or warm"


class LiveCoilError(StopError):
    """The servo, lights and buzzer share its supply, so testing on would blame them too."""


def warn_of_coil(bench: Bench) -> None:
    """Whichever parts are tested, and whether or not anyone can answer."""
    bench.talk.title = "Self-test"
    bench.talk.tell(f"If the solenoid is ever {_SIGNS} at rest, cut its power at once.")


async def check_coil(bench: Bench) -> None:
    if not await bench.talk.ask(f"The solenoid should be off. Is it {_SIGNS} now?"):
        bench.report.passed("coil-at-rest")
        return
    bench.talk.note("CUT THE SOLENOID'S POWER NOW: unplug the motor supply. The coil will burn.")
    bench.report.failed(
        "coil-at-rest",
        "the coil is on while its pin is low, so the driver is inverted or shorted",
        "unplug the motor supply now, and let the coil cool. Use an active-high driver with a "
        "pull-down, not an active-low relay module, and check its MOSFET for a short",
    )
    raise LiveCoilError("the motor supply must stay off")
