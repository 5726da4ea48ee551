"""Games that are nearly all drawn or capped must not pass for balanced ones."""

from pathlib import Path

import pytest

NOBODY_COOKS = ("--set", "cook_minimum=50", "--jobs", 1)
ONE_ROUND = ("--set", "max_rounds=1", "--jobs", 1)


def test_a_run_of_draws_says_so_in_every_topic_and_in_the_report(cli):
    Path("tip.toml").write_text('advice = "Be random."\nextends = "novice"\n[weights]')
    said = cli("run", "fungi", "-b", "novice", "-b", "tip.toml", "--games", 80, *NOBODY_COOKS).out
    assert "all 80 games were drawn" in said
    for topic in ("seats", "cards", "pace", "ratings", "head-to-head", "advice"):
        assert "all 80 games were drawn" in " ".join(cli("show", topic).out.split()), topic
        assert {row["inconclusive"] for row in cli("show", topic, "--json").json} == {True}, topic
    assert "fair" not in {row["verdict"] for row in cli("show", "cards", "--json").json}
    assert cli("report", "--out", "report").status == 0
    report = Path("report/report.md").read_text("utf-8")
    assert "cannot tell which cards are fair" in report
    assert "cannot tell how fair the seats are" in report
    assert "wins 50" not in report
    assert "more games would end the same way" in report


def test_capped_games_do_not_tell_how_hard_the_automata_is(cli):
    flags = ("--automata", "green", "--games", 10, *ONE_ROUND, "--json")
    assert cli("run", "pilzfest", *flags).json["inconclusive"]
    assert "all 10 games hit the cap" in cli("show", "automata").out


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("compare fungi novice random --games 32", "cannot tell whether novice or random"),
        ("whatif fungi -b random --games 8", "cannot tell how much it does to who wins"),
        ("ban fungi pan -b random --games 8", "cannot tell which cards are missed"),
        ("sweep fungi -b random --vary sticks=9,10 --games 6", "no cell can be judged"),
        ("tune fungi novice --games 8 --check-games 8", "cannot tell which script is better"),
        ("balance fungi -b random --games 20 --check-games 8", "cannot tell which cards are fair"),
    ],
)
def test_a_study_of_draws_says_what_it_cannot_tell(cli, command, words):
    assert words in " ".join(cli(*command.split(), *NOBODY_COOKS).out.split())


def test_calibrate_is_not_on_target_with_capped_games(cli):
    flags = ("--target", 50, "--games", 40, "--check-games", 8, *ONE_ROUND, "--json")
    found = cli("calibrate", "pilzfest", "-b", "random", *flags).json
    assert (found["inconclusive"], found["on_target"]) == (True, False)


@pytest.mark.many_games
def test_challenge_names_no_worst_match_up_among_draws(cli):
    said = cli("challenge", "fungi", "novice", "--games", 16, "--tune-games", 8, *NOBODY_COOKS).out
    assert "can hide a weakness" in " ".join(said.split())
    assert "Its worst match-up" not in said


def test_sweep_does_not_take_a_game_of_draws_for_the_fairest(cli):
    flags = ("--vary", "cook_minimum=3,50", "--games", 30, "--jobs", 1, "--json")
    ranking = cli("sweep", "fungi", "-b", "novice", *flags).json["ranking"]
    assert [(row["variant"], row["inconclusive"]) for row in ranking] == [
        ("base", False),
        ("cook_minimum=50", True),
    ]
