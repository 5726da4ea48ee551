"""Commands that play games."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from simkit.cli import options as o
from simkit.store.naming import DEFAULT_DB, db_flag

if TYPE_CHECKING:
    from simkit.config.plan import Plan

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
    name: o.Name = None,
    log: Annotated[
        str | None,
        Option(metavar="actions|games", help="Log every action (the default), or only results."),
    ] = None,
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
    """Play a batch of games and log them.

    Example: simkit run fungi -b greedy -b random --games 10000
    """
    from simkit.config.experiment import read_request
    from simkit.config.plan import make_plan

    edits = o.edits(rules, cards, add_cards, settings)
    flags = {"bots": bots, "games": games, "players": players, "automata": automata, "log": log}
    request = read_request(
        target,
        {
            **flags,
            **edits,
            "pairing": pairing,
            "name": name,
            "seed": seed,
            "time_limit": time_limit,
        },
    )
    _play(make_plan(request), request.experiment.name, db, jobs, as_json)


def rerun(
    run: o.RunName = None,
    games: Annotated[int | None, Option(metavar="N", help="Default: as many as before.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Default: the same.")] = None,
    name: o.Name = None,
    jobs: o.Jobs = None,
    db: o.Db = DEFAULT_DB,
    as_json: o.Json = False,
) -> None:
    """Play a run's rules and bots again as a new run, with more games or another seed.

    Example: simkit rerun 1 --games 100000
    """
    from simkit.config.plan import again
    from simkit.store.reader import open_run

    _play(again(open_run(db, run).plan, games, seed), name, db, jobs, as_json)


def _play(plan: "Plan", name: str | None, db: Path, jobs: int | None, as_json: bool) -> None:
    from simkit.cli.output import print_json, print_table, say
    from simkit.cli.venue import venue
    from simkit.report.summary import summarise
    from simkit.store.reader import open_run
    from simkit.tournament.runner import run_plan

    began = time.perf_counter()
    with venue(db, jobs, plan.game) as here:
        run_id = run_plan(plan, here, name)
    summary = summarise(open_run(db, run_id), time.perf_counter() - began)
    if as_json:
        print_json(summary.figures)
        return
    say(*summary.lines, "")
    print_table(summary.table)
    say("", f"Next: simkit report {run_id}{db_flag(db)}")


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
    from simkit.tournament.runner import Venue, run_plan

    requests = [read_request(str(path), {"games": games, "seed": seed}) for path in demo_files()]
    plans = [make_plan(request) for request in requests]
    if not COMPILED and games is None:
        plans = [plan.but(games=plan.games // INTERPRETED_SLOWDOWN) for plan in plans]
    db = Venue(out / DEFAULT_DB, jobs).db
    claim_folder(out)
    runs = []
    for plan in plans:
        with venue(db, jobs, plan.game) as here:
            runs.append(open_run(db, run_plan(plan, here)))
        say(f"Run '{runs[-1].name}': {runs[-1].games_done:,} games. {plan.about}")
    page = write_report(runs, out, Options(o.DEFAULT_THRESHOLD / 100))
    say("", f"Open {page}", f"Or ask for more: simkit show cards {runs[0].name}{db_flag(db)}")
