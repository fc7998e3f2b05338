"""Whether the buzzer sounds, and stops."""

from holder.devices.buzzer import Buzzer
from holder.panel.state import Sound
from holder.service.bench import Bench
from holder.service.pace import pause


async def check_buzzer(bench: Bench) -> None:
    buzzer = Buzzer(bench.board, bench.config.pins.buzzer)
    bench.talk.tell("Listen.")
    await pause(bench.board, 1)
    buzzer.play(Sound.FAULT)
    await pause(bench.board, 1.5)
    if await bench.talk.ask("Did the buzzer beep three times, and then stop?"):
        bench.report.passed("buzzer")
        return
    fix = "check its + mark, its transistor and the motor supply; a passive buzzer only clicks"
    bench.report.failed("buzzer", "it did not beep", fix)
    if await bench.talk.ask("Is the buzzer sounding now?"):
        fix = "check its transistor for a short; an active-low module will not do"
        bench.report.failed("buzzer", "it sounds while its pin is low", fix)
