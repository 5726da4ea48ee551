"""What is said of a card is held against the log and the sheet."""

import re
from pathlib import Path

import pytest

import simkit
from simkit.cards.wording.edits import card_advice
from simkit.cards.wording.verdicts import REASONS, describe_no_verdict, describe_verdict
from simkit.topics.asking import measure_topic

pytestmark = [pytest.mark.many_games, pytest.mark.usefixtures("cli")]


def test_the_use_and_the_numbers_that_are_named_are_those_of_the_log_and_the_sheet():
    rules = {"cards.porcini.points": 25, "cards.porcini.sticks": 1}
    run = simkit.run("fungi", games=1500, set=rules, jobs=1).stored
    [(card, said)] = card_advice(measure_topic("cards", run, 0.05)["cards"], None).items()
    offered, taken = run.query(
        """SELECT count(*) FILTER (event = 'offered'), count(*) FILTER (event = 'taken')
        FROM card_events WHERE card = 'Porcini'"""
    ).row(0)
    [chances] = re.findall(r"It is taken at (\d+) chances in 100, which is more", said)
    assert card == "Porcini"
    assert int(chances) == pytest.approx(100 * taken / offered, abs=1)
    assert "In the column points, it is higher" in said
    assert "sticks" not in said  # it has fewer, which makes no card strong


def test_a_weak_card_is_not_blamed_on_its_high_points_nor_an_effect_that_it_lacks():
    """The Mirage scores most, but needs five spores of one colour."""
    costs = ["R G B Y Y", "R R G B Y", "R G G B Y", "R G B B Y"]
    cheap = "".join(f"Plain {cost},{cost},6,3,,6\n" for cost in "RGBY")
    rows = "".join(f"Dear {n},{cost},20,3,explore 2,6\n" for n, cost in enumerate(costs))
    mirage = "Mirage,black black black black black,24,3,,6\n"
    Path("cards.csv").write_text(f"name,cost,points,spores,effect,count\n{cheap}{rows}{mirage}")
    run = simkit.run("pilzfest", cards="cards.csv", games=5000, set={"boards": 2}, jobs=1).stored
    said = card_advice(measure_topic("cards", run, 0.02)["cards"], None)["Mirage"]
    had, played = run.query(
        """SELECT count(*) FILTER (event IN ('dealt', 'taken', 'drawn')),
        count(*) FILTER (event = 'scored') FROM card_events WHERE card = 'Mirage'"""
    ).row(0)
    assert said.startswith("Mirage is weak")
    assert f"Players play {round(100 * played / had)} in 100 of their copies" in said
    assert not re.search("column points|effect no effect|afford", said)


@pytest.mark.parametrize(
    ("verdict", "excess", "words"),
    [
        (
            "weak",
            -0.05,
            "is weak: taking it is worth 5.0 wins in 100 (95% interval 4.0 to 7.0) less",
        ),
        (
            "fair",
            0.005,
            "is fair: taking it is worth 0.5 wins in 100 (95% interval -1.5 to 1.5) more",
        ),
    ],
)
def test_a_verdict_gives_its_interval_in_the_direction_of_its_excess(verdict, excess, words):
    row = {"card": "Axe", "measure": "taken", "verdict": verdict, "has_price": False, "holds": None}
    row |= {"excess": excess, "excess_low": excess - 0.02, "excess_high": excess + 0.01}
    assert describe_verdict(row | {"threshold_points": None}) == f"Axe {words} than its peers."


@pytest.mark.parametrize("reason", REASONS)
def test_each_reason_for_no_verdict_is_a_sentence_for_one_card_and_for_several(reason):
    rows = [{"card": name, "no_verdict": reason, "measure": "dealt"} for name in ("{a}", "[b|c]")]
    [one], [both] = describe_no_verdict(rows[:1]), describe_no_verdict(rows)
    assert one.startswith("{a} ")
    assert both.startswith("[b|c] and {a} ")
    assert re.match(r"\S+ (is|was|has|counts|cannot) ", one)
    assert re.match(r"\S+ and \S+ (are|were|have|count|cannot) ", both)


@pytest.mark.long
def test_a_planted_card_of_the_co_operative_starter_is_found_and_no_other(cli):
    cli("init", "--new-game", "ship", "--like", "co-op")
    rules = {"distance": 60, "cards.fair_wind.sails": 30}
    found = simkit.judge("ship", set=rules, games=6000, threshold=4)
    off = found.cards.filter(found.cards["verdict"].is_in(["strong", "weak"]))
    assert off.select("card", "verdict").rows() == [("Fair Wind", "strong")]
    assert all(each.new < each.old for each in found.changes)


def test_the_ranks_of_the_trick_taking_starter_are_meant_to_be_unequal(cli):
    cli("init", "--new-game", "suits", "--like", "tricks")
    cards = simkit.run("suits", games=100, log="games", jobs=1).cards()
    assert set(cards.select("verdict", "no_verdict").rows()) == {(None, "unequal")}
