"""`diff` on games in which what changed, and what that does, was planted."""

import gzip
import shutil
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest
from manual import ROOT

import simkit
from simkit.plan.rounds import Round
from simkit.studies.diff import diff_runs
from simkit.studies.diff.status import status_of
from simkit.studies.diff.wording import result

SUPPORT = ROOT / "tests" / "support"
THRESHOLD = 5
V1 = {"edge": 10, "cards.axe.power": 20, "cards.bow.power": -15}
V2 = {"turns": 2, "cards.club.power": 20, "cards.bow.power": -15}
QUICK = {"jobs": 1, "log": "games"}


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    """Plays the duel, into one database for all the tests."""
    folder = tmp_path_factory.mktemp("duel")
    game = shutil.copy(SUPPORT / "duel.py", folder)

    def play(bots="random", games=300, **options):
        return simkit.run(game, bots, games=games, db=folder / "duel.duckdb", **QUICK, **options)

    return play


@pytest.fixture(scope="module")
def v1(duel):
    return duel(games=8000, set=V1, name="v1")


@pytest.fixture(scope="module")
def v2(duel):
    return duel(games=10_000, set=V2, name="v2")


def row(frame, **keys):
    [found] = frame.filter(**keys).to_dicts()
    return found


def covers(found, truth, key="excess_change_"):
    return found[f"{key}low"] <= truth <= found[f"{key}high"]


def said(diff):
    return "\n".join(result(diff, None).sections[0].findings)


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.long)])
def test_what_was_planted_is_mended_broken_and_still_off(duel, v1, v2, seed):
    after = v2 if seed == 1 else duel(games=10_000, set=V2, seed=seed)
    diff = simkit.diff(v1, after, threshold=THRESHOLD)
    assert diff.paired == diff.cards["paired"].all() == (seed == 1)
    statuses = dict(diff.cards.select("card", "status").rows())
    planted = [statuses.pop(card) for card in ("Axe", "Club", "Bow")]
    assert planted == ["mended", "newly broken", "still off"]
    assert set(statuses.values()) <= {"fair", "unsure"}
    assert {"Axe", "Club"} <= set(diff.cards.filter("moved")["card"])
    assert covers(row(diff.cards, card="Axe"), -0.2)
    assert covers(row(diff.cards, card="Club"), 0.2)
    seat = row(diff.seats, seat=1)
    assert (seat["status"], seat["reason"], covers(seat, -0.1)) == ("mended", "now fair", True)
    assert row(diff.figures, figure="turns")["change"] == 1
    starts = [line.split(":")[0] for line in result(diff, None).sections[0].findings[:4]]
    assert starts == ["Changed", "Mended", "Newly broken", "Still off"]
    assert ("The deals of 2,000 games are only in the second run" in said(diff)) == (seed == 1)


@pytest.mark.long
def test_pairing_finds_a_change_too_small_for_different_seeds(duel):
    before = duel(games=2000)
    paired, apart = (
        row(simkit.diff(before, duel(games=2000, set={"edge": 1}, seed=seed)).seats, seat=1)
        for seed in (1, 2)
    )
    assert (paired["moved"], covers(paired, 0.01), covers(apart, 0.01)) == (True, True, True)
    # Two independent shares of one half, each from 2,000 games.
    margin = 1.96 * (2 * 0.25 / 2000) ** 0.5
    assert apart["excess_change_high"] - apart["excess_change"] == pytest.approx(margin, rel=0.01)


@pytest.mark.long
def test_cards_that_did_not_change_are_seldom_said_to_have_moved(duel):
    runs = [duel(games=1000, seed=seed) for seed in range(100, 140)]
    frames = [simkit.diff(*runs[at : at + 2]).cards for at in range(0, len(runs), 2)]
    assert sum(frame["moved"].any() for frame in frames) <= 3  # one of the twenty is expected
    assert sum(covers(card, 0) for card in pl.concat(frames).to_dicts()) >= 0.9 * 8 * len(frames)


