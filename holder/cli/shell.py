"""How every command ends: an exit status, and one line rather than a traceback."""

import io
import os
import sys
from collections.abc import Callable

from holder.errors import HolderError

_INTERRUPTED = 130


def report_errors(program: str, command: Callable[[], int]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name must not crash an ASCII terminal
    try:
        status = command()
        sys.stdout.flush()
    except HolderError as error:
        print(f"{program}: {error}", file=sys.stderr)
        return error.exit_status
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; keep Python's last flush quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status
