"""What the kit derives from a table: codes, events, features, dice, observations and copies."""

from collections import Counter, deque
from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np
import pytest
from kit_games import Good, RockPaperScissors, Shop

from simkit import EVENTS, NOBODY, UNLOGGED, Chance, Log, Party, RuleSet, View, kit
from simkit.engine.match import Match


def made(game_class):
    return game_class(RuleSet(game_class.values(), game_class.rows), Party(2))


def action_named(game, table, words):
    return {str(game.describe(action)): action for action in table.legal_actions()}[words]


def view_of(game, table, chance=1):
    view = View(game, game.appraiser(), table, Chance(chance))
    view.refresh()
    return view


SHOP = made(Shop)


def shop_with_apple_in_hand(log=UNLOGGED):
    seed = next(n for n in range(99) if "Apple" in SHOP.deal(Chance(n), UNLOGGED).hand[0])
    return SHOP.deal(Chance(seed), log)


class Suited(kit.Card):
    suit: str


class Echo(kit.Table):
    points = kit.counter(per_seat=True)

    def set_up(self):
        self.offered = []

    def legal_moves(self):
        return [(self.say, *arguments) for arguments in self.offered]

    @kit.move
    def say(self, one: Literal["left", "right"] | None = 0, two=0, three=0, four=0):
        self.heard = (one, two, three, four)


class EchoGame(kit.Game):
    name = "echo"
    table = Echo
    card_sheet = [Suited(name=f"Card {number}", suit="cups") for number in range(1000)]


@pytest.mark.parametrize(("count", "largest"), [(1, 2**50), (2, 2**24), (3, 2**15), (4, 2**11)])
def test_a_move_gets_the_very_arguments_that_were_yielded(count, largest):
    game = made(EchoGame)
    table = game.deal(Chance(1), UNLOGGED)
    cards = table.cards
    kinds = [0, 1, -1, largest - 1, 1 - largest, True, False, None, "right", "cups"]
    kinds += [cards[0], cards[-1]]
    table.offered = [()] + [
        (*[kind] * (count - 1), last) for kind, last in product(kinds, repeat=2)
    ]
    expected = {repr((*arguments, 0, 0, 0, 0)[:4]) for arguments in table.offered[1:]}
    actions = table.legal_actions()[1:]
    heard = set()
    for action in actions:
        table.apply(action)
        heard.add(repr(table.heard))
    assert heard == expected
    assert len({str(game.describe(action)) for action in actions}) == len(expected)


def test_a_numpy_number_and_a_card_from_elsewhere_stand_for_their_equals():
    game = made(EchoGame)
    table = game.deal(Chance(1), UNLOGGED)
    table.offered = [(np.int64(3), Suited(name="Card 7", suit="swords"))]
    table.apply(*table.legal_actions())
    assert table.heard[:2] == (3, table.card_named("Card 7"))


def events_of(*moves):
    """Return the events from the first seat's first move on, as (seat from 1, event, card)."""
    log = Log(full=True)
    table = shop_with_apple_in_hand(log)
    match = Match(view_of(SHOP, table), log, 99)
    for words in moves:
        match.next_step()
        match.apply(action_named(SHOP, table, words))
    names = [card.name for card in SHOP.cards()]
    return table, [(seat, EVENTS[event], names[card]) for _, seat, card, event in log.card_events()]


@pytest.mark.parametrize(
    ("move", "event"),
    [
        ("buy Silk", (1, "taken", "Silk")),
        ("buy Apple", (1, "taken", "Apple")),
        ("play Apple", (1, "scored", "Apple")),
        ("dump", (1, "discarded", "Apple")),
    ],
)
def test_the_deal_the_offers_and_a_move_are_logged(move, event):
    table, events = events_of(move)
    assert events == [
        (1, "dealt", "Apple"),
        (2, "dealt", table.hand[1][0].name),
        (1, "offered", "Apple"),  # although it holds one; the Crown is too dear
        (1, "offered", "Silk"),
        event,
    ]


