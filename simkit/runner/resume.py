"""Finishing a run that was stopped, with the very games that it would have had."""

from functools import partial

from simkit.errors import BadInput
from simkit.plan.model import Plan
from simkit.runner.local_workers import call_with_worker
from simkit.runner.run import run_plan
from simkit.runner.settings import RunnerSettings
from simkit.runner.worker import Worker
from simkit.store.reader import StoredRun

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
        BadInput: The game or a bot has changed since the run began.
    """
    if run.games_done == run.games_planned:
        return run.run_id
    plan = run.plan.with_code_read_again()
    advice = "Put it back as it was, or start anew with `simkit rerun`."
    game, stored_game = plan.game_file, run.plan.game_file
    if game and stored_game and (file := game.changed_file(stored_game)):
        raise BadInput(f"{file} has changed since run {run.run_id} began. {advice}")
    for name, spec in plan.bots.items():
        if spec != run.plan.bots[name]:
            raise BadInput(f"bot '{name}' has changed since run {run.run_id} began. {advice}")
    if not plays_as_stored(run, plan):
        raise BadInput(
            f"the last games of run {run.run_id} no longer play as stored: the code of the rules "
            f"or of a bot has changed since simkit {plan.versions['simkit']} began it. {advice}"
        )
    return run_plan(plan, settings, run_id=run.run_id)


def plays_as_stored(run: StoredRun, plan: Plan) -> bool:
    """Return whether the last few games of `run` go the same way when `plan` plays them now.

    A plan holds the rule values and the scripts, but the code that uses them may have changed.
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
