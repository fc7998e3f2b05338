"""The order of a line that mixes directions: Unicode's bidirectional algorithm (UAX 9).

Only its implicit rules are needed, since reading a deck drops the formatting characters. The
libraries for it return reordered text, where shaping needs each letter's level.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import TypeVar

Run = TypeVar("Run")

# One letter for each class, so that a rule can be a pattern. The rest are neutral: n.
_CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2", "ES": "+", "ET": "%", "CS": ","}
_CLASSES |= {"NSM": "m", "BN": "m"}
_MAY_RUN_LEFTWARDS = re.compile("[\u0590-\u08ff\ufb1d-\ufeff\U00010800-\U0001efff]")
_BRACKETS = dict(zip("([{\uff08「", ")]}\uff09」", strict=True))


def is_right_to_left(text: str) -> bool:
    """If it starts so, or is mostly so: a Hebrew clue may well open with an English word."""
    if not _MAY_RUN_LEFTWARDS.search(text):
        return False
    strong = re.sub("[^LRA]", "", _classes(text))
    return bool(strong) and (strong[0] != "L" or strong.count("L") < len(strong) / 2)


def embedding_levels(text: str, right_to_left: bool) -> list[int]:
    """An odd level runs from right to left."""
    if not right_to_left and not _MAY_RUN_LEFTWARDS.search(text):
        return [0] * len(text)
    edge = "R" if right_to_left else "L"
    kinds = edge + _classes(text)
    kinds = _with_brackets(f" {text}", _with_numbers(kinds), edge) + edge
    sides = re.sub("[12]", "R", kinds)

    def between(gap: re.Match[str]) -> str:
        before, after = sides[gap.start() - 1], sides[gap.end()]
        return (before if before == after else edge) * len(gap[0])

    level = {"L": 2 if right_to_left else 0, "R": 1, "1": 2, "2": 2}
    return [level[kind] for kind in re.sub("n+", between, kinds)[1:-1]]


def in_visual_order(runs: Sequence[tuple[int, Run]]) -> list[Run]:
    """Runs with their levels, from left to right."""
    ordered = list(runs)
    for level in (2, 1):
        ordered = _turned(ordered, level)
    return [run for _, run in ordered]


def _turned(runs: list[tuple[int, Run]], level: int) -> list[tuple[int, Run]]:
    """With each stretch at or above a level reversed."""
    groups = groupby(runs, key=lambda run: run[0] >= level)
    return [run for turn, group in groups for run in list(group)[:: -1 if turn else 1]]


def _classes(text: str) -> str:
    return "".join(map(_class_of, text))


@cache
def _class_of(letter: str) -> str:
    return _CLASSES.get(unicodedata.bidirectional(letter), "n")


def _with_numbers(kinds: str) -> str:
    """Rules W1 to W7: marks follow their letter, and numbers take in their signs."""
    kinds = re.sub("([^m])m+", lambda found: found[1] * len(found[0]), kinds)
    kinds = re.sub("A[^LRA]*", lambda found: found[0].replace("1", "2"), kinds).replace("A", "R")
    kinds = re.sub("(?<=2),(?=2)", "2", re.sub("(?<=1)[+,](?=1)", "1", kinds))
    kinds = re.sub("%+(?=1)|(?<=1)%+", lambda found: "1" * len(found[0]), kinds)
    return re.sub("L[^LR]*", lambda found: found[0].replace("1", "L"), re.sub("[+%,]", "n", kinds))


def _with_brackets(text: str, kinds: str, edge: str) -> str:
    """Rule N0: both brackets of a pair face the same way."""
    pairs, waiting = [], list[tuple[str, int]]()
    for at, letter in enumerate(text):
        if letter in _BRACKETS:
            waiting.append((_BRACKETS[letter], at))
        elif depths := [depth for depth, (wanted, _) in enumerate(waiting) if wanted == letter]:
            pairs.append((waiting[depths[-1]][1], at))
            del waiting[depths[-1] :]
    for start, end in sorted(pairs):
        sides = re.sub("[12]", "R", kinds)
        if inside := sides[start:end].replace("n", ""):
            side = edge if edge in inside else sides[:start].rstrip("n")[-1]
            kinds = kinds[:start] + side + kinds[start + 1 : end] + side + kinds[end + 1 :]
    return kinds
