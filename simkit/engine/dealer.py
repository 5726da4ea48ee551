"""Stacked deals: opening hands in which the cards that are in doubt come up more often."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.chance import Chance


@final
class Dealer:
    """Picks the cards of the opening hands at random, but some more often than others.

    Args:
        weights: For each card of `Game.cards`, how likely a copy of it is to be picked, as a whole
            number from 1 up.
        chance: The stream that it picks with.

    Attributes:
        picked: The cards that it has picked so far.

    Example:
        >>> dealer = Dealer([1, 1_000_000], Chance(7))
        >>> dealer.pick([0, 0, 1, 0])
        2
    """

    def __init__(self, weights: list[int], chance: Chance) -> None:
        self._weights: Final = vec[i64](weights)
        self._chance: Final = chance
        self._to_repeat: list[int] = []
        self.picked: Final[list[int]] = []

    def reversed(self) -> "Dealer":
        """For the engine: return a dealer who picks the same cards again, but the last first.

        Two players then change hands, so that the luck of the rest of the deal cancels out.
        """
        dealer = Dealer([int(weight) for weight in self._weights], self._chance)
        dealer._to_repeat = self.picked.copy()
        return dealer

    def pick(self, cards: list[int]) -> i64:
        """Return the place in `cards` of the one to deal next.

        Args:
            cards: The cards that could be dealt, each as its position in `Game.cards`.
        """
        wanted = self._to_repeat.pop() if self._to_repeat else -1
        place = cards.index(wanted) if wanted in cards else self._pick_at_random(cards)
        self.picked.append(cards[place])
        return place

    def _pick_at_random(self, cards: list[int]) -> int:
        total: i64 = 0
        for card in cards:
            total += self._weights[card]
        left = self._chance.below(total)
        place: i64 = 0
        while left >= self._weights[cards[place]]:
            left -= self._weights[cards[place]]
            place += 1
        return place