def test_a_run_against_itself_has_exactly_no_change(v1):
    diff = simkit.diff(v1, v1, threshold=THRESHOLD)
    assert (diff.edits, diff.left_out) == ([], [])
    assert set(diff.figures.select("change", "low", "high").rows()) == {(0, 0, 0)}
    for frame in (diff.seats, diff.cards):
        assert set(frame.select("^excess_change.*$").rows()) == {(0, 0, 0)}
        assert set(frame["status"]) <= {"still off", "fair", "unsure"}
    assert "nothing changes at all" in said(diff)


def test_too_few_games_neither_mend_nor_break_a_card(duel, v1):
    few = duel(games=150, set=V1)
    assert row(simkit.diff(v1, few, threshold=12).cards, card="Axe")["reason"] == "was off"
    assert row(simkit.diff(few, v1, threshold=12).cards, card="Axe")["status"] == "off"


def test_a_version_in_which_every_game_is_drawn_mends_nothing(duel, v1):
    diff = simkit.diff(v1, duel(games=1000, set=V1 | {"drawn": True}), threshold=THRESHOLD)
    assert {*diff.cards["status"], *diff.seats["status"]} == {"unsure"}
    assert "More games may not help" in said(diff)


@pytest.mark.parametrize(
    ("before", "after", "change", "expected"),
    [
        ((10, "strong"), (0, "fair"), None, ("mended", "now fair")),
        ((10, "strong"), (2, "unsure"), -8, ("mended", "nearer")),
        ((-10, "weak"), (-2, "unsure"), 8, ("mended", "nearer")),
        ((5, "strong"), (3, "unsure"), None, ("unsure", "was off")),
        ((5, "strong"), (-3.5, "unsure"), -8.5, ("unsure", "was off")),
        ((20, "strong"), (8, "strong"), -12, ("still off", "nearer")),
        ((8, "strong"), (-8, "weak"), -16, ("still off", "other side")),
        ((3, "unsure"), (5, "strong"), None, ("off", None)),
        ((1, "unsure"), (-8, "weak"), -9, ("newly broken", "further")),
    ],
)
def test_the_status_follows_from_the_verdicts_and_a_sure_change(before, after, change, expected):
    figures = {"moved": change is not None, "inconclusive": False}
    parts = {"before": (*before, 2), "after": (*after, 2), "change": (change or 0, None, 2.8)}
    for part, (excess, verdict, margin) in parts.items():
        ends = {"": excess, "_low": excess - margin, "_high": excess + margin}
        figures |= {f"excess_{part}{end}": value for end, value in ends.items()}
        figures |= {f"verdict_{part}": verdict, f"measure_{part}": "dealt"}
    assert status_of(figures) == expected


def test_cards_are_added_removed_and_renamed(duel, v1, tmp_path):
    rows = "Hatchet,20,0 Club,0,2 Dart,0,3 EPEE,0,9 Flail,0,5 Glaive,0,6 Hook,0,7 Lance,20,8"
    (tmp_path / "new.csv").write_text("\n".join(["name,power,art", *rows.split()]))
    after = duel(games=3000, cards=tmp_path / "new.csv", set={"edge": 10})
    diff = simkit.diff(v1, after, threshold=THRESHOLD)
    assert [(edit.kind, edit.name) for edit in diff.edits] == [
        *(("renamed", "Hatchet"), ("renamed", "EPEE"), ("added", "Lance")),
        *(("removed", "Bow"), ("cell", "EPEE")),
    ]
    found = {card: row(diff.cards, card=card) for card in ("Hatchet", "Lance", "Bow")}
    assert [each["status"] for each in found.values()] == ["still off", "newly broken", "removed"]
    assert (found["Hatchet"]["paired"], covers(found["Hatchet"], 0)) == (True, True)
    assert "Removed: Bow was weak" in said(diff)


def test_a_run_with_arranged_games_gives_only_its_cards_from_them(v1, v2):
    plan = v2.stored.plan.with_rounds(Round(games=500), Round(games=9500, measure="dealt"))
    diff = diff_runs(v1.stored, replace(v2.stored, plan=plan), THRESHOLD / 100)
    assert set(diff.figures["games"]) == {500}
    axe, alone = row(diff.cards, card="Axe"), row(v2.cards(THRESHOLD), card="Axe")
    assert (axe["paired"], axe["status"], covers(axe, -0.2)) == (False, "mended", True)
    assert axe["excess_after"] == pytest.approx(alone["excess"])
    assert "In 9,500 games of the second run" in said(diff)


