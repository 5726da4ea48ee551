"""How long games last, how close they are, and what players do as they go on."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.endings import endings, with_draws
from simkit.analysis.intervals import left_join, means, named_shares, shares
from simkit.analysis.leads import winners, with_leads
from simkit.analysis.measurements import Measurements
from simkit.analysis.seats import line_up_name
from simkit.analysis.variants import base_first
from simkit.store.reader import StoredRun

GROUP = ("variant", "players", "level", "bot")
PARTY = GROUP[:-1]


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `pace` in `run`, with the mix of actions as games go on."""
    frame = base_first(pace(run.results, run.scores_by_turn))
    if frame.is_empty():
        return Measurements(frame)
    mix = action_mix(run.results, run.actions_by_tenth, run.plan.declared.main_actions)
    return Measurements(frame, {"action_mix": mix})


def spread(value: str) -> list[pl.Expr]:
    """The values between which four games in five fall."""
    return [pl.col(value).quantile(part / 100).alias(f"{value}_p{part}") for part in (10, 90)]


def pace(results: pl.DataFrame, scores_by_turn: pl.DataFrame) -> pl.DataFrame:
    """For each bot playing itself, and for mixed line-ups together."""
    seats = with_draws(with_leads(results)).with_columns(bot=line_up_name())
    games = winners(seats).rename({"score": "winning_score"})
    stories = games.join(_stories(scores_by_turn, seats), "game_no")
    return left_join(
        GROUP,
        means(games, GROUP, "turns"),
        means(seats, GROUP, "score"),
        means(games, GROUP, "winning_score"),
        means(games, GROUP, "margin"),
        games.group_by(GROUP).agg(*spread("turns"), *spread("winning_score"), games=pl.len()),
        means(stories, GROUP, "lead_changes"),
        named_shares(stories, GROUP, "comebacks"),
        endings(games, GROUP),
    )


def _stories(scores: pl.DataFrame, seats: pl.DataFrame) -> pl.DataFrame:
    """By game: how often the lead changed hands, and whether a winner was behind half-way."""
    numbers = range(1, max(seats["seat"], default=1) + 1)
    standing = [
        pl.when(pl.col("seat") == seat).then("score").forward_fill().over("game_no").fill_null(0)
        for seat in numbers
    ]
    names = [f"seat{seat}" for seat in numbers]
    top = pl.max_horizontal(names)
    at_top = [pl.col(name) == top for name in names]
    leader = pl.when(pl.sum_horizontal(at_top) == 1).then(
        pl.sum_horizontal(is_top * seat for seat, is_top in zip(numbers, at_top, strict=True))
    )
    turns = (
        scores.sort("game_no", "turn", "seat")
        .with_columns(**dict(zip(names, standing, strict=True)))
        .unique(["game_no", "turn"], keep="last", maintain_order=True)
        .with_columns(leader=leader, top=top)
    )
    leaders = pl.col("leader").drop_nulls()
    changes = turns.group_by("game_no").agg(lead_changes=(leaders != leaders.shift()).sum())
    own = pl.coalesce(pl.when(pl.col("seat") == seat).then(f"seat{seat}") for seat in numbers)
    half_way = (
        seats.filter(pl.col("rank") == 1)
        .select("game_no", "seat", turn=(pl.col("turns") + 1) // 2)
        .join(turns.drop("seat"), ["game_no", "turn"])
        .group_by("game_no")
        .agg(comebacks=(own < pl.col("top")).all())
    )
    return changes.join(half_way, "game_no")


def action_mix(results: pl.DataFrame, by_tenth: pl.DataFrame, names: Sequence[str]) -> pl.DataFrame:
    """Each of the named actions' share of them all, in each tenth of the game, for each party."""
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
