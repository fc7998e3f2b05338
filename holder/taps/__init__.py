"""Pure detection: edges or waveforms in, taps out."""

__all__: list[str] = []
