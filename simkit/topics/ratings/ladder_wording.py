"""The write-up of how much of a game is skill, which is part of the topic `ratings`."""

from collections.abc import Sequence

from simkit.answers.result import Row, Table
from simkit.figures import columns
from simkit.figures.units import describe_points
from simkit.figures.words import describe_party, describe_win_share
from simkit.topics.ratings.ladder import LEAST_STEP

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
