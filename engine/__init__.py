"""The rules."""

__all__: list[str] = []
