"""How one bot does against each rival that it meets in a run."""

import polars as pl

from simkit.figures.outcomes import PARTY, has_outcomes, with_fair
from simkit.stats.intervals import left_join, means, shares

MATCH_UP = (*PARTY, "bot", "rival")


def match_ups(results: pl.DataFrame, bot: str) -> pl.DataFrame:
    """Measure `bot` in games in which it meets one rival, or in which a bot has the table alone.

    Args:
        results: A row for each seat of each game.
        bot: The bot's name.

    Returns:
        A row for each party, `bot` and `rival`, with `win_share`, `low`, `high`, `fair`, `games`,
        and the mean `score` with `score_low` and `score_high`. A bot that has the table alone has
        no rival, and gets a row even if it is not `bot`.
    """
    fair = 1 / pl.len().over("game_no")
    seats = with_fair(results, PARTY) if has_outcomes(results) else results.with_columns(fair=fair)
    seats = seats.filter(~pl.col("is_automata"))
    other = pl.col("bot").filter(pl.col("bot") != bot).first().over("game_no")
    is_alone = pl.col("bot").n_unique().over("game_no") == 1
    seats = seats.with_columns(rival=pl.when(~is_alone).then(other))
    seats = seats.filter((pl.col("bot") == bot) | pl.col("rival").is_null())
    fairs = seats.group_by(MATCH_UP).agg(pl.col("fair").first())
    return left_join(MATCH_UP, shares(seats, MATCH_UP), fairs, means(seats, MATCH_UP, "score"))
