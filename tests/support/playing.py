"""Short ways to plan and play runs."""

from simkit.plan.experiment import read_request
from simkit.plan.planner import make_plan
from simkit.rules.edits import Edits
from simkit.runner.run import run_plan
from simkit.runner.settings import RunnerSettings
from simkit.store.reader import open_run

FUNGI_PARTIES = [("fungi", 2, "none")]
PILZFEST_PARTIES = [
    *(("pilzfest", players, "none") for players in (2, 3, 4)),
    *(("pilzfest", players, level) for players in (1, 2, 3) for level in ("green", "yellow")),
]
PARTIES = FUNGI_PARTIES + PILZFEST_PARTIES
VIEWS = ("games", "seats", "actions", "card_events")


def plan(game, *bots, **flags):
    edits = Edits(**{key: flags.pop(key) for key in Edits.model_fields if key in flags})
    return make_plan(read_request(game, {"bots": list(bots), **flags}, edits))


def set_up(game, players=2, level="none", **flags):
    made = plan(game, "random", players=[players], automata=[level], **flags)
    return made.set_up(0, made.line_ups[0].party)


def play(folder, game, *bots, jobs=1, **flags):
    db = folder / "played.duckdb"
    return open_run(db, run_plan(plan(game, *bots, **flags), RunnerSettings(db, jobs)))


def rows(run, view):
    return run.query(f"SELECT * EXCLUDE (run_id) FROM {view} ORDER BY ALL").rows()
