"""Who won and by how much, allowing for teams, co-operative play, and score as the goal.

Only the results of a game that declares such things have the `OUTCOME_COLUMNS`. These functions
work on any results.
"""

import polars as pl

from simkit.figures.intervals import left_join
from simkit.store.parts import Parts, Rows

PARTY = ("players", "level")
GROUP = ("variant", "players", "level")
GROUP_SCHEMA = {"variant": pl.String, "players": pl.Int32, "level": pl.String}


def has_outcomes(results: Rows) -> bool:
    """Return whether `results` are of a game that declares its outcome, or has one seat."""
    return "kind" in results.schema


def where(results: Rows, column: str) -> pl.Expr:
    """Return an expression for a `column` of the outcome, which is false if `results` lack it."""
    return pl.col(column) if has_outcomes(results) else pl.lit(False)


def is_for_score(results: Rows) -> bool:
    """Return whether any of `results` are judged by the score."""
    return has_outcomes(results) and any(part["for_score"].any() for part in Parts.of(results))


def is_race(results: Rows) -> pl.Expr:
    """Return an expression for whether a row of `results` is of a game won by a lead in points."""
    flags = ("cooperative", "for_score", "has_own_winners")
    return ~pl.any_horizontal(where(results, flag) for flag in flags)


def team_size() -> pl.Expr:
    """Return an expression for how many of a game's seats win together with a row's seat."""
    partners = pl.len().over("game_no", "team")
    return pl.when("cooperative").then(pl.len().over("game_no")).otherwise(partners)


def with_wins_by_team(results: pl.DataFrame) -> pl.DataFrame:
    """Return `results` with a team's `win_share` divided among its seats, to count once."""
    if not has_outcomes(results):
        return results
    return results.with_columns(pl.col("win_share") / team_size())


def score_spread(times: pl.Expr | None = None) -> pl.Expr:
    """Return an expression for twice the standard deviation of the scores, or 1 if all are equal.

    It is to scores what the step from a loss to a win is to wins, for which it would be 1. If the
    rows are a tally, each counts so many `times`.
    """
    score = pl.col("score").cast(pl.Float64)
    deviation = score.std(ddof=0)
    if times is not None:
        mean = (score * times).sum() / times.sum()
        deviation = (((score - mean) ** 2 * times).sum() / times.sum()).sqrt()
    return (2 * deviation).round(10).replace(0, 1)


def with_spread(frame: pl.DataFrame, results: Rows) -> pl.DataFrame:
    """Add to `frame` the `spread` of each party's scores in `results`, if they are the goal."""
    if "spread" in frame.columns or frame.is_empty() or not is_for_score(results):
        return frame
    return left_join(PARTY, frame, _spreads(results))


def with_own_spread(results: Parts) -> Parts:
    """Do as `with_spread` does, for the rows of `results` themselves."""
    if "spread" in results.schema or not is_for_score(results):
        return results
    spreads = _spreads(results)
    return results.map(lambda part: left_join(PARTY, part, spreads))


def _spreads(results: Rows) -> pl.DataFrame:
    scores = Parts.of(results).filter("for_score").tally([*PARTY, "score"]).sort("score")
    return scores.group_by(PARTY).agg(spread=score_spread(pl.col("times")))


def with_score_as_wins(results: Parts) -> Parts:
    """Where the goal is the score, put that in `margin`, and in `win_share` in units of its spread.

    Cards can then be judged by the same thresholds as in a game that is played to win.

    Args:
        results: Some rows of `with_leads`.
    """
    if not is_for_score(results):
        return results
    points = pl.when("for_score", ~pl.col("cooperative")).then("score").otherwise("margin")
    share = pl.when("for_score").then(points / pl.col("spread")).otherwise("win_share")
    return with_own_spread(results).with_columns(margin=points, win_share=share)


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


def threshold_for(games: pl.DataFrame, threshold: float) -> float:
    """Return the share of wins in `games`, of one party, that is like `threshold` between two.

    Two more wins in 100 count for more where a player wins a quarter of the games than where they
    win half. So the threshold is set to change the odds of winning by the same factor at any table.
    """
    game = games.row(0, named=True)
    sides = game["players"] + (game["level"] is not None)
    if has_outcomes(games):
        if game["for_score"] or game["kind"] in ("table", "changing teams"):
            return threshold
        sides = games.filter(game_no=game["game_no"])["team"].n_unique() + sides - game["players"]
    return threshold * wins_for_same_odds(sides)


def wins_for_same_odds(sides: int) -> float:
    """Return the wins among so many `sides` that shift the odds as one win does between two.

    >>> [wins_for_same_odds(sides) for sides in (2, 3, 4)]
    [1.0, 0.89, 0.75]
    """
    fair_share = 1 / max(sides, 2)
    return round(4 * fair_share * (1 - fair_share), 2)
