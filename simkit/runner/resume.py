"""Finishing a run that was stopped, with the very games that it would have had."""

from functools import partial

from simkit.errors import BadInput
from simkit.plan.model import Plan
from simkit.runner.local_workers import call_with_worker
from simkit.runner.run import run_plan
from simkit.runner.settings import RunnerSettings
from simkit.runner.worker import Worker
from simkit.store.reader import StoredRun

GAMES_CHECKED = 8
SECONDS_CHECKED = 1.0


def resume_run(run: StoredRun, settings: RunnerSettings) -> int:
    """Returns the run's id."""
    if run.games_done == run.games_planned:
        return run.run_id
    plan = run.plan.with_code_read_again()
    anew = "Put it back as it was, or start anew with `simkit rerun`."
    if plan.game_file and plan.game_file != run.plan.game_file:
        raise BadInput(f"{plan.game_file.path} has changed since run {run.run_id} began. {anew}")
    for name, spec in plan.bots.items():
        if spec != run.plan.bots[name]:
            raise BadInput(f"bot '{name}' has changed since run {run.run_id} began. {anew}")
    if not plays_as_stored(run, plan):
        raise BadInput(
            f"the last games of run {run.run_id} no longer play as stored: the code of the rules "
            f"or of a bot has changed since simkit {plan.versions['simkit']} began it. {anew}"
        )
    return run_plan(plan, settings, run_id=run.run_id)


def plays_as_stored(run: StoredRun, plan: Plan) -> bool:
    """The rule values and scripts are in the plan, but code can change under them."""
    stored = run.query(
        """SELECT game_no, decisions, list(score ORDER BY seat) AS scores
        FROM seats JOIN games USING (game_no)
        WHERE game_no > $before GROUP BY ALL ORDER BY game_no DESC""",
        before=run.games_done - GAMES_CHECKED,
    )
    return call_with_worker(plan, partial(_plays_the_same, stored.rows()))


def _plays_the_same(stored: list[tuple[int, int, list[int]]], worker: Worker) -> bool:
    seconds = 0.0
    for game_no, decisions, scores in stored:
        chunk = worker.play(game_no - 1, game_no)
        played = chunk.tables["games"]["decisions"], chunk.tables["seats"]["score"]
        if [column.tolist() for column in played] != [[decisions], scores]:
            return False
        if (seconds := seconds + chunk.seconds) > SECONDS_CHECKED:
            break
    return True
