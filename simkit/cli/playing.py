"""Commands that play games."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from simkit import defaults
from simkit.cli import options as o
from simkit.store.naming import DEFAULT_DB, db_flag

INTERPRETED_SLOWDOWN = 40


def run(
    target: Annotated[
        str, Argument(metavar="GAME|EXPERIMENT.toml", help="A game, or an experiment file.")
    ],
    bots: Annotated[
        list[str] | None,
        Option(
            "--bot", "-b", metavar="BOT", help="A bot's name or file. Repeatable. Default: greedy."
        ),
    ] = None,
    games: Annotated[
        int | None, Option(metavar="N", help="Games in all, shared among line-ups. Default: 1000.")
    ] = None,
    pairing: Annotated[
        list[str] | None,
        Option(
            metavar="HOW",
            help="round-robin (the default), field (the first bot against each other) or self "
            "(each against itself). Repeatable.",
        ),
    ] = None,
    name: o.Name = None,
    log: Annotated[
        str | None,
        Option(metavar="actions|games", help="Log every action (the default), or only results."),
    ] = None,
    *,
    table: o.TableFlags,
    as_json: o.Json = False,
    edits: o.EditFlags,
    where: o.VenueFlags,
) -> None:
    """Play a batch of games and log them.

    Example: simkit run fungi -b greedy -b random --games 10000
    """
    from simkit import run

    flags: dict[str, Any] = {"games": games, "log": log, "pairing": pairing, "name": name}
    flags |= vars(table) | edits.flags()
    _play(where, as_json, lambda here: run(target, bots or [], **flags, **here).run_id)


def rerun(
    run: o.RunName = None,
    games: Annotated[int | None, Option(metavar="N", help="Default: as many as before.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Default: the same.")] = None,
    name: o.Name = None,
    as_json: o.Json = False,
    *,
    where: o.VenueFlags,
) -> None:
    """Play a run's rules and bots again as a new run, with more games or another seed.

    Example: simkit rerun 1 --games 100000
    """
    from simkit.config.plan import again
    from simkit.store.reader import open_run
    from simkit.tournament.runner import run_plan
    from simkit.tournament.venue import Venue

    plan = again(open_run(where.db, run).plan, games, seed)
    _play(where, as_json, lambda here: run_plan(plan, Venue(**here), name))


def resume(run: o.RunName = None, as_json: o.Json = False, *, where: o.VenueFlags) -> None:
    """Finish a run that was stopped, with the very games that it would have had.

    Example: simkit resume 1
    """
    from simkit.store.reader import open_run
    from simkit.tournament.resume import resume
    from simkit.tournament.venue import Venue

    stopped = open_run(where.db, run)
    _play(where, as_json, lambda here: resume(stopped, Venue(**here)), stopped.games_done)


def _play(
    where: o.VenueFlags, as_json: bool, play: Callable[[dict[str, Any]], int], had: int = 0
) -> None:
    from simkit.cli.output import print_json, print_table, say
    from simkit.cli.venue import venue

    began = time.perf_counter()
    with venue(where, "playing") as here:
        run_id = play(here)
    seconds = time.perf_counter() - began

    from simkit.report.summary import summarise
    from simkit.store.reader import open_run

    summary = summarise(open_run(where.db, run_id), seconds, had)
    if as_json:
        print_json(summary.figures)
        return
    say(*summary.lines, "")
    print_table(summary.table)
    say("", f"Next: simkit report {run_id}{db_flag(where.db)}")


def demo(
    out: Annotated[
        Path, Option(metavar="DIR", help="The folder for the report and its database.")
    ] = Path("reports/demo"),
    games: Annotated[
        int | None, Option(metavar="N", help="Games in each tournament, for a quicker look.")
    ] = None,
    seed: o.Seed = None,
    jobs: o.Jobs = None,
) -> None:
    """Play tournaments of every game and write their report, in about a minute.

    Example: simkit demo --out demo
    """
    from simkit.cli.output import say
    from simkit.cli.venue import venue
    from simkit.config.experiment import demo_files, read_request
    from simkit.config.plan import make_plan
    from simkit.engine.play import COMPILED
    from simkit.report.pages import claim_folder, write_report
    from simkit.report.section import Options
    from simkit.store.reader import open_run
    from simkit.tournament.runner import run_plan
    from simkit.tournament.venue import Venue

    requests = [read_request(str(path), {"games": games, "seed": seed}) for path in demo_files()]
    plans = [make_plan(request) for request in requests]
    if not COMPILED and games is None:
        plans = [plan.but(games=plan.games // INTERPRETED_SLOWDOWN) for plan in plans]
    db = Venue(out / DEFAULT_DB, jobs).db
    claim_folder(out)
    runs = []
    for plan in plans:
        with venue(o.VenueFlags(db, jobs), plan.game) as here:
            runs.append(open_run(db, run_plan(plan, Venue(**here))))
        say(f"Run '{runs[-1].name}': {runs[-1].games_done:,} games. {plan.about}")
    page = write_report(runs, out, Options(defaults.THRESHOLD / 100))
    say("", f"Open {page}", f"Or ask for more: simkit show cards {runs[0].name}{db_flag(db)}")
