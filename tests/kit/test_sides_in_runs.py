"""Sides, decks and set-ups through the commands."""

import re
import shlex
from pathlib import Path

import pytest
import sided.clans
from manual import ROOT, blocks
from playing import VIEWS, rows
from seated import Player

import simkit
from simkit.api.options import plan_for
from simkit.runner.schedule import Schedule

FOLDER = Path(sided.clans.__file__).parent
CLANS, BAZAAR, HEROES = (str(FOLDER / name) for name in ("clans.py", "bazaar.py", "heroes"))
FIRST = "class First:\n    def choose(self, view): return view.actions[0]\n"
MATCH_UPS = """SELECT count(*) FROM games JOIN (
    SELECT run_id, game_no, list(bot || role ORDER BY seat) AS seated FROM seats GROUP BY ALL
) USING (run_id, game_no) GROUP BY variant, seated"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def sql(query):
    return simkit.Store().sql(query).rows()


def test_every_bot_has_every_match_up_from_each_seat_equally_often_in_each_variant():
    Path("first.py").write_text(FIRST)
    Path("try.toml").write_text(f"game = '{CLANS}'\n[variants.low]\nset.sides.Hill.lead = 0\n")
    simkit.run("try.toml", ["first.py", "random"], games=70, jobs=1)
    assert sql(MATCH_UPS) == [(3,)] * (2 * 2 * 6)


def test_a_run_is_not_made_much_longer_for_the_sake_of_its_match_ups():
    def games(asked, players):
        return Schedule(plan_for(HEROES, None, asked, {"players": players})).games

    # Five heroes can sit in 60 ways at a table of three, and in 120 at one of four.
    assert [games(asked, 3) for asked in (1, 12, 50, 100, 1000)] == [1, 15, 60, 120, 1020]
    assert [games(asked, 4) for asked in (50, 100, 1000)] == [50, 120, 1080]


def test_the_rows_are_the_same_on_two_workers_and_in_a_rerun_and_the_replay_says_the_decks():
    run = simkit.run(HEROES, games=60, jobs=1)
    again = simkit.rerun(1, jobs=2)
    for view in VIEWS:
        assert rows(run.stored, view) == rows(again.stored, view) != []
    [(game_no, seat), *_] = sql("SELECT game_no, seat FROM seats WHERE role = 'Knight'")
    replay = run.replay(game_no)
    assert f"The deck of seat {seat} is 1 Boots, 1 Bow, Long, 2 Mace, 2 Rope." in replay
    assert f"Seat {seat} (random, Knight)" in replay
    knights = """SELECT DISTINCT list(card ORDER BY card) FROM card_events
        JOIN seats USING (run_id, game_no, seat) WHERE event = 'in_set_up' AND role = 'Knight'
        GROUP BY run_id, game_no"""
    assert sql(knights) == [(["Boots", "Bow, Long", "Mace", "Mace", "Rope", "Rope"],)]


def test_the_set_up_is_logged_even_without_the_actions():
    full = simkit.run(BAZAAR, games=20, jobs=1)
    simkit.run(BAZAAR, games=20, jobs=1, log="games")
    cards = "SELECT DISTINCT game_no, card FROM card_events WHERE {} ORDER BY ALL"
    picked = sql(cards.format("run_id = 2 AND event = 'in_set_up' AND seat IS NULL"))
    assert picked == sql(cards.format("run_id = 1 AND event = 'offered' AND card <> 'Bread'"))
    assert len(picked) == 3 * 20
    wares = next(line for line in full.replay(1).splitlines() if "Wares:" in line)
    assert all(card in wares for _, card in picked[:3])


@pytest.mark.parametrize("file_format", ["xlsx", "csv"])
def test_the_sides_are_edited_like_any_sheet(cli, file_format):
    cli("init", HEROES, "mine", "--format", file_format)
    checked = cli("check", "mine", "--game", HEROES)
    assert checked.status == 0, checked.out
    assert "Knight has 6 cards: 1 Boots, 1 Bow, Long, 2 Mace, 2 Rope." in checked.out
    Path("new.csv").write_text('Hero,luck,deck\nA,1,\nB,2,"2 Rop"\nMage,,\nMonk,,\nKnight,,\n')
    wrong = cli("check", "new.csv", "--game", HEROES)
    assert "row 3: deck of B: unknown card 'Rop'. Did you mean 'Rope'?" in wrong.out


def test_the_planted_sides_are_found_and_a_change_to_one_is_measured():
    run = simkit.whatif(CLANS, set={"sides.hill.lead": 0}, games=600, jobs=1)
    verdicts = dict(run.roles().filter(variant="base").select("role", "verdict").rows())
    assert (verdicts["Hill"], verdicts["Fen"]) == ("ahead", "behind")
    moves = {row["role"]: row for row in run.changes().filter(figure="role_wins").to_dicts()}
    assert moves["Hill"]["high"] < 0 < min(moves["Vale"]["low"], moves["Fen"]["low"])


def test_a_game_without_luck_counts_each_match_up_once():
    rules = Path(CLANS).read_text().replace(" + self.dice.roll()", "")
    Path("fixed.py").write_text(rules.replace("self.deck[seat].shuffle()", ""))
    Path("first.py").write_text(FIRST)
    run = simkit.run("fixed.py", "first.py", games=60, jobs=1)
    assert run.roles()["games"].to_list() == [4, 4, 4]


def test_a_ban_counts_only_the_games_that_have_the_card():
    run = simkit.ban(BAZAAR, set={"wares": "no Tin"}, games=280, jobs=1)
    games = dict(run.bans().select("card", "games").rows())
    [(with_silk,)] = sql(
        """SELECT count(*) FROM card_events JOIN seats USING (run_id, game_no)
        WHERE event = 'in_set_up' AND card = 'Silk' AND bot = 'random without Silk'"""
    )
    assert "Tin" not in games
    assert games["Silk"] == with_silk < games["Bread"]


@pytest.mark.long
def test_judge_blames_no_card_for_its_side_and_finds_the_one_in_some_set_ups():
    clans = simkit.judge(CLANS, set={"cards.Fen Rider.points": 5}, games=6000, jobs=1).cards
    out_of_line = clans.filter(clans["verdict"].is_in(["strong", "weak"]))
    assert out_of_line.select("card", "verdict").rows() == [("Fen Rider", "strong")]
    assert len(set(sql(MATCH_UPS.replace("FROM seats", "FROM seats WHERE run_id = 1")))) == 1
    bazaar = simkit.judge(BAZAAR, games=9000, jobs=1).cards
    out_of_line = bazaar.filter(bazaar["verdict"].is_in(["strong", "weak"]))
    assert out_of_line.select("card", "verdict").rows() == [("Silk", "strong")]


def persons_places(games, **options):
    player = Player(CLANS, **options)
    for _ in range(games):
        player.finish()
        player.post("/new_game")
    return sql("SELECT role, seat FROM seats WHERE bot = 'person' ORDER BY ALL")


def test_a_person_has_each_side_from_each_seat_in_turn():
    assert persons_places(6) == [
        (side, seat) for side in ("Fen", "Hill", "Vale") for seat in (1, 2)
    ]


def test_a_person_can_choose_a_side():
    assert persons_places(4, side="fen") == [("Fen", 1), ("Fen", 1), ("Fen", 2), ("Fen", 2)]
    with pytest.raises(simkit.BadInput, match="Fen never has seat 2"):
        Player(CLANS, side="fen", seat=2, set={"sides": "Fen in seat 1"})


def test_the_environment_has_the_sides_of_a_run():
    simkit.run(CLANS, games=6, seed=4, jobs=1)
    env = simkit.pettingzoo_env(CLANS, seed=4, survey_games=6, render_mode="ansi")
    for (side,) in sql("SELECT role FROM seats WHERE seat = 1 ORDER BY game_no"):
        env.reset()
        assert side in next(line for line in env.render().splitlines() if "Side" in line)


AROUND_THE_MANUAL = """
import simkit
from simkit import kit
{example}
class Card(kit.Card):
    kind: str = "action"

