"""What each seat knows of the cards that it cannot see.

For each seat, every card belongs to a *pool*. The seat knows which cards a pool holds, and which
places they fill, but not which card is in which place. The pool `KNOWN` is the exception: the seat
knows exactly which card lies in such a place. Shuffling puts a zone's cards into one pool, and a
card leaves its pool when the seat sees it. To deal hidden cards again is to shuffle each pool.

A seat can also be told `Facts`, which rule out some of the ways in which a pool's cards may lie.

Where a seat cannot be sure what happened, pools are merged. It then forgets a little of what it
could have worked out, but it never learns anything that it should not know.

A game need not follow any of this. It then has no pools and no facts, and whatever would read them
notes the need, as `engine/following.py` explains.
"""

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.following import NEEDS
from simkit.engine.log import NOBODY
from simkit.kit.agreeing_deal import AgreeingDeal
from simkit.kit.facts import ANY_KIND, only
from simkit.kit.stack import KNOWN, Stack


@final
@mypyc_attr(acyclic=True)
class Giveaway:
    """A move's showing whether `stack`, with the cards that it has now, holds any of `kinds`."""

    def __init__(self, stack: Stack, kinds: int) -> None:
        self.stack: Final = stack
        self.kinds: Final = kinds
        self.cards: Final = stack.cards()


