"""The same two games, logged in the ways that people and their apps log them."""

import json
from datetime import date

import pytest
from openpyxl import Workbook
from playing import plan

from simkit.errors import Assumed, BadInput, Ignored
from simkit.plan.playtests.reading import read_playtests

pytestmark = pytest.mark.filterwarnings("ignore::simkit.errors.Notice")
# Each person's seat, score and share of the win. Bo wins the second game on a tiebreak.
GAMES = [{"Ann": (2, 30, 1), "Bo": (1, 22, 0)}, {"Ann": (1, 25, 0), "Bo": (2, 25, 1)}]
MIXED = """play id,game,player,seat,score,won
1,Pilzfest,Ann,2,30,
1,Pilzfest,Bo,1,22,
2,Tides,Ann,1,140.5,
3,pilzfest,Ann,1,25,
3,pilzfest,Bo,2,25,x
"""


@pytest.fixture(scope="module")
def pilzfest():
    return plan("pilzfest")


@pytest.fixture
def read(tmp_path, pilzfest):
    def read_log(text, name="log.csv"):
        if text:
            (tmp_path / name).write_text(text, "utf-8")
        games = read_playtests(tmp_path / name, pilzfest)
        assert len({game.label for game in games}) == len(games)
        return [{each.person: each[1:] for each in game.results} for game in games]

    return read_log


@pytest.mark.parametrize(
    "text",
    [
        MIXED,
        "game,title,player,seat,score,rank\n1,Pilzfest,Ann,2,30,1st\n,,Bo,1,22,2nd\n"
        "2,Tides,Cy,1,9,1\n,,Di,2,8,2\n3,Pilzfest,Ann,1,25,2.\n,,Bo,,25,1.\nTotal,,,,119",
        "game,place,player,seat,score,won\n1,Home,Ann,2,30,0\n1,,Bo,1,22,0\n"
        "2,Pub,Ann,1,25,0\n2,,Bo,2,25,1\nKept by Ann",
        "id,game_id,player_id,start_order,end_order,player_score\n"
        "1,7,Ann,2,1,30\n2,7,Bo,1,2,22\n3,8,Ann,1,2,25\n4,8,Bo,2,1,25",
        "play ID,game ID,game name,player 1 username,player 1 name,player 1 startposition,"
        "player 1 score,player 1 win,player 2 name,player 2 startposition,player 2 score,"
        "player 2 win,player 3 name,player 3 score,player 3 win\n"
        "91,5,Pilzfest,a1,Ann,,30,1,Bo,1,22,0,,,0\n92,6,Tides,a1,Ann,,3,1,,,,,,,\n"
        "93,5,Pilzfest,,Bo,2,25,1,Ann,1,25,0,,,0\n94,5,Pilzfest,,,,,,,,,,,,",
        "Spieler 1;Sitz 1;Punkte 1;Spieler 2;Sitz 2;Punkte 2;Sieger\n"
        "Ann;2;30;Bo;1;22;\nAnn;1;25;Bo;2;25;Bo",
        "Date,Game,Ann,Ann's seat,Score (Bo),Cy,Minutes,Winner,Total\n"
        "3 May,Pilzfest,30,2,22,-,45,,52\n"
        ",Tides,1,1,2,3,20,Cy,6\n,Pilzfest,25,1,25,,50,Bo,50\nTotal,,56,,49,3",
    ],
    ids=lambda text: text[:30],
)
def test_a_log_reads_the_same_in_any_layout(read, text):
    assert read(text) == GAMES


def test_other_titles_are_named_and_count_towards_no_limit_on_a_sheet(read):
    others = "".join(f"{number},Tides,Cy,1,3,\n" for number in range(4, 1200))
    with pytest.warns(Ignored, match="ignoring the games of 'Tides', as they are not Pilzfest"):
        assert read(MIXED + others) == GAMES


def test_a_column_for_each_person_is_a_score_for_each(read):
    with pytest.warns(Assumed, match="columns for the people Ann, Player 2 and Cy Lee"):
        games = read("game,Ann,Player 2,Cy Lee,notes\n1,30,-2,,close\n2,0,25,25,3\n,30,23,25")
    assert games == [
        {"Ann": (None, 30, 1), "Player 2": (None, -2, 0)},
        {"Ann": (None, 0, 0), "Player 2": (None, 25, 0.5), "Cy Lee": (None, 25, 0.5)},
    ]
    assert read("game,Ann,automata,level\n1,20,24,green") == [{"Ann": (None, 20, 0)}]


def test_a_workbook_may_hold_its_dates_as_dates(read, tmp_path):
    book = Workbook()
    book.active.append(["date", "game", "player", "seat", "score", "place"])
    for day, game in enumerate(GAMES, 3):
        for person, (seat, score, won) in game.items():
            book.active.append([date(2026, 5, day), 1, person, seat, score, 2 - won])
    book.save(tmp_path / "log.xlsx")
    assert read("", "log.xlsx") == GAMES


def test_an_export_of_bg_stats(read):
    def play(title, *scores, **more):
        keys = ("playerRefId", "score", "winner", "seatOrder", "startPlayer")
        scores = [dict(zip(keys, score, strict=True)) | {"rank": 0} for score in scores]
        return {"gameRefId": title, "playDate": "2026-05-03", "playerScores": scores, **more}

    plays = [
        play(8, (4, "12+20-2", False, 1, False), (5, "22", False, 2, True)),
        play(9, (4, "1.5", True, 0, False)),
        play(8, (4, 25, False, 0, True), (5, "25", True, 0, False)),
        play(8, (4, None, True, 0, False), ignored=True),
    ]
    players = [{"id": 4, "name": "Ann"}, {"id": 5, "name": "Bo"}]
    games = [{"id": 8, "name": "Pilzfest"}, {"id": 9, "name": "Tides"}]
    export = json.dumps({"players": players, "games": games, "plays": plays})
    assert read(export, "export.json") == GAMES
    with pytest.raises(BadInput, match="game '2026-05-03': score must be a whole number"):
        read(export.replace('"22"', '"lots"'), "export.json")
    with pytest.raises(BadInput, match=r"as an export of the app BG Stats.*plays: Field"):
        read(export.replace("plays", "results"), "export.json")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann,Bo\n31,24", "a row for each game, with its game or date"),
        ("game,who,score,spores\n1,Ann,31,4", "lacks these columns: player"),
        ("game,player\n1,Ann\n1,Bo", "with its game, player and score"),
        (
            "game,title,player,score\n1,Tides,Ann,3",
            "no game with the title Pilzfest, but only 'Tides'",
        ),
        ("game,player,score,place\n1,Ann,3,1\n1,Bo,4,2", "in first place without the best score"),
        ("game,player,score\n1,Ann,3\n,Bo,4\n,Ann,5", "row 4: 'Ann in game 1' is listed twice"),
        ("game,Ann,Bo\n1,31,24\n2,3l,20", "row 3: Ann's score must be a whole number, not '3l'"),
        ("game,Ann,Bo\n1,31,24\n1,30,20", "row 3: 'game 1' is listed twice"),
        ("game,Ann,Bo\n1,31,24\n2,30,20\nWins,2,0", "row 4: 'Wins' is no game's number or date"),
        ("game,Ann,Bo,won\n1,31,24,1", "Give the winner's name"),
        ("game,Ann,Ann\n1,31,24", "two columns for 'score'"),
        ("player 1,score 1,player 2,score 2\nAnn,3,ann,4", "'Ann' plays twice"),
    ],
)
def test_a_log_that_is_unclear_is_refused_with_the_cause(read, text, message):
    with pytest.raises(BadInput, match=message):
        read(text)
