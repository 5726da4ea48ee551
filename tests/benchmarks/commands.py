"""Timing whole commands, with their workers."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

SIMKIT = str(Path(sys.executable).with_name("simkit"))


@dataclass
class Timed:
    seconds: float
    out: str
    peak_bytes: int = 0

    @property
    def json(self):
        return json.loads(self.out)


def timed(*command):
    began = time.perf_counter()
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, check=True)
    return Timed(time.perf_counter() - began, done.stdout)


def watched(*command):
    """With the peak of the memory that all its processes hold together."""
    began = time.perf_counter()
    child = psutil.Popen([*map(str, command)], stdout=subprocess.DEVNULL)
    peak = 0
    while child.poll() is None:
        with suppress(psutil.Error):
            family = [child, *child.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.05)
    assert child.returncode == 0
    return Timed(time.perf_counter() - began, "", peak)


def run(db, game, bot, games, jobs, log, how=timed):
    db.unlink(missing_ok=True)
    flags = ("-b", bot, "--games", games, "--jobs", jobs, "--log", log, "--db", db, "--json")
    return how(SIMKIT, "run", game, *flags)
