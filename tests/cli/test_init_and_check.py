import json
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import load_workbook
from playing import plan

from simkit.files.reading import shipped_folder

EXPANSION = "name,cost,points,spores,effect,count\nCep,R/Y B,3,2,explore 3 + clear_tile,2\n"


def check(cli, name, text, *flags):
    Path(name).write_text(text, "utf-8")
    outcome = cli("check", name, "--json", *flags)
    found = json.loads(outcome.out)
    assert (outcome.status, outcome.err) == (0 if found["ok"] else 2, "")
    return found


def places(found):
    return [(mistake["row"], mistake["column"]) for mistake in found["mistakes"]]


@pytest.mark.parametrize("file_format", ["xlsx", "csv"])
@pytest.mark.parametrize("game", ["fungi", "pilzfest"])
def test_what_init_writes_is_the_shipped_game(cli, game, file_format):
    written = cli("init", game, "a/b", "--format", file_format, "--json").json
    for rules in (written["rules"], "a/b"):
        assert plan(game, rules=[rules]).variants == plan(game).variants
    found = cli("check", "a/b", "--json").json
    assert (found["game"], found["mistakes"], found["notes"]) == (game, [], [])


def test_the_workbook_explains_itself(cli):
    cli("init", "pilzfest")
    book = load_workbook("pilzfest.xlsx")
    assert book.sheetnames == ["cards", "tiles", "automata", "rules", "help", "choices"]
    for tab in book.worksheets[:3]:
        assert "not the publisher's" in tab["A1"].value
    assert [cell.value for cell in book["rules"][3]][:3] == ["boards", 5, "1 to 15"]
    assert all(about.value for about in book["rules"]["D"][2:])
    [effects] = [it for it in book["cards"].data_validations.dataValidation if it.type == "list"]
    assert ("E3" in effects.sqref, effects.showErrorMessage) == (True, False)
    offered = book["choices"][effects.formula1.removeprefix("choices!")]
    assert {"explore 2", "clear_tile"} <= {cell.value for (cell,) in offered}


def test_init_writes_nothing_if_one_file_is_there(cli):
    Path("tiles.csv").write_text("mine")
    outcome = cli("init", "pilzfest", "--format", "csv")
    assert (outcome.status, "tiles.csv is already there" in outcome.err) == (2, True)
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


def test_the_notice_follows_each_component_and_extra_columns_are_named_once(cli):
    Path("own.csv").write_text(
        "level,card,explore,actions,discount,spores,steps,target,photo\nred,1,0,1,0,1,1,insect,x\n"
    )
    Path("e.toml").write_text('game = "pilzfest"\nrules = "own.csv"\nvariants.b.rules = "own.csv"')
    ran = cli("run", "e.toml", "-b", "random", "--automata", "red", "--games", 2, "--jobs", 1)
    assert ran.err.count("Note: own.csv: ignoring the column 'photo'.") == 1
    assert "the deck of cards, the mix of tiles and the automata's behaviour beyond" in ran.out


def test_check_lists_every_mistake_and_echoes_the_good_rows(cli):
    bad = "".join(f"Bad {number},R,many,99,,1\n" for number in range(12))
    text = EXPANSION.replace("effect", "efect") + bad + "bad 0,R,1,1,,1\n"
    found = check(cli, "a.csv", text)
    assert places(found) == [
        (1, "efect"),
        *((row, column) for row in range(3, 15) for column in ("points", "spores")),
        (15, "name"),
        (None, None),
    ]
    assert found["sheets"]["cards"]["totals"]["symbols by colour"] == {
        "red": 1,
        "green": 0,
        "brown": 2,
        "yellow": 1,
    }
    lines = cli("check", "a.csv").out.splitlines()
    assert lines[0] == "a.csv is a sheet for Pilzfest, with 27 mistakes:"
    assert "  row 14: spores must be at most 30, not '99'." in lines
    assert "Totals: cards 2, different cards 1, points 6." in lines
    assert (
        "  Cep: costs red or yellow, brown; 3 points; 2 spores; 2 copies. "
        "When it decomposes, explore 3 times, then remove all spores from one tile."
    ) in lines


def test_a_small_deck_may_be_an_expansion(cli):
    [mistake] = check(cli, "a.csv", EXPANSION)["mistakes"]
    assert "but the deck has 2. It may be fine as an expansion" in mistake["message"]
    found = check(cli, "a.csv", EXPANSION, "--expansion")
    assert (found["ok"], found["sheets"]["cards"]["totals"]["cards"]) == (True, 2)
    assert places(check(cli, "a.csv", EXPANSION + "Morel,R,1,1", "--expansion")) == [(3, None)]


