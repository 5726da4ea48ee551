"""What each seat knows of the cards that it cannot see.

For each seat, every card belongs to a *pool*. The seat knows which cards a pool holds, and which
places they fill, but not which card is in which place. The pool `KNOWN` is the exception: the seat
knows exactly which card lies in such a place. Shuffling puts a zone's cards into one pool, and a
card leaves its pool when the seat sees it. To deal hidden cards again is to shuffle each pool.

Where a seat cannot be sure what happened, pools are merged. It then forgets a little of what it
could have worked out, but it never learns anything that it should not know.
"""

from typing import Final, final

from mypy_extensions import i64

from simkit.engine.chance import Chance

KNOWN: Final = 0


@final
class Stack:
    """The cards of one zone, from the bottom to the top, with each seat's pool for each.

    Args:
        cards: Each card's number, which is its row in the card sheet.
        pools: For each seat, the pool of each card.
        viewers: The seats that may look at these cards, as one bit for each.
    """

    def __init__(self, cards: list[int], pools: list[list[int]], viewers: i64) -> None:
        self.cards = cards
        self.pools: Final = pools
        self.viewers: Final = viewers

    def is_seen_by(self, seat: i64) -> bool:
        """Return whether `seat` may look at these cards."""
        return self.viewers >> seat & 1 == 1

    def copy(self) -> "Stack":
        """Return an independent copy."""
        return Stack(self.cards.copy(), [pools.copy() for pools in self.pools], self.viewers)


@final
class Knowledge:
    """All the stacks of a table, and the ways in which cards move between them.

    Args:
        stacks: One for each zone.
        seats: The number of seats.
    """

    def __init__(self, stacks: list[Stack], seats: i64) -> None:
        self.stacks: Final = stacks
        self._seats: Final = seats
        self._last_pool: i64 = KNOWN

    def copy(self) -> "Knowledge":
        """Return an independent copy."""
        clone = Knowledge([stack.copy() for stack in self.stacks], self._seats)
        clone._last_pool = self._last_pool
        return clone

    def add(self, card: int, stack: Stack) -> None:
        """Put a new `card` on top of `stack`, in sight of everyone."""
        stack.cards.append(card)
        for pools in stack.pools:
            pools.append(KNOWN)

    def move(self, source: Stack, place: i64, target: Stack, to_bottom: bool) -> None:
        """Move the card at `place` of `source` to the top of `target`, or `to_bottom` of it.

        Everyone sees which place it comes from. Those who may look at `target` see the card.
        """
        new_place = 0 if to_bottom else len(target.cards)
        target.cards.insert(new_place, source.cards.pop(place))
        for seat in range(self._seats):
            pool = source.pools[seat].pop(place)
            target.pools[seat].insert(new_place, KNOWN if target.is_seen_by(seat) else pool)

    def pick(self, source: Stack, place: i64, viewers: i64) -> None:
        """Prepare for the card at `place` of `source` to be picked out, its place being unseen.

        Args:
            source: The stack that it is picked from.
            place: Where it lies.
            viewers: The seats that will see the card, as one bit for each.
        """
        for seat in range(self._seats):
            if source.is_seen_by(seat):
                continue
            if viewers >> seat & 1 == 1:
                self._pick_in_sight(source, place, seat)
            else:
                self._mix(source, seat)  # any of its cards may be the one that goes

    def shuffle(self, stack: Stack, order: list[int]) -> None:
        """Put the cards of `stack` into `order`, which only those who may look at it see."""
        stack.cards = [stack.cards[place] for place in order]
        for seat in range(self._seats):
            if not stack.is_seen_by(seat):
                self._mix(stack, seat)

    def redeal(self, seat: i64, chance: Chance) -> None:
        """Shuffle each pool of `seat` with `chance`, whatever order its cards were really in."""
        contents = self.pool_contents(seat)
        for cards in contents.values():
            cards.sort()
            for done in range(len(cards)):
                other = chance.below(done + 1)
                cards[done], cards[other] = cards[other], cards[done]
        for stack in self.stacks:
            for place, pool in enumerate(stack.pools[seat]):
                if pool != KNOWN:
                    stack.cards[place] = contents[pool].pop()

    def pool_contents(self, seat: i64) -> dict[int, list[int]]:
        """Return the cards of each pool of `seat`, apart from `KNOWN`."""
        contents: dict[int, list[int]] = {}
        for stack in self.stacks:
            for place, pool in enumerate(stack.pools[seat]):
                if pool != KNOWN:
                    contents.setdefault(pool, []).append(stack.cards[place])
        return contents

    def known_cards(self, stacks: list[Stack], seat: i64) -> list[int]:
        """Return the cards that `seat` knows to be somewhere in `stacks`."""
        has_unknown = any(any(stack.pools[seat]) for stack in stacks)
        return known_cards(stacks, seat, self.pool_contents(seat) if has_unknown else {})

    def _pick_in_sight(self, source: Stack, place: i64, seat: i64) -> None:
        """Copies look alike, so what the seat concludes must not depend on which one it was."""
        card = source.cards[place]
        pools = source.pools[seat]
        for other in range(len(pools)):
            if pools[other] == KNOWN and source.cards[other] == card:
                pools[other], pools[place] = pools[place], pools[other]
                return
        candidates = {pool for pool in pools if pool != KNOWN}
        if len(candidates) > 1:
            contents = self.pool_contents(seat)
            self._merge({pool for pool in candidates if card in contents[pool]}, seat)

    def _mix(self, stack: Stack, seat: i64) -> None:
        """Have `seat` lose track of which card of `stack` is which."""
        pools = stack.pools[seat]
        if len(pools) > 1:
            merged = self._merge({pool for pool in pools if pool != KNOWN}, seat)
            for place in range(len(pools)):
                pools[place] = merged

    def _merge(self, old_pools: set[int], seat: i64) -> int:
        if len(old_pools) == 1:
            return min(old_pools)
        self._last_pool += 1
        for stack in self.stacks:
            pools = stack.pools[seat]
            for place in range(len(pools)):
                if pools[place] in old_pools:
                    pools[place] = self._last_pool
        return self._last_pool


def known_cards(stacks: list[Stack], seat: i64, pool_contents: dict[int, list[int]]) -> list[int]:
    """Return the cards that `seat` knows to be in `stacks`, given its `pool_contents`."""
    cards: list[int] = []
    places_inside: dict[int, int] = {}
    for stack in stacks:
        for place, pool in enumerate(stack.pools[seat]):
            if pool == KNOWN:
                cards.append(stack.cards[place])
            else:
                places_inside[pool] = places_inside.get(pool, 0) + 1
    for pool, places in places_inside.items():
        if places == len(pool_contents[pool]):
            cards.extend(pool_contents[pool])
    return cards
