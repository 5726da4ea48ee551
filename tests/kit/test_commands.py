"""A game made with the kit, through the commands."""

import subprocess
import sys
from pathlib import Path

import kit_games
import pytest
from playing import VIEWS, rows

import simkit

SHOP = f"{kit_games.__file__}:Shop"
SCRIPT = """
import simkit

class Sampler:
    def choose(self, view):
        def points_after(action):
            sample = view.sample(view.chance)
            sample.apply(action)
            return sample.points[view.seat]
        return max(view.actions, key=points_after)

simkit.run(Shop, [Sampler, "random"], games=60, log="actions", jobs=2, db="script.duckdb")
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def sql(query):
    return simkit.Store().sql(query).rows()


@pytest.mark.long
def test_classes_from_a_script_on_two_workers_give_the_rows_of_the_file_on_one():
    Path("script.py").write_text(Path(kit_games.__file__).read_text() + SCRIPT)
    Path("Sampler.py").write_text(SCRIPT.split("simkit.run")[0])
    subprocess.run([sys.executable, "script.py"], check=True)
    from_script = simkit.Run("script.duckdb")
    from_file = simkit.run(SHOP, ["Sampler.py", "random"], games=60, log="actions", jobs=1)
    for view in VIEWS:
        assert rows(from_script.stored, view) == rows(from_file.stored, view) != []
    openings = sql(
        "SELECT DISTINCT action FROM actions JOIN seats USING (run_id, game_no, seat) "
        "WHERE turn <= 2 AND bot <> 'random'"
    )
    assert openings == [("play",)]  # only playing the card that it was dealt gains points at once


def test_search_gains_nothing_by_choosing_second():
    Path("rock.py").write_text("class Rock:\n    def choose(self, view): return view.actions[0]\n")
    game = f"{kit_games.__file__}:RockPaperScissors"
    simkit.run(game, ["rock.py", "search"], games=200, jobs=1)
    [(share,)] = sql("SELECT avg(win_share) FROM seats WHERE seat = 2 AND bot LIKE 'search%'")
    assert share == pytest.approx(0.5, abs=0.1)  # it would be 1 if it saw the rock


def test_a_ban_on_the_best_card_costs_wins():
    Path("keen.toml").write_text("[weights]\npoints_gained = 10.0\ncard_points = 1.0\n")
    run = simkit.ban(SHOP, ["Silk"], bot="keen.toml", games=100, jobs=1)
    shares = dict(sql("SELECT bot = 'keen', avg(win_share) FROM seats GROUP BY ALL"))
    assert shares[False] < 0.2 < shares[True]
    assert run.bans()["card"].to_list() == ["Silk"]


@pytest.mark.parametrize(
    "change", [{"add_cards": "gem.csv"}, {"set": {"cards.silk.points": 500}}], ids=str
)
def test_whatif_plays_with_an_added_or_a_changed_card(change):
    Path("gem.csv").write_text("name,cost,points,count\nGem,1,500,4\n")
    simkit.whatif(SHOP, "random", games=40, jobs=1, **change)
    best = dict(
        sql("SELECT variant, max(score) FROM seats JOIN games USING (run_id, game_no) GROUP BY ALL")
    )
    assert best.pop("base") <= 4 * 7
    assert [score >= 500 for score in best.values()] == [True]


def test_a_wrong_cell_in_a_sheet_is_told_by_its_place(cli):
    Path("gem.csv").write_text("name,cost\nGem,dear\n")
    outcome = cli("whatif", SHOP, "--add-cards", "gem.csv")
    assert outcome.status == 2
    assert "gem.csv" in outcome.err
    assert "row 2" in outcome.err


def test_a_replay_tells_every_move_and_draws_the_zones():
    run = simkit.run(SHOP, "random", games=2, log="actions", jobs=1)
    text = run.replay(1)
    moves = sql("SELECT concat_ws(' ', action, card) FROM actions WHERE game_no = 1 ORDER BY step")
    assert len(moves) == 8
    for (move,) in moves:
        text = text[text.index(move) + len(move) :]
    page = run.replay_page(1, "replay.html").read_text()
    assert all(words in page for words in ("Supply", "Hand", "Crown"))
