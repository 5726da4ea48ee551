"""New Game: a small card game to start from. Change it into yours, a step at a time.

On your turn, either pay for a card in your hand, score it and draw another, or take some coins.
After each step, `simkit check` on this file tests that simkit can still play it correctly.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pydantic import Field

import simkit

# An action is a whole number, and a card is its row in the card sheet, counted from 0.
# Action 0 takes coins, and action n + 1 plays card n.
TAKE_COINS = 0
HAND_SIZE = 3

# Features are the numbers by which a scripted bot judges an action. Each line declares one, and
# the appraiser below computes them.
FEATURES = simkit.Features()
POINTS = FEATURES.of_action("points", "Points that it scores.")
COINS_GAINED = FEATURES.of_action("coins_gained", "Coins taken, less coins paid.")
ROUNDS_LEFT = FEATURES.of_situation("rounds_left", "Rounds after this one.")


class Values(simkit.Model):
    """The rule values, which `--set` and `--vary` can change."""

    rounds: int = Field(default=8, ge=1, le=100)
    """Turns that each player has."""
    income: int = Field(default=3, ge=0, le=100)
    """Coins taken in one turn."""


class Card(simkit.NamedRow):
    """One row of the card sheet. Each field is a column."""

    cost: int = Field(ge=0, le=100)
    points: int = Field(ge=0, le=100)
    count: int = Field(default=8, ge=0, le=100)


class Table(simkit.State):
    """One game in progress. Keep `seat`, `turn` and `over` up to date, as simkit reads them.

    Args:
        game: The rule values and the card sheet.
        deck: The shuffled cards, with the top one last.
        log: Where to record what happens to cards.
    """

    def __init__(self, game: "NewGame", deck: list[int], log: simkit.Log) -> None:
        super().__init__(game.party.players)
        self.game = game
        self.log = log
        self.deck = deck
        self.hands: list[list[int]] = [[] for _ in range(self.seats)]
        self.played: list[list[int]] = [[] for _ in range(self.seats)]
        self.coins = [0] * self.seats

    def list_actions(self, out: simkit.Ints) -> None:
        """Add each legal action of the seat to act to `out`, once."""
        out.add(TAKE_COINS)
        for card in sorted(set(self.hands[self.seat])):
            if self.game.card_rows[card].cost <= self.coins[self.seat]:
                out.add(card + 1)

    def apply(self, action: int) -> None:
        """Carry out the legal `action`, then pass the turn on or end the game."""
        seat = self.seat
        self.coins[seat] += self.game.coins_gained(action)
        if action != TAKE_COINS:
            card = action - 1
            self.hands[seat].remove(card)
            self.played[seat].append(card)
            self.log.event(simkit.SCORED, seat, card)
            if self.deck:
                drawn = self.deck.pop()
                self.hands[seat].append(drawn)
                self.log.event(simkit.DRAWN, seat, drawn)
        if self.turn == self.game.rules.rounds * self.seats:
            self.over = True
        else:
            self.seat = (seat + 1) % self.seats
            self.turn += 1

    def score(self, seat: int) -> int:
        """Return the points of the cards that `seat` has played."""
        return sum(self.game.card_rows[card].points for card in self.played[seat])

    def uses(self, action: int, card: int) -> bool:
        """Return whether `action` plays `card`. `simkit ban` forbids such actions."""
        return action == card + 1

    def copy(self) -> "Table":
        """Return an independent copy of the game that logs nothing.

        Without this method simkit makes a deep copy, which is correct but slows the `search` bot.
        """
        clone = Table(self.game, self.deck.copy(), simkit.UNLOGGED)
        clone.keep_pace(self)
        clone.hands = [hand.copy() for hand in self.hands]
        clone.played = [cards.copy() for cards in self.played]
        clone.coins = self.coins.copy()
        return clone

    def observe(self, seat: int) -> dict[str, Any]:
        """Return what `seat` knows. Of a rival's hand, that is only the number of cards."""
        hands: list[list[str] | int] = []
        for owner, hand in enumerate(self.hands):
            if seat in (owner, simkit.NOBODY):
                hands.append(sorted(self.game.card_rows[card].name for card in hand))
            else:
                hands.append(len(hand))
        scores = [self.score(player) for player in range(self.seats)]
        return {"hands": hands, "coins": self.coins.copy(), "scores": scores}

    def redeal(self, seat: int, chance: simkit.Chance) -> None:
        """Use `chance` to deal again the cards that `seat` cannot see, so bots cannot cheat."""
        rival_hands = [hand for owner, hand in enumerate(self.hands) if owner != seat]
        # Sort before shuffling, so that the result does not depend on where the cards really were.
        unseen = sorted(self.deck + [card for hand in rival_hands for card in hand])
        self.deck = chance.shuffled(unseen)
        for hand in rival_hands:
            hand[:] = [self.deck.pop() for _ in hand]

    def census(self) -> dict[str, int]:
        """Return the copies of each card, so that `simkit check` can see that none is lost."""
        piles = [self.deck, *self.hands, *self.played]
        return Counter(self.game.card_rows[card].name for pile in piles for card in pile)


