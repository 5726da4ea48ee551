"""The architecture page's new topic and new command work, by just the steps that it gives."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from manual import ROOT, saved_files

import simkit

PAGE = "docs/architecture.md"
ADDITION = re.compile(r"Add this to `(\S+)`.*?^```python\n(.*?)^```", re.M | re.S)
LINE = re.compile(r"add the line `(.*?)` to `TOPICS` in `(\S+)`")
SCRIPT = """
import contextlib, simkit
from simkit.cli.main import main
print(simkit.longest("fungi", games=1, jobs=1))
longest = "longest fungi --games 1 --jobs 1 --set sticks=3"
for line in (longest, "show scores", "report --out out", "--help"):
    with contextlib.suppress(SystemExit):
        main(line.split())
print(simkit.Run().show("scores").columns)
"""


def insert_after(path, anchor, text):
    path.write_text(path.read_text("utf-8").replace(anchor, anchor + text), "utf-8")


def test_the_new_topic_and_the_new_command(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    shutil.copytree(Path(simkit.__file__).parent, tmp_path / "simkit")
    for package in ("configs", "strategies"):
        shutil.copytree(ROOT / package, tmp_path / "simkit" / package, dirs_exist_ok=True)
    for name, text in saved_files(PAGE).items():
        (tmp_path / name).write_text(text, "utf-8")
    for name, text in ADDITION.findall((ROOT / PAGE).read_text("utf-8")):
        with (tmp_path / name).open("a", encoding="utf-8") as file:
            file.write(text)
    line, name = LINE.search((ROOT / PAGE).read_text("utf-8")).groups()
    insert_after(tmp_path / name, "\nTOPICS = (", line)
    insert_after(tmp_path / "simkit/api/strategies.py", "__all__ = [", '"longest",')

    command = [sys.executable, "-c", SCRIPT]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.startswith("1\nGame 1 was the longest."), done.stderr
    assert "What does each bot score?\n\nWith 2 players, greedy scores" in done.stdout
    assert "  What does each bot score? With 2 players, greedy scores" in done.stdout
    assert "## What does each bot score?" in (tmp_path / "out/report.md").read_text("utf-8")
    assert "Example: simkit longest fungi" in done.stdout
    assert "score_low" in done.stdout
