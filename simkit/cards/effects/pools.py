"""Which cards chance could have given a seat in place of one another."""

import numpy as np
from numpy.typing import NDArray

from simkit.stats.intervals import Floats

Bools = NDArray[np.bool_]
TOLERANCE = 1e-5
FEWEST_HANDS, SURE_Z = 10, 5


def decks_of_cards(hands: NDArray[np.int64]) -> NDArray[np.int64]:
    """Number the separate decks that some `hands` were dealt from, each a row of copies by card.

    Cards that are ever dealt together are of one deck. A card that all sides share is of deck 0,
    and so is one that is always dealt alone.

    >>> hands = [[1, 1, 0, 0, 0], [1, 0, 0, 0, 1], [0, 1, 0, 0, 1]]
    >>> hands += [[0, 0, 1, 1, 0], [0, 0, 1, 0, 1], [0, 0, 0, 1, 1]]
    >>> decks_of_cards(np.array(hands * 100)).tolist()
    [1, 1, 3, 3, 0]
    """
    held = (hands > 0).astype(np.float32)
    together = held.T @ held
    is_own = _shuns_others(together)
    linked = (together > 0) & (np.outer(is_own, is_own) if is_own.any() else True)
    decks = np.arange(len(linked)) + 1
    while (decks != (lowest := np.where(linked, decks, decks[:, None]).min(axis=1))).any():
        decks = lowest
    decks = np.where(linked.sum(axis=1) > 1, decks, 0)
    # A rare card may not show that it shuns the other decks, but is seen with only one.
    for card in np.flatnonzero((decks == 0) & (np.diag(together) >= FEWEST_HANDS)):
        if len(seen_with := set(decks[together[card] > 0]) - {0}) == 1:
            decks[card] = seen_with.pop()
    return decks


def _shuns_others(together: NDArray[np.float32]) -> Bools:
    """Find the cards that are never dealt `together` with far more cards than chance would miss."""
    hands = np.diag(together).astype(float)
    others = ~np.eye(len(hands), dtype=bool)
    expected = np.outer(hands, hands) * others
    expected *= together[others].sum() / max(expected.sum(), 1)
    missed, chance = (expected * (together == 0)).sum(axis=1), np.exp(-expected)
    usual, variance = (expected * chance).sum(axis=1), (expected**2 * chance).sum(axis=1)
    return np.asarray(missed > usual + SURE_Z * (np.sqrt(variance) + 1))


def exchangeable(gram: Floats, cards: int) -> Bools:
    """Find the pairs of cards of which a hand has more of one at the cost of the other.

    That is not so if every hand has a fixed number from each of two piles, such as one hero and
    three items. The games then cannot tell what a hero is worth against an item.

    Args:
        gram: The sums of products of a regression's terms: the copies of each card in a seat's
            hand, and then all that is settled before the deal, such as its seat and side.
        cards: The number of cards.
    """
    sizes, directions = np.linalg.eigh(gram)
    fixed = directions[:cards, sizes <= 1e-10 * sizes.max()]
    products = fixed @ fixed.T
    distances = np.diag(products) + np.diag(products)[:, None] - 2 * products
    return np.asarray(distances < TOLERANCE)


def of_one_side(seen: NDArray[np.int64]) -> Bools:
    """Find the pairs of cards that one side gets, from the copies `seen` by side and card."""
    has = (seen > 0).astype(np.float32)
    return np.asarray(has.T @ has > 0) | np.eye(seen.shape[1], dtype=bool)
