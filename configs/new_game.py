"""New Game: a small card game to start from. Change it into yours, a step at a time.

On your turn, either pay for a card in your hand, score it and draw another, or take some coins.
After each step, `simkit check` on this file says whether the engine can still trust it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pydantic import Field

import simkit

TAKE_COINS = 0  # any other action plays the card of that number, less one
HAND = 3

# What scripts can see. Each line gives the number by which the appraiser refers to a feature.
FEATURES = simkit.Features()
POINTS = FEATURES.of_action("points", "Points that it scores.")
COINS_GAINED = FEATURES.of_action("coins_gained", "Coins taken, less coins paid.")
ROUNDS_LEFT = FEATURES.of_situation("rounds_left", "Rounds after this one.")


class Values(simkit.Model):
    """What `--set` and `--vary` can change."""

    rounds: int = Field(default=8, ge=1, le=100)
    """Turns that each player has."""
    income: int = Field(default=3, ge=0, le=100)
    """Coins taken in one turn."""


class Card(simkit.NamedRow):
    """The columns of the card sheet."""

    cost: int = Field(ge=0, le=100)
    points: int = Field(ge=0, le=100)
    count: int = Field(default=8, ge=0, le=100)


class Table(simkit.State):
    """One game in progress. The engine reads `seat`, `turn` and `over`."""

    def __init__(self, game: "NewGame", deck: list[int], log: simkit.Log) -> None:
        super().__init__(game.party.players)
        self.game = game
        self.log = log
        self.deck = deck
        self.hands: list[list[int]] = [[] for _ in range(self.seats)]
        self.played: list[list[int]] = [[] for _ in range(self.seats)]
        self.coins = [0] * self.seats

    def list_actions(self, out: simkit.Ints) -> None:
        out.add(TAKE_COINS)
        for card in sorted(set(self.hands[self.seat])):
            if self.game.deck[card].cost <= self.coins[self.seat]:
                out.add(card + 1)

    def apply(self, action: int) -> None:
        seat = self.seat
        self.coins[seat] += self.game.coins_gained(action)
        if action != TAKE_COINS:
            self.hands[seat].remove(action - 1)
            self.played[seat].append(action - 1)
            self.log.event(simkit.SCORED, seat, action - 1)
            if self.deck:
                self.hands[seat].append(self.deck.pop())
                self.log.event(simkit.DRAWN, seat, self.hands[seat][-1])
        if self.turn == self.game.rules.rounds * self.seats:
            self.over = True
        else:
            self.seat = (seat + 1) % self.seats
            self.turn += 1

    def score(self, seat: int) -> int:
        return sum(self.game.deck[card].points for card in self.played[seat])

    def uses(self, action: int, card: int) -> bool:
        return action == card + 1

    def copy(self) -> "Table":
        """Left out, this would be a deep copy, which is right too, but slow for `search`."""
        twin = Table(self.game, self.deck.copy(), simkit.UNLOGGED)
        twin.keep_pace(self)
        twin.hands = [hand.copy() for hand in self.hands]
        twin.played = [cards.copy() for cards in self.played]
        twin.coins = self.coins.copy()
        return twin

    def observe(self, seat: int) -> dict[str, Any]:
        hands = [
            sorted(self.game.deck[card].name for card in hand)
            if seat in (owner, simkit.NOBODY)
            else len(hand)
            for owner, hand in enumerate(self.hands)
        ]
        scores = [self.score(each) for each in range(self.seats)]
        return {"hands": hands, "coins": self.coins.copy(), "scores": scores}

    def redeal(self, seat: int, chance: simkit.Chance) -> None:
        """Sorted first, so that nothing of where the unseen cards lay is left."""
        rivals = [hand for owner, hand in enumerate(self.hands) if owner != seat]
        unseen = sorted(self.deck + [card for hand in rivals for card in hand])
        self.deck = chance.shuffled(unseen)
        for hand in rivals:
            hand[:] = [self.deck.pop() for _ in hand]

    def census(self) -> dict[str, int]:
        piles = [self.deck, *self.hands, *self.played]
        return Counter(self.game.deck[card].name for pile in piles for card in pile)


class Appraiser(simkit.Appraiser):
    """Gives the features their values, from only what the seat to act knows."""

    def __init__(self, game: "NewGame") -> None:
        self.game = game

    def look(self, state: simkit.State, out: simkit.Readings) -> None:
        out.count(ROUNDS_LEFT, self.game.rules.rounds - 1 - (state.turn - 1) // state.seats)

    def appraise(self, action: int, out: simkit.Readings) -> None:
        out.count(COINS_GAINED, self.game.coins_gained(action))
        if action != TAKE_COINS:
            out.count(POINTS, self.game.deck[action - 1].points)


class NewGame(simkit.Game):
    name = "new_game"
    title = "New Game"
    about = "Save coins, and spend them on cards."
    players = (2, 3, 4)
    values = Values
    features = FEATURES
    sheets: ClassVar[Mapping[str, type[simkit.Row]]] = {"cards": Card}
    rows: ClassVar[Mapping[str, Sequence[simkit.Row]]] = {
        "cards": [
            Card(name="Shed", cost=1, points=2),
            Card(name="Well", cost=2, points=3),
            Card(name="Barn", cost=2, points=3),
            Card(name="Mill", cost=3, points=7),
            Card(name="Forge", cost=3, points=5),
            Card(name="Inn", cost=4, points=6),
            Card(name="Chapel", cost=5, points=8),
            Card(name="Manor", cost=6, points=9),
        ]
    }
    # What `balance` may change. More of it must make a card stronger.
    levers: ClassVar[Mapping[str, Sequence[simkit.Lever]]] = {
        "cards": [simkit.Lever("points", 0, 100)]
    }

    def __init__(self, rule_set: simkit.RuleSet, party: simkit.Party) -> None:
        super().__init__(rule_set, party)
        self.rules = rule_set.values_as(Values)
        self.deck = rule_set.rows("cards", Card)
        self.copies = [at for at, card in enumerate(self.deck) for _ in range(card.count)]
        if len(self.copies) < HAND * party.players:
            raise simkit.BadInput(f"the hands need {HAND * party.players} cards.")

    def deal(self, chance: simkit.Chance, log: simkit.Log) -> Table:
        table = Table(self, chance.shuffled(self.copies), log)
        for seat, hand in enumerate(table.hands):
            for _ in range(HAND):
                hand.append(table.deck.pop())
                log.dealt(seat, hand[-1])  # cards are judged by what being dealt them does
        return table

    def coins_gained(self, action: int) -> int:
        return self.rules.income if action == TAKE_COINS else -self.deck[action - 1].cost

    def describe(self, action: int) -> simkit.Move:
        if action == TAKE_COINS:
            return simkit.Move("take_coins")
        return simkit.Move("play", self.deck[action - 1].name)

    def appraiser(self) -> Appraiser:
        return Appraiser(self)

    def cards(self) -> list[simkit.CardFacts]:
        return [simkit.CardFacts(card.name, card.count, "cards", card.cost) for card in self.deck]