def test_a_card_that_can_only_be_played_is_not_on_offer():
    log = Log(full=True)
    table = shop_with_apple_in_hand(log)
    table.coins[0] = 0
    Match(view_of(SHOP, table), log, 99).next_step()
    assert [EVENTS[event] for *_, event in log.card_events()] == ["dealt", "dealt"]


def test_cards_that_are_drawn_and_kept_are_logged_as_drawn_and_held():
    table, events = events_of(*["draw (number 1)"] * 8)
    for seat, hand in enumerate(table.hand, start=1):
        names = [card.name for card in hand]
        assert [card for *what, card in events if what == [seat, "drawn"]] == names[1:]
        assert [card for *what, card in events if what == [seat, "held"]] == names
        assert len(names) == 5


def test_a_move_uses_the_cards_that_it_names():
    table = shop_with_apple_in_hand()
    using_apple = [action for action in table.legal_actions() if table.uses(action, 0)]
    assert {str(SHOP.describe(action)) for action in using_apple} == {"buy Apple", "play Apple"}


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        (
            "buy Silk",
            {
                "buy": 1,
                "is_silk": 1,
                "card_cost": 2,
                "card_points": 5,
                "coins_gained": -2,
                "is_bargain": 1,
            },
        ),
        (
            "play Apple",
            {
                "play": 1,
                "is_apple": 1,
                "card_cost": 1,
                "card_points": 1,
                "card_owned": 1,
                "points_gained": 1,
            },
        ),
        ("draw (number 2)", {"draw": 1, "draw_number": 2}),
    ],
)
def test_features_have_the_values_that_the_rules_give(move, expected):
    table = shop_with_apple_in_hand()
    features = view_of(SHOP, table).features(action_named(SHOP, table, move))
    situation = {"turn": 1, "coins": 5, "deck_size": 10, "supply_size": 12, "hand_size": 1}
    situation |= {"cards_owned": 1, "apple_owned": 1, "total_cost": 1, "total_points": 1}
    situation |= {f"{card.name.lower()}_left": card.count for card in Shop.card_sheet}
    assert features.pop("peek") > 100
    assert {name: value for name, value in features.items() if value} == situation | expected


def test_no_feature_tells_apart_two_deals_that_look_alike():
    features_by_look, secrets = {}, set()
    for seed in range(60):
        table = SHOP.deal(Chance(seed), UNLOGGED)
        view = view_of(SHOP, table)
        features = [view.features(action) for action in view.actions]
        assert features_by_look.setdefault(repr(view.observe()), features) == features
        secrets.add((repr(view.observe()), table.peek()))
    assert len(secrets) > 2 * len(features_by_look)


@dataclass(frozen=True)
class Square:
    row: int
    column: int


class Pawn:
    def __init__(self, table):
        self.table, self.bag, self.cup = table, table.bag[0], table.cup[1]
        self.path, self.friend = deque(), self


class Grid(kit.Table):
    bag = kit.deck(per_seat=True)
    open_dice = kit.dice(3, sides=4)
    cup = kit.dice(2, per_seat=True, seen_by="owner")
    points = kit.counter(per_seat=True)

    def set_up(self):
        self.bag[0].fill()
        self.bag[0].shuffle()
        for dice in (self.open_dice, *self.cup):
            dice.roll()
        self.board = [[None] * 2 for _row in range(2)]
        self.top_row = self.board[0]
        self.heights = np.zeros((2, 2), int)
        self.owners = {}
        self.pawn = Pawn(self)
        self.source, self.targets = self.bag[0], {"all": self.bag}
        self.afterwards = [self.open_dice.roll, self.end_turn]

    def legal_moves(self):
        for row, column in product(range(2), repeat=2):
            if self.board[row][column] is None:
                yield self.lay, row, column

    @kit.move
    def lay(self, row, column):
        [self.board[row][column]] = self.source.move_top(self.targets["all"][1])
        self.heights[row, column] += 1
        self.owners[Square(row, column)] = self.seat
        self.pawn.path.append(row)
        self.pawn.table.points[self.seat] += len(self.pawn.bag)
        self.pawn.cup.roll()
        if self.source:
            for step in self.afterwards:
                step()
        else:
            self.end_game()


