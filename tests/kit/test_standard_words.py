"""Card text in the standard words, on cards of other kinds than a deck-builder's."""

import re
from pathlib import Path
from random import Random

import any_effects
import pytest
from boroughs.game import Boroughs, Card, Table
from card_text import card_text
from hypothesis import given, settings, strategies as st
from own_words.cards import LANGUAGE as OWN_WORDS
from standard_games import DuelCard, DuelTable, Position, duel_with

import simkit
from simkit import kit
from simkit.engine.rule_set import Lever
from simkit.errors import BadInput, GameMistake
from simkit.kit.conformance import Conformance
from simkit.kit.effects import Count, Step, Trigger
from simkit.kit.standard.forms import FORMS
from simkit.kit.standard.playing import MOST_ROUNDS

DUEL = duel_with().sheets["cards"].language
BOROUGHS = Boroughs.sheets["cards"].language


def creature(effect):
    return DuelCard(name="New", kind="creature", attack=1, health=1, effect=effect)


def duel(*cards, hand="New", field="", rival_hand="", rival_field="Wolf Bear", players=2, **game):
    at = Position(duel_with(*cards, **game), players)
    at.lay(0, hand=hand, field=field, deck="Wolf Bear Spark Wolf Bear")
    return at.lay(1, hand=rival_hand, field=rival_field, deck="Spark Spark")


def stats(at, seat):
    value_of = at.table.value_of
    return sorted(
        (each.name, value_of(each, "attack"), each.damage) for each in at.table.field[seat]
    )


def boroughs_with(*cards):
    rows = [
        Card(name=f"New{n or ''}", kind="action", cost=1, count=10, effect=text)
        for n, text in enumerate(cards)
    ]
    return type("More", (Boroughs,), {"card_sheet": [*Boroughs.card_sheet, *rows]})


def test_damage_goes_to_a_creature_or_a_player_and_kills():
    at = duel(hand="Spark Spark Spark").make("play Spark")
    assert at.moves() == {
        "target (target seat 1)",
        "target (target seat 2)",
        *(f"target {name} (target in seat 2's field)" for name in ("Wolf", "Bear")),
    }
    at.make("target Wolf", "play Spark", "target Bear", "play Spark", "target (target seat 2)")
    assert (stats(at, 1), at.names("graveyard", 1), at.table.life) == (
        [("Bear", 3, 2)],
        ["Wolf"],
        [10, 8],
    )
    assert at.names("graveyard") == ["Spark"] * 3


