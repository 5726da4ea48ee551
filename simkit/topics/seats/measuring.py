"""Does the seat matter?"""

from collections.abc import Sequence

import polars as pl

from simkit.figures.endings import endings, with_draws
from simkit.figures.lopsided import lopsided, win_variance_ratio
from simkit.figures.measurements import Measurements
from simkit.figures.outcomes import has_outcomes, where, with_fair
from simkit.plan.bot_lookup import MIXED
from simkit.stats.intervals import allowance, left_join, means, shares
from simkit.store.reader import StoredRun

GROUP = ("variant", "players", "bot", "seat")
AHEAD, BEHIND, UNSURE = "ahead", "behind", "unsure"


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `seats` in `run`."""
    return Measurements(seats(run.results))


def line_up_name() -> pl.Expr:
    """Return an expression for the bot in all the players' seats of a line-up, or else `mixed`."""
    bots = pl.col("bot").filter(~pl.col("is_automata"))
    return pl.when(bots.n_unique() == 1).then(bots.first()).otherwise(pl.lit(MIXED)).over("line_up")


def seats(results: pl.DataFrame) -> pl.DataFrame:
    """Measure the win share of each seat in `results`.

    A mixed line-up plays every seating of a deal, so skill cancels out. The automata always sits
    last, so its games are left out. So are co-operative games.

    Returns:
        For each variant, player count and seat, a row for each bot that played itself, and one for
        all the mixed line-ups together, with its `verdict`. If the game declares its outcome, a row
        also has the mean `score`, the `fair_score`, and the seat's `role` if that never changes.
    """
    games = with_draws(results.filter(pl.col("level").is_null(), ~where(results, "cooperative")))
    games = games.with_columns(win_variance_ratio(games), bot=line_up_name())
    figures = shares(games, GROUP)
    if has_outcomes(games):
        role = pl.when(pl.col("role").n_unique() == 1).then(pl.first("role"))
        fair = (
            with_fair(games, GROUP[:-1]).group_by(GROUP).agg(pl.first("fair", "fair_score"), role)
        )
        figures = left_join(GROUP, figures, means(games, GROUP, "score"), fair)
    else:
        figures = figures.with_columns(fair=1 / pl.col("players"))
    sides = pl.when(kind="teams").then("team").otherwise("seat")
    of_line_up = games.group_by(GROUP[:-1]).agg(
        sides=(sides if has_outcomes(games) else pl.col("seat")).n_unique(),
        for_score=where(games, "for_score").first(),
    )
    figures = with_verdicts(left_join(GROUP[:-1], figures, of_line_up), GROUP[:-1])
    return left_join(GROUP, figures, endings(games, GROUP), games.group_by(GROUP).agg(lopsided()))


def with_verdicts(figures: pl.DataFrame, table: Sequence[str]) -> pl.DataFrame:
    """Say whether each seat or role is ahead or behind, allowing for all those of its variant.

    Args:
        figures: A row for each, with its share of the wins and what is `fair`, or the same for its
            score if that is the goal. The columns `for_score` and `sides`, which is the number of
            rivals at its table, are used up.
        table: The columns that the rivals at one table share.

    Returns:
        The figures with a `verdict`, and the `allowance` by which the intervals were stretched.
    """
    # Of two sides, one settles the other.
    tests = pl.col("sides").replace(2, 1).sum()
    by_variant = figures.unique(table).group_by("variant").agg(tests)
    allowances = {variant: allowance(count) for variant, count in by_variant.rows()}
    stretches = [allowances[variant] for variant in figures["variant"]]
    figures = figures.with_columns(allowance=pl.Series(stretches, dtype=pl.Float64))
    stretch = pl.col("allowance")

    def verdict(*names: str) -> pl.Expr:
        value, low, high, fair = map(pl.col, names)
        return (
            pl.when(value - stretch * (value - low) > fair)
            .then(pl.lit(AHEAD))
            .when(value + stretch * (high - value) < fair)
            .then(pl.lit(BEHIND))
            .otherwise(pl.lit(UNSURE))
        )

    found = verdict("win_share", "low", "high", "fair")
    if figures["for_score"].any():
        by_score = verdict("score", "score_low", "score_high", "fair_score")
        found = pl.when("for_score").then(by_score).otherwise(found)
    return figures.with_columns(verdict=found).drop("sides", "for_score")
