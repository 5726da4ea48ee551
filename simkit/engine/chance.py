"""Seeded chance. Stored games are replayed from it, so its output is part of the format."""

from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from typing import Final, TypeVar, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr, u64

# Compiled arithmetic wraps at 64 bits; masking makes the interpreter agree.
WORD: Final = 0xFFFFFFFFFFFFFFFF
GOLDEN_GAMMA: Final = 0x9E3779B97F4A7C15
INDEX_BITS: Final = 16

T = TypeVar("T")


def scramble(word: u64) -> u64:
    """The output function of SplitMix64 (Steele, Lea and Flood, 2014)."""
    word = ((word ^ (word >> 30)) * 0xBF58476D1CE4E5B9) & WORD
    word = ((word ^ (word >> 27)) * 0x94D049BB133111EB) & WORD
    return word ^ (word >> 31)


@cache
def identity(name: str, copy: int) -> i64:
    """What a shuffle knows one copy of a component by, whatever else is in its pile."""
    return int.from_bytes(blake2b(f"{name}#{copy}".encode(), digest_size=7).digest(), "big")


@final
@mypyc_attr(acyclic=True)
class Chance:
    """One stream of random numbers."""

    def __init__(self, key: u64) -> None:
        self._key = key

    def fork(self, label: i64) -> "Chance":
        """An independent stream, named by a label from 0 up. This one does not advance."""
        return Chance(scramble((scramble(self._key) + (u64(label) + 1) * GOLDEN_GAMMA) & WORD))

    def copy(self) -> "Chance":
        return Chance(self._key)

    def __deepcopy__(self, memo: dict[int, object]) -> "Chance":
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return Chance, (self._key,)

    def split(self) -> "Chance":
        """A new stream each time."""
        return Chance(self.word())

    def word(self) -> u64:
        self._key = (self._key + GOLDEN_GAMMA) & WORD
        return scramble(self._key)

    def below(self, bound: i64) -> i64:
        """A whole number from 0 to bound - 1."""
        return (i64(self.word() >> 33) * bound) >> 31

    def fraction(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return float(i64(self.word() >> 11)) / 9007199254740992.0

    def shuffle(self, items: vec[i64]) -> None:
        for done in range(len(items)):
            other = self.below(done + 1)
            items[done], items[other] = items[other], items[done]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """As `order`, for a plain list. Numbers and names are known by value, the rest by place."""
        copies: dict[str, int] = {}
        identities = vec[i64]()
        for item in items:
            name = str(item) if isinstance(item, int | str) else ""
            copies[name] = copies.get(name, 0) + 1
            identities = append(identities, identity(name, copies[name]))
        return [items[index] for index in self.order(identities)]

    def order(self, identities: vec[i64]) -> vec[i64]:
        """A shuffled list of indices, in which adding a component leaves the others in order."""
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
    """Insertion sort, for short or nearly ordered lists: a vec has no sort of its own."""
    for done in range(len(items)):
        item = items[done]
        place = done
        while place > 0 and items[place - 1] > item:
            items[place] = items[place - 1]
            place -= 1
        items[place] = item


def deal_chance(seed: i64, deal: i64) -> Chance:
    """The stream that a game forks its own from."""
    return Chance(u64(seed)).fork(deal).fork(0)


def bot_chance(seed: i64, deal: i64, seat: i64) -> Chance:
    """A seat's own stream, so that what its bot draws cannot change the deal."""
    return Chance(u64(seed)).fork(deal).fork(seat + 1)


@final
@mypyc_attr(acyclic=True)
class Best:
    """Keeps the item with the highest merit, choosing among equals by chance."""

    def __init__(self, chance: Chance) -> None:
        self._chance: Final = chance
        self._merit = 0.0
        self._equals: i64 = 0
        self.item: i64 = -1

    def consider(self, item: i64, merit: float) -> None:
        if self._equals == 0 or merit > self._merit:
            self.item = item
            self._merit = merit
            self._equals = 1
        elif merit == self._merit:
            self._equals += 1
            if self._chance.below(self._equals) == 0:
                self.item = item
