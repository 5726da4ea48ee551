"""Judging and improving bots: `discover`, `compare`, `challenge`, `tune` and `train`."""

from typing import Annotated, Unpack

from simkit.answers.result import Row
from simkit.answers.terminal import warn
from simkit.api.arguments import (
    AnyBot,
    AnyGame,
    Bots,
    File,
    Folder,
    Minutes,
    Names,
    WinsIn100,
    as_path,
    as_text,
    as_texts,
    new_file,
)
from simkit.api.command import Flag, Returned, command
from simkit.api.options import Options, plan_for, runner_settings
from simkit.bots.net import NET_SUFFIX
from simkit.bots.specs import LearnedSpec
from simkit.discovery.finding import bases_among
from simkit.errors import BadInput, check_range
from simkit.files.writing import check_output_folder, free_path
from simkit.plan.bot_lookup import best_script, default_bot, find_bot
from simkit.plan.experiment import MOST_GAMES
from simkit.plan.game_lookup import find_game
from simkit.plan.planner import with_every_party
from simkit.plan.script_files import SCRIPT_SUFFIX
from simkit.runner.study import FEWEST_CHECK_GAMES, MOST_MINUTES, Budget
from simkit.studies.challenge import Challenge, result as challenge_result, run_challenge
from simkit.studies.compare import Comparison, result as compare_result, run_compare
from simkit.studies.discover import Discovery, run_discover
from simkit.studies.discover.wording import result as discover_result
from simkit.studies.train import Trained, run_train
from simkit.studies.train.training import CurveListener
from simkit.studies.train.wording import measurement_line, result as train_result
from simkit.studies.tune import Tuned, result as tune_result, run_tune

__all__ = [
    "Challenge",
    "Comparison",
    "Discovery",
    "Trained",
    "Tuned",
    "challenge",
    "compare",
    "discover",
    "train",
    "tune",
]

DISCOVER_MINUTES, TRAIN_MINUTES = 2.0, 5.0
FEWEST_DISCOVERY_GAMES = 200  # for each bot


@command("simkit discover fungi --minutes 2")
def discover(
    game: AnyGame,
    bots: Bots = (),
    *,
    minutes: Minutes = None,
    games: int | None = None,
    out: Folder | None = None,
    **options: Unpack[Options],
) -> Returned[Discovery]:
    """Search for the game's strategies, and find out which of them beats which.

    If it is interrupted, the same call picks up where it stopped.

    Args:
        game: One of `simkit list games`, or your own file or folder. In Python, also its class.
        bots: The bots to start from. A strategy lies over one that is a script or has been learned.
            Left out, it is `greedy`. With `random`, the search starts from nothing.
        minutes: The time to take. Left out, it is 2 minutes, unless the games are limited.
        games: The most games to play. The answer is then the same on any machine.
        out: The folder for the scripts. Left out, it is a new one called `discovered`. In Python,
            nothing is written unless it is named.
        **options: Any of the shared `Options`.

    Returns:
        The strategies and their match-ups, with those of any set-ups and decks.
    """
    texts = list(dict.fromkeys(as_texts(bots)))
    check_range("games", games, FEWEST_DISCOVERY_GAMES * max(len(texts), 1), MOST_GAMES)
    budget = Budget.asked(games, minutes, DISCOVER_MINUTES)
    plan = plan_for(game, texts, None, options)
    given = dict(zip(plan.bots, texts, strict=True)) if len(plan.bots) == len(texts) else {}
    if not bases_among(plan.bots):
        plan = plan_for(game, [*texts, default_bot(plan.game_class)], None, options)
    folder = as_path(out) if out else free_path("discovered")
    check_output_folder(folder)
    settings = runner_settings(options)
    found = run_discover(plan, given, budget, settings, folder)
    return Returned(found, lambda: discover_result(found, settings.db), bool(out))


@command("simkit compare fungi my-bot.toml greedy", stops_early=True)
def compare(
    game: AnyGame,
    a: AnyBot,
    b: AnyBot,
    *,
    games: int = 200_000,
    margin: WinsIn100 = 1.0,
    name: str | None = None,
    **options: Unpack[Options],
) -> Returned[Comparison]:
    """Play two bots on the same deals until it is sure which is better.

    >>> simkit.compare("fungi", "greedy", "random", jobs=1).verdict
    'a'

    Args:
        game: One of `simkit list games`, or your own file or folder. In Python, also its class.
        a: One bot: a name, a `.toml` script, a learned `.npz` or `file.py:Class`. In Python, also a
            class or an instance.
        b: The other bot.
        games: The number of games after which to give up.
        margin: The bots are called equal if each one's wins in 100 are surely this close to 50.
        name: What to call the run.
        **options: Any of the shared `Options`.

    Returns:
        The verdict, and the share of the games that `a` won, with its interval.
    """
    plan = plan_for(game, [a, b], games, options)
    settings = runner_settings(options)
    found = run_compare(plan, margin / 100, settings, name)
    return Returned(found, lambda: compare_result(found, settings.db))


