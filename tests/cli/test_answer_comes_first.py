"""A search may take an hour, so neither its answer nor its file is lost if the other fails."""

import os
import shutil
import subprocess
import sys

import outcome_games
import pytest

from simkit.errors import SimkitError
from simkit.files import writing


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("calibrate games.py:Raid --target 99 -b random --games 600 --check-games 8", "99%"),
        ("sweep fungi --vary hand_limit=7,9 -b random --games 16", "hand_limit=9"),
        ("tune fungi novice --games 100 --check-games 8", "fresh"),
        ("challenge fungi novice --games 12 --tune-games 100 --out foe.toml", "nemesis"),
    ],
    ids=lambda text: text.split()[0],
)
@pytest.mark.long
@pytest.mark.many_games
def test_the_answer_is_printed_before_the_file_is_written(cli, monkeypatch, command, answer):
    def refuse(path, content):
        raise SimkitError("the disk is full.")

    shutil.copy(outcome_games.__file__, "games.py")
    monkeypatch.setattr(writing, "_draft_of", refuse)
    outcome = cli(*command.split(), "--jobs", 1)
    assert (outcome.status, "the disk is full" in outcome.err) == (1, True)
    assert answer in " ".join(outcome.out.split())
    assert "Wrote" not in outcome.out


def test_the_file_is_written_even_if_the_reader_stops_as_head_does(tmp_path):
    reading, writing_end = os.pipe()
    os.close(reading)
    words = "sweep fungi --vary hand_limit=7,9 -b random --games 16 --jobs 1 --out chart.png"
    subprocess.run(
        [sys.executable, "-m", "simkit", *words.split()], stdout=writing_end, cwd=tmp_path
    )
    os.close(writing_end)
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
