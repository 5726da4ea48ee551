"""Which cards chance could have given a seat in place of one another."""

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.card_effects import Floats

Bools = NDArray[np.bool_]
TOLERANCE = 1e-5


def decks_of_cards(hands: NDArray[np.int64]) -> NDArray[np.int64]:
    """Number the separate decks that some `hands` were dealt from, each a row of copies by card.

    Cards that are ever dealt together are of one deck. Those that never are count as one more.

    >>> decks_of_cards(np.array([[1, 1, 0, 0, 0], [0, 0, 1, 1, 0], [0, 0, 0, 1, 1]])).tolist()
    [1, 1, 3, 3, 3]
    """
    held = (hands > 0).astype(np.float32)
    together = held.T @ held > 0
    decks = np.arange(len(together)) + 1
    while not np.array_equal(
        decks, lowest := np.where(together, decks, decks[:, None]).min(axis=1)
    ):
        decks = lowest
    return np.where(together.sum(axis=1) > 1, decks, 0)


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
