"""The command with which a person plays."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from simkit import defaults
from simkit.cli.flags import GameName, SharedFlags
from simkit.cli.registry import Question, command
from simkit.names import counted
from simkit.store.db_path import db_flag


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
    from simkit.api.playing import play
    from simkit.report.render.terminal import print_lines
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
