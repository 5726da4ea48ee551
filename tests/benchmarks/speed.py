"""`make bench`: whole commands against OpenSpiel's C++, measured in turn in one run.

Name some of the `PARTS` as arguments to measure only those.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from unittest.mock import patch

import compiled_rules
import peers
import users_games
from commands import SIMKIT, run, timed

import simkit
from simkit.engine.party import Party
from simkit.learning.experience import Experience
from simkit.plan.experiment import read_request
from simkit.plan.planner import make_plan
from simkit.runner.worker import Worker
from simkit.store.writer import Writer, start_run

ROUNDS = 3
# Game, bot, games, jobs, log, and the ratio that the project aims for.
ROWS = [
    ("fungi", "random", 600_000, 1, "games", 1.3),
    ("fungi", "greedy", 150_000, 1, "games", 0.4),
    ("fungi", "expert", 30_000, 1, "games", None),
    ("fungi", "master", 20_000, 1, "games", 0.046),
    ("pilzfest", "random", 60_000, 1, "games", 1.3),
    ("pilzfest", "greedy", 30_000, 1, "games", 0.27),
    ("pilzfest", "expert", 5000, 1, "games", None),
    ("pilzfest", "master", 5000, 1, "games", 0.046),
    ("fungi", "random", 400_000, 2, "actions", 0.8),
]
TWO_WORKERS = [("fungi", 250_000), ("pilzfest", 40_000)]


def against_the_yardstick(db):
    ratios, rates, yardsticks = {row: [] for row in ROWS}, {row: [] for row in ROWS}, []
    for _ in range(ROUNDS):
        for row in ROWS:
            yardsticks.append(peers.open_spiel()[0])
            done = run(db, *row[:-1])
            ratios[row].append(done.json["decisions"] / done.seconds / yardsticks[-1])
            rates[row].append(done.json["games"] / done.seconds)
    print(f"OpenSpiel crazy_eights: {median(yardsticks):,.0f} decisions a second")
    for row in ROWS:
        game, bot, _, jobs, log, aim = row
        print(
            f"{game} {bot} --log {log} --jobs {jobs}: {median(ratios[row]):.3f} times "
            f"(aim: {aim}), {median(rates[row]):,.0f} games a second"
        )


def python_peers(db):
    yardstick = peers.open_spiel()[0]
    for name, peer in (("Catanatron", peers.catanatron), ("RLCard Uno", peers.rlcard)):
        decisions, games = peer()
        print(f"{name}: {decisions / yardstick:.3f} times, {games:,.0f} games a second")


def two_workers(db):
    """Two commands that share nothing show what the machine's two cores can give at best."""

    def seconds(game, games, jobs, commands=1):
        def one(number):
            return run(db.with_stem(str(number)), game, "greedy", games // commands, jobs, "games")

        with ThreadPoolExecutor(commands) as pool:
            return max(done.seconds for done in pool.map(one, range(commands)))

    for game, games in TWO_WORKERS:
        together, apart = [], []
        for _ in range(ROUNDS):
            alone = seconds(game, games, jobs=1)
            together.append(alone / seconds(game, games, jobs=2))
            apart.append(alone / seconds(game, games, jobs=1, commands=2))
        print(
            f"{game} greedy, two workers: {median(together):.2f} times one (at least 1.7); "
            f"two commands with half the games each: {median(apart):.2f}"
        )


def writer(db):
    """Against the time that one worker took to play the same games."""
    games = 15_000  # about one batch of a long run
    for log in ("actions", "games"):
        for bot in ("random", "greedy"):
            plan = make_plan(read_request("fungi", {"bots": [bot], "games": games * 5, "log": log}))
            worker = Worker(plan)
            db.unlink(missing_ok=True)
            into = Writer(db, start_run(db, None, plan, worker.schedule.seatings, plan.games), plan)
            rates, workers = [], []
            for first in range(0, plan.games, games):
                chunks = [worker.play(at, at + 600) for at in range(first, first + games, 600)]
                began = time.perf_counter()
                into.append(chunks)
                seconds = time.perf_counter() - began
                rates.append(games / seconds)
                workers.append(sum(chunk.seconds for chunk in chunks) / seconds)
            print(
                f"writer, fungi {bot} --log {log}: {median(rates):,.0f} games a second, "
                f"as many as {median(workers):.1f} workers play"
            )


def disk(db):
    for game, games in (("fungi", 60_000), ("pilzfest", 30_000)):
        run(db, game, "greedy", games, 2, "actions")
        print(f"{game} greedy, everything logged: {db.stat().st_size / games:,.0f} bytes a game")


def training(db):
    """A position is a decision of a game that is learned from. The net's first games are long."""
    positions, join = [], Experience.join

    def count_and_join(parts):
        positions.append(sum(map(len, parts)))
        return join(parts)

    for game in ("fungi", "pilzfest"):
        positions.clear()
        with patch.object(Experience, "join", count_and_join):
            trained = simkit.train(game, db.with_name(f"{game}.npz"), minutes=1, jobs=2, db=db)
        seconds = 60 * trained.minutes
        print(
            f"train {game}, two workers: {trained.games / seconds:,.0f} games and "
            f"{sum(positions) / seconds:,.0f} positions a second"
        )


def judging(db):
    for game, flags in (("pilzfest", ()), ("fungi", ("--measure", "dealt"))):
        db.unlink(missing_ok=True)
        budget = ("-b", "greedy", "--games", 80_000, "--jobs", 2, "--db", db, "--json")
        done = timed(SIMKIT, "judge", game, *flags, *budget, "--out", db.with_name(f"{game}.csv"))
        cards = [card for card in done.json["cards"] if card["verdict"]]
        print(
            f"judge {game}, two workers: {sum(card['settled'] for card in cards)} of {len(cards)} "
            f"cards settled in {done.seconds:.0f} s and {done.json['games']:,} games"
        )


def search(db):
    """An iteration is a game played out from a decision to its end."""
    for name, games in (("fungi", 12), ("pilzfest", 2)):
        worker = users_games.worker_for(name, "search", games)
        bot = worker.bot("search", worker.game(0, Party(2)))
        seconds = worker.play(0, games).seconds
        print(f"{name} search: {bot.bot.iterations_done / seconds:,.0f} iterations a second")


def start_up(db):
    commands = [(SIMKIT, "--help"), (sys.executable, "-c", "import polars")]
    rounds = [[timed(*command).seconds for command in commands] for _ in range(15)]
    ours, polars = map(median, zip(*rounds, strict=True))
    print(f"simkit --help: {ours / polars:.2f} times the import of polars (at most 1)")


PARTS = {
    "yardstick": against_the_yardstick,
    "peers": python_peers,
    "workers": two_workers,
    "writer": writer,
    "disk": disk,
    "search": search,
    "train": training,
    "judge": judging,
    "kit": lambda db: users_games.measure(),
    "compiled": lambda db: compiled_rules.measure(db.parent),
    "start": start_up,
}

if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[part](Path(folder, "bench.duckdb"))
