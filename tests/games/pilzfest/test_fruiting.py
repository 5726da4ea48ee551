from itertools import combinations, permutations
from random import Random

import pytest
from pilzfest_positions import MOREL, Mushroom, adjacent, card, orders, position, walk


def can_pay(cost, colours):
    """With one own spore on each of a row of tiles."""
    spores = {tile: [1] for tile in range(1, len(colours.split()) + 1)}
    game = position(f"{colours} red", spores=spores, hands={1: [card("Cep", cost)]})
    return "fruit" in game.kinds()


@pytest.mark.parametrize(
    ("cost", "colours", "payable"),
    [
        ("R G B Y", "yellow brown green red", True),
        ("R", "green", False),
        ("B G G", "brown green", False),
        ("B G G", "brown brown green", False),
        ("R G B Y", "black black black black", True),
        ("R G", "black", False),
        ("R/Y", "red", True),
        ("R/Y", "yellow", True),
        ("R/Y", "black", True),
        ("R/Y", "green brown", False),
        ("R/Y R", "red yellow", True),
        ("R/Y R", "yellow yellow", False),
        ("R/Y R/G", "red brown", False),
    ],
)
def test_each_symbol_takes_a_spore_on_its_colour_or_on_black(cost, colours, payable):
    assert can_pay(cost, colours) == payable


def test_fruiting_is_asked_as_card_then_board_then_tile_then_spores():
    cep = card("Cep", "R G", points=5)
    game = position("red green red", hands={1: [cep]}, spores={1: [2], 2: [1]}, insects={1: 1})
    assert game.do("fruit", "Cep").kinds() == {"choose_board"}
    assert game.do("choose_board", "Cep", board=4).kinds() == {"choose_tile"}
    game.do("choose_tile", "Cep", tile=2)
    assert list(map(str, game.moves())) == ["pay_spore Cep (tile 2, owner 1)"]
    game.do("pay_spore")
    assert list(map(str, game.moves())) == ["pay_spore Cep (tile 1, owner 2)"]
    game.do("pay_spore")
    assert game.mushrooms() == {2: 1}
    assert (game.board(1, 4)["standing"], game.board(1, 4)["counter"]) == ("Cep", 0)
    assert (game.player(1)["hand"], game.each("score")) == ([], [5, 0])
    assert game.events("scored") == [(1, "Cep")]
    assert game.seen()["actions_left"] == 1


def test_one_tile_pays_several_symbols_and_the_payer_chooses_whose_spores():
    game = position(hands={1: [card("Cep", "R R R")]}, spores={1: [1, 1, 2, 2]})
    assert game.each("spores") == [28, 28]
    game.fruit("Cep", tile=1, paying=[(1, 2), (1, 1), (1, 2)])
    assert game.spores() == {1: [1]}
    assert game.each("spores") == [29, 30]


def test_the_network_is_taken_as_it_stood_before_paying():
    game = position(hands={1: [card("Cep", "R R R")]}, spores={2: [1], 3: [1], 4: [1]})
    game.fruit("Cep", tile=2, paying=[(2, 1), (3, 1), (4, 1)])
    assert (game.spores(), game.mushrooms()) == ({}, {2: 1})


def test_the_new_mushroom_does_not_give_control_until_it_is_paid_for():
    game = position(hands={1: [card("Cep", "R R")]}, spores={3: [1, 1, 2]})
    game.fruit("Cep", tile=3, paying=[(3, 1)])
    assert game.offered("pay_spore", "owner") == [1]


def test_the_piece_goes_on_a_tile_that_is_paid_from_and_holds_no_mushroom():
    game = position(
        "red red green red red red",
        hands={1: [MOREL]},
        mushrooms=[Mushroom(1, tile=4)],
        spores={2: [1], 3: [1], 4: [1], 5: [1]},
    )
    game.do("fruit").do("choose_board", board=2)
    assert game.offered("choose_tile", "tile") == [2, 5]


def test_a_payment_with_no_tile_for_the_piece_is_illegal():
    setting = {"hands": {1: [MOREL]}, "mushrooms": [Mushroom(1, tile=2)]}
    assert "fruit" not in position(spores={2: [1, 1]}, **setting).kinds()
    assert "fruit" not in position("red red green red", spores={2: [1], 3: [1]}, **setting).kinds()


def test_any_board_whose_piece_is_free_will_do_even_with_a_card_under_it():
    standing = [Mushroom(1, tile=3, board=2), Mushroom(1, tile=4, board=5)]
    game = position(hands={1: [MOREL]}, spores={1: [1]}, mushrooms=standing, under={1: [1]})
    assert game.do("fruit").offered("choose_board", "board") == [1, 3, 4]


def test_with_all_pieces_on_the_field_there_is_no_fruiting():
    standing = [Mushroom(1, tile=board + 1, board=board) for board in range(1, 6)]
    assert "fruit" not in position(hands={1: [MOREL]}, spores={1: [1]}, mushrooms=standing).kinds()


def test_a_player_fruits_only_from_the_hand():
    assert "fruit" not in position(market=[MOREL], hands={2: [MOREL]}, spores={1: [1]}).kinds()


def test_copies_of_a_card_in_the_hand_are_one_choice():
    game = position(hands={1: [MOREL, MOREL]}, spores={1: [1]})
    assert game.fruit("Morel", tile=1, paying=[(1, 1)]).player(1)["hand"] == ["Morel"]