def test_a_deck_too_small_for_only_some_parties_gets_a_note(cli):
    found = check(cli, "a.csv", EXPANSION.replace(",2\n", ",12\n"))
    assert (found["ok"], [note[:33] for note in found["notes"]]) == (
        True,
        ["It cannot be played by 4 players:"],
    )


def test_a_german_fungi_sheet(cli):
    text = "Name;Art;Anzahl;Punkte;Stöcke\nMorchel;Pilz;20;6;4\nPfanne;Pfanne;4\n"
    found = check(cli, "a.csv", text)
    assert (found["game"], found["ok"]) == ("fungi", True)
    assert found["sheets"]["cards"]["totals"]["cards by kind"] == {"mushroom": 20, "pan": 4}


def test_a_workbooks_mistakes_name_their_tabs(cli):
    cli("init", "pilzfest")
    book = load_workbook("pilzfest.xlsx")
    book["cards"]["C5"], book["tiles"]["A3"], book["rules"]["B3"] = 2.5, "blue", 99
    book.save("pilzfest.xlsx")
    found = json.loads(cli("check", "pilzfest.xlsx", "--json").out)
    assert [mistake["tab"] for mistake in found["mistakes"]] == ["cards", "tiles", "rules"]
    assert places(found) == [(5, "points"), (3, "colour"), (3, "boards")]


@pytest.mark.parametrize(
    ("text", "kind", "game", "keys"),
    [
        ("bords = 3\nspores = 0\ninsects = 5", "rule file", "pilzfest", ["bords", "spores"]),
        ("cards.porcini.points = 2", "rule file", "fungi", []),
        (
            'game = "fungi"\ngams = 1\nseed = -1\nbots = ["x", "y"]\nset = { stiks = 1 }\n'
            "variants.a.sett = 1\nvariants.b.set.sticks = -1",
            *("experiment", "fungi"),
            ["gams", "seed", "variants.a", "bots", "bots", "stiks", "sticks"],
        ),
        ('games = 5\nbots = ["greedy"]', "experiment", None, ["game"]),
        (
            "mistakes = 2\n[[prefer]]\nbaskets = 1\nbaskts = 1\n[weights]\nx = 1\nlead = 'y'",
            *("script", "fungi"),
            ["mistakes", "prefer", "x", "lead"],
        ),
        ("boards = ", None, None, [None]),
    ],
)
def test_check_knows_each_kind_of_toml_and_lists_all_its_mistakes(cli, text, kind, game, keys):
    found = check(cli, "a.toml", text)
    assert (found["kind"], [key for _, key in places(found)]) == (kind, keys)
    assert game in (None, found["game"])


def test_a_file_that_fits_several_games_says_so(cli):
    assert "--game" in check(cli, "a.toml", "dealt_cards = 2")["notes"][0]
    found = check(cli, "a.toml", "dealt_cards = 2", "--game", "pilzfest")
    assert (found["game"], found["notes"]) == ("pilzfest", [])


def test_the_shipped_files_have_no_mistakes(cli):
    for package in ("configs", "strategies"):
        for path in shipped_folder(package).glob("*/**/*.toml"):
            # A starter's script is checked along with its game's folder.
            if "starters" not in path.parts:
                assert cli("check", path, "--json").json["mistakes"] == []


def test_neither_help_nor_a_worker_imports_openpyxl():
    code = "import sys, simkit.cli.main, simkit.plan.model; sys.exit('openpyxl' in sys.modules)"
    subprocess.run([sys.executable, "-P", "-c", code], check=True)


@pytest.mark.parametrize(
    ("encoding", "line_end", "assumed", "as_read"),
    [
        ("mac-roman", "\r", "Mac Roman", "Röhrling"),
        ("mac-roman", "\n", "Windows-1252", "R\u0161hrling"),
        ("cp850", "\r\n", "Windows-1252", "R\u201dhrling"),  # Windows-1252 lacks the byte of its ü
        ("cp1252", "\r\n", "Windows-1252", "Röhrling"),
    ],
)
def test_an_encoding_that_was_assumed_is_named_with_a_name_as_read(
    cli, encoding, line_end, assumed, as_read
):
    text = "name,cost,points,spores,count\rRöhrling,R,1,1,30\rRübling,G,1,1,30"
    Path("a.csv").write_bytes(text.replace("\r", line_end).encode(encoding))
    [note] = cli("check", "a.csv", "--json").json["notes"]
    assert f"read as {assumed}, which gives '{as_read}'" in note
    assert "save the file again as UTF-8" in note
    ran = cli("run", "pilzfest", "--cards", "a.csv", "-b", "random", "--games", 1, "--jobs", 1)
    assert ran.err.count(note) == 1


