"""What commands share. Each ends with an exit status, and one line rather than a traceback."""

import argparse
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any, TextIO, cast

from holder.errors import BadInputError, HolderError

INTERRUPTED = 130
_PHONES_PORT = 8643
# Control codes but for the line break, and those that reverse the text after them.
_STEERING = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def report_errors(program: str, command: Callable[[], int]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name must not crash an ASCII terminal
    output = _Output(sys.stdout)
    try:
        with redirect_stdout(cast(TextIO, output)):
            try:
                return command()
            finally:
                output.flush()
    except HolderError as error:
        with suppress(OSError):
            print(f"{program}: {harmless(str(error))}", file=sys.stderr or io.StringIO())
        return error.exit_status
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED


def harmless(text: str) -> str:
    """Users' text, with whatever would steer a terminal spelt out."""
    return _STEERING.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def add_address_arguments(parser: argparse.ArgumentParser) -> None:
    port_help = f"default: {_PHONES_PORT}; 0 picks a free one"
    parser.add_argument(
        "--port", type=port_number, default=_PHONES_PORT, metavar="N", help=port_help
    )
    parser.add_argument(
        "--bind", default="0.0.0.0", metavar="ADDRESS", help="default: every IPv4 address"
    )


def port_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    """Round the imports of an optional part."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise BadInputError(
            f"{purpose} needs the {extra} extra, for {error.name}: pip install '.[{extra}]'"
        ) from error


class _Output:
    """Standard output, whose failures can be told from those of any other file."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream or io.StringIO(), name)

    def write(self, text: str) -> int:
        if self._stream is None:
            raise HolderError("standard output cannot be written: it is closed")
        with _naming_failures(self._stream):
            return self._stream.write(text)

    def flush(self) -> None:
        if self._stream is not None:
            with _naming_failures(self._stream):
                self._stream.flush()


@contextmanager
def _naming_failures(stream: TextIO) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        with suppress(OSError):  # keep Python's last flush quiet too
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        raise HolderError(f"standard output cannot be written: {error.strerror}") from error
