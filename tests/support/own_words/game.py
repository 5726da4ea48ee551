"""New Game: buy cards for your own deck, and own the most points when the Palaces run out."""

from pydantic import Field

import simkit
from simkit import kit

from .cards import WORTHS, Card


class Values(simkit.Model):
    hand_size: int = Field(default=5, ge=1, le=10)
    """Cards drawn for each turn."""
    rounds: int = Field(default=30, ge=1, le=100)
    """Rounds after which the game ends, even if Palaces are left."""


class Table(kit.EffectTable):
    WORTHS = WORTHS
    supply = kit.market()
    deck = kit.deck(per_seat=True)
    hand = kit.hand()
    played = kit.pile(per_seat=True)
    discards = kit.pile(per_seat=True)
    actions = kit.counter(1)
    buys = kit.counter(1)
    coins = kit.counter()  # those from effects, less those spent

    def set_up(self) -> None:
        for seat, deck in enumerate(self.deck):
            self.supply.fill()  # a card's count is its copies on sale for each player
            deck.add("Penny", 7)
            deck.add("Cottage", 3)
            deck.shuffle()
            self.draw(seat, self.rules.hand_size)

    def legal_moves(self) -> list[object]:
        if self.effect_card:
            return self.effect_moves()
        hand = list(self.hand[self.seat])
        coins = self.coins + sum([card.coins for card in hand])
        plays = [(self.play, card) for card in hand if card.effect and card.is_action]
        buys = [(self.buy, card) for card in self.supply.kinds() if card.cost <= coins]
        return [*(plays if self.actions else []), *buys, self.clean_up]

    @kit.move
    def play(self, card: Card) -> None:
        self.hand[self.seat].move(card, self.played[self.seat])
        self.actions -= 1
        self.set_off(card, "on play")

    @kit.move
    def buy(self, card: Card) -> None:
        self.supply.move(card, self.discards[self.seat])
        self.coins -= card.cost
        self.actions = 0
        self.buys -= 1
        if not self.buys:
            self.clean_up()

    @kit.move
    def clean_up(self) -> None:
        self.played[self.seat].move_all(self.discards[self.seat])
        self.hand[self.seat].move_all(self.discards[self.seat])
        self.draw(self.seat, self.rules.hand_size)
        self.actions, self.buys, self.coins = 1, 1, 0
        if "Palace" in self.supply and self.turn < self.rules.rounds * self.seats:
            self.end_turn()
        else:
            self.end_game()

    def draw(self, seat: int, count: int) -> None:
        self.deck[seat].move_top(self.hand[seat], count, reshuffle=self.discards[seat])

    def owned(self, seat: int) -> list[Card]:
        return [*self.deck[seat], *self.hand[seat], *self.played[seat], *self.discards[seat]]

    def score(self, seat: int) -> int:
        points = 0
        for card in self.owned(seat):
            points += card.points
            if "at end" in card.effect:
                points += self.amount_of("points", card, "at end", seat)
        return points


class NewGame(kit.Game):
    name = "new_game"
    title = "New Game"
    players = (2, 1, 3, 4)
    values = Values
    table = Table
    card_sheet = simkit.read_sheet("cards.csv", Card)
