"""Training a bot by self-play within a budget, and measuring what it has learned."""

from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from simkit.bots.net import Exploit
from simkit.bots.specs import BotSpec, LearnedSpec
from simkit.figures.line_ups import match_ups
from simkit.files.writing import write_new
from simkit.plan.model import Plan
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import Budget, open_study
from simkit.studies.train.checks import NEMESIS_SHARE, PLAYING_SPEED, Checks
from simkit.studies.train.training import (
    CHECK_SHARE,
    FEWEST_MATCH_GAMES,
    MOST_CHECK_GAMES,
    CurveListener,
    Training,
)


@dataclass(frozen=True)
class Trained:
    """The bot that `train` made, and how well it plays.

    Attributes:
        plan: The game, rules and parties of the training. Its bots are the rivals.
        file: The file that holds the bot. Give it wherever a bot is asked for.
        bot: What the bot is called in `results`, in `curve` and in the run.
        games: The number of games that it learned from.
        minutes: The time that the training took, without the last measurement.
        curve: The learning curve. It has the columns of `results` for the first party, at each
            tenth of the training, with the `games_learned` by then. If `by_score` is true, it is
            the score that counts, and not the wins.
        results: How it does on fresh deals. There is a row for each party and `rival`, with its
            `win_share`, the `low` and `high` ends of the 95% interval, the `fair` share, the mean
            `score` with `score_low` and `score_high`, and `games`. Where a bot has no rival at its
            table, each rival plays the same deals by itself, and has a row of its own as `bot`.
        run_id: The id of the run that holds the games of `results`.
        mixes: Whether the bot draws its actions by their probabilities.
        nemesis: What a short nemesis does better against the bot than the bot does itself, as its
            `gain` with `low` and `high`, in wins or `in_points`. It is None if no training was long
            enough for one, or if the game has no rivals.
        unused: The cards that the bot never uses though it often could, by the name of the move
            that it is mostly offered them with. "any" stands for the whole move.
        is_unchanged: Whether the file holds the bot that the training started from, because the
            new one was not shown to be as strong.
    """

    plan: Plan = field(repr=False)
    file: Path
    bot: str
    games: int
    minutes: float
    curve: pl.DataFrame = field(repr=False)
    results: pl.DataFrame
    run_id: int
    mixes: bool
    nemesis: Exploit | None
    unused: dict[str, list[str]]
    is_unchanged: bool


def run_train(
    plan: Plan,
    start: BotSpec | None,
    budget: Budget,
    out: Path,
    settings: RunnerSettings,
    on_measurement: CurveListener | None = None,
) -> Trained:
    """Train a bot, measure it on fresh deals, and write it to a new file.

    Args:
        plan: The game, rules and parties. Its bots are the rivals that the bot is measured against.
        start: A learned bot to go on from, another bot to imitate at first, or None.
        budget: How long to train.
        out: The new file.
        settings: Where and how to play the games.
        on_measurement: It is called with each row of the learning curve as that is measured.
    """
    with open_study(settings, budget) as study:
        training = Training(plan, start, study, out)
        net = training.train(on_measurement)
        done, plan = training.done, training.plan
        checks = Checks(plan, study, done.games)
        is_unchanged = False
        if isinstance(start, LearnedSpec) and not checks.is_as_strong(net, start.net):
            net, is_unchanged = start.net, True
        nemesis = checks.nemesis(net, NEMESIS_SHARE)
        # What an earlier nemesis found stands if the bot is the same, or was hardly trained.
        earlier = start.net.header.nemesis if isinstance(start, LearnedSpec) else None
        if earlier and (nemesis is None or (is_unchanged and earlier.low > nemesis.low)):
            nemesis = earlier
        net = net.but(nemesis=nemesis)
        unused = checks.unused(net)
        matches = len(plan.parties) * len(plan.bots)
        wanted = CHECK_SHARE * done.games * min(PLAYING_SPEED / matches, 1)
        games = min(max(round(wanted), FEWEST_MATCH_GAMES), MOST_CHECK_GAMES)
        match = training.match(net, plan, games)
        minutes = budget.minutes and budget.minutes * CHECK_SHARE
        with study.part(Budget(match.games, minutes)) as part:
            run = part.check(match)
        # This comes last, as the same command is refused once the file is there.
        write_new(out, net.to_bytes())
    curve = pl.DataFrame(done.curve, infer_schema_length=None)
    results = match_ups(run.results, training.name)
    return Trained(
        plan,
        out,
        training.name,
        done.games,
        done.seconds / 60,
        curve,
        results,
        run.run_id,
        net.header.mixes,
        nemesis,
        unused,
        is_unchanged,
    )
