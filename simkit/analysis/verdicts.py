"""Measuring and judging the cards of one variant at one party."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.analysis.card_effects import CardEffects, Floats
from simkit.analysis.card_features import features_of
from simkit.analysis.dealt_effect import dealt_effects
from simkit.analysis.endings import all_endings, with_draws
from simkit.analysis.leads import with_leads
from simkit.analysis.lopsided import lopsided, win_variance_ratio
from simkit.analysis.mixture import Mixture
from simkit.analysis.outcomes import with_score_as_wins
from simkit.analysis.price_curve import excess_weights
from simkit.analysis.shared_evidence import SharedEvidence
from simkit.analysis.take_effect import take_effects
from simkit.analysis.threshold import threshold_for
from simkit.plan.rounds import Measure

# The share of cards that are taken to be unlike their peers, in points and in wins beyond that.
LONE_IN_POINTS, LONE_IN_WINS = 0.08, 0.005
# What an interval leaves out at each end. It is less than 2.5%, to allow for looking at the cards
# again and again, and for a model that is never quite right.
TAIL = 0.02
ONE_SIDED_Z = NormalDist().inv_cdf(0.95)
EFFECTS = {"dealt": dealt_effects, "taken": take_effects}


class Estimates(NamedTuple):
    """A figure for each card, with the ends of its 95% interval. All are NaN if it is unknown."""

    value: Floats
    low: Floats
    high: Floats

    def columns(self, name: str) -> list[pl.Series]:
        """Return the three as columns called `name`, `NAME_low` and `NAME_high`."""
        names = (name, f"{name}_low", f"{name}_high")
        return [pl.Series(*column, nan_to_null=True) for column in zip(names, self, strict=True)]


@dataclass(frozen=True)
class Judgement:
    """How the cards of a deck compare with their price curves.

    Attributes:
        fit: Each card's effect, from its own games alone.
        excess_weights: The matrix that turns those effects into excesses.
        judged: For each card, whether its peers give it a curve to be judged by.
        excess: Each card's excess in wins, with the evidence of like cards.
        excess_points: The same in points.
        threshold: The excess beyond which a card is strong or weak at this party.
        can_be_fair: False where skill or draws decide so much that any card would look fair.
    """

    fit: CardEffects
    excess_weights: Floats
    judged: NDArray[np.bool_]
    excess: Estimates
    excess_points: Estimates
    threshold: float
    can_be_fair: bool

    @property
    def verdicts(self) -> list[str | None]:
        """For each card, `strong`, `weak`, `fair` or `unsure`, or None if it is not judged."""
        return [
            self._verdict(low, high) if judged else None
            for judged, _, low, high in zip(self.judged, *self.excess, strict=True)
        ]

    def _verdict(self, low: float, high: float) -> str:
        if low > self.threshold:
            return "strong"
        if high < -self.threshold:
            return "weak"
        is_within = -self.threshold < low and high < self.threshold
        return "fair" if is_within and self.can_be_fair else "unsure"


def players_seats(results: pl.DataFrame) -> pl.DataFrame:
    """Return the players' rows of `results`, with all the columns that `judge_cards` needs."""
    seats = with_draws(with_leads(results)).with_columns(win_variance_ratio(results))
    return with_score_as_wins(seats).filter(~pl.col("is_automata"))


def judge_cards(
    games: pl.DataFrame,
    events: pl.DataFrame,
    deck: pl.DataFrame,
    threshold: float,
    measure: Measure = "dealt",
    bot: str | None = None,
) -> Judgement:
    """Measure each card's effect, and judge it by its excess: that less what its price predicts.

    Args:
        games: The `players_seats` of one variant and party.
        events: The cards that were dealt or, for the measure "taken", the forced choices.
        deck: A row for each card that is in that variant's deck.
        threshold: The excess beyond which a card is strong or weak between two players.
        measure: Which effect to judge by.
        bot: The bot whose seats alone to measure. Left out, all seats count.

    Returns:
        The figures and verdicts, with the cards in the order of `deck`.
    """
    fit = EFFECTS[measure](games, events, deck, bot)
    weights, judged = excess_weights(fit, deck)
    if measure == "taken":
        # The card that a bot would take anyway has no effect, so no price may ask for more.
        asks_too_much = fit.effects[0] > weights @ fit.effects[0]
        weights = np.where(asks_too_much[:, None], np.eye(len(deck)), weights)
    at_party = threshold_for(games, threshold)
    excess = points = Estimates(*np.full((3, len(deck)), np.nan))
    if judged.any():
        # The margin has less luck in it than the win has, and the rest differs little by card.
        in_points = _share_evidence(fit, deck, weights, 1, LONE_IN_POINTS)
        rest = _share_evidence(fit, deck, weights, 2, LONE_IN_WINS)
        excess = _estimates(in_points.times(fit.outcomes.wins_per_point).plus(rest), fit, judged)
        points = _estimates(in_points, fit, judged)
        # Like cards cannot vouch for a card whose own games would not show if it were a lone one.
        is_rough = fit.estimates(weights, judged, "win_share")[1] > at_party / 2
        excess = _stretched(excess, *fit.estimates(weights, is_rough, "win_share"))
        points = _stretched(points, *fit.estimates(weights, is_rough, "margin"))
    own = games.filter(bot=bot) if bot else games
    can_be_fair = not (own.select(lopsided()).item() or all_endings(own)["inconclusive"])
    return Judgement(fit, weights, judged, excess, points, at_party, can_be_fair)


def _share_evidence(
    fit: CardEffects, deck: pl.DataFrame, weights: Floats, outcome: int, lone_share: float
) -> Mixture:
    """Return the excess in one of the outcomes, for each card whose effect is known."""
    known = np.ix_(fit.known, fit.known)
    evidence = SharedEvidence(
        fit.effects[outcome][fit.known],
        fit.covariances[outcome][known],
        features_of(deck.filter(fit.known)),
        fit.outcomes.deviations[outcome],
        lone_share,
    )
    return evidence.estimate(weights[known])


def _estimates(mixture: Mixture, fit: CardEffects, judged: NDArray[np.bool_]) -> Estimates:
    low, high = mixture.quantile(TAIL), mixture.quantile(1 - TAIL)
    figures = np.zeros((3, len(judged)))
    figures[:, fit.known] = np.round([mixture.mean().clip(low, high), low, high], 9)
    return Estimates(*np.where(judged, figures, np.nan))


def _stretched(shared: Estimates, own: Floats, error: Floats) -> Estimates:
    """Stretch the `shared` intervals to hold what each card's `own` estimate, if any, allows."""
    is_kept = np.isnan(own) | np.isnan(shared.value)
    low = np.where(is_kept, shared.low, np.minimum(shared.low, own - ONE_SIDED_Z * error))
    high = np.where(is_kept, shared.high, np.maximum(shared.high, own + ONE_SIDED_Z * error))
    return Estimates(shared.value, low.round(9), high.round(9))
