"""How far ahead each seat finished."""

import polars as pl

from simkit.figures.outcomes import has_outcomes


def with_leads(results: pl.DataFrame) -> pl.DataFrame:
    """Return `results` with the column `margin`: a seat's score minus that of its best rival.

    Partners are not rivals. In a co-operative game, the margin is the table's mean score.
    """
    if has_outcomes(results):
        return _with_team_leads(results)
    score, best = pl.col("score"), pl.col("best")
    # In steps, as polars takes minutes over a million games if one window is inside another.
    return (
        results.with_columns(best=score.max().over("game_no"))
        .with_columns(
            at_best=(score == best).sum().over("game_no"),
            second=pl.when(score < best).then(score).max().over("game_no"),
        )
        .with_columns(
            margin=score
            - pl.when(score == best, pl.col("at_best") == 1).then("second").otherwise(best)
        )
        .drop("best", "at_best", "second")
    )


def _with_team_leads(results: pl.DataFrame) -> pl.DataFrame:
    team = ["game_no", "team"]
    best_of_teams = results.group_by(team).agg(pl.max("score"))
    rivals = with_leads(best_of_teams).select(*team, rival=pl.col("score") - pl.col("margin"))
    margin = (
        pl.when("cooperative")
        .then(pl.col("score").mean().over("game_no"))
        .otherwise(pl.col("score") - pl.col("rival").fill_null(0))
    )
    with_rivals = results.join(rivals, team, "left", maintain_order="left")
    return with_rivals.with_columns(margin=margin).drop("rival")


def winners(results: pl.DataFrame) -> pl.DataFrame:
    """Return one row of `results` for each game, which is that of its first winning seat.

    If nobody won a game, it is the row of the first of its best seats, whose `win_share` is 0.
    """
    best = pl.col("rank").min().over("game_no") if has_outcomes(results) else 1
    return results.filter(pl.col("rank") == best).unique(
        "game_no", keep="first", maintain_order=True
    )
