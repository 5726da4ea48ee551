"""The commands for games that people play."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simkit import defaults
from simkit.cli.flags import Db, GameName, Json, SharedFlags
from simkit.cli.registry import Question, command
from simkit.names import counted
from simkit.store.db_path import DEFAULT_DB, db_flag

PLAYTEST_FRAMES = ("people", "bots", "seats", "persons")


@dataclass(frozen=True)
class PlayFlags(SharedFlags):
    """The shared flags as they apply to one table, which needs no workers."""

    jobs: Annotated[int | None, Option(hidden=True)] = None
    scheduler: Annotated[str | None, Option(hidden=True)] = None
    players: Annotated[
        list[int] | None, Option(metavar="P", help="Players, counting you but not the automata.")
    ] = None
    automata: Annotated[
        list[str] | None, Option(metavar="LEVEL", help="Add the automata at this level.")
    ] = None
    seed: Annotated[
        int | None, Option(metavar="N", help="Decides every deal. Default: picked by chance.")
    ] = None


@command(Question.RUNS)
def play(
    game: GameName,
    bots: Annotated[
        list[str] | None,
        Option("--bot", "-b", metavar="BOT", help="A rival. Repeatable. Default: greedy."),
    ] = None,
    seat: Annotated[
        int | None, Option(metavar="N", help="Your seat, from 1. Default: each in turn.")
    ] = None,
    person: Annotated[
        str, Option(metavar="NAME", help="The name under which your games are stored.")
    ] = defaults.PERSON,
    port: Annotated[
        int, Option(metavar="N", help="The port on this machine, or 0 for any free one.")
    ] = defaults.PORT,
    browser: Annotated[bool, Option(help="Open the page in your browser.")] = True,
    *,
    flags: PlayFlags,
) -> None:
    """Play against bots or the automata yourself, in a browser.

    Example: simkit play pilzfest --automata green
    """
    from simkit.answers.terminal import print_lines
    from simkit.api.playing import play
    from simkit.runner.settings import ignore_progress

    run = play(
        game,
        bots or (),
        port=port,
        seat=seat,
        person=person,
        open_browser=browser,
        announce=lambda line: print_lines(line, "Every move is kept. Press Ctrl-C to stop."),
        **flags.options(ignore_progress),
    )
    print_lines("", "Give the same command again to play on.")
    if run:
        print_lines(
            f"Run {run.run_id}, '{run.name}', has your {counted(run.games, 'finished game')}.",
            f"To see the last: simkit replay {run.run_id} {run.games} --out game.html"
            + db_flag(flags.db),
        )


@command(Question.REPORTS)
def playtests(
    file: Annotated[
        Path, Argument(metavar="FILE", help="A log of games: CSV, a workbook or BG Stats' JSON.")
    ],
    run: Annotated[
        str | None,
        Argument(metavar="[RUN]", help="Bots under the same rules. Left out: the latest."),
    ] = None,
    forget: Annotated[
        bool, Option("--forget", help="Remove this sheet's games from the database instead.")
    ] = False,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Read a sheet of real games, and set the people beside the bots.

    Example: simkit playtests evenings.csv
    """
    from simkit.answers.terminal import print_lines, print_section
    from simkit.api.people import forget_playtests, playtests
    from simkit.cli.json_output import print_json

    if forget:
        games = forget_playtests(file, db=db)
        if as_json:
            print_json({"forgotten": games})
        else:
            print_lines(f"Removed the {counted(games, 'game')} of {file} from {db}.")
        return
    found = playtests(file, run, db=db)
    if as_json:
        frames = {key: getattr(found, key).to_dicts() for key in PLAYTEST_FRAMES}
        print_json({"run_id": found.run_id, "games": found.games, "new": found.new} | frames)
        return
    print_lines(*found.lines, "")
    print_section(found.section)
    print_lines("", f"For charts: simkit report {found.run_id}{db_flag(db)}")
