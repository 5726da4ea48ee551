"""The use of cards and their bans, held against what the rules of small games allow."""

import polars as pl
import pytest

import simkit
from simkit import UNLOGGED, Chance, Party, RuleSet, kit
from simkit.cards.measures.use_in_play import card_use
from simkit.cards.wording.use import explain_unknown_use

pytestmark = pytest.mark.usefixtures("cli")


def use_of(run):
    stored = run.stored
    frame = card_use(stored.results, stored.card_histories, stored.cards)
    return {row["card"]: row for row in frame.to_dicts()}


def starter(cli, kind, games=12):
    game = cli("init", "--new-game", "mine", "--like", kind, "--json").json["game"]
    run = simkit.run(game, games=games, jobs=1)
    return run, use_of(run)


def count(run, where):
    return run.stored.query(f"SELECT count(*) FROM {where}").item()


def test_in_the_deck_builder_only_actions_are_played_and_no_take_lacks_its_offer(cli):
    run, use = starter(cli, "deck-builder")
    for card in ("Penny", "Ducat", "Palace"):
        assert (use[card]["played_share"], use[card]["held_share"]) == (None, None)
    assert "Never played" not in " ".join(explain_unknown_use([list(use.values())], run.stored))
    in_hand = count(run, "card_events WHERE card = 'Scribe' AND event = 'drawn'")
    plays = count(run, "actions WHERE card = 'Scribe' AND action = 'play'")
    assert use["Scribe"]["played_share"] == pytest.approx(plays / in_hand)
    # Nobody buys a Penny, so each player is offered the one on top of its pile, and no other.
    assert (use["Penny"]["offered"], use["Penny"]["taken_share"]) == (1, 0)
    assert (run.stored.card_histories.select(pl.col("taken") <= pl.col("offered")))["taken"].all()


def test_in_the_draft_a_last_card_is_no_choice(cli):
    run, use = starter(cli, "draft")
    events = run.stored.query(
        """SELECT card, event, turn FROM card_events JOIN (SELECT game_no, step, turn FROM actions)
        USING (game_no, step)"""
    )
    assert events.filter(pl.col("turn") % 7 == 0, event="taken").is_empty()
    # A hand goes from 7 cards down to 2 in each of three rounds. A few hold only one kind.
    assert 70 < sum(row["offered"] for row in use.values()) <= 3 * sum(range(2, 8))
    for card, row in use.items():
        picks = count(run, f"actions WHERE card = '{card}' AND turn % 7 <> 0")
        assert picks / 2 <= round(row["taken_share"] * row["offered"] * 3 * run.games) <= picks
        assert row["played_share"] is None


@pytest.mark.parametrize("kind", ["tricks", "co-op"])
def test_cards_that_are_only_dealt_and_drawn_are_played_and_never_on_offer(cli, kind):
    run, use = starter(cli, kind)
    for card, row in use.items():
        had = count(run, f"card_events WHERE card = '{card}' AND event IN ('dealt', 'drawn')")
        assert row["played_share"] == pytest.approx(
            count(run, f"actions WHERE card = '{card}'") / had
        )
        assert (row["offered"], row["taken_share"]) == (None, None)


class Ware(kit.Card):
    points: int = 0


class Fair(kit.Table):
    """Buy and play wares. The Gem is on sale in half the games, and a Witch hands out a Curse."""

    supply = kit.market()
    hand = kit.hand()
    shelf = kit.pile(per_seat=True)
    bin = kit.pile()
    points = kit.counter(per_seat=True)

    def set_up(self):
        self.supply.fill(["Curse", "Gem"] if self.chance.below(2) else ["Curse"])
        for hand in self.hand:
            hand.add("Witch")
            hand.add("Junk")

    def legal_moves(self):
        yield from ((self.buy, card) for card in self.supply)
        for card in self.hand[self.seat]:
            yield self.play, card
            yield self.discard, card
        yield self.rest

    @kit.move
    def buy(self, card):
        self.supply.move(card, self.shelf[self.seat])
        self.points[self.seat] += card.points
        self.rest()

    @kit.move
    def play(self, card):
        self.hand[self.seat].move(card, self.shelf[self.seat])
        if card == "Witch":
            self.supply.move("Curse", self.shelf[1 - self.seat])
        self.rest()

    @kit.move
    def discard(self, card):
        self.hand[self.seat].move(card, self.bin)
        self.rest()

    @kit.move
    def rest(self):
        self.end_game() if self.turn == 6 else self.end_turn()

    @kit.move
    def swap(self, to_trash, card):
        self.hand[self.seat].move(to_trash, self.bin)
        self.buy(card)

    @kit.move(discards=True)
    def compost(self, card):
        self.discard(card)

    @kit.move(discards=False)
    def trash_for_points(self, card):
        self.play(card)


class FairGame(kit.Game):
    name = "fair"
    table = Fair
    card_sheet = [
        Ware(name="Gem", points=5, count=2),
        Ware(name="Curse", points=-1, count=9),
        Ware(name="Witch", count=2),
        Ware(name="Junk", count=2),
    ]


class Shopper:
    """It buys a Gem if it has none, plays its Witch, and discards its Junk."""

    def choose(self, view):
        moves = {str(view.describe(action)): action for action in view.actions}
        wanted = ["buy Gem"] if view.observe()["turn"] <= 2 else []
        wanted += ["play Witch", "discard Junk", "rest"]
        return next(moves[words] for words in wanted if words in moves)


def test_use_counts_only_choices_and_only_the_games_that_had_the_card():
    use = use_of(simkit.run(FairGame, bots=[Shopper], games=20, jobs=1))
    assert (use["Gem"]["offered"], use["Gem"]["taken_share"]) == (1, 1)
    assert use["Curse"]["taken_share"] == 0
    assert use["Witch"]["offered"] is None


def test_a_ban_counts_only_the_games_that_had_the_card_and_allows_discarding():
    run = simkit.ban(FairGame, ["Gem", "Junk"], bot=Shopper, games=120, jobs=1)
    rows = {row["card"]: row for row in run.bans().to_dicts()}
    # With a Gem each they draw. Without its Gem, a player loses by 5 points.
    assert (rows["Gem"]["loss"], rows["Gem"]["points_lost"]) == (0.5, 5)
    assert 0 < rows["Gem"]["games"] < rows["Junk"]["games"]
    assert rows["Junk"]["games_changed"] == 0


@pytest.mark.parametrize(
    ("move", "used"),
    [
        (("play", "Junk"), ["Junk"]),
        (("discard", "Junk"), []),
        (("compost", "Junk"), []),
        (("trash_for_points", "Junk"), ["Junk"]),
        (("swap", "Junk", "Curse"), ["Curse"]),
    ],
)
def test_a_move_does_not_use_a_card_that_it_only_gets_rid_of(move, used):
    table = FairGame(RuleSet(FairGame.values(), FairGame.rows), Party(2)).deal(Chance(1), UNLOGGED)
    name, *cards = move
    action = table._components.setup.codes.encode(
        (getattr(table, name), *map(table.card_named, cards))
    )
    assert [card.name for at, card in enumerate(table.cards) if table.uses(action, at)] == used
