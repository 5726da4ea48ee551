"""The deck, the market and the discards."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.log import DISCARDED, NOBODY, UNLOGGED, Log
from simkit.games.pilzfest.rules import Rules

SEEN: Final = 0  # in `Cards.unseen_since`, a card that every player has seen


@final
@mypyc_attr(acyclic=True)
class Cards:
    """The cards that no player holds. Each is known by its index in `Rules.copies`.

    Args:
        rules: The rules of the game.
        chance: The stream that shuffles the discards.
        unseen_since: For each copy, the number of the shuffle in which it was last turned face
            down, or SEEN.
        log: The log that records discards.
    """

    def __init__(self, rules: Rules, chance: Chance, unseen_since: vec[i64], log: Log) -> None:
        self.rules: Final = rules
        self.log: Final = log
        self.chance = chance
        self.deck = vec[i64]()  # the top is last
        self.market = vec[i64]()
        self.discards = vec[i64]()
        self.shuffles: i64 = 0
        # Everyone knows which cards went into each shuffle, so a hidden card can be mistaken
        # only for another card of the same shuffle.
        self.unseen_since: Final = unseen_since

    def copy(self) -> "Cards":
        """Return an independent copy that logs nothing."""
        clone = Cards(self.rules, self.chance.copy(), self.unseen_since[:], UNLOGGED)
        clone.deck = self.deck[:]
        clone.market = self.market[:]
        clone.discards = self.discards[:]
        clone.shuffles = self.shuffles
        return clone

    def can_draw(self) -> bool:
        """Return whether the deck or the discards hold a card."""
        return len(self.deck) > 0 or len(self.discards) > 0

    def draw(self) -> i64:
        """Take and return the top card, first shuffling the discards if the deck is empty."""
        if len(self.deck) == 0:
            self._shuffle_discards()
        self.deck, copy = pop(self.deck)
        return copy

    def discard(self, copy: i64, seat: i64) -> None:
        """Put `copy` face up on the discards, and log that `seat` (or NOBODY) discarded it."""
        self.unseen_since[copy] = SEEN
        self.discards = append(self.discards, copy)
        self.log.event(DISCARDED, seat, self.rules.copies[copy].index)

    def refill_market(self) -> None:
        """Turn up cards until the market is full or there is none to draw."""
        while len(self.market) < self.rules.market_size and self.can_draw():
            copy = self.draw()
            self.unseen_since[copy] = SEEN
            self.market = append(self.market, copy)

    def replace_market(self) -> None:
        """Discard the market and turn up a new one."""
        for copy in self.market:
            self.discard(copy, NOBODY)
        self.market = vec[i64](capacity=self.rules.market_size)
        self.refill_market()

    def find_copy(self, copies: vec[i64], card: i64) -> i64:
        """Return one of `copies` that is a copy of the card with index `card`, or -1.

        Rivals cannot tell the copies of a card apart, so one that they have seen is preferred.
        """
        hidden_copy: i64 = -1
        for copy in copies:
            if self.rules.copies[copy].index == card:
                if self.unseen_since[copy] == SEEN:
                    return copy
                hidden_copy = copy
        return hidden_copy

    def _shuffle_discards(self) -> None:
        self.shuffles += 1
        identities = self.discards[:]
        for place in range(len(identities)):
            self.unseen_since[self.discards[place]] = self.shuffles
            identities[place] = self.rules.copy_identities[self.discards[place]]
        self.deck = self.chance.order(identities)
        for place in range(len(self.deck)):
            self.deck[place] = self.discards[self.deck[place]]
        self.discards = vec[i64]()


def shuffled_cards(rules: Rules, chance: Chance, log: Log) -> Cards:
    """Return all the cards of `rules` as a deck shuffled by `chance`, logging to `log`."""
    cards = Cards(rules, chance, vec[i64]([1] * len(rules.copies)), log)
    cards.deck = chance.order(rules.copy_identities)
    cards.shuffles = 1
    return cards
