"""Facts about hidden cards: samples agree with them, and they give nothing else away."""

from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given, settings, strategies as st
from scipy.stats import chisquare

from simkit import NOBODY, UNLOGGED, Chance, Party, RuleSet, kit
from simkit.errors import GameMistake

SUITS = ("oak", "ash", "elm")


class Leaf(kit.Card):
    suit: str
    rank: int


class Loose(kit.Table):
    """The tests move the cards about, and say what the legal moves are."""

    stock = kit.deck()
    row = kit.market()
    hand = kit.hand()
    rack = kit.zone(per_seat=True, seen_by="others")
    points = kit.counter(per_seat=True)

    def set_up(self):
        self.stock.fill()
        self.stock.shuffle()
        for hand in self.hand:
            self.stock.move_top(hand, 3)
        self.rule = lambda table, hand: [table.wait]

    def legal_moves(self):
        return self.rule(self, self.hand[self.seat])

    @kit.move
    def wait(self):
        self.end_turn()

    @kit.move
    def play(self, card):
        self.hand[self.seat].move(card, self.row)

    @kit.move
    def bury(self, card):
        self.hand[self.seat].move(card, self.stock)


class LooseGame(kit.Game):
    name = "loose"
    table = Loose
    card_sheet = [
        Leaf(name=f"{suit} {rank}", suit=suit, rank=rank, count=1 + rank % 2)
        for suit in SUITS
        for rank in (1, 2, 3)
    ]


GAME = LooseGame(RuleSet(LooseGame.values(), LooseGame.rows), Party(3))


def dealt(*hands):
    """Return a table on which the first seats hold `hands`, and only they know it."""
    table = GAME.deal(Chance(1), UNLOGGED)
    for hand in table.hand:
        hand.move_all(table.stock)
    table.stock.shuffle()
    for hand, cards in zip(table.hand, hands, strict=False):
        for card in cards:
            table.stock.move(card, hand)
    return table


def samples(table, seat, number=30):
    for seed in range(number):
        sample = table.copy()
        sample.redeal(seat, Chance(seed))
        yield sample


def counts(table, seat, suit):
    """Return each number of cards of `suit` that the first hand has in the samples of `seat`."""
    return {len(each.hand[0].matching(suit=suit)) for each in samples(table, seat, 60)}


def told(table, seat):
    facts = table.observe(seat).get("facts about cards", {"hand": [[]]})
    return [(fact["at least"], fact["words"]) for fact in facts["hand"][0]]


def test_an_owner_knows_only_the_places_of_what_the_others_see():
    table = dealt()
    cards = [card.name for card in table.stock.move_top(table.rack[0], 3)]
    table.rack[0].reveal(at=-1)
    assert table.rack[0].move_at(0, table.row) == cards[0]
    assert [table.observe(seat)["rack"][0] for seat in (0, 1)] == [["?", cards[2]], cards[1:]]


def test_an_owner_sees_from_which_place_a_card_is_named_and_a_copy_needs_its_place():
    table = dealt()
    for card in ["oak 1", "ash 2", "oak 1"]:
        table.stock.move(card, table.rack[0])
    table.rack[0].tell(suit="oak")
    table.rack[0].move("ash 2", table.stock)
    assert {card.suit for each in samples(table, 0) for card in each.rack[0]} == {"oak"}
    with pytest.raises(GameMistake, match=r"several copies of oak 1.*move_at"):
        table.rack[0].move("oak 1", table.row)


def test_a_fact_about_one_place_follows_its_card_and_reaches_only_the_seat_that_is_told():
    table = dealt()
    suit = table.stock[-2].suit
    table.stock.tell(suit=suit, at=-2, to=1)
    table.stock.move_top(table.rack[1], 3)
    table.rack[1].move_at(1, table.stock, bottom=True)
    assert {each.stock[0].suit for each in samples(table, 1)} == {suit}
    assert "facts about cards" not in table.observe(0)


def test_a_hand_without_a_suit_can_have_only_as_many_as_it_has_drawn_since():
    table = dealt(["ash 1", "ash 2", "elm 1"])
    assert table.hand[0].tell_whether(suit="oak") is False
    assert (counts(table, 1, "oak"), told(table, 1)) == ({0}, [(3, "suit not oak")])
    table.stock.move("oak 1", table.hand[0])
    table.hand[0].shuffle()
    assert counts(table, 1, "oak") == {0, 1}
    table.hand[0].move("ash 1", table.hand[2])
    assert counts(table, 1, "oak") == {0, 1}
    table.hand[0].move("oak 1", table.row)
    assert (counts(table, 1, "oak"), told(table, 1)) == ({0}, [(2, "suit not oak")])


