"""Judging and improving bots: `compare`, `challenge`, `tune` and `train`."""

from pathlib import Path
from typing import Unpack

from simkit import defaults
from simkit.api.arguments import (
    AnyBot,
    AnyGame,
    Bots,
    File,
    Names,
    as_path,
    as_text,
    as_texts,
    check_range,
    new_file,
)
from simkit.api.options import Options, plan_for, runner_settings
from simkit.bots.net import NET_SUFFIX
from simkit.bots.specs import LearnedSpec
from simkit.errors import BadInput
from simkit.files.output_paths import check_output_path
from simkit.files.writing import write_new
from simkit.plan.bot_lookup import best_script, find_bot
from simkit.plan.game_lookup import find_game
from simkit.plan.planner import with_every_party
from simkit.plan.script_files import SCRIPT_SUFFIX, write_script
from simkit.studies.challenge import Challenge, run_challenge
from simkit.studies.compare import Comparison, run_compare
from simkit.studies.train.training import Budget, CurveListener, Trained, run_train
from simkit.studies.tune import Tuned, run_tune

__all__ = ["Challenge", "Comparison", "Trained", "Tuned", "challenge", "compare", "train", "tune"]


def compare(
    game: AnyGame,
    a: AnyBot,
    b: AnyBot,
    *,
    games: int = defaults.COMPARE_GAMES,
    margin: float = defaults.COMPARE_MARGIN,
    name: str | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Play two bots on the same deals until it is sure which is better.

    >>> simkit.compare("fungi", "greedy", "random", jobs=1).verdict
    'a'

    Args:
        game: A game's name, file, folder or class.
        a: One bot: a shipped name, a file, a class or an instance.
        b: The other bot.
        games: The number of games after which to give up.
        margin: The bots are called equal if the wins in 100 of `a` are surely this close to 50.
        name: What to call the run.
        **options: Any of the shared `Options`.

    Returns:
        The verdict, and the share of the games that `a` won, with its interval.
    """
    plan = plan_for(game, [a, b], games, options)
    return run_compare(plan, margin / 100, runner_settings(options), name)


def challenge(
    game: AnyGame,
    bot: AnyBot,
    *,
    games: int | None = None,
    tune_games: int | None = None,
    train_minutes: float | None = None,
    out: File | None = None,
    **options: Unpack[Options],
) -> Challenge:
    """Find a bot's weak spots: play it against every shipped bot, and one tuned to beat it.

    Args:
        game: A game's name, file, folder or class.
        bot: The bot to challenge: a shipped name, a file, a class or an instance.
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
    check_range("tune_games", tune_games, 1, defaults.MOST_GAMES)
    check_range("train_minutes", train_minutes, 0.01, defaults.MOST_MINUTES)
    plan = plan_for(game, bot, games, options)
    path = check_nemesis_file(out, train_minutes)
    result = run_challenge(plan, games, tune_games, runner_settings(options), train_minutes)
    if path:
        write_nemesis(result, path)
    return result


def check_nemesis_file(out: File | None, train_minutes: float | None) -> Path | None:
    """Return `out` as a path for the nemesis of a challenge with these `train_minutes`."""
    path = new_file(out, SCRIPT_SUFFIX, NET_SUFFIX)
    if path and path.suffix.lower() == NET_SUFFIX and not train_minutes:
        raise BadInput(f"{path} would hold a trained nemesis, which needs --train-minutes.")
    return path


def write_nemesis(result: Challenge, path: Path) -> None:
    """Write a nemesis of `result` to `path`: the trained or the tuned one, by its suffix."""
    if result.trained_nemesis and path.suffix.lower() == NET_SUFFIX:
        write_new(path, result.trained_nemesis.net.to_bytes())
    elif result.nemesis:
        write_script(result.nemesis, path)


def tune(
    game: AnyGame,
    bot: File,
    field: Bots = (),
    *,
    games: int = defaults.TUNE_GAMES,
    check_games: int = defaults.TUNE_CHECK_GAMES,
    only: Names = (),
    minutes: float | None = None,
    out: File | None = None,
    **options: Unpack[Options],
) -> Tuned:
    """Find better weights for a script, and measure the gain on fresh deals.

    Args:
        game: A game's name, file, folder or class.
        bot: The script to start from: a shipped name or a `.toml` file.
        field: The rivals to tune it against. Left out, the rival is the script as it is.
        games: The number of games to spend on the search.
        check_games: The number of games on fresh deals that measure the gain.
        only: Change only the weights that name one of these features.
        minutes: A time budget. Fewer games are played if they would take longer.
        out: A new `.toml` file for the tuned script. Left out, none is written.
        **options: Any of the shared `Options`.

    Returns:
        The tuned script, and what it gains for each party.
    """
    check_range("check_games", check_games, defaults.FEWEST_CHECK_GAMES, defaults.MOST_GAMES)
    plan = plan_for(game, field or bot, games, options)
    path = new_file(out, SCRIPT_SUFFIX)
    settings = runner_settings(options)
    result = run_tune(as_text(bot), plan, as_texts(only), check_games, settings, minutes)
    if path:
        write_script(result.script, path)
    return result


def train(
    game: AnyGame,
    out: File,
    *,
    minutes: float | None = None,
    games: int | None = None,
    start: AnyBot | None = None,
    rivals: Bots = (),
    every_party: bool = False,
    on_measurement: CurveListener | None = None,
    **options: Unpack[Options],
) -> Trained:
    """Have a bot learn a game by playing it, and measure the result on fresh deals.

    If it is interrupted, the same call picks up where it stopped. It needs the extra `train`.

    Args:
        game: A game's name, file, folder or class.
        out: A new `.npz` file for the bot.
        minutes: The time to take. If neither this nor `games` is given, it is 5.
        games: The number of games to learn from.
        start: A learned bot to go on from, or another bot to imitate at first. Left out, that is
            the game's `expert` or `greedy` if it has one. With "random" it starts from nothing.
        rivals: The bots to measure it against. Left out, they are the same script, or else
            `random`, and the learned bot that it goes on from.
        every_party: Whether to train for every player count and level of the automata.
        on_measurement: A function that is called with each row of the learning curve, as a dict,
            when that has been measured.
        **options: Any of the shared `Options`.

    Returns:
        The bot's file, its learning curve, and its results against the rivals.
    """
    check_range("minutes", minutes, 0.01, defaults.MOST_MINUTES)
    check_range("games", games, defaults.FEWEST_TRAIN_GAMES, defaults.MOST_GAMES)
    game_class = find_game(as_text(game))
    script = best_script(game_class)
    _, first = find_bot(game_class, as_text(start or script))
    usual_rivals = [script, start] if start and isinstance(first, LearnedSpec) else [script]
    plan = plan_for(game, rivals or usual_rivals, None, options)
    if every_party:
        if options.get("players") or options.get("automata"):
            raise BadInput("every party is played already. Leave out the players and the automata.")
        plan = with_every_party(plan)
    check_output_path(as_path(out), NET_SUFFIX)
    budget = Budget(games, minutes or (None if games else defaults.TRAIN_MINUTES))
    return run_train(plan, first, budget, as_path(out), runner_settings(options), on_measurement)
