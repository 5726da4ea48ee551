import sqlite3
from pathlib import Path

import duckdb
import pytest


def files():
    return {path: path.read_bytes() if path.is_file() else None for path in Path().rglob("*")}


def refused(cli, *arguments):
    before = files()
    outcome = cli(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.startswith("Error: ")
    assert files() == before
    return outcome.err


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("run fungy", "unknown game 'fungy'. Did you mean 'fungi'?"),
        ("run chess", "Choose from: fungi, pilzfest"),
        ("run fungi -b gredy", "unknown bot 'gredy'. Did you mean 'greedy'?"),
        ("run fungi -b search:iteration=5", "Did you mean 'iterations'?"),
        ("run fungi -b search:iterations=0", "iterations must be at least 2"),
        ("run fungi -b nobody.toml", "nobody.toml: cannot be read"),
        ("run pilzfest --set bords=4", "Did you mean 'boards'?"),
        ("run pilzfest --set bonus.p2.seat3.cards=1", "unknown rule value"),
        ("run fungi --set cards.morrel.points=4", "Did you mean 'Morel'?"),
        ("run fungi --set cards.morel.pionts=4", "Did you mean 'points'?"),
        ("run fungi --set cards.morel.count=2.5", "count must be a whole number, not '2.5'"),
        ("run fungi --set cards.morel.count=1.000", "could be thousands or decimals"),
        ("run fungi --set cards.pan.count=1", "start with 2 pans"),
        ("run fungi --set hand_limit", "KEY=VALUE"),
        ("run pilzfest --set boards=0", "boards must be at least 1, not '0'"),
        ("run pilzfest --set boards=99", "boards must be at most 15"),
        ("run pilzfest --set finish_round=maybe", "must be true or false"),
        ("run pilzfest --set cards.morel.effect=explode", "Did you mean 'explore'?"),
        ("run fungi --games 0", "games must be at least 1"),
        ("run fungi --seed -1", "seed must be at least 0"),
        ("run fungi --jobs 0", "--jobs must be from 1"),
        ("run fungi --log all", "Choose from: actions, games"),
        ("run fungi --players 3", "cannot be played by 3 players. It takes 2 players."),
        ("run fungi --automata green", "Fungi has no automata"),
        ("run pilzfest --players 1", "1 to 3 players with --automata green or yellow or easy"),
        ("run pilzfest --players 2 --players 4 --automata green", "by 4 players and the green"),
        ("run pilzfest --automata yelow", "Did you mean 'yellow'?"),
        ("run fungi --name 7", "would be taken for an id"),
        ("run fungi --db nowhere/x.duckdb", "there is no folder nowhere"),
        ("runs", "there is no database"),
        ("list feature fungy", "Did you mean 'features'?"),
        ("compare fungi greedy expret", "Did you mean 'expert'?"),
        ("compare pilzfest greedy expert --players 2 --players 3", "one player count"),
        ("tune fungi random", "no weights to tune"),
        ("challenge pilzfest greedy --automata green", "2 or more"),
        ("tune pilzfest greedy --automata green -b expert", "no seat for a rival"),
        ("run fungi -b greedy:mistake=0.1", "Did you mean 'mistakes'?"),
        ("whatif fungi", "name a change"),
        ("whatif fungi --set cards.pan.count=1", "start with 2 pans"),
        ("whatif fungi --set sticks=3 --minutes 0", "minutes must be a number above 0"),
        ("sweep fungi", "name some values to try"),
        ("sweep fungi --vary sticks", "KEY=V1,V2"),
        ("sweep fungi --vary sticks=1,x", "must be a whole number, not 'x'"),
        ("sweep fungi --vary sticks=1 --vary sticks=2", "names a key twice"),
        ("sweep fungi --vary sticks=1,2 --aim turns", "needs a number"),
        ("sweep fungi --vary sticks=1,2 --aim automata=50", "needs --automata"),
        ("sweep fungi --vary sticks=1,2 --out chart.pdf", "must end in .png"),
        ("sweep pilzfest --vary boards=1,2 --automata green", "always sits last"),
        ("ban fungi morrel", "Did you mean 'Morel'?"),
        ("balance fungi --column night", "Choose from: points, sticks"),
        ("balance fungi --card-set new", "no set to choose"),
        ("balance fungi --check-bot greedy", "a bot that the search does not meet"),
        ("calibrate fungi --target 50", "no automata"),
        ("calibrate pilzfest --target 100", "above 0 and below 100"),
        ("calibrate pilzfest --target 60 --players 2", "below 50"),
        ("calibrate pilzfest --target 50 --level GREEN", "a level 'green' already"),
        ("calibrate pilzfest --target 50 --target 50", "given twice"),
        ("calibrate pilzfest --target 50 --target 0", "above 0 and below 100"),
        ("calibrate pilzfest --target 50 --level a --level b", "2 names for 1 target"),
        ("calibrate pilzfest --target 50 --target 60 --level a --level A", "a level 'a' already"),
        ("calibrate pilzfest --target 50 --lock green11", "unknown row 'green11'"),
        ("run nowhere.py", "nowhere.py: cannot be read"),
        ("init --new-game fungi", "a game 'fungi' already"),
        ("init --new-game ../up", "a letter, then"),
        ("demo --games 0", "games must be at least 1"),
    ],
)
def test_a_mistake_gets_one_message_and_changes_nothing(cli, command, message):
    said = refused(cli, *command.split())
    assert message in said
    assert said.count("\n") == 1


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("show seats frist", "unknown run 'frist'. Did you mean 'first'?"),
        ("show seets", "Did you mean 'seats'?"),
        ("report 2", "unknown run '2'"),
        ("replay first 3", "it has games 1 to 2"),
        ("run fungi --name first", "already has a run named 'first'"),
        ("run fungi --name FIRST", "already has a run named"),
        ("delete second", "unknown run 'second'"),
        ("resume 7", "unknown run '7'"),
        ("rerun --games 0", "games must be at least 1"),
        ("export --out x --format xls", "Choose from: parquet, csv"),
        ("replay first 1 --out simkit.duckdb", "is not a simkit replay"),
        ("sql SELEKT", "the query failed"),
        ("sql DROP,VIEW,games", "read-only"),
    ],
)
def test_a_mistake_leaves_a_database_as_it_was(cli, stored_by, command, message):
    stored_by(("run", "fungi", "--games", 2, "--jobs", 1, "--name", "first"))
    assert message in refused(cli, *(word.replace(",", " ") for word in command.split()))


