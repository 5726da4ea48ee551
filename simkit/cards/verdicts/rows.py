"""The figures and the verdict of each card, as the rows of the topic `cards`."""

from typing import Any

import numpy as np
import polars as pl

from simkit.cards.deck import FEWEST_PEERS, are_peers
from simkit.cards.measures.effects import EFFECT_COLUMNS
from simkit.cards.measures.guards import BASIC_REASONS
from simkit.cards.verdicts.judgement import Judgement
from simkit.figures.outcomes import GROUP, GROUP_SCHEMA
from simkit.stats.intervals import Floats, Z
from simkit.stats.significance import OUT_OF_LINE

EXCESS_COLUMNS = (
    ("excess", "excess_low", "excess_high"),
    ("excess_points", "excess_points_low", "excess_points_high"),
)
WORTH_COLUMNS = (
    ("worth", "worth_low", "worth_high"),
    ("worth_points", "worth_points_low", "worth_points_high"),
)
FIGURES = [name for names in (*EFFECT_COLUMNS, *EXCESS_COLUMNS, *WORTH_COLUMNS) for name in names]
_COLUMNS: dict[str, Any] = (
    GROUP_SCHEMA
    | {"bot": pl.String, "card": pl.String, "measure": pl.String}
    | dict.fromkeys([*FIGURES, "threshold", "threshold_points"], pl.Float64)
    | {"verdict": pl.String, "settled": pl.Boolean, "no_verdict": pl.String}
    | {"basic": pl.Boolean, "has_price": pl.Boolean}
    | {"deals_dealt": pl.Int64, "games": pl.Int64, "games_to_settle": pl.Int64}
    | {"lopsided": pl.Boolean, "passed_on": pl.Boolean, "note": pl.String}
    | {"drawn": pl.Int64, "capped": pl.Int64, "inconclusive": pl.Boolean}
)
CARD_SCHEMA = pl.Schema(_COLUMNS)
LEAST_WINS_PER_POINT = 1e-6  # below this, the points have nothing to do with winning
# A card that should have come up in this many deals, and came up in none, never does.
DEALS_TO_RULE_OUT_CHANCE = 20


def card_rows(judgement: Judgement) -> pl.DataFrame:
    """Return a row of `CARD_SCHEMA` for each card of `judgement`."""
    ended, measure = judgement.ended, judgement.evidence.measure
    deck, fit, threshold = judgement.deck, judgement.fit, judgement.threshold
    seats, deals = judgement.games.totals([], seats=pl.len(), deals=pl.n_unique("deal")).row(0)
    copies = deck["copies"].to_numpy() if measure == "dealt" else np.ones(len(deck))
    in_all = fit.deals.sum() or (seats if measure == "dealt" else 0)
    expected_deals = pl.Series(copies / copies.sum() * in_all)
    reasons = _reasons_for_no_verdict(judgement, expected_deals.to_numpy())
    waiting = reasons.is_null().to_numpy() & ~judgement.judged
    is_measured = judgement.is_measured & np.array([not each for each in judgement.withheld])
    has_worth = is_measured & ~waiting
    # With no estimate yet: the games in which a card comes up often enough to see the threshold.
    per_deal = (expected_deals / deals).replace(0, None)
    games_without_estimate = (Z / 2 / threshold) ** 2 / per_deal
    against_average = fit.against_average(deck["copies"].to_numpy())
    wins_per_point = fit.outcomes.wins_per_point
    verdict = pl.col("verdict")
    # An interval that is no wider than the threshold puts a card on the line.
    gap = (pl.col("excess").abs() - threshold).abs().clip(threshold / 2)
    shrink = (width() / 2 / gap).clip(1.2)
    return (
        deck.with_columns(
            *fit.columns(np.eye(len(deck)), is_measured, *EFFECT_COLUMNS),
            *fit.columns(against_average, has_worth, *WORTH_COLUMNS),
            *judgement.excess.columns("excess"),
            *judgement.excess_points.columns("excess_points"),
            *(pl.lit(judgement.setting[key]).alias(key) for key in (*GROUP, "bot")),
            measure=pl.lit(measure),
            threshold=threshold,
            threshold_points=threshold / wins_per_point
            if wins_per_point > LEAST_WINS_PER_POINT
            else None,
            verdict=pl.when(pl.Series(waiting))
            .then(pl.lit("unsure"))
            .otherwise(pl.Series(judgement.verdicts, dtype=pl.String)),
            no_verdict=reasons,
            basic=reasons.is_in(BASIC_REASONS).fill_null(False),
            has_price=pl.col("price").n_unique().over("peers") > 1,
            deals_dealt=pl.Series(fit.deals),
            lopsided=judgement.lopsided,
            passed_on=(reasons == "passed on").any(),
            **ended,
        )
        .with_columns(
            settled=(verdict != "unsure").fill_null(False)
            | ((width() <= threshold).fill_null(False) & judgement.can_be_fair)
        )
        .with_columns(
            games_to_settle=pl.when(verdict == "unsure", ~pl.col("settled"), judgement.can_be_fair)
            .then((ended["games"] * shrink**2).fill_null(games_without_estimate))
            .round_sig_figs(2)
        )
        .select(CARD_SCHEMA.names())
        .cast(CARD_SCHEMA)
    )


def _reasons_for_no_verdict(judgement: Judgement, expected_deals: Floats) -> pl.Series:
    """Return for each card why no number of games would give it a verdict, or else null."""
    deck, fit = judgement.deck, judgement.fit
    never_seen = (fit.deals == 0) & (expected_deals >= DEALS_TO_RULE_OUT_CHANCE)
    seldom_seen = ~fit.known & ~never_seen
    # Until a card has come up often enough, it may turn out to be a peer of any in its group.
    may_be_peers = are_peers(deck) & ~never_seen & ~deck["expansion"].to_numpy()
    may_be_peers &= fit.alternatives | seldom_seen | seldom_seen[:, None]
    is_waiting = seldom_seen | (may_be_peers & seldom_seen).any(axis=1)
    return deck.select(
        pl.when(pl.col("no_verdict").is_not_null())
        .then("no_verdict")
        .when(pl.Series(never_seen))
        .then(pl.lit("never comes up"))
        .when(pl.col("peers").is_null())
        .then(pl.lit("no peers"))
        .when(pl.Series(may_be_peers.sum(axis=1) < FEWEST_PEERS))
        .then(pl.lit("few peers"))
        .when(pl.Series(~judgement.has_curve & ~is_waiting))
        .then(pl.lit("far price"))
        .otherwise(pl.Series(judgement.withheld, dtype=pl.String))
    ).to_series()


def width() -> pl.Expr:
    """Return an expression for the width of a card's interval: of its excess, or else its worth."""
    excess, worth = (pl.col(f"{name}_high") - pl.col(f"{name}_low") for name in ("excess", "worth"))
    return pl.coalesce(excess, worth)


def is_out_of_line() -> pl.Expr:
    """Return an expression for whether a card is strong or weak."""
    return pl.col("verdict").is_in(OUT_OF_LINE).fill_null(False)


def worst_first(cards: pl.DataFrame) -> pl.DataFrame:
    """Return the rows of `cards` that are out of line, the furthest beyond its threshold first."""
    return cards.filter(is_out_of_line()).sort(
        -pl.col("excess").abs() / pl.col("threshold"), "card"
    )