def test_lopsided_intervals_are_combined_by_side_and_measures_are_not_mixed(duel, monkeypatch):
    def measure(run, threshold):
        is_old = run.plan.seed == 1
        excess, low, high = (0.2, 0.17, 0.28) if is_old else (0.0, -0.06, 0.04)
        figures = {"excess": excess, "excess_low": low, "excess_high": high}
        figures |= {"verdict": "strong" if is_old else "unsure", "card": ["Axe", "Bow"]}
        figures |= {"measure": ["taken", "dealt" if is_old else "taken"]}
        setting = run.results.select("variant", "players", "level").head(1)
        frame = setting.join(pl.DataFrame(figures), how="cross")
        return {"cards": frame.with_columns(inconclusive=False, lopsided=False)}

    monkeypatch.setattr("simkit.studies.diff.status.findings_of", measure)
    axe, bow = simkit.diff(duel(games=20), duel(games=20, seed=2)).cards.to_dicts()
    assert (axe["excess_change_low"], axe["excess_change_high"]) == pytest.approx((-0.3, -0.15))
    assert (axe["status"], bow["status"], bow["excess_change"]) == ("mended", "unsure", None)


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """Plays a game of `outcome_games`, with scripts for bots."""
    folder = tmp_path_factory.mktemp("own")
    file = shutil.copy(SUPPORT / "outcome_games.py", folder)
    (folder / "keen.toml").write_text("[weights]\ntries = 1")
    (folder / "idle.toml").write_text("[weights]\ntries = -1")

    def play(game, bots=("keen",), games=600, **options):
        bots = [bot if bot == "random" else folder / f"{bot}.toml" for bot in bots]
        db = folder / "own.duckdb"
        return simkit.run(f"{file}:{game}", bots, games=games, db=db, **QUICK, **options)

    return play


def test_a_co_operative_game_gets_harder(own, tmp_path):
    chart = tmp_path / "chart.png"
    diff = simkit.diff(own("Flood"), own("Flood", set={"waves.swell.power": 32}), out=chart)
    assert covers(row(diff.figures, figure="table_wins"), -0.3, "")
    assert diff.seats.is_empty()
    assert "waves Swell's power from 2 to 32" in said(diff)
    assert chart.exists()


@pytest.mark.long
def test_a_game_for_score_is_compared_in_points_and_points_for_all_move_no_seat(own):
    more = {f"cards.{card}.power": 10 for card in ("bucket", "chain", "drum", "oar", "rope")}
    before = own("Dig", players=2, set={"cards.axe.power": 40})
    diff = simkit.diff(before, own("Dig", players=2, set=more | {"cards.axe.power": 10}))
    axe = row(diff.cards, card="Axe")
    assert axe["status"] == "mended"
    assert axe["excess_change"] == pytest.approx(axe["excess_after"] - axe["excess_before"])
    assert axe["excess_change_low"] * axe["spread"] == pytest.approx(-40, abs=0.3)
    assert covers(axe, 40 / axe["spread"], "excess_before_")
    assert row(diff.figures, figure="seat_score", seat=1)["low"] > 0
    assert not diff.seats["moved"].any()
    assert "The figures are points" in said(diff)


@pytest.mark.long
def test_teams_are_named_once_and_roles_are_compared(own):
    pairs = own("Pairs", games=20)
    teams = simkit.diff(pairs, pairs)
    assert [each[0] for each in result(teams, None).sections[0].tables[0].rows] == [
        "the team of seats 1 and 3"
    ]
    roles = simkit.diff(own("Traitor"), own("Traitor", seed=2))
    traitor = row(roles.figures, role="traitor")
    assert (traitor["after"], covers(traitor, 0, "")) == (pytest.approx(0.28, abs=0.04), True)


