"""Fitting the Bradley-Terry model: the chance of a win is logistic in a sum of abilities."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.dealt_effect import Floats

MOST_STEPS = 100


class Fit(NamedTuple):
    abilities: Floats  # natural logarithms of odds
    errors: Floats


def fit(
    terms: Floats,
    kinds: NDArray[np.int64],
    wins: Floats,
    clusters: NDArray[np.int64] | None = None,
    prior: float = 0.0,
) -> Fit:
    """Each game is of a kind, whose row of `terms` says which abilities add and which subtract.

    `prior` is the precision of a normal prior round zero. Games of one cluster may depend on one
    another; with no clusters, all are independent.
    """
    played = np.bincount(kinds, minlength=len(terms))
    won = np.bincount(kinds, wins, minlength=len(terms))
    ridge = prior * np.eye(terms.shape[1])
    abilities = np.zeros(terms.shape[1])
    for _ in range(MOST_STEPS):
        chances = 1 / (1 + np.exp(-terms @ abilities))
        inverse = np.linalg.inv((terms.T * played * chances * (1 - chances)) @ terms + ridge)
        step = inverse @ (terms.T @ (won - played * chances) - ridge @ abilities)
        abilities += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-10:
            break
    if clusters is None:
        return Fit(abilities, np.sqrt(np.diag(inverse)))
    residuals = wins - chances[kinds]
    scores = np.array([np.bincount(clusters, term[kinds] * residuals) for term in terms.T])
    # One deal's worth of the model's own doubt is added, so that a few like results cannot feign
    # certainty. It fades as the deals mount up.
    count = scores.shape[1]
    spread = scores @ scores.T * count / max(count - 1, 1) + ridge + np.linalg.inv(inverse) / count
    return Fit(abilities, np.sqrt(np.diag(inverse @ spread @ inverse)))
