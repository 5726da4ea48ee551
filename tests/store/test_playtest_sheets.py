"""Reading sheets of real games, and keeping each game once."""

import shutil
from pathlib import Path

import openpyxl
import polars as pl
import pytest
from outcome_games import Flood, Pairs

import simkit
from simkit.errors import BadInput
from simkit.plan.playtests.reading import read_playtests

HEADER = "game,player,seat,score,turns,level,won\n"
SHEET = """game,player,seat,score,turns,level
1,Ann,1,31,52,
1,Bö,2,24,,
2,Bö,1,28,49,
2,Ann,2,28,,
3,Ann,1,-2,,green
3,automata,2,21,,
4,Ann,1,30,,green
"""
STORED = [
    ("1", "Ann", 2, None, 1, 31, 1.0, 52),
    ("1", "Bö", 2, None, 2, 24, 0.0, 52),
    ("2", "Ann", 2, None, 2, 28, 0.5, 49),
    ("2", "Bö", 2, None, 1, 28, 0.5, 49),
    ("3", "Ann", 1, "green", 1, -2, 0.0, None),
    ("4", "Ann", 1, "green", 1, 30, None, None),
]


@pytest.fixture(scope="module")
def bots(tmp_path_factory):
    db = tmp_path_factory.mktemp("playtests") / "simkit.duckdb"
    return simkit.run("pilzfest", "greedy", games=4, jobs=1, db=db).stored


@pytest.fixture(autouse=True)
def database(cli, bots):
    shutil.copy(bots.path, "simkit.duckdb")


def save(text, name="games.csv"):
    Path(name).write_text(text, "utf-8")
    return Path(name)


def stored():
    return simkit.Store().sql("SELECT * EXCLUDE (run_id, sheet) FROM playtests ORDER BY ALL").rows()


def test_a_game_counts_once_however_often_and_from_whichever_file_it_is_read(cli):
    assert cli("playtests", save(SHEET), "--json").json["new"] == 4
    assert "4 games from games.csv, 0 of them new" in cli("playtests", "games.csv").out
    header, *rows = SHEET.splitlines()
    book = openpyxl.Workbook()
    for row in ["Our evenings", header.upper(), *reversed(rows)]:
        book.active.append([int(cell) if cell.isdigit() else cell for cell in row.split(",")])
    book.save("copy.xlsx")
    assert simkit.playtests("copy.xlsx").new == 0
    assert stored() == STORED
    assert cli("playtests", "copy.xlsx", "--forget").status == 0
    assert stored() == STORED
    assert simkit.forget_playtests("games.csv") == 4
    assert stored() == []
    assert "no games from games.csv" in cli("playtests", "games.csv", "--forget").err


def test_a_corrected_sheet_replaces_its_games_and_another_sheet_adds_its_own():
    simkit.playtests(save(SHEET))
    corrected = simkit.playtests(save(SHEET.replace("Bö,2,24", "Bö,2,42")))
    assert corrected.new == 1
    assert "Dropped 1 game" in repr(corrected)
    assert [row[5:7] for row in stored()[:2]] == [(31, 0.0), (42, 1.0)]
    more = simkit.playtests(save(HEADER + "1,ann,1,5\n1,Bö,2,6\n", "more.csv"))
    assert more.persons.filter(players=2)["person", "games"].rows() == [("Ann", 3), ("Bö", 3)]


def test_a_german_sheet_reads_like_the_clean_one(bots):
    header = "Testabende\n\nPartie;Spieler;Sitz;Punkte;Züge;Stufe\n"
    body = SHEET.partition("\n")[2].replace(",", ";").replace("green", "Green")
    body = body.replace("52;", "52,0;-").replace("24;;", "24;n/a;").replace("-2", "\u22122")
    body = body.replace("1;Ann", "1,0;Ann").replace("2;Ann", "2.00E+00;Ann")
    german = read_playtests(save(header + body, "de.csv"), bots.plan)
    assert german == read_playtests(save(SHEET), bots.plan)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,Ann,1,many\n1,Bo,2,3", "row 2: score must be a whole number, not 'many'"),
        ("1,Ann,1,1.234\n1,Bo,2,3", "could be thousands or decimals"),
        ("1,Ann,1,3\n1,ann,2,3", "listed twice"),
        ("1,Ann,1,3\n1,Bo,1,3", "row 2: game '1': two players have seat 1"),
        ("1,Ann,1,3\n1,Bo,3,3", "Is a player missing?"),
        ("1,Ann,1,3", "cannot be played by 1 player"),
        ("1,Ann,1,3,20\n1,Bo,2,3,19", "both 19 and 20 turns"),
        ("1,Ann,1,3,,gren", "Did you mean 'green'?"),
        ("1,Ann,1,3,,green\n1,Bo,2,3,,yellow", "both the level green and the level yellow"),
        ("1,Ann,1,3\n1,Automata,2,3", "give its level"),
        ("1,Ann,1,3,,,no\n1,Bo,2,3", "nobody is marked"),
        ("1,1,1,3\n1,2,2,3,,,1", "'1' could be a player, or a mark"),
        ("1,Ann,1,3,,,Ann\n1,Bo,2,3,,,Cy", "who won is given as 'Cy'"),
        ("1,Ann,1,3,,,automata\n1,Bo,2,3", "who won is given as 'automata'"),
        ("Pilzfest,Ann,,3\nPilzfest,Bo,,2\nPilzfest,Cy,,5\nPilzfest,Di,,1", "the game's title"),
    ],
)
def test_a_mistake_is_named(bots, rows, message):
    with pytest.raises(BadInput) as error:
        read_playtests(save(HEADER + rows), bots.plan)
    assert message in str(error.value)


