"""A game gives the same rows whether or not it follows who knows what."""

from pathlib import Path
from random import Random

import pytest
from boroughs.game import Boroughs, Card, Table
from card_text import card_text
from hearts import Hearts
from kit_games import Shop
from standard_games import Position, duel_with

from simkit import Bot, Chance, Log, kit
from simkit.bots.random import RandomBot
from simkit.bots.script import Script
from simkit.bots.specs import ScriptSpec, SearchSpec
from simkit.engine.following import NEEDS
from simkit.engine.forcing import ForcedChoice
from simkit.engine.simulator import Simulator
from simkit.plan.script_files import read_script

GAMES = 4


def rows(game, bot, only_results, forced=lambda: None):
    log = Log(full=True)
    simulator = Simulator(game, [bot] * game.party.players, [], only_results)
    for deal in range(1, GAMES + 1):
        simulator.play(5, deal, deal, log, None, forced())
    return [each.to_list() for each in (log.games, log.seats, log.actions, log.events)]


def needs_knowledge(game, bot=None, **options):
    """Check that the rows are the same, and return whether any game had to be played again."""
    before = NEEDS.count
    expected = rows(game, bot or RandomBot(), False, **options)
    assert NEEDS.count == before
    assert rows(game, bot or RandomBot(), True, **options) == expected
    return NEEDS.count > before


def scripted(game, folder: Path, text):
    (folder / "script.toml").write_text(text, "utf-8")
    return ScriptSpec(script=read_script(type(game), folder / "script.toml")).make(game)


def test_random_play_needs_no_knowledge():
    assert not needs_knowledge(Position(Hearts, players=4).game)


@pytest.mark.parametrize(
    ("entries", "is_needed"),
    [
        (["Palace", "Ducat", "Scribe up to 1", "Hag up to 1", "Florin"], False),
        (["Palace if total_coins > 15", "Ducat if Palace left > 2", "Florin"], False),
        (["Palace if lead < 20", "Ducat", "Florin"], True),
    ],
)
def test_lists_need_knowledge_only_to_guess_at_a_score(tmp_path, entries, is_needed):
    game = Position(Boroughs, kingdom="Scribe, Hag").game
    assert needs_knowledge(game, scripted(game, tmp_path, f"[lists]\nbuy = {entries}")) == is_needed


def test_a_forced_choice_holds_in_a_game_that_is_played_again(tmp_path):
    game = Position(Boroughs, kingdom="Scribe").game
    bot = scripted(game, tmp_path, '[lists]\nbuy = ["Palace if lead < 20", "Ducat", "Florin"]')
    cottage = [card.name for card in game.cards()].index("Cottage")
    assert needs_knowledge(game, bot, forced=lambda: [ForcedChoice(0, 1, [cottage], False)])


def test_rules_may_rest_on_what_a_seat_knows():
    class Guessing(kit.Table):
        deck = kit.deck()
        points = kit.counter(per_seat=True)

        def set_up(self):
            self.deck.fill()
            self.deck.shuffle()

        def legal_moves(self):
            yield self.guess

        @kit.move
        def guess(self):
            self.points[0] = 12 // (len(self.deck.could_be(-1, 0)) - 1)
            self.end_game()

    class Guess(kit.Game):
        name = "guess"
        table = Guessing
        card_sheet = [kit.Card(name=name) for name in "ABCD"]

    game = Position(Guess).game
    assert needs_knowledge(game)
    assert Simulator(game, [RandomBot()] * 2, [], True).play(1, 1, 1, Log(False)).score(0) == 4


def test_a_users_bot_never_sees_a_game_twice():
    class Looking(Bot):
        decisions = 0

        def choose(self, view):
            self.decisions += 1
            return view.sample(Chance(1)).legal_actions()[-1]

    game, bots = Position(Shop).game, [Looking(), Looking()]
    assert rows(game, bots[0], False) == rows(game, bots[1], True)
    assert bots[0].decisions == bots[1].decisions > 0


class Short(Table):
    def set_up(self):
        super().set_up()
        for deck, hand in zip(self.deck, self.hand, strict=True):
            for card in self.kingdom:
                hand.add(card)
                deck.add(card)
            deck.shuffle()

    @kit.move
    def clean_up(self):
        super().clean_up()
        self.actions = 5
        self.over = self.over or self.turn > 6


def short_deck_builder(texts):
    cards = [
        Card(name=f"New{number}", kind="action", count=9, cost=2, effect=text)
        for number, text in enumerate(texts)
    ]

    class WithTexts(Short):
        kingdom = kit.selection(len(cards), among=[card.name for card in cards])

    members = {"table": WithTexts, "card_sheet": [*Boroughs.card_sheet[:7], *cards]}
    return Position(type("Short", (Boroughs,), members)).game


@pytest.mark.parametrize(
    ("text", "is_needed"),
    [
        ("+3 Cards", False),
        ("Draw 2 cards, then discard them.", False),
        ("Each rival discards down to 3 cards in hand.", False),
        ("Draw a card. Shuffle your hand. Trash it.", True),
        ("Look at the top 2 cards of your deck. Discard one of them.", True),
    ],
)
def test_an_effect_needs_knowledge_only_where_it_could_go_otherwise(text, is_needed):
    assert needs_knowledge(short_deck_builder([text])) == is_needed


@pytest.mark.parametrize("seed", range(6))
def test_random_effects_give_the_same_rows(seed):
    rng = Random(seed)
    language = Boroughs._declared.standard.language
    texts = [card_text(rng, language, ["action", "treasure", "Penny"], ["buy"]) for _ in range(3)]
    language = duel_with()._declared.standard.language
    spells = [card_text(rng, language, ["creature", "Wolf"], ["attack"]) for _ in range(3)]
    for game in (short_deck_builder(texts), Position(duel_with(*spells)).game):
        assert rows(game, RandomBot(), True) == rows(game, RandomBot(), False)


def test_search_plays_out_rules_that_rest_on_what_a_seat_knows():
    class Guessing(kit.Table):
        deck = kit.deck()
        points = kit.counter(per_seat=True)

        def set_up(self):
            self.deck.fill()
            self.deck.shuffle()

        def legal_moves(self):
            return [self.be_sure, self.wonder]

        @kit.move
        def be_sure(self):
            self.points[self.seat] = 2
            self.end_game()

        @kit.move
        def wonder(self):
            self.points[self.seat] = len(self.deck.could_be(0, self.seat))
            self.end_game()

        def score(self, seat):
            return self.points[seat]

    class Guess(kit.Game):
        name = "guess"
        players = (1,)
        goal = "score"
        table = Guessing
        card_sheet = tuple(kit.Card(name=name) for name in "ABC")

    game = Position(Guess, players=1).game
    search = SearchSpec(guide=Script(), iterations=8).make(game)
    assert Simulator(game, [search], []).play(1, 1, 1, Log(full=False)).score(0) == 3
