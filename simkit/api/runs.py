"""Playing batches of games: `run`, `rerun`, `resume` and `demo`."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Unpack

from simkit.api.arguments import AnyGame, Bots, Code, Folder, Names, as_path, as_texts
from simkit.api.command import Flag, Returned, command, in_lines
from simkit.api.options import (
    Options,
    RunnerOptions,
    check_keywords,
    request_for,
    runner_settings,
)
from simkit.api.stored import AnyRun, Run, write_report_on
from simkit.errors import BadInput
from simkit.plan.experiment import Overrides
from simkit.plan.planner import make_plan, plan_for_rerun
from simkit.runner.resume import resume_run
from simkit.runner.run import run_plan
from simkit.runner.settings import Progress, RunnerSettings
from simkit.store.db_path import DEFAULT_DB, db_flag
from simkit.store.reader import StoredRun
from simkit.studies.run import result as run_result

__all__ = ["Demo", "Options", "RunnerOptions", "demo", "rerun", "resume", "run"]


@dataclass(frozen=True)
class Demo:
    """What `demo` made.

    Attributes:
        runs: One run for each tournament.
        page: The report's page, to open in a browser.
    """

    runs: list[Run]
    page: Path


@command("simkit demo --out demo", has_json=False)
def demo(
    out: Annotated[Folder, Flag("--out")] = "reports/demo",
    *,
    games: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Returned[Demo]:
    """Play tournaments of every shipped game and write their report, in about a minute.

    Args:
        out: The folder for the report and its database.
        games: The number of games in each tournament, for a quicker look.
        seed: The number that decides every deal. Left out, it is 1.
        jobs: The number of worker processes. Left out, there is one for each core.
        progress: As in `RunnerOptions`, counting the games of all the tournaments.

    Returns:
        The runs and the report.
    """
    # `run` starts sooner without these.
    from simkit.report.files import prepare_report_folder
    from simkit.studies.demo import demo_plans, play_demo

    plans = demo_plans(games, seed)
    prepare_report_folder(as_path(out))
    settings = runner_settings(
        {"db": as_path(out) / DEFAULT_DB, "jobs": jobs, "progress": progress}
    )
    runs = [Run(settings.db, run_id) for run_id in play_demo(plans, settings)]
    page, opening = write_report_on(settings.db, runs, out, None)
    return in_lines(
        Demo(runs, page),
        None,
        *(f"Run '{each.name}': {each.games:,} games. {each.stored.plan.about}" for each in runs),
        "",
        *opening,
        "",
        f"Open {page}",
        f"Or ask for more: simkit show cards {runs[0].name}{db_flag(settings.db)}",
    )


@command("simkit run fungi -b greedy -b random --games 10000")
def run(
    game: AnyGame,
    bots: Bots = (),
    *,
    games: int | None = None,
    pairing: Names = (),
    log: str | None = None,
    name: str | None = None,
    **options: Unpack[Options],
) -> Returned[Run]:
    """Play a batch of games and store them.

    >>> run = simkit.run("fungi", ["greedy", "random"], games=20, jobs=1)
    >>> run.ratings()["bot"].to_list()
    ['greedy', 'random']

    Args:
        game: One of `simkit list games`, your own file or folder, or an experiment file, whose
            settings the other arguments then replace. In Python, also a game's class.
        bots: Who plays: a name, a `.toml` script, a learned `.npz` or `file.py:Class`. Left out,
            `greedy` plays, or `random` in a game that has no such bot. In Python, a bot can also be
            a class or an instance.
        games: The number of games in all, 1,000 by default.
        pairing: Who plays whom: `round-robin` (the default), `field` for the first bot against
            each other one, or `self` for each bot against itself.
        log: `actions` (the default) stores every action, and `games` only the results.
        name: What to call the run.
        **options: Any of the shared `Options`.

    Returns:
        The stored run.
    """
    began = time.perf_counter()
    overrides: Overrides = {
        "bots": as_texts(bots),
        "games": games,
        "pairing": as_texts(pairing),
        "log": log,
        "name": name,
    }
    request = request_for(game, options, overrides)
    settings = runner_settings(options)
    run_id = run_plan(make_plan(request), settings, request.experiment.name)
    return _played(Run(settings.db, run_id), began)


@command("simkit rerun 1 --games 100000")
def rerun(
    run: AnyRun | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    name: str | None = None,
    code: Code = (),
    **options: Unpack[RunnerOptions],
) -> Returned[Run]:
    """Play a stored run's rules and bots again, as a new run.

    >>> first = simkit.run("fungi", games=4, jobs=1)
    >>> simkit.rerun(first, games=10, jobs=1).games
    10

    Args:
        run: A run's name or id. Left out, it is the latest. In Python, also a `Run`.
        games: The number of games. Left out, it is as many as before.
        seed: The number that decides the deals. Left out, it is the same as before.
        name: What to call the new run.
        code: A file of the run's game, bot or words that may be run although it has changed.
        **options: Any of the `RunnerOptions`.

    Returns:
        The new run.
    """
    stored, settings = _find_run(run, code, options)
    began = time.perf_counter()
    plan = plan_for_rerun(stored.plan, games, seed)
    return _played(Run(settings.db, run_plan(plan, settings, name)), began)


@command("simkit resume 1")
def resume(
    run: AnyRun | None = None, *, code: Code = (), **options: Unpack[RunnerOptions]
) -> Returned[Run]:
    """Finish a run that was stopped, with the very games that it would have had.

    Args:
        run: A run's name or id. Left out, it is the latest. In Python, also a `Run`.
        code: A file of the run's game, bot or words that may be run although it has changed.
        **options: Any of the `RunnerOptions`.

    Returns:
        The finished run.
    """
    stored, settings = _find_run(run, code, options)
    if stored.path.absolute() != settings.db.absolute():
        raise BadInput(f"that run is in {stored.path}, and can be finished only there.")
    began = time.perf_counter()
    return _played(Run(settings.db, resume_run(stored, settings)), began, stored.games_done)


def _played(run: Run, began: float, games_before: int = 0) -> Returned[Run]:
    seconds = time.perf_counter() - began
    return Returned(run, lambda: run_result(run.stored, run.games - games_before, seconds))


def _find_run(
    run: AnyRun | None, code: Code, options: RunnerOptions
) -> tuple[StoredRun, RunnerSettings]:
    """A `Run` knows its own database, which is then the default for the games to come."""
    check_keywords(options, RunnerOptions)
    if isinstance(run, Run):
        settings = runner_settings({**options, "db": options.get("db") or run.stored.path})
        return Run(run.stored.path, run.run_id, code=code).stored, settings
    settings = runner_settings(options)
    return Run(settings.db, run, code=code).stored, settings