@final
@mypyc_attr(acyclic=True)
class Knowledge:
    """All the stacks of a table, and what the seats learn or forget as cards are handled.

    Args:
        stacks: One for each zone.
        seats: The number of seats.
        is_followed: Whether the game follows what the seats know.

    Attributes:
        unsure: The seats that may not know which cards they own, as one bit for each. A card that
            they could not see has come to them or left them. This is always followed.
    """

    def __init__(self, stacks: list[Stack], seats: i64, is_followed: bool) -> None:
        self.stacks: Final = stacks
        self.is_followed = is_followed
        self.unsure: i64 = 0
        self._left_out: i64 = 0  # the seats that have missed something said of cards that they see
        self._seats: Final = seats
        self._last_pool: i64 = KNOWN
        # What the move that is being made gives away to those who see its card.
        self._giveaways: list[Giveaway] | None = None
        self._telling_card: i64 = -1

    def copy(self) -> "Knowledge":
        """Return an independent copy."""
        clone = Knowledge([stack.copy() for stack in self.stacks], self._seats, self.is_followed)
        clone._last_pool, clone.unsure = self._last_pool, self.unsure
        clone._left_out = self._left_out
        return clone

    def stop_following(self) -> None:
        """Forget what the seats know, and follow it no further."""
        self.is_followed = False
        for stack in self.stacks:
            stack.stop_following()

    def require(self) -> None:
        """Note the need to follow what the seats know, if the game does not."""
        if not self.is_followed:
            NEEDS.note()

    def pick(self, source: Stack, place: i64, viewers: i64) -> None:
        """Prepare for the card at `place` of `source` to be picked out, its place being unseen.

        Args:
            source: The stack that it is picked from.
            place: Where it lies.
            viewers: The seats that will see the card, as one bit for each.
        """
        if not self.is_followed:
            return
        if self._giveaways is not None and source.card(place) == self._telling_card:
            self._tell_giveaways(self._giveaways, viewers | source.viewers)
        for seat in range(self._seats):
            if source.is_seen_by(seat):
                continue
            is_in_sight = viewers >> seat & 1 == 1
            if source.is_told_to(seat):
                places = source.unknown_places(seat) if is_in_sight else list(range(source.size))
                source.facts_of(seat).blur(places)
            if is_in_sight:
                self._pick_in_sight(source, place, seat)
            else:
                self._mix(source, seat)  # any of its cards may be the one that goes

    def shuffle(self, stack: Stack, order: vec[i64]) -> None:
        """Put the cards of `stack` into `order`, which only those who may look at it see."""
        if stack.told is not None:
            for told in stack.told:
                stack.facts_of(told).blur(list(range(stack.size)))
        stack.reorder(order)
        for seat in range(self._seats):
            if self.is_followed and not stack.is_seen_by(seat):
                self._mix(stack, seat)

    def tell_which(self, stack: Stack, places: list[int], kinds: int, hearers: i64) -> None:
        """Tell `hearers`, one bit for each seat, which `places` of `stack` hold these `kinds`."""
        for seat in self._told(stack, hearers):
            facts = stack.facts_of(seat, True)
            for place in places:
                facts.kinds[place] &= kinds if only(stack.card(place)) & kinds else ~kinds
            facts.draw_conclusions()

    def tell_count(self, stack: Stack, kinds: int, hearers: i64) -> None:
        """Tell `hearers` how many cards of `stack` are of these `kinds`, but not which."""
        count = len([card for card in stack.cards() if only(card) & kinds])
        for seat in self._told(stack, hearers):
            facts = stack.facts_of(seat, True)
            facts.hold_at_least(count, kinds)
            facts.hold_at_least(stack.size - count, ~kinds)
            facts.draw_conclusions()

    def tell_whether(self, stack: Stack, kinds: int, hearers: i64) -> None:
        """Tell `hearers` whether any card of `stack` is of these `kinds`."""
        if not stack.holds_any(kinds):
            self.tell_which(stack, list(range(stack.size)), kinds, hearers)
            return
        for seat in self._told(stack, hearers):
            facts = stack.facts_of(seat, True)
            facts.hold_at_least(1, kinds)
            facts.draw_conclusions()

    def all_know_whether(self, stack: Stack, kinds: int) -> bool:
        """Return whether every seat has been told if any card of `stack` is of these `kinds`."""
        for seat in self._strangers_to(stack, -1):
            if not stack.is_told_to(seat):
                return False
            facts = stack.facts_of(seat)
            if facts.possibly(kinds) > 0 and kinds not in facts.fewest:
                return False
        return True

    def give_away(self, giveaways: list[Giveaway], card: i64) -> None:
        """Tell `giveaways` to those who see `card` picked out in this move, or to all for -1."""
        if card < 0:
            self._tell_giveaways(giveaways, -1)
        elif giveaways:
            self._giveaways, self._telling_card = giveaways, card

    def end_move(self) -> None:
        """Drop what the move would have given away if its card had been seen."""
        self._giveaways = None

    def redeal(self, seat: i64, chance: Chance) -> bool:
        """Shuffle each pool of `seat` with `chance`, and return whether there was any.

        The order that the cards were really in makes no difference.
        """
        self.require()
        pools = _pools_in(self.stacks, seat)
        is_told = False
        for stack in self.stacks:
            if stack.told is not None and not stack.is_seen_by(seat):
                is_told = is_told or stack.is_told_to(seat)
                self._imagine_facts(stack, seat)
        if is_told:
            AgreeingDeal(self.stacks, seat, chance).deal()
        else:
            self._shuffle_pools(pools, seat, chance)
        return len(pools) > 0

    def possible_cards(self, stack: Stack, place: i64, seat: i64) -> list[int]:
        """Return each card that may lie at `place` of `stack`, for all that `seat` knows."""
        pool = stack.pool(place, seat)
        if pool == KNOWN:
            return [stack.card(place)]
        kinds = stack.facts_of(seat).kinds[place]
        cards = list(_cards_in_pool(self.stacks, seat, pool))
        return sorted([card for card in cards if only(card) & kinds != 0])

    def has_heard(self, seat: i64, owner: i64) -> bool:
        """Return whether `seat` knows all that an `owner` has been told of cards that it sees."""
        return seat in (owner, NOBODY) or self._left_out >> seat & 1 == 0

    def told_to(self, owner: i64, stack: Stack, seat: i64) -> list[int]:
        """Return for each place of `stack` the kinds that `seat` knows its `owner` to allow for."""
        if owner == NOBODY or not self.has_heard(seat, owner):
            return [ANY_KIND] * stack.size
        return stack.facts_of(owner).kinds

    def chances_at(self, stack: Stack, place: i64, seat: i64) -> vec[float]:
        """Return the chance of each card to lie at `place` of `stack`, as `seat` sees it."""
        chances, pool = vec[float]([0.0] * stack.kinds), stack.pool(place, seat)
        if pool == KNOWN:
            chances[stack.card(place)] = 1.0
        else:
            kinds = stack.facts_of(seat).kinds[place] if stack.is_told_to(seat) else ANY_KIND
            self._share_out(1, pool, kinds, seat, chances)
        return chances

    def expected_copies(self, stack: Stack, seat: i64) -> vec[float]:
        """Return about how many copies of each card `seat` can expect in `stack`."""
        copies, kinds = vec[float]([0.0] * stack.kinds), ANY_KIND
        if stack.is_told_to(seat):
            kinds, told = 0, stack.facts_of(seat).kinds
            for unknown in stack.unknown_places(seat):
                kinds |= told[unknown]
        for card in _cards_in_pool([stack], seat, KNOWN):
            copies[card] += 1.0
        for pool in _pools_in([stack], seat):
            self._share_out(len(_cards_in_pool([stack], seat, pool)), pool, kinds, seat, copies)
        return copies

    def _share_out(self, places: i64, pool: i64, kinds: int, seat: i64, copies: vec[float]) -> None:
        """Add to `copies` what so many `places` hold if they have any of a pool's `kinds`."""
        counts = vec[i64]([0] * len(copies))
        total: i64 = 0
        for card in _cards_in_pool(self.stacks, seat, pool):
            if kinds == ANY_KIND or only(card) & kinds != 0:
                counts[card] += 1
                total += 1
        for card in range(len(copies)):
            if counts[card] > 0:
                copies[card] += float(places * counts[card]) / float(total)

    def _told(self, stack: Stack, hearers: i64) -> list[int]:
        """Return those of the `hearers` who learn something when they are told of `stack`."""
        self._left_out |= stack.viewers & ~hearers
        return self._strangers_to(stack, hearers)

    def _strangers_to(self, stack: Stack, seats: i64) -> list[int]:
        """Return those of `seats`, one bit for each, who are followed and cannot see `stack`."""
        strangers = seats & ~stack.viewers if self.is_followed else i64(0)
        return [seat for seat in range(self._seats) if strangers >> seat & 1 == 1]

    def _tell_giveaways(self, giveaways: list[Giveaway], hearers: i64) -> None:
        for giveaway in giveaways:
            if giveaway.stack.cards() == giveaway.cards:
                self.tell_whether(giveaway.stack, giveaway.kinds, hearers)

    def _imagine_facts(self, stack: Stack, seat: i64) -> None:
        """What others were told may be a secret, so they are imagined to know what `seat` does."""
        if not stack.is_told_to(seat):
            stack.told = None
            return
        facts = stack.facts_of(seat)
        shared = facts.copy()
        for place in range(stack.size):
            if stack.pool(place, seat) == KNOWN:
                shared.kinds[place] = ANY_KIND
        stack.told = {other: shared.copy() for other in self._strangers_to(stack, -1)}
        stack.told[seat] = facts

    def _shuffle_pools(self, pools: vec[i64], seat: i64, chance: Chance) -> None:
        for pool in pools:
            cards = _in_order(_cards_in_pool(self.stacks, seat, pool), self.stacks[0].kinds)
            chance.shuffle(cards)
            left: i64 = len(cards)
            for stack in self.stacks:
                if not stack.is_seen_by(seat):
                    for place in range(stack.size):
                        if stack.pool(place, seat) == pool:
                            left -= 1
                            stack.set_card(place, cards[left])

    def unseen_cards(self, seat: i64) -> vec[i64]:
        """Return the cards whose places `seat` does not know."""
        self.require()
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
                if source.is_told_to(seat):
                    kinds = source.facts_of(seat).kinds
                    kinds[other] = kinds[place]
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


def _in_order(cards: vec[i64], kinds: i64) -> vec[i64]:
    """Sort `cards`, which are of so many `kinds`, by counting them."""
    copies = vec[i64]([0] * kinds)
    for card in cards:
        copies[card] += 1
    place: i64 = 0
    for card in range(kinds):
        for _copy in range(copies[card]):
            cards[place] = card
            place += 1
    return cards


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
