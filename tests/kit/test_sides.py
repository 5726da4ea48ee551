"""Sides, decks and set-ups: how they are handed out, listed, built and fixed."""

from collections import Counter
from itertools import permutations, product
from pathlib import Path

import pytest
from sided.bazaar import Bazaar
from sided.clans import Clan, Clans, Fighter
from sided.heroes.game import Heroes

import simkit
from simkit import NOBODY, UNLOGGED, BadInput, Chance, Party, kit
from simkit.engine.view import View
from simkit.errors import GameMistake
from simkit.kit.effects import EffectRow, Language, Step, Trigger
from simkit.kit.name_lists import read_names
from simkit.kit.sides import Rota
from simkit.rules.edits import Edits, apply_edits
from simkit.rules.shipped import shipped_rule_set

FIVE = list("ABCDE")


def game_of(game, players=2, **edits):
    return game(apply_edits(game, shipped_rule_set(game), Edits(**edits)), Party(players))


def decks_in(game, deal=1):
    table = game.numbered_deal(1, deal, UNLOGGED)
    return {
        table.role_of(seat): Counter(map(str, [*table.deck[seat], *table.hand[seat]]))
        for seat in range(table.seats)
    }


def match_ups(rota, deals, seed=1):
    return Counter("".join(rota.sides(seed, deal)) for deal in deals)


@pytest.mark.parametrize("players", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("mirrors", [False, True])
def test_a_cycle_has_every_match_up_once_in_every_order(players, mirrors):
    names = FIVE[:3] if mirrors else FIVE
    orders = product(names, repeat=players) if mirrors else permutations(names, players)
    once = Counter(map("".join, orders))
    rota = Rota(names, "any", players, mirrors)
    assert match_ups(rota, range(1, len(once) + 1)) == once
    assert match_ups(rota, range(len(once) + 1, 2 * len(once) + 1), seed=7) == once


def test_a_few_deals_already_give_each_side_each_seat():
    rota = Rota(FIVE, "any", 4, False)
    for first in (1, 6, 116):
        seats = zip(*match_ups(rota, range(first, first + 5)), strict=True)
        assert [sorted(sides) for sides in seats] == [FIVE] * 4


def test_any_one_deal_is_as_likely_to_have_one_match_up_as_another():
    rota = Rota(FIVE[:4], "any", 3, False)
    counts = Counter("".join(rota.sides(seed, 7)) for seed in range(2400))
    assert len(counts) == 24
    assert 65 < min(counts.values()) <= max(counts.values()) < 135


@pytest.mark.parametrize(
    ("fixed", "expected"),
    [
        ("a, b", "AB BA"),
        ("A vs. B", "AB BA"),
        ("A", "AB AC AD BA CA DA"),
        ("A, any", "AB AC AD BA CA DA"),
        ("A+B+C", "AB AC BA BC CA CB"),
        ("no A, -B", "CD DC"),
        ("A, A", "AA"),
        ("B in seat 2", "AB CB DB"),
        ("C, B in seat 1", "BC"),
        ("A in seat 2, B in seat 1", "BA"),
    ],
)
def test_fixed_sides_still_change_seats_evenly(fixed, expected):
    rota = Rota(FIVE[:4], fixed, 2, False)
    assert match_ups(rota, range(1, 13)) == dict.fromkeys(
        expected.split(), 12 // len(expected.split())
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3 wolf; 2x BEAR\nowl (4)", [("Wolf", 3), ("Bear", 2), ("Owl", 4)]),
        ("Wolf x2 and Bear: 3", [("Wolf", 2), ("Bear", 3)]),
        ("2 Salt and Pepper, Bow, Long", [("Salt and Pepper", 2), ("Bow, Long", 1)]),
        ("7 of Cups + 2 7 of cups", [("7 of Cups", 1), ("7 of Cups", 2)]),
        ("No Entry, no no entry", [("No Entry", 1), ("No Entry", -1)]),
        ("+2 Owl -1 Wolf", [("Owl", 2), ("Wolf", -1)]),
        ("-", []),
    ],
)
def test_lists_are_read_as_people_write_them(text, expected):
    names = ["Wolf", "Bear", "Owl", "Salt and Pepper", "Bow, Long", "7 of Cups", "No Entry"]
    assert read_names("card", text, names) == expected


def test_a_deck_comes_from_the_cards_column_or_from_a_list_or_a_change_to_either():
    def hill(*decks):
        rule_set = shipped_rule_set(Clans)
        for deck in decks:
            edits = Edits(set={"sides": ["hill", "fen"], "sides.hill.deck": deck})
            rule_set = apply_edits(Clans, rule_set, edits)
        return decks_in(Clans(rule_set, Party(2)))["Hill"]

    usual = {f"Hill {kind}": 3 for kind in ("Scout", "Guard", "Rider", "Smith")}
    assert hill("") == usual
    assert hill("+1 Fen Scout, -2 Hill Smith") == usual | {"Fen Scout": 1, "Hill Smith": 1}
    assert hill("4 fen scout") == {"Fen Scout": 4}
    assert hill("4 fen scout", "-1 Fen Scout + Vale Guard") == {"Fen Scout": 3, "Vale Guard": 1}


