"""A zip of XML parts, as .xlsx and .ods both are, read within limits.

python-calamine lays a sheet out as a grid: a 5 KB workbook with a stray cell at Z1048576 takes it
840 MiB. It also gives a broken formula as an empty cell. Here rows are streamed, and all that is
unpacked is paid for from one allowance.
"""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

from holder.cards.problems import DeckError, Flaw

# The largest deck, saved as .ods, takes at most about half of each.
_LIMITS = {"MiB": 64, "XML tags": 1_500_000, "characters": 24_000_000}
LIMIT_COLUMNS = 256

_DAMAGE = (zipfile.BadZipFile, zlib.error, ParseError, EOFError, LookupError, ValueError)
_ENCRYPTED_OR_TOO_DEEP = (RuntimeError,)


class ZipOfXml:
    def __init__(self, path: Path, data: bytes) -> None:
        self._path = path
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {
            part.filename.replace("\\", "/").lower(): part for part in self._zip.filelist
        }
        self._left: dict[str, float] = dict(_LIMITS)
        if sum(part.file_size for part in self._zip.filelist) / 2**20 > _LIMITS["MiB"]:
            raise self._over("MiB")

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def elements(self, name: str, *tags: str, opening: str = "") -> Iterator[Element]:
        """Each of `tags` once it is whole, and each `opening` as it starts. No namespaces."""
        for event, element in iterparse(io.BytesIO(self._read(name)), ("start", "end")):
            if event == "start":
                element.tag = element.tag.rpartition("}")[2]
                if element.tag == opening:
                    yield element
            elif element.tag in tags:
                yield element
                element.clear()

    def spend_characters(self, count: int) -> None:
        """A few bytes can repeat a long text a million times."""
        self._spend("characters", count)

    def _read(self, name: str) -> bytes:
        part = self._parts[name.lower()]
        self._spend("MiB", part.file_size / 2**20)
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("other methods unpack without a bound")
        with self._zip.open(part) as file:
            data = file.read(part.file_size)  # Given a size, it unpacks no more than that.
        if b"<!ENTITY" in data or b"\0" in data:
            raise ValueError("no spreadsheet defines entities, which can expand without a bound")
        # Attributes take time too.
        self._spend("XML tags", data.count(b"<") + data.count(b"=") // 4)
        return data

    def _spend(self, unit: str, amount: float) -> None:
        self._left[unit] -= amount
        if self._left[unit] < 0:
            raise self._over(unit)

    def _over(self, unit: str) -> DeckError:
        return DeckError(self._path, Flaw.TOO_BIG_UNPACKED, limit=f"{_LIMITS[unit]} {unit}")


@contextmanager
def naming_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, *_ENCRYPTED_OR_TOO_DEEP) as error:
        raise DeckError(path, Flaw.BAD_WORKBOOK) from error


def attribute(element: Element, name: str, default: str = "") -> str:
    """In whichever namespace."""
    found = (value for key, value in element.items() if key.rpartition("}")[2] == name)
    return next(found, default)
