"""Past games, read from the journal."""

__all__: list[str] = []
