"""No command gives a verdict that the games do not support."""

import re
from pathlib import Path

import card_games
import polars as pl
import pytest
from card_games import Market, Sides, SidesWithNeutrals, TwoPiles, UndeclaredSides

import simkit
from simkit import kit

pytestmark = [pytest.mark.many_games, pytest.mark.usefixtures("cli")]
QUICK = {"log": "games", "jobs": 1}
MATCH_UP = {"first": "Reed", "second": "Moss"}


def flagged(cards):
    off = cards.filter(pl.col("verdict").is_in(["strong", "weak"]))
    return dict(off.select("card", "verdict").rows())


def reasons(cards):
    return dict(cards.drop_nulls("no_verdict").select("card", "no_verdict").rows())


@pytest.mark.parametrize(
    "game",
    [Sides, UndeclaredSides, SidesWithNeutrals, card_games.UndeclaredSidesWithNeutrals, TwoPiles],
)
def test_like_cards_take_on_nothing_from_their_side_seat_or_pile(game):
    """A head start of 12 points wins nine games in ten."""
    cards = simkit.run(game, games=3000, set={"head_start": 12}, **QUICK).cards()
    assert not flagged(cards)
    assert cards["excess"].abs().max() < 0.02
    assert cards["win_edge"].abs().max() < 0.05


class UnevenSides(Sides):
    """The sides have the same four cards, but Reed has most of the Runners."""

    name = "uneven_sides"

    class table(card_games.RoleTable):  # noqa: N801
        def set_up(self):
            self.sides = [card_games.SIDES[number] for number in self.chance.shuffled([0, 1])]
            for seat, side in enumerate(self.sides):
                self.points[seat] = 12 * (side == "Reed")
                self.deck[seat].fill()
                self.deck[seat].add("Runner", 9 * (side == "Reed"))
                self.deck[seat].shuffle()
                self.deck[seat].move_top(self.hand[seat], 3)

    card_sheet = tuple(card_games.SideCard(name=kind, count=3) for kind in card_games.KINDS)


def test_a_card_that_the_stronger_side_has_more_of_is_no_stronger():
    assert not flagged(simkit.run(UnevenSides, games=2000, **QUICK).cards())


def test_a_fixed_match_up_hides_no_card_and_one_wild_card_spoils_none_of_its_three_peers():
    rules = MATCH_UP | {"cards.reed_runner.points": 8}
    found = simkit.judge(Sides, games=4000, set=rules, lock="reed_runner", jobs=1).cards
    assert flagged(found) == {"Reed Runner": "strong"}
    runner = found.filter(card="Reed Runner").row(0, named=True)
    assert runner["measure"] == "dealt"
    assert runner["excess_points_low"] < 8 - 2 < runner["excess_points_high"]
    assert reasons(found) == {f"Flint {kind}": "never comes up" for kind in card_games.KINDS}


def test_a_sheet_can_mark_cards_as_basic_as_peers_or_as_meant_to_be_unequal():
    groups = {"Coin": ("Basic", 9), "Rank": ("ranks (unequal)", None), "Big": ("big", 6)}
    lines = ["name,points,count,Peers", *(f"Plain {number},2,3," for number in range(4))]
    for name, (peers, points) in groups.items():
        lines += [f"{name} {n},{points or 3 * n},3,{peers}" for n in range(4)]
    Path("cards.csv").write_text("\n".join(lines))
    cards = simkit.run(Sides, games=1500, cards="cards.csv", **QUICK).cards()
    assert not flagged(cards)
    assert reasons(cards) == {
        f"{name} {number}": reason
        for name, reason in (("Coin", "marked basic"), ("Rank", "unequal"))
        for number in range(4)
    }
    assert sorted(cards.filter("basic")["card"]) == [f"Coin {number}" for number in range(4)]
    worths = dict(cards.select("card", "worth_points").rows())
    assert worths["Rank 3"] - worths["Rank 0"] == pytest.approx(9, abs=1.5)


