"""Reads symbols and footprints from KiCad's installed libraries."""

import os
from functools import cache
from pathlib import Path

from wiring.board.sexpr import Node, Text, children, parse
from wiring.programs import ProgramError


def library_footprint(name: str) -> Node:
    library, entry = name.split(":")
    return parse(_library_file("FOOTPRINT", f"{library}.pretty/{entry}.kicad_mod"))


@cache
def library_symbol(name: str) -> Node:
    """With the drawing of the symbol that it extends, as a schematic must hold it."""
    library, entry = name.split(":")
    source = _library_file("SYMBOL", f"{library}.kicad_sym")
    start = source.index(f'\n\t(symbol "{entry}"\n')
    symbol = parse(source[start : source.index("\n\t)", start) + 3])
    for _, parent in children(symbol, "extends"):
        inherited = library_symbol(f"{library}:{parent}")
        units = [
            ["symbol", Text(entry + unit[1].removeprefix(parent)), *unit[2:]]
            for unit in children(inherited, "symbol")
        ]
        options = [each for each in inherited[2:] if each[0] not in ("property", "symbol")]
        fields = {
            each[1]: each for one in (inherited, symbol) for each in children(one, "property")
        }
        symbol = [*symbol[:2], *options, *fields.values(), *units]
    return ["symbol", Text(name), *symbol[2:]]


@cache
def _library_file(kind: str, path: str) -> str:
    folder = f"{kind.lower()}s"
    root = os.environ.get(f"KICAD9_{kind}_DIR", f"/usr/share/kicad/{folder}")
    try:
        return Path(root, path).read_text("utf-8")
    except FileNotFoundError:
        raise ProgramError(f"KiCad 9's {folder} are not installed: no {root}/{path}") from None
