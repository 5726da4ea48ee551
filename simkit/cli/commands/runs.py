"""Commands that play batches of games."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from simkit import defaults
from simkit.cli.flags import (
    Code,
    Jobs,
    Json,
    Name,
    RunName,
    RunnerFlags,
    Seed,
    SharedFlags,
)
from simkit.cli.registry import Question, command
from simkit.store.db_path import DEFAULT_DB, db_flag

if TYPE_CHECKING:
    from simkit.api.database import Run


@command(Question.RUNS)
def demo(
    out: Annotated[
        Path, Option(metavar="DIR", help="The folder for the report and its database.")
    ] = defaults.DEMO_FOLDER,
    games: Annotated[
        int | None, Option(metavar="N", help="Games in each tournament, for a quicker look.")
    ] = None,
    seed: Seed = None,
    jobs: Jobs = None,
) -> None:
    """Play tournaments of every game and write their report, in about a minute.

    Example: simkit demo --out demo
    """
    from simkit.answers.terminal import print_lines
    from simkit.api.runs import demo
    from simkit.cli.progress import progress_bar
    from simkit.report.files import read_opening

    db = out / DEFAULT_DB
    with progress_bar(db, "demo") as progress:
        result = demo(out, games=games, seed=seed, jobs=jobs, progress=progress)
    for played in result.runs:
        print_lines(f"Run '{played.name}': {played.games:,} games. {played.stored.plan.about}")
    print_lines("", *read_opening(result.page).lines())
    next_command = f"simkit show cards {result.runs[0].name}{db_flag(db)}"
    print_lines("", f"Open {result.page}", f"Or ask for more: {next_command}")


@command(Question.RUNS)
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
    name: Name = None,
    log: Annotated[
        str | None,
        Option(metavar="actions|games", help="Log every action (the default), or only results."),
    ] = None,
    *,
    as_json: Json = False,
    flags: SharedFlags,
) -> None:
    """Play a batch of games and log them.

    Example: simkit run fungi -b greedy -b random --games 10000
    """
    from simkit.api.runs import run
    from simkit.cli.progress import progress_bar

    began = time.perf_counter()
    with progress_bar(flags.db, "playing") as progress:
        played = run(
            target,
            bots or [],
            games=games,
            pairing=pairing or [],
            log=log,
            name=name,
            **flags.options(progress),
        )
    _print_summary(played, played.games, time.perf_counter() - began, as_json)


@command(Question.RUNS)
def resume(
    run: RunName = None, code: Code = None, as_json: Json = False, *, flags: RunnerFlags
) -> None:
    """Finish a run that was stopped, with the very games that it would have had.

    Example: simkit resume 1
    """
    from simkit.api.database import Run
    from simkit.api.runs import resume
    from simkit.cli.progress import progress_bar

    stopped = Run(flags.db, run, code=code or ())
    began = time.perf_counter()
    with progress_bar(flags.db, "playing") as progress:
        played = resume(stopped.run_id, **flags.runner_options(progress))
    _print_summary(played, played.games - stopped.games, time.perf_counter() - began, as_json)


@command(Question.RUNS)
def rerun(
    run: RunName = None,
    games: Annotated[int | None, Option(metavar="N", help="Default: as many as before.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Default: the same.")] = None,
    name: Name = None,
    code: Code = None,
    as_json: Json = False,
    *,
    flags: RunnerFlags,
) -> None:
    """Play a run's rules and bots again as a new run, with more games or another seed.

    Example: simkit rerun 1 --games 100000
    """
    from simkit.api.database import Run
    from simkit.api.runs import rerun
    from simkit.cli.progress import progress_bar

    earlier = Run(flags.db, run, code=code or ())
    began = time.perf_counter()
    with progress_bar(flags.db, "playing") as progress:
        played = rerun(
            earlier.run_id, games=games, seed=seed, name=name, **flags.runner_options(progress)
        )
    _print_summary(played, played.games, time.perf_counter() - began, as_json)


def _print_summary(run: "Run", games_played: int, seconds: float, as_json: bool) -> None:
    from simkit.answers.terminal import print_lines, print_table
    from simkit.cli.json_output import print_json
    from simkit.studies.run import summary_lines, summary_table

    summary = run.summary()
    if as_json:
        header = {"run_id": run.run_id, "name": run.name, "games": run.games, "seconds": seconds}
        print_json(header | summary)
        return
    print_lines(*summary_lines(run.stored, summary, games_played, seconds), "")
    print_table(summary_table(summary, run.stored.plan))
    print_lines("", f"Next: simkit report {run.run_id}{db_flag(run.stored.path)}")
