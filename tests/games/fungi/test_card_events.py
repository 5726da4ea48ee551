"""What the log says happened to each card."""

from collections import Counter

from fungi_positions import ME, RIVAL, Position, Seat, bag, deal, fungi, position, singles

from simkit.engine.log import NOBODY, Log
from simkit.engine.match import NO_BAN
from simkit.engine.simulator import Simulator
from simkit.engine.view import Bot


class AnyAction(Bot):
    def choose(self, view):
        return view.actions[view.chance.below(len(view.actions))]


def whole_game(number, full_log=True):
    game, log = fungi(), Log(full_log)
    state = Simulator(game, [AnyAction(), AnyAction()], [NO_BAN] * 2).play(1, number, 1, log)
    return Position(game, state, log)


def besides_offers(game):
    return Counter(row[1:] for row in game.events() if row[2] != "offered")


def test_dealt_is_each_opening_card_as_it_came_off_the_deck():
    game = fungi()
    met = Counter()
    for number in range(30):
        start = deal(number, game=game)
        assert {step for step, *_ in start.events()} == {0}
        for seat in (ME, RIVAL):
            dealt, drawn = start.logged("dealt", seat), start.logged("drawn", seat)
            gone = bag(f"{dealt['Moon']} Moon, {dealt['Fly Agaric']} Fly Agaric")
            baskets = bag(f"{dealt['Basket']} Basket")
            assert dealt.total() == 3
            assert drawn.total() == dealt["Moon"]
            assert start.hand(seat) == dealt - gone - baskets + drawn
            assert start.logged("discarded", seat) == gone
            assert not start.logged("taken", seat)
            met += dealt
    assert met >= bag("Moon, Fly Agaric, Basket, Pan")


def test_a_short_log_keeps_only_the_dealt_cards():
    for number in range(3):
        dealt = [row for row in whole_game(number).events() if row[2] == "dealt"]
        assert whole_game(number, full_log=False).events() == dealt
        assert len(dealt) == 6


def test_a_card_is_offered_when_the_seat_can_pay_for_it():
    game = position(Seat(sticks=1), forest="Morel, Butter, Cider, Porcini").play("take 1")
    assert game.logged("offered", ME) == bag("Morel, Butter, Cider")
    assert game.logged("offered", RIVAL) == bag("")


def test_a_card_that_does_not_fit_is_not_offered():
    game = position(Seat(singles(8)), forest="Morel, Basket", decay="Cider").play("take 2")
    assert game.logged("offered") == bag("Basket")


def test_a_decay_pile_that_fits_offers_every_copy_in_it():
    game = position(forest="2 Morel", decay="Morel, 2 Moon").play("take 1")
    assert game.logged("offered") == bag("3 Morel, 2 Moon")


def test_a_copy_is_offered_once_to_each_seat_when_it_first_can_be_taken():
    game = position(
        Seat("2 Pan", sticks=1), Seat("Pan"), forest="Morel, Butter, Cider, Morel, Porcini"
    ).play("lay_pan Pan", "lay_pan Pan", "lay_pan Pan")
    assert sorted(row for row in game.events() if row[2] == "offered") == [
        (1, ME, "offered", "Butter"),
        (1, ME, "offered", "Cider"),
        (1, ME, "offered", "Morel"),
        (2, RIVAL, "offered", "Butter"),
        (2, RIVAL, "offered", "Cider"),
        (2, RIVAL, "offered", "Morel"),
        (3, ME, "offered", "Morel"),  # the second copy
        (3, ME, "offered", "Porcini"),
    ]


def test_each_game_in_a_log_makes_its_own_offers():
    game, log = fungi(), Log(True)
    seating = Simulator(game, [AnyAction(), AnyAction()], [NO_BAN] * 2)
    for game_no in (1, 2):
        state = seating.play(1, 0, game_no, log)
    assert Position(game, state, log).events() == whole_game(0).events() * 2


