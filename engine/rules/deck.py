"""The 54-card deck. A card is its rank, from 1 for an ace to 13 for a king, or JOKER."""

from collections.abc import Callable, Sequence
from typing import final

from ..events import Event, Reshuffled
from .dice import Dice

JOKER = 14
JOKERS_IN_DECK = 2
LOWEST_PICTURE = 11
CARD_NAMES = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "joker")
_SUITED = sorted([*range(1, JOKER)] * 4)


def full_deck(jokers_held: int) -> list[int]:
    return _SUITED + [JOKER] * (JOKERS_IN_DECK - jokers_held)


@final
class Deck:
    """The pile stays sorted and each card is drawn from it at random: it has no order to leak."""

    def __init__(
        self,
        dice: Dice,
        emit: Callable[[Event], None],
        script: Sequence[str],
        jokers_held: int,
    ) -> None:
        self._dice = dice
        self._emit = emit
        self.scripted = [CARD_NAMES.index(name) for name in reversed(script)]
        self.jokers_held = jokers_held  # Banked, or dealt and not yet decided.
        self.pile = full_deck(jokers_held)

    def draw(self) -> int:
        if self.scripted:
            return self.take(self.scripted.pop())
        if not self.pile:
            self._reshuffle()
        return self.pile.pop(int(self._dice.random() * len(self.pile)))

    def cut(self, depth: float) -> int:
        """Look at a card and leave it in the deck, so that counting the cards can't betray it."""
        if self.scripted:
            return self.scripted.pop()
        cards = self.pile or full_deck(self.jokers_held)
        return cards[int(depth * len(cards))]

    def take(self, card: int) -> int:
        if not self.pile:
            self._reshuffle()
        if card in self.pile:
            self.pile.remove(card)
        return card

    def _reshuffle(self) -> None:
        self.pile = full_deck(self.jokers_held)
        self._emit(Reshuffled(len(self.pile)))
