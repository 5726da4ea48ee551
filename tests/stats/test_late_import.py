"""scipy is slow to import, so only a figure that needs it may do so."""

import subprocess
import sys

SCRIPT = """
import sys, simkit, simkit.runner.job
dir(simkit)
simkit.run("fungi", games=2, jobs=1).summary()
print("scipy" in sys.modules)
"""


def test_neither_the_interface_nor_playing_games_imports_scipy(tmp_path):
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=tmp_path).strip() == b"False"
