"""What a player knows, and that nothing hidden reaches a bot."""

from random import Random

import pytest
from librt.vecs import vec
from mypy_extensions import i64
from pilzfest_positions import MOREL, Mushroom, Play, card, deal, dear_cards, position

from simkit.engine.chance import Chance
from simkit.engine.view import View
from simkit.games.pilzfest.table import fork_streams

X, Y, Z = dear_cards("X", "Y", "Z")


def view_of(game):
    view = View(game.game, game.game.appraiser(), game.state, Chance(0))
    view.refresh()
    return view


def samples(game):
    return [Play(game.game, view_of(game).sample(Chance(key)), None) for key in range(40)]


def rival_hand(game):
    """Seat 2's hand as seat 1 sees it: the cards known, and how many are not."""
    rival = game.seen(by=1)["players"][1]
    return rival["hand"], rival["hidden_cards"]


def test_dealt_cards_are_known_only_to_their_holder():
    game = position(hands={1: [MOREL], 2: [X, Y]})
    assert rival_hand(game) == ([], 2)
    assert game.seen(by=1)["players"][0]["hand"] == ["Morel"]
    assert game.seen(by=2)["players"][1]["hand"] == ["X", "Y"]


def test_a_card_drawn_blind_is_secret():
    assert rival_hand(position(to_act=2).do("discover", source="deck")) == ([], 1)
    cep = Mushroom(2, tile=3, card=card("Cep", effect="draw_cards 2"), counter=2)
    game = position(mushrooms=[cep], to_act=2).do("decompose").do("use_effect")
    assert rival_hand(game) == ([], 2)


def test_a_card_taken_from_the_market_is_remembered():
    game = position(hands={2: [X]}, to_act=2).do("discover", "Market A").skip_turns(3)
    assert rival_hand(game) == (["Market A"], 1)
    assert all("Market A" in sample.player(2)["hand"] for sample in samples(game))


def test_a_secret_card_is_public_once_played_or_discarded():
    game = position(hands={2: [MOREL, X, Y, Z]}, spores={6: [2]}, to_act=2)
    game.fruit("Morel", tile=6, paying=[(6, 2)]).do("trade_cards")
    game.do("give_up_card", "X").do("give_up_card", "Y").do("give_up_card", "Z").skip_turns()
    assert game.seen(by=1)["players"][1]["boards"][0]["standing"] == "Morel"
    assert game.seen(by=1)["discards"] == ["X", "Y", "Z"]
    assert all(sample.seen() == game.seen() for sample in samples(game))


def test_playing_one_of_two_copies_does_not_show_that_there_was_a_second():
    game = position(hands={2: [MOREL]}, market=[MOREL], spores={6: [2]}, to_act=2)
    game.do("discover", "Morel").fruit("Morel", tile=6, paying=[(6, 2)])
    assert rival_hand(game) == ([], 1)


def test_a_sample_keeps_what_is_known_and_tries_every_card_that_a_rival_could_hold():
    game = position(hands={1: [MOREL], 2: [X]}, deck=[Y, Z])
    drawn = samples(game)
    assert all(sample.seen(by=1) == game.seen(by=1) for sample in drawn)
    assert {name for sample in drawn for name in sample.player(2)["hand"]} == {"X", "Y", "Z"}


def test_a_sample_has_its_own_tiles_and_wind():
    game = position(mothers=[3, 6], pile="red green yellow")
    tiles = {sample.do("explore").seen()["tile_turned_up"]["colour"] for sample in samples(game)}
    winds = {tuple(sample.do("sporulate").spores()) for sample in samples(game)}
    assert tiles == {"red", "green", "yellow"}
    assert winds == {(3,), (2, 3), (3, 4)}


def test_everyone_remembers_which_cards_were_shuffled_back():
    game = position(hands={2: [MOREL]}, deck=[], discards=[X, Y, Z], to_act=2)
    game.do("discover", source="deck").skip_turns()
    assert rival_hand(game) == ([], 2)
    hands = {tuple(sorted(sample.player(2)["hand"])) for sample in samples(game)}
    assert hands == {("Morel", "X"), ("Morel", "Y"), ("Morel", "Z")}


def shuffled(items, random):
    return vec[i64](random.sample(list(items), len(items)))


def reorder_the_deck(table, secret, random):
    table.cards.deck = shuffled(table.cards.deck, random)
    table.cards.chance = Chance(random.getrandbits(32))


