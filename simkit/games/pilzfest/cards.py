"""The deck, the market and the discards."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.log import DISCARDED, NOBODY, UNLOGGED, Log
from simkit.games.pilzfest.rules import Rules

SEEN: Final = 0


@final
@mypyc_attr(acyclic=True)
class Cards:
    def __init__(self, rules: Rules, chance: Chance, unseen_since: vec[i64], log: Log) -> None:
        self.rules: Final = rules
        self.log: Final = log
        self.chance = chance
        self.deck = vec[i64]()  # the top is last
        self.market = vec[i64]()
        self.discards = vec[i64]()
        self.shuffles: i64 = 0
        # By copy: the shuffle in which it was last turned face down, or SEEN. Everyone knows
        # which cards went into each shuffle, so only cards of one shuffle can be mistaken.
        self.unseen_since: Final = unseen_since

    def copy(self) -> "Cards":
        clone = Cards(self.rules, self.chance.copy(), self.unseen_since[:], UNLOGGED)
        clone.deck = self.deck[:]
        clone.market = self.market[:]
        clone.discards = self.discards[:]
        clone.shuffles = self.shuffles
        return clone

    def can_draw(self) -> bool:
        return len(self.deck) > 0 or len(self.discards) > 0

    def draw(self) -> i64:
        if len(self.deck) == 0:
            self._shuffle_discards()
        self.deck, copy = pop(self.deck)
        return copy

    def discard(self, copy: i64, seat: i64) -> None:
        self.unseen_since[copy] = SEEN
        self.discards = append(self.discards, copy)
        self.log.event(DISCARDED, seat, self.rules.copies[copy].index)

    def refill_market(self) -> None:
        while len(self.market) < self.rules.market_size and self.can_draw():
            copy = self.draw()
            self.unseen_since[copy] = SEEN
            self.market = append(self.market, copy)

    def replace_market(self) -> None:
        for copy in self.market:
            self.discard(copy, NOBODY)
        self.market = vec[i64](capacity=self.rules.market_size)
        self.refill_market()

    def find_copy(self, copies: vec[i64], card: i64) -> i64:
        """A copy of a card. Rivals cannot tell copies apart, so one that they know comes first."""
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
    cards = Cards(rules, chance, vec[i64]([1] * len(rules.copies)), log)
    cards.deck = chance.order(rules.copy_identities)
    cards.shuffles = 1
    return cards
