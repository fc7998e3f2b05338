"""The one seam to the machine."""

__all__: list[str] = []
