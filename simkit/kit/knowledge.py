"""What each seat knows of the cards that it cannot see.

For each seat, every card belongs to a *pool*. The seat knows which cards a pool holds, and which
places they fill, but not which card is in which place. The pool `KNOWN` is the exception: the seat
knows exactly which card lies in such a place. Shuffling puts a zone's cards into one pool, and a
card leaves its pool when the seat sees it. To deal hidden cards again is to shuffle each pool.

Where a seat cannot be sure what happened, pools are merged. It then forgets a little of what it
could have worked out, but it never learns anything that it should not know.
"""

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.kit.stack import KNOWN, Stack


@final
@mypyc_attr(acyclic=True)
class Knowledge:
    """All the stacks of a table, and what the seats learn or forget as cards are handled.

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

    def shuffle(self, stack: Stack, order: vec[i64]) -> None:
        """Put the cards of `stack` into `order`, which only those who may look at it see."""
        before = stack.copy()
        for place in range(stack.size):
            stack.set_card(place, before.card(order[place]))
        for seat in range(self._seats):
            if not stack.is_seen_by(seat):
                self._mix(stack, seat)

    def redeal(self, seat: i64, chance: Chance) -> None:
        """Shuffle each pool of `seat` with `chance`, whatever order its cards were really in."""
        for pool in _pools_in(self.stacks, seat):
            cards = vec[i64](sorted(_cards_in_pool(self.stacks, seat, pool)))
            chance.shuffle(cards)
            left: i64 = len(cards)
            for stack in self.stacks:
                for place in range(stack.size):
                    if stack.pool(place, seat) == pool:
                        left -= 1
                        stack.set_card(place, cards[left])

    def unseen_cards(self, seat: i64) -> vec[i64]:
        """Return the cards whose places `seat` does not know."""
        cards = vec[i64]()
        for pool in _pools_in(self.stacks, seat):
            cards = extend(cards, _cards_in_pool(self.stacks, seat, pool))
        return cards

    def known_cards(self, stacks: list[Stack], seat: i64) -> vec[i64]:
        """Return the cards that `seat` knows to be somewhere in `stacks`."""
        cards = _cards_in_pool(stacks, seat, KNOWN)
        for pool in _pools_in(stacks, seat):
            if not self._is_also_elsewhere(pool, stacks, seat):
                cards = extend(cards, _cards_in_pool(stacks, seat, pool))
        return cards

    def _is_also_elsewhere(self, pool: i64, stacks: list[Stack], seat: i64) -> bool:
        for stack in self.stacks:
            if not stack.is_seen_by(seat) and stack not in stacks:
                for place in range(stack.size):
                    if stack.pool(place, seat) == pool:
                        return True
        return False

    def _pick_in_sight(self, source: Stack, place: i64, seat: i64) -> None:
        """Copies look alike, so what the seat concludes must not depend on which one it was."""
        card, pool = source.card(place), source.pool(place, seat)
        has_other_pools = False
        for other in range(source.size):
            other_pool = source.pool(other, seat)
            if other_pool == KNOWN and source.card(other) == card:
                source.set_pool(other, seat, pool)
                source.set_pool(place, seat, KNOWN)
                return
            if other_pool != KNOWN and other_pool != pool:
                has_other_pools = True
        if has_other_pools:
            possible = vec[i64]()
            for candidate in _pools_in([source], seat):
                if card in _cards_in_pool(self.stacks, seat, candidate):
                    possible = append(possible, candidate)
            self._merge(possible, seat)

    def _mix(self, stack: Stack, seat: i64) -> None:
        """Have `seat` lose track of which card of `stack` is which."""
        if stack.size > 1:
            merged = self._merge(_pools_in([stack], seat), seat)
            for place in range(stack.size):
                stack.set_pool(place, seat, merged)

    def _merge(self, old_pools: vec[i64], seat: i64) -> i64:
        if len(old_pools) == 1:
            return old_pools[0]
        self._last_pool += 1
        for pool in old_pools:
            for stack in self.stacks:
                if not stack.is_seen_by(seat):
                    for place in range(stack.size):
                        if stack.pool(place, seat) == pool:
                            stack.set_pool(place, seat, self._last_pool)
        return self._last_pool


def _pools_in(stacks: list[Stack], seat: i64) -> vec[i64]:
    """Return the pools of `seat` in `stacks`, apart from `KNOWN`, in the order of their places."""
    pools = vec[i64]()
    latest: i64 = KNOWN
    for stack in stacks:
        if not stack.is_seen_by(seat):
            for place in range(stack.size):
                pool = stack.pool(place, seat)
                if pool != latest and pool != KNOWN and pool not in pools:
                    pools = append(pools, pool)
                latest = pool
    return pools


def _cards_in_pool(stacks: list[Stack], seat: i64, pool: i64) -> vec[i64]:
    cards = vec[i64]()
    for stack in stacks:
        if pool == KNOWN or not stack.is_seen_by(seat):
            for place in range(stack.size):
                if stack.pool(place, seat) == pool:
                    cards = append(cards, stack.card(place))
    return cards