@pytest.mark.parametrize(
    ("text", "answers", "own", "theirs", "life"),
    [
        ("Destroy all creatures.", [], "", "", [10, 10]),
        ("Destroy target creature with attack 3 or more.", [], "Wolf", "Wolf", [10, 10]),
        ("Deal 2 damage to all enemy creatures.", [], "Wolf", "Bear", [10, 10]),
        ("Deal 2 damage to each creature and each player.", [], "", "Bear", [8, 8]),
        ("Each opponent sacrifices a creature.", ["destroy Wolf"], "Wolf", "Bear", [10, 10]),
        ("Gain control of a Bear.", [], "Bear Wolf", "Wolf", [10, 10]),
        ("Create 2 Wolf tokens.", [], "Wolf Wolf Wolf", "Bear Wolf", [10, 10]),
        ("Return a Bear to its owner's hand.", [], "Wolf", "Wolf", [10, 10]),
        (
            "Exile target Bear. Its owner gains life equal to its health.",
            [],
            "Wolf",
            "Wolf",
            [10, 14],
        ),
        (
            "Deal 2 damage to a rival for each beast in any player's field",
            [],
            "Wolf",
            "Bear Wolf",
            [10, 4],
        ),
        ("You may sacrifice a creature to gain 3 life.", ["destroy"], "", "Bear Wolf", [13, 10]),
        (
            "You may pay 9 mana to gain 3 life. Otherwise lose 1 life",
            [],
            "Wolf",
            "Bear Wolf",
            [9, 10],
        ),
        ("Each rival loses 2 life unless they pay 1 mana.", ["done"], "Wolf", "Bear Wolf", [10, 8]),
        (
            "Each rival loses 2 life unless they pay 1 mana.",
            ["accept"],
            "Wolf",
            "Bear Wolf",
            [10, 10],
        ),
        (
            "Choose one: gain 1 life; gain 2 life; or lose 3 life",
            ["choose (option gain 2"],
            "Wolf",
            "Bear Wolf",
            [12, 10],
        ),
        ("If a rival has more creatures than you, +4 life", [], "Wolf", "Bear Wolf", [14, 10]),
        ("If you control a Bear, +4 life. Otherwise, +1 life.", [], "Wolf", "Bear Wolf", [11, 10]),
        ("Give a Bear -1/-4.", [], "Wolf", "Wolf", [10, 10]),
        ("Deal 1 damage to a Bear. Destroy all damaged creatures.", [], "Wolf", "Wolf", [10, 10]),
        ("Mill 2 cards. +1 life per creature discarded.", [], "Wolf", "Bear Wolf", [12, 10]),
        (
            "Name a card. Reveal the top card. If it is the named card, +5 life.",
            ["choose Wolf"],
            "Wolf",
            "Bear Wolf",
            [15, 10],
        ),
        ("Lose 1 life and 1 mana, then life 3", [], "Wolf", "Bear Wolf", [12, 10]),
    ],
)
def test_a_spell_does_what_it_says(text, answers, own, theirs, life):
    at = duel(text, field="Wolf").make("play New", *answers)
    assert (at.names("field"), at.names("field", 1), at.table.life) == (
        own.split(),
        theirs.split(),
        life,
    )
    assert (at.table.seat, "rest" in at.moves()) == (0, True)


@pytest.mark.parametrize(
    ("text", "answers", "mana"),
    [
        ("Steal 2 mana from a rival.", ["target (target seat 2)"], [4, 0, 3]),
        ("Take 2 mana from each rival.", [], [6, 0, 1]),
        ("Choose a rival. Steal 1 mana from that player.", ["target (target seat 3)"], [4, 1, 2]),
        ("You may steal 2 mana from each rival.", ["done"], [3, 1, 3]),
        ("Lose all your mana.", [], [0, 1, 3]),
        ("Each rival loses all their mana.", [], [3, 0, 0]),
        ("Repeat 3 times: you may pay 1 mana to draw a card.", ["accept"] * 3, [0, 1, 3]),
    ],
)
def test_a_counter_is_stolen_or_lost_only_as_far_as_it_goes(text, answers, mana):
    at = duel(text, players=3)
    at.table.mana[1] = 1
    assert at.make("play New", *answers).table.mana == mana


def test_what_is_for_you_happens_once_however_many_rivals_there_are():
    at = duel("Each rival loses 2 life, and you gain 2 life.", players=3).make("play New")
    assert at.table.life == [12, 8, 8]


def test_an_aura_holds_while_its_card_is_in_play():
    lord = creature("Your other creatures get +1/+1. Your spells cost 1 less.")
    at = duel(lord, hand="Spark Spark", field="New Wolf").make(
        "play Spark", "target Wolf (target in seat 1"
    )
    assert (stats(at, 0), stats(at, 1)[1]) == ([("New", 1, 0), ("Wolf", 3, 2)], ("Wolf", 2, 0))
    assert (at.table.mana[0], at.table.value_of("Spark", "cost", 1)) == (3, 1)
    at.make("play Spark", "target New")
    assert (at.names("graveyard"), at.table.value_of("Spark", "cost")) == (
        ["New", "Spark", "Spark", "Wolf"],
        1,
    )


def test_a_boost_can_end_with_the_turn():
    at = duel(
        "Your creatures get +2 attack until end of turn. Give a Wolf +1 attack.",
        field="Wolf",
        rival_field="",
    )
    assert stats(at.make("play New"), 0) == [("Wolf", 5, 0)]
    assert stats(at.make("rest"), 0) == [("Wolf", 3, 0)]


