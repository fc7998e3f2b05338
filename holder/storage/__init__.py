"""What outlasts a power cut: games and calibration."""

__all__: list[str] = []
