"""calibrate, in a game of known odds.

In Raid, the bot wins 68 games in 100. Each spear takes away 2, each ship 12, and a flag nothing.
The level has four cards with 4 spears each. The sheet has 2 to 7 spears on a card, and no ships.
"""

import csv
import shutil
from itertools import pairwise
from math import inf
from pathlib import Path

import outcome_games
import pytest

import simkit

pytestmark = pytest.mark.many_games
RAID = "games.py:Raid"
FLAGS = ("-b", "random", "--games", 3000, "--check-games", 600, "--jobs", 1)


@pytest.fixture(autouse=True)
def games_file(cli):
    shutil.copy(outcome_games.__file__, "games.py")


def calibrate(target, games=8000, check_games=100, **options):
    sizes = {"games": games, "check_games": check_games, "jobs": 1}
    return simkit.calibrate(RAID, target, bot="random", **sizes, **options)


def cards(found, level):
    return [row for row in found.sheet if row.level == level]


def true_wins(rows):
    return 100 - sum(12 * row.ships + 2 * row.spears for row in rows)


@pytest.mark.long
def test_a_ladder_has_small_ordered_steps_within_the_sheets_range_and_the_budget():
    progress = []
    found = calibrate([56, 78, 52], 15_000, 4000, lock="usual b", progress=progress.append)
    assert progress[-1].done <= 15_000 + 4000
    names = [level.level for level in found.levels]
    assert names == ["calibrated-78", "calibrated-56", "calibrated-52"]
    for level in found.levels:
        a, b, c, d = rows = cards(found, level.level)
        assert true_wins(rows) == pytest.approx(100 * level.target, abs=3)
        assert 100 * level.after["win_share"] == pytest.approx(true_wins(rows), abs=5)
        assert {change.column for change in level.changes} == {"spears"}
        assert b.spears == 4
        spears = a.spears, c.spears, d.spears
        assert 2 <= min(spears) <= max(spears) <= min(min(spears) + 1, 7)
    for easier, harder in pairwise(cards(found, name) for name in names):
        assert all(e.spears <= h.spears for e, h in zip(easier, harder, strict=True))


def test_a_target_out_of_reach_is_named_with_what_to_do(cli):
    targets = ("--target", 95, "--target", 99, "--level", "mild", "--level", "tame")
    said = " ".join(cli("calibrate", RAID, *targets, *FLAGS).out.split())
    assert "for a target of 95%. That target is out of reach" in said
    assert "It has the same cards as tame." in said
    assert "flags 0 to 1, spears 2 to 7 and ships only 0" in said
    assert "add --any-value" in said
    rows = list(csv.DictReader(Path("calibrated.csv").read_text("utf-8-sig").splitlines()[1:]))
    new = [(row["level"], row["spears"]) for row in rows[-8:]]
    assert new == [("tame", "2")] * 4 + [("mild", "2")] * 4


@pytest.mark.long
def test_any_value_leaves_the_sheets_range(cli):
    found = cli("calibrate", RAID, "--target", 96, "--any-value", *FLAGS, "--json").json
    [level] = found["levels"]
    assert (level["level"], level["changes"]) == (found["level"], found["changes"])
    assert not level["out_of_reach"]
    assert found["ranges"]["spears"] == [0, 10]
    assert {change["new"] for change in found["changes"]} == {0, 1}


@pytest.mark.long
def test_a_step_that_jumps_over_the_target_gives_way_to_smaller_ones():
    """A ship would leave 56 wins in 100, and three spears leave 62."""
    rows = cards(calibrate(62, any_value=True), "calibrated")
    assert true_wins(rows) == pytest.approx(62, abs=3)
    assert {row.spears for row in rows} <= {4, 5}


@pytest.mark.long
def test_a_large_step_is_offset_if_no_smaller_one_leads_the_same_way():
    """With one ship and no spears the bot wins 88, and without the ship it wins 100."""
    cells = {f"automata.usual {name}.spears": 0 for name in "ABCD"} | {"automata.usual A.ships": 1}
    rows = cards(calibrate(94, set=cells), "calibrated")
    assert true_wins(rows) == pytest.approx(94, abs=3)


@pytest.mark.long
def test_an_interrupted_ladder_picks_up_and_gives_the_same_levels():
    def ladder(db, stop_at):
        seen = []

        def progress(now):
            seen.append(now.done)
            if now.done >= stop_at:
                raise KeyboardInterrupt

        return calibrate([50, 80], 400, db=db, progress=progress), seen[0]

    with pytest.raises(KeyboardInterrupt):
        ladder("broken.duckdb", 250)
    picked_up, first_seen = ladder("broken.duckdb", inf)
    assert first_seen >= 250
    assert picked_up.sheet == ladder("whole.duckdb", inf)[0].sheet
    assert not list(Path().glob("*trials*"))


@pytest.mark.parametrize("games", [1, 20])
def test_even_a_tiny_budget_is_kept(games):
    progress = []
    calibrate([40, 80], games, 9, progress=progress.append)
    assert progress[-1].done <= games + 9


def test_locking_every_card_is_refused():
    with pytest.raises(simkit.BadInput, match="every card is locked"):
        calibrate(50, lock=[f"usual {name}" for name in "ABCD"])


def test_a_game_with_no_automata_takes_one_target_at_a_time():
    with pytest.raises(simkit.BadInput, match="one --target at a time"):
        simkit.calibrate("games.py:Flood", [50, 70])


@pytest.mark.long
def test_the_co_op_starter_can_be_calibrated(cli):
    cli("init", "--new-game", "ship", "--like", "co-op")
    found = simkit.calibrate("ship", 50, games=8000, check_games=4000, jobs=1)
    assert found.on_target
    assert {change.new - change.old for change in found.changes} == {-1}
