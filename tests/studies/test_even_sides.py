"""`sweep` and `balance` with the aim `sides`.

In the game of clans, two cards and four dice are added to a side's lead. The sides are therefore
even if their leads and cards are equal.
"""

import shutil
from pathlib import Path

import pytest
import sided.clans

import simkit
from simkit.api.options import edits_in, self_play_plan
from simkit.rules.cells import Change
from simkit.studies.edited_files import write_edited_sheets
from simkit.studies.even_sides.cells import Limits, free_cells

CLANS = sided.clans.__file__
HEROES = str(Path(CLANS).parent / "heroes")
DUEL = str(Path(__file__).parents[2] / "configs" / "starters" / "duel")
LEVEL = {"sides.Hill.lead": 2, "sides.Fen.lead": 2}
SMALL = ("--games", 5000, "--check-games", 3000, "--jobs", 1)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def amounts(game, limits=None, **options):
    cells = free_cells(self_play_plan(game, (), 100, options), limits or Limits())
    return {(cell.row.key, cell.column): cell.amounts for cell in cells}


@pytest.mark.many_games
def test_a_sweep_finds_the_lead_that_makes_the_sides_even():
    grid = {"sides.Hill.lead": [0, 2, 4]}
    found = simkit.sweep(CLANS, grid, aim="sides", set={"sides.Fen.lead": 2}, games=3600, jobs=1)
    assert found.verdicts.select("variant", "verdict").row(0) == ("sides.Hill.lead=2", "better")
    assert set(found.ranking.filter(surely_further=True)["figure"]) == {"Hill"}


def test_only_small_changes_to_what_a_side_has_for_itself_are_tried():
    cells = amounts(DUEL, set={"sides.Ember.life": 30})
    assert ("Squire", "cost") not in cells  # every side has it
    assert ("Firebolt", "attack") not in cells  # a spell has none
    assert ("Wolf", "count") not in cells
    assert cells["Wolf", "cost"] == (1, 2, 3, 4)
    assert cells["Serpent", "cost"] == (4, 5, 6)  # no card is dearer
    assert 16 in cells["Ember", "life"]


def test_the_users_limits_are_kept():
    cells = amounts(DUEL, Limits(columns=["life", "count"], locked=["ember", "wolf"]))
    assert {column for _, column in cells} == {"life", "count"}
    assert not {"Ember", "Wolf"} & {row for row, _ in cells}
    assert ("Seer", "cost") not in amounts(DUEL, set={"sides": "no Tide"})


@pytest.mark.many_games
def test_a_planted_lead_is_taken_back(cli):
    planted = ("--set", "sides.Fen.lead=2", "--set", "sides.Hill.lead=7")
    found = cli("balance", CLANS, "--aim", "sides", *planted, *SMALL, "--changes", 1, "--json").json
    assert found["changes"] == [
        {"sheet": "sides", "row": "Hill", "column": "lead", "old": 7, "new": 2}
    ]
    assert found["verdict"] in ("even", "likely")


@pytest.mark.many_games
def test_it_says_when_the_sides_stay_uneven(cli):
    out = cli("balance", CLANS, "--aim", "sides", *SMALL, "--changes", 1).out
    assert "not every side is within 3 wins in 100 of even" in " ".join(out.split()).lower()


@pytest.mark.many_games
def test_even_sides_are_left_alone():
    found = simkit.balance(
        CLANS, aim="sides", set=LEVEL, threshold=6, games=4000, check_games=3000, jobs=1
    )
    assert (found.changes, found.verdict) == ({}, "even")


@pytest.mark.parametrize(
    ("game", "flags", "mistake"),
    [
        ("fungi", [], "Fungi has no sides to make even"),
        (CLANS, ["--lock", "Hil"], "Did you mean 'Hill'"),
        (CLANS, ["--column", "leed"], "Did you mean 'lead'"),
        (CLANS, ["--set", "sides=Hill in seat 1, Hill in seat 2"], "no two different sides"),
        (CLANS, ["--column", "lead", "--lock=Hill", "--lock=Vale", "--lock=Fen"], "no number to"),
    ],
)
def test_what_cannot_be_made_even_is_refused(cli, game, flags, mistake):
    outcome = cli("balance", game, "--aim", "sides", *flags, *SMALL)
    assert outcome.status == 2
    assert mistake in " ".join(outcome.err.split())


def test_a_sweep_of_a_game_without_sides_is_refused():
    with pytest.raises(simkit.BadInput, match="no sides to make even"):
        simkit.sweep("fungi", {"hand_limit": [6]}, aim="sides", games=20, jobs=1)


@pytest.mark.parametrize(
    ("rules", "files"),
    [([], ["balanced.csv", "balanced-cards.csv"]), (["mine"], ["balanced.xlsx"])],
)
def test_edits_to_both_sheets_are_written_and_can_be_played(cli, rules, files):
    shutil.copytree(DUEL, "clash")
    cli("init", "clash", "mine", "--format", "xlsx")
    changes = {"sides": [Change("Ember", "life", 16, 14)], "cards": [Change("Wolf", "cost", 2, 3)]}
    plan = self_play_plan("clash", (), 6, {"rules": rules})
    written = write_edited_sheets(
        plan, edits_in({"rules": rules}), changes, {}, "balance", None, "balanced"
    )
    assert [path.name for path in written.figures["files"]] == files
    assert cli("run", "clash", *written.figures["flags"], "--games", 6, "--jobs", 1).status == 0
    played = simkit.Store().run().stored.plan.variants[0].sheets
    assert {row["name"]: row["life"] for row in played["sides"]}["Ember"] == 14
    assert {row["name"]: row["cost"] for row in played["cards"]}["Wolf"] == 3


@pytest.mark.long
@pytest.mark.many_games
def test_three_players_with_built_decks_get_even_sides():
    found = simkit.balance(HEROES, aim="sides", players=3, jobs=1)
    assert ("Mage", "luck") in {(change.row, change.column) for change in found.changes["sides"]}
    assert found.verdict in ("even", "likely")


@pytest.mark.long
@pytest.mark.many_games
def test_the_answer_is_the_same_on_any_workers():
    one, two = (
        simkit.balance(CLANS, aim="sides", games=4000, check_games=600, jobs=jobs, db=f"{jobs}.db")
        for jobs in (1, 2)
    )
    assert one.changes == two.changes != {}
    assert one.sides.equals(two.sides)


@pytest.mark.long
@pytest.mark.many_games
def test_strong_cards_are_made_up_for_and_the_sides_are_even_on_other_deals(cli):
    planted = LEVEL | {f"cards.Vale {kind}.points": 4 for kind in ("Scout", "Guard")}
    flags = [word for key, it in planted.items() for word in ("--set", f"{key}={it}")]
    sizes = ("--games", 30_000, "--check-games", 6000, "--jobs", 1)
    found = cli("balance", CLANS, "--aim", "sides", *flags, *sizes, "--json").json
    assert 1 <= len(found["changes"]) <= 4
    cli("run", CLANS, *found["flags"], "--seed", 77, "--games", 9000, "--jobs", 1)
    assert all(abs(row["win_share"] - 0.5) < 0.03 for row in cli("show", "roles", "--json").json)
