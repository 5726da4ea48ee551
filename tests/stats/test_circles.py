from itertools import combinations

from simkit.figures.pairwise import Pairwise, Share
from simkit.stats.circles import find_circles


def table_of(wins, margin):
    shares = {}
    for (winner, loser), share in wins.items():
        shares[winner, loser] = Share(share, share - margin, share + margin)
        shares[loser, winner] = Share(1 - share, 1 - share - margin, 1 - share + margin)
    return Pairwise("side", sorted({name for pair in wins for name in pair}), shares)


def test_a_pecking_order_has_no_circle():
    assert find_circles(combinations("abcde", 2)) == []


def test_a_circle_of_four_is_found_where_no_three_make_one():
    assert find_circles(["bc", "cd", "da", "ab", "ae"]) == [tuple("abcd")]


def test_a_circle_is_named_only_if_each_link_is_sure_allowing_for_the_number_of_pairs():
    wins = {("A", "B"): 0.86, ("B", "C"): 0.9, ("C", "A"): 0.63}
    assert table_of(wins, 0.1).describe_circles() == [
        "They go round in a circle: A beats B in 86 games in 100, B beats C in 90 and C beats A "
        "in 63."
    ]
    # Bonferroni's correction for three pairs stretches a margin of 0.12 to 0.147.
    assert table_of(wins, 0.12).circles == []


def test_the_most_marked_circles_are_named_and_the_others_counted():
    names = "ABCDEFG"
    wins = {(names[at], names[(at + step) % 7]): 0.6 for at in range(7) for step in (1, 2, 3)}
    wins |= dict.fromkeys([("B", "C"), ("C", "F"), ("F", "B")], 0.9)
    *named, rest = table_of(wins, 0.01).describe_circles()
    assert len(named) == 3
    assert "B beats C in 90 games in 100, C beats F in 90 and F beats B in 90" in named[0]
    assert "more circles" in rest
