"""One module for each physical part."""

__all__: list[str] = []
