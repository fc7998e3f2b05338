"""Where each of a card's texts goes."""

from dataclasses import dataclass, replace

from holder.cards.card import CLUE_FIELDS, Card
from holder.cards.lettering import Font, Space
from holder.geometry import CLUE_AREA, NAME_AREA, Box, row_area

NUMBER_WIDTH_MM = 8.5
POINTS_WIDTH_MM = 8.0
_ALIASES_HEIGHT_MM = 3.8

# The aliases give the answer away too, so they share the band with the name.
_NAME_ALONE = Space(NAME_AREA, Font.SEMIBOLD, 22, 10)
_NAME = replace(_NAME_ALONE, box=replace(NAME_AREA, height=NAME_AREA.height - _ALIASES_HEIGHT_MM))
_ALIASES = Space(
    replace(NAME_AREA, top=_NAME.box.bottom, height=_ALIASES_HEIGHT_MM), Font.REGULAR, 9, 6
)
_LEVEL = Space(Box(CLUE_AREA.left, CLUE_AREA.top - 6.5, CLUE_AREA.width, 4), Font.REGULAR, 9, 6)


@dataclass(frozen=True)
class Passage:
    field: str
    text: str
    space: Space


def passages(card: Card) -> list[Passage]:
    """Everything of the author's that is printed."""
    found = [
        Passage("name", card.name, _NAME if card.aliases else _NAME_ALONE),
        Passage("aliases", " · ".join(card.aliases), _ALIASES),
        Passage("level", card.level or "", _LEVEL),
    ]
    for row, (field, clue) in enumerate(zip(CLUE_FIELDS, card.clues, strict=True), 1):
        found.append(Passage(field, clue, _clue_space(row)))
    return [passage for passage in found if passage.text]


def _clue_space(row: int) -> Space:
    area = row_area(row)
    width = area.width - NUMBER_WIDTH_MM - POINTS_WIDTH_MM
    return Space(replace(area, left=area.left + NUMBER_WIDTH_MM, width=width), Font.SEMIBOLD, 14, 9)