@command("simkit challenge fungi my_bot.py:MyBot")
def challenge(
    game: AnyGame,
    bot: AnyBot,
    *,
    games: int | None = None,
    tune_games: int | None = None,
    train_minutes: Minutes = None,
    out: File | None = None,
    **options: Unpack[Options],
) -> Returned[Challenge]:
    """Find a bot's weak spots: play it against every shipped bot, and one tuned to beat it.

    Args:
        game: One of `simkit list games`, or your own file or folder. In Python, also its class.
        bot: The bot: a name, a `.toml` script, a learned `.npz` or `file.py:Class`. In Python, also
            a class or an instance.
        games: The number of games against the rivals. The default is 10,000, or fewer if the bot
            is of a slow kind.
        tune_games: The number of games with which its nemesis, the script that is to beat it, is
            tuned. The default is 30,000, or fewer if the bot is of a slow kind.
        train_minutes: For how long a second nemesis, a learned bot, is trained to beat it. This
            shows best how far the bot can be exploited. It needs the extra `train`.
        out: A new `.toml` file for the tuned nemesis, or a `.npz` file for the trained one. Left
            out, none is written.
        **options: Any of the shared `Options`.

    Returns:
        The bot's results against each rival, its worst losses, and how long it thinks.
    """
    check_range("tune_games", tune_games, 1, MOST_GAMES)
    check_range("train_minutes", train_minutes, 0.01, MOST_MINUTES)
    plan = plan_for(game, bot, games, options)
    path = new_file(out, SCRIPT_SUFFIX, NET_SUFFIX)
    if path and path.suffix.lower() == NET_SUFFIX and not train_minutes:
        raise BadInput(f"{path} would hold a trained nemesis, which needs --train-minutes.")
    settings = runner_settings(options)
    found = run_challenge(plan, games, tune_games, settings, train_minutes)
    return Returned(found, lambda: challenge_result(found, settings.db, path), bool(path))


@command("simkit tune fungi my-bot.toml -b greedy -b expert")
def tune(
    game: AnyGame,
    bot: Annotated[File, Flag(typed_as=str)],
    field: Bots = (),
    *,
    games: int = 100_000,
    check_games: int = 8000,
    only: Names = (),
    minutes: Minutes = None,
    out: File | None = None,
    **options: Unpack[Options],
) -> Returned[Tuned]:
    """Find better weights for a script, and measure the gain on fresh deals.

    Args:
        game: One of `simkit list games`, or your own file or folder. In Python, also its class.
        bot: The script to start from: a shipped name or a `.toml` file.
        field: The rivals to tune it against. Left out, the rival is the script as it is.
        games: The number of games to spend on the search.
        check_games: The number of games on fresh deals that measure the gain.
        only: Change only the weights that name one of these features.
        minutes: A time budget. Fewer games are played if they would take longer.
        out: A new `.toml` file for the tuned script. Left out, it is named after the old one. In
            Python, none is written unless it is named.
        **options: Any of the shared `Options`.

    Returns:
        The tuned script, and what it gains for each party.
    """
    check_range("check_games", check_games, FEWEST_CHECK_GAMES, MOST_GAMES)
    plan = plan_for(game, field or bot, games, options)
    path = new_file(out, SCRIPT_SUFFIX)
    settings = runner_settings(options)
    found = run_tune(as_text(bot), plan, as_texts(only), check_games, settings, minutes)
    return Returned(found, lambda: tune_result(found, str(bot), path), bool(path))


def _say_measurement(row: Row) -> None:
    warn(measurement_line(row))


@command(
    "simkit train fungi --minutes 10 --out mine.npz", passes={"on_measurement": _say_measurement}
)
def train(
    game: AnyGame,
    out: Annotated[File | None, Flag("--out")] = None,
    *,
    minutes: Minutes = None,
    games: int | None = None,
    start: Annotated[AnyBot | None, Flag("--from")] = None,
    rivals: Bots = (),
    every_party: bool = False,
    on_measurement: CurveListener | None = None,
    **options: Unpack[Options],
) -> Returned[Trained]:
    """Have a bot learn a game by playing it, and measure the result on fresh deals.

    If it is interrupted, the same call picks up where it stopped. It needs the extra `train`.

    Args:
        game: One of `simkit list games`, or your own file or folder. In Python, also its class.
        out: A new `.npz` file for the bot. Left out, it is `trained.npz`.
        minutes: The time to take. Left out, it is 5 minutes, unless the games are limited.
        games: The number of games to learn from.
        start: A learned bot to go on from, or another bot to imitate at first. Left out, that is
            the game's `expert` or `greedy` if it has one. With `random` it imitates neither.
        rivals: The bots to measure it against. Left out, they are `expert`, `greedy` or `random`,
            whichever the game has first, and the learned bot that it goes on from. If the training
            searches for strategies, the best of those takes the place of `random`.
        every_party: Train for every player count and level of the automata.
        on_measurement: A function that is called with each row of the learning curve, as a dict,
            when that has been measured.
        **options: Any of the shared `Options`.

    Returns:
        The bot's file, its learning curve, and its results against the rivals.
    """
    budget = Budget.asked(games, minutes, TRAIN_MINUTES)
    game_class = find_game(as_text(game))
    script = best_script(game_class)
    _, first = find_bot(game_class, as_text(start or script))
    usual_rivals = [script, start] if start and isinstance(first, LearnedSpec) else [script]
    plan = plan_for(game, rivals or usual_rivals, None, options)
    if every_party:
        if options.get("players") or options.get("automata"):
            raise BadInput("every party is played already. Leave out the players and the automata.")
        plan = with_every_party(plan)
    path = new_file(out, NET_SUFFIX) or free_path("trained.npz")
    settings = runner_settings(options)
    trained = run_train(plan, first, budget, path, settings, on_measurement)
    return Returned(trained, lambda: train_result(trained, settings.db))
