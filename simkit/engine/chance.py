"""Seeded random numbers.

Stored games are replayed from their seeds, so the numbers that this module gives are part of the
database format and must never change.
"""

from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from typing import Final, TypeVar, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr, u64

# Compiled arithmetic wraps at 64 bits; masking makes the interpreter agree.
WORD_MASK: Final = 0xFFFFFFFFFFFFFFFF
GOLDEN_GAMMA: Final = 0x9E3779B97F4A7C15
INDEX_BITS: Final = 16
JUDGING_STREAM: Final = 1000  # beyond those of the seats

T = TypeVar("T")


def scramble(word: u64) -> u64:
    """Mix the bits of `word` with the output function of SplitMix64.

    SplitMix64 is the generator of Steele, Lea and Flood (2014).
    """
    word = ((word ^ (word >> 30)) * 0xBF58476D1CE4E5B9) & WORD_MASK
    word = ((word ^ (word >> 27)) * 0x94D049BB133111EB) & WORD_MASK
    return word ^ (word >> 31)


@cache
def identity(name: str, copy: int) -> i64:
    """Return the number by which `Chance.order` knows one copy of a component.

    It depends only on the component's `name` and the number of the `copy`, and not on what else
    is in the pile.
    """
    return int.from_bytes(blake2b(f"{name}#{copy}".encode(), digest_size=7).digest(), "big")


@final
@mypyc_attr(acyclic=True)
class Chance:
    """A seeded stream of random numbers, from which games and bots take all their luck.

    A game is given one in `Game.deal` and `State.redeal`, and a bot finds its own in
    `View.chance`. The same key gives the same numbers on every machine.

    Args:
        key: The seed of the stream, a whole number from 0 to 2**64 - 1.

    Example:
        >>> dice = Chance(7)
        >>> same_dice = dice.copy()
        >>> roll = dice.below(6) + 1
        >>> 1 <= roll <= 6
        True
        >>> same_dice.below(6) + 1 == roll
        True
    """

    def __init__(self, key: u64) -> None:
        self._key = key

    def fork(self, label: i64) -> "Chance":
        """Return a separate stream for one source of luck, such as a deck or a player's die.

        This stream does not advance, so forking twice in a row with the same label gives the same
        numbers twice. Later draws from either stream never affect the other.

        Args:
            label: A whole number from 0 up. Each label gives a different stream.
        """
        return Chance(scramble((scramble(self._key) + (u64(label) + 1) * GOLDEN_GAMMA) & WORD_MASK))

    def copy(self) -> "Chance":
        """Return a stream that will give the same numbers as this one."""
        return Chance(self._key)

    def __deepcopy__(self, memo: dict[int, object]) -> "Chance":
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return Chance, (self._key,)

    def split(self) -> "Chance":
        """Return a new stream, which is different on each call because this one advances."""
        return Chance(self.word())

    def word(self) -> u64:
        """Return 64 random bits, as a whole number from 0 to 2**64 - 1."""
        self._key = (self._key + GOLDEN_GAMMA) & WORD_MASK
        return scramble(self._key)

    def below(self, bound: i64) -> i64:
        """Return a random whole number from 0 to `bound - 1`.

        Args:
            bound: How many outcomes there are, from 1 to 2**31.
        """
        return (i64(self.word() >> 33) * bound) >> 31

    def fraction(self) -> float:
        """Return a random number from 0 up to, but not including, 1."""
        return float(i64(self.word() >> 11)) / 9007199254740992.0

    def shuffle(self, items: vec[i64]) -> None:
        """Shuffle `items`, a `vec` of whole numbers, in place. For a list, use `shuffled`."""
        for done in range(len(items)):
            other = self.below(done + 1)
            items[done], items[other] = items[other], items[done]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """Return a new list of `items` in a random order.

        Adding a card to a deck leaves the other cards in the same order, so two versions of a
        deck can be compared on nearly the same deals. This works for items that are whole numbers
        or strings, which are recognised by value. Any other item is recognised by its position.
        """
        copies: dict[str, int] = {}
        identities = vec[i64]()
        for item in items:
            name = str(item) if isinstance(item, int | str) else ""
            copies[name] = copies.get(name, 0) + 1
            identities = append(identities, identity(name, copies[name]))
        return [items[index] for index in self.order(identities)]

    def order(self, identities: vec[i64]) -> vec[i64]:
        """Shuffle a pile in such a way that adding a component leaves the others in order.

        This is the fast form of `shuffled`, for compiled games.

        Args:
            identities: A `vec` with a different number for each component of the pile.

        Returns:
            The indices of `identities`, in a random order.
        """
        size = len(identities)
        salt = self.word()
        keys = vec[i64]([0] * size)
        starts = vec[i64]([0] * (size + 1))
        for index in range(size):
            rank = i64(scramble(salt ^ u64(identities[index])) >> 24)
            keys[index] = rank
            starts[(rank * size >> 40) + 1] += 1
        for bucket in range(size):
            starts[bucket + 1] += starts[bucket]
        # The keys are uniform, so buckets leave almost nothing for the insertion sort to do.
        ordered = vec[i64]([0] * size)
        for index in range(size):
            bucket = keys[index] * size >> 40
            ordered[starts[bucket]] = keys[index] << INDEX_BITS | index
            starts[bucket] += 1
        sort(ordered)
        for index in range(size):
            ordered[index] &= (1 << INDEX_BITS) - 1
        return ordered


def sort(items: vec[i64]) -> None:
    """Sort `items` in place, as a `vec` has no sort of its own.

    This is an insertion sort, so it suits only lists that are short or nearly in order.
    """
    for done in range(len(items)):
        item = items[done]
        place = done
        while place > 0 and items[place - 1] > item:
            items[place] = items[place - 1]
            place -= 1
        items[place] = item


def deal_chance(seed: i64, deal: i64) -> Chance:
    """Return the stream that `Game.deal` is given for deal number `deal` of a run with `seed`."""
    return Chance(u64(seed)).fork(deal).fork(0)


def bot_chance(seed: i64, deal: i64, seat: i64) -> Chance:
    """Return the stream of the bot in `seat`, for deal number `deal` of a run with `seed`.

    Each bot has its own stream, so that the numbers which it draws cannot change the deal.
    """
    return Chance(u64(seed)).fork(deal).fork(seat + 1)


def judging_chance(seed: i64, deal: i64) -> Chance:
    """Return the stream that stacks deal number `deal` of a run with `seed`, or forces choices."""
    return Chance(u64(seed)).fork(deal).fork(JUDGING_STREAM)


@final
@mypyc_attr(acyclic=True)
class Best:
    """Finds the item with the highest merit, and breaks ties at random.

    Args:
        chance: The stream that breaks ties.

    Attributes:
        item: The best item so far, or -1 if none has been considered.
    """

    def __init__(self, chance: Chance) -> None:
        self._chance: Final = chance
        self._merit = 0.0
        self._ties: i64 = 0
        self.item: i64 = -1

    def consider(self, item: i64, merit: float) -> None:
        """Keep `item` if its `merit` is the highest so far. Tied items have equal chances."""
        if self._ties == 0 or merit > self._merit:
            self.item = item
            self._merit = merit
            self._ties = 1
        elif merit == self._merit:
            self._ties += 1
            if self._chance.below(self._ties) == 0:
                self.item = item
