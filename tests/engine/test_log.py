from hypothesis import given, strategies as st

from simkit import UNLOGGED, Ints, Log

OFFERS = st.tuples(st.integers(0, 11), st.integers(0, 40), st.sampled_from([0, 1, 2, -1, 10**9]))


@given(st.lists(OFFERS, max_size=200))
def test_each_copy_of_each_card_is_offered_once_to_each_seat_in_each_game(offers):
    log = Log(full=True)
    for game_no in (1, 2):
        log.begin(game_no)
        for offer in offers:
            log.offer(*offer)
    expected = [(seat + 1, card) for seat, card, _ in dict.fromkeys(offers)]
    assert [(seat, card) for _, seat, card, _ in log.card_events()] == expected * 2


def test_unlogged_keeps_nothing():
    UNLOGGED.dealt(0, 1)
    UNLOGGED.ban_lifted(0, 1)
    UNLOGGED.offer(0, 1, 2)
    assert UNLOGGED.card_events() == []


def test_ints_read_like_a_list():
    numbers = Ints()
    for number in (7, 8, 9):
        numbers.add(number)
    assert (list(numbers), len(numbers), numbers[-1]) == ([7, 8, 9], 3, 9)
    assert (8 in numbers, 0 in numbers) == (True, False)
