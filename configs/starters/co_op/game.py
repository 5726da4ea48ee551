"""New Game: the players are the crew of a leaking ship, and all win if it reaches port.

On your turn, use one card either to sail or to pump, and draw another. Then roll the die to see how
much water comes in. All lose if the ship fills up, or if the player to act has no card left.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from pydantic import Field

import simkit
from simkit import kit


class Values(simkit.Model):
    distance: int = Field(default=40, ge=1, le=200)
    """Miles to port. The more there are, the harder the game is."""
    hull: int = Field(default=10, ge=1, le=100)
    """Water at which the ship sinks."""
    hand_size: int = Field(default=3, ge=1, le=8)
    """Cards that each player holds."""


class Card(kit.Card):
    sails: int = Field(ge=0)
    """Miles that it gains when used to sail."""
    pumps: int = Field(ge=0)
    """Water that it removes when used to pump."""


class Table(kit.Table):
    deck = kit.deck()
    hand = kit.hand()
    discards = kit.pile()
    waves = kit.dice(1, sides=6)
    miles = kit.counter()
    water = kit.counter()

    def set_up(self) -> None:
        self.deck.fill()
        self.deck.shuffle()
        for hand in self.hand:
            self.deck.move_top(hand, self.rules.hand_size)

    def legal_moves(self) -> Iterator[object]:
        for card in self.hand[self.seat]:
            yield self.sail, card
            if self.water:
                yield self.pump, card

    @kit.move
    def sail(self, card: Card) -> None:
        self.miles += card.sails
        self.finish_turn(card)

    @kit.move
    def pump(self, card: Card) -> None:
        self.water = max(self.water - card.pumps, 0)
        self.finish_turn(card)

    def finish_turn(self, card: Card) -> None:
        self.hand[self.seat].move(card, self.discards)
        if self.has_won(self.seat):
            self.end_game("The ship has reached port.")
            return
        self.deck.move_top(self.hand[self.seat])
        self.water += self.waves.roll()
        if self.water >= self.rules.hull:
            self.end_game("The ship has filled with water and sunk.")
        elif not self.hand[(self.seat + 1) % self.seats]:
            self.end_game("The crew has run out of cards before reaching port.")
        else:
            self.end_turn()

    def has_won(self, seat: int) -> bool:
        return bool(self.miles >= self.rules.distance)

    def score(self, seat: int) -> int:
        return self.miles

    @kit.feature
    def room(self) -> int:
        """How much more water would sink the ship."""
        return int(self.rules.hull - self.water)


class NewGame(kit.Game):
    name = "new_game"
    title = "New Game"
    players = (2, 1, 3, 4)
    values = Values
    table = Table
    card_sheet = simkit.read_sheet("cards.csv", Card)
    # The columns that `simkit calibrate` and `simkit balance` may change.
    levers: ClassVar[Mapping[str, Sequence[simkit.Lever]]] = {
        "cards": [simkit.Lever("sails", 0, 12), simkit.Lever("pumps", 0, 12)]
    }
