"""A kept ruling as a picture that a player can read: a row for each seat, and what became of it."""

import io
from array import array

from PIL import Image, ImageDraw

from holder.panel.glyphs import font, has_glyph
from holder.taps.core.findings import RATE_HZ
from holder.taps.traces.kept import KeptFinding, KeptRuling
from holder.words import Words, catalogue, marked
from holder.words.news import seat_name

_WIDTH, _LEFT, _RIGHT, _TOP, _ROW, _BOTTOM = 1200, 200, 850, 130, 84, 70
_TAP, _ECHO, _INK, _RULE, _WINDOW = "#b3400f", "#66727f", "#1c2228", "#d5dae0", "#fff1d0"
_BEFORE_MS, _LONGEST_MS = 5, 200
_OUTCOMES = {
    "guess": marked("Tapped: a guess"),
    "drawer": marked("Tapped, but is drawing"),
    "locked": marked("Tapped, but is locked"),
    "after_the_tie": marked("Tapped too late"),
    "reported_late": marked("Tapped too late"),
    "empty_seat": marked("Tapped, but is not playing"),
}


def picture_png(ruling: KeptRuling, words: Words | None = None) -> bytes:
    chart, file = _RulingChart(ruling, words or catalogue()), io.BytesIO()
    chart.draw_frame()
    for seat in range(1, ruling.seats + 1):
        chart.draw_seat(seat)
    chart.image.save(file, "PNG")
    return file.getvalue()


class _RulingChart:
    def __init__(self, ruling: KeptRuling, words: Words) -> None:
        self._ruling, self._words, self._zero_us = ruling, words, ruling.taps[0].time_us
        self._samples = array("h", ruling.wave)
        ends_us = [edge.at_us + 2000 for edge in ruling.edges]
        ends_us.append(len(self._samples) // ruling.seats * 1_000_000 // RATE_HZ)
        self._span_ms = min(_LONGEST_MS, max(40, (max(ends_us) - self._zero_us) // 1000))
        self._bottom = _TOP + _ROW * ruling.seats
        self.image = Image.new("RGB", (_WIDTH, self._bottom + _BOTTOM), "white")
        self._pen = ImageDraw.Draw(self.image)

    def draw_frame(self) -> None:
        ruling, words, bottom = self._ruling, self._words, self._bottom
        tappers = ", ".join(_name(ruling, tap.seat, words) for tap in ruling.taps)
        self._write(20, 40, words("Who tapped, in order: {names}", names=tappers), 36)
        if guess := next((tap for tap in ruling.taps if tap.outcome == "guess"), None):
            left, right = (self._x(guess.time_us + 1000 * ms) for ms in (0, ruling.tie_window_ms))
            self._pen.rectangle((left, _TOP - 36, right, bottom), _WINDOW)
            self._write(
                left + 6, _TOP - 18, words("A tie: within {ms} ms", ms=ruling.tie_window_ms), 20
            )
        for ms in range(0, self._span_ms + 1, 10 if self._span_ms <= 100 else 20):
            x = self._x(self._zero_us + 1000 * ms)
            self._pen.line((x, _TOP, x, bottom), _RULE)
            self._pen.text((x, bottom + 16), str(ms), _ECHO, font("Bold", 20), "mm")
        axis = words("Thousandths of a second (ms) after the first tap")
        self._write(_LEFT, bottom + 46, axis, 20, _ECHO)

    def draw_seat(self, seat: int) -> None:
        ruling, pen, y = self._ruling, self._pen, _TOP + _ROW * (seat - 0.5)
        own = [each for each in (*ruling.taps, *ruling.findings) if each.seat == seat]
        first = own[0] if own else None
        ink = _TAP if first and first.outcome else _ECHO
        pen.line((_LEFT, y, _RIGHT, y), _RULE)
        for rise_us, fall_us in _pulses(ruling, seat):
            if self._x(fall_us) > self._x(rise_us):
                pen.rectangle((self._x(rise_us), y - 14, self._x(fall_us), y + 14), ink)
        points = [
            (self._x(us), y - size * _ROW / 2) for us, size in _wave(ruling, self._samples, seat)
        ]
        pen.line([point for point in points if _LEFT < point[0] < _RIGHT], ink, 2)
        self._write(20, y, _name(ruling, seat, self._words), 28, ink, right=_LEFT)
        outcome = _outcome(ruling, seat, first, self._words)
        self._write(_RIGHT + 20, y - 12 if first else y, outcome, 24, ink)
        if first:
            after = f"{(first.time_us - self._zero_us) / 1000:+.1f} ms"
            self._write(_RIGHT + 20, y + 16, after, 20, _ECHO)
            if first.outcome:
                x = self._x(first.time_us)
                pen.polygon((x - 8, y - 40, x + 8, y - 40, x, y - 24), _INK)

    def _x(self, at_us: float) -> float:
        share = ((at_us - self._zero_us) / 1000 + _BEFORE_MS) / (self._span_ms + _BEFORE_MS)
        return _LEFT + (_RIGHT - _LEFT) * min(1, max(0, share))

    def _write(
        self, x: float, y: float, text: str, size: int, ink: str = _INK, right: int = _WIDTH
    ) -> None:
        """Smaller, and then shorter, until it fits."""
        while font("Bold", size).getlength(text) > right - 10 - x:
            size, text = (size - 1, text) if size > 14 else (size, text[:-2] + "…")
        self._pen.text((x, y), text, ink, font("Bold", size), "lm")


def _name(ruling: KeptRuling, seat: int, words: Words) -> str:
    name = dict(ruling.names).get(seat, "")[:40]
    return name if name and all(map(has_glyph, name)) else seat_name(words, seat)


def _outcome(ruling: KeptRuling, seat: int, finding: KeptFinding | None, words: Words) -> str:
    if seat in ruling.conditions.stuck:
        return words("The sensor is stuck")
    if finding is None:
        return words("No tap")
    if finding.outcome is None:
        return words("Only an echo")
    return words(_OUTCOMES.get(finding.outcome, marked("Tapped")))


def _pulses(ruling: KeptRuling, seat: int) -> list[tuple[int, int]]:
    edges = [edge for edge in ruling.edges if edge.seat == seat]
    ends_us = [*(edge.at_us for edge in edges[1:]), 2**40]
    return [(edge.at_us, end_us) for edge, end_us in zip(edges, ends_us, strict=False) if edge.high]


def _wave(ruling: KeptRuling, samples: "array[int]", seat: int) -> list[tuple[float, float]]:
    """Times, and sizes against the loudest of any sensor that works."""
    offsets, step = ruling.conditions.offsets, ruling.seats
    working = [n for n in range(step) if samples and n + 1 not in ruling.conditions.stuck]
    if seat - 1 not in working:
        return []
    peak = max(1, *(abs(value - offsets[n]) for n in working for value in samples[n::step]))
    own = enumerate(samples[seat - 1 :: step])
    return [(frame * 1e6 / RATE_HZ, (value - offsets[seat - 1]) / peak) for frame, value in own]
