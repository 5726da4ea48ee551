"""Each card of the deck-builder Boroughs does what its text says."""

from collections import Counter

import pytest
from boroughs.game import BASIC, Boroughs
from standard_games import Position

import simkit
from simkit.kit.conformance import Conformance

KINGDOM = [card.name for card in Boroughs.card_sheet if card.name not in BASIC]
ON_SALE = "Hamlet, Scribe, Arcade, Hag, Orchard, Rampart, Shrine, Levy, Fair, Prospector"


def playing(card, hand="", deck="Penny " * 10, rival="Penny " * 5, rival_deck="Penny Penny"):
    """The first seat has just played `card`. Decks are given from the top."""
    position = Position(Boroughs, kingdom=ON_SALE)
    position.lay(0, hand=f"{card} {hand}", deck=deck)
    position.lay(1, hand=rival, deck=rival_deck)
    return position.make(f"play {card}")


@pytest.mark.parametrize(
    ("card", "cards", "actions", "buys", "coins"),
    [
        ("Rampart", 2, 0, 1, 0),
        ("Hamlet", 1, 2, 1, 0),
        ("Tinker", 0, 0, 2, 2),
        ("Scribe", 3, 0, 1, 0),
        ("Assembly", 4, 0, 2, 0),
        ("Fair", 0, 2, 2, 2),
        ("Surveyor", 2, 1, 1, 0),
        ("Arcade", 1, 1, 2, 1),
        ("Hag", 2, 0, 1, 0),
    ],
)
def test_a_card_that_only_lists_steps_asks_nothing(card, cards, actions, buys, coins):
    at = playing(card)
    table = at.table
    assert (len(table.hand[0]), table.actions, table.buys, table.coins) == (
        cards,
        actions,
        buys,
        coins,
    )
    assert "clean_up" in at.moves()
    assert len(table.hand[1]) == 5 + (card == "Assembly")
    assert at.names("discards", 1) == ["Blight"] * (card == "Hag")


def test_pantry_draws_as_many_as_it_discards():
    at = playing("Pantry", "Cottage Cottage Florin", deck="Ducat Ducat Ducat")
    assert at.moves() == {"discard Cottage", "discard Florin", "done (with discard)"}
    at.make("discard Cottage", "discard Cottage", "done")
    assert (at.names("hand"), at.table.actions) == (["Ducat", "Ducat", "Florin"], 1)


def test_shrine_trashes_four_at_most():
    at = playing("Shrine", "Penny " * 5).make(*["trash Penny"] * 4)
    assert (at.names("hand"), at.names("trash")) == (["Penny"], ["Penny"] * 4)
    assert "trash Penny" not in at.moves()


@pytest.mark.parametrize(("answer", "blights"), [("reply Rampart", 0), ("done", 1)])
def test_rampart_stops_an_attack_if_it_is_shown(answer, blights):
    at = playing("Hag", rival="Rampart Penny")
    assert (at.table.seat, at.names("hand")) == (1, [])
    at.make(answer)
    assert (len(at.table.discards[1]), len(at.table.hand[0]), at.table.seat) == (blights, 2, 0)
    assert ("Rampart" in at.table.observe(0)["hand"][1]) == (not blights)
    assert playing("Assembly", rival="Rampart").table.seat == 0


@pytest.mark.parametrize(("answer", "deck"), [("accept Steward", 0), ("done", 10)])
def test_steward_may_discard_the_deck(answer, deck):
    table = playing("Steward").make(answer).table
    assert (len(table.deck[0]), len(table.discards[0]), table.coins) == (deck, 10 - deck, 2)


def test_joinery_gains_what_costs_up_to_four():
    at = playing("Joinery")
    cheap = "Penny Florin Cottage Blight Hamlet Scribe Orchard Rampart Shrine Levy"
    assert at.moves() == {f"gain {name}" for name in cheap.split()}
    assert at.make("gain Scribe").names("discards") == ["Scribe"]


def test_clerk_has_a_victory_card_put_back_or_the_hand_shown():
    at = playing("Clerk", rival="Cottage Orchard Penny").make("reveal Orchard")
    assert at.table.observe(0)["deck"][0][-1] == "Florin"
    assert at.table.observe(0)["deck"][1][-1] == "Orchard"
    assert at.table.observe(0)["hand"][1] == ["?", "?"]
    assert playing("Clerk", rival="Penny Ducat").table.observe(0)["hand"][1] == ["Penny", "Ducat"]


