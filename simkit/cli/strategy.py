"""Commands for the authors of bots."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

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
    table: o.TableFlags,
    as_json: o.Json = False,
    edits: o.EditFlags,
    where: o.VenueFlags,
) -> None:
    """Play two bots on the same deals until it is sure which is better.

    Example: simkit compare fungi my-bot.toml greedy
    """
    from simkit import compare
    from simkit.cli.output import print_json, say
    from simkit.cli.venue import venue
    from simkit.report.strategy import comparison_lines
    from simkit.store.reader import open_run

    with venue(where, "at most", at_most=True) as here:
        found = compare(
            game,
            bot_a,
            bot_b,
            games=games,
            margin=margin,
            name=name,
            **vars(table),
            **edits.flags(),
            **here,
        )
    plan = open_run(where.db, found.run_id).plan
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
    table: o.TableFlags,
    as_json: o.Json = False,
    edits: o.EditFlags,
    where: o.VenueFlags,
) -> None:
    """Find better weights for a script, and measure the gain on fresh deals.

    Example: simkit tune fungi my-bot.toml -b greedy -b expert
    """
    from simkit import tune
    from simkit.cli.output import print_json, say
    from simkit.cli.venue import venue
    from simkit.config.new_files import new_path
    from simkit.report.strategy import gain_lines

    out = new_path(out, f"{Path(Path(bot).name.partition(':')[0]).stem}-tuned.toml")
    sizes: dict[str, Any] = {"games": games, "check_games": check_games, "minutes": minutes}
    with venue(where, "tuning") as here:
        tuned = tune(
            game,
            bot,
            field or [],
            only=only or [],
            out=out,
            **sizes,
            **vars(table),
            **edits.flags(),
            **here,
        )
    if as_json:
        gains = [*map(asdict, tuned.gains)]
        print_json({"script": out, **gains[0], "parties": gains})
    else:
        say(f"Wrote {out}.", *gain_lines(tuned))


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
    table: o.TableFlags,
    as_json: o.Json = False,
    edits: o.EditFlags,
    where: o.VenueFlags,
) -> None:
    """Find a bot's weak spots: against every shipped bot, and one tuned to beat it.

    Example: simkit challenge fungi my_bot.py:MyBot
    """
    from simkit import challenge
    from simkit.cli.output import print_json, print_section
    from simkit.cli.venue import venue
    from simkit.report.strategy import challenge_figures, challenge_section

    with venue(where, "challenge") as here:
        found = challenge(
            game,
            bot,
            games=games,
            tune_games=tune_games,
            out=out,
            **vars(table),
            **edits.flags(),
            **here,
        )
    if as_json:
        print_json(challenge_figures(found))
    else:
        print_section(challenge_section(found, db_flag(where.db)))
