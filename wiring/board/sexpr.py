"""KiCad's file syntax."""

import re
import uuid
from typing import Any

Node = list[Any]

_TOKEN = re.compile(r'[()]|"(?:[^"\\]|\\.)*"|[^\s()]+')
_LONGEST_LINE = 400


class Text(str):
    """A string that stands in quotes. Escapes are left as KiCad wrote them."""


def parse(source: str) -> Node:
    stack: list[Node] = [[]]
    for token in _TOKEN.findall(source):
        if token == "(":
            stack.append([])
        elif token == ")":
            finished = stack.pop()
            stack[-1].append(finished)
        else:
            stack[-1].append(Text(token[1:-1]) if token[0] == '"' else token)
    root: Node = stack[0][0]
    return root


def written(item: object, depth: int = 0) -> str:
    """An item to a line, which takes half the space of KiCad's own layout."""
    if isinstance(item, Text):
        return f'"{item}"'
    if isinstance(item, float):
        return f"{round(item, 4) + 0.0:.10g}"
    if not isinstance(item, list):
        return str(item)
    pieces = [written(each, depth + 1) for each in item]
    if sum(map(len, pieces)) <= _LONGEST_LINE:
        return f"({' '.join(pieces)})"
    indent = " " * (depth + 1)
    if item[0] == "pts":
        lines = (" ".join(pieces[start : start + 16]) for start in range(0, len(pieces), 16))
        return "(" + f"\n{indent}".join(lines) + ")"
    gaps = [f"\n{indent}" if isinstance(each, list) else " " for each in item]
    return f"({''.join(gap + piece for gap, piece in zip(gaps, pieces, strict=True)).lstrip()})"


def children(node: Node, name: str) -> list[Node]:
    return [each for each in node if isinstance(each, list) and each[0] == name]


def child(node: Node, name: str) -> Node:
    return children(node, name)[0]


def numbers(node: Node, name: str) -> list[float]:
    return [float(each) for each in child(node, name)[1:]]


def identity(name: str) -> Text:
    """The same at every run, so that an unchanged part leaves no difference."""
    return Text(uuid.uuid5(uuid.NAMESPACE_URL, f"clue-holder/{name}"))
