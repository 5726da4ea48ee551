"""A command that runs out of disk says so with status 1, and leaves the files as they were."""

import errno
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from processes import start

resource = pytest.importorskip("resource")


@contextmanager
def room_for(size):
    """No file can grow past this size."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def contents(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_the_earlier_report_stays_whole(cli):
    for seed in (1, 2):
        cli("run", "fungi", "-b", "random", "--games", 20, "--jobs", 1, "--seed", seed)
    cli("report", 1, "--out", "out")
    before = contents()
    # The figures fit and the page does not.
    with room_for(Path("out/index.html").stat().st_size * 3 // 4):
        outcome = cli("report", 2, "--out", "out")
    assert (outcome.status, "cannot write the report" in outcome.err) == (1, True)
    assert contents() == before


@pytest.mark.parametrize("form", ["parquet", "csv"])
def test_an_export_that_does_not_fit_leaves_no_file(cli, form):
    cli("run", "fungi", "-b", "random", "--games", 200, "--jobs", 1)
    with room_for(20_000):
        outcome = cli("export", "--out", "out", "--format", form)
    assert (outcome.status, os.strerror(errno.EFBIG) in outcome.err) == (1, True)
    assert not contents("out")


@pytest.mark.parametrize("name", ["earlier.html", "new.html"])
def test_a_replay_page_is_whole_or_absent(cli, name):
    cli("run", "fungi", "--games", 2, "--jobs", 1)
    cli("replay", 1, 1, "--out", "earlier.html")
    before = contents()
    with room_for(1000):
        outcome = cli("replay", 1, 2, "--out", name)
    assert (outcome.status, f"cannot write {name}" in outcome.err) == (1, True)
    assert contents() == before


def test_a_page_that_is_replaced_keeps_its_link_and_its_permissions(cli):
    cli("run", "fungi", "--games", 2, "--jobs", 1)
    page, link = Path("page.html"), Path("link.html")
    cli("replay", 1, 1, "--out", page)
    before = page.read_bytes()
    page.chmod(0o640)
    link.symlink_to(page)
    assert cli("replay", 1, 2, "--out", link).status == 0
    assert (link.is_symlink(), page.stat().st_mode & 0o777) == (True, 0o640)
    assert page.read_bytes() != before


@pytest.mark.parametrize("room", [0, 2000])
def test_a_workbook_that_does_not_fit_gets_one_message(tmp_path, room):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    child = start(tmp_path, "init", "pilzfest", prepare=fill_the_disk)
    said = child.communicate()[1]
    assert (child.returncode, len(said.splitlines())) == (1, 1), said
    assert said.startswith("Error: cannot write")
    assert not contents(tmp_path)


def test_init_leaves_no_half_set_of_files(cli, monkeypatch):
    path_open = Path.open

    def open_all_but_a_sheet(path, mode="r", *more, **named):
        if mode == "xb" and path.suffix == ".csv":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return path_open(path, mode, *more, **named)

    monkeypatch.setattr(Path, "open", open_all_but_a_sheet)
    outcome = cli("init", "pilzfest", "--format", "csv")
    assert (outcome.status, os.strerror(errno.ENOSPC) in outcome.err) == (1, True)
    assert not contents()


@pytest.mark.parametrize("room", [0, 5000])
@pytest.mark.parametrize("command", [("demo",), ("run", "fungi")])
def test_no_room_for_a_new_database_is_not_called_bad_input(cli, command, room):
    with room_for(room):
        outcome = cli(*command, "--games", 2, "--jobs", 1)
    assert (outcome.status, "cannot write to" in outcome.err) == (1, True)
    assert not contents()


# Without Python's own handling of the signal, a write that does not fit ends the process.
KILLED_IN_WRITING = """
import resource, signal, simkit.cli.main
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))
simkit.cli.main.main(["init", "fungi", "--format", "csv"])
"""


def test_a_command_that_is_killed_in_writing_leaves_no_file_in_its_way(cli):
    assert subprocess.run([sys.executable, "-B", "-c", KILLED_IN_WRITING]).returncode < 0
    assert all(str(path).startswith(".simkit-") for path in contents())
    assert cli("init", "fungi", "--format", "csv").status == 0
    assert not list(Path().glob(".simkit-*"))
