"""The simulated drawer's pile of cards."""

import random
from collections.abc import Sequence

from holder.cards.card import Card


class Dealer:
    """No card comes twice until all have been dealt."""

    def __init__(self, deck: Sequence[Card], chance: random.Random) -> None:
        self._deck = deck
        self._chance = chance
        self._pile: list[Card] = []
        self.card = self.deal()

    def deal(self) -> Card:
        self._pile = self._pile or self._chance.sample(self._deck, len(self._deck))
        self.card = self._pile.pop()
        return self.card
