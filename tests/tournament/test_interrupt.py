import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from simkit.errors import SimkitError
from simkit.store.reader import open_run


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
def test_ctrl_c_keeps_whole_games_and_says_so(tmp_path):
    command = [sys.executable, "-m", "simkit", "run", "fungi", "--games", "10000000", "--jobs", "2"]
    child = subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    done = 0
    while done < 100 and child.poll() is None:
        time.sleep(0.1)
        with suppress(SimkitError):
            done = open_run(tmp_path / "simkit.duckdb").games_done
    os.killpg(child.pid, signal.SIGINT)
    _, said = child.communicate()
    assert child.returncode == 130
    assert said.endswith("Stopped. Run 1 keeps the games played so far.\n")
    assert "Traceback" not in said
    run = open_run(tmp_path / "simkit.duckdb")
    assert run.status == "unfinished"
    whole = """SELECT count(DISTINCT game_no), count(*) = (SELECT sum(decisions) FROM games)
        FROM main.actions"""
    assert run.query(whole).row(0) == (run.games_done, True)