def test_the_cards_can_have_a_column_for_each_side():
    class Beast(Fighter):
        hill: int = 0
        fen: int = 0

    class Columns(Clans):
        side_sheet = [Clan(name="Hill"), Clan(name="Fen")]
        card_sheet = [
            Beast(name="Wolf", hill=3, fen=1),
            Beast(name="Eel", fen=2),
            Beast(name="Ant", side="all", count=2),
        ]

    assert decks_in(game_of(Columns)) == {
        "Hill": {"Wolf": 3, "Ant": 2},
        "Fen": {"Wolf": 1, "Eel": 2, "Ant": 2},
    }


def test_an_expansion_joins_the_deck_that_it_names(tmp_path):
    (tmp_path / "more.csv").write_text("name,side,count\nTroll,hill,2\nEel,fen,1\n")
    listed = {"sides": "Hill, Fen", "sides.Hill.deck": "3 Hill Scout"}
    decks = decks_in(game_of(Clans, add_cards=[tmp_path / "more.csv"], set=listed))
    assert decks["Hill"] == {"Hill Scout": 3, "Troll": 2}
    assert (decks["Fen"]["Eel"], decks["Fen"].total()) == (1, 13)


def test_random_decks_keep_to_the_limits_and_vary():
    game = game_of(Heroes, 4, set={"sides.Mage.purse": 9})
    costs = {card.name: card.cost for card in Heroes.card_sheet}
    mages = set()
    for deal in range(1, 41):
        for hero, deck in decks_in(game, deal).items():
            assert deck.total() == 6
            assert max(deck.values()) <= 2
            assert sum(map(costs.get, deck.elements())) <= (9 if hero == "Mage" else 14)
            assert hero == "Mage" or "Wand" not in deck
            assert hero in ("Monk", "Knight") or "Mace" not in deck
            if hero == "Knight":
                assert deck == {"Mace": 2, "Rope": 2, "Bow, Long": 1, "Boots": 1}
            elif hero == "Mage":
                mages.add(frozenset(deck.items()))
    assert len(mages) > 4


def test_built_decks_are_the_sides_of_a_game_that_has_no_others():
    class Table(Clans.table):
        def set_up(self):
            for seat in range(self.seats):
                self.fill_deck(self.hand[seat])

    class Open(kit.Game):
        name = "open"
        table = Table
        card_sheet = [Fighter(name=name, count=3) for name in FIVE]
        deck_building = kit.DeckBuilding(size=(3, 5))

    decks = decks_in(game_of(Open, set={"sides.deck1.deck": "3 A, 2 B"}))
    assert (decks["Deck 1"], decks["Deck 2"].total()) == ({"A": 3, "B": 2}, 3)


@pytest.mark.parametrize(
    ("fixed", "always", "ever"),
    [
        ("any", "", "Silk Salt Tea Wool Oil Tin"),
        ("silk, no tin", "Silk", "Silk Salt Tea Wool Oil"),
        (["Tin", "Tea", "Oil"], "Tea Oil Tin", "Tea Oil Tin"),
        ("Tin, Tea, Oil, Salt", "", "Salt Tea Oil Tin"),
    ],
)
def test_a_set_up_can_be_fixed_in_part_or_in_whole(fixed, always, ever):
    game = game_of(Bazaar, set={"wares": fixed})
    tables = [game.numbered_deal(1, deal, UNLOGGED) for deal in range(1, 41)]
    picked = [set(map(str, table.copy().wares)) for table in tables]
    assert {len(each) for each in picked} == {3}
    assert set.intersection(*picked) == set(always.split())
    assert set.union(*picked) == set(ever.split())
    assert {card.name for card in game.cards() if card.copies} == {"Bread", *ever.split()}
    assert set(tables[0].observe(0)["wares"]) == picked[0]