def test_banquet_is_trashed_for_a_card_of_up_to_five():
    at = playing("Banquet")
    assert ("gain Hag" in at.moves(), "gain Ducat" in at.moves()) == (True, False)
    at.make("gain Hag")
    assert (at.names("trash"), at.names("played"), at.names("discards")) == (
        ["Banquet"],
        [],
        ["Hag"],
    )


@pytest.mark.parametrize(("pennies", "points"), [(7, 0), (8, 2), (27, 4)])
def test_orchard_scores_for_each_full_ten_cards(pennies, points):
    at = Position(Boroughs).lay(0, hand="Orchard Orchard", deck="Penny " * pennies)
    assert at.table.score(0) == points


def test_levy_has_a_rival_discard_down_to_three():
    at = playing("Levy", rival="Penny Penny Florin Cottage Ducat")
    assert "done (with discard)" not in at.moves()
    at.make("discard Cottage", "discard Penny")
    assert (at.names("hand", 1), at.table.seat, at.table.coins) == (
        ["Ducat", "Florin", "Penny"],
        0,
        2,
    )
    assert playing("Levy", rival="Penny Florin Ducat").table.seat == 0


@pytest.mark.parametrize(("hand", "coins"), [("Penny Penny", 3), ("Florin", 0)])
def test_pawnbroker_pays_only_for_a_penny(hand, coins):
    at = playing("Pawnbroker", hand)
    assert (at.table.coins, at.names("trash")) == (coins, ["Penny"] * (coins > 0))


def test_rebuilding_gains_up_to_two_more():
    at = playing("Rebuilding", "Florin Penny").make("trash Florin")
    assert ("gain Hag" in at.moves(), "gain Ducat" in at.moves()) == (True, False)
    assert "clean_up" in playing("Rebuilding").moves()


def test_informer_settles_the_top_card_of_every_deck():
    at = playing("Informer", deck="Penny Cottage Florin", rival_deck="Ducat Penny")
    at.make("discard Cottage")
    assert (at.table.seat, at.moves()) == (0, {"discard Ducat", "done (with discard)"})
    at.make("done")
    assert (at.names("hand"), at.names("discards"), at.table.actions) == (["Penny"], ["Cottage"], 1)
    assert at.table.observe(0)["deck"][1] == ["?", "Ducat"]


@pytest.mark.parametrize(("answer", "zone"), [("gain Ducat", "discards"), ("done", "trash")])
def test_footpad_trashes_a_treasure_and_may_take_it(answer, zone):
    at = playing("Footpad", rival_deck="Ducat Penny Florin")
    assert (at.table.seat, at.moves()) == (0, {"trash Ducat", "trash Penny"})
    at.make("trash Ducat", answer)
    assert (at.names(zone), at.names("discards", 1), at.names("deck", 1)) == (
        ["Ducat"],
        ["Penny"],
        ["Florin"],
    )
    assert playing("Footpad", rival_deck="Cottage Hag").names("discards", 1) == ["Cottage", "Hag"]


def test_audience_plays_a_card_twice_and_may_play_itself():
    at = playing("Audience", "Audience Hamlet Tinker Penny", deck="Cottage " * 3)
    at.make("play Audience", "play Hamlet")
    assert (at.table.actions, at.table.coins, at.table.buys) == (4, 4, 3)
    assert at.names("played") == ["Audience", "Audience", "Hamlet", "Tinker"]
    at = playing("Audience", "Banquet").make("gain Hag", "gain Fair")
    assert (at.names("trash"), at.names("discards")) == (["Banquet"], ["Fair", "Hag"])


def test_archive_draws_to_seven_and_may_skip_actions():
    at = playing("Archive", "Penny " * 4, deck="Hag Florin Scribe Ducat Palace")
    at.make("put Hag", "done")
    assert Counter(at.names("hand")) == {"Penny": 4, "Florin": 1, "Scribe": 1, "Ducat": 1}
    assert (at.names("discards"), at.names("deck")) == (["Hag"], ["Palace"])
    at = playing("Archive", deck="Hag Florin").make("put Hag")
    assert (at.names("hand"), at.names("discards")) == (["Florin"], ["Hag"])


