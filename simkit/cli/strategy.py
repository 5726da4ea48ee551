"""Commands for the authors of bots."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from simkit.cli import options as o
from simkit.errors import BadInput
from simkit.store.naming import DEFAULT_DB, db_flag

if TYPE_CHECKING:
    from simkit.config.plan import Plan

BOT = "A shipped name, a .toml script or file.py:Class."
MOST_GAMES = 1_000_000_000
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
    players: o.Players = None,
    automata: o.Automata = None,
    name: o.Name = None,
    seed: o.Seed = None,
    jobs: o.Jobs = None,
    time_limit: o.TimeLimit = None,
    db: o.Db = DEFAULT_DB,
    as_json: o.Json = False,
    rules: o.Rules = None,
    cards: o.Cards = None,
    add_cards: o.AddCards = None,
    settings: o.Set = None,
) -> None:
    """Play two bots on the same deals until it is sure which is better.

    Example: simkit compare fungi my-bot.toml greedy
    """
    from simkit.cli.output import print_json, say
    from simkit.cli.venue import venue
    from simkit.report.studies import comparison_lines
    from simkit.studies import compare as study

    edits = o.edits(rules, cards, add_cards, settings)
    plan = _plan(game, [bot_a, bot_b], games, players, automata, seed, time_limit, edits)
    with venue(db, jobs, "at most") as here:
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
        int, Option(metavar="N", min=8, max=MOST_GAMES, help="Games to measure the gain with.")
    ] = 8000,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The new script. Default: BOT-tuned.toml.")
    ] = None,
    players: o.Players = None,
    automata: o.Automata = None,
    seed: o.Seed = None,
    jobs: o.Jobs = None,
    time_limit: o.TimeLimit = None,
    db: o.Db = DEFAULT_DB,
    as_json: o.Json = False,
    rules: o.Rules = None,
    cards: o.Cards = None,
    add_cards: o.AddCards = None,
    settings: o.Set = None,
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
    from simkit.report.studies import gain_lines, rivals
    from simkit.studies import tune as study

    edits = o.edits(rules, cards, add_cards, settings)
    plan = _plan(game, field or [bot], games, players, automata, seed, time_limit, edits)
    name, spec = find_bot(find_game(plan.game), bot)
    if not isinstance(spec, ScriptSpec):
        raise BadInput(f"'{name}' is not a script, so it has no weights to tune.")
    if field and all(len(line_up.bots) == 1 for line_up in plan.line_ups):
        raise BadInput("a solo game has no seat for a rival. Leave out -b, or add --players 2.")
    out = out or Path(f"{Path(name.partition(':')[0]).stem}-tuned.toml")
    check_new_script(out)
    with venue(db, jobs, "tuning") as here:
        tuned = study.tune(spec.script, plan, games, here, only or [])
        write_script(tuned.but(about=f"{name}, tuned against {rivals(plan)}."), out)
        gains = study.measure_gain(spec.script, tuned, plan, check_games, here)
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
            max=MOST_GAMES,
            help="Games to tune its nemesis with. Default: 30,000; fewer for slow bots.",
        ),
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write the nemesis here.")] = None,
    players: o.Players = None,
    automata: o.Automata = None,
    seed: o.Seed = None,
    jobs: o.Jobs = None,
    time_limit: o.TimeLimit = None,
    db: o.Db = DEFAULT_DB,
    as_json: o.Json = False,
    rules: o.Rules = None,
    cards: o.Cards = None,
    add_cards: o.AddCards = None,
    settings: o.Set = None,
) -> None:
    """Find a bot's weak spots: against every shipped bot, and one tuned to beat it.

    Example: simkit challenge fungi my_bot.py:MyBot
    """
    from simkit.cli.output import print_json, print_section
    from simkit.cli.venue import venue
    from simkit.config.scripts import check_new_script, write_script
    from simkit.report.studies import challenge_figures, challenge_section
    from simkit.studies import challenge as study

    edits = o.edits(rules, cards, add_cards, settings)
    plan = _plan(game, [bot], games, players, automata, seed, time_limit, edits)
    [spec] = plan.bots.values()
    usual_games, usual_tune_games = CHALLENGE_GAMES.get(spec.kind, SCRIPT_CHALLENGE_GAMES)
    if out:
        check_new_script(out)
    with venue(db, jobs, "challenge") as here:
        plan = plan.but(games=games or usual_games)
        found = study.challenge(plan, tune_games or usual_tune_games, here)
    if out:
        write_script(found.nemesis, out)
    if as_json:
        print_json(challenge_figures(found))
    else:
        print_section(challenge_section(found, plan, db_flag(db)))


def _plan(
    game: str,
    bots: list[str],
    games: int | None,
    players: list[int] | None,
    automata: list[str] | None,
    seed: int | None,
    time_limit: float | None,
    edits: dict[str, Any],
) -> "Plan":
    from simkit.config.experiment import read_request
    from simkit.config.plan import make_plan
    from simkit.games import find_game

    flags = {"bots": bots, "games": games, "players": players, "automata": automata, "seed": seed}
    request = read_request(find_game(game).name, {**flags, **edits, "time_limit": time_limit})
    return make_plan(request)
