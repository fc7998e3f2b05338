"""Keeps out of the holder's process what its libraries import, and it never uses.

That saves several MiB, and time at the start. No library is harmed: each either does without by
its own choice, or gets the real thing if it ever uses it.
"""

import importlib
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import ModuleType
from typing import Any

_OPENSSL = ("ssl", "_hashlib")
"""Nothing is served over TLS, and Python has hashes of its own."""

_UNUSED = {
    # We give it a pin factory, so it seeks none, and we use only its plainest output.
    "gpiozero": ("importlib.metadata", "colorzero", "gpiozero.boards", "gpiozero.internal_devices"),
    "PIL.Image": ("PIL.ExifTags",),
    "luma.oled.device": ("cbor2", "multiprocessing"),  # to read font files, and fade backlights
}


@contextmanager
def lean_imports() -> Iterator[None]:
    with _instead(dict.fromkeys(_OPENSSL)):
        for library, names in _UNUSED.items():
            with _instead({name: _Postponed(name) for name in names}):
                importlib.import_module(library)
        yield


@contextmanager
def _instead(stand_ins: Mapping[str, ModuleType | None]) -> Iterator[None]:
    """None makes an import fail. A module that has already been imported stays."""
    names = stand_ins.keys() - sys.modules.keys()
    sys.modules.update({name: stand_ins[name] for name in names})  # type: ignore[misc]
    try:
        yield
    finally:
        for name in names:
            del sys.modules[name]


class _Postponed(ModuleType):
    """A module that is imported when it is first used."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:  # so this is `from module import name`
            return lambda *arguments, **keywords: getattr(self, name)(*arguments, **keywords)
        return getattr(importlib.import_module(self.__name__), name)