def test_the_basic_cards_of_a_deck_builder_are_worked_out_and_a_shunned_card_is_not_judged(cli):
    cli("init", "--new-game", "realm", "--like", "deck-builder")
    planted = ("--set", "cards.tinker.cost=0", "--games", 600, "--jobs", 1)
    found = cli("judge", "realm", *planted, "--json").json
    by_card = {row["card"]: row for row in found["cards"]}
    assert {card: row["no_verdict"] for card, row in by_card.items() if row["basic"]} == {
        **dict.fromkeys(["Penny", "Cottage"], "starting deck"),
        **dict.fromkeys(["Florin", "Ducat", "Farmstead", "Palace"], "no effect"),
    }
    assert {(row["verdict"], row["suggestion"]) for row in found["cards"]} == {(None, None)}
    bought = cli("sql", "SELECT DISTINCT card FROM actions WHERE action = 'buy'", "--json").json
    assert {"card": "Courier"} not in bought
    assert by_card["Courier"]["no_verdict"] == "hardly taken"
    said = " ".join(cli("show", "cards").out.split())
    assert "Cottage and Penny count as basic" in said
    assert "beyond this measure: the bot hardly ever takes" in said


def test_a_card_with_nothing_in_the_sheet_is_not_basic_as_its_effect_is_in_the_rules(cli):
    cli("init", "--new-game", "realm", "--like", "deck-builder")
    sheet = Path("realm/cards.csv")
    sheet.write_text(re.sub(r",(draw|coins) \d.*", ",", sheet.read_text()))
    cards = simkit.run("realm", games=2, jobs=1).cards()
    basic = {"Penny", "Florin", "Ducat", "Cottage", "Farmstead", "Palace"}
    assert set(cards.filter("basic")["card"]) == basic


def test_a_draft_gets_no_verdict_by_the_deal_from_any_command(cli):
    cli("init", "--new-game", "picks", "--like", "draft")
    rules = ("--set", "rounds=1", "--games", 300, "--jobs", 1)
    cli("run", "picks", *rules, "--log", "games")
    cards = cli("show", "cards", "--json").json
    assert {(row["verdict"], row["win_edge"], row["passed_on"]) for row in cards} == {
        (None, None, True)
    }
    changed = cli("whatif", "picks", *rules, "--set", "cards.daisy.points=30", "--json").json
    assert {(row["verdict_after"], row["moved"]) for row in changed["card_changes"]} == {
        (None, False)
    }
    assert {row["verdict_after"] for row in cli("diff", 1, 2, "--json").json["cards"]} == {None}
    refused = cli("sweep", "picks", *rules, "--vary", "cards.daisy.points=1,9", "--aim", "cards")
    assert (refused.status, "simkit judge" in refused.err) == (2, True)
    forced = cli("judge", "picks", *rules, "--measure", "dealt", "--json").json["cards"]
    assert {row["verdict"] for row in forced} == {None}


def test_every_command_judges_fungi_by_one_measure_and_comes_to_one_figure(cli):
    flags = ("-b", "greedy", "--games", 1200, "--jobs", 1, "--json")
    judged = cli("judge", "fungi", *flags).json
    assert {row["measure"] for row in judged["cards"]} == {"dealt"}
    cli("run", "fungi", *flags)
    shown = {row["card"]: row["excess"] for row in cli("show", "cards", "--json").json}
    whatif = cli("whatif", "fungi", *flags, "--games", 2400, "--set", "cards.morel.points=9").json
    before = {row["card"]: row["excess_before"] for row in whatif["card_changes"]}
    assert before == pytest.approx(shown, abs=0.003)
    cli("run", "fungi", *flags, "--set", "cards.morel.points=9")
    for rows in (whatif["card_changes"], cli("diff", 2, 4, "--json").json["cards"]):
        rows = [row for row in rows if row["excess_change"] is not None]
        assert len(rows) == 9
        for row in rows:
            assert row["excess_change"] == pytest.approx(row["excess_after"] - row["excess_before"])
            assert row["excess_change_low"] <= row["excess_change"] <= row["excess_change_high"]


def test_the_columns_that_a_player_pays_are_the_price():
    found = simkit.judge(Market, games=1500, jobs=1)
    assert found.plan.card_play.price_columns == ["clay", "reed"]
    assert found.cards["has_price"].all()
    assert not flagged(found.cards)


def test_a_game_can_name_its_price_columns_and_is_told_of_a_wrong_one():
    class ByClay(Market):
        price_columns = ("clay",)

    class ByWood(Market):
        price_columns = ("wood",)

    assert simkit.run(ByClay, games=1, jobs=1).stored.plan.card_play.price_columns == ["clay"]
    with pytest.raises(simkit.BadInput, match="price_columns"):
        simkit.run(ByWood, games=1, jobs=1)


