"""What both detectors do alike: deafness, order, release, and learning in play."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Collection

from holder.taps.core.calibration import WARY, Calibration, blank_fit, unease_after
from holder.taps.core.findings import Conditions, Finding, Fit, Onset, Sample, SourceName
from holder.taps.core.judge import Judge

FOR_EVER_US = 1 << 62
FIRST = "first to arrive"
LOUDER = "louder than any echo"

_LOST_US = 50_000  # a lost tap could have opened a tie this long before


class Detector(ABC):
    """Pure and streaming, with bounded memory: the same for the daemon and for replay."""

    source: SourceName

    def __init__(self, seats: int, calibration: Calibration) -> None:
        self.seats = seats
        self.reported_us = -1
        """Every finding up to this time has been returned by `advance`."""

        self.drawer: int | None = None
        """Nothing is learnt from this seat, for a short stroke of its pen is like a tap."""

        self.learns = True
        self._lesson: tuple[int, Sample, bool, float] | None = None
        self.calibration = calibration
        self._held: list[Finding] = []
        self._shakes: deque[tuple[int, int]] = deque(maxlen=8)
        self._lost_us = range(0)
        self._restored: Conditions | None = None

    @property
    def calibration(self) -> Calibration:
        """Replaced by a new object when a tap refines it. Whoever holds the detector refits it."""
        return self._calibration

    @calibration.setter
    def calibration(self, calibration: Calibration) -> None:
        self._calibration = calibration.suited_to(self.seats, self.source)
        self._fit: Fit = self._calibration.fit or blank_fit(self.seats)

    @property
    def suspects(self) -> list[Onset]:
        """What is still believed to be a tap, and has not been returned by `advance`."""
        taps = [Onset(each.at_us, each.seat) for each in self._held if each.is_tap]
        return sorted(tap for tap in taps + self._unjudged() if not self.is_deaf_at(tap.at_us))

    def advance(self, until_us: int) -> list[Finding]:
        """No input before `until_us` is still to come. Returns what is now final, in time order."""
        self.reported_us = max(self.reported_us, min(until_us, self._settle(until_us)) - 1)
        if not self._held:
            return []
        final = [self._vetted(each) for each in self._held if each.at_us <= self.reported_us]
        self._held = [each for each in self._held if each.at_us > self.reported_us]
        return sorted(final, key=lambda finding: finding.at_us)

    def set_shaking(self, at_us: int, shaking: bool) -> None:
        if shaking != (self._shaken_until_us == FOR_EVER_US):
            spell = (at_us, FOR_EVER_US) if shaking else (self._shakes.pop()[0], at_us)
            self._shakes.append(spell)

    def lose(self, at_us: int) -> None:
        """Input was lost, so the taps around that time could name the wrong winner."""
        self._held = [self._vetted(each) for each in self._held]
        self._lost_us = range(at_us - _LOST_US, max(at_us + _LOST_US, self._lost_us.stop))

    def is_lost_at(self, at_us: int) -> bool:
        return at_us in self._lost_us

    def is_deaf_at(self, at_us: int) -> bool:
        return at_us in self._lost_us or self._is_shaken(at_us, at_us)

    def restore(self, conditions: Conditions) -> None:
        """Stand as a detector stood in play, to replay what it kept."""
        self.learns, self._restored, self._fit = False, conditions, conditions.fit
        self._shakes = deque(conditions.deaf_us)

    @abstractmethod
    def _settle(self, until_us: int) -> int:
        """Judge what can be judged. Returns the time before which nothing more will be found."""

    @abstractmethod
    def _unjudged(self) -> list[Onset]: ...

    @property
    def _shaken_until_us(self) -> int:
        return self._shakes[-1][1] if self._shakes else -1

    @property
    def _unease(self) -> float:
        return (self._restored or self.calibration).unease

    def _is_shaken(self, from_us: int, until_us: int) -> bool:
        return from_us < self._shaken_until_us and any(
            start_us <= until_us and from_us < end_us for start_us, end_us in self._shakes
        )

    def _note(self, finding: Finding) -> None:
        if finding.at_us <= self.reported_us:  # a clock may be corrected backwards
            finding = finding._replace(at_us=self.reported_us + 1)
        self._held.append(finding)

    def _standing(
        self, judge: Judge, named: tuple[int, ...], sample: Sample | None, strangeness: float = 0.0
    ) -> tuple[int, ...]:
        """The seats whose taps count: on what seems another table, only the first.

        It also sets aside what the blow teaches, for `_learn`.
        """
        if not named or named[0] in judge.stuck:
            return ()
        unease = self._unease
        if sample and not judge.may_be_a_pen(named[0]):
            unease = unease_after(unease, judge.misfit(*named) + strangeness)
            if self.learns and named[0] != self.drawer:
                self._lesson = named[0], sample, len(named) == 1, unease
        return named[:1] if sample and unease >= WARY else named

    def _learn(self) -> None:
        if lesson := self._lesson:
            self.calibration, self._lesson = self.calibration.learn(*lesson), None

    def _conditions(self, start_us: int, stuck: Collection[int]) -> Conditions:
        spells = (*self._shakes, (self._lost_us.start, self._lost_us.stop))
        deaf_us = sorted((a - start_us, b - start_us) for a, b in spells if b > max(0, start_us))
        return Conditions(
            source=self.source,
            fit=self._fit,
            unease=self._unease,
            stuck=tuple(sorted(stuck)),
            deaf_us=tuple(deaf_us),
        )

    def _vetted(self, finding: Finding) -> Finding:
        if finding.at_us in self._lost_us:
            return finding.struck_out("input was lost")
        if self._is_shaken(finding.at_us, finding.at_us):
            return finding.struck_out("the table was shaking")
        return finding


def why_not(judge: Judge, seat: int, named: tuple[int, ...]) -> str:
    """Why a seat whose sensor rose is not among those named."""
    if not named:
        return "a pen, or the table still ringing"
    if named[0] in judge.stuck:
        return f"echo of seat {named[0]}, whose sensor is stuck"
    return f"echo of seat {judge.echo(seat, *named)[1]}"