def test_taking_a_card():
    assert besides_offers(position(forest="Morel, Butter").play("take 2")) == {
        (ME, "taken", "Butter"): 1,
        (NOBODY, "decayed", "Morel"): 1,
    }


def test_taking_a_pile_with_a_moon():
    game = position(forest="Pan", decay="2 Morel, Moon, Basket", night_deck="Porcini (night)")
    assert besides_offers(game.play("take_decay")) == {
        (ME, "taken", "Morel"): 2,
        (ME, "taken", "Basket"): 1,
        (ME, "taken", "Moon"): 1,
        (ME, "discarded", "Moon"): 1,
        (ME, "drawn", "Porcini (night)"): 1,
        (NOBODY, "decayed", "Pan"): 1,
    }


def test_cooking_scores_each_card_in_the_dish():
    game = position(Seat("3 Porcini, Porcini (night), Butter, Cider"), forest="Morel")
    game.play("cook Porcini (day cards 2, night cards 1, seasonings Butter)")
    assert besides_offers(game) == {
        (ME, "scored", "Porcini"): 2,
        (ME, "scored", "Porcini (night)"): 1,
        (ME, "scored", "Butter"): 1,
        (NOBODY, "decayed", "Morel"): 1,
    }


def test_a_pan_is_laid_whether_by_itself_or_to_cook_in():
    assert position(Seat("2 Pan")).play("lay_pan Pan").logged("laid") == bag("Pan")
    game = position(Seat("3 Morel, Pan", empty_pans=0), rules={"cook_with_pan_from_hand": True})
    assert game.play("cook Morel (day cards 3, night cards 0)").logged("laid") == bag("Pan")


def test_sold_cards_are_not_also_logged_as_discarded():
    game = position(Seat("3 Porcini, Porcini (night)"), forest="Morel")
    assert besides_offers(game.play("sell Porcini (day cards 2, night cards 1)")) == {
        (ME, "sold", "Porcini"): 2,
        (ME, "sold", "Porcini (night)"): 1,
        (NOBODY, "decayed", "Morel"): 1,
    }


def test_poison_discards_cards_and_then_the_agaric():
    game = position(Seat(f"{singles(4)}, Morel"), forest="Fly Agaric")
    game.play("take 1", "discard Morel", "take 1", "pass")
    assert [row for row in game.events() if row[1] == ME and row[2] != "offered"] == [
        (1, ME, "taken", "Fly Agaric"),
        (2, ME, "discarded", "Morel"),
        (4, ME, "discarded", "Fly Agaric"),
    ]


def test_a_full_decay_pile_is_discarded_by_nobody():
    game = position(decay="3 Morel, Moon").play("take 1")
    assert game.logged("discarded", NOBODY) == bag("3 Morel, Moon")
    assert game.logged("discarded", ME) == bag("")


def test_cards_left_in_the_hands_at_the_end_are_held():
    me, rival = Seat("Morel", baskets=1), Seat("Pan", "Porcini (night)")
    game = position(me, rival, forest="Morel, Butter, Cider", deck="").play("take 1")
    assert game.logged("held", ME) == bag("")
    game.play("take 1")
    assert game.logged("held", ME) == bag("2 Morel")
    assert game.logged("held", RIVAL) == bag("Pan, Porcini (night), Cider")


def test_in_a_whole_game_every_card_that_enters_a_hand_is_accounted_for():
    for number in range(5):
        game = whole_game(number)
        copies = Counter({card.name: card.copies for card in game.game.cards()})
        for seat in (ME, RIVAL):
            came, went = (
                Counter(card for _, who, what, card in game.events() if who == seat and what in way)
                for way in (
                    ("dealt", "taken", "drawn"),
                    ("laid", "scored", "sold", "discarded", "held"),
                )
            )
            assert came >= went
            assert set(came - went) <= {"Basket", "Fly Agaric"}  # these stay in the display
            assert game.logged("taken", seat) <= game.logged("offered", seat) <= copies
