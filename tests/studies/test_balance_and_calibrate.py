"""balance and calibrate."""

from pathlib import Path

import pytest
from openpyxl import load_workbook
from playing import plan

pytestmark = pytest.mark.many_games
PLANTED = {"Penny Bun": 8 + 6, "Blusher": 3 + 6, "Deceiver": 2 + 6}
QUICK = ("--check-bot", "random", "--jobs", 1, "--json")


@pytest.mark.long
def test_balance_picks_three_planted_cards_and_removes_most_of_their_excess(cli):
    planted = [
        word for name, n in PLANTED.items() for word in ("--set", f"cards.{name}.points={n}")
    ]
    flags = ("--changes", 3, "--games", 50_000, "--check-games", 16_000)
    found = cli("balance", "pilzfest", *planted, *flags, *QUICK).json
    assert {(c["row"], c["old"]) for c in found["changes"]} == set(PLANTED.items())
    own, other = found["totals"]
    assert (own["bots"], other["bots"]) == ("greedy", "random")
    assert own["improved"]
    assert own["after"] < 0.3 * own["before"]
    deck = plan("pilzfest", cards=[Path(found["sheet"])]).variants[0]
    assert sorted(deck.changes) == sorted(
        f"{c['row']}: points = {c['new']}" for c in found["changes"] if c["new"] != c["old"] - 6
    )


@pytest.mark.long
def test_balance_leaves_identical_cards_alone(cli):
    rows = "".join(f"Twin {number},R G,3,3,6\n" for number in range(12))
    Path("twins.csv").write_text("name,cost,points,spores,count\n" + rows)
    flags = ("--cards", "twins.csv", "--set", "boards=2", "--games", 5000, "--jobs", 1)
    assert cli("balance", "pilzfest", *flags).out.startswith("Nothing to change: no card is surely")
    assert not list(Path().glob("balanced*"))


def test_balance_keeps_to_an_expansion_and_a_column_and_owns_up_if_that_fails(cli):
    """Sticks hardly matter, so they cannot mend a mushroom that is worth 40 points."""
    Path("new.csv").write_text("name,kind,count,points,sticks\nTruffle,mushroom,6,40,2\n")
    flags = ("--add-cards", "new.csv", "--set", "cards.porcini.points=40", *QUICK)
    sizes = ("--games", 12_000, "--check-games", 600, "--out", "new.xlsx")
    failed = cli("balance", "fungi", *flags, *sizes, "--column", "sticks").json
    assert (failed["changes"], failed["left_out_of_line"]) == ([], ["Truffle"])
    assert {edit["cells"][0]["column"] for edit in failed["tried"]} == {"sticks"}
    assert not Path("new.xlsx").exists()
    found = cli("balance", "fungi", *flags, *sizes).json
    assert {(each["row"], each["column"]) for each in found["changes"]} == {("Truffle", "points")}
    assert found["flags"] == ["--add-cards", "new.xlsx", "--set", "cards.Porcini.points=40"]
    note = load_workbook("new.xlsx")["simkit changes"]["F2"].value
    assert note.startswith("Truffle is strong: being dealt it is worth")
    assert f"Change its points from 40 to {found['changes'][0]['new']}. On fresh deals" in note
    assert plan("fungi", add_cards=[Path("new.xlsx")]).variants[0].added == ("Truffle",)
    assert [path.name for path in Path().glob("*.duckdb")] == ["simkit.duckdb"]


@pytest.mark.long
@pytest.mark.parametrize("target", [30, 50, 70])
def test_calibrate_lands_on_its_target(cli, target):
    short = ("--set", "boards=2", "--jobs", 1, "--json")
    sizes = ("--games", 20_000, "--check-games", 100)
    found = cli("calibrate", "pilzfest", "--target", target, *sizes, *short).json
    assert {abs(change["new"] - change["old"]) for change in found["changes"]} == {1}
    level = ("--rules", found["sheet"], "--automata", found["level"], "--seed", 9, "--log", "games")
    played = cli("run", "pilzfest", *level, "--games", 5000, *short).json["bots"]
    [share] = [row["win_share"] for row in played if row["bot"] == "greedy"]
    assert 100 * share == pytest.approx(target, abs=3)


@pytest.mark.long
def test_novice_wins_seven_games_in_ten_against_the_easy_level(cli):
    flags = ("-b", "novice", "--automata", "easy", "--games", 3000, "--log", "games", "--jobs", 1)
    rows = cli("run", "pilzfest", *flags, "--json").json["bots"]
    assert {row["bot"]: row["win_share"] for row in rows}["novice"] == pytest.approx(0.7, abs=0.03)
