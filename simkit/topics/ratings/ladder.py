"""How much of the game is skill? The rungs of skill among some bots, and the steps between them."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import polars as pl

from simkit.bots.specs import BotSpec, LearnedSearchSpec, LearnedSpec, ScriptSpec, SearchSpec
from simkit.stats.intervals import left_join

GROUP = ("variant", "players")
# The bots that are meant as levels of skill, best first. Of level bots, one of these is the rung.
USUAL_RUNGS = ("master", "expert", "greedy", "novice", "random")
WEAK_BOTS = ("novice", "random")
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


def usual_place(bot: str, specs: Mapping[str, BotSpec]) -> float:
    """Return where `bot` is likely to stand among the `USUAL_RUNGS`, with 0 for the best."""
    if bot in USUAL_RUNGS:
        return USUAL_RUNGS.index(bot)
    is_stronger = isinstance(specs.get(bot), LearnedSpec | LearnedSearchSpec | SearchSpec)
    return USUAL_RUNGS.index("greedy") + (-0.5 if is_stronger else 0.5)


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

    rungs: list[str] = []
    for bot in sorted(best_first, key=lambda bot: (bot not in USUAL_RUNGS, is_variant(bot))):
        longer = sorted([*rungs, bot], key=best_first.index)
        # A variant of another script is a style of play, unless it is the best or all there is.
        is_a_style = is_variant(bot) and longer[0] != bot and len(rungs) > 1
        if set(pairwise(longer)) <= steps and not is_a_style:
            rungs = longer
    return rungs
