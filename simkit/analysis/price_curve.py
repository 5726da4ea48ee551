"""Judging cards by how far their dealt effect is from what their price predicts."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.analysis.dealt_effect import DealtEffects, Floats
from simkit.analysis.intervals import Z

OUT_OF_LINE = frozenset({"strong", "weak"})
FALSE_DISCOVERY_RATE = 0.05
FEWEST_PEERS = 3
PEERS_FOR_A_PARABOLA = 15
MOST_OUTLIERS = 10
# Beyond this, a price is so far from its peers' that the curve there is a guess.
MOST_LEVERAGE = 4


class Judgement(NamedTuple):
    """How the cards of a deck compare with their price curves.

    Attributes:
        excess_weights: The matrix that turns dealt effects into excesses.
        judged: For each card, whether its peers give it a curve to be judged by.
        verdicts: For each card, `strong`, `weak`, `fair` or `unsure`, or None if it is not judged.
    """

    excess_weights: Floats
    judged: NDArray[np.bool_]
    verdicts: list[str | None]


def judge(fit: DealtEffects, deck: pl.DataFrame, threshold: float) -> Judgement:
    """Judge each card by its excess, which is its dealt effect minus what its price predicts.

    A card that is far out of line would bend its peers' curves, so the clearest such cards are left
    out of the curves one by one.

    Args:
        fit: The dealt effects.
        deck: A row for each card of `fit`, with its `price`, `peers` and `expansion`.
        threshold: The excess beyond which a card is strong or weak.

    Returns:
        The verdicts, and the weights that give the excesses.
    """
    on_curve = fit.known & ~deck["expansion"].to_numpy()
    # A card that the others cannot judge would pull their curves wherever it lies.
    predictable = on_curve & _excess_weights(deck, fit.known, on_curve)[1]
    on_curve = predictable if predictable.sum() > FEWEST_PEERS else on_curve
    most_outliers = min(
        int((on_curve & deck["peers"].is_not_null().to_numpy()).sum()) // 4, MOST_OUTLIERS
    )
    for _ in range(most_outliers + 1):
        excess_weights, judged = _excess_weights(deck, fit.known, on_curve)
        excess, error = fit.estimates(excess_weights, judged, "win_share")
        verdicts = significance_verdicts(excess, error, threshold)
        outliers = on_curve & np.array([verdict in OUT_OF_LINE for verdict in verdicts])
        if not outliers.any():
            break
        on_curve[np.argmax(np.where(outliers, np.abs(excess) / np.maximum(error, 1e-12), 0))] = (
            False
        )
    return Judgement(excess_weights, judged, verdicts)


def never_fair(verdicts: list[str | None]) -> list[str | None]:
    """Withdraw the verdict `fair`, for games in which any card would look fair.

    Args:
        verdicts: One for each card.

    Returns:
        The same, with `unsure` in place of `fair`.
    """
    return ["unsure" if verdict == "fair" else verdict for verdict in verdicts]


def _excess_weights(
    deck: pl.DataFrame, known: NDArray[np.bool_], on_curve: NDArray[np.bool_]
) -> tuple[Floats, NDArray[np.bool_]]:
    """Return the matrix that turns dealt effects into excesses, and which cards can be judged.

    A card's curve is fitted to its peers that are `on_curve`, without the card itself. It is a
    line, a parabola if there are many peers, or a mean if they all have one price.
    """
    price = deck["price"].to_numpy()
    group = deck["peers"].rank("dense").fill_null(0).to_numpy()
    excess_weights = np.eye(len(deck))
    judged = np.zeros(len(deck), bool)
    for card in np.flatnonzero(known & (group > 0)):
        peers = on_curve & (group == group[card])
        peers[card] = False
        if peers.sum() >= FEWEST_PEERS:
            terms = min(len(set(price[peers])), 3 if peers.sum() >= PEERS_FOR_A_PARABOLA else 2)
            powers = np.vander(price, terms)
            weights = powers[card] @ np.linalg.pinv(powers[peers])
            excess_weights[card, peers] = -weights
            judged[card] = weights @ weights <= MOST_LEVERAGE
    return excess_weights, judged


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