def test_a_card_that_is_passed_in_secret_is_like_the_hand_that_it_came_from():
    table = dealt([], ["ash 1", "elm 1"])
    table.hand[1].tell_whether(suit="oak")
    table.hand[1].move("ash 1", table.hand[0])
    assert (counts(table, 2, "oak"), counts(table, 2, "ash")) == ({0}, {0, 1})


def test_a_hand_holds_at_least_one_until_one_may_have_left_it():
    table = dealt(["oak 1", "ash 1", "elm 1"])
    assert table.hand[0].tell_whether(suit="oak") is True
    table.hand[0].move("ash 1", table.row)
    assert counts(table, 1, "oak") == {1, 2}
    table.hand[0].move_all(table.hand[2])
    table.hand[2].move_all(table.hand[0])
    assert counts(table, 1, "oak") == {1, 2}
    table.hand[0].move("elm 1", table.stock)
    assert counts(table, 1, "oak") == {0, 1}


def test_a_hand_that_has_no_order_tells_how_many_match():
    table = dealt(["oak 1", "oak 2", "elm 1"])
    table.hand[0].tell(suit="oak")
    assert counts(table, 1, "oak") == {2}


def test_every_deal_that_agrees_is_about_as_likely():
    table = dealt(["oak 1", "ash 1"], ["ash 2", "elm 1"])
    for card in ["oak 2", "elm 2"]:
        table.stock.move(card, table.rack[2])
    table.stock.move_all(table.row)
    # The three voids form a ring, so some deals differ only by three cards changing places.
    table.hand[0].tell_whether(suit="elm")
    table.hand[1].tell_whether(suit="oak")
    table.rack[2].tell_whether(suit="ash")
    table.hand[0].tell_whether(rank=1)

    def agrees(cards):
        lacking = ["elm", "elm", "oak", "oak", "ash", "ash"]
        has_one = cards[0].rank == 1 or cards[1].rank == 1
        return has_one and all(card.suit != suit for card, suit in zip(cards, lacking, strict=True))

    def cards_of(table):
        return (*table.hand[0], *table.hand[1], *table.rack[2])

    deals = set(filter(agrees, permutations(cards_of(table))))
    found = Counter(map(cards_of, samples(table, 2, 12 * len(deals))))
    assert set(found) == deals
    assert chisquare(list(found.values())).pvalue > 0.001


def test_samples_agree_where_hardly_any_deal_does():
    hands = [["oak 2", "ash 2", "elm 2", "oak 1"], ["oak 1", "oak 3", "oak 3", "ash 1"]]
    table = dealt(*hands)
    for hand in table.hand[:2]:
        for card in hand:
            hand.tell_whether(name=card.name)
    for sample in samples(table, 2, 10):
        assert all(card in sample.hand[seat] for seat in (0, 1) for card in hands[seat])


def plays(table, cards):
    return [(table.play, card) for card in cards]


def follow(table, hand):
    return plays(table, hand.matching(suit="oak") or hand)


def follow_or_trump(table, hand):
    return plays(table, hand.matching(suit="oak") or hand.matching(suit="elm") or hand)


def follow_or_play_a_three(table, hand):
    return follow(table, hand) + plays(table, hand.matching(rank=3))


def follow_face_down(table, hand):
    return [(table.bury, card) for card in hand.matching(suit="oak") or hand]


def wait_if_stuck(table, hand):
    return plays(table, hand.matching(suit="oak")) or [table.wait]


def wait_with_ash(table, hand):
    return plays(table, hand) + [table.wait] * bool(hand.matching(suit="ash"))


def wait_with_ash_or_elm(table, hand):
    may_wait = hand.matching(suit="ash") or hand.matching(suit="elm")
    return plays(table, hand) + [table.wait] * bool(may_wait)


