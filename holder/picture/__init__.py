"""Drawing a screen as 128 by 64 pixels."""

__all__: list[str] = []
