"""whatif, sweep and ban."""

from pathlib import Path

import polars as pl
import pytest
from playing import plan

from simkit.runner.run import run_plan
from simkit.runner.settings import RunnerSettings
from simkit.store.reader import open_run
from simkit.studies.ban import ban_plan

pytestmark = pytest.mark.many_games
QUICK = ("--jobs", 1, "--json")


@pytest.mark.parametrize(
    "flags",
    [
        "fungi --set sticks=18 -b greedy -b novice --games 1200",
        "pilzfest --set boards=5 --players 2 --automata none --automata green --games 1600",
    ],
)
def test_a_whatif_that_changes_nothing_gives_exactly_zero(cli, flags):
    found = cli("whatif", *flags.split(), *QUICK).json
    assert {row[end] for row in found["changes"] for end in ("change", "low", "high")} == {0}
    cards = {it for row in found["card_changes"] for key, it in row.items() if "change" in key}
    assert cards - {None} == {0}
    assert not any(row["moved"] for row in found["card_changes"])


def test_whatif_measures_a_change_whose_size_the_rules_give(cli):
    """Random bots play alike whatever the score, so one seat's 1,000 points add 500 to the mean."""
    Path("short.toml").write_text("max_rounds = 10")
    flags = ("--set", "bonus.p2.seat1.points=1000", "-b", "random", "--base", "short.toml")
    rows = cli("whatif", "pilzfest", *flags, "--games", 200, *QUICK).json["changes"]
    found = {(row["figure"], row["seat"]): row for row in rows}
    assert found["score", None]["change"] == 500
    assert [found["seat_wins", seat]["after"] for seat in (1, 2)] == [1, 0]
    assert (found["turns", None]["before"], found["turns", None]["change"]) == (20, 0)


def test_a_change_that_no_deal_happened_to_show_is_not_called_impossible(cli):
    """The rule of three: what was not seen in 30 deals may yet happen in a tenth of them."""
    flags = ("--set", "cards.cider.points=6", "-b", "random", "--games", 60)
    first = cli("whatif", "fungi", *flags, *QUICK).json["changes"][0]
    assert [first[end] for end in ("low", "change", "high")] == pytest.approx([-0.1, 0, 0.1])


@pytest.mark.long
def test_sweep_does_not_find_a_wild_card_among_identical_ones(cli):
    rows = "".join(f"Twin {number},R G,3,3,2\n" for number in range(40))
    Path("twins.csv").write_text("name,cost,points,spores,count\n" + rows)
    flags = (
        "--cards",
        "twins.csv",
        "--set",
        "boards=1",
        "--vary",
        "insects=19,20",
        "--games",
        3000,
    )
    ranking = cli("sweep", "pilzfest", *flags, "--aim", "cards", *QUICK).json["ranking"]
    assert all(row["low"] < 0 < row["high"] for row in ranking)


def test_sweep_says_when_its_values_do_not_bear_on_the_party(cli):
    flags = ("--vary", "bonus.p3.seat2.points=0,9", "--games", 20, "--jobs", 1)
    assert "With 2 players, every cell came out alike" in cli("sweep", "pilzfest", *flags).out


def test_sweep_says_when_no_value_beats_the_present_rules(cli):
    grid = ("--vary", "bonus.p2.seat2.points=90,99")
    flags = ("pilzfest", *grid, "--set", "boards=1", "--games", 90, "--jobs", 1)
    said = " ".join(cli("sweep", *flags).out.split())
    assert "None of these values is shown to be better than the present rules" in said
    [found] = cli("sweep", *flags, "--json").json["verdicts"]
    assert (found["verdict"], found["improved"]) == ("unchanged", False)


def test_whatif_heads_its_verdicts_before_and_after(cli):
    flags = ("--set", "cards.morel.points=8", "--games", 300, "--jobs", 1)
    assert "Verdict before Verdict after" in " ".join(cli("whatif", "fungi", *flags).out.split())


def test_whatif_names_the_card_that_moved_and_lists_a_new_one(cli):
    Path("new.csv").write_text("name,kind,count,points\nTruffle,mushroom,4,2\n")
    flags = ("--set", "cards.porcini.points=30", "--add-cards", "new.csv", "--games", 4000)
    rows = {row["card"]: row for row in cli("whatif", "fungi", *flags, *QUICK).json["card_changes"]}
    assert rows["Porcini"]["moved"]
    assert rows["Porcini"]["excess_change_low"] > 0.05
    assert rows["Truffle"]["win_edge_before"] is None
    assert rows["Truffle"]["win_edge_after"] is not None


