"""Commands that play games."""

import time
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from simkit.cli import options as o

if TYPE_CHECKING:
    from simkit.config.plan import Plan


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
    players: o.Players = None,
    automata: o.Automata = None,
    pairing: Annotated[
        list[str] | None,
        Option(
            metavar="HOW",
            help="round-robin (the default), field (the first bot against each other) or self "
            "(each against itself). Repeatable.",
        ),
    ] = None,
    name: Annotated[str | None, Option(help="What to call the run.")] = None,
    log: Annotated[
        str | None,
        Option(metavar="actions|games", help="Log every action (the default), or only results."),
    ] = None,
    seed: o.Seed = None,
    jobs: o.Jobs = None,
    db: o.Db = o.DEFAULT_DB,
    as_json: o.Json = False,
    rules: o.Rules = None,
    cards: o.Cards = None,
    add_cards: o.AddCards = None,
    settings: o.Set = None,
) -> None:
    """Play a batch of games and log them.

    Example: simkit run fungi -b greedy -b random --games 10000
    """
    from simkit.cli.output import print_json, print_table, say
    from simkit.config.experiment import read_request
    from simkit.config.plan import make_plan
    from simkit.report.summary import summarise
    from simkit.store.reader import open_run

    flags: dict[str, object] = {
        "bots": bots,
        "games": games,
        "players": players,
        "automata": automata,
    }
    flags |= {"pairing": pairing, "name": name, "log": log, "seed": seed, "rules": rules}
    request = read_request(
        target, {**flags, "cards": cards, "add_cards": add_cards, "set": o.settings(settings)}
    )
    began = time.perf_counter()
    run_id = _play(make_plan(request), db, request.experiment.name, jobs)
    summary = summarise(open_run(db, run_id), time.perf_counter() - began)
    if as_json:
        print_json(summary.figures)
        return
    say(*summary.lines, "")
    table = summary.table
    print_table(table.headings, table.rows, range(table.text_columns, len(table.headings)))
    where = "" if db == o.DEFAULT_DB else f" --db {db}"
    say("", f"Next: simkit report {run_id}{where}")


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
    from simkit.config.experiment import demo_files, read_request
    from simkit.config.plan import make_plan
    from simkit.report.pages import make_folder, write_report
    from simkit.report.section import Options
    from simkit.store.reader import open_run
    from simkit.tournament.runner import count_jobs

    requests = [read_request(str(path), {"games": games, "seed": seed}) for path in demo_files()]
    plans = [make_plan(request) for request in requests]
    workers = count_jobs(jobs)
    make_folder(out)
    db = out / o.DEFAULT_DB
    runs = []
    for plan in plans:
        runs.append(open_run(db, _play(plan, db, None, workers)))
        say(f"Run '{runs[-1].name}': {runs[-1].games_done:,} games. {plan.about}")
    page = write_report(runs, out, Options(o.DEFAULT_THRESHOLD / 100))
    say("", f"Open {page}", f"Or ask for more: simkit show cards {runs[0].name} --db {db}")


def _play(plan: "Plan", db: Path, name: str | None, jobs: int | None) -> int:
    from simkit.cli.output import progress_bar
    from simkit.tournament.runner import run_plan

    with progress_bar(name or plan.game) as bar:

        def progress(done: int, planned: int) -> None:
            _warn_if_slow()
            bar(done, planned)

        return run_plan(plan, db, name, jobs, progress)


@cache
def _warn_if_slow() -> None:
    from simkit.cli.output import warn
    from simkit.engine.play import COMPILED

    if not COMPILED:
        warn(
            "simkit was installed without being compiled. It plays the same games, but many times "
            "slower. Install it again with a C compiler at hand to speed it up."
        )
