"""Commands for the authors of bots."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simkit import defaults
from simkit.cli.flags import GameName, Json, Minutes, Name, SharedFlags
from simkit.cli.registry import Question, command
from simkit.store.db_path import db_flag

BOT_HELP = "A shipped name, a .toml script or file.py:Class."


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
    from simkit.api.database import Run
    from simkit.api.strategies import compare
    from simkit.cli.json_output import print_json
    from simkit.cli.progress import progress_bar
    from simkit.report.render.terminal import print_lines
    from simkit.report.studies.compare import comparison_lines
    from simkit.report.undeclared import undeclared_outcome

    with progress_bar(flags.db, "at most", at_most=True) as progress:
        result = compare(
            game, bot_a, bot_b, games=games, margin=margin, name=name, **flags.options(progress)
        )
    if as_json:
        print_json(asdict(result))
    else:
        run = Run(flags.db, result.run_id).stored
        lines = [*comparison_lines(result, run.plan), *undeclared_outcome(run)]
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
    out: Annotated[Path | None, Option(metavar="FILE", help="Write the nemesis here.")] = None,
    *,
    as_json: Json = False,
    flags: SharedFlags,
) -> None:
    """Find a bot's weak spots: against every shipped bot, and one tuned to beat it.

    Example: simkit challenge fungi my_bot.py:MyBot
    """
    from simkit.api.strategies import challenge
    from simkit.cli.json_output import print_json
    from simkit.cli.progress import progress_bar
    from simkit.report.render.terminal import print_section
    from simkit.report.studies.challenge import challenge_figures, challenge_section

    with progress_bar(flags.db, "challenge") as progress:
        result = challenge(
            game, bot, games=games, tune_games=tune_games, out=out, **flags.options(progress)
        )
    if as_json:
        print_json(challenge_figures(result))
    else:
        print_section(challenge_section(result, db_flag(flags.db)))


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
    from simkit.api.strategies import tune
    from simkit.cli.json_output import print_json
    from simkit.cli.progress import progress_bar
    from simkit.files.output_paths import choose_output_path
    from simkit.report.render.terminal import print_lines
    from simkit.report.studies.tune import gain_lines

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
            out=out,
            **flags.options(progress),
        )
    if as_json:
        gains = [asdict(gain) for gain in result.gains]
        print_json({"script": out, **gains[0], "parties": gains})
    else:
        print_lines(f"Wrote {out}.", *gain_lines(result))
