"""Measure how strong the shipped bots are, and print the rows of docs/bots.md.

Name games as arguments to measure only those.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from simkit.figures.intervals import shares
from simkit.plan.experiment import read_request
from simkit.plan.game_lookup import game_names
from simkit.plan.planner import make_plan
from simkit.runner.run import run_plan
from simkit.runner.settings import RunnerSettings
from simkit.store.reader import open_run

SEED = 2026  # no bot was tuned or tried on it
GAMES = 2000
RUNGS = [("novice", "random"), ("greedy", "novice"), ("expert", "greedy")]
GUIDED = "search:guide=master"
SEARCH_GAMES = {"fungi": (150, 300), "pilzfest": (40, 40)}  # unguided, and guided by master


def match_ups(game):
    yield from ((bot, rival, 2, GAMES) for bot, rival in RUNGS)
    yield "master", "expert", 2, 2 * GAMES
    if game == "pilzfest":
        for bot, rival in (("expert", "greedy"), ("master", "expert")):
            yield from ((bot, rival, players, GAMES // 2) for players in (3, 4))
    yield "search", "expert", 2, SEARCH_GAMES[game][0]
    yield GUIDED, "search", 2, SEARCH_GAMES[game][1]


def measure(db, game, bot, rival, players, games):
    flags = {"bots": [bot, rival], "players": [players], "games": games, "seed": SEED}
    plan = make_plan(read_request(game, flags | {"pairing": ["field"], "log": "games"}))
    run = open_run(db, run_plan(plan, RunnerSettings(db)))
    _, share, low, high, played = shares(run.results, ["bot"]).filter(bot=bot).row(0)
    cells = [f"`{bot}`", f"`{rival}`", players, f"{played:,}"]
    cells += [f"{100 * share:.1f} ({100 * low:.1f} to {100 * high:.1f})"]
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for name in sys.argv[1:] or game_names():
            print(name)
            for match_up in match_ups(name):
                measure(Path(folder, "ladder.duckdb"), name, *match_up)