def random_setting(random, seat, rival_spores_cut):
    """A small field of three seats, with most of its spores belonging to one."""
    places = [(0, 1)]
    while len(places) < 8:
        if (place := random.choice(adjacent(random.choice(places)))) not in places:
            places.append(place)
    tiles = range(1, 9)
    spores = {}
    for tile in random.choices(tiles, k=random.randint(6, 14)):
        spores.setdefault(tile, []).append(random.choice([seat, seat, seat, 1, 2, 3]))
    return {
        "tiles": " ".join(random.choices(["red", "red", "green", "green", "yellow", "black"], k=8)),
        "places": places,
        "mothers": random.sample(tiles, 3),
        "mushrooms": [
            Mushroom(random.choice([seat, 2]), tile, board=board)
            for board, tile in enumerate(random.sample(tiles, random.randint(0, 3)), 2)
        ],
        "spores": spores,
        "rules": {
            "network_needs_piece": random.random() < 0.3,
            "rival_spores_cut_network": rival_spores_cut,
        },
    }


def random_cost(random):
    symbols = ["red", "red", "green", "yellow", "red/green", "red/yellow", "green/brown"]
    return random.choices(symbols, k=random.randint(1, 4))


def legal_payments(setting, seat, symbols, owed):
    """Every (tile for the piece, spores paid), by trying every handful of spores."""
    colours = dict(enumerate(setting["tiles"].split(), 1))
    mushrooms = {each.tile: each.seat for each in setting["mushrooms"]}
    control = mushrooms | {tile: owner for owner, tile in enumerate(setting["mothers"], 1)}
    spendable = [
        (tile, owner)
        for tile, owners in setting["spores"].items()
        for owner in owners
        if control.get(tile, owner) == seat
    ]
    own = {tile for tile, _ in spendable} | {tile for tile in control if control[tile] == seat}
    cut_off = set()
    if setting["rules"]["rival_spores_cut_network"]:
        cut_off = {tile for tile in own - control.keys() if set(setting["spores"][tile]) != {seat}}
    own_at = {setting["places"][tile - 1]: tile for tile in own - cut_off}
    found = set()
    for spores in set(combinations(sorted(spendable), owed)):
        paid_from = [tile for tile, _ in spores]
        if paid_from[0] in cut_off:
            network = {paid_from[0]}
        else:
            network = {own_at[place] for place in walk(setting["places"][paid_from[0] - 1], own_at)}
        has_piece = not network.isdisjoint(control)
        matches = any(
            all(
                colours[tile] in ("black", *symbol.split("/"))
                for tile, symbol in zip(paid_from, some, strict=True)
            )
            for some in permutations(symbols, owed)
        )
        may_pay = has_piece or not setting["rules"]["network_needs_piece"]
        if matches and may_pay and network.issuperset(paid_from):
            found |= {(tile, spores) for tile in paid_from if tile not in mushrooms}
    return found


def spores_gone(before, after):
    left = [(tile, owner) for tile, owners in before.items() for owner in owners]
    for tile, owners in after.items():
        for owner in owners:
            left.remove((tile, owner))
    return tuple(sorted(left))


def outcomes(game, before, path=(), tried=None):
    """Follow every step that is offered, and give where the piece went and what was paid."""
    tried = set() if tried is None else tried
    codes = game.state.legal_actions()
    assert game.kinds() in ({"choose_tile"}, {"pay_spore"}), "a step led to a dead end"
    assert len(set(codes)) == len(codes)
    found = set()
    for code in codes:
        if (longer := tuple(sorted([*path, code]))) in tried:
            continue
        tried.add(longer)
        twin = game.copy()
        twin.state.apply(code)
        if twin.board(1)["standing"]:
            (site,) = twin.mushrooms().keys() - game.mushrooms().keys()
            found.add((site, spores_gone(before, twin.spores())))
        else:
            found |= outcomes(twin, before, longer, tried)
    return found


@pytest.mark.parametrize("rival_spores_cut", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_the_steps_lead_to_every_legal_payment_and_to_nothing_else(seed, rival_spores_cut):
    random = Random(seed)
    payable = []
    for _ in range(20):
        setting = random_setting(random, seat=1, rival_spores_cut=rival_spores_cut)
        costs = {name: random_cost(random) for name in ("A", "B", "C")}
        hand = [card(name, " ".join(cost)) for name, cost in costs.items()]
        game = position(hands={1: hand}, **setting)
        for name, cost in costs.items():
            expected = legal_payments(setting, 1, cost, len(cost))
            assert (name in game.offered("fruit", "card")) == bool(expected), (setting, cost)
            if expected:
                begun = game.copy().do("fruit", name).do("choose_board", board=1)
                assert outcomes(begun, game.spores()) == expected, (setting, cost)
            payable.append(bool(expected))
    assert 10 < sum(payable) < 55


@pytest.mark.parametrize("rival_spores_cut", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_the_automata_pays_with_fewest_of_its_own_spores_and_then_fewest_on_black(
    seed, rival_spores_cut
):
    random = Random(seed)
    for _ in range(40):
        setting = random_setting(random, seat=3, rival_spores_cut=rival_spores_cut)
        cost, discount = random_cost(random), random.randint(0, 2)
        market = [card("Cep", " ".join(cost))]
        game = position(market=market, automata=[orders(discount=discount)], to_act=3, **setting)
        legal = legal_payments(setting, 3, cost, max(len(cost) - discount, 1))
        moves = game.automata_turn()
        assert (moves[1].action == "fruit") == bool(legal), (setting, cost)
        if legal:
            black = [colour == "black" for colour in setting["tiles"].split()]
            grudge = {
                spores: (sum(it == 3 for _, it in spores), sum(black[at - 1] for at, _ in spores))
                for _, spores in legal
            }
            paid = spores_gone(setting["spores"], game.spores())
            assert (moves[3].details["tile"], paid) in legal
            assert grudge[paid] == min(grudge.values()), (setting, cost)
