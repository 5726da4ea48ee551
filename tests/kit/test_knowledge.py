"""What a seat knows of hidden cards: all that it saw, and nothing else."""

from collections import Counter

from hypothesis import given, settings, strategies as st

from simkit import NOBODY, UNLOGGED, Chance, Party, RuleSet, kit

NAMES = "ABCD"


class Loose(kit.Table):
    """No rules at all: the tests move the cards about."""

    stock = kit.deck()
    row = kit.market()
    hand = kit.hand()
    library = kit.deck(per_seat=True)
    points = kit.counter(per_seat=True)

    def set_up(self):
        self.stock.fill()
        self.stock.shuffle()
        for hand in self.hand:
            self.stock.move_top(hand, 3)

    def legal_moves(self):
        yield self.wait

    @kit.move
    def wait(self):
        self.end_turn()


class LooseGame(kit.Game):
    name = "loose"
    table = Loose
    card_sheet = [kit.Card(name=name, count=4) for name in NAMES]


GAME = LooseGame(RuleSet(LooseGame.values(), LooseGame.rows), Party(3))


def dealt(seed=1):
    return GAME.deal(Chance(seed), UNLOGGED)


def samples(table, seat, number=40):
    for seed in range(number):
        sample = table.copy()
        sample.redeal(seat, Chance(seed))
        yield sample


def names(zone):
    return sorted(card.name for card in zone)


def test_a_seat_sees_its_own_hand_and_only_the_size_of_the_rest():
    table = dealt()
    seen = table.observe(0)
    assert seen["hand"] == [names(table.hand[0]), ["?"] * 3, ["?"] * 3]
    assert seen["stock"] == ["?"] * 7
    assert Counter(seen["unseen"] + seen["hand"][0]) == dict.fromkeys(NAMES, 4)
    assert len({tuple(names(sample.hand[1])) for sample in samples(table, 0)}) > 5


def test_a_card_that_everyone_saw_go_into_a_hand_stays_known_until_it_is_played():
    table = dealt()
    [card] = table.stock.move_top(table.row)
    table.row.move(card, table.hand[1])
    table.stock.move_top(table.hand[1])
    assert table.observe(0)["hand"][1] == [card.name, "?", "?", "?", "?"]
    assert all(card in sample.hand[1] for sample in samples(table, 0))
    table.hand[1].move(card, table.row)
    assert table.observe(0)["hand"][1] == ["?"] * 4


def test_a_card_that_is_passed_in_secret_is_known_only_to_the_two_seats():
    table = dealt()
    card = table.hand[1].top
    table.hand[1].move(card, table.hand[2])
    assert table.observe(1)["hand"][2] == [card.name, "?", "?", "?"]
    assert table.observe(0)["hand"][2] == ["?"] * 4


def test_a_hand_that_is_passed_on_is_remembered_by_the_seat_that_held_it():
    table = dealt()
    before = [names(hand) for hand in table.hand]
    table.pass_around(table.hand)
    assert table.observe(0)["hand"] == [before[2], before[0], ["?"] * 3]


def test_a_deck_that_was_built_in_the_open_keeps_its_cards_but_not_its_order():
    table = dealt()
    built = table.stock.move_top(table.row, 5)
    table.row.move_all(table.library[0])
    table.library[0].shuffle()
    orders = {tuple(sample.library[0]) for sample in samples(table, 1)}
    assert len(orders) > 3
    assert all(Counter(order) == Counter(built) for order in orders)


def test_a_peek_is_remembered_by_that_seat_alone_until_a_shuffle():
    table = dealt()
    table.stock.reveal(top=2, to=0)
    assert all(sample.stock[-2:] == table.stock[-2:] for sample in samples(table, 0))
    assert table.observe(1)["stock"] == ["?"] * 7
    table.stock.shuffle()
    assert table.observe(0)["stock"] == ["?"] * 7


def test_a_sample_deals_each_unseen_card_as_often_as_there_are_copies():
    table = dealt()
    tops = Counter(sample.stock.top.name for sample in samples(table, 0, 2600))
    for name, copies in Counter(table.observe(0)["unseen"]).items():
        assert abs(tops[name] - 200 * copies) < 75  # 13 are unseen; this is 3 standard errors


ZONE = st.integers(0, 7)
STEPS = st.lists(st.tuples(st.sampled_from(["pick", "top", "all", "shuffle"]), ZONE, ZONE, ZONE))


def take_step(table, kind, source, target, choice):
    zones = [table.stock, table.row, *table.hand, *table.library]
    source, target = zones[source], zones[target]
    if kind == "pick" and source:
        source.move(source.kinds()[choice % len(source.kinds())], target)
    elif kind == "top" and source.ordered:
        source.move_top(target, choice % 3)
    elif kind == "all":
        source.move_all(target)
    elif kind == "shuffle":
        source.shuffle()


@settings(max_examples=150)
@given(STEPS, st.integers(0, 2))
def test_whatever_happens_a_sample_looks_the_same_and_owes_nothing_to_the_truth(steps, seat):
    table = dealt()
    for step in steps:
        take_step(table, *step)
    [twin] = samples(table, seat, 1)
    assert twin.observe(seat) == table.observe(seat)
    assert twin.census() == dict.fromkeys(NAMES, 4)
    for one, other in zip(samples(table, seat, 2), samples(twin, seat, 2), strict=True):
        assert one.observe(NOBODY) == other.observe(NOBODY)


@settings(max_examples=150)
@given(STEPS, st.sampled_from(NAMES))
def test_a_play_in_the_open_teaches_the_same_in_any_world_in_which_it_is_possible(steps, card):
    table = dealt()
    for step in steps:
        take_step(table, *step)
    seen = []
    for world in samples(table, 0, 8):
        if card in world.hand[1]:
            world.hand[1].move(card, world.row)
            seen.append(world.observe(0))
    assert all(each == seen[0] for each in seen)


@settings(max_examples=150)
@given(STEPS)
def test_the_quick_count_of_a_seats_own_cards_agrees_with_its_pools(steps):
    table = dealt()
    components = table._components
    for step in steps:
        take_step(table, *step)
        for seat in range(table.seats):
            stacks = [table.hand[seat].stack, table.library[seat].stack]
            known = Counter(components.play.knowledge.known_cards(stacks, seat))
            assert list(components.known_copies(seat)) == [known[card] for card in range(4)]


@settings(max_examples=100)
@given(STEPS)
def test_a_large_zone_finds_and_counts_its_cards_as_a_list_does(steps):
    table = dealt()
    for name in NAMES:
        table.stock.add(name, 12)
    for step in steps:
        take_step(table, *step)
        for zone in (table.stock, table.row, *table.library):
            cards = [card.name for card in zone]
            assert [zone.count(name) for name in NAMES] == [cards.count(name) for name in NAMES]
            assert zone.kinds() == sorted(set(cards))
            for name in set(cards):
                assert zone.highest_place(NAMES.index(name)) == "".join(cards).rindex(name)
