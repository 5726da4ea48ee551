"""What a learned bot sees of a decision."""

from collections import Counter
from dataclasses import replace

import pytest
from courtiers import Courtiers
from hanabi import Hanabi, HanabiTable
from hearts import Hearts
from kit_games import RockPaperScissors, Shop
from learning_games import Gems, KitDeckBuilder, Pig, PlainDeckBuilder
from librt.vecs import vec
from mypy_extensions import i64

import simkit
from simkit.engine.chance import Chance, deal_chance
from simkit.engine.general_encoder import GeneralEncoder
from simkit.engine.inputs import ONE
from simkit.engine.match import Match
from simkit.engine.rule_set import CARDS
from simkit.engine.view import View
from simkit.plan.game_lookup import find_game
from simkit.rules.shipped import shipped_rule_set


def set_up(game_class):
    rule_set = shipped_rule_set(game_class)
    game = game_class(rule_set, game_class.parties(rule_set)[0])
    return game, game.make_encoder() or GeneralEncoder(game)


def seen(game, encoder, state, bans=(), scale=1 / 64):
    """The inputs of the position and of each action, by name. At the usual scale, all fit."""
    view = View(game, game.appraiser(), state, Chance(1))
    Match(view, simkit.UNLOGGED, 1, vec[i64](bans)).next_step()
    both = (encoder.position, encoder.action)
    for inputs in both:
        inputs.use_columns({})
    view.encode(encoder)
    names = [sorted(inputs.take_missed()) for inputs in both]
    for inputs, known in zip(both, names, strict=True):
        inputs.use_columns(dict.fromkeys(known, scale))
    view.encode(encoder)
    rows = []
    for inputs, known in zip(both, names, strict=True):
        ends = inputs.ends.to_list()
        for start, end in zip([0, *ends], ends, strict=False):
            rows.append(Counter())
            for entry in inputs.entries.to_list()[start:end]:
                rows[-1][known[entry >> 16]] += ((entry + 2**15) % 2**16 - 2**15) / scale / ONE
    return rows


@pytest.mark.parametrize(
    "game_class",
    [
        find_game("fungi"),
        find_game("pilzfest"),
        KitDeckBuilder,
        PlainDeckBuilder,
        Shop,
        RockPaperScissors,
        Courtiers,
        Hanabi,
        Hearts,
    ],
)
def test_what_is_hidden_changes_no_input(game_class):
    game, encoder = set_up(game_class)
    state, chance = game.deal(deal_chance(3, 1), simkit.UNLOGGED), Chance(5)
    for step in range(80):
        if state.over:
            break
        twin = state.copy()
        twin.redeal(state.seat, Chance(step))
        assert seen(game, encoder, twin) == seen(game, encoder, state)
        actions = state.legal_actions()
        state.apply(actions[chance.below(len(actions))])


def test_a_list_with_an_entry_for_each_seat_begins_with_the_seat_to_act():
    game, encoder = set_up(Pig)
    state = game.deal(Chance(1), simkit.UNLOGGED)
    state.scores, state.seat, state.at_stake = [30, 70], 1, 20
    position, roll, hold = seen(game, encoder, state)
    assert (position["scores own"], position["scores next"], position["at_stake"]) == (70, 30, 20)
    assert (roll, hold) == ({"roll": 1}, {"hold": 1})


def test_the_kit_shows_all_of_a_seats_cards_although_their_places_are_hidden():
    game, encoder = set_up(KitDeckBuilder)
    position = seen(game, encoder, game.deal(Chance(1), simkit.UNLOGGED))[0]
    assert (position["all next cards: Penny"], position["all next cards / points"]) == (7, 3)
    assert (position["cards in next hand"], position["next hand / card"]) == (5, 0)
    assert position["own hand / card"] == 5


def test_the_kit_shows_each_cards_share_of_a_seats_cards():
    game, encoder = set_up(KitDeckBuilder)
    position = seen(game, encoder, game.deal(Chance(1), simkit.UNLOGGED), scale=1)[0]
    assert position["shares of all next cards: Penny"] == pytest.approx(7 / 10, abs=0.01)
    assert position["shares of all own cards / points"] == pytest.approx(3 / 10, abs=0.01)


