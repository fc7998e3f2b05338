"""The firmware. Its commands and file formats are public; its modules are not."""

__all__: list[str] = []
