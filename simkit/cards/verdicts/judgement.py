"""Where a verdict is made: the cards of one variant and party, against their price curves."""

from collections.abc import Sequence
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.cards.measures.dealt import dealt_effects
from simkit.cards.measures.effects import CardEffects
from simkit.cards.measures.evidence import Evidence
from simkit.cards.measures.taken import take_effects
from simkit.cards.verdicts.like_cards import features_of
from simkit.cards.verdicts.price_curve import excess_weights
from simkit.figures.endings import all_endings, lopsided, with_draws, with_win_variance_ratio
from simkit.figures.outcomes import threshold_for, with_leads, with_score_as_wins
from simkit.stats.intervals import Floats, Z
from simkit.stats.mixture import Mixture
from simkit.stats.shared_evidence import Features, SharedEvidence
from simkit.store.parts import Parts, Rows

# The share of cards that are taken to be unlike their peers, in points and in wins beyond that.
LONE_IN_POINTS, LONE_IN_WINS = 0.08, 0.005
# What an interval leaves out at each end. It is less than 2.5%, to allow for looking at the cards
# again and again, and for a model that is never quite right.
TAIL = 0.02
LITTLE_DRAWN = 0.25  # of the copies that a player was not dealt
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


class Judgement:
    """How the cards of one variant compare with their price curves at one party.

    Args:
        evidence: What the cards are judged by.
        games: The `players_seats` of that variant and party.
        threshold: The excess beyond which a card is strong or weak between two players.
        bot: The bot whose seats alone to measure. Left out, all seats count.

    Attributes:
        evidence: As above.
        games: Those of the seats above that count.
        setting: The first of their rows, with the variant, the party and a bot.
        deck: A row for each card, in the order of all the figures.
        fit: Each card's effect, from its own games alone.
        excess_weights: The matrix that turns those effects into excesses.
        has_curve: For each card, whether its peers give it a curve to be judged by.
        threshold: The excess beyond which a card is strong or weak at this party.
        ended: The `all_endings` of the games.
        inconclusive: Whether nearly all of them were drawn or capped.
        lopsided: Whether skill alone decided too many of them.
        can_be_fair: False where skill or draws decide so much that any card would look fair.
    """

    def __init__(
        self, evidence: Evidence, games: Parts, threshold: float, bot: str | None = None
    ) -> None:
        self.evidence, self.games = evidence, games.filter(bot=bot) if bot else games
        self.setting = self.games.first_part().row(0, named=True)
        self.deck = evidence.deck_in(self.setting["variant"])
        self.fit = EFFECTS[evidence.measure](games, evidence.events, self.deck, bot)
        self.excess_weights, self.has_curve = excess_weights(self.fit, self.deck)
        self.threshold = threshold_for(games.first_part(), threshold)
        drawn = evidence.drawn_per_step and evidence.drawn_per_step * _mean_decisions(games)
        self._share_shown = 1 - drawn if drawn > LITTLE_DRAWN else 1.0
        self.ended = all_endings(self.games)
        self.inconclusive = bool(self.ended["inconclusive"])
        self.lopsided = bool(lopsided(self.games).item())
        self.can_be_fair = not (self.lopsided or self.inconclusive)

    @property
    def is_measured(self) -> NDArray[np.bool_]:
        """For each card, whether its effect is known and means something."""
        reason = pl.col("no_verdict")
        is_allowed = self.deck.select(reason.is_null() | (reason == "unequal")).to_series()
        has_alternative = (self.fit.alternatives & self.fit.known).sum(axis=1) > 1
        return np.asarray(self.fit.known & has_alternative & is_allowed.to_numpy())

    @cached_property
    def judged(self) -> NDArray[np.bool_]:
        """For each card, whether it has a curve, and a verdict that its measure can support."""
        return np.asarray(self.has_curve & [reason is None for reason in self.withheld])

    @property
    def excess(self) -> Estimates:
        """Each judged card's excess in wins, with the evidence of like cards."""
        return Estimates(*np.where(self.judged, self._shared[0], np.nan))

    @property
    def excess_points(self) -> Estimates:
        """The same in points."""
        return Estimates(*np.where(self.judged, self._shared[1], np.nan))

    @property
    def verdicts(self) -> list[str | None]:
        """For each card, `strong`, `weak`, `fair` or `unsure`, or None if it is not judged."""
        return [
            verdict_on(low, high, self.threshold, self.can_be_fair) if judged else None
            for judged, _, low, high in zip(self.judged, *self.excess, strict=True)
        ]

    @cached_property
    def withheld(self) -> list[str | None]:
        """For each card, the reason why its measure cannot support the verdict that it gives.

        Forcing a card that the bot takes anyway changes nothing, however good the card is, and so
        does dealing one that would be drawn anyway. And a cheap card that does little harm lies
        above the curve, without being any good.
        """
        _, low, high = self._shared[0]
        effect, error = self.fit.estimates(np.eye(len(self.deck)), self.has_curve, "win_share")
        guards = self.deck.select(pl.col("bought", "often_taken", "always_taken").fill_null(False))
        bought, often_taken, always_taken = guards.to_numpy().T
        is_strong, is_weak = low > self.threshold, high < -self.threshold
        is_taken_anyway = (often_taken & is_weak) | (always_taken & ~is_strong & self.has_curve)
        is_no_gain = bought & is_strong & (effect - Z * error <= 0)
        furthest = np.maximum(high, -low)
        only_seems_fair = (self._share_shown * self.threshold <= furthest) & (
            furthest < self.threshold
        )
        reasons = {
            "taken anyway": is_taken_anyway | (is_no_gain & often_taken),
            "no gain": is_no_gain,
            "drawn anyway": only_seems_fair,
        }
        return [
            reason or None for reason in np.select([*reasons.values()], [*reasons], "").tolist()
        ]

    def weights(self, figure: str, cards: Sequence[str]) -> tuple[Floats, NDArray[np.bool_]]:
        """Return the matrix that turns the effects into a figure for some cards.

        Args:
            figure: One of `win_edge`, `worth` and `excess`.
            cards: The names of the cards. They need not be in this variant.

        Returns:
            The matrix, with a row for each card, and whether each card's figure is known.
        """
        weights, known = np.eye(len(self.deck)), self.is_measured
        if figure == "worth":
            weights = self.fit.against_average(self.deck["copies"].to_numpy())
        elif figure == "excess":
            weights, known = self.excess_weights, self.has_curve
        places = {card: place for place, card in enumerate(self.deck["card"])}
        rows = [places.get(card, 0) for card in cards]
        return weights[rows], known[rows] & np.isin(cards, [*places])

    def own_estimates(self, figure: str, cards: Sequence[str]) -> tuple[Floats, Floats]:
        """Return `figure` for each of `cards` by its own games, or NaN, and the standard errors."""
        return self.fit.estimates(*self.weights(figure, cards), "win_share")

    @cached_property
    def _shared(self) -> tuple[Estimates, Estimates]:
        """The excess of each card that has a curve, in wins and in points."""
        fit, weights, shown = self.fit, self.excess_weights, self.has_curve
        if not shown.any():
            unknown = Estimates(*np.full((3, len(shown)), np.nan))
            return unknown, unknown
        pools = pl.format("{} {}", "peers", pl.Series(fit.pools))
        features = features_of(self.deck.with_columns(peers=pools).filter(fit.known))
        # The margin has less luck in it than the win has, and the rest differs little by card.
        in_points = _share_evidence(fit, features, weights, 1, LONE_IN_POINTS)
        rest = _share_evidence(fit, features, weights, 2, LONE_IN_WINS)
        in_wins = in_points.times(fit.outcomes.wins_per_point).plus(rest)
        # Like cards cannot vouch for a card, as it may be a lone one.
        return (
            _stretched(
                _estimates(in_wins, fit, shown), *fit.estimates(weights, shown, "win_share")
            ),
            _stretched(_estimates(in_points, fit, shown), *fit.estimates(weights, shown, "margin")),
        )


