"""The rulings that turn on time.

Inputs are read in any order, and taps are only final some time after they happen. So everything
waits here until every source has reported past it, and is then judged in the order of its
timestamps. Nothing below depends on when an input was read.
"""

import heapq
import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from engine import Guess, Phase, Tap
from holder.panel import controls
from holder.panel.band_watch import react_to_band
from holder.panel.inputs import BandEvent, Button, Press
from holder.panel.play import play
from holder.panel.state import Panel, Reaction
from holder.taps.findings import Finding, Onset

Event = Finding | Press | BandEvent


class Ruling(NamedTuple):
    """Why something that a sensor heard was taken or dropped."""

    at_us: int
    seat: int
    taken: bool
    why: str


class Referee:
    def __init__(
        self,
        panel: Panel,
        was_moving_at: Callable[[int], bool],
        on_ruling: Callable[[Ruling], None],
    ) -> None:
        self.panel = panel
        self._was_moving_at = was_moving_at
        self._on_ruling = on_ruling
        self._waiting: list[tuple[int, bool, int, Event]] = []
        self._arrivals = itertools.count()
        self._tie: list[Tap] = []
        self._named_us = -1
        self._ignored_until_us: dict[Button, int] = {}

    @property
    def needs_us(self) -> int | None:
        """How far the sources must report before anything more can be judged."""
        return self._tie_end_us() if self._tie else self._waiting[0][0] if self._waiting else None

    def seats_that_stop(self, at_us: int, next_going_down_us: int | None) -> tuple[int, ...]:
        """Whose tap at this time would surely be a guess: no earlier NEXT may yet beat it."""
        presses = (event for *_, event in self._waiting if isinstance(event, Press))
        rivals_us = (next_going_down_us, *(p.at_us for p in presses if p.button is Button.NEXT))
        is_contested = any(rival_us is not None and rival_us < at_us for rival_us in rivals_us)
        if is_contested or not self.panel.in_play or self._was_moving_at(at_us):
            return ()
        return self.panel.game.eligible

    def is_stopped(self, suspects: Iterable[Onset], next_going_down_us: int | None) -> bool:
        """Whether a guess has begun whose guesser is not yet named."""
        waiting = [
            event for *_, event in self._waiting if isinstance(event, Finding) and event.is_tap
        ]
        taps: list[Onset | Finding] = [*suspects, *waiting]
        return bool(self._tie) or any(
            tap.seat in self.seats_that_stop(tap.at_us, next_going_down_us) for tap in taps
        )

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            # At equal times a tap goes before a press.
            entry = (event.at_us, isinstance(event, Press), next(self._arrivals), event)
            heapq.heappush(self._waiting, entry)

    def forget_tie(self) -> None:
        """Input was lost, and with it perhaps the tap that should guess first."""
        self._tie = []

    def announce(self, notice: str) -> None:
        self.panel = replace(self.panel, notice=notice)

    def judge(self, reported_us: int, now_us: int) -> Iterator[Reaction]:
        """Each reaction must be acted on before the next is asked for."""
        while self._waiting and self._waiting[0][0] <= reported_us:
            event = heapq.heappop(self._waiting)[-1]
            if self._tie and event.at_us > self._tie_end_us():
                yield self._name_guesser(now_us)
            if reaction := self._react(event):
                self.panel = reaction.panel
                yield reaction
        if self._tie and reported_us >= self._tie_end_us():
            yield self._name_guesser(now_us)

    def _react(self, event: Event) -> Reaction | None:
        if isinstance(event, BandEvent):
            return react_to_band(self.panel, event.change)
        return self._on_press(event) if isinstance(event, Press) else self._on_finding(event)

    def _on_press(self, press: Press) -> Reaction | None:
        if self._tie or press.at_us < self._named_us:
            return None
        if press.button is Button.BACK or (press.button is Button.NEXT and self.panel.menu):
            return controls.on_press(self.panel, press)
        if press.at_us < self._ignored_until_us.get(press.button, 0):
            return None
        if press.button is Button.NEXT and self._was_moving_at(press.at_us):
            return None
        reaction = controls.on_press(self.panel, press)
        if reaction.acted:
            guard_us = self.panel.config.buttons.double_press_ms * 1000
            self._ignored_until_us[press.button] = press.at_us + guard_us
        return reaction

    def _on_finding(self, finding: Finding) -> Reaction | None:
        reaction = None
        if not finding.is_tap:
            taken, why = False, finding.why
        elif self._was_moving_at(finding.at_us):
            taken, why = False, "the mechanism was moving"
        elif self.panel.in_play and finding.seat in self.panel.game.eligible:
            taken, why = True, finding.why
            self._tie.append(Tap(finding.seat, finding.at_us))
        else:
            reaction = controls.on_tap(self.panel, finding)
            taken = reaction.acted
            why = finding.why if taken else self._why_not(finding.seat)
        self._on_ruling(Ruling(finding.at_us, finding.seat, taken, why))
        return reaction

    def _why_not(self, seat: int) -> str:
        game = self.panel.game
        if not self.panel.in_play or game.phase not in (Phase.DRAWING, Phase.GUESSING):
            return f"counts for nothing in {self.panel.phase}"
        if seat not in game.players:
            return "nobody plays at this seat"
        if seat == game.drawer:
            return "the drawer cannot guess"
        return "locked until the next clue" if seat in game.locked else "after the tie window"

    def _tie_end_us(self) -> int:
        return self._tie[0].at_us + self.panel.config.game.tie_window_ms * 1000

    def _name_guesser(self, now_us: int) -> Reaction:
        reaction = play(self.panel, Guess(tuple(self._tie)))
        self.panel, self._tie, self._named_us = reaction.panel, [], now_us
        return reaction
