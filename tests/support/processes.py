"""Running simkit as a process of its own."""

import signal
import subprocess
import sys
import time
from contextlib import suppress

from playing import VIEWS

from simkit.errors import SimkitError
from simkit.store.reader import open_run


def start(folder, *arguments, prepare=lambda: None, **more):
    def as_from_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        prepare()

    return subprocess.Popen(
        [sys.executable, "-m", "simkit", *map(str, arguments)],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=as_from_a_terminal,
        **more,
    )


def ends_well(child):
    """Waits for it. A slow machine or an uncompiled simkit gets a notice, which is no complaint."""
    notices = ("to come will take", "without being compiled")
    said = child.communicate()[1].splitlines()
    assert [line for line in said if not any(each in line for each in notices)] == [], said
    assert child.returncode == 0


def wait_until(holds):
    """A database that is not there yet counts as not yet."""
    give_up = time.monotonic() + 120
    while time.monotonic() < give_up:
        with suppress(SimkitError):
            if holds():
                return
        time.sleep(0.05)
    raise TimeoutError


def digests(db, run_id=1):
    """Of every row of each view, in any order."""
    run = open_run(db, run_id)
    sql = "SELECT count(*), sum(hash(*COLUMNS(* EXCLUDE (run_id))))::VARCHAR FROM main.{} "
    return {view: run.query(sql.format(view) + f"WHERE run_id = {run_id}").row(0) for view in VIEWS}