def test_a_card_is_seen_by_its_name_and_by_its_values():
    game, encoder = set_up(Gems)
    state = game.deal(Chance(1), simkit.UNLOGGED)
    _, *actions = seen(game, encoder, state)
    for action, inputs in zip(state.legal_actions(), actions, strict=True):
        name = game.describe(action).card
        assert inputs[f"take card: {name}"] == inputs["copies in shelf"] == 1
        assert inputs["take card / points"] == int(name[-1])


@pytest.mark.parametrize(
    ("observation", "expected"),
    [
        ({"board": [["x", "."], [".", "o"], [".", "."]]}, {"board 1 next: o": 1}),
        ({"row": ["x", ".", "o"]}, {"row 2: o": 1, "row: x": 1}),
        ({"row": [None, "x", "x"]}, {"row 0: None": 1, "row 1: x": 1, "row: x": 2}),
        ({"walls": {(0, 1), (2, 2)}}, {"walls: (0, 1)": 1}),
        ({"chips": {0: 5, 1: 9}}, {"chips own": 5, "chips next": 9}),
        ({"trump": None, "phase": "bid"}, {"trump: None": 1, "phase: bid": 1}),
        ({"odds": 0.25, "met": {"a", "b"}}, {"odds": 0.25, "met: b": 1}),
        ({"huge": 10**30, "odd": float("nan"), "thing": object(), "n": 2}, {"n": 2}),
    ],
)
def test_any_plain_data_becomes_inputs(observation, expected):
    class Shown(Pig):
        def deal(self, chance, log):
            state = super().deal(chance, log)
            state.observe = lambda seat: observation
            return state

    game, encoder = set_up(Shown)
    position = seen(game, encoder, game.deal(Chance(1), simkit.UNLOGGED))[0]
    assert {name: position[name] for name in expected} == expected


def test_a_row_of_cards_with_an_empty_place_shows_each_card_where_it_lies():
    class Market(Pig):
        def cards(self):
            return [simkit.CardFacts("Apple", 1, price=2), simkit.CardFacts("Pear", 1, price=3)]

        def deal(self, chance, log):
            state = super().deal(chance, log)
            state.observe = lambda seat: {"row": [None, "Apple", "Pear"]}
            return state

    game, encoder = set_up(Market)
    position = seen(game, encoder, game.deal(Chance(1), simkit.UNLOGGED))[0]
    assert [position[name] for name in ("row 1: Apple", "row 2 / price", "row / price")] == [
        1,
        3,
        5,
    ]


def positions_of(game, deals):
    for deal in range(deals):
        state, chance = game.deal(deal_chance(3, deal), simkit.UNLOGGED), Chance(deal)
        while not state.over:
            yield state
            actions = state.legal_actions()
            state.apply(actions[chance.below(len(actions))])


def moves_seen(game, encoder, state):
    rows = seen(game, encoder, state, scale=1)[1:]
    return zip(map(game.describe, state.legal_actions()), rows, strict=True)


def test_a_card_that_an_action_names_has_its_chance_to_be_in_a_rivals_hand():
    game, encoder = set_up(Courtiers)
    first = game.deal(deal_chance(3, 1), simkit.UNLOGGED)
    chances = Counter()
    for state in (first, *[each.copy() for each in positions_of(game, 40)]):
        observed = state.observe(state.seat)
        [known] = observed["hand"][1 - state.seat]
        for move, row in moves_seen(game, encoder, state):
            chance = row[f"{move.action} card, expected in next hand"]
            if known != "?":
                assert chance == (move.card == known)
                chances[chance] += 1
            elif state.turn == first.turn:
                unseen = observed["unseen"]
                assert chance == pytest.approx(unseen.count(move.card) / len(unseen), abs=0.01)
    assert min(chances[0], chances[1]) > 0


