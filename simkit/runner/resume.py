"""Finishing a stored run, or using its games again, if nothing that played it has changed."""

from functools import partial

from simkit.errors import BadInput, Notice, notify
from simkit.names import counted
from simkit.plan.bot_lookup import bot_has_changed
from simkit.plan.model import Plan
from simkit.runner.code_versions import FILES_UNKNOWN, SIMKIT, code_versions, files_in
from simkit.runner.local_workers import call_with_worker
from simkit.runner.run import run_plan
from simkit.runner.settings import RunnerSettings
from simkit.runner.worker import Worker
from simkit.store.db_path import TRIALS_MARK
from simkit.store.reader import StoredRun
from simkit.users_code.opened_files import first_changed

MOST_GAMES_CHECKED = 8
MOST_SECONDS_CHECKING = 1.0


def resume_run(run: StoredRun, settings: RunnerSettings) -> int:
    """Play and store the games that a run still lacks.

    Args:
        run: The stored run. If it is finished, nothing is played.
        settings: Where to play and store the games.

    Returns:
        The id of the run.

    Raises:
        BadInput: The run was deleted, or the game or a bot has changed since it began.
    """
    if not run.games_planned:
        raise BadInput(f"run {run.run_id} was deleted, and only people's games are left of it.")
    if run.games_done == run.games_planned:
        return run.run_id
    advice = "Put it back as it was, or start anew with `simkit rerun`."
    if changed := _changed_source(run.plan) or first_changed(files_in(run.plan.versions)):
        raise BadInput(f"{changed} has changed since run {run.run_id} began. {advice}")
    plan = run.plan.with_code_read_again()
    if not _plays_as_stored(run, plan):
        raise BadInput(
            f"the last games of run {run.run_id} no longer play as stored: the code of the rules "
            f"or of a bot has changed since simkit {plan.versions['simkit']} began it. {advice}"
        )
    return run_plan(plan, settings, run_id=run.run_id)


def _changed_source(plan: Plan) -> str | None:
    """Name a file of the game, or a bot, whose text is not as `plan` has it. Nothing is run."""
    if plan.game_file and (file := plan.game_file.changed_file()):
        return file
    bots = plan.python_bots.items()
    return next((f"bot '{name}'" for name, spec in bots if bot_has_changed(spec)), None)


def can_reuse(run: StoredRun, plan: Plan) -> bool:
    """Return whether the games of `run` are those that `plan` would give now, and tell the user.

    Args:
        run: A run that was started from the same plan, as far as a plan can tell.
        plan: The plan, with the code that the user has named.
    """
    stored = run.plan.versions
    # A run is of no use if it was deleted, or if there is no record of what played it.
    if not run.games_planned or SIMKIT not in stored or FILES_UNKNOWN in stored:
        return False
    now = code_versions(plan)
    changed = next((name for name in now if now[name] != stored.get(name)), None)
    changed = changed or first_changed(files_in(stored))
    is_same = not changed and _plays_as_stored(run, plan)
    # A search has many runs in a database of its own, which mean nothing to the user.
    is_trial = TRIALS_MARK in run.path.name
    earlier = "an unfinished search" if is_trial else f"run {run.run_id}"
    if changed:
        notify(Notice, f"{changed} has changed since {earlier}, so this starts again.")
    elif is_same and run.games_done:
        games = "games" if is_trial else counted(run.games_done, "game")
        notify(Notice, f"Reusing the {games} of {earlier}, which had the same settings and code.")
    return is_same


def _plays_as_stored(run: StoredRun, plan: Plan) -> bool:
    """Return whether the last few games of `run` go the same way when `plan` plays them now.

    This may show a change that no digest covers, as in a library or in the environment.
    """
    stored = run.query(
        """SELECT game_no, decisions, list(score ORDER BY seat) AS scores
        FROM seats JOIN games USING (game_no)
        WHERE game_no > $before GROUP BY ALL ORDER BY game_no DESC""",
        before=run.games_done - MOST_GAMES_CHECKED,
    )
    return call_with_worker(plan, partial(_plays_the_same, stored.rows()))


def _plays_the_same(stored: list[tuple[int, int, list[int]]], worker: Worker) -> bool:
    seconds = 0.0
    for game_no, decisions, scores in stored:
        chunk = worker.play(game_no - 1, game_no)
        played_decisions = chunk.tables["games"]["decisions"].tolist()
        played_scores = chunk.tables["seats"]["score"].tolist()
        if played_decisions != [decisions] or played_scores != scores:
            return False
        seconds += chunk.seconds
        if seconds > MOST_SECONDS_CHECKING:
            break
    return True