def test_foundry_turns_a_treasure_into_a_better_one_in_the_hand():
    at = playing("Foundry", "Penny Cottage")
    assert at.moves() == {"gain Penny", "gain Florin"}
    assert at.make("gain Florin").names("hand") == ["Cottage", "Florin"]


def test_prospector_digs_for_two_treasures_and_reshuffles_without_what_it_turned_up():
    at = playing("Prospector", deck="Cottage Ducat Hag Penny Florin")
    assert (at.names("hand"), at.names("discards"), at.names("deck")) == (
        ["Ducat", "Penny"],
        ["Cottage", "Hag"],
        ["Florin"],
    )
    at = Position(Boroughs).lay(0, hand="Prospector", deck="Cottage", discards="Ducat")
    at.make("play Prospector")
    assert (at.names("hand"), at.names("discards")) == (["Ducat"], ["Cottage"])


@pytest.mark.parametrize(
    ("card", "position", "usual"),
    [
        ("Pantry", {"hand": "Cottage Ducat Palace"}, {"discard Cottage", "discard Palace"}),
        ("Shrine", {"hand": "Cottage Blight Ducat Palace"}, {"trash Cottage", "trash Blight"}),
        ("Hag", {"rival": "Rampart"}, {"reply Rampart"}),
        ("Informer", {"deck": "Penny Cottage"}, {"discard Cottage"}),
        ("Informer", {"deck": "Penny Ducat"}, set()),
        ("Hamlet", {"hand": "Scribe Ducat"}, {"play Scribe"}),
    ],
)
def test_only_what_helps_is_a_usual_choice(card, position, usual):
    values = playing(card, **position).features("usual_choice")
    assert {move for move, value in values.items() if value > 0} == usual


@pytest.mark.parametrize(
    ("card", "position", "best"),
    [
        ("Levy", {"rival": "Ducat Penny Palace Florin"}, "discard Palace"),
        ("Footpad", {"rival_deck": "Penny Ducat"}, "trash Ducat"),
        ("Foundry", {"hand": "Florin"}, "gain Ducat"),
        ("Hamlet", {"hand": "Assembly Surveyor"}, "play Surveyor"),
        ("Audience", {"hand": "Rampart Hag"}, "play Hag"),
    ],
)
def test_the_best_usual_choice(card, position, best):
    values = playing(card, **position).features("usual_choice")
    assert max(values, key=values.get) == best


@pytest.mark.parametrize("first", [0, 10, 15])
def test_every_card_passes_the_checks(first):
    game = Position(Boroughs, players=3, kingdom=", ".join(KINGDOM[first : first + 10])).game
    assert Conformance(game, game.party, thorough_every=40).check(1) == {}


def test_the_log_tells_gains_plays_and_discards_apart(cli, tmp_path):
    script = tmp_path / "joiner.toml"
    script.write_text(
        '[lists]\nbuy = ["Palace", "Joinery up to 1", "Ducat", "Levy up to 1"]\ngain = ["Florin"]'
    )
    rules = {"kingdom": "Joinery, Levy"}
    simkit.run(Boroughs, str(script), games=2, set=rules, jobs=1)

    def counts(query):
        return {tuple(row.values())[:-1]: row["n"] for row in cli("sql", query, "--json").json}

    moves = counts("select action, card, count(*) as n from actions group by all")
    events = counts("select event, card, count(*) as n from card_events group by all")
    assert moves["gain", "Florin"] == moves["play", "Joinery"] == events["taken", "Florin"]
    assert events["scored", "Levy"] == moves["play", "Levy"]
    assert moves["discard", "Cottage"] > 0 == events.get(("scored", "Cottage"), 0)


@pytest.mark.parametrize(("deck", "is_spared"), [("Ducat Ducat", False), ("Surveyor " * 4, True)])
def test_a_deck_usually_keeps_enough_coins_to_buy_with(deck, is_spared):
    at = playing("Shrine", hand="Penny Florin", deck=deck)
    assert (at.features("usual_choice")["trash Penny"] < 0) == is_spared
