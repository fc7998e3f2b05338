"""The parts of the waveform detector, in the order that samples meet them.

`timeline` thins and dates them, `baseline` centres them, `history` keeps the latest, `ring`
predicts the next, `rises` finds where something new begins, and `judge` says who made it.
"""

__all__: list[str] = []
