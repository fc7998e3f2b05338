"""What a person beside the simulated holder sees and hears of it over time."""

from itertools import pairwise
from typing import Any

from holder.picture.layout import render
from holder.service.checks.display import TEST_CARD
from hw_sim.world import World

_VISIBLE_MM = 1.0


class Senses:
    def __init__(self, world: World[Any]) -> None:
        self.beeps = 0
        self._world = world
        self._rests_mm: list[float] = []
        world.on_output = self._on_output
        world.servo.on_turned = self._on_turned

    def sees_test_card(self, upright: bool) -> bool:
        is_turned = self._world.wiring.is_oled_upside_down == upright
        seen = self._world.oled.picture().rotate(180 if is_turned else 0)
        return seen.tobytes() == render(TEST_CARD).tobytes()

    def watch_cover(self) -> None:
        self._rests_mm = [self._world.servo.opening_mm]

    def cover_steps_mm(self) -> list[float]:
        """Each move since the watch began. Positive is downwards."""
        moves_mm = (after - before for before, after in pairwise(self._rests_mm))
        return [move_mm for move_mm in moves_mm if abs(move_mm) > _VISIBLE_MM]

    def _on_output(self, pin: int, high: bool) -> None:
        self.beeps += high and pin == self._world.wiring.buzzer

    def _on_turned(self) -> None:
        if self._world.servo.pulse_us is None:
            self._rests_mm.append(self._world.servo.opening_mm)