class Builder:
    """It builds only when it must have gathered enough, and so does far worse than it could."""

    def choose(self, view):
        builds = [action for action in view.actions if view.describe(action).card]
        is_keen = builds and view.chance.below(3) == 0
        return builds[view.chance.below(len(builds))] if is_keen else view.actions[0]


def test_like_cards_are_not_all_strong_because_the_bot_buys_too_few():
    found = simkit.judge(card_games.EvenMarket, bot=Builder, games=4000, jobs=1)
    assert found.cards["points_edge"].min() > 1
    assert found.pairs.is_empty()  # the points of these cards only add up
    assert not flagged(found.cards)


class Shunning:
    """It builds whatever it can, but never Hut 0."""

    def choose(self, view):
        cards = {action: view.describe(action).card for action in view.actions}
        builds = [action for action, card in cards.items() if card not in (None, "Hut 0")]
        return builds[view.chance.below(len(builds))] if builds else view.actions[0]


def test_a_bought_card_that_the_bot_shuns_is_never_strong_and_gets_no_edit():
    rules = {"cards.hut_0.points": 30}
    found = simkit.judge(card_games.EvenMarket, bot=Shunning, set=rules, games=2000, jobs=1)
    assert reasons(found.cards) == {"Hut 0": "hardly taken"}
    assert not flagged(found.cards)
    assert not found.tried


class Declared(card_games.SideTable):
    """Whoever holds a Runner declares so, and has that role from then on."""

    @kit.move
    def show(self):
        has_runner = any("Runner" in card.name for card in self.hand[self.seat])
        self.sides[self.seat] = "declarer" if has_runner else "defender"
        super().show()

    def role_of(self, seat):
        return self.sides[seat]


def test_a_role_that_follows_from_the_cards_takes_none_of_their_effect():
    class Declaring(kit.Game):
        name = "declaring"
        values, table = card_games.Values, Declared
        card_sheet = tuple(card_games.SideCard(name=kind, count=1) for kind in card_games.KINDS)

    rules = {"head_start": 0, "cards.runner.points": 8}
    assert flagged(simkit.run(Declaring, games=1500, set=rules, **QUICK).cards()) == {
        "Runner": "strong"
    }


class WholeDeck(card_games.RoleTable):
    """Each seat draws the rest of its deck, so the deal decides nothing."""

    @kit.move
    def show(self):
        self.deck[self.seat].move_top(self.hand[self.seat], 12)
        super().show()


def test_a_card_that_is_drawn_whether_or_not_it_is_dealt_is_never_called_fair():
    class Drawing(Sides):
        name, table = "drawing", WholeDeck

    run = simkit.run(Drawing, games=2500, set={"cards.moss_runner.points": 6}, **QUICK)
    cards = run.cards(threshold=8)
    assert set(reasons(cards).values()) == {"drawn anyway"}
    assert cards["verdict"].is_null().all()


def test_two_cards_that_are_alone_at_their_price_are_not_called_strong_and_weak():
    rows = [("Cub", 1, 2), ("Kit", 1, 2), ("Pup", 1, 2), ("Elk", 4, 5), ("Bear", 4, 12)]
    lines = (f"{name},Beast,{cost},{attack},3\n" for name, cost, attack in rows)
    Path("cards.csv").write_text("name,kind,cost,attack,count\n" + "".join(lines))
    cards = simkit.run(card_games.Fighters, games=1000, cards="cards.csv", **QUICK).cards()
    assert reasons(cards) == {"Elk": "far price", "Bear": "far price"}
    assert not flagged(cards)


class Untaken(Market):
    """No move is said to take a card, so forcing one can only force its use."""

    name = "untaken"

    class table(card_games.MarketTable):  # noqa: N801
        def takes_card(self, action, card):
            return False


def test_a_card_with_no_verdict_gets_no_edit():
    planted = Market.card_sheet[0]
    too_good = {f"cards.{planted.name}.points": planted.points + 8}
    found = simkit.judge(Untaken, bot="random", games=6000, set=too_good, jobs=1)
    assert reasons(found.cards)[planted.name] == "not taken"
    assert (found.changes, found.tried) == ([], [])