@pytest.mark.long
def test_only_line_ups_that_both_runs_have_are_compared(own):
    before = own("Dig", ["idle", "keen"], 800, players=[1, 2], pairing="self")
    diff = simkit.diff(before, own("Dig", ["keen", "random"], 400, players=2, pairing="self"))
    assert set(diff.figures.select("players", "bot", "games", "change").rows()) == {
        (2, "keen", 200, 0)
    }
    assert diff.cards["excess_before"].to_numpy() == pytest.approx(
        diff.cards["excess_after"].to_numpy()
    )
    assert "only the second run has them: the games of 2 players (random)" in said(diff)
    apart = simkit.diff(before, own("Dig", ["random"], 10, players=2))
    assert "no games by the same bots at the same party" in said(apart)


@pytest.mark.long
def test_a_party_that_now_wins_in_another_way_is_left_out(own):
    diff = simkit.diff(own("PairsUndeclared", games=10), own("Pairs", games=10))
    assert diff.figures.is_empty()
    assert "the teams, the winners or the goal changed: the games of 4 players" in said(diff)


@pytest.mark.long
def test_changed_code_and_scripts_are_named_and_none_of_it_is_run(cli):
    shutil.copy(SUPPORT / "outcome_games.py", "games.py")
    Path("mine.toml").write_text('about = "One"\n[weights]\ntries = 1')
    simkit.run("games.py:Dig", "mine.toml", games=4, **QUICK)
    Path("mine.toml").write_text('about = "Two"\n[weights]\ntries = -1')
    with Path("games.py").open("a") as file:
        file.write("\nopen('ran', 'w').close()\n")
    simkit.run("games.py:Dig", "mine.toml", games=4, **QUICK)
    for name in ("ran", "games.py", "mine.toml"):
        Path(name).unlink()
    simkit.plan.game_lookup._packages.clear()
    edits = cli("diff", 1, 2, "--json").json["edits"]
    assert [(e["kind"], e["name"], e["column"], e["old"], e["new"]) for e in edits] == [
        ("code", "games.py", None, None, None),
        ("bot", "mine", "weights.tries", 1, -1),
    ]
    assert "The bot mine changed between the runs" in cli("diff", 1, 2).out
    assert not Path("ran").exists()


@pytest.mark.long
def test_a_class_from_a_script_is_not_said_to_be_unchanged(duel):
    class First:
        def choose(self, view):
            return view.actions[0]

    diff = simkit.diff(duel(First, 10), duel(First, 10))
    assert "Whether the code of First changed cannot be told" in said(diff)


@pytest.mark.many_games
@pytest.mark.long
def test_an_automata_with_fewer_actions_is_beaten_more_often(cli):
    idle = {f"automata.green {card}.actions": 0 for card in range(1, 11)}
    for edits in ({}, idle):
        simkit.run("pilzfest", automata="green", games=60, set=edits, **QUICK)
    diff = simkit.diff(1, "pilzfest-2")
    assert [(edit.name, edit.column) for edit in diff.edits[:1]] == [("green 1", "actions")]
    assert row(diff.figures, figure="wins_against_automata")["low"] > 0
    assert row(diff.figures, figure="automata_score")["high"] < 0


def test_old_databases_with_variants_and_unfinished_runs(cli):
    for number, name in ((1, "old.duckdb"), (2, "simkit.duckdb")):
        packed = ROOT / "tests" / "store" / "formats" / f"{number}.duckdb.gz"
        Path(name).write_bytes(gzip.decompress(packed.read_bytes()))
    before = Path("old.duckdb").read_bytes()
    half = cli("diff", 1, 4, "--db", "old.duckdb", "--json").json
    assert {figure["change"] for figure in half["figures"]} == {0}
    assert "The second run is unfinished" in cli("diff", 1, 4).out
    assert "only the base game is used" in cli("diff", 2, 2, "--db-a", "old.duckdb").out
    assert Path("old.duckdb").read_bytes() == before
    for arguments, message in (
        ((1, 2), "is of the game fungi"),
        ((1, "nowhere"), "nowhere"),
        ((1, 1, "--out", "chart.txt"), ".png"),
    ):
        refused = cli("diff", *arguments)
        assert (refused.status, message in refused.err) == (2, True)
