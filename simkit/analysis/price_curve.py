"""The price curve, which says what effect is usual among a card's peers at its price."""

from statistics import NormalDist

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.analysis.card_effects import CardEffects, Floats
from simkit.analysis.intervals import Z

OUT_OF_LINE = frozenset({"strong", "weak"})
FALSE_DISCOVERY_RATE = 0.05
FEWEST_PEERS = 3
PEERS_FOR_A_PARABOLA = 15
# Beyond this, a price is so far from its peers' that the curve there is a guess.
MOST_LEVERAGE = 4
# A card has no say in its peers' curves if it is this far out of line: by this share of the wins,
# and by so many times the median of all the cards. The second is the constant of Tukey's biweight.
WILD_EXCESS, WILD_MEDIANS = 0.16, 4.685 / 0.6745
REFITS = 8


def excess_weights(fit: CardEffects, deck: pl.DataFrame) -> tuple[Floats, NDArray[np.bool_]]:
    """Fit the price curves, giving less say to a card the further it is out of line.

    Args:
        fit: The cards' effects.
        deck: A row for each card of `fit`, with its `price`, `peers` and `expansion`.

    Returns:
        The matrix that turns effects into excesses, and which cards have a curve to be judged by.
    """
    on_curve = fit.known & ~deck["expansion"].to_numpy()
    # A card that the others cannot judge would pull their curves wherever it lies.
    predictable = on_curve & _fit_curves(deck, fit.known, on_curve.astype(float))[1]
    on_curve = predictable if predictable.sum() > FEWEST_PEERS else on_curve
    weights, judged = _fit_curves(deck, fit.known, on_curve.astype(float))
    for _ in range(REFITS if (judged & on_curve).sum() > FEWEST_PEERS + 1 else 0):
        distance = np.abs(weights @ fit.effects[0])
        wild = max(WILD_EXCESS, WILD_MEDIANS * np.median(distance[judged & on_curve]))
        say = np.maximum(1 - (distance / wild) ** 2, 0.01) ** 2
        weights, _ = _fit_curves(deck, fit.known, say * on_curve)
    return weights, judged


def _fit_curves(
    deck: pl.DataFrame, known: NDArray[np.bool_], say: Floats
) -> tuple[Floats, NDArray[np.bool_]]:
    """Return the matrix that turns effects into excesses, and which cards can be judged.

    A card's curve is fitted to its peers, each with the weight in `say`, without the card itself.
    It is a line, a parabola if there are many peers, or a mean if they all have one price.
    """
    price = deck["price"].to_numpy()
    group = deck["peers"].rank("dense").fill_null(0).to_numpy()
    matrix = np.eye(len(deck))
    judged = np.zeros(len(deck), bool)
    for card in np.flatnonzero(known & (group > 0)):
        peers = (say > 0) & (group == group[card])
        peers[card] = False
        if peers.sum() >= FEWEST_PEERS:
            powers, roots = np.vander(price, _terms(price[peers])), np.sqrt(say[peers])
            weights = powers[card] @ np.linalg.pinv(powers[peers] * roots[:, None]) * roots
            matrix[card, peers] = -weights
            judged[card] = weights @ weights <= MOST_LEVERAGE
    return matrix, judged


def curve_through(prices: Floats, effects: Floats) -> np.polynomial.Polynomial:
    """Fit one curve to the `effects` of some peers by their `prices`, to draw it."""
    return np.polynomial.Polynomial.fit(prices, effects, _terms(prices) - 1)


def _terms(prices: Floats) -> int:
    return min(len(set(prices)), 3 if len(prices) >= PEERS_FOR_A_PARABOLA else 2)


def significance_verdicts(excess: Floats, error: Floats, threshold: float) -> list[str | None]:
    """Test whether each of some estimates is beyond a threshold, upward or downward.

    False discoveries are held to 5% by the Benjamini-Hochberg procedure.

    >>> significance_verdicts(np.array([0.1, 0.0, 0.02]), np.full(3, 0.005), threshold=0.02)
    ['strong', 'fair', 'unsure']

    Args:
        excess: The estimates, with NaN for those that are unknown.
        error: Their standard errors.
        threshold: The largest distance from zero that is fair.

    Returns:
        For each estimate, `strong` or `weak` if it is surely beyond the threshold, `fair` if it is
        surely within it, None if it is unknown, and otherwise `unsure`.
    """
    p_values = {
        card: sum(
            NormalDist(edge, max(error[card], 1e-12)).cdf(-abs(excess[card]))
            for edge in (-threshold, threshold)
        )
        for card in np.flatnonzero(~np.isnan(excess))
    }
    significant = [
        p_value
        for rank, p_value in enumerate(sorted(p_values.values()), 1)
        if p_value <= FALSE_DISCOVERY_RATE * rank / len(p_values)
    ]
    verdicts: list[str | None] = [None] * len(excess)
    for card, p_value in p_values.items():
        if significant and p_value <= significant[-1]:
            verdicts[card] = "strong" if excess[card] > 0 else "weak"
        else:
            verdicts[card] = "fair" if abs(excess[card]) + Z * error[card] < threshold else "unsure"
    return verdicts