def test_a_bad_sheet_leaves_its_earlier_games(cli):
    simkit.playtests(save(SHEET))
    assert cli("playtests", save(SHEET + "5,Ann,1,x")).status == 2
    assert stored() == STORED


@pytest.mark.parametrize(
    ("rows", "shares"),
    [
        ("1,Ann,1,3\n1,Bo,2,3,,,x", [0, 1]),
        ("1,Ann,1,3,,,L\n1,Bo,2,3,,,W", [0, 1]),
        ("1,Ann,1,3,,,FALSCH\n1,Bo,2,3,,,WAHR", [0, 1]),
        ("1,Ann,1,3,,,-\n1,Bo,2,4,,,-", [0, 1]),
        ("1,Ann,1,3,,,bo\n1,Bo,2,3", [0, 1]),
        ("1,L,1,3\n1,W,2,3,,,W", [0, 1]),
        ("1,Ann,1,3,,,Ann\n1,Bo,2,3,,,Bo", [0.5, 0.5]),
        ("1,Ann,1,3,,green,Automa", [0]),
        ("1,Ann,1,3,,green,Ann\n1,automata,2,3,,,Ann", [1]),
    ],
)
def test_a_winner_is_marked_or_named(bots, rows, shares):
    [game] = read_playtests(save(HEADER + rows), bots.plan)
    assert [result.win_share for result in game.results] == shares


def test_the_numbers_of_the_games_may_start_again_on_each_date(bots):
    rows = "date,game,player,score\n3 May,1,Ann,9\n,1,Bo,8\n4 May,1,Cy,7\n4 May,1,Ann,6\n"
    games = read_playtests(save(rows), bots.plan)
    assert [[each.score for each in game.results] for game in games] == [[9, 8], [7, 6]]


def test_games_with_one_number_on_two_dates_are_not_pooled():
    rows = "date,game,player,score\n3 May,1,Ann,9\n,1,Bo,8\n4 May,1,Ann,9\n,1,Bo,8\n"
    assert simkit.playtests(save(rows)).people["players", "games"].rows() == [(2, 2)]


def test_a_game_without_all_its_scores_counts_for_its_winner(cli):
    rows = "1,Ann,1,30,,,\n1,Bo,2,20\n2,Ann,1,,,,x\n2,Bo,2\n3,Bo,1,\n3,Ann,2,90,,,x\n4,Bo\n4,Cy"
    done = cli("playtests", save(HEADER + rows))
    assert "ignoring each game with no score or winner: '4'" in done.err
    assert "25.0 points in the 1 game with scores" in done.out
    found = cli("playtests", "games.csv", "--json").json
    assert [(each["games"], each["scored"], each["score"]) for each in found["people"]] == [
        (3, 1, 25)
    ]
    assert [(seat["games"], seat["wins"]) for seat in found["seats"]] == [(3, 2), (3, 1)]


def test_a_log_with_no_scores_at_all_is_reported_on(cli):
    log = save("game,player,seat,winner\n1,Ann,1,Bo\n1,Bo,2\n2,Bo,1,Bo\n2,Ann,2")
    assert "2 people played 2 games, with no scores" in cli("playtests", log).out
    assert cli("report", 1).status == 0
    [report] = Path().rglob("report.md")
    assert "kept no scores" in report.read_text("utf-8")


def test_a_seat_may_be_an_ordinal(bots):
    [game] = read_playtests(save(HEADER + "1,Ann,2nd,3\n1,Bo,1st,4"), bots.plan)
    assert [result.seat for result in game.results] == [2, 1]


def test_real_games_are_exported_with_the_run_that_they_were_read_for():
    run = simkit.run("pilzfest", games=2, jobs=1)
    simkit.playtests(save(SHEET), run)
    assert Path("with/playtests.parquet") in run.export("with")
    assert pl.read_parquet("with/playtests.parquet").drop("run_id", "sheet").rows() == STORED
    assert "playtests" not in [path.stem for path in simkit.Store().run(1).export("without")]


def test_a_table_wins_together_and_its_scores_name_no_winner():
    run = simkit.run(Flood, "random", players=2, games=10, jobs=1)
    rows = "1,A,1,3,,,yes\n1,B,2,1\n2,A,1,3,,,no\n2,B,2,1\n3,A,1,3\n3,B,2,1"
    found = simkit.playtests(save(HEADER + rows), run)
    assert found.people["games", "decided", "wins"].rows() == [(3, 2, 1.0)]
    assert found.seats.is_empty()


def test_each_partner_has_the_whole_win():
    run = simkit.run(Pairs, "random", games=10, jobs=1)
    rows = "1,A,1,3,,,x\n1,B,2,1\n1,C,3,3,,,x\n1,D,4,1"
    assert simkit.playtests(save(HEADER + rows), run).seats["wins"].to_list() == [1, 0, 1, 0]