@pytest.mark.parametrize("is_listed_first", [True, False])
@pytest.mark.parametrize(
    ("rule", "move", "expected"),
    [
        (follow, "play ash 1", [(2, "suit not oak")]),
        (follow_or_trump, "play ash 1", [(2, "suit ash")]),
        (follow_or_play_a_three, "play ash 3", []),
        (follow_face_down, "bury ash 1", []),
        (wait_if_stuck, "wait", [(3, "suit not oak")]),
        (wait_with_ash, "wait", [(1, "suit ash")]),
        (wait_with_ash, "play ash 1", []),
        (wait_with_ash_or_elm, "wait", []),
    ],
)
def test_a_move_gives_away_what_it_could_not_be_legal_without(
    rule, move, expected, is_listed_first
):
    table = dealt(["ash 1", "ash 2", "ash 3"])
    table.rule = rule
    actions = (table if is_listed_first else table.copy()).legal_actions()
    table.apply(next(each for each in actions if str(GAME.describe(each)) == move))
    assert told(table, 1) == expected


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda table: table.hand[0].tell(suits="oak"), "no column 'suits'. Did you mean 'suit'"),
        (lambda table: table.hand[0].matching("oak"), 'as in suit="hearts"'),
        (lambda table: table.hand[0].matching(suit=["oak"]), "For several, write: lambda"),
        (lambda table: table.hand[0].move_at(0, table.row), "ordered=True"),
        (lambda table: table.rack[0].reveal(at=0), "has 0 cards, so it has none at place 0"),
        (lambda table: table.stock.tell(rank=1, to=3), "there is no seat 3"),
        (lambda table: kit.zone(seen_by="others"), "needs an owner"),
    ],
)
def test_a_mistake_is_explained(mistake, advice):
    with pytest.raises(GameMistake, match=advice):
        mistake(dealt(["oak 1"]))


KINDS = ["pick", "place", "top", "under", "all", "shuffle", "show", "tell", "one", "whether"]
ZONE = st.integers(0, 7)
STEPS = st.lists(st.tuples(st.sampled_from(KINDS), ZONE, ZONE, st.integers(0, 11)), min_size=6)


def zones_of(table):
    return [table.stock, table.row, *table.hand, *table.rack]


def take_step(table, kind, source, target, choice):
    source, target = zones_of(table)[source], zones_of(table)[target]
    cells = {"suit": SUITS[choice % 3]} if choice % 2 else {"rank": 1 + choice % 3}
    to = [None, None, 0, 1][choice % 4]
    can_name = source and (source.name != "rack" or len(source) == len(source.kinds()))
    if kind == "pick" and can_name:
        source.move(source.kinds()[choice % len(source.kinds())], target)
    elif kind == "show" and can_name:
        source.reveal(source.kinds()[choice % len(source.kinds())], to=to)
    elif kind == "place" and source and source.ordered:
        source.move_at(choice % len(source), target)
    elif kind in ("top", "under") and source.ordered:
        source.move_top(target, choice % 3, bottom=kind == "under")
    elif kind == "all":
        source.move_all(target)
    elif kind == "shuffle":
        source.shuffle()
    elif kind == "tell":
        source.tell(**cells, to=to)
    elif kind == "one" and source and source.ordered:
        source.tell(**cells, at=choice % len(source), to=to)
    elif kind == "whether":
        source.tell_whether(**cells, to=to)


def assert_facts_hold(table):
    for seat in range(table.seats):
        facts = table.observe(seat).get("facts about cards", {})
        for zone in zones_of(table):
            entry = facts.get(zone.name, [])
            for fact in entry[zone.owner] if entry and zone.owner != NOBODY else entry:
                cards = [zone[fact["place"]]] if "place" in fact else zone
                assert sum(card in fact["cards"] for card in cards) >= fact.get("at least", 1)


@settings(max_examples=100)
@given(STEPS, st.integers(0, 2))
def test_whatever_happens_the_facts_hold_in_the_game_and_in_its_samples(steps, seat):
    table = GAME.deal(Chance(1), UNLOGGED)
    for step in steps:
        take_step(table, *step)
    [twin] = samples(table, seat, 1)
    assert_facts_hold(table)
    assert_facts_hold(twin)
    assert twin.observe(seat) == table.observe(seat)
    assert twin.census() == table.census()
    for one, other in zip(samples(table, seat, 2), samples(twin, seat, 2), strict=True):
        assert one.observe(NOBODY) == other.observe(NOBODY)


@settings(max_examples=60)
@given(STEPS, st.sampled_from(LooseGame.card_sheet))
def test_a_pick_teaches_the_same_in_any_world_in_which_it_looks_the_same(steps, card):
    table = GAME.deal(Chance(1), UNLOGGED)
    for step in steps:
        take_step(table, *step)
    in_the_open, in_secret = set(), set()
    for world in samples(table, 0, 6):
        if card in world.hand[1]:
            shown = world.copy()
            shown.hand[1].move(card, shown.row)
            in_the_open.add(repr(shown.observe(0)))
        if world.hand[1]:
            world.hand[1].move(world.hand[1].kinds()[0], world.hand[2])
            in_secret.add(repr(world.observe(0)))
    assert max(len(in_the_open), len(in_secret)) <= 1
