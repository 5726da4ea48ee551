"""Worker processes that start in a moment, as copies of one that has imported simkit.

Each run of a user's game or bot gets new workers, and the tests make hundreds of such runs. A
worker is still a process of its own, but has the environment and the standard streams that the
session began with. A test of how workers start uses `real_workers`, or runs simkit as a program.
"""

import multiprocessing.forkserver
import os
from pathlib import Path

import pytest
from joblib.externals.loky.backend.context import set_start_method

from simkit.users_code.processes import ENVIRONMENT


@pytest.fixture(scope="session", autouse=True)
def forked_workers(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))  # for compiled rules
    multiprocessing.set_forkserver_preload(["worker_imports"])
    with pytest.MonkeyPatch.context() as patch:
        for name, value in ENVIRONMENT.items():
            patch.setenv(name, value)
        patch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)
        multiprocessing.forkserver.ensure_running()
    set_start_method("forkserver")


@pytest.fixture
def real_workers():
    """Starts workers as simkit does for a user."""
    set_start_method("loky", force=True)
    yield
    set_start_method("forkserver", force=True)
