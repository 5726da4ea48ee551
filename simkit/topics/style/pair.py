"""The two bots whose styles are compared, their games, and the phases of those."""

from math import ceil
from typing import Any, NamedTuple

import polars as pl

from simkit.engine.party import Party
from simkit.figures.line_ups import USUAL_RUNGS
from simkit.plan.model import BASE
from simkit.store.reader import StoredRun
from simkit.topics.ratings import rate

PHASES = ("early", "middle", "late")
WHEN = dict(zip(PHASES, ("early on", "in the middle", "late on"), strict=True))
WHOLE_GAME = "whole game"
MOST_GAMES = 4000


class Pair(NamedTuple):
    """Two bots of a run, at one party of the base game.

    Attributes:
        stronger: The name of the better bot.
        weaker: The name of the other.
        party: The party at which they are compared.
        ranked_by: `games` if their results say which is better, and `names` if nothing does.
        seats: The rows of the run's `results` for their seats in the games that are looked at.
            Each has the `usual_turns` of its bot's games.
        match: Their row of `head_to_head`, if they met.
    """

    stronger: str
    weaker: str
    party: Party
    ranked_by: str
    seats: pl.DataFrame
    match: dict[str, Any] | None


def choose_pair(run: StoredRun) -> Pair | None:
    """Return the best bot and the rung below it, at the first party of `run` that has two bots."""
    players = run.results.filter(~pl.col("is_automata"), ~pl.col("bot").is_in(list(run.plan.bans)))
    for party in run.plan.parties:
        seats = players.filter(
            pl.col("level").eq_missing(party.level), variant=BASE, players=party.players
        )
        if seats["bot"].n_unique() > 1:
            return _pair_at(run, party, seats)
    return None


def phase(turn: pl.Expr) -> pl.Expr:
    """Return an expression for the third of the `usual_turns` that `turn` is in.

    A game's own length is not used, as it depends on the choices that are being judged.
    """
    turns = pl.col("usual_turns")
    third = ((turn - 1) * len(PHASES) // turns).clip(0, len(PHASES) - 1)
    name = third.replace_strict(dict(enumerate(PHASES)), return_dtype=pl.String)
    return pl.when(turns >= len(PHASES)).then(name).otherwise(pl.lit(WHOLE_GAME))


def last_turns(usual_turns: int) -> list[int]:
    """Return the last turn of the early phase and of the middle one.

    >>> last_turns(10)
    [4, 7]
    """
    return [ceil(usual_turns * third / len(PHASES)) for third in (1, 2)]


def _pair_at(run: StoredRun, party: Party, seats: pl.DataFrame) -> Pair:
    rated, matches = rate(seats, run.plan.bots)
    ranked_by = "games"
    if len(rated):
        best, *others = rated["bot"]
        below = rated.filter(pl.col("rung") < pl.max("rung"), pl.col("bot") != best)["bot"]
        bots = [best, *below, *others]
    elif party.level:
        results = seats.group_by("bot").agg(pl.mean("win_share", "score"))
        bots = results.sort(-pl.col("win_share"), -pl.col("score"), "bot")["bot"].to_list()
    else:
        ranked_by = "names"
        bots = [bot for bot in run.plan.bots if bot in seats["bot"]]
        if set(bots) <= set(USUAL_RUNGS):
            bots.sort(key=USUAL_RUNGS.index)
    stronger, weaker = bots[:2]
    seats = seats.filter(pl.col("bot").is_in([stronger, weaker]))
    together = seats.filter(pl.col("bot").n_unique().over("game_no") == 2)
    seats = together if len(together) else seats
    games_per_deal = seats["game_no"].n_unique() / seats["deal"].n_unique()
    seats = seats.filter(pl.col("deal") <= max(MOST_GAMES / games_per_deal, 1)).with_columns(
        usual_turns=pl.col("turns").mean().over("bot").round().cast(pl.Int32).clip(1)
    )
    met = matches.filter(bot=stronger, rival=weaker).to_dicts() if len(matches) else []
    return Pair(stronger, weaker, party, ranked_by, seats, met[0] if met else None)


def verb(action: str) -> str:
    """Return the name of an `action` as words.

    >>> verb("lay_pan")
    'lay pan'
    """
    return action.replace("_", " ")
