"""Where is a bot weakest?"""

from dataclasses import dataclass, field
from math import ceil

import polars as pl

from simkit.analysis.endings import endings, with_draws
from simkit.analysis.intervals import left_join, shares
from simkit.analysis.leads import with_leads
from simkit.bots.script import Script
from simkit.bots.specs import DEFAULT_GUIDE, SEARCH, BotSpec, ScriptSpec
from simkit.engine.game import Game
from simkit.errors import BadInput
from simkit.plan.bot_lookup import bot_names, find_bots
from simkit.plan.model import Plan
from simkit.plan.script_files import read_script, shipped_scripts
from simkit.runner.settings import RunnerSettings
from simkit.runner.trial_games import measure_decisions
from simkit.studies.study import Study, open_study
from simkit.studies.tune import plan_against_field, search_weights

NEMESIS = "nemesis"
WORST_LOSSES = 5
TIMED_GAMES = 2
# `search` thinks about a thousand times as long as a script, so it gets fewer games.
SEARCH_SHARE = 1 / 20
# Against the roster and for tuning: fewer for the kinds of bot that think for longer.
GAMES = {"search": (200, 64), "python": (4000, 4000)}
SCRIPT_GAMES = (10_000, 30_000)


@dataclass(frozen=True)
class Challenge:
    plan: Plan = field(repr=False)
    bot: str
    match_ups: pl.DataFrame  # the worst first
    worst_losses: pl.DataFrame
    mean_seconds: float
    longest_seconds: float
    nemesis: Script | None  # for a game that names features


def run_challenge(
    plan: Plan, games: int | None, tuning_games: int | None, settings: RunnerSettings
) -> Challenge:
    """The plan's one bot against every shipped bot, and against a script tuned to beat it."""
    parties = plan.parties
    if len(parties) > 1 or plan.line_ups[0].party.players == 1:
        raise BadInput("challenge takes one player count, of 2 or more, and at most one level.")
    game = plan.game_class
    [(bot, spec)] = plan.bots.items()
    _, roster = find_bots(game, bot_names(game))
    roster = {name: rival for name, rival in roster.items() if rival != spec}
    slow = {SEARCH: roster.pop(SEARCH)} if SEARCH in roster else {}
    seconds = measure_decisions(plan.but(games=TIMED_GAMES), bot, lambda view, took: took)

    usual_games, usual_tuning_games = GAMES.get(spec.kind, SCRIPT_GAMES)
    games, tuning_games = games or usual_games, tuning_games or usual_tuning_games
    with open_study(settings, games + tuning_games) as study:
        if nemesis := _first_nemesis(game, spec):
            nemesis = study.search(search_weights(nemesis, plan, tuning_games), tuning_games)
            nemesis = nemesis.but(about=f"a script tuned to beat {bot}.")
            roster[NEMESIS if bot != NEMESIS else f"its {NEMESIS}"] = ScriptSpec(script=nemesis)
        each = games / max(len(roster), 1)
        seats = pl.concat(
            _play(plan, bot, rivals, ceil(each * share * len(rivals)), study)
            for rivals, share in ((roster, 1), (slow, SEARCH_SHARE))
            if rivals
        )
    losses = seats.filter(pl.col("win_share") == 0).sort("margin", "run_id", "game_no")
    by = ["rival", "run_id", "fair"]
    return Challenge(
        plan,
        bot,
        left_join(by, shares(seats, by), endings(seats, by)).sort("win_share", "rival"),
        losses.select("run_id", "game_no", "rival", "score", "margin").head(WORST_LOSSES),
        sum(seconds) / max(len(seconds), 1),
        max(seconds, default=0.0),
        nemesis,
    )


def _first_nemesis(game: type[Game], bot: BotSpec) -> Script | None:
    """The best shipped script; or the bot's own, or a blank one, with every feature to tune."""
    if DEFAULT_GUIDE in shipped_scripts(game):
        return read_script(game, shipped_scripts(game)[DEFAULT_GUIDE])
    blank = {feature.name: 0.0 for feature in game.features.declared if feature.of_action}
    own = bot.script if isinstance(bot, ScriptSpec) else Script()
    return own.but(weights=blank | own.weights) if blank else None


def _play(
    plan: Plan, bot: str, rivals: dict[str, BotSpec], games: int, study: Study
) -> pl.DataFrame:
    """The bot's own seats, each with the rival that it faced."""
    matches = plan_against_field(plan.but(bots=rivals), plan.bots, games)
    run = study.play(matches)
    rival = pl.col("bot").filter(pl.col("bot") != bot).first().over("game_no")
    return (
        with_draws(with_leads(run.results))
        .with_columns(rival=rival, run_id=run.run_id, fair=1 / pl.len().over("game_no"))
        .filter(pl.col("bot") == bot)
    )
