"""Where is a bot weakest?"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from pathlib import Path

import polars as pl

from simkit.answers.result import Result, Row, Section, Table, Written
from simkit.bots.net import NET_SUFFIX
from simkit.bots.script import Script
from simkit.bots.specs import (
    DEFAULT_GUIDE,
    SEARCH,
    BotSpec,
    LearnedSpec,
    ScriptSpec,
    without_advice,
)
from simkit.discovery.finding import Finder, scales_of
from simkit.engine.game import Game
from simkit.errors import BadInput
from simkit.figures import columns
from simkit.figures.endings import endings, with_draws
from simkit.figures.fair_shares import with_fair
from simkit.figures.intervals import left_join, means, shares
from simkit.figures.outcomes import with_leads
from simkit.figures.overview import caveats_about
from simkit.figures.units import describe_points
from simkit.figures.words import MOSTLY_UNDECIDED, describe_win_share
from simkit.files.writing import write_new
from simkit.names import counted, join_names
from simkit.plan.bot_lookup import MASTER, best_script, bot_names, find_bot, find_bots
from simkit.plan.model import Plan
from simkit.plan.planner import against_field
from simkit.plan.script_files import shipped_nets, shipped_scripts, write_script
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import Budget, Study, open_study
from simkit.runner.trial_games import measure_decisions
from simkit.runner.trials import open_trials
from simkit.store.db_path import db_flag
from simkit.store.reader import open_run
from simkit.studies.train.training import Training

NEMESIS = "nemesis"
TRAINED_NEMESIS = "trained nemesis"
WORST_LOSSES = 5
TIMED_GAMES = 2
# `search` thinks about a thousand times as long as a script, so it gets fewer games.
SEARCH_SHARE = 1 / 20
# The games against the opponents, and those for tuning. Bots that think for longer get fewer.
GAMES_BY_KIND = {"search": (200, 64), "learned search": (200, 64), "python": (4000, 4000)}
SCRIPT_GAMES = (10_000, 30_000)


@dataclass(frozen=True)
class Challenge:
    """How a bot did in `challenge`, against the shipped bots and a script tuned to beat it.

    Attributes:
        plan: The game, rules and party with which the bot was challenged.
        bot: The bot's name.
        match_ups: A row for each `rival`, with the bot's worst result first. It has the bot's
            `win_share` with its `low` and `high`, the `fair` share of one seat, and `games`,
            `drawn`, `capped`, `inconclusive` and `run_id`. Where the goal is the score, the worst
            is the lowest `score_lead`, which is the bot's mean score minus the rival's.
        worst_losses: Up to five games that the bot lost by the most points. Each row has `run_id`,
            `game_no`, `rival`, and the bot's `score` and `margin`.
        mean_seconds: The mean time that the bot took over a decision, in a few timed games.
        longest_seconds: The longest time that it took.
        nemesis: The script that was tuned to beat the bot.
        trained_nemesis: The learned bot that was trained to beat the bot, if one was asked for.
    """

    plan: Plan = field(repr=False)
    bot: str
    match_ups: pl.DataFrame
    worst_losses: pl.DataFrame
    mean_seconds: float
    longest_seconds: float
    nemesis: Script
    trained_nemesis: LearnedSpec | None = None


def run_challenge(
    plan: Plan,
    games: int | None,
    tuning_games: int | None,
    settings: RunnerSettings,
    train_minutes: float | None = None,
) -> Challenge:
    """Play a bot against every shipped bot, and against a script that is tuned to beat it.

    Args:
        plan: A plan with the one bot to challenge.
        games: The number of games against the rivals, or None for the default of its kind of bot.
        tuning_games: The number of games to tune the script with, or None for the default.
        settings: Where and how to play the games.
        train_minutes: For how long a learned bot is trained to beat it too, if at all.

    Raises:
        BadInput: The plan has several parties, or the players have no rivals.
    """
    parties = plan.parties
    outcome = plan.outcome(*parties[0])
    if outcome.teams and outcome.sides == 1:
        raise BadInput(
            f"{plan.declared.title} has no rival to challenge a bot with. To judge one, use "
            "`simkit compare`, or `simkit run` and then `simkit show difficulty`."
        )
    if len(parties) > 1 or plan.line_ups[0].party.players == 1:
        raise BadInput("challenge takes one player count, of 2 or more, and at most one level.")
    game = plan.game_class
    [(bot, spec)] = plan.bots.items()
    _, opponents = find_bots(game, bot_names(game))
    opponents = {name: rival for name, rival in opponents.items() if rival != spec}
    slow_opponents = {SEARCH: opponents.pop(SEARCH)} if SEARCH in opponents else {}
    seconds = measure_decisions(plan.but(games=TIMED_GAMES), bot, lambda view, took: took)

    usual_games, usual_tuning_games = GAMES_BY_KIND.get(without_advice(spec).kind, SCRIPT_GAMES)
    games, tuning_games = games or usual_games, tuning_games or usual_tuning_games
    trained = None
    with open_study(settings, Budget(games + tuning_games)) as study:
        if train_minutes:
            start = _first_to_learn_from(game, spec)
            beside = settings.db.with_suffix(".nemesis.npz")
            with study.part(Budget(minutes=train_minutes)) as part:
                net = Training(plan, start, part, beside, only_rivals=True).train()
            name = TRAINED_NEMESIS if bot != TRAINED_NEMESIS else f"its {TRAINED_NEMESIS}"
            trained = opponents[name] = LearnedSpec.of(net.to_bytes())
        nemesis = _find_nemesis(plan, tuning_games / (games + tuning_games), study)
        opponents[NEMESIS if bot != NEMESIS else f"its {NEMESIS}"] = ScriptSpec(script=nemesis)
        games_per_rival = games / max(len(opponents), 1)
        seats = pl.concat(
            _play_rivals(plan, bot, rivals, ceil(games_per_rival * share * len(rivals)), study)
            for rivals, share in ((opponents, 1), (slow_opponents, SEARCH_SHARE))
            if rivals
        )
    losses = seats.filter(pl.col("win_share") == 0).sort("margin", "run_id", "game_no")
    losses = losses.unique(["run_id", "game_no"], keep="first", maintain_order=True)
    by = ["rival", "run_id", "fair"]
    match_ups = left_join(by, shares(seats, by), endings(seats, by)).sort("win_share", "rival")
    if outcome.for_score:
        leads = means(seats, by, "score_lead")
        match_ups = left_join(by, match_ups, leads).sort("score_lead", "rival")
    return Challenge(
        plan,
        bot,
        match_ups,
        losses.select("run_id", "game_no", "rival", "score", "margin").head(WORST_LOSSES),
        sum(seconds) / max(len(seconds), 1),
        max(seconds, default=0.0),
        nemesis,
        trained,
    )


def _first_to_learn_from(game: type[Game], bot: BotSpec) -> BotSpec:
    """Return the learned bot that a trained nemesis goes on from, or else a bot to imitate."""
    if isinstance(bot, LearnedSpec):
        return bot
    return find_bot(game, MASTER if MASTER in shipped_nets(game) else best_script(game))[1]


def _find_nemesis(plan: Plan, share: float, study: Study) -> Script:
    """Search for a script that beats the bot of `plan`, with this `share` of the study's budget.

    It starts from `expert` if the game has one, or else from the bot's own script or the best one.
    """
    game, [(bot, spec)] = plan.game_class, plan.bots.items()
    if DEFAULT_GUIDE in shipped_scripts(game) or not isinstance(spec, ScriptSpec):
        spec = find_bot(game, best_script(game))[1]
    start = spec.script if isinstance(spec, ScriptSpec) else Script()
    with open_trials(plan, study, scales_of(plan, start), NEMESIS, share) as trials:
        nemesis = Finder(trials, {NEMESIS: start}, share).best_answer()
    return nemesis.but(about=f"a script tuned to beat {bot}.")


def _play_rivals(
    plan: Plan, bot: str, rivals: dict[str, BotSpec], games: int, study: Study
) -> pl.DataFrame:
    """Play `bot` against each of `rivals`, and return its seats with the `rival` that it faced."""
    run = study.check(against_field(plan.but(bots=rivals), plan.bots, games))
    is_rival = pl.col("bot") != bot
    seats = with_draws(with_leads(run.results)).with_columns(
        rival=pl.col("bot").filter(is_rival).first().over("game_no"),
        score_lead=pl.col("score") - pl.col("score").filter(is_rival).mean().over("game_no"),
        run_id=run.run_id,
    )
    return with_fair(seats, ["rival"]).filter(~is_rival)


def result(found: Challenge, db: Path, out: Path | None) -> Result:
    """Return what `challenge` has `found` in `db`. The suffix of `out` picks the nemesis for it."""

    def write_nemesis() -> Written:
        if out and found.trained_nemesis and out.suffix.lower() == NET_SUFFIX:
            write_new(out, found.trained_nemesis.net.to_bytes())
        elif out:
            write_script(found.nemesis, out)
        return Written()

    rows, losses = found.match_ups.to_dicts(), found.worst_losses.to_dicts()
    for_score = found.plan.outcome(*found.plan.parties[0]).for_score
    findings = [
        *(_lowest_lead(rows[0]) if for_score else _worst_match_up(rows)),
        *_exploitability(rows, for_score),
        f"It thinks for {1000 * found.mean_seconds:.3g} ms a decision, and at most "
        f"{1000 * found.longest_seconds:.3g} ms.",
        "Its worst losses:" if losses else "It lost no game.",
        *(_describe_loss(loss, db) for loss in losses),
        *caveats_about(open_run(db, min(row["run_id"] for row in rows))),
    ]
    wins = [columns.points("Points ahead", rows, "score_lead")] if for_score else columns.WINS
    rival, run_id = columns.text("Against", "rival"), columns.number("Run", "run_id")
    table = Table([rival, *wins, *columns.ENDINGS, run_id], rows)
    figures = {
        "bot": found.bot,
        "worst_match_up": rows[0],
        "match_ups": rows,
        "mean_decision_seconds": found.mean_seconds,
        "longest_decision_seconds": found.longest_seconds,
        "worst_losses": losses,
    }
    section = Section(f"Challenge: {found.bot}", findings, _method(found), [table])
    return Result(figures, [section], write_files=write_nemesis)


def _method(found: Challenge) -> str:
    method = f"{NEMESIS} is {found.nemesis.about} These games are on deals that it never saw."
    if found.trained_nemesis:
        method += f" The {TRAINED_NEMESIS} is a learned bot that played only against {found.bot}."
    return method


def _exploitability(rows: Sequence[Row], for_score: bool) -> list[str]:
    """Say what the trained nemesis, if there is one, shows about how far the bot can be beaten."""
    row = next((row for row in rows if row["rival"].endswith(TRAINED_NEMESIS)), None)
    if row is None:
        return []
    if for_score:
        result = f"its lead is {describe_points(row, 'score_lead')}"
        is_exploited = row["score_lead_high"] is not None and row["score_lead_high"] < 0
    else:
        result = f"it wins {describe_win_share(row)}, where fair is {100 * row['fair']:.0f}"
        is_exploited = row["high"] < row["fair"]
    verdict = (
        "It can be exploited by at least that much, and longer training may find more."
        if is_exploited
        else "The training found no sure way to exploit it, though longer training may."
    )
    return [f"Against a bot that was trained to beat it, {result}. {verdict}"]


def _describe_loss(loss: Row, db: Path) -> str:
    size = f"by {counted(round(-loss['margin']), 'point')}"
    if loss["margin"] > 0:  # the game's own `has_won` went against the score
        size = f"with {counted(loss['score'], 'point')}"
    replay = f"simkit replay {loss['run_id']} {loss['game_no']}{db_flag(db)}"
    return f"  {size} to {loss['rival']}: {replay}"


def _lowest_lead(worst: Row) -> list[str]:
    lead = describe_points(worst, "score_lead")
    return [f"Its worst match-up is {worst['rival']}: its lead is {lead}; even is 0."]


def _worst_match_up(rows: Sequence[Row]) -> list[str]:
    sentences = []
    if judged := [row for row in rows if not row["inconclusive"] or row["high"] < row["fair"]]:
        worst, *others = judged
        text = (
            f"Its worst match-up is {worst['rival']}: it wins {describe_win_share(worst)}; "
            f"fair is {100 * worst['fair']:.0f}."
        )
        if others and worst["high"] > others[0]["low"]:
            text += f" That is not surely worse than against {others[0]['rival']}."
        sentences.append(text)
    if rivals := [row["rival"] for row in rows if row["inconclusive"]]:
        sentences.append(
            f"Against {join_names(rivals)}, {MOSTLY_UNDECIDED}, which can hide a weakness."
        )
    return sentences
