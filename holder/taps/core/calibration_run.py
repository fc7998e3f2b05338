"""The guided calibration, as a frozen value: each seat in turn taps a few times."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from holder.taps.core.calibration import MOST_TAPS, TAPS_A_SEAT, Calibration
from holder.taps.core.findings import Finding, Sample, SourceName
from holder.taps.core.verdict import Advice, Outlook, Trouble, Verdict, check_sensors

_GOOD_SINGLES, _GOOD_TIES = 0.95, 0.95
_ONE_TOO_MANY_US = 1_500_000


@dataclass(frozen=True)
class CalibrationRun:
    source: SourceName
    wired: int
    waiting: tuple[int, ...] = ()
    taken: tuple[tuple[int, tuple[Sample, ...]], ...] = ()
    """The seats that have had their turn, with their taps."""

    current: tuple[Sample, ...] = ()
    last_tap: Finding | None = None
    calibration: Calibration | None = None
    verdict: Verdict | None = None
    """Both None until `judged`."""

    @classmethod
    def start(cls, seats: Sequence[int], wired: int, source: SourceName) -> "CalibrationRun":
        return cls(source, wired, tuple(seats))

    @classmethod
    def finished(cls, samples: Sequence[Iterable[Sample]], source: SourceName) -> "CalibrationRun":
        """From recordings: every seat's taps, in seat order."""
        taken = tuple((seat, tuple(taps)[-MOST_TAPS:]) for seat, taps in enumerate(samples, 1))
        return cls(source, len(samples), taken=taken)

    @property
    def seat(self) -> int | None:
        """Who taps now; None when finished."""
        return self.waiting[0] if self.waiting else None

    @property
    def taps_left(self) -> int:
        return TAPS_A_SEAT - len(self.current) if self.waiting else 0

    def hear(self, finding: Finding) -> "CalibrationRun":
        """A clean tap is the lit seat's, whichever sensor heard it: that is how swaps show."""
        if self.seat is None or finding.sample is None or self._is_one_too_many(finding):
            return self
        heard = replace(self, current=(*self.current, finding.sample), last_tap=finding)
        return heard if heard.taps_left else heard.skip()

    def skip(self) -> "CalibrationRun":
        """End this seat's turn with whatever taps it has made."""
        if self.seat is None:
            return self
        taken = (*self.taken, (self.seat, self.current))
        return replace(self, waiting=self.waiting[1:], taken=taken, current=())

    def judged(self) -> "CalibrationRun":
        """Once every seat has had its turn. Slow: seconds on a Pi, for waveforms."""
        problems = check_sensors(dict(self.taken))
        unusable = {each.seat for each in problems if each.trouble is not Trouble.WEAK}
        calibration, singles, strays = Calibration().suited_to(self.wired, self.source), 0, 0
        for seat, samples in (turn for turn in self.taken if turn[0] not in unusable):
            own = [sample for sample in samples if sample.first_sensor == seat]
            singles, strays = singles + len(samples), strays + len(samples) - len(own)
            for sample in own if len(own) >= 3 else samples:
                calibration = calibration.add(seat, sample)
        fit, held_out, threshold = calibration.fit_and_test()
        right = singles - strays - sum(score > threshold for score in held_out.singles)
        outlook = Outlook(right, singles, held_out.ties_right(threshold))
        if not held_out.ties:
            advice = Advice.MORE_TAPS
        elif right < _GOOD_SINGLES * singles:
            advice = Advice.PADS_FOR_SINGLES
        else:
            advice = Advice.NOTHING if outlook.ties_right >= _GOOD_TIES else Advice.PADS_FOR_TIES
        verdict = Verdict(tuple(problems), None if calibration.is_blank else outlook, advice)
        return replace(self, calibration=replace(calibration, fit=fit), verdict=verdict)

    def _is_one_too_many(self, finding: Finding) -> bool:
        """The player before has not yet seen their light go out."""
        last = self.last_tap
        if self.current or last is None or last.seat != finding.seat:
            return False
        return finding.seat != self.seat and finding.at_us - last.at_us < _ONE_TOO_MANY_US
