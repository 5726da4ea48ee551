"""A list of cards as numbers must at first play as the list does."""

import pytest
from written_strategies import BOROUGHS, write_script

import simkit
from simkit.discovery.finding import Finder
from simkit.discovery.scripts import script_in

KINGDOM = "Hag, Orchard, Scribe, Levy, Hamlet, Shrine, Fair, Arcade, Tinker, Pantry"


class Seen(Exception):
    """Ends a search with what the test wants to look at."""


def seen_by(look, entries, monkeypatch):
    def everything(finder, set_ups):
        raise Seen(look(finder._space(0)))

    monkeypatch.setattr(Finder, "everything", everything)
    base = write_script(".", "base", entries)
    with pytest.raises(Seen) as seen:
        simkit.discover(BOROUGHS, base, games=20_000, jobs=1, set={"kingdom": KINGDOM})
    return seen.value.args[0]


@pytest.mark.parametrize(
    "entries",
    [
        ["Palace", "Ducat up to 3", "no Ducat", "Scribe up to 1", "any if card_cost >= 3"],
        [
            "Florin up to 2",
            "Palace if turn >= 9",
            "Farmstead if palace_left <= 4",
            "Ducat",
            "Florin",
        ],
    ],
)
def test_a_lists_entries_keep_their_order_limits_and_conditions(cli, entries, monkeypatch):
    def look(space):
        root = space.candidate("base")
        return script_in(root), script_in(space.priorities_of(root).candidate)

    written, adjustable = (each.lists["buy"] for each in seen_by(look, entries, monkeypatch))
    assert [each for each in adjustable if each in written] == written
    # All that it adds is to take what scores at the very end.
    added = {each.name for each in adjustable if each not in written}
    assert added <= {"Palace", "Farmstead", "Cottage", "Orchard"}


def test_a_card_that_only_sometimes_fills_a_set_is_not_taken_for_one_that_scores(cli, monkeypatch):
    entries = ["Orchard", "Florin", "Penny"]
    scoring = seen_by(lambda space: space.survey_of("base").scoring, entries, monkeypatch)
    bought = {name for move, name in scoring if move == "buy"}
    assert {"Orchard"} <= bought <= {"Palace", "Farmstead", "Cottage", "Orchard"}


def test_a_search_without_a_base_starts_from_money_and_knows_of_the_dearest_card(cli, monkeypatch):
    def everything(finder, set_ups):
        raise Seen(finder._space(0))

    monkeypatch.setattr(Finder, "everything", everything)
    with pytest.raises(Seen) as seen:
        simkit.discover(BOROUGHS, games=40_000, jobs=1, set={"kingdom": KINGDOM})
    [space] = seen.value.args
    entries = script_in(space.plain_list("random")).lists["buy"]
    assert [*map(str, entries)] == ["Palace", "Ducat", "Florin"]
    assert space.survey_of("random").clocks[0].feature == "palace_left"
