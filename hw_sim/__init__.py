"""A simulated board, and the world behind its pins. Only `holder-sim` is public."""

__all__: list[str] = []
