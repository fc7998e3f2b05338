"""How `holder calibrate taps` and `holder taps learn` both end."""

from pathlib import Path

from holder.errors import BadFileError
from holder.files import replace_atomically
from holder.taps.calibration_file import encode_calibration
from holder.taps.lesson import Lesson


def report_and_save(lesson: Lesson, path: Path) -> int:
    """Returns the exit status. A lesson that would do harm leaves the file as it was."""
    verdict = lesson.verdict()
    if verdict.is_usable:
        try:
            replace_atomically(path, encode_calibration(lesson.calibration()))
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", "it is a directory")
            raise BadFileError(path, f"cannot be written: {cause}") from error
    print(*verdict.lines, sep="\n")
    print(f"Saved in {path}." if verdict.is_usable else "Nothing was saved.")
    return 0 if verdict.is_sound else 1
