"""The price curve, which says what effect is usual among a card's peers at its price."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.cards.deck import FEWEST_PEERS, are_peers
from simkit.cards.measures.effects import CardEffects
from simkit.stats.intervals import Floats

PEERS_FOR_A_PARABOLA = 15
# Beyond this, a price is so far from its peers' that the curve there is a guess.
MOST_LEVERAGE = 4
# If one peer sets a card's curve by itself, nothing tells which of the two is out of line.
MOST_FROM_ONE = 0.9
PEERS_FOR_EACH_TERM = 3  # for the parts of a price to be fitted one by one
# A card has no say in its peers' curves if it is this far out of line: by a share of the wins, and
# by so many times the median of all the cards, which is the constant of Tukey's biweight. The share
# grows with the number of its peers, as one of many cannot bend their curve so much.
WILD_EXCESSES, WILD_EXCESS_PER_PEER, WILD_MEDIANS = (0.08, 0.16), 0.0125, 4.685 / 0.6745
MOST_SET_ASIDE, REFITS, LEAST_SAY = 3, 4, 1e-4


def excess_weights(fit: CardEffects, deck: pl.DataFrame) -> tuple[Floats, NDArray[np.bool_]]:
    """Fit the price curves, giving less say to a card the further it is out of line.

    Args:
        fit: The cards' effects.
        deck: A row for each card of `fit`, with its `price`, `prices`, `peers` and `expansion`.

    Returns:
        The matrix that turns effects into excesses, and which cards have a curve to be judged by.
    """
    curves = _Curves(fit, deck)
    on_curve = fit.known & ~deck["expansion"].to_numpy()
    # A card that the others cannot judge would pull their curves wherever it lies.
    predictable = on_curve & curves.fit(on_curve.astype(float))[1]
    on_curve = predictable if predictable.sum() > FEWEST_PEERS else on_curve
    weights, judged = curves.fit(on_curve.astype(float))
    scatter = judged & on_curve
    if not scatter.any():
        return weights, judged
    # Among few peers, one wild card puts all the others out of line, and so would hide itself.
    say = on_curve.astype(float)
    for _ in range(min(MOST_SET_ASIDE, scatter.sum() // (FEWEST_PEERS + 1))):
        surprise = np.abs(weights @ fit.effects[0]) / np.linalg.norm(weights, axis=1)
        say[np.where(scatter & (say == 1), surprise, -1).argmax()] = LEAST_SAY
        weights, _ = curves.fit(say)
    excess, error = fit.estimates(weights, scatter, "win_share")
    usual = max(np.median(np.abs(excess[scatter])), 0.6745 * np.median(error[scatter]))
    least_wild = np.clip(WILD_EXCESS_PER_PEER * curves.peers.sum(axis=1), *WILD_EXCESSES)
    wild = np.maximum(least_wild, WILD_MEDIANS * usual)
    for _ in range(REFITS):
        say = np.maximum(1 - (weights @ fit.effects[0] / wild) ** 2, 0) ** 2
        weights, _ = curves.fit(say.clip(LEAST_SAY) * on_curve)
    return weights, judged


class _Curves:
    """Fits each card's curve to those of its peers that a seat could have got in its place."""

    def __init__(self, fit: CardEffects, deck: pl.DataFrame) -> None:
        self.peers = are_peers(deck) & fit.alternatives & fit.known[:, None]
        self._price = deck["price"].to_numpy()
        parts = [(prices or [])[1:] for prices in deck["prices"].to_list()]
        width = max(map(len, parts))
        self._parts = np.array([each or [0] * width for each in parts], float)

    def fit(self, say: Floats) -> tuple[Floats, NDArray[np.bool_]]:
        """Return the matrix that turns effects into excesses, and which cards can be judged.

        Each peer has the weight in `say`. The curve is a line, a parabola if there are many peers,
        or a mean if they all have one price.
        """
        matrix = np.eye(len(say))
        judged = np.zeros(len(say), bool)
        for card, peers in enumerate(self.peers & (say > 0)):
            if peers.sum() >= FEWEST_PEERS:
                terms, roots = self._terms(peers), np.sqrt(say[peers])
                weights = terms[card] @ np.linalg.pinv(terms[peers] * roots[:, None]) * roots
                matrix[card, peers] = -weights
                judged[card] = weights @ weights <= MOST_LEVERAGE and weights.max() <= MOST_FROM_ONE
        return matrix, judged

    def _terms(self, peers: NDArray[np.bool_]) -> Floats:
        powers = np.vander(self._price, _terms(self._price[peers]))
        with_parts = np.c_[powers, self._parts]
        is_enough = peers.sum() >= PEERS_FOR_EACH_TERM * with_parts.shape[1]
        return with_parts if is_enough and self._parts.size else powers


def curve_through(prices: Floats, effects: Floats) -> np.polynomial.Polynomial:
    """Fit one curve to the `effects` of some peers by their `prices`, to draw it."""
    return np.polynomial.Polynomial.fit(prices, effects, _terms(prices) - 1)


def _terms(prices: Floats) -> int:
    return min(len(set(prices)), 3 if len(prices) >= PEERS_FOR_A_PARABOLA else 2)