def test_sweep_finds_the_compensation_that_cancels_a_planted_head_start(cli):
    Path("sweep.png").write_text("mine")
    flags = ("--set", "bonus.p2.seat1.points=20", "--vary", "bonus.p2.seat2.points=0,10,20,30")
    found = cli("sweep", "pilzfest", *flags, "--set", "boards=2", "--games", 800, *QUICK).json
    assert found["ranking"][0]["variant"] == "bonus.p2.seat2.points=20"
    assert found["ranking"][-1]["variant"] == "base"
    assert [row["surely_further"] for row in found["ranking"]] == [False, True, True, True]
    assert [(row["verdict"], row["improved"]) for row in found["verdicts"]] == [("better", True)]
    seeds = {row["run_id"]: row["seed"] for row in cli("runs", "--json").json}
    assert seeds[found["run_id"]] != seeds[found["check_run_id"]]
    assert Path("sweep.png").read_text() == "mine"
    assert Path(found["chart"]).read_bytes().startswith(b"\x89PNG")


def test_sweep_ranks_each_party_of_a_grid_by_a_target(cli):
    """Random games all run to the cap, and so last that many rounds of each seat."""
    flags = "--vary max_rounds=2,3 --vary insects=5,6 --aim turns=6 --players 2 --players 3"
    found = cli("sweep", "pilzfest", *flags.split(), "-b", "random", "--games", 40, *QUICK).json
    firsts = [row for row in found["ranking"] if row["rank"] == 1]
    assert [(row["players"], row["variant"][:12], row["miss"]) for row in firsts] == [
        (2, "max_rounds=3", 0),
        (3, "max_rounds=2", 0),
    ]


def test_ban_says_when_the_bot_never_used_the_card(cli):
    Path("shy.toml").write_text('extends = "greedy"\n[weights]\ntakes_poison = -999')
    flags = ("-b", "shy.toml", "--games", 30, "--jobs", 1)
    said = cli("ban", "fungi", "fly agaric", "pan", *flags).out
    assert "Banning Fly Agaric changed no game" in " ".join(said.split())
    rows = cli("show", "bans", "--json").json
    assert {row["card"]: row["seems_unused"] for row in rows} == {"Fly Agaric": True, "Pan": False}


def test_ban_finds_what_is_missed_and_what_is_not(cli):
    flags = ("--set", "cards.cider.needs=50", "--games", 1500)
    rows = {r["card"]: r for r in cli("ban", "fungi", "pan", "cider", *flags, *QUICK).json["bans"]}
    assert rows["Pan"]["verdict"] == "missed"
    assert rows["Pan"]["unbanned"] == 0.5
    assert rows["Pan"]["win_share"] < 0.05
    assert rows["Cider"]["high"] < 0.03


@pytest.mark.parametrize(
    ("game", "card", "event"),
    [
        *(("fungi", card, "taken") for card in ("Moon", "Basket")),
        *(("fungi", card, "scored") for card in ("Honey Fungus", "Butter")),
        ("fungi", "Pan", "laid"),
        ("pilzfest", "Coral Spot", "scored"),
    ],
)
def test_a_banned_seat_uses_the_card_only_where_the_ban_is_lifted(tmp_path, game, card, event):
    db = tmp_path / "ban.duckdb"
    run = open_run(db, run_plan(ban_plan(plan(game, "novice"), [card], 200), RunnerSettings(db, 1)))
    steps = run.query(
        """SELECT bot <> 'novice' AS banned, bool_or(event = $event) AS used,
            bool_or(event = 'ban_lifted') AS lifted
        FROM card_events JOIN seats USING (game_no, seat)
        WHERE card = $card AND step > 0 GROUP BY game_no, step, bot""",
        card=card,
        event=event,
    )
    assert steps.filter(~pl.col("banned"))["used"].any()
    assert not steps.filter(~pl.col("banned"))["lifted"].any()
    assert steps.filter("banned", "used")["lifted"].all()


def test_a_ban_with_no_way_round_it_is_counted(cli):
    Path("one.csv").write_text("name,kind,count\nMoon,moon,21\n")
    flags = ("--cards", "one.csv", "--set", "starting_pans=0", "--games", 8)
    [row] = cli("ban", "fungi", *flags, *QUICK).json["bans"]
    made = """SELECT sum((turns + 2 - seat) // 2) AS turns
        FROM games JOIN seats USING (run_id, game_no) WHERE bot <> 'greedy'"""
    assert row["lifted"] == cli("sql", made, "--json").json[0]["turns"]
