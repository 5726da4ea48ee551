"""A game that is a folder: its modules, its sheets and its bots."""

import shutil
from pathlib import Path

import pytest
from openpyxl import Workbook

import simkit
from simkit.api.options import plan_for
from simkit.plan import game_lookup
from simkit.runner.local_workers import call_with_worker

GAME = """import simkit
{imports}

FEATURES = simkit.Features()
POINTS = FEATURES.of_action("points", "Points that it scores.")


class Card(simkit.NamedRow):
    points: int


class Table(simkit.State):
    def __init__(self, cards):
        super().__init__(2)
        self.cards, self.points = cards, [0, 0]

    def list_actions(self, out):
        for card in range(len(self.cards)):
            out.add(card)

    def apply(self, action):
        self.points[self.seat] = worth(self.cards[action].points)
        self.over = self.seat == 1
        self.seat = 1

    def score(self, seat):
        return self.points[seat]

    def observe(self, seat):
        return {{"points": self.points.copy()}}

    def redeal(self, seat, chance):
        pass


class Appraiser(simkit.Appraiser):
    def look(self, state, out):
        self.cards = state.cards

    def appraise(self, action, out):
        out.count(POINTS, self.cards[action].points)


class Guild(simkit.Game):
    name = title = "guild"
    features = FEATURES
    sheets = {{"cards": Card}}
    rows = {{"cards": simkit.read_sheet("{sheet}", Card)}}

    def deal(self, chance, log):
        return Table(self.rule_set.rows("cards", Card))

    def describe(self, action):
        return simkit.Move(f"take_{{action}}")

    def appraiser(self):
        return Appraiser()
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIMKIT_IN_PROCESS", "1")


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def write_game(folder="guild", imports="from scoring import worth", times=2, sheet="cards.csv"):
    """Each player takes a card, and scores `times` its points. The best card has 5."""
    write(f"{folder}/game.py", GAME.format(imports=imports, sheet=sheet))
    write(f"{folder}/scoring.py", f"def worth(points):\n    return points * {times}\n")
    write(f"{folder}/cards.csv", "name,points\nHut,1\nHall,5\n")
    write(f"{folder}/bots/greedy.toml", "[weights]\npoints = 1\n")


def scores(game, bots=None):
    return set(simkit.run(game, bots, games=4, jobs=1).results()["score"])


@pytest.mark.parametrize(
    ("name", "imports"),
    [
        ("guild", "import scoring; worth = scoring.worth"),
        ("guild/", "from . import scoring; worth = scoring.worth"),
        ("guild/game.py", "from .scoring import worth"),
        ("guild", "def worth(points):\n    import scoring\n    return scoring.worth(points)"),
        ("guild", "import parts.sums; worth = parts.sums.worth"),
        ("guild", "from rules import worth"),
    ],
)
def test_modules_import_each_other(name, imports):
    write_game(imports=imports)
    write("guild/parts/sums.py", "import game\nfrom ..scoring import worth")
    write("guild/rules/__init__.py", "from .inner import worth")
    write("guild/rules/inner.py", "from scoring import *")
    assert scores(name) == {10}


def test_two_games_keep_their_own_modules():
    late_import = "def worth(points):\n    import scoring\n    return scoring.worth(points)"
    write_game("one", late_import, times=2)
    write_game("other", late_import, times=3)
    assert [scores(game) for game in ("one", "other", "one")] == [{10}, {15}, {10}]


def test_a_shipped_name_wins_over_a_folder():
    write_game("fungi")
    assert [simkit.list("games", name)[0]["game"] for name in ("fungi", "./fungi")] == [
        "fungi",
        "guild",
    ]


def test_a_worker_needs_no_folder(monkeypatch):
    write_game()
    plan = plan_for("guild", None, 2, {})
    shutil.rmtree("guild")
    monkeypatch.delenv("SIMKIT_IN_PROCESS")
    played = call_with_worker(plan, lambda worker: worker.play(0, 1).tables["seats"]["score"])
    assert played.tolist() == [10, 10]


def test_edits_are_seen_by_the_next_run():
    write_game()
    assert scores("guild") == {10}
    write("guild/cards.csv", "name;points\nHut;7\n")
    assert scores("guild") == {14}
    write("guild/scoring.py", "worth = abs")
    assert scores("guild") == {7}


def test_a_single_file_reads_a_workbook():
    write("games/guild.py", GAME.format(imports="worth = abs", sheet="cards.xlsx"))
    book = Workbook()
    book.active.append(["Name", "Points"])
    book.active.append(["Hut", 3])
    book.save("games/cards.xlsx")
    assert scores("games/guild.py") == {3}


def test_a_sheet_gets_the_messages_of_the_cards_flag(cli):
    write_game()
    write("bad.csv", "name,points\nHut,many\nHut,2\n")
    expected = cli("run", "guild", "--cards", "bad.csv").err.split("bad.csv")[1:]
    shutil.copy("bad.csv", "guild/cards.csv")
    outcome = cli("run", "guild")
    assert outcome.status == 2
    assert len(expected) == 2
    assert all(" ".join(line.split()) in " ".join(outcome.err.split()) for line in expected)


def test_resume_refuses_a_changed_module_and_keeps_the_stored_sheet():
    write_game(times="2 // (not __import__('os').path.exists('stop'))")
    write("stop", "")
    with pytest.raises(simkit.SimkitError, match=r"ZeroDivisionError.* line 2 of .*scoring\.py"):
        simkit.run("guild", games=4, jobs=1)
    Path("stop").unlink()
    module = Path("guild/scoring.py").read_text()
    write("guild/scoring.py", "worth = abs")
    with pytest.raises(simkit.BadInput, match=r"scoring\.py has changed"):
        simkit.resume(1, jobs=1)
    write("guild/scoring.py", module)
    write("guild/notes.py", "never imported")
    write("guild/cards.csv", "name,points\nHut,7\n")
    assert set(simkit.resume(1, jobs=1).results()["score"]) == {10}


@pytest.mark.parametrize(
    ("module", "message"),
    [
        ("\ndef worth(:", r"SyntaxError.* at line 2 of .*scoring\.py"),
        ("\n\nfrom .nothing import it", r"No module named 'nothing' at line 3 of .*scoring\.py"),
        ("#" * 2000, "larger than the limit of 3,000 bytes"),
    ],
    ids=["syntax", "import", "size"],
)
def test_a_bad_module_is_named(module, message, monkeypatch):
    monkeypatch.setattr(game_lookup, "MOST_GAME_BYTES", 3000)
    write_game()
    write("guild/scoring.py", module)
    with pytest.raises(simkit.BadInput, match=message):
        scores("guild")


def test_the_folder_has_its_own_bots():
    write_game()
    write("guild/bots/miser.toml", 'extends = "greedy"\n[weights]\npoints = -1\n')
    bots = [row["bot"] for row in simkit.list("bots", "guild")]
    assert bots == ["random", "greedy", "miser", "search"]
    assert scores("guild", "miser") == {2}


def test_check_takes_the_folder_and_its_scripts():
    write_game()
    assert simkit.check("guild").mistakes == []
    write("guild/bots/miser.toml", "[weights]\npionts = -1\n")
    [mistake] = simkit.check("guild").mistakes
    assert "miser.toml: unknown feature 'pionts'" in str(mistake)