def test_a_card_at_a_place_has_its_chance_to_be_the_next_of_its_suit():
    game, encoder = set_up(Hanabi)
    chances = set()
    for state in positions_of(game, 6):
        for move, row in moves_seen(game, encoder, state):
            if move.action == "play":
                chance = state.chance_to_fit(move.details["place"] - 1)
                name = "play place in own hand{} / next in its suit in fireworks"
                assert row[name.format("")] == pytest.approx(chance, abs=0.01)
                assert row[name.format(", surely")] == (chance == 1)
                chances.add(chance)
    assert {0, 1} < chances


def test_a_hint_shows_the_cards_that_it_is_about_and_what_it_makes_sure():
    game, encoder = set_up(Hanabi)
    for deal in range(5):
        state = game.deal(deal_chance(3, deal), simkit.UNLOGGED)
        for move, row in moves_seen(game, encoder, state):
            if move.action == "hint_rank":
                rank, hand = move.details["rank"], state.hand[int(move.details["to"][-1]) - 1]
                name = "hint_rank rank, matches in that seat's hand"
                count = len(hand.matching(rank=rank))
                marks = [row[name], row[f"{name} = {count}"]]
                assert marks == [count, count > 1]
                sure = row[f"{name}, made sure / next in its suit in fireworks"]
                assert sure == (count if rank == 1 else 0)


def test_jokers_in_a_deck_of_suits_take_no_inputs_away():
    usual = shipped_rule_set(Hearts)
    cards = usual.sheets[CARDS]
    jokers = [cards[0].but(name=f"Joker {it}", suit=f"J{it}", rank=20 + it) for it in range(3)]
    game = Hearts(replace(usual, sheets={CARDS: [*cards[:-3], *jokers]}), Hearts.parties(usual)[0])
    rows = seen(game, game.make_encoder(), game.deal(Chance(1), simkit.UNLOGGED))
    assert any("its suit" in name for name in rows[1])


def test_a_card_shows_whether_it_is_above_all_of_its_suit_in_the_trick():
    game, encoder = set_up(Hearts)
    found = Counter()
    for state in positions_of(game, 1):
        for move, row in moves_seen(game, encoder, state) if not state.is_passing else ():
            card = state.card_named(move.card)
            ranks = [each.rank for each in state.trick if each.suit == card.suit]
            assert row["play card / none of its suit in trick"] == (not ranks)
            is_beaten = max(ranks, default=0) > card.rank
            assert row["play card / not above its suit in trick"] == is_beaten
            found[is_beaten] += 1
    assert len(found) == 2


@pytest.mark.parametrize("game_class", [find_game("fungi"), find_game("pilzfest"), KitDeckBuilder])
def test_every_seat_is_told_of_a_ban(game_class):
    game, encoder = set_up(game_class)
    state, card = game.deal(deal_chance(3, 1), simkit.UNLOGGED), game.cards()[2].name
    for later, name in enumerate(("own", "next")):
        bans = [2 if seat == (state.seat + later) % state.seats else -1 for seat in range(2)]
        position = seen(game, encoder, state, bans)[0]
        assert [each for each in position if " ban: " in each] == [f"{name} ban: {card}"]


def test_the_order_of_the_inputs_does_not_depend_on_what_an_encoder_has_met_before():
    game, _ = set_up(KitDeckBuilder)
    state, orders = game.deal(deal_chance(3, 1), simkit.UNLOGGED), []
    for earlier in ([2, -1], [-1, 2]):
        encoder = game.make_encoder()
        seen(game, encoder, state, earlier)
        orders.append(list(seen(game, encoder, state, [2, 3])[0]))
    assert orders[0] == orders[1]


class Whispering(HanabiTable):
    def set_up(self):
        super().set_up()
        self.hand[1].tell(colour=self.deck[0].colour, to=1)


class Whispers(Hanabi):
    table = Whispering


def test_what_an_owner_is_told_in_private_is_shown_to_nobody_else():
    game, encoder = set_up(Whispers)
    state = game.deal(deal_chance(3, 1), simkit.UNLOGGED)
    assert "facts about cards" in state.observe(1)
    assert "facts about cards" not in state.observe(0)
    untold, _ = set_up(Hanabi)
    same_deal = untold.deal(deal_chance(3, 1), simkit.UNLOGGED)
    assert seen(game, encoder, state) == seen(untold, untold.make_encoder(), same_deal)
