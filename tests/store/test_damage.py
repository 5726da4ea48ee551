"""A database that was cut short is said to be damaged, and is left as it is."""

from pathlib import Path

import pytest
from playing import play

DB = Path("simkit.duckdb")
HEADER, BLOCK = 12_288, 262_144
COMMANDS = [
    "run fungi --games 1 --jobs 1",
    "whatif fungi --set cards.morel.points=8 --games 2 --jobs 1",
    "resume 1",
    "delete 1",
    "runs",
    "show seats",
    "report",
    "replay 1 1",
    "export --out out",
    "sql SELECT(1)",
]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    for game in ("fungi", "pilzfest"):
        run = play(folder, game, "random", games=6)
    return run.path.read_bytes()


def is_refused(cli, content, command):
    DB.write_bytes(content)
    outcome = cli(*command.split())
    assert (outcome.status, "damaged" in outcome.err) == (2, True), (len(content), outcome)
    assert (list(Path().iterdir()), DB.read_bytes() == content) == ([DB], True)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_refuses_half_a_database(cli, whole, command):
    is_refused(cli, whole[: len(whole) // 2], command)


@pytest.mark.parametrize("command", [COMMANDS[0], "runs"])
def test_a_database_cut_to_any_length_is_refused(cli, whole, command):
    ends_of_blocks = range(HEADER, len(whole), BLOCK)
    for length in (0, 5, 100, 4096, 9000, *ends_of_blocks, len(whole) - 1):
        is_refused(cli, whole[:length], command)


def test_a_database_that_has_shrunk_by_itself_is_whole(cli, whole):
    DB.write_bytes(whole)
    for command in ("delete 2", "delete 1", COMMANDS[0], "delete 3", COMMANDS[0], "runs"):
        assert cli(*command.split()).status == 0
