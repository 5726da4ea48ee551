"""One player's hand and display."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from simkit.games.fungi.rules import Card, Rules


@final
@mypyc_attr(acyclic=True)
class Player:
    """The hand, the part of it that the rival has not seen, and the display count each card."""

    def __init__(self, rules: Rules, hand: vec[i64], secret: vec[i64], display: vec[i64]) -> None:
        self.rules: Final = rules
        self.hand: Final = hand
        self.secret: Final = secret
        self.display: Final = display
        self.held: i64 = 0
        self.sticks: i64 = 0
        self.baskets: i64 = 0
        self.empty_pans: i64 = 0
        self.poison: i64 = 0  # ends of own turns until it wears off
        self.score: i64 = 0
        self.cooked: i64 = 0

    def copy(self) -> "Player":
        twin = Player(self.rules, self.hand[:], self.secret[:], self.display[:])
        twin.held = self.held
        twin.sticks = self.sticks
        twin.baskets = self.baskets
        twin.empty_pans = self.empty_pans
        twin.poison = self.poison
        twin.score = self.score
        twin.cooked = self.cooked
        return twin

    def room(self) -> i64:
        return self.rules.limit(self.baskets, self.poison > 0) - self.held

    def mushrooms(self, species: Card) -> i64:
        return self.hand[species.index] + self.hand[species.twin] * self.rules.night_mushrooms

    def pan_in_hand(self) -> i64:
        """The card of a pan that is held, or -1."""
        for pan in self.rules.pans:
            if self.hand[pan.index] > 0:
                return pan.index
        return -1

    def hold(self, card: i64, secretly: bool) -> None:
        self.hand[card] += 1
        self.held += 1
        if secretly:
            self.secret[card] += 1

    def release(self, card: i64, copies: i64) -> None:
        self.hand[card] -= copies
        self.held -= copies
        # The rival cannot tell copies apart, so those it knew of go first.
        self.secret[card] = min(self.secret[card], self.hand[card])


def new_player(rules: Rules) -> Player:
    nothing = vec[i64]([0] * len(rules.cards))
    return Player(rules, nothing, nothing[:], nothing[:])
