"""What one seat has been told of the cards in one zone.

A set of kinds of card is a whole number with one bit for each row of the card sheet. Nothing here
looks at the cards themselves, so no fact can depend on a secret.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

ANY_KIND: Final = -1


def only(card: int) -> int:
    """Return the set that holds nothing but the kind `card`."""
    return 1 << card


@final
@mypyc_attr(acyclic=True)
class Facts:
    """What one seat has been told of the cards in one zone.

    Attributes:
        kinds: For each place, the set of kinds that its card may be of.
        fewest: For some sets of kinds, how many of the cards are of those kinds at least.
    """

    def __init__(self, kinds: list[int], fewest: dict[int, int]) -> None:
        self.kinds = kinds
        self.fewest = fewest

    def copy(self) -> "Facts":
        """Return an independent copy."""
        return Facts(self.kinds.copy(), self.fewest.copy())

    def surely(self, kinds: int) -> int:
        """Return how many places are known to hold a card of these `kinds`."""
        return len([each for each in self.kinds if each & ~kinds == 0])

    def possibly(self, kinds: int) -> int:
        """Return how many places may hold a card of these `kinds`."""
        return len([each for each in self.kinds if each & kinds != 0])

    def hold_at_least(self, count: int, kinds: int) -> None:
        """Note that `count` or more of the cards are of these `kinds`."""
        if count > self.fewest.get(kinds, 0):
            self.fewest[kinds] = count

    def blur(self, places: list[int]) -> None:
        """Lose track of which card at these `places` is which, and keep the facts as counts."""
        either = 0
        for place in places:
            either |= self.kinds[place]
        for place in places:
            if self.kinds[place] != either:
                self.hold_at_least(self.surely(self.kinds[place]), self.kinds[place])
        for place in places:
            self.kinds[place] = either

    def take(self, first: int, count: int) -> "Facts":
        """Remove `count` cards, from place `first` upwards, and return what is known of them."""
        taken = Facts(self.kinds[first : first + count], {})
        del self.kinds[first : first + count]
        if self.fewest:
            before, self.fewest = self.fewest, {}
            for kinds, fewest in before.items():
                self.hold_at_least(fewest - taken.possibly(kinds), kinds)
                taken.hold_at_least(fewest - self.possibly(kinds), kinds)
            self.draw_conclusions()
        return taken

    def extend(self, arriving: "Facts") -> None:
        """Add what is known of some cards that are `arriving` on top."""
        if self.fewest or arriving.fewest:
            self.fewest = {
                kinds: self._at_least(kinds) + arriving._at_least(kinds)
                for kinds in [*self.fewest, *arriving.fewest]
            }
        self.kinds.extend(arriving.kinds)

    def draw_conclusions(self) -> None:
        """Have the counts and the facts about single places sharpen each other."""
        either = 0
        for each in self.kinds:
            either |= each
        before, self.fewest = self.fewest, {}
        for kinds, fewest in sorted(before.items()):
            self.hold_at_least(fewest, kinds & either)
            if self.possibly(kinds) == fewest:
                self.kinds = [each & kinds or each for each in self.kinds]

    def _at_least(self, kinds: int) -> int:
        return max(self.fewest.get(kinds, 0), self.surely(kinds))
