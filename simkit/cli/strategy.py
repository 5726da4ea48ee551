"""Commands for the authors of bots."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simkit.cli import options as o
from simkit.errors import BadInput
from simkit.store.naming import db_flag

BOT = "A shipped name, a .toml script or file.py:Class."
# A challenge's games and tuning games, fewer for the kinds of bot that think for longer.
CHALLENGE_GAMES = {"search": (200, 64), "python": (4000, 4000)}
SCRIPT_CHALLENGE_GAMES = (10_000, 30_000)


def compare(
    game: o.GameName,
    bot_a: Annotated[str, Argument(metavar="BOT_A", help=BOT)],
    bot_b: Annotated[str, Argument(metavar="BOT_B", help=BOT)],
    games: Annotated[int, Option(metavar="N", help="Give up after this many games.")] = 200_000,
    margin: Annotated[
        float,
        Option(
            metavar="GAMES",
            min=0,
            max=49,
            help="Call them equal if A's wins in 100 are surely this close to 50.",
        ),
    ] = 1.0,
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
    games: Annotated[int, Option(metavar="N", help="Games to spend on the search.")] = 100_000,
    only: Annotated[
        list[str] | None,
        Option(metavar="FEATURE", help="Change only the weights that name it. Repeatable."),
    ] = None,
    check_games: Annotated[
        int, Option(metavar="N", min=8, max=o.MOST_GAMES, help="Games to measure the gain with.")
    ] = 8000,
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
    from simkit.bots.roster import ScriptSpec
    from simkit.cli.output import print_json, say
    from simkit.cli.venue import venue
    from simkit.config.bots import find_bot
    from simkit.config.scripts import check_new_script, write_script
    from simkit.games import find_game
    from simkit.report.strategy import gain_lines, rivals
    from simkit.studies.study import studying
    from simkit.studies.tune import measure_gain, tune

    plan = table.plan(game, edits, bots=field or [bot], games=games)
    name, spec = find_bot(find_game(plan.game), bot)
    if not isinstance(spec, ScriptSpec):
        raise BadInput(f"'{name}' is not a script, so it has no weights to tune.")
    if field and all(len(line_up.bots) == 1 for line_up in plan.line_ups):
        raise BadInput("a solo game has no seat for a rival. Leave out -b, or add --players 2.")
    out = out or Path(f"{Path(name.partition(':')[0]).stem}-tuned.toml")
    check_new_script(out)
    with venue(where, "tuning") as here, studying(here, games + check_games, minutes) as study:
        tuned = study.search(tune(spec.script, plan, games, only or []), games)
        gains = measure_gain(spec.script, tuned, plan, check_games, study)
        write_script(tuned.but(about=f"{name}, tuned against {rivals(plan)}."), out)
    if as_json:
        print_json({"script": out, **asdict(gains[0]), "parties": [*map(asdict, gains)]})
    else:
        say(f"Wrote {out}.", *gain_lines(gains, plan))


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
    from simkit.config.scripts import check_new_script, write_script
    from simkit.report.strategy import challenge_figures, challenge_section
    from simkit.studies.challenge import challenge
    from simkit.studies.study import studying

    plan = table.plan(game, edits, bots=[bot], games=games)
    [spec] = plan.bots.values()
    usual_games, usual_tune_games = CHALLENGE_GAMES.get(spec.kind, SCRIPT_CHALLENGE_GAMES)
    if out:
        check_new_script(out)
    plan, tune_games = plan.but(games=games or usual_games), tune_games or usual_tune_games
    with venue(where, "challenge") as here, studying(here, plan.games + tune_games) as study:
        found = challenge(plan, tune_games, study)
    if out:
        write_script(found.nemesis, out)
    if as_json:
        print_json(challenge_figures(found))
    else:
        print_section(challenge_section(found, plan, db_flag(where.db)))
