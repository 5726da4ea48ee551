"""Judging cards by how far their dealt effect is from what their price predicts."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.analysis.dealt_effect import DealtEffects, Floats
from simkit.analysis.intervals import Z

OUT_OF_LINE = frozenset({"strong", "weak"})
FALSE_DISCOVERIES = 0.05
FEWEST_PEERS = 3
PEERS_FOR_A_BEND = 15
MOST_SET_ASIDE = 10
# Beyond this, a price is so far from its peers' that the curve there is a guess.
MOST_LEVERAGE = 4


class Judgement(NamedTuple):
    over_curve: Floats  # the matrix that turns dealt effects into excesses
    judged: NDArray[np.bool_]
    verdicts: list[str | None]


def judge(fit: DealtEffects, deck: pl.DataFrame, threshold: float) -> Judgement:
    """A wild card would bend its peers' curves, so the clearest are set aside one by one."""
    on_curve = fit.known & ~deck["expansion"].to_numpy()
    # A card that the others cannot judge would pull their curves wherever it lies.
    near = on_curve & _over_the_curve(deck, fit.known, on_curve)[1]
    on_curve = near if near.sum() > FEWEST_PEERS else on_curve
    most = min(int((on_curve & deck["peers"].is_not_null().to_numpy()).sum()) // 4, MOST_SET_ASIDE)
    for _ in range(most + 1):
        over_curve, judged = _over_the_curve(deck, fit.known, on_curve)
        excess, error = fit.estimates(over_curve, judged, "win_share")
        verdicts = verdicts_on(excess, error, threshold)
        wild = on_curve & np.array([verdict in OUT_OF_LINE for verdict in verdicts])
        if not wild.any():
            break
        on_curve[np.argmax(np.where(wild, np.abs(excess) / np.maximum(error, 1e-12), 0))] = False
    return Judgement(over_curve, judged, verdicts)


def never_fair(verdicts: list[str | None]) -> list[str | None]:
    """Withdraw the verdict `fair`, for games in which any card would look fair.

    Args:
        verdicts: One for each card.

    Returns:
        The same, with `unsure` in place of `fair`.
    """
    return ["unsure" if verdict == "fair" else verdict for verdict in verdicts]


def _over_the_curve(
    deck: pl.DataFrame, known: NDArray[np.bool_], on_curve: NDArray[np.bool_]
) -> tuple[Floats, NDArray[np.bool_]]:
    """A card's curve is fitted without it: a line, a parabola for many peers, or just a mean."""
    price = deck["price"].to_numpy()
    group = deck["peers"].rank("dense").fill_null(0).to_numpy()
    over_curve = np.eye(len(deck))
    judged = np.zeros(len(deck), bool)
    for card in np.flatnonzero(known & (group > 0)):
        peers = on_curve & (group == group[card])
        peers[card] = False
        if peers.sum() >= FEWEST_PEERS:
            terms = min(len(set(price[peers])), 3 if peers.sum() >= PEERS_FOR_A_BEND else 2)
            powers = np.vander(price, terms)
            weights = powers[card] @ np.linalg.pinv(powers[peers])
            over_curve[card, peers] = -weights
            judged[card] = weights @ weights <= MOST_LEVERAGE
    return over_curve, judged


def verdicts_on(excess: Floats, error: Floats, threshold: float) -> list[str | None]:
    """Tests 'the excess is within the threshold', with Benjamini and Hochberg's correction."""
    chances = {
        card: sum(
            NormalDist(edge, max(error[card], 1e-12)).cdf(-abs(excess[card]))
            for edge in (-threshold, threshold)
        )
        for card in np.flatnonzero(~np.isnan(excess))
    }
    passing = [
        chance
        for rank, chance in enumerate(sorted(chances.values()), 1)
        if chance <= FALSE_DISCOVERIES * rank / len(chances)
    ]
    verdicts: list[str | None] = [None] * len(excess)
    for card, chance in chances.items():
        if passing and chance <= passing[-1]:
            verdicts[card] = "strong" if excess[card] > 0 else "weak"
        else:
            verdicts[card] = "fair" if abs(excess[card]) + Z * error[card] < threshold else "unsure"
    return verdicts