@pytest.mark.parametrize(
    ("answers", "wolves", "mana"),
    [
        (["done"], ["Wolf"], [2, 3]),
        (["reply", "done"], [], [2, 1]),
        (["reply", "reply"], ["Wolf"], [0, 1]),
    ],
)
def test_a_reply_cancels_a_card_and_can_be_cancelled(answers, wolves, mana):
    veto = DuelCard(name="New", cost=2, effect="Counter target card.")
    at = duel(veto, hand="Wolf New", rival_hand="New").make("play Wolf")
    assert (at.table.seat, at.table.observe(1)["the question"]["reason"]) == (1, "Wolf")
    at.make(*answers)
    assert (at.names("field"), at.table.mana, at.table.seat) == (wolves, mana, 0)


def test_a_reply_that_cannot_be_paid_for_is_not_offered():
    veto = DuelCard(name="New", cost=4, effect="Counter target creature.")
    assert duel(veto, hand="Wolf", rival_hand="New").make("play Wolf").table.seat == 0


@pytest.mark.parametrize(
    ("text", "moves", "life"),
    [
        ("Whenever a rival plays a spell, +1 life.", ["rest", "play Spark", "target Bear"], 11),
        ("Whenever a rival plays a creature, +1 life.", ["rest", "play Spark", "target Bear"], 10),
        ("Last words: +2 life.", ["rest", "play Spark", "target New"], 12),
        ("Whenever an enemy creature dies, +3 life.", ["play Spark", "target Wolf"], 13),
        ("Whenever a creature you control dies, +3 life.", ["play Spark", "target Wolf"], 10),
        ("When this attacks, +4 life.", ["attack New"], 14),
        ("At the start of your turn, +1 life.", ["rest", "rest", "rest"], 11),
        ("At the end of each turn, +1 life.", ["rest", "rest", "rest"], 13),
        (
            "Whenever you take damage, gain that much life.",
            ["play Spark", "target (target seat 1"],
            10,
        ),
    ],
)
def test_a_trigger_goes_off_when_it_says(text, moves, life):
    at = duel(creature(text), hand="Spark", field="New", rival_hand="Spark").make(*moves)
    assert at.table.life[0] == life


def test_a_trigger_on_a_move_means_the_copy_that_was_moved():
    at = Position(boroughs_with("When you buy this, put it onto your deck."), kingdom="New")
    at.lay(0, hand="New Florin").table.buys = 2
    at.make("buy New")
    assert (at.table.deck[0].top, at.table.supply.count("New"), at.names("hand")) == (
        "New",
        9,
        ["Florin", "New"],
    )


@pytest.mark.parametrize(
    "text",
    [
        "Whenever you gain life, gain 1 life.",
        "Whenever you gain life, (gain 1 life) twice",
        "Whenever you gain life, repeat until you have 0 life: +1 life",
    ],
)
def test_what_could_go_on_for_ever_stops(text):
    at = duel(creature(text), "+1 life", hand="New2", field="New New").make("play New2")
    assert 11 < at.table.life[0] <= 11 + MOST_ROUNDS
    assert "rest" in at.moves()


def test_a_card_that_plays_itself_again_stops():
    at = duel("+1 coin. Play this.").make("play New")
    assert at.table.coins[0] == 1 + MOST_ROUNDS


@pytest.mark.parametrize(("guess", "out"), [("Bear", [0, 1, 0]), ("Wolf", [0, 0, 0])])
def test_a_guess_knocks_a_player_out(guess, out):
    text = "Choose a rival and name a creature. If they have it, knock them out."
    at = duel(text, rival_hand="Bear", players=3).make("play New", "target (target seat 2)")
    assert at.moves() == {"choose Wolf", "choose Bear"}
    assert at.make(f"choose {guess}").table.out == out


def test_a_protected_player_cannot_be_picked():
    guard = creature("Whenever a rival plays a card, you are unaffected by it.")
    at = duel(
        guard,
        "A rival discards their hand.",
        hand="New2",
        rival_field="New",
        rival_hand="Bear",
        players=3,
    )
    assert [len(hand) for hand in at.make("play New2").table.hand] == [0, 1, 0]


