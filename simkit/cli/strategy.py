"""Commands for the authors of bots."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simkit import defaults
from simkit.cli import options as o
from simkit.store.naming import db_flag

BOT = "A shipped name, a .toml script or file.py:Class."


def compare(
    game: o.GameName,
    bot_a: Annotated[str, Argument(metavar="BOT_A", help=BOT)],
    bot_b: Annotated[str, Argument(metavar="BOT_B", help=BOT)],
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
    name: o.Name = None,
    *,
    table: o.Table,
    as_json: o.Json = False,
    edits: o.Edits,
    where: o.Where,
) -> None:
    """Play two bots on the same deals until it is sure which is better.

    Example: simkit compare fungi my-bot.toml greedy
    """
    from simkit.cli.output import print_json, say
    from simkit.cli.venue import venue
    from simkit.report.strategy import comparison_lines
    from simkit.studies import compare as study

    plan = table.plan(game, edits, bots=[bot_a, bot_b], games=games)
    with venue(where, "at most", at_most=True) as here:
        found = study.compare(plan, margin / 100, here, name)
    if as_json:
        print_json(asdict(found))
    else:
        say(*comparison_lines(found, plan), f"The games are run {found.run_id}.")


def tune(
    game: o.GameName,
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
        int, Option(metavar="N", min=8, max=o.MOST_GAMES, help="Games to measure the gain with.")
    ] = defaults.TUNE_CHECK_GAMES,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The new script. Default: BOT-tuned.toml.")
    ] = None,
    minutes: o.Minutes = None,
    *,
    table: o.Table,
    as_json: o.Json = False,
    edits: o.Edits,
    where: o.Where,
) -> None:
    """Find better weights for a script, and measure the gain on fresh deals.

    Example: simkit tune fungi my-bot.toml -b greedy -b expert
    """
    from simkit.cli.output import print_json, say
    from simkit.cli.venue import venue
    from simkit.config.new_files import new_path
    from simkit.config.scripts import write_script
    from simkit.report.strategy import gain_lines
    from simkit.studies.tune import tune

    plan = table.plan(game, edits, bots=field or [bot], games=games)
    out = new_path(out, f"{Path(Path(bot).name.partition(':')[0]).stem}-tuned.toml")
    with venue(where, "tuning") as here:
        tuned = tune(bot, plan, only or [], check_games, here, minutes)
    write_script(tuned.script, out)
    if as_json:
        gains = [*map(asdict, tuned.gains)]
        print_json({"script": out, **gains[0], "parties": gains})
    else:
        say(f"Wrote {out}.", *gain_lines(tuned, plan))


def challenge(
    game: o.GameName,
    bot: Annotated[str, Argument(metavar="BOT", help=BOT)],
    games: Annotated[
        int | None,
        Option(metavar="N", help="Games against the roster. Default: 10,000; fewer for slow bots."),
    ] = None,
    tune_games: Annotated[
        int | None,
        Option(
            metavar="N",
            min=1,
            max=o.MOST_GAMES,
            help="Games to tune its nemesis with. Default: 30,000; fewer for slow bots.",
        ),
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write the nemesis here.")] = None,
    *,
    table: o.Table,
    as_json: o.Json = False,
    edits: o.Edits,
    where: o.Where,
) -> None:
    """Find a bot's weak spots: against every shipped bot, and one tuned to beat it.

    Example: simkit challenge fungi my_bot.py:MyBot
    """
    from simkit.cli.output import print_json, print_section
    from simkit.cli.venue import venue
    from simkit.config.new_files import check_new
    from simkit.config.scripts import write_script
    from simkit.report.strategy import challenge_figures, challenge_section
    from simkit.studies.challenge import challenge

    plan = table.plan(game, edits, bots=[bot], games=games)
    if out:
        check_new(out, ".toml")
    with venue(where, "challenge") as here:
        found = challenge(plan, games, tune_games, here)
    if out and found.nemesis:
        write_script(found.nemesis, out)
    if as_json:
        print_json(challenge_figures(found))
    else:
        print_section(challenge_section(found, plan, db_flag(where.db)))