@pytest.mark.parametrize("text", ['game = "fungi"', 'extends = "greedy"', "sticks = 3", "x = "])
@pytest.mark.parametrize(("encoding", "notes"), [("mac-roman", 1), ("utf-8", 0), ("utf-16", 0)])
def test_check_notes_an_assumed_encoding_once_in_any_toml_file(cli, text, encoding, notes):
    Path("a.toml").write_bytes(f"# für zwei\n{text}".encode(encoding))
    outcome = cli("check", "a.toml", "--game", "fungi", "--json")
    assert (len(json.loads(outcome.out)["notes"]), outcome.err) == (notes, "")


EIGHTEEN_CARDS = "name,cost,points,spores\n" + "".join(f"New {n},R,2,3\n" for n in range(18))


@pytest.mark.parametrize(
    "command",
    [
        "run pilzfest --rules new.csv",
        "run base.toml",
        "run variant.toml",
        "whatif pilzfest --rules new.csv",
        "whatif pilzfest --base new.csv --set boards=3",
    ],
)
def test_an_expansion_given_as_rules_is_said_to_replace_the_deck(cli, command):
    Path("new.csv").write_text(EIGHTEEN_CARDS)
    Path("base.toml").write_text('game = "pilzfest"\nrules = "new.csv"')
    Path("variant.toml").write_text('game = "pilzfest"\nvariants.more.rules = "new.csv"')
    ran = cli(*command.split(), "-b", "random", "--players", 2, "--games", 2, "--jobs", 1)
    assert (
        ran.err.count("new.csv: as a rule file, it replaces the whole deck of 69 with its 18") == 1
    )
    assert (ran.status, "--add-cards" in ran.err) == (0, True)


def test_check_says_that_an_expansion_would_replace_the_deck(cli):
    assert "--add-cards" in check(cli, "a.csv", EIGHTEEN_CARDS)["says"][0]
    assert check(cli, "a.csv", EIGHTEEN_CARDS, "--expansion")["says"] == []


@pytest.mark.filterwarnings("error")
def test_a_whole_deck_gets_no_note_whether_it_is_new_or_shortened(tmp_path):
    lines = (shipped_folder("configs") / "pilzfest/cards.csv").read_text("utf-8").splitlines(True)
    (tmp_path / "short.csv").write_text("".join(lines[:31]), "utf-8")
    (tmp_path / "own.csv").write_text(EXPANSION.replace(",2\n", ",60\n"))
    (tmp_path / "small.csv").write_text(EIGHTEEN_CARDS)
    for flag, name, rows in [("rules", "short", 30), ("rules", "own", 1), ("cards", "small", 18)]:
        made = plan("pilzfest", **{flag: [tmp_path / f"{name}.csv"]})
        assert len(made.variants[0].sheets["cards"]) == rows


@pytest.mark.parametrize(
    "command",
    [
        "run fungi --set sticks={}",
        "run fungi --set sticks=-{}.0",
        "run fungi --set cards.morel.points={}",
        "run pilzfest --set cards.morel.cost={}R",
        "run pilzfest --set cards.morel.effect=explore{}",
        "run fungi -b greedy:mistakes={}",
        "run fungi -b search:iterations={}",
        "run pilzfest --cards long.csv",
        "run fungi --rules long.toml",
        "sweep fungi --vary sticks=1,{}",
        "sweep fungi --vary sticks=1..{}",
        "sweep fungi --vary sticks={0}..{0}",
    ],
)
@pytest.mark.parametrize("digits", [400, 5000])
def test_a_number_of_very_many_digits_is_refused(cli, command, digits):
    number = "9" * digits
    Path("long.csv").write_text(f"name,cost,points,spores,#\nCep,R,{number},1,{number}")
    Path("long.toml").write_text(f"sticks = {number}")
    outcome = cli(*command.format(number).split())
    assert (outcome.status, outcome.err.count("Error: ")) == (2, 1)
