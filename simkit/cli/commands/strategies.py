"""Commands for the authors of bots."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simkit import defaults
from simkit.cli.flags import GameName, Json, Minutes, Name, SharedFlags
from simkit.cli.registry import Question, command
from simkit.store.db_path import db_flag

BOT_HELP = "A shipped name, a .toml script, a learned .npz or file.py:Class."


@command(Question.STRATEGIES)
def compare(
    game: GameName,
    bot_a: Annotated[str, Argument(metavar="BOT_A", help=BOT_HELP)],
    bot_b: Annotated[str, Argument(metavar="BOT_B", help=BOT_HELP)],
    games: Annotated[
        int, Option(metavar="N", help="Give up after this many games.")
    ] = defaults.COMPARE_GAMES,
    margin: Annotated[
        float,
        Option(
            metavar="GAMES",
            min=0,
            max=49,
            help="Call them equal if A's wins in 100 are surely this close to 50.",
        ),
    ] = defaults.COMPARE_MARGIN,
    name: Name = None,
    *,
    as_json: Json = False,
    flags: SharedFlags,
) -> None:
    """Play two bots on the same deals until it is sure which is better.

    Example: simkit compare fungi my-bot.toml greedy
    """
    from simkit.answers.terminal import print_lines
    from simkit.api.database import Run
    from simkit.api.strategies import compare
    from simkit.cli.json_output import print_json
    from simkit.cli.progress import progress_bar
    from simkit.figures.warnings import bot_warnings, undeclared_outcome
    from simkit.studies.compare import comparison_lines

    with progress_bar(flags.db, "at most", at_most=True) as progress:
        result = compare(
            game, bot_a, bot_b, games=games, margin=margin, name=name, **flags.options(progress)
        )
    if as_json:
        print_json(asdict(result))
    else:
        run = Run(flags.db, result.run_id).stored
        lines = [*comparison_lines(result, run.plan), *undeclared_outcome(run), *bot_warnings(run)]
        print_lines(*lines, f"The games are run {result.run_id}.")


@command(Question.STRATEGIES)
def challenge(
    game: GameName,
    bot: Annotated[str, Argument(metavar="BOT", help=BOT_HELP)],
    games: Annotated[
        int | None,
        Option(metavar="N", help="Games against the rivals. Default: 10,000; fewer for slow bots."),
    ] = None,
    tune_games: Annotated[
        int | None,
        Option(
            metavar="N",
            min=1,
            max=defaults.MOST_GAMES,
            help="Games to tune its nemesis with. Default: 30,000; fewer for slow bots.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write the nemesis here: .toml if tuned, .npz if trained."),
    ] = None,
    *,
    train_minutes: Annotated[
        float | None,
        Option(metavar="M", help="Also train a learned nemesis, to see how exploitable it is."),
    ] = None,
    as_json: Json = False,
    flags: SharedFlags,
) -> None:
    """Find a bot's weak spots: against every shipped bot, and one tuned to beat it.

    Example: simkit challenge fungi my_bot.py:MyBot
    """
    from simkit.answers.terminal import print_lines, print_section
    from simkit.api.database import Run
    from simkit.api.strategies import challenge, check_nemesis_file, write_nemesis
    from simkit.cli.json_output import print_json
    from simkit.cli.progress import progress_bar
    from simkit.figures.warnings import bot_warnings
    from simkit.studies.challenge import challenge_figures, challenge_section

    check_nemesis_file(out, train_minutes)
    with progress_bar(flags.db, "challenge") as progress:
        result = challenge(
            game,
            bot,
            games=games,
            tune_games=tune_games,
            train_minutes=train_minutes,
            **flags.options(progress),
        )
    if as_json:
        print_json(challenge_figures(result))
    else:
        print_section(challenge_section(result, db_flag(flags.db)))
        print_lines(*bot_warnings(Run(flags.db, min(result.match_ups["run_id"])).stored))
    if out:
        write_nemesis(result, out)


@command(Question.STRATEGIES)
def tune(
    game: GameName,
    bot: Annotated[str, Argument(metavar="BOT", help="The script to start from.")],
    field: Annotated[
        list[str] | None,
        Option("--bot", "-b", metavar="BOT", help="A rival. Repeatable. Default: BOT as it is."),
    ] = None,
    games: Annotated[
        int, Option(metavar="N", help="Games to spend on the search.")
    ] = defaults.TUNE_GAMES,
    only: Annotated[
        list[str] | None,
        Option(metavar="FEATURE", help="Change only the weights that name it. Repeatable."),
    ] = None,
    check_games: Annotated[
        int,
        Option(
            metavar="N",
            min=defaults.FEWEST_CHECK_GAMES,
            max=defaults.MOST_GAMES,
            help="Games to measure the gain with.",
        ),
    ] = defaults.TUNE_CHECK_GAMES,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The new script. Default: BOT-tuned.toml.")
    ] = None,
    minutes: Minutes = None,
    *,
    as_json: Json = False,
    flags: SharedFlags,
) -> None:
    """Find better weights for a script, and measure the gain on fresh deals.

    Example: simkit tune fungi my-bot.toml -b greedy -b expert
    """
    from simkit.answers.terminal import print_lines
    from simkit.api.strategies import tune
    from simkit.cli.json_output import print_json
    from simkit.cli.progress import progress_bar
    from simkit.files.output_paths import choose_output_path
    from simkit.plan.script_files import write_script
    from simkit.studies.tune import gain_lines

    without_settings = Path(bot).name.partition(":")[0]
    out = choose_output_path(out, f"{Path(without_settings).stem}-tuned.toml")
    with progress_bar(flags.db, "tuning") as progress:
        result = tune(
            game,
            bot,
            field or [],
            games=games,
            check_games=check_games,
            only=only or [],
            minutes=minutes,
            **flags.options(progress),
        )
    if not as_json:
        print_lines(*gain_lines(result))
    write_script(result.script, out)
    if as_json:
        gains = [asdict(gain) for gain in result.gains]
        print_json({"script": out, **gains[0], "parties": gains})
    else:
        print_lines(f"Wrote {out}.")


@command(Question.STRATEGIES)
def train(
    game: GameName,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The new bot, a .npz. Default: trained.npz.")
    ] = None,
    minutes: Annotated[
        float | None, Option(metavar="M", help="The time to take. Default: 5, or as --games needs.")
    ] = None,
    games: Annotated[int | None, Option(metavar="N", help="The games to learn from.")] = None,
    start: Annotated[
        str | None,
        Option(
            "--from",
            metavar="BOT",
            help="A learned bot to go on from, or another to imitate at first. "
            "Default: expert or greedy, if the game has one.",
        ),
    ] = None,
    rivals: Annotated[
        list[str] | None,
        Option(
            "--bot",
            "-b",
            metavar="BOT",
            help="A rival to measure it against. Repeatable. Default: expert, greedy or random, "
            "and the learned bot of --from.",
        ),
    ] = None,
    *,
    every_party: Annotated[
        bool, Option("--every-party", help="Train for all player counts and automata levels.")
    ] = False,
    as_json: Json = False,
    flags: SharedFlags,
) -> None:
    """Have a bot learn a game by playing it. It needs nothing but the rules.

    Example: simkit train fungi --minutes 10 --out mine.npz
    """
    from simkit.answers.drawing import draw_png
    from simkit.answers.terminal import print_lines, warn
    from simkit.api.database import Run
    from simkit.api.strategies import train
    from simkit.cli.json_output import print_json
    from simkit.cli.progress import progress_bar
    from simkit.figures.warnings import bot_warnings
    from simkit.files.output_paths import choose_output_path
    from simkit.files.writing import write_new
    from simkit.studies.train import wording as write_up

    out = choose_output_path(out, "trained.npz")
    with progress_bar(flags.db, "training") as progress:
        result = train(
            game,
            out,
            minutes=minutes,
            games=games,
            start=start,
            rivals=rivals or [],
            every_party=every_party,
            on_measurement=lambda row: warn(write_up.measurement_line(row)),
            **flags.options(progress),
        )
    chart = choose_output_path(None, str(out.with_name(f"{out.stem}-curve.png")))
    if not as_json:
        print_lines(f"Wrote {out}.")
        print_lines(*write_up.training_lines(result))
        print_lines(*bot_warnings(Run(flags.db, result.run_id).stored))
    # The results come first, so that they are not lost if there is no room for this.
    write_new(chart, draw_png(write_up.learning_curve(result)))
    if as_json:
        print_json(write_up.training_figures(result) | {"chart": chart})
    else:
        print_lines(f"Wrote its learning curve to {chart}.")
