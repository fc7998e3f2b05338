"""What players meet, pure: inputs to commands, and state to screen and lights."""

__all__: list[str] = []
