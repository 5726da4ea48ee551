"""New Game: buy cards for your own deck, and own the most points when the Palaces run out."""

from collections.abc import Iterator

from pydantic import Field

import simkit
from simkit import kit


class Values(simkit.Model):
    hand_size: int = Field(default=5, ge=1, le=10)
    """Cards drawn for each turn."""
    rounds: int = Field(default=30, ge=1, le=100)
    """Rounds after which the game ends, even if Palaces are left."""


class Card(kit.Card):
    cost: int = 0
    coins: int = 0
    points: int = 0
    is_action: bool = False
    draws: int = 0
    actions: int = 0
    buys: int = 0


class Table(kit.Table):
    supply = kit.market()
    deck = kit.deck(per_seat=True)
    hand = kit.hand()
    played = kit.pile(per_seat=True)
    discards = kit.pile(per_seat=True)
    actions = kit.counter(1)
    buys = kit.counter(1)
    spent = kit.counter()

    def set_up(self) -> None:
        for seat, deck in enumerate(self.deck):
            self.supply.fill()  # a card's count is its copies on sale for each player
            deck.add("Penny", 7)
            deck.add("Cottage", 3)
            deck.shuffle()
            self.draw(seat, self.rules.hand_size)

    def legal_moves(self) -> Iterator[object]:
        hand = self.hand[self.seat]
        money = [card for card in hand if not card.is_action]
        coins = sum(card.coins for card in [*money, *self.played[self.seat]]) - self.spent
        for card in hand:
            if card.is_action and self.actions:
                yield self.play, card
        for card in self.supply.kinds():
            if card.cost <= coins:
                yield self.buy, card
        yield self.clean_up

    @kit.move
    def play(self, card: Card) -> None:
        self.hand[self.seat].move(card, self.played[self.seat])
        self.draw(self.seat, card.draws)
        self.actions += card.actions - 1
        self.buys += card.buys

    @kit.move
    def buy(self, card: Card) -> None:
        self.supply.move(card, self.discards[self.seat])
        self.spent += card.cost
        self.actions = 0
        self.buys -= 1
        if not self.buys:
            self.clean_up()

    @kit.move
    def clean_up(self) -> None:
        self.played[self.seat].move_all(self.discards[self.seat])
        self.hand[self.seat].move_all(self.discards[self.seat])
        self.draw(self.seat, self.rules.hand_size)
        self.actions, self.buys, self.spent = 1, 1, 0
        if "Palace" in self.supply and self.turn < self.rules.rounds * self.seats:
            self.end_turn()
        else:
            self.end_game()

    def draw(self, seat: int, count: int) -> None:
        self.deck[seat].move_top(self.hand[seat], count, reshuffle=self.discards[seat])

    def score(self, seat: int) -> int:
        zones = (self.deck, self.hand, self.played, self.discards)
        return sum(card.points for zone in zones for card in zone[seat])


class NewGame(kit.Game):
    name = "new_game"
    title = "New Game"
    players = (2, 1, 3, 4)
    values = Values
    table = Table
    card_sheet = simkit.read_sheet("cards.csv", Card)
