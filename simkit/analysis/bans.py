"""The ban effect: what a bot loses when it alone may not use a card (Jaffe et al., 2012)."""

from collections.abc import Mapping

import polars as pl

from simkit.analysis.dealt_effect import GROUP
from simkit.analysis.endings import endings, with_draws
from simkit.analysis.intervals import Z, left_join, paired_change
from simkit.analysis.leads import with_leads
from simkit.analysis.measurements import Measurements
from simkit.analysis.price_curve import verdicts_on
from simkit.store.reader import StoredRun

BY = (*GROUP, "card")


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `bans` in `run`. It has no rows unless the run had bans."""
    if not run.plan.bans:
        return Measurements(pl.DataFrame())
    return Measurements(bans(run.results, run.lifted_bans, run.plan.bans))


def bans(results: pl.DataFrame, lifts: pl.DataFrame, banned: Mapping[str, str]) -> pl.DataFrame:
    """Each seat under a ban against the same seat of the same deal with no ban at the table."""
    card = pl.col("bot").replace_strict(banned, default=None, return_dtype=pl.String)
    seats = with_draws(with_leads(results)).with_columns(card=card).filter(~pl.col("is_automata"))
    free = seats.filter(pl.col("card").is_null().all().over("game_no"))
    bound = seats.filter(pl.col("card").is_not_null())
    wins, points = (paired_change(free, bound, BY, GROUP, each) for each in ("win_share", "margin"))
    lifted = bound.join(lifts, ["game_no", "seat"], "left").group_by(BY).agg(pl.sum("lifted"))
    found = left_join(
        BY,
        wins.select(
            *(*BY, "games"),
            win_share="after",
            unbanned="before",
            loss=0 - pl.col("change"),
            low=0 - pl.col("high"),
            high=0 - pl.col("low"),
        ),
        points.select(
            *BY,
            points_lost=0 - pl.col("change"),
            points_lost_low=0 - pl.col("high"),
            points_lost_high=0 - pl.col("low"),
        ),
        lifted,
        endings(bound, BY),
        _games_changed(results, free, bound),
    )
    error = ((found["high"] - found["loss"]) / Z).to_numpy()
    verdicts = verdicts_on(found["loss"].to_numpy() + 0 * error, error, 0)
    words = {"strong": "missed", "weak": "better without"}
    return found.with_columns(
        verdict=pl.Series([words.get(str(each), "unsure") for each in verdicts], dtype=pl.String),
        # Drawn and capped games can end alike however they were played.
        seems_unused=(pl.col("games_changed") == 0) & ~pl.col("inconclusive"),
    ).sort(*GROUP, -pl.col("loss"), "card")


def _games_changed(results: pl.DataFrame, free: pl.DataFrame, bound: pl.DataFrame) -> pl.DataFrame:
    """The games under each ban that differ from the same deal with no ban, in scores or length.

    That is all that there is to go by, as a run of bans does not log its actions.
    """
    outcomes = (
        results.group_by("game_no")
        .agg(pl.first("turns", "decisions"), pl.col("score").sort_by("seat"))
        .select("game_no", outcome=pl.struct("turns", "decisions", "score"))
    )
    unbanned, banned = (games.join(outcomes, "game_no") for games in (free, bound))
    twins = unbanned.select(*GROUP, "deal", twin="outcome").unique([*GROUP, "deal"])
    return (
        banned.join(twins, [*GROUP, "deal"], nulls_equal=True)
        .group_by(BY)
        .agg(games_changed=(pl.col("outcome") != pl.col("twin")).sum())
    )
