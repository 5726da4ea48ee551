"""`make scale`: how time and memory grow when a command is given ten times the work.

Name some commands as arguments to measure only those.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from commands import SIMKIT, run, watched

MOST_GROWTH = 1.25  # of the memory
MOST_SLOWDOWN = 11
LOGGED_GAMES = (100_000, 1_000_000)


def stored(folder, games):
    db = Path(folder, f"{games}.duckdb")
    if not db.exists():
        play(folder, games)
    return db


def play(folder, games):
    return run(Path(folder, f"{games}.duckdb"), "fungi", "random", games, 2, "actions", watched)


def report(folder, games):
    return watched(SIMKIT, "report", "--db", stored(folder, games), "--out", Path(folder, "report"))


def export(folder, games):
    out = Path(folder, "export")
    shutil.rmtree(out, ignore_errors=True)
    return watched(SIMKIT, "export", "--db", stored(folder, games), "--out", out)


def judge(folder, games):
    """No card can be settled at this threshold, so all the games are played."""
    flags = ("-b", "greedy", "--games", games, "--threshold", 0.01, "--jobs", 2)
    files = ("--db", Path(folder, f"judge{games}.duckdb"), "--out", Path(folder, f"{games}.csv"))
    return watched(SIMKIT, "judge", "pilzfest", *flags, *files)


def train(folder, games):
    files = ("--db", Path(folder, "train.duckdb"), "--out", Path(folder, f"{games}.npz"))
    return watched(SIMKIT, "train", "fungi", "--games", games, "--jobs", 2, *files)


COMMANDS = {
    "run": (play, LOGGED_GAMES),
    "report": (report, LOGGED_GAMES),
    "export": (export, LOGGED_GAMES),
    "judge": (judge, (20_000, 200_000)),
    "train": (train, (4000, 40_000)),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        largest = {}
        for name in sys.argv[1:] or COMMANDS:
            command, sizes = COMMANDS[name]
            small, large = results = [command(folder, games) for games in sizes]
            figures = [
                f"{games:,} games in {done.seconds:.0f} s and {done.peak_bytes / 1e6:,.0f} MB"
                for games, done in zip(sizes, results, strict=True)
            ]
            growth = f"{large.peak_bytes / small.peak_bytes:.2f} times the memory"
            slowdown = f"{large.seconds / small.seconds:.1f} times the time"
            print(
                f"{name}: {'; '.join(figures)}: {growth} (at most {MOST_GROWTH}), "
                f"{slowdown} (at most {MOST_SLOWDOWN})",
                flush=True,
            )
            largest[name] = large
        if {"run", "export"} <= largest.keys():
            ratio = largest["run"].seconds / largest["export"].seconds
            print(f"The large export: {ratio:.2f} times the speed of its run (at least 1)")
        if {"run", "report"} <= largest.keys():
            share = largest["report"].seconds / largest["run"].seconds
            print(
                f"The large report: {share:.2f} of its run's time (under 0.5), and "
                f"{largest['report'].peak_bytes / 1e6:,.0f} MB (under 2,000)"
            )