def text(path):
    path.write_text("name,points\nMorel,6\n")


def other_duckdb(path):
    with duckdb.connect(f"duckdb:{path}") as connection:
        connection.execute("CREATE TABLE runs (distance INTEGER)")


def sqlite(path):
    connection = sqlite3.connect(path)
    connection.execute("CREATE TABLE runs (distance INTEGER)")
    connection.close()


@pytest.mark.parametrize("command", ["run fungi --games 1", "runs", "show seats", "report"])
@pytest.mark.parametrize("name", ["mine.duckdb", "mine.csv"])
@pytest.mark.parametrize("make", [text, other_duckdb, sqlite, Path.touch, Path.mkdir])
def test_a_file_that_is_not_ours_is_refused(cli, make, name, command):
    make(Path(name))
    assert f"{name} is not a simkit database" in refused(cli, *command.split(), "--db", name)


def test_a_newer_format_is_refused(cli):
    cli("run", "fungi", "--games", 1, "--jobs", 1)
    with duckdb.connect("simkit.duckdb") as connection:
        connection.execute("UPDATE simkit_format SET version = 999")
    for command in ("runs", "run fungi"):
        assert "has format 999" in refused(cli, *command.split())


def test_a_report_never_replaces_someone_elses_page(cli):
    cli("run", "fungi", "--games", 1, "--jobs", 1)
    Path("index.html").write_text("my home page")
    assert "not from a simkit report" in refused(cli, "report", "--out", ".")


def test_tune_never_replaces_a_script(cli):
    Path("greedy-tuned.toml").write_text("about = 'mine'")
    assert "already there" in refused(cli, "tune", "fungi", "greedy", "--out", "greedy-tuned.toml")


@pytest.mark.parametrize(
    "command",
    [
        "balance fungi --out mine.csv",
        "calibrate pilzfest --target 50 --out mine.csv",
        "sweep fungi --vary sticks=1,2 --out mine.png",
    ],
)
def test_a_study_never_replaces_a_file(cli, command):
    Path(command.split()[-1]).write_text("mine")
    assert "already there" in refused(cli, *command.split())
