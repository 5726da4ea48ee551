"""How long games last, how close they are, and what players do as they go on."""

from collections.abc import Sequence

import polars as pl

from simkit.figures.endings import endings, with_draws
from simkit.figures.leads import winners, with_leads
from simkit.figures.measurements import Measurements
from simkit.figures.outcomes import has_outcomes, is_race
from simkit.figures.variants import base_first
from simkit.stats.intervals import left_join, means, named_shares, shares
from simkit.store.reader import StoredRun
from simkit.topics.seats.measuring import line_up_name

GROUP = ("variant", "players", "level", "bot")
PARTY = GROUP[:-1]


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `pace` in `run`, with the mix of actions as games go on."""
    frame = base_first(pace(run.results, _scores_by_turn(run)))
    if frame.is_empty():
        return Measurements(frame)
    mix = action_mix(run.results, run.actions_by_tenth, run.plan.declared.main_actions)
    return Measurements(frame, {"action_mix": mix})


def _scores_by_turn(run: StoredRun) -> pl.DataFrame:
    """Return the score of each seat after each turn in which it acted, in the sampled games.

    Where seats choose together, all but the last are logged before the moves are made. Their
    scores after such a turn are those logged in the next one like it, or else the final ones.
    """
    return run.query(
        f"""WITH turns AS (
            SELECT game_no, turn, seat, arg_max(score, step) AS score,
                max(count(*)) OVER whole = 1 AND max(step) < max(max(step)) OVER whole AS is_early
            FROM actions WHERE game_no <= {run.sampled_games} GROUP BY game_no, turn, seat
            WINDOW whole AS (PARTITION BY game_no, turn))
        SELECT game_no, turn, seat,
            CASE WHEN is_early AND lead(is_early, 1, true) OVER own
                THEN coalesce(lead(turns.score) OVER own, seats.score) ELSE turns.score END AS score
        FROM turns JOIN seats USING (game_no, seat)
        WINDOW own AS (PARTITION BY game_no, seat ORDER BY turn)"""
    )


def percentiles(value: str) -> list[pl.Expr]:
    """Return expressions for the 10th and 90th percentiles of the column `value`."""
    return [
        pl.col(value).quantile(percent / 100).alias(f"{value}_p{percent}") for percent in (10, 90)
    ]


def pace(results: pl.DataFrame, scores_by_turn: pl.DataFrame) -> pl.DataFrame:
    """Measure the length, scores, lead changes and comebacks of games.

    Args:
        results: A row for each seat of each game.
        scores_by_turn: The score of a seat after each turn in which it acted.

    Returns:
        For each variant and party, a row for each bot that played itself, and one for all the mixed
        line-ups together. The margin and the lead are null unless a lead in points wins the game.
    """
    seats = with_draws(with_leads(results)).with_columns(bot=line_up_name())
    games = winners(seats).rename({"score": "winning_score"})
    won = games.filter(pl.col("win_share") > 0)
    races = games.filter(is_race(games))
    lead_history = races.join(_lead_history(*_by_team(scores_by_turn, seats)), "game_no")
    return left_join(
        GROUP,
        means(games, GROUP, "turns"),
        means(seats.filter(~pl.col("is_automata")), GROUP, "score"),
        means(won, GROUP, "winning_score"),
        means(races, GROUP, "margin"),
        games.group_by(GROUP).agg(percentiles("turns")),
        won.group_by(GROUP).agg(percentiles("winning_score")),
        games.group_by(GROUP).agg(games=pl.len()),
        means(lead_history, GROUP, "lead_changes"),
        named_shares(lead_history, GROUP, "comebacks"),
        endings(games, GROUP),
    )


def _by_team(scores: pl.DataFrame, seats: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return both frames with each team standing in its first seat, as partners share a score."""
    if not has_outcomes(seats):
        return scores, seats
    seats = seats.with_columns(first=pl.col("seat").min().over("game_no", "team"))
    scores = scores.join(seats.select("game_no", "seat", "first"), ["game_no", "seat"])
    by_team = scores.group_by("game_no", "turn", seat="first").agg(pl.max("score"))
    return by_team, seats.filter(pl.col("seat") == pl.col("first"))


def _lead_history(scores: pl.DataFrame, seats: pl.DataFrame) -> pl.DataFrame:
    """Find how often the lead changed in each game, and whether its winner was behind half-way."""
    seat_numbers = range(1, max(seats["seat"], default=1) + 1)
    standing = [
        pl.when(pl.col("seat") == seat).then("score").forward_fill().over("game_no").fill_null(0)
        for seat in seat_numbers
    ]
    names = [f"seat{seat}" for seat in seat_numbers]
    top = pl.max_horizontal(names)
    at_top = [pl.col(name) == top for name in names]
    leader = pl.when(pl.sum_horizontal(at_top) == 1).then(
        pl.sum_horizontal(is_top * seat for seat, is_top in zip(seat_numbers, at_top, strict=True))
    )
    turns = (
        scores.sort("game_no", "turn", "seat")
        .with_columns(**dict(zip(names, standing, strict=True)))
        .unique(["game_no", "turn"], keep="last", maintain_order=True)
        .with_columns(leader=leader, top=top)
    )
    leaders = pl.col("leader").drop_nulls()
    changes = turns.group_by("game_no").agg(lead_changes=(leaders != leaders.shift()).sum())
    winner_score = pl.coalesce(
        pl.when(pl.col("seat") == seat).then(f"seat{seat}") for seat in seat_numbers
    )
    half_way = (
        seats.filter(pl.col("rank") == 1)
        .select("game_no", "seat", turn=(pl.col("turns") + 1) // 2)
        .join(turns.drop("seat"), ["game_no", "turn"])
        .group_by("game_no")
        .agg(comebacks=(winner_score < pl.col("top")).all())
    )
    return changes.join(half_way, "game_no")


def action_mix(results: pl.DataFrame, by_tenth: pl.DataFrame, names: Sequence[str]) -> pl.DataFrame:
    """Measure each action's share of all actions, in each tenth of a game.

    Args:
        results: A row for each seat of each game.
        by_tenth: A run's `actions_by_tenth`.
        names: The actions to count. If there are none, every action counts.

    Returns:
        A row for each variant, party, action and tenth, with the `share` and its interval.
    """
    if names:
        by_tenth = by_tenth.filter(pl.col("action").is_in(names))
    games = results.filter(pl.col("seat") == 1).select(*PARTY, "deal", "game_no")
    rows = (
        by_tenth.group_by("game_no", "tenth")
        .agg(all_times=pl.sum("times"))
        .join(games, "game_no")
        .join(by_tenth.select("action").unique(), how="cross")
        .join(by_tenth, ["game_no", "tenth", "action"], "left")
        .with_columns(share=pl.col("times").fill_null(0) / pl.col("all_times"))
    )
    return shares(rows, [*PARTY, "action", "tenth"], "share", "all_times")
