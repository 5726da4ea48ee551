"""Where is a bot weakest?"""

from dataclasses import dataclass
from math import ceil

import polars as pl

from simkit.analysis.intervals import shares
from simkit.analysis.leads import with_leads
from simkit.bots.roster import GUIDE, SEARCH, BotSpec, ScriptSpec
from simkit.bots.script import Script
from simkit.config.bots import bot_names, find_bots
from simkit.config.plan import Plan
from simkit.config.scripts import read_script, shipped_scripts
from simkit.errors import BadInput
from simkit.games import find_game
from simkit.studies.study import Study
from simkit.studies.tune import against, tune
from simkit.tournament.overhear import overhear

NEMESIS = "nemesis"
WORST_LOSSES = 5
TIMED_GAMES = 2
# `search` thinks about a thousand times as long as a script, so it gets fewer games.
SEARCH_SHARE = 1 / 20


@dataclass(frozen=True)
class Challenge:
    bot: str
    match_ups: pl.DataFrame  # the worst first
    worst_losses: pl.DataFrame
    mean_seconds: float
    longest_seconds: float
    nemesis: Script


def challenge(plan: Plan, tuning_games: int, study: Study) -> Challenge:
    """The plan's one bot against every shipped bot, and against a script tuned to beat it."""
    parties = plan.parties
    if len(parties) > 1 or plan.line_ups[0].party.players == 1:
        raise BadInput("challenge takes one player count, of 2 or more, and at most one level.")
    game = find_game(plan.game)
    [(bot, spec)] = plan.bots.items()
    _, roster = find_bots(game, bot_names(game))
    roster = {name: rival for name, rival in roster.items() if rival != spec}
    slow = {SEARCH: roster.pop(SEARCH)} if SEARCH in roster else {}
    seconds: list[float] = []
    overhear(plan.but(games=TIMED_GAMES), bot, lambda view, took: seconds.append(took))

    start = read_script(game, shipped_scripts(game)[GUIDE])
    nemesis = study.search(tune(start, plan, tuning_games), tuning_games)
    nemesis = nemesis.but(about=f"`{GUIDE}`, tuned to beat {bot}.")
    roster[NEMESIS if bot != NEMESIS else f"its {NEMESIS}"] = ScriptSpec(script=nemesis)
    each = plan.games / len(roster)
    played = [
        _play(plan, bot, rivals, ceil(each * share * len(rivals)), study)
        for rivals, share in ((roster, 1), (slow, SEARCH_SHARE))
        if rivals
    ]
    games = pl.concat(played)
    losses = games.filter(pl.col("win_share") == 0).sort("margin", "run_id", "game_no")
    return Challenge(
        bot,
        shares(games, ["rival", "run_id", "fair"]).sort("win_share", "rival"),
        losses.select("run_id", "game_no", "rival", "score", "margin").head(WORST_LOSSES),
        sum(seconds) / max(len(seconds), 1),
        max(seconds, default=0.0),
        nemesis,
    )


def _play(
    plan: Plan, bot: str, rivals: dict[str, BotSpec], games: int, study: Study
) -> pl.DataFrame:
    """The bot's own seats, each with the rival that it faced."""
    matches = against(plan.but(bots=rivals), plan.bots, games)
    run = study.play(matches)
    rival = pl.col("bot").filter(pl.col("bot") != bot).first().over("game_no")
    return (
        with_leads(run.results)
        .with_columns(rival=rival, run_id=run.run_id, fair=1 / pl.len().over("game_no"))
        .filter(pl.col("bot") == bot)
    )
