"""Who played: naming a line-up, ordering its bots and variants, and its match-ups."""

from collections.abc import Mapping

import polars as pl

from simkit.bots.specs import BotSpec, LearnedSearchSpec, LearnedSpec, SearchSpec
from simkit.figures.fair_shares import with_fair
from simkit.figures.intervals import left_join, means, shares
from simkit.figures.outcomes import PARTY
from simkit.plan.bot_lookup import MIXED
from simkit.plan.model import BASE

MATCH_UP = (*PARTY, "bot", "rival")
# The bots that are meant as levels of skill, best first.
USUAL_RUNGS = ("master", "expert", "greedy", "novice", "random")
WEAK_BOTS = {"novice", "random"}


def line_up_name() -> pl.Expr:
    """Return an expression for the bot in all the players' seats of a line-up, or else `mixed`."""
    bots = pl.col("bot").filter(~pl.col("is_automata"))
    return pl.when(bots.n_unique() == 1).then(bots.first()).otherwise(pl.lit(MIXED)).over("line_up")


def usual_place(bot: str, specs: Mapping[str, BotSpec]) -> float:
    """Return where `bot` is likely to stand among the `USUAL_RUNGS`, with 0 for the best."""
    if bot in USUAL_RUNGS:
        return USUAL_RUNGS.index(bot)
    is_stronger = isinstance(specs.get(bot), LearnedSpec | LearnedSearchSpec | SearchSpec)
    return USUAL_RUNGS.index("greedy") + (-0.5 if is_stronger else 0.5)


def base_first(frame: pl.DataFrame, first_bot: str | None = None) -> pl.DataFrame:
    """Sort `frame` by player count, with the base game, and then any `first_bot`, first in each."""
    later_bots = [pl.col("bot") != first_bot] if first_bot else []
    return frame.sort("players", pl.col("variant") != BASE, *later_bots, maintain_order=True)


def share_against(bot: str, rival: str, matches: pl.Expr | int = 1) -> pl.Expr:
    """Return the share of `bot` in a group of seats that hold so many `matches` with `rival`.

    It is a half, plus half of what its seats won more than the rival's. A game that the automata
    won therefore counts as even.
    """
    sign = pl.col("bot").replace_strict({bot: 1, rival: -1}, default=0)
    return 0.5 + (sign * pl.col("win_share")).sum() / matches / 2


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
    seats = with_fair(results, PARTY).filter(~pl.col("is_automata"))
    other = pl.col("bot").filter(pl.col("bot") != bot).first().over("game_no")
    is_alone = pl.col("bot").n_unique().over("game_no") == 1
    seats = seats.with_columns(rival=pl.when(~is_alone).then(other))
    seats = seats.filter((pl.col("bot") == bot) | pl.col("rival").is_null())
    fairs = seats.group_by(MATCH_UP).agg(pl.col("fair").first())
    return left_join(MATCH_UP, shares(seats, MATCH_UP), fairs, means(seats, MATCH_UP, "score"))
