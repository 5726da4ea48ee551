from collections import Counter
from itertools import permutations

from hypothesis import given, strategies as st
from librt.vecs import vec
from mypy_extensions import i64
from scipy.stats import chisquare

from simkit.engine.chance import Best, Chance, bot_chance, deal_chance, identity


def identities(names):
    return vec[i64]([identity(name, 0) for name in names])


def test_words_are_splitmix64():
    # The reference implementation's output for this seed, as given on Rosetta Code.
    chance = Chance(1234567)
    assert [chance.word() for _ in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_every_order_is_as_likely():
    cards = identities("abcd")
    orders = Counter(tuple(deal_chance(1, deal).order(cards)) for deal in range(12_000))
    assert set(orders) == set(permutations(range(4)))
    assert chisquare(list(orders.values())).pvalue > 0.01


def test_every_shuffle_is_as_likely():
    chance = Chance(1)
    orders = Counter()
    for _ in range(6000):
        items = vec[i64]([0, 1, 2])
        chance.shuffle(items)
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert chisquare(list(orders.values())).pvalue > 0.01


@given(st.integers(0, 2**64 - 1), st.integers(1, 200), st.data())
def test_adding_a_card_leaves_the_others_in_order(key, size, data):
    names = [f"card {number}" for number in range(size)]
    more = list(names)
    more.insert(data.draw(st.integers(0, size)), "new")
    before = [names[at] for at in Chance(key).order(identities(names))]
    after = [more[at] for at in Chance(key).order(identities(more))]
    assert sorted(before) == sorted(names)
    assert [name for name in after if name != "new"] == before


def test_seeds_deals_and_seats_have_streams_of_their_own():
    streams = [
        stream
        for seed in range(20)
        for deal in range(20)
        for stream in (deal_chance(seed, deal), *(bot_chance(seed, deal, s) for s in range(4)))
    ]
    assert len({stream.word() for stream in streams}) == len(streams)


def test_equal_merits_are_chosen_equally_often():
    chance = Chance(2)
    chosen = Counter()
    for _ in range(3000):
        best = Best(chance)
        for item, merit in enumerate([-1.0, 2.0, 0.0, 2.0, 2.0]):
            best.consider(item, merit)
        chosen[best.item] += 1
    assert set(chosen) == {1, 3, 4}
    assert chisquare(list(chosen.values())).pvalue > 0.01


def test_adding_a_card_to_a_plain_list_leaves_the_others_in_order():
    deck = [card for card in "abcdefgh" for _ in range(3)]
    before, after = (Chance(5).shuffled(cards) for cards in (deck, ["z", *deck]))
    assert sorted(before) == deck != before
    assert [card for card in after if card != "z"] == before