def test_only_those_who_look_or_swap_learn_a_hand():
    for text in ("Look at a rival's hand.", "Swap hands with a rival."):
        at = duel(text, hand="New Wolf", rival_hand="Bear", players=3)
        table = at.make("play New", "target (target seat 2)").table
        assert ["Bear"] in table.observe(0)["hand"]
        assert table.observe(2)["hand"][:2] == [["?"], ["?"]]


def test_cards_that_are_looked_at_go_back_in_the_order_picked_and_stay_secret():
    at = duel("Look at the top 3 cards of your deck, and put them back in any order.")
    assert at.make("play New").table.observe(1)["shown"][0] == ["?"] * 3
    table = at.make("put Wolf", "put Bear", "put Spark").table
    assert table.observe(0)["deck"][0][2:] == ["Wolf", "Bear", "Spark"]
    assert table.observe(1)["deck"][0] == ["?"] * 5


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Worth 2 points.", 6),
        ("As a set: 5 points per 2 copies.", 5),
        ("As a set: if you have the most copies, 6 points.", 6),
        ("As a set: if you have the most Ducats, 6 points. Otherwise -1 point.", -1),
        ("At end: 1 point per different treasure", 6),
    ],
)
def test_a_scoring_card(text, points):
    at = Position(boroughs_with(text)).lay(0, hand="New New New", deck="Penny Ducat Ducat")
    assert at.lay(1, hand="New New", deck="Ducat Ducat").table.score(0) == points


def test_a_game_adds_words_and_moments_and_does_text_from_python():
    class Dawning(DuelTable):
        @kit.move
        def rest(self):
            self.fire("at dawn")
            self.do("discard a card")
            self.do("gain life equal to the number of cards in your hand")
            self.later(self.end_turn)

    words = [
        Trigger("at dawn", "at dawn"),
        Step(
            "hoard",
            "hoard {n} coin{s}",
            9,
            lambda table, seat, n: table.do(f"+{2 * n} coins", seat=seat),
        ),
        Count("moons", "moon{s}", lambda table, seat: 3),
    ]
    at = duel(
        creature("At dawn, hoard 1 per moon"),
        hand="Wolf Bear",
        field="New",
        table=Dawning,
        words=words,
    )
    at.make("rest", "discard Wolf")
    assert (at.table.coins, at.table.life, at.table.seat) == ([6, 0], [11, 10], 1)
    with pytest.raises(GameMistake, match="Did you mean 'at dawn'"):
        at.table.fire("at down")
    with pytest.raises(
        GameMistake, match=r"in 'drwa 2': unknown step 'drwa'\. Did you mean 'draw'"
    ):
        at.table.do("drwa 2")


def test_a_zone_of_another_name_is_mapped_in_one_line():
    class Crypts(DuelTable):
        NAMES = {"discards": "crypt", "$": "mana"}
        crypt = kit.pile(per_seat=True)

    at = duel("+$2", table=Crypts).make("play New")
    assert (at.names("crypt"), at.table.mana[0]) == (["New"], 5)
    Crypts.NAMES = {"discards": "cript"}
    with pytest.raises(GameMistake, match="Did you mean 'crypt'"):
        duel_with(table=Crypts)


@pytest.mark.parametrize(
    ("text", "hand", "best"),
    [
        ("Deal 2 damage to a creature.", "", "target Wolf (target in seat 2's field)"),
        ("Deal 10 damage to any target.", "", "target (target seat 2)"),
        ("Destroy a creature.", "", "destroy Bear (card in seat 2's field)"),
        ("Give a creature +1/+1.", "", "target Wolf (target in seat 1's field)"),
        ("A player draws 2 cards.", "", "target (target seat 1)"),
        ("A player discards 2 cards.", "", "target (target seat 2)"),
        ("+1 life or draw 2 cards", "", "choose (option draw 2 cards)"),
    ],
)
def test_the_usual_choice_helps_oneself_and_harms_rivals(text, hand, best):
    values = duel(text, field="Wolf").make("play New").features("usual_choice")
    assert max(values, key=values.get) == best


