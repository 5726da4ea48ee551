"""What a report opens with, how it is ordered, and what it says of each card."""

import json
import re
from pathlib import Path

import pytest
from planted_games import Dealt, Fifth

import simkit
from simkit.answers.charts import PriceChart
from simkit.cards.wording.example_games import _describe_turn, games_at_work
from simkit.report.document import put_together

pytestmark = pytest.mark.usefixtures("cli")


def contents_of(*runs):
    return put_together([run.stored for run in runs], 0.02)


def opening_of(*runs):
    return "\n".join(contents_of(*runs).opening.lines())


@pytest.mark.many_games
def test_the_terminal_the_markdown_and_the_page_open_with_the_same_edit(cli):
    simkit.judge(Dealt, bot=Fifth, set={"cards.card_4.points": 19}, games=8000, jobs=1)
    printed = cli("report", 1, "--out", "out").out
    [edit] = re.findall(
        r"Card 4 is too strong: change its points from 19 to (?:9|1[012]) .*", printed
    )
    assert edit in Path("out/report.md").read_text("utf-8").partition("## Contents")[0]
    assert edit in Path("out/index.html").read_text("utf-8").partition("</header>")[0]
    assert edit in json.dumps(json.loads(Path("out/report.json").read_bytes())["opening"])
    assert "simkit judge" not in printed
    assert "Is it fair? With 2 players, no seat is clearly ahead." in printed
    assert "How long is a game?" in printed


def test_a_report_with_no_run_of_judge_says_how_to_get_edits():
    run = simkit.run("fungi", games=1500, set={"cards.porcini.points": 20}, jobs=1)
    report = contents_of(run)
    opening = "\n".join(report.opening.lines())
    assert "Porcini is too strong." in opening
    assert "For edits, run `simkit judge`" in opening
    [chart] = [chart for chart in report.charts.values() if isinstance(chart, PriceChart)]
    cards = {card.name: card for card in chart.cards}
    assert cards["Morel"].price == pytest.approx(1 / 3)
    assert max(cards.values(), key=lambda card: card.worth).name == "Porcini"
    assert cards["Porcini"].worth > max(worth for _, worth in chart.curve) + chart.tolerance


def test_a_head_start_makes_the_game_unfair():
    head_start = {"bonus.p2.seat2.points": 30, "boards": 1}
    opening = opening_of(simkit.run("pilzfest", games=40, set=head_start, log="games", jobs=1))
    assert re.search(r"Is it fair\? No\. With 2 players, seat 2 wins (100|9\d)\.\d%", opening)


def test_many_runs_make_one_short_opening_and_say_each_thing_once():
    short = {"set": {"boards": 1}, "jobs": 1}
    runs = [
        simkit.run("pilzfest", games=30, players=[2, 3, 4], **short),
        simkit.run("pilzfest", games=20, automata=["easy", "green", "yellow"], **short),
        simkit.run("pilzfest", games=10, set={"boards": 2}, jobs=1),
        simkit.run("fungi", games=10, set={"cards.morel.name": "a " * 40 + "z"}, jobs=1),
    ]
    report = contents_of(*runs)
    opening = "\n".join(report.opening.lines())
    assert len(opening.split()) <= 250
    assert [game.title.partition(",")[0] for game in report.opening.games] == ["Pilzfest", "Fungi"]
    for question in ("Is it fair?", "How hard is the automata", "How long is", "still open?"):
        assert question in opening
    titles = [question.title for question in report.questions]
    assert titles[:2] == ["Is any card out of line?", "Does the seat matter?"]
    assert len(titles) == len(set(titles))
    text = "\n".join(line for q in report.questions for part in q.parts for line in part.lines())
    assert (opening + text).count("not the publisher's") == 1
    assert text.count("A shared win counts as an equal part of one.") == 1
    assert text.count("The lead is looked at after each turn") == 1
    assert "In 'pilzfest-1': The lead and the mix of actions are from the first" in text
    explained = [term.name for new, _ in report.terms for term in new]
    assert {"Automata", "Seat"} <= set(explained)
    assert len(explained) == len(set(explained))


def test_runs_under_other_rules_stay_out_of_the_answers():
    runs = [
        simkit.run("pilzfest", games=games, set={"max_rounds": rounds}, log="games", jobs=1)
        for games, rounds in ((4, 2), (20, 5))
    ]
    opening = opening_of(*runs)
    assert "About 4 turns in all with 2 players" in opening
    assert "Runs under other rules are left out" in opening


def test_the_answers_say_a_finding_once_and_which_lengths_are_with_the_automata():
    short = {"set": {"boards": 1}, "games": 8, "jobs": 1}
    opening = opening_of(
        simkit.run("pilzfest", players=[2, 3], **short),
        simkit.run("pilzfest", automata="green", **short),
    )
    assert "Is it fair? With 2 or 3 players, no seat is clearly ahead." in opening
    assert re.search(r"green automata, \d+ with 2 players and \d+ with 3 players\.", opening)


def test_the_seats_are_as_unsure_as_the_smallest_run_that_the_answer_draws_on():
    short = {"set": {"boards": 1}, "log": "games", "jobs": 1}
    large = simkit.run("pilzfest", games=200, **short)
    small = simkit.run("pilzfest", games=9, players=3, **short)
    [doubt] = re.findall(r"The seats' chances are known only to within \d+", opening_of(small))
    assert doubt in opening_of(large, small)


def test_a_card_that_is_only_discarded_gets_no_credit_for_the_move():
    step = {"card": "Florin", "about": "Palace", "action": "buy", "events": ["discarded"]}
    told = _describe_turn([step | {"turn": 5, "score_before": 3, "score": 9}])
    assert told == "Turn 5: it is discarded."


def test_the_game_that_shows_a_card_at_work_agrees_with_its_replay(cli):
    games = games_at_work(simkit.run("fungi", games=30, jobs=1).stored)
    for card in ("Chanterelle", "Honey Fungus"):
        game = games[card]
        seat, score = re.search(r"seat (\d) .* won with (\d+) points", game.setting).groups()
        replay = cli(*game.command.split()[1:]).out
        assert re.search(rf"Seat {seat} wins by \d+ points?, {score} to ", replay)
        told = next(turn for turn in game.turns if "cook" in turn)
        turn, now = re.fullmatch(r"Turn (\d+): .* then stands at (\d+)\.", told).groups()
        in_replay = replay.partition(f"\nTurn {turn}, seat {seat} ")[2].partition("\nTurn ")[0]
        assert re.search(rf"cooks \d+ {card}.* for a total of {now}\.", in_replay)


def test_a_card_gets_no_credit_for_what_a_partner_scored_before_it(cli):
    cli("init", "--new-game", "ship", "--like", "co-op")
    run = simkit.run("ship", games=5, jobs=1)
    game = games_at_work(run.stored)["Topsail"]
    miles = run.stored.query(f"SELECT turn, score FROM actions WHERE game_no = {game.game_no}")
    told = [re.match(r"Turn (\d+): .* stands at (\d+)", turn) for turn in game.turns]
    assert any(told)
    assert {(int(each[1]), int(each[2])) for each in told if each} <= set(miles.rows())
    assert "rises by" not in " ".join(game.turns)
