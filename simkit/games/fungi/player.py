"""One player's hand and display."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from simkit.games.fungi.rules import Card, Rules


@final
@mypyc_attr(acyclic=True)
class Player:
    """One player's cards, sticks and score.

    Args:
        rules: The rules of the game.
        hand: The copies of each card in the hand, by card index.
        hidden: The copies of each card in the hand that the rival has not seen.
        display: The copies of each card that lie face up in front of the player.

    Attributes:
        hand_size: The number of cards in the hand.
        sticks: The sticks that the player owns.
        baskets: The baskets in the display.
        extra_room: What effects have added to the hand limit.
        empty_pans: The pans that are laid and not yet cooked in.
        poison_turns_left: How many of the player's turns must end before the poison wears off. It
            is 0 for a player who is not poisoned.
        score: The points of all that the player has cooked, and from effects so far.
        mushrooms_cooked: The number of mushrooms cooked, which breaks a tie.
    """

    def __init__(self, rules: Rules, hand: vec[i64], hidden: vec[i64], display: vec[i64]) -> None:
        self.rules: Final = rules
        self.hand: Final = hand
        self.hidden: Final = hidden
        self.display: Final = display
        self.hand_size: i64 = 0
        self.sticks: i64 = 0
        self.baskets: i64 = 0
        self.extra_room: i64 = 0
        self.empty_pans: i64 = 0
        self.poison_turns_left: i64 = 0
        self.score: i64 = 0
        self.mushrooms_cooked: i64 = 0

    def copy(self) -> "Player":
        """Return an independent copy of the player."""
        clone = Player(self.rules, self.hand[:], self.hidden[:], self.display[:])
        clone.hand_size = self.hand_size
        clone.sticks = self.sticks
        clone.baskets = self.baskets
        clone.empty_pans = self.empty_pans
        clone.poison_turns_left = self.poison_turns_left
        clone.score = self.score
        clone.mushrooms_cooked = self.mushrooms_cooked
        clone.extra_room = self.extra_room
        return clone

    def room(self) -> i64:
        """Return the free places in the hand, which is negative if the player must discard."""
        limit = self.rules.limit(self.baskets, self.extra_room, self.poison_turns_left > 0)
        return limit - self.hand_size

    def dishes(self) -> i64:
        """Return the number of dishes that the player has cooked."""
        pans: i64 = 0
        for pan in self.rules.pans:
            pans += self.display[pan.index]
        return pans - self.empty_pans

    def mushrooms(self, species: Card) -> i64:
        """Return how many mushrooms of `species` the day and night cards in the hand count as."""
        night_cards = self.hand[species.counterpart]
        return self.hand[species.index] + night_cards * self.rules.night_mushrooms

    def pan_in_hand(self) -> i64:
        """Return the card index of a pan in the hand, or -1 if there is none."""
        for pan in self.rules.pans:
            if self.hand[pan.index] > 0:
                return pan.index
        return -1

    def add_to_hand(self, card: i64, is_hidden: bool) -> None:
        """Add one copy of `card` to the hand, unseen by the rival if `is_hidden` is true."""
        self.hand[card] += 1
        self.hand_size += 1
        if is_hidden:
            self.hidden[card] += 1

    def remove_from_hand(self, card: i64, copies: i64) -> None:
        """Remove `copies` copies of `card` from the hand."""
        self.hand[card] -= copies
        self.hand_size -= copies
        # The rival cannot tell copies apart, so the copies that they knew of leave first.
        self.hidden[card] = min(self.hidden[card], self.hand[card])


def new_player(rules: Rules) -> Player:
    """Return a player with no cards, sticks or points, for a game under `rules`."""
    no_cards = vec[i64]([0] * len(rules.cards))
    return Player(rules, no_cards, no_cards[:], no_cards[:])