def verdict_on(low: float, high: float, threshold: float, can_be_fair: bool = True) -> str:
    """Return the verdict on an excess from `low` to `high`, by `threshold`.

    Unless it `can_be_fair`, an excess within the threshold is unsure.
    """
    if low > threshold:
        return "strong"
    if high < -threshold:
        return "weak"
    return "fair" if -threshold < low and high < threshold and can_be_fair else "unsure"


def players_seats(results: Rows) -> Parts:
    """Return the players' rows of `results`, with all the columns that a `Judgement` needs."""
    seats = with_win_variance_ratio(Parts.of(results)).map(with_leads).map(with_draws)
    return with_score_as_wins(seats).filter(~pl.col("is_automata"))


def _mean_decisions(games: Parts) -> float:
    sums = games.totals([], decisions=pl.col("decisions").cast(pl.Int64).sum(), seats=pl.len())
    return float(sums["decisions"].item() / sums["seats"].item())


def _share_evidence(
    fit: CardEffects, features: Features, weights: Floats, outcome: int, lone_share: float
) -> Mixture:
    """Return the excess in one of the outcomes, for each card whose effect is known."""
    known = np.ix_(fit.known, fit.known)
    evidence = SharedEvidence(
        fit.effects[outcome][fit.known],
        fit.covariances[outcome][known],
        features,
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
    """Stretch the `shared` intervals to hold what each card's `own` estimate allows.

    A lone card's shared interval errs toward the others, so only its far end needs the guard. That
    end then leaves out 5%, and the interval covers whatever the truth is (Pratt, 1963).
    """
    low = np.minimum(shared.low, own - ONE_SIDED_Z * error)
    high = np.maximum(shared.high, own + ONE_SIDED_Z * error)
    return Estimates(shared.value, low.round(9), high.round(9))
