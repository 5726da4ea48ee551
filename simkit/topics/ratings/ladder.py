"""How much of the game is skill? The rungs of skill among some bots, and the steps between them."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import polars as pl

from simkit.answers.result import Row, Table
from simkit.bots.specs import BotSpec, ScriptSpec
from simkit.figures import columns
from simkit.figures.intervals import left_join
from simkit.figures.line_ups import USUAL_RUNGS
from simkit.figures.units import describe_points
from simkit.figures.words import describe_party, describe_win_share
from simkit.topics.head_to_head import GROUP

LEAST_STEP = 0.6  # how often a rung must finish ahead of a lower one
LEAST_SCORE_STEP = 0.1  # or, where the goal is the score, its lead as a share of the spread


def with_rungs(
    rated: pl.DataFrame, matches: pl.DataFrame, specs: Mapping[str, BotSpec]
) -> pl.DataFrame:
    """Number the bots that are rungs of skill.

    Args:
        rated: The rows of `ratings`, best first.
        matches: The rows of `head_to_head`, with the `spread` where the goal is the score.
        specs: The spec of each bot, by name.

    Returns:
        `rated` with the column `rung`, which is 1 for the lowest and null for a bot that is none.
    """
    groups = []
    for key, group in rated.partition_by(GROUP, as_dict=True).items():
        played = matches.filter(**dict(zip(GROUP, key, strict=True))).to_dicts()
        steps = {(row["bot"], row["rival"]) for row in played if _is_a_step(row)}
        rungs = _rungs(group["bot"].to_list(), steps, specs)
        numbers = {bot: number for number, bot in enumerate(reversed(rungs), 1)}
        rung = pl.col("bot").replace_strict(numbers, default=None, return_dtype=pl.Int32)
        groups.append(group.with_columns(rung=rung))
    return pl.concat(groups)


def ladder(rated: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """Return the row of `matches` for each rung of `rated` against the one below, lowest first."""
    rungs = rated.drop_nulls("rung").select(*GROUP, "bot", "rung").sort(*GROUP, "rung")
    steps = rungs.with_columns(rival=pl.col("bot").shift().over(GROUP)).drop_nulls("rival")
    return left_join([*GROUP, "bot", "rival"], steps, matches)


def _is_a_step(match: Mapping[str, Any]) -> bool:
    if match.get("score_lead") is None:
        return bool(match["low"] > 0.5 and match["win_share"] >= LEAST_STEP)
    is_sure = (match["score_lead_low"] or 0) > 0
    return is_sure and bool(match["score_lead"] >= LEAST_SCORE_STEP * match["spread"])


def _rungs(
    best_first: list[str], steps: set[tuple[str, str]], specs: Mapping[str, BotSpec]
) -> list[str]:
    """Add each bot in turn if every rung is then still a step above the next. Best comes first."""

    def is_variant(bot: str) -> bool:
        spec = specs[bot]
        extends = isinstance(spec, ScriptSpec) and bool(spec.script.extends)
        return extends and bot not in USUAL_RUNGS

    # Of level bots, one that is meant as a level of skill is the rung.
    rungs: list[str] = []
    for bot in sorted(best_first, key=lambda bot: (bot not in USUAL_RUNGS, is_variant(bot))):
        longer = sorted([*rungs, bot], key=best_first.index)
        # A variant of another script is a style of play, unless it is the best or all there is.
        is_a_style = is_variant(bot) and longer[0] != bot and len(rungs) > 1
        if set(pairwise(longer)) <= steps and not is_a_style:
            rungs = longer
    return rungs


METHOD = (
    "A bot is a rung of skill if it surely beats the rung below, finishing ahead in at least "
    f"{100 * LEAST_STEP:.0f} games in 100. Of bots that are nearer than that only one counts, and "
    "a script that only varies another counts if it is the best of all."
)
# What it says of a game if the top rung finishes ahead of the next at least so often.
READINGS = (
    (0.9, "skill decides nearly every game"),
    (0.75, "skill decides most games"),
    (0.0, "skill tells, but luck decides many games"),
)


def describe_ladder(steps: Sequence[Row], party: str, is_cooperative: bool = False) -> str:
    """Say how much of the game is skill, from the `steps` of the ladder at one `party`.

    If it `is_cooperative`, the bots never meet, so none can be said to beat another.
    """
    if not steps:
        return (
            f"With {party}, no bot is shown to be a clear step above another. The bots may be "
            "alike, the games too few, or the game mostly luck."
        )
    top = steps[-1]
    described = "; ".join(map(_describe_tables if is_cooperative else _describe_step, steps))
    text = f"With {party}, the bots make {len(steps) + 1} rungs of skill: {described}."
    if top.get("score_lead") is not None:
        return f"{text} In one game, {top['bot']} finishes ahead in {describe_win_share(top)}."
    if top["rival"] == "random":
        return f"{text} That says little of skill, as the weaker bot plays at random."
    if is_cooperative:
        return text
    reading = next(words for least, words in READINGS if top["win_share"] >= least)
    return (
        f"{text} So between the top two rungs, {reading}: {top['rival']} comes out ahead "
        f"about {100 * (1 - top['win_share']):.0f} times in 100."
    )


def _describe_step(step: Row) -> str:
    if step.get("score_lead") is not None:
        return f"{step['bot']} leads {step['rival']} by {describe_points(step, 'score_lead')}"
    return f"{step['bot']} beats {step['rival']} in {describe_win_share(step)}"


def _describe_tables(step: Row) -> str:
    more, low, high = (100 * (2 * step[key] - 1) for key in ("win_share", "low", "high"))
    return (
        f"{step['bot']} wins {more:.0f} more games in 100 than {step['rival']} "
        f"(between {low:.0f} and {high:.0f})"
    )


def ladder_table(steps: Sequence[Row]) -> Table:
    """Return the table of the `steps` of the ladder at one party, with the top one first."""
    names = (columns.text("Rung", "bot"), columns.text("Rung below", "rival"))
    figures = (columns.share("Ahead"), columns.interval("low", "high", scale=100), columns.GAMES)
    return Table((*names, *figures), steps[::-1], f"Rungs of skill with {describe_party(steps[0])}")