def test_a_cards_usual_amounts_are_features():
    at = Position(Boroughs).lay(0, hand="Arcade Scribe Hag")
    for name, amounts in {"effect_draw": [1, 3, 2], "effect_actions": [1, 0, 0]}.items():
        assert [
            at.features(name)[f"play {card}"] for card in ("Arcade", "Scribe", "Hag")
        ] == amounts
    worths = at.features("card_worth")
    assert worths["play Hag"] > worths["play Scribe"] == 3


@pytest.mark.parametrize(
    "typed",
    [
        "+2 Cards, +1 Action, +$2",
        "+2 cards +1 action +2 coins",
        "Draw two cards.\nGain an action and 2 coins.",
        "draw 2 + actions 1 + coins 2",
        "\u2022 DRAW 2 CARDS \u2022 +1 Actions \u2022 + $ 2",
        "draw_cards 2; gain_actions 1; Coins: +2",
        '"You draw 2 cards, then get 1 more action & 2 money!"',
    ],
)
def test_card_text_is_read_however_it_is_typed(typed):
    sentence = "When you play it, draw 2 cards, then gain 1 action, then gain 2 coins."
    assert BOROUGHS.read(typed).sentences == sentence


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("drwa 2 cards", "unknown step 'drwa'. Did you mean 'draw'"),
        ("+2 Coinz", "unknown counter 'Coinz'. Did you mean 'coins'"),
        ("Trash a card from your hnad.", "unknown zone 'hnad'. Did you mean 'hand'"),
        ("Gain a card with cots 3.", "unknown column 'cots'. Did you mean 'cost'"),
        ("When you by this, +1 Card", "unknown trigger 'by'. Did you mean 'buy'"),
        ("Discard it.", "'it' refers to nothing"),
        ("They draw a card.", "'They' refers to nothing"),
        ("Discard the rest.", "'rest' refers to nothing"),
        ("If you do, +1 Card.", "'do' refers to nothing"),
        ("Deal 2 damage to a rival.", "needs a counter called life"),
        ("Knock out a rival.", r"kit.knock_outs\(\)"),
        ("+1 Card, +1 Buy or +$1", "a comma before 'or' could be misread"),
        ("Worth +1 Card", "Only points can be scored"),
        ("When you gain this, cancel it", "needs a trigger such as"),
        ("+1 Buy and cards cost 1 less", "a sentence of its own"),
        ("You may pay up to 3 coins.", "cannot pick how much to pay"),
        ("Pay any number of coins.", "cannot pick how much to pay"),
        ("Each rival steals 1 coin from you.", "only you can steal"),
        ("At the start of each round, +1 Card", "a Trigger of its own"),
        ("Draw 0 cards", "an amount from 1 to 100"),
        ("Draw 1.5 cards", "must be a whole number"),
        ("(" * 400 + "+1 Card", "at most 30 deep"),
        ("+1 Card " * 21, "at most 20 steps"),
    ],
)
def test_bad_text_is_refused_at_the_word(text, message):
    with pytest.raises(BadInput, match=message):
        BOROUGHS.read(text)


def test_your_step_after_a_rivals_is_read_back_as_yours():
    effect = DUEL.read("Choose a rival. They lose 2 mana. Gain 2 mana.")
    assert effect.sentences.endswith("they lose 2 mana, then you gain 2 mana.")


def test_a_move_is_not_taken_for_a_misspelt_step():
    with pytest.raises(BadInput, match="'rest' is a move"):
        DUEL.read("You may rest.")