def reorder_the_tiles(table, secret, random):
    table.tiles = shuffled(table.tiles, random)


def reorder_the_automatas_deck(table, secret, random):
    table.automata_deck = shuffled(table.automata_deck, random)


def change_the_wind_and_other_chance(table, secret, random):
    table.streams = fork_streams(Chance(random.getrandbits(32)), table.rules.seats)


def swap_rivals_secret_cards_with_the_deck(table, secret, random):
    deck = table.cards.deck
    for seat, place in secret:
        hand = table.players[seat].hand
        other = random.randrange(len(deck))
        hand[place], deck[other] = deck[other], hand[place]


DISGUISES = [
    reorder_the_deck,
    reorder_the_tiles,
    reorder_the_automatas_deck,
    change_the_wind_and_other_chance,
    swap_rivals_secret_cards_with_the_deck,
]


def secret_cards(game):
    """The seat and place in the hand of each card that a rival did not take from the market."""
    taken = game.events("taken")
    return [
        (seat, place)
        for seat, hand in enumerate(game.each("hand"))
        for place, name in enumerate(hand)
        if seat + 1 != game.seat and (seat + 1, name) not in taken
    ]


def all_a_bot_can_learn(game):
    view = view_of(game)
    sample = view.sample(Chance(7))
    table = sample.table
    learnt = {
        "observation": view.observe(),
        "features": {str(view.describe(code)): view.features(code) for code in view.actions},
        "sample": sample.observe(-1),
        "sample's piles": [list(table.cards.deck), list(table.tiles), list(table.automata_deck)],
        "sample's chance": [
            stream.copy().word()
            for stream in (
                *(table.cards.chance, table.streams.automata, table.streams.ties),
                *table.streams.winds,
            )
        ],
    }
    random = Random(0)
    for _ in range(25):
        if not sample.over:
            sample.apply(random.choice(sample.legal_actions()))
    return learnt | {"sample played on": sample.observe(-1)}


def decisions(players, level, seed):
    """From a brisk random game, decisions that between them offer every kind of move met."""
    game = deal(players, level, seed, rules={"sporulations": 1, "starting_insects": 2})
    random = Random(seed)
    met = set()
    # Until a reshuffle, any secret card could as well be in the deck.
    for step in range(400):
        if game.state.over or game.seen()["deck"] < 8:
            return
        kinds = game.kinds()
        if game.seat <= players and (not kinds <= met or step % 40 == 0):
            met |= kinds
            yield game
        keen = kinds & {"fruit", "decompose"} or kinds - {"swap_market"}
        kind = random.choice(sorted(keen) + ["sporulate"] * 3 * ("sporulate" in keen))
        codes = zip(game.state.legal_actions(), game.moves(), strict=True)
        game.state.apply(random.choice([code for code, move in codes if move.action == kind]))


@pytest.mark.parametrize(("players", "level"), [(2, None), (4, None), (1, "green"), (2, "yellow")])
def test_changing_what_is_hidden_changes_nothing_that_a_bot_can_learn(players, level):
    random = Random(1)
    checked = 0
    for game in decisions(players, level, seed=players):
        expected = all_a_bot_can_learn(game)
        for disguise in DISGUISES:
            twin = game.copy()
            disguise(twin.table, secret_cards(game), random)
            assert all_a_bot_can_learn(twin) == expected, disguise.__name__
        checked += 1
    assert checked >= 8


@pytest.mark.parametrize(
    "effect",
    ["add_spores 2", "clear_tile", "move_rival_mother", "move_rival_mushroom", "explore 2",
     "draw_cards 2"],
)  # fmt: skip
def test_nor_does_anything_hidden_show_while_an_effect_is_used(effect):
    def learnt(secret, deck, pile, seed):
        game = position(
            "red green red green red green",
            mushrooms=[Mushroom(1, 2, card("Cep", effect=effect), counter=2), Mushroom(2, 4)],
            spores={3: [1, 2], 5: [2], 6: [1, 2]},
            hands={1: [card("Blusher", "R G")], 2: [secret]},
            deck=deck,
            pile=pile,
            seed=seed,
        )
        return [
            (view.observe(), [view.features(code) for code in view.actions])
            for view in map(view_of, [game, game.copy().do("decompose")])
        ]

    cheap = card("Cheap", "R", points=8)
    assert learnt(cheap, [X, Y], "red* black", 1) == learnt(Y, [cheap, X], "black red*", 2)
