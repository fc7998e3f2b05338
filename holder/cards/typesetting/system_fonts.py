"""Where Linux, macOS and Windows keep their fonts."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

_SUFFIXES = {".ttf", ".otf", ".ttc", ".otc"}
_LISTING_TIMEOUT_S = 30


def font_files() -> list[Path]:
    """Sorted, so that one computer always makes the same PDF."""
    files = _known_to_fontconfig() if sys.platform not in ("darwin", "win32") else None
    if files is None:
        folders = font_folders(sys.platform, os.environ)
        files = [
            Path(at, name) for top in folders for at, _, names in os.walk(top) for name in names
        ]
    return sorted({file for file in files if file.suffix.lower() in _SUFFIXES})


def font_folders(platform: str, environment: Mapping[str, str]) -> list[Path]:
    home = environment.get("HOME", "")
    if platform == "win32":
        own = Path(environment.get("LOCALAPPDATA", ""), "Microsoft", "Windows", "Fonts")
        return [Path(environment.get("WINDIR", "C:/Windows"), "Fonts"), own]
    if platform == "darwin":
        return [Path(top, "Library", "Fonts") for top in ("/System", "/", home)]
    shared = (environment.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    own = Path(environment.get("XDG_DATA_HOME") or Path(home, ".local", "share"))
    return [Path(home, ".fonts"), *(Path(top, "fonts") for top in (str(own), *shared))]


def _known_to_fontconfig() -> list[Path] | None:
    """It knows of folders that the user or the distribution added. A bare Pi may not have it."""
    if program := shutil.which("fc-list"):
        with suppress(OSError, subprocess.SubprocessError):
            command = [program, "--format", "%{file}\n"]
            listed = subprocess.check_output(
                command, stderr=subprocess.DEVNULL, timeout=_LISTING_TIMEOUT_S
            )
            return [Path(os.fsdecode(line)) for line in listed.splitlines()]
    return None
