"""Recorded games guard against change: a difference here breaks stored runs.

After a change that is meant, rewrite them with `make test ARGS=--record` and read the diff.
"""

from pathlib import Path

import pytest

RECORDED = {
    "fungi-random": "fungi -b random",
    "fungi-greedy": "fungi -b greedy",
    "pilzfest-two": "pilzfest -b greedy --set boards=3",
    "pilzfest-solo": "pilzfest -b greedy --automata yellow --set boards=3",
    "pilzfest-capped": "pilzfest -b random --players 3 --set max_rounds=6",
}


@pytest.mark.parametrize("name", RECORDED)
def test_a_game_reads_as_recorded(cli, request, name):
    cli("run", *RECORDED[name].split(), "--games", 1, "--jobs", 1)
    text = cli("replay", 1, 1).out
    path = Path(__file__).parent / "playthroughs" / f"{name}.txt"
    if request.config.getoption("--record"):
        path.write_text(text, "utf-8")
    assert text == path.read_text("utf-8")
