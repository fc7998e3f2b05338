"""Running the self-test on a simulated holder, with a maker who can be told what to say."""

from functools import partial
from types import SimpleNamespace

import msgspec

from holder.config import Config
from holder.selftest.report import PARTS, Report
from holder.selftest.sequence import SelfTest
from hw_sim.maker.mistakes import build_with
from hw_sim.maker.person import Maker
from hw_sim.maker.rehearsal import Workshop


class WilfulMaker(Maker):
    """Answers a prompt that holds one of the given phrases as told; None is silence.

    A list is answered in turn, and then the maker is honest again.
    """

    def __init__(self, answers=None, **options):
        super().__init__(**options)
        self._answers = {
            k: list(v) if isinstance(v, list) else v for k, v in (answers or {}).items()
        }

    def say(self, text):
        for phrase, answer in self._answers.items():
            if phrase in text and answer != []:
                self.transcript.append(text)
                answer = answer.pop(0) if isinstance(answer, list) else answer
                if answer is not None:
                    self.respond(text, answer)
                return
        super().say(text)

    def has_read(self, phrase):
        return any(phrase in text for text in self.transcript)


def build(*mistakes, **settings):
    return build_with(msgspec.convert(settings, Config), mistakes)


def deafen(world):
    """Working out what the sensors hear of the servo is half the cost of moving it."""
    world.sensors.notice = lambda: None


def selftest(holder, parts=PARTS, *, maker=None, prepare=lambda world: None, **options):
    maker = maker or WilfulMaker()
    report = Report(holder.config, parts)
    with Workshop(holder, maker, partial(SelfTest, report=report), **options) as world:
        if "sensors" not in parts:
            deafen(world)
        prepare(world)
        status = world.run()
        picture, high_outputs = world.oled.picture(), set(world.high_outputs)

    def having(result):
        return {name: check for name, check in report.checks.items() if check.result == result}

    return SimpleNamespace(
        status=status,
        report=report,
        failed=having("fail"),
        skipped=having("skipped"),
        maker=maker,
        world=world,
        picture=picture,
        high_outputs=high_outputs,
    )