def test_a_word_that_no_card_has_is_named_with_its_cell(cli):
    simkit.init("mine", like="deck-builder")
    head = "name,count,cost,effect\n"
    Path("more.csv").write_text(
        f"{head}Moon Gem,4,3,\nMiner,4,3,Gain a Moon Gem.\nDud,4,3,Gain a Florn"
    )
    message = "row 4: effect of Dud: no card, kind of card or counter is called 'Florn'. Did you "
    message += "mean 'Florin'?"
    for command in (
        ["check", "more.csv", "--expansion", "--game", "mine"],
        ["run", "mine", "--add-cards", "more.csv"],
    ):
        done = cli(*command)
        assert message in " ".join((done.out + done.err).split())
        assert "Miner:" not in done.err
    with Path("mine/cards.csv").open("a") as sheet:
        sheet.write("Dud,4,3,0,0,Discard a card from your hnad\n")
    assert "cards.csv: row 12: effect of Dud: unknown zone 'hnad'" in " ".join(
        cli("run", "mine").err.split()
    )


def test_the_starter_reads_notation_as_it_is_printed(cli):
    simkit.init("mine", like="deck-builder")
    rows = [
        'Green,4,3,"+1 Card, +2 Actions"',
        "Feast,4,5,+2 Actions +1 Buy +2 Coins",
        "Monk,4,4,Gain 2 coins and 1 buy.",
    ]
    Path("more.csv").write_text("\n".join(["name,count,cost,effect", *rows]))
    said = " ".join(cli("check", "more.csv", "--expansion", "--game", "mine").out.split())
    assert "When you play it, gain 2 actions, then gain 1 buy, then gain 2 coins." in said
    assert "Trash this." in cli("list", "effects", "mine").out


@pytest.mark.parametrize(
    ("text", "amount", "edited"),
    [
        ("+1 Card, +2 Actions", 2, "+2 Cards, +2 Actions"),
        ("Discard 2 cards. +3 Coins", 1, "Discard 2 cards. +1 Coin"),
        (
            "Each rival draws 1 card. Trash up to four cards.",
            3,
            "Each rival draws 1 card. Trash up to 3 cards.",
        ),
        ("If you have 3 coins, draw a card.", 2, "If you have 3 coins, draw 2 cards."),
    ],
)
def test_a_lever_changes_the_first_amount_that_helps_and_keeps_the_wording(text, amount, edited):
    card = Boroughs.sheets["cards"](name="New", effect=text)
    changed = card.with_amount("effect", amount)
    assert (changed.effect, changed.amount_in("effect")) == (edited, amount)
    assert changed.is_as_good(card, Lever("effect", 1, 9)) == (amount > card.amount_in("effect"))


def test_what_a_game_with_its_own_words_writes_means_the_same_in_the_standard_words():
    rng = Random(0)
    for _ in range(60):
        text = any_effects.effect(rng, OWN_WORDS)
        old, new = (
            [
                (each.step.name, each.amount, each.every, bool(each.per))
                for each in words.read(text).steps
            ]
            for words in (OWN_WORDS, BOROUGHS)
        )
        assert old == new, text


def test_a_game_that_is_made_in_memory_is_played_replayed_and_told_in_words(cli):
    game = duel_with("Choose one: +1 life, or draw a card.", "You may pay 1 mana to draw a card.")
    assert "target Wolf" in simkit.run(game, "random", games=4, jobs=1).replay(1)
    at = duel(game.card_sheet[-2].effect).make("play New")
    narrator, seen = at.game.narrator(0), at.table.observe(0)
    phrases = [narrator.phrase(at.game.describe(code), seen) for code in at.table.legal_actions()]
    assert phrases == ['choose "gain 1 life"', 'choose "draw 1 card"']
    at = duel(hand="Spark").make("play Spark")
    assert narrator.prompt(at.table.observe(0)).startswith("You must target, for Spark. When you")


def test_the_steps_and_forms_are_traits():
    assert BOROUGHS.read("Discard a card. +$2. Each rival gains a Blight.").traits == {
        "effect": {"coins": 1, "rival_gain": 1},
        "drawback": {"discard": 1},
        "part of an effect": {"a repeat": 1},
    }


def test_every_form_in_the_help_is_understood_by_some_game():
    assert set(FORMS) <= {*DUEL.help(), *BOROUGHS.help()}


