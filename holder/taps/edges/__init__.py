"""The parts of the edge detector, which is pure Python."""

__all__: list[str] = []