class Appraiser(simkit.Appraiser):
    """Computes the features, using only what the seat to act knows.

    Args:
        game: The rule values and the card sheet.
    """

    def __init__(self, game: "NewGame") -> None:
        self.game = game

    def look(self, state: simkit.State, out: simkit.Readings) -> None:
        """Write to `out` the features of the situation in `state`, which all actions share."""
        current_round = (state.turn - 1) // state.seats + 1
        out.count(ROUNDS_LEFT, self.game.rules.rounds - current_round)

    def appraise(self, action: int, out: simkit.Readings) -> None:
        """Write to `out` the features of the legal `action`."""
        out.count(COINS_GAINED, self.game.coins_gained(action))
        if action != TAKE_COINS:
            out.count(POINTS, self.game.card_rows[action - 1].points)


class NewGame(simkit.Game):
    """The game's declaration: its name, players, rule values and cards, and how it is set up.

    Args:
        rule_set: The rule values and the card sheet, with any edits.
        party: Who plays, which gives the number of players.

    Raises:
        simkit.BadInput: If there are too few cards to deal the hands.
    """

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
    # The columns that `simkit balance` may change. A higher number must make a card stronger.
    levers: ClassVar[Mapping[str, Sequence[simkit.Lever]]] = {
        "cards": [simkit.Lever("points", 0, 100)]
    }

    def __init__(self, rule_set: simkit.RuleSet, party: simkit.Party) -> None:
        super().__init__(rule_set, party)
        self.rules = rule_set.values_as(Values)
        self.card_rows = rule_set.rows("cards", Card)
        self.copies: list[int] = []
        for card, row in enumerate(self.card_rows):
            self.copies.extend([card] * row.count)
        if len(self.copies) < HAND_SIZE * party.players:
            raise simkit.BadInput(f"the hands need {HAND_SIZE * party.players} cards.")

    def deal(self, chance: simkit.Chance, log: simkit.Log) -> Table:
        """Shuffle with `chance`, deal the hands, record them in `log`, and return the game."""
        table = Table(self, chance.shuffled(self.copies), log)
        for seat, hand in enumerate(table.hands):
            for _ in range(HAND_SIZE):
                card = table.deck.pop()
                hand.append(card)
                # The report judges a card by how often the seats that were dealt it win.
                log.dealt(seat, card)
        return table

    def coins_gained(self, action: int) -> int:
        """Return the coins that `action` gains, which is negative if it pays for a card."""
        if action == TAKE_COINS:
            return self.rules.income
        return -self.card_rows[action - 1].cost

    def describe(self, action: int) -> simkit.Move:
        """Return `action` in words, for the log and for replays."""
        if action == TAKE_COINS:
            return simkit.Move("take_coins")
        return simkit.Move("play", self.card_rows[action - 1].name)

    def appraiser(self) -> Appraiser:
        """Return a new appraiser, which computes the features for scripted bots."""
        return Appraiser(self)

    def cards(self) -> list[simkit.CardFacts]:
        """Return each card's facts. The report compares a card with its peers, by price."""
        return [
            simkit.CardFacts(card.name, card.count, peers="cards", price=card.cost)
            for card in self.card_rows
        ]