WORDS = sorted(
    {word for text in FORMS for word in text.replace(".", " .").replace(",", " ,").split()}
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.sampled_from(FORMS),
    st.lists(
        st.tuples(
            st.integers(0, 12), st.integers(0, 2), st.sampled_from(WORDS) | st.text(max_size=3)
        ),
        max_size=3,
    ),
)
def test_any_text_gives_an_effect_or_a_clear_error(text, slips):
    words = text.split()
    for place, dropped, word in slips:
        words[place : place + dropped] = [word]
    for language in (DUEL, BOROUGHS):
        try:
            effect = language.read(" ".join(words))
        except BadInput as error:
            assert str(error).endswith((".", "?"))  # noqa: PT017
        else:
            assert "{" not in effect.sentences or "{" in effect.text
            assert language.read(effect.text) == effect


@pytest.mark.parametrize("seed", range(3))
def test_random_duels_lose_nothing_leak_nothing_and_end(seed):
    rng = Random(seed)
    texts = [card_text(rng, DUEL, ["creature", "spell", "Wolf"], ["attack"]) for _ in range(12)]
    cards = [
        DuelCard(name=f"C{n}", kind="creature", attack=1, health=2, effect=text) if n % 2 else text
        for n, text in enumerate(texts)
    ]
    game = Position(duel_with(*cards), players=2 + seed % 2).game
    assert Conformance(game, game.party, thorough_every=8).check(2) == {}


@pytest.mark.parametrize("seed", range(2))
def test_random_deck_builders_lose_nothing_leak_nothing_and_end(seed):
    class Short(Table):
        def set_up(self):
            super().set_up()
            for hand in self.hand:
                for card in self.kingdom:
                    hand.add(card)

        @kit.move
        def clean_up(self):
            super().clean_up()
            self.actions = 5
            self.over = self.over or self.turn > 8

    rng = Random(seed)
    texts = [card_text(rng, BOROUGHS, ["action", "treasure", "Penny"], ["buy"]) for _ in range(10)]
    more = type("Short", (boroughs_with(*texts),), {"table": Short})
    game = Position(more, kingdom=", ".join(card.name for card in more.card_sheet[-10:])).game
    assert Conformance(game, game.party, thorough_every=15).check(1) == {}


def test_a_replay_has_words_for_the_cards_that_are_shown(cli):
    game = duel_with(*["Look at the top 2 cards of your deck. Put one into your hand."] * 4)
    told = simkit.run(game, "random", games=4, jobs=1).replay(1)
    assert "from its shown cards" in told
    assert not re.search(r"s shown(?! cards)|draws \w+ from its shown", told)


def test_a_misspelling_in_the_text_of_a_move_ends_with_its_question(cli):
    simkit.init("mine", like="duel")
    rules = Path("mine/game.py")
    slip = 'self.do("drwa a card"); self.play_card('
    rules.write_text(rules.read_text("utf-8").replace("self.play_card(", slip), "utf-8")
    assert "Did you mean 'draw'?" in (message := simkit.check("mine").mistakes[0].message)
    assert "?." not in message


def test_cards_of_a_shared_deck_do_not_score_while_they_are_looked_at():
    class Gem(kit.Card):
        points: int = 0
        effect: str = ""

    class Digging(kit.StandardTable):
        deck = kit.deck()
        hand = kit.hand()
        played = kit.pile(per_seat=True)
        discards = kit.pile()

        def set_up(self):
            self.deck.add("Ruby", 5)
            self.hand[0].add("Spade")

        def legal_moves(self):
            return [(self.play, card) for card in self.hand[self.seat]]

        @kit.move
        def play(self, card):
            self.play_card(card)

    text = "Look at the top 3 cards of the deck. You may put one of them into your hand."
    cards = [Gem(name="Ruby", count=5, points=2), Gem(name="Spade", effect=text)]
    game = type("Dig", (kit.Game,), {"name": "dig", "table": Digging, "card_sheet": cards})
    at = Position(game).make("play Spade")
    assert at.table.score(0) == 0
    assert at.make("put Ruby").table.score(0) == 2
