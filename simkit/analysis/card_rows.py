"""The figures and the verdict of each card, as the rows of the topic `cards`."""

from typing import Any

import numpy as np
import polars as pl

from simkit.analysis.card_effects import EFFECT_COLUMNS
from simkit.analysis.card_reasons import reasons_in_print
from simkit.analysis.card_standing import width
from simkit.analysis.dealt_effect import GROUP, GROUP_SCHEMA
from simkit.analysis.endings import all_endings
from simkit.analysis.intervals import Z
from simkit.analysis.lopsided import lopsided
from simkit.analysis.measure_choice import DEALS_TO_RULE_OUT_CHANCE
from simkit.analysis.price_curve import FEWEST_PEERS
from simkit.analysis.verdicts import Judgement
from simkit.plan.rounds import Measure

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
    | {"verdict": pl.String, "settled": pl.Boolean, "why": pl.List(pl.String)}
    | {"deals_dealt": pl.Int64, "games": pl.Int64, "games_to_settle": pl.Int64}
    | {"lopsided": pl.Boolean, "passed_on": pl.Boolean, "note": pl.String}
    | {"drawn": pl.Int64, "capped": pl.Int64, "inconclusive": pl.Boolean}
)
CARD_SCHEMA = pl.Schema(_COLUMNS)
LEAST_WINS_PER_POINT = 1e-6  # below this, the points have nothing to do with winning


def card_rows(
    games: pl.DataFrame, judgement: Judgement, deck: pl.DataFrame, measure: Measure
) -> pl.DataFrame:
    """Return a row of `CARD_SCHEMA` for each card of `deck`.

    Args:
        games: The `players_seats` that the cards were judged by.
        judgement: The figures and verdicts.
        deck: A row for each card of one variant.
        measure: Which effect they were judged by.
    """
    fit, threshold = judgement.fit, judgement.threshold
    ended = all_endings(games)
    copies = deck["copies"].to_numpy() if measure == "dealt" else np.ones(len(deck))
    expected_deals = pl.Series(copies / copies.sum() * fit.deals.sum())
    # No number of games would give a verdict on a card that never comes up.
    never_seen = pl.Series(fit.deals == 0) & (expected_deals >= DEALS_TO_RULE_OUT_CHANCE)
    has_peers = deck.select(pl.col("peers").count().over("peers") > FEWEST_PEERS).to_series()
    seldom_seen = has_peers & pl.Series(~fit.known) & ~never_seen
    # A card may also lack a verdict only because its peers have not yet come up often enough.
    of_peers = deck.select(pl.lit(seldom_seen).any().over("peers")).to_series()
    waiting = of_peers & pl.Series(~judgement.judged) & ~never_seen
    has_worth = fit.known & ~waiting.to_numpy() & (fit.known.sum() > 1)
    # With no estimate yet: the games in which a card comes up often enough to see the threshold.
    per_deal = (expected_deals / games["deal"].n_unique()).replace(0, None)
    games_without_estimate = (Z / 2 / threshold) ** 2 / per_deal
    average_card = deck["copies"].to_numpy() * fit.known
    against_average = np.eye(len(deck)) - average_card / max(average_card.sum(), 1)
    wins_per_point = fit.outcomes.wins_per_point
    verdict = pl.col("verdict")
    # An interval that is no wider than the threshold puts a card on the line.
    gap = (pl.col("excess").abs() - threshold).abs().clip(threshold / 2)
    shrink = (width() / 2 / gap).clip(1.2)
    return (
        deck.with_columns(
            *fit.columns(np.eye(len(deck)), fit.known, *EFFECT_COLUMNS),
            *fit.columns(against_average, has_worth, *WORTH_COLUMNS),
            *judgement.excess.columns("excess"),
            *judgement.excess_points.columns("excess_points"),
            *(pl.lit(games[key][0]).alias(key) for key in (*GROUP, "bot")),
            measure=pl.lit(measure),
            threshold=threshold,
            threshold_points=threshold / wins_per_point
            if wins_per_point > LEAST_WINS_PER_POINT
            else None,
            verdict=pl.when(waiting)
            .then(pl.lit("unsure"))
            .otherwise(pl.Series(judgement.verdicts, dtype=pl.String)),
            why=pl.Series(reasons_in_print(deck, judgement.excess.value), dtype=pl.List(pl.String)),
            deals_dealt=pl.Series(fit.deals),
            lopsided=games.select(lopsided()).item(),
            passed_on="passed_on" in deck.columns,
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