@pytest.mark.parametrize(
    ("game", "edits", "message"),
    [
        (Clans, {"sides": "Hil"}, "sides: unknown side 'Hil'. Did you mean 'Hill'?"),
        (Clans, {"sides": "no Hill, no Fen"}, "too few sides for 2 players"),
        (Clans, {"sides": "Hill, no Hill"}, "Hill is both asked for and left out"),
        (Clans, {"sides": "Hill in seat 3"}, "there is no seat 3"),
        (Clans, {"sides.fen.deck": "2 Fen Scoot"}, "deck of Fen: unknown card 'Fen Scoot'. Did"),
        (Clans, {"sides.fen.deck": "-4 Fen Scout"}, "it has 3 of Fen Scout, so it cannot lose 4"),
        (Clans, {"cards.fen_scout.side": "Fenn"}, "side of Fen Scout: unknown side 'Fenn'"),
        (Heroes, {"sides.Knight.deck": "+1 Torch"}, "it has 7 cards, and must have 6"),
        (Heroes, {"sides.Knight.deck": "+1 Rope -1 Boots"}, "3 of Rope, and may have at most 2"),
        (Heroes, {"sides.Knight.deck": "+1 Wand -1 Mace"}, "Wand is not among the cards"),
        (Heroes, {"sides.Knight.purse": 13}, "it costs 14, and the budget is 13"),
        (Heroes, {"sides.Mage.purse": 7}, "Even with the cheapest cards, it costs 8"),
        (Bazaar, {"wares": "Slik"}, "wares: unknown card 'Slik'. Did you mean 'Silk'?"),
        (Bazaar, {"wares": "Bread"}, "Bread is not among the cards that it is picked from"),
        (Bazaar, {"wares": "2 Silk"}, "name Silk once"),
        (Bazaar, {"wares": "-Silk, -Tea, -Oil, -Tin"}, "it needs 3 cards, and has only 2"),
    ],
)
def test_a_mistake_is_named_with_its_cell(game, edits, message):
    with pytest.raises(BadInput) as error:
        game_of(game, game.players[0], set=edits)
    assert message in str(error.value)


def test_a_mistake_about_sides_is_named_with_its_row_in_the_sheet(cli):
    def complaint(*command):
        done = cli(*command)
        return " ".join((done.out + done.err).split())

    simkit.init("mine", like="duel")
    sheet = "name,life,deck\nEmber,9,\nGrove,9,9 Wulf\nTide,9,\n"
    message = "sides.csv: row 3: deck of Grove: unknown card 'Wulf'. Did you mean 'Wolf'?"
    Path("sides.csv").write_text(sheet)
    assert "row 3: deck of Grove" in complaint("check", "sides.csv", "--game", "mine")
    assert message in complaint("run", "mine", "--rules", "sides.csv")
    Path("more.csv").write_text("name,side,cost\nEel,Tyde,1\n")
    assert "more.csv: row 2: side of Eel: unknown side 'Tyde'" in complaint(
        "run", "mine", "--add-cards", "more.csv"
    )
    Path("mine/sides.csv").write_text(sheet)
    assert message in complaint("run", "mine")
    Path("mine/sides.csv").write_text(sheet.replace("Wulf", "Wolf"))
    Path("more.csv").write_text("name,side,cost\nEel,Tide,1\n")
    assert "check it with --expansion" in complaint("check", "more.csv", "--game", "mine")


def test_a_rule_value_of_the_authors_is_kept_as_a_default_or_else_refused():
    class Hunted(simkit.Model):
        sides: str = "Fen in seat 1"

    class Die(simkit.Model):
        sides: int = 6

    game = game_of(type("Hunt", (Clans,), {"values": Hunted}))
    assert {game.numbered_deal(1, deal, UNLOGGED).role_of(0) for deal in range(1, 7)} == {"Fen"}
    with pytest.raises(GameMistake, match="needs the rule value 'sides'"):
        type("Dice", (Clans,), {"values": Die})


def test_bots_know_the_sides():
    game = game_of(Clans, set={"sides": "Vale in seat 1, Fen"})
    table = game.deal(Chance(3), UNLOGGED)
    view = View(game, game.appraiser(), table, Chance(0))
    view.refresh()
    features = view.features(view.actions[0])
    assert {name for name in features if features[name] and "ing_" in name} == {"playing_vale"}
    assert (features["against_fen"], features.get("against_vale", 0)) == (1, 0)
    assert view.sample(Chance(1)).side_of(1) == "Fen"
    assert ["Vale", "Fen"] in table.observe(NOBODY).values()


def test_a_sides_effect_is_played_as_a_cards_is():
    def gain(table, seat, amount):
        table.points[seat] += amount

    class Spell(EffectRow, kit.Card):
        cost: int
        effect: str = ""
        language = Language(Trigger("now", "at once"), Step("gain", "gain {n}", 9, gain))

    class Mage(kit.Side):
        effect: str = ""

    class Table(kit.EffectTable):
        points = kit.counter(per_seat=True)

        def set_up(self):
            self.set_off(self.card_named(self.side_of(0)), "now")

        def legal_moves(self):
            return self.effect_moves()

    class Mages(kit.Game):
        name = "mages"
        table = Table
        card_sheet = [Spell(name="Spark", cost=1)]
        side_sheet = [Mage(name="Red", effect="gain 2 or gain 5"), Mage(name="Blue")]

    game = game_of(Mages, set={"sides": "Red in seat 1"})
    table = game.deal(Chance(1), UNLOGGED)
    table.apply(table.legal_actions()[1])
    table.apply(table.legal_actions()[0])
    assert table.points == [5, 0]
    assert [card.name for card in game.cards() if card.copies] == ["Spark"]
    with pytest.raises(BadInput, match=r"effect of Blue: .*'gain'"):
        game_of(Mages, set={"sides.blue.effect": "gian 2"})