class Table(kit.Table):
    deck = kit.deck(per_seat=True)
    life = kit.counter(per_seat=True)
    points = kit.counter(per_seat=True)
    {selection}
    set_up = set_up

    def legal_moves(self):
        return [self.rest]

    @kit.move
    def rest(self):
        self.end_game() if self.seat else self.end_turn()

class Manual(kit.Game):
    name = "manual"
    table = Table
    side_sheet = [*side_sheet, Clan(name="Fen", life=1)]
    card_sheet = [Card(name=name) for name in "Wolf Bear Owl Witch Smith Moat A B C D E".split()]
"""


def test_the_manuals_example_can_be_fixed_in_each_way_that_it_lists():
    page = ROOT / "docs" / "own-game.md"
    sheet, example = (
        text for _, _, text in blocks(page) if "name,life,deck" in text or "kit.Side" in text
    )
    section = page.read_text().partition("## Sides")[2].partition("\n## ")[0]
    selection = re.findall(r"`(kingdom = .*?)`", section)[0]
    Path("sides.csv").write_text(sheet)
    Path("manual_game.py").write_text(
        AROUND_THE_MANUAL.format(example=example, selection=selection)
    )
    settings = re.findall(r'(?:\| |, )`("?(?:sides|kingdom)[=.].*?)`', section)
    assert len(settings) == 8
    for setting in settings:
        key, value = shlex.split(setting)[0].split("=")
        assert plan_for("manual_game.py", None, 6, {"set": {key: value}}).variants[0].changes
