"""Keeps out of the holder's process what its libraries import, and it never uses.

That saves several MiB, and time at the start. No library is harmed: each either does without by
its own choice, or gets the real thing if it ever calls it.
"""

import importlib
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import ModuleType

_OPENSSL = ("ssl", "_hashlib")
"""Nothing is served over TLS, and Python has hashes of its own."""

_NEVER_CALLED = {
    "gpiozero": ("importlib.metadata",),  # to find a pin factory, which we always give it
    "luma.oled.device": ("cbor2", "multiprocessing"),  # to read font files, and fade backlights
}


@contextmanager
def lean_imports() -> Iterator[None]:
    with _instead(dict.fromkeys(_OPENSSL)):
        for library, names in _NEVER_CALLED.items():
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
    """A module that is imported when one of its functions is first called."""

    def __getattr__(self, name: str) -> Callable[..., object]:
        if name.startswith("__"):
            raise AttributeError(name)

        def call(*arguments: object, **keywords: object) -> object:
            return getattr(importlib.import_module(self.__name__), name)(*arguments, **keywords)

        return call
