"""Dealing the cards that a seat cannot see in a way that agrees with all that it has been told.

Dealing at random until a deal agrees can take millions of tries. So a matching first gives each
place a card that may lie there. Cards then change places at random wherever the facts allow it,
which in the long run makes every deal that agrees equally likely.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.ints import Ints
from simkit.kit.facts import ANY_KIND, only
from simkit.kit.stack import KNOWN, Stack

EXCHANGES_PER_PLACE: Final = 24
LONGER_EXCHANGE_ODDS: Final = 4  # some deals can be reached only by moving three cards or more
STEP_BACK_ODDS: Final = 256  # meeting one count may take breaking another for a while
NO_PLACE: Final = -1


@final
@mypyc_attr(acyclic=True)
class Count:
    """A zone's need for cards of some `kinds`. So many are `missing`, or spare if it is below 0."""

    def __init__(self, kinds: int, missing: i64) -> None:
        self.kinds: Final = kinds
        self.missing = missing


@final
@mypyc_attr(acyclic=True)
class Place:
    """A place of a `stack` whose card is one of `kinds`, and goes towards some `counts`."""

    def __init__(self, stack: Stack, place: i64, kinds: int, counts: list[Count]) -> None:
        self.stack: Final = stack
        self.place: Final = place
        self.kinds: Final = kinds
        self.counts: Final = counts
        self.is_free: Final = kinds == ANY_KIND and len(counts) == 0
        self.card: i64 = stack.card(place)

    def allows(self, card: i64) -> bool:
        """Return whether `card` may lie here."""
        return self.kinds & only(card) != 0

    def tally(self, step: i64) -> i64:
        """Add `step` to each count that the card is in, and return how many more are missing."""
        change: i64 = 0
        for count in self.counts:
            if count.kinds & only(self.card) != 0:
                change += max(count.missing - step, 0) - max(count.missing, 0)
                count.missing -= step
        return change


@final
class AgreeingDeal:
    """One deal for `seat` of the hidden cards in `stacks`, with the luck of `chance`."""

    def __init__(self, stacks: list[Stack], seat: i64, chance: Chance) -> None:
        self._chance: Final = chance
        self._pools: Final[dict[int, list[Place]]] = {}
        self._missing: i64 = 0
        self._partners: Final = Ints()
        for stack in stacks:
            if not stack.is_seen_by(seat):
                self._add_places(stack, seat)

    def deal(self) -> None:
        """Put the cards into the stacks."""
        bound: list[Place] = []  # the places that a fact is about
        pool_of: list[list[Place]] = []
        for pool in self._pools.values():
            self._match(pool)
            for place in pool:
                self._missing += place.tally(1)
                if not place.is_free:
                    bound.append(place)
                    pool_of.append(pool)
        exchanges: i64 = EXCHANGES_PER_PLACE * len(bound)
        while exchanges > 0:
            chosen = self._chance.below(len(bound))
            self._try_exchange(bound[chosen], pool_of[chosen])
            if self._missing == 0:
                exchanges -= 1
        for pool in self._pools.values():
            free = [place for place in pool if place.is_free]
            cards = self._shuffled_cards(free)
            for at in range(len(free)):
                free[at].card = cards[at]
            for place in pool:
                place.stack.set_card(place.place, place.card)

    def _add_places(self, stack: Stack, seat: i64) -> None:
        facts = stack.facts_of(seat)
        counts: list[Count] = []
        for kinds, fewest in sorted(facts.fewest.items()):
            if facts.surely(kinds) < fewest:
                counts.append(Count(kinds, fewest))
                self._missing += fewest
        for at in range(stack.size):
            place = Place(stack, at, facts.kinds[at], counts)
            if stack.pool(at, seat) == KNOWN:
                self._missing += place.tally(1)
            else:
                self._pools.setdefault(stack.pool(at, seat), []).append(place)

    def _shuffled_cards(self, places: list[Place]) -> vec[i64]:
        """Where the cards really lie must leave no trace, so they are sorted first."""
        cards = vec[i64](sorted([place.card for place in places]))
        self._chance.shuffle(cards)
        return cards

    def _match(self, pool: list[Place]) -> None:
        """Give each place of `pool` a card that it allows. The real deal shows that this can be."""
        cards = self._shuffled_cards(pool)
        holders = vec[i64]([NO_PLACE] * len(pool))
        for at in range(len(pool)):
            if pool[at].kinds != ANY_KIND:
                _find_card(at, pool, cards, holders, vec[bool]([False] * len(pool)))
        left = vec[i64]()
        for at in range(len(pool)):
            if holders[at] == NO_PLACE:
                left = append(left, cards[at])
            else:
                pool[holders[at]].card = cards[at]
        for at, place in enumerate([each for each in pool if each.kinds == ANY_KIND]):
            place.card = left[at]

    def _try_exchange(self, place: Place, pool: list[Place]) -> None:
        """Swap the card of `place` with others of `pool` in turn, and undo that if it is wrong."""
        chance, partners, missing = self._chance, self._partners, self._missing
        partners.clear()
        while partners.size == 0 or chance.below(LONGER_EXCHANGE_ODDS) == 0:
            partner = chance.below(len(pool))
            partners.add(partner)
            self._swap(place, pool[partner])
        is_kept = place.allows(place.card)
        for at in range(partners.size):
            other = pool[partners.at(at)]
            is_kept = is_kept and other.allows(other.card)
        if is_kept and self._missing > missing:
            is_kept = missing > 0 and chance.below(STEP_BACK_ODDS) == 0
        if not is_kept:
            for at in range(partners.size - 1, -1, -1):
                self._swap(place, pool[partners.at(at)])

    def _swap(self, one: Place, other: Place) -> None:
        if one is not other:
            self._missing += one.tally(-1) + other.tally(-1)
            one.card, other.card = other.card, one.card
            self._missing += one.tally(1) + other.tally(1)


def _find_card(
    place: i64, pool: list[Place], cards: vec[i64], holders: vec[i64], tried: vec[bool]
) -> bool:
    """Make `place` the holder of a card: a free one, or one whose holder can find another."""
    for at in range(len(cards)):
        if holders[at] == NO_PLACE and pool[place].allows(cards[at]):
            holders[at] = place
            return True
    for at in range(len(cards)):
        if not tried[at] and pool[place].allows(cards[at]):
            tried[at] = True
            if _find_card(holders[at], pool, cards, holders, tried):
                holders[at] = place
                return True
    return False
