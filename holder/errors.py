"""Failures that a person can act on. Commands print them as one line, with no traceback."""


class HolderError(Exception):
    """A failed check or a hardware error."""

    exit_status = 1


class BadInputError(HolderError):
    """Bad usage or a bad file."""

    exit_status = 2


class BadFileError(BadInputError):
    def __init__(self, path: object, problem: str, line: int | None = None) -> None:
        super().__init__(f"{path}:{line}: {problem}" if line else f"{path}: {problem}")