class GridGame(kit.Game):
    name = "grid"
    table = Grid
    card_sheet = [Good(name=name) for name in "ABCD"]


GRID = made(GridGame)


def play_out(table):
    while not table.over:
        table.apply(table.legal_actions()[0])


def test_a_copy_shares_nothing_and_plays_on_as_its_original_does():
    table = GRID.deal(Chance(1), UNLOGGED)
    before, copy = repr(table.observe(NOBODY)), table.copy()
    play_out(copy)
    assert repr(table.observe(NOBODY)) == before
    assert (copy.points, len(copy.bag[1]), copy.turn) == ([3 + 1, 2 + 0], 4, 4)
    assert copy.top_row is copy.board[0]
    play_out(table)
    assert table.observe(NOBODY) == copy.observe(NOBODY)


def test_ordinary_attributes_are_observed_as_plain_data_without_secrets():
    table = GRID.deal(Chance(1), UNLOGGED)
    tile = table.bag[0].top.name
    table.apply(action_named(GRID, table, "lay (row 1, column 0)"))
    seen = table.observe(0)
    assert seen["board"] == [[None, None], [tile, None]]
    assert seen["heights"] == [[0, 0], [1, 0]]
    assert seen["owners"] == {"{'row': 1, 'column': 0}": 0}
    assert seen["pawn"] == {
        "table": "Grid",
        "bag": "bag[0]",
        "cup": "Dice",
        "path": [1],
        "friend": "Pawn",
    }
    assert f"  {tile} ." in GRID.picture(seen).lines


def test_dice_are_fair_and_a_reroll_changes_one_die():
    dice = GRID.deal(Chance(1), UNLOGGED).open_dice
    faces = Counter()
    for _roll in range(1000):
        assert dice.roll() == sum(dice.faces)
        first, _, third = dice.faces
        second = dice.reroll(1)
        assert dice.faces == [first, second, third]
        faces.update(dice.faces)
    assert faces == pytest.approx(dict.fromkeys([1, 2, 3, 4], 750), abs=75)
    dice.roll(2)
    assert len(dice.faces) == 2


def test_hidden_dice_are_rolled_again_in_a_sample_until_they_are_revealed():
    table = GRID.deal(Chance(1), UNLOGGED)

    def sampled(look):
        view = view_of(GRID, table)
        return {look(view.sample(Chance(seed))) for seed in range(150)}

    assert table.observe(0)["cup"] == [table.cup[0].faces, ["?", "?"]]
    assert sampled(lambda sample: sample.cup[0].total) == {table.cup[0].total}
    assert sampled(lambda sample: sample.cup[1].total) == set(range(2, 13))
    assert sampled(lambda sample: sample.open_dice.roll(1)) == {1, 2, 3, 4}
    table.cup[1].reveal()
    assert sampled(lambda sample: sample.cup[1].total) == {sum(table.observe(0)["cup"][1])}
    table.cup[1].roll()
    assert table.observe(0)["cup"][1] == ["?", "?"]


def test_the_second_to_choose_sees_and_samples_the_same_whatever_the_first_chose():
    game = made(RockPaperScissors)
    learnt = []
    for first in game.deal(Chance(1), UNLOGGED).legal_actions():
        table = game.deal(Chance(1), UNLOGGED)
        table.apply(first)
        view = view_of(game, table)
        guesses = []
        for seed in range(30):
            sample = view.sample(Chance(seed))
            sample.apply(first)
            guesses.append(sample.shown[0])
        learnt.append((view.observe(), [view.features(each) for each in view.actions], guesses))
    assert learnt[0] == learnt[1] == learnt[2]
    assert learnt[0][0]["choices"] == {0: "?"}
    assert set(guesses) == {"rock", "paper", "scissors"}
