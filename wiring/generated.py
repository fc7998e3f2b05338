"""A generated file, or a generated block in a page of the docs, and whether it is stale.

What Python alone makes is compared whole. What a tool makes differs between its versions and
fonts, so it carries a digest of its source, and only that is compared.
"""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


class MissingBlockError(Exception):
    """A page has lost the comments that a generated block stands between."""


@dataclass(frozen=True)
class Generated:
    path: str
    source: str
    """The text itself, unless a tool makes it."""
    run_tool: Callable[[], str] | None = None
    block: str = ""

    def __str__(self) -> str:
        return f"{self.path} ({self.block})" if self.block else self.path

    def is_stale(self, root: Path) -> bool:
        found = self._split(root)[1]
        return self._stamp() not in found if self.run_tool else found != self.source

    def write(self, root: Path) -> None:
        before, _, after = self._split(root)
        text = f"{self.run_tool().rstrip()}\n\n{self._stamp()}\n" if self.run_tool else self.source
        path = root / self.path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(before + text + after, "utf-8", newline="\n")

    def _stamp(self) -> str:
        return f"<!-- source {hashlib.sha256(self.source.encode()).hexdigest()[:16]} -->"

    def _split(self, root: Path) -> tuple[str, str, str]:
        """The text before the generated part, that part, and the text after it."""
        path = root / self.path
        text = path.read_text("utf-8") if path.exists() else ""
        if not self.block:
            return "", text, ""
        start, end = f"<!-- generated: {self.block} -->", "<!-- end -->"
        found = re.search(rf"{start}\n\n((?:(?!<!-- generated).)*?)\n{end}", text, re.DOTALL)
        if not found:
            raise MissingBlockError(f"{self.path}: no {start}, then two blank lines and {end}")
        return text[: found.start(1)], found[1], text[found.end(1) :]
