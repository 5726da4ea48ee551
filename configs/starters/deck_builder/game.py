"""New Game: buy cards for your own deck, and own the most points when the Palaces run out."""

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
    """What it pays while it is in the hand."""
    points: int = 0
    """What it scores for whoever owns it."""
    effect: str = ""
    """What it does, as in: +1 Card. Trash up to 2 cards from your hand."""


class Table(kit.StandardTable):
    supply = kit.market()
    trash = kit.pile()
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
            self.draw(self.rules.hand_size, seat)

    def legal_moves(self) -> list[object]:
        hand = list(self.hand[self.seat])
        coins = self.coins + sum([card.coins for card in hand])
        plays = [(self.play, card) for card in hand if self.actions and self.has_effect(card)]
        on_sale = self.supply.kinds() if self.buys else []
        buys = [(self.buy, card) for card in on_sale if self.value_of(card, "cost") <= coins]
        return [*plays, *buys, self.clean_up]

    @kit.move
    def play(self, card: Card) -> None:
        self.actions -= 1
        self.play_card(card)

    @kit.move
    def buy(self, card: Card) -> None:
        self.coins -= self.value_of(card, "cost")
        self.actions = 0
        self.buys -= 1
        self.gain(card)
        self.later(self.clean_up_if_done)  # once all that the purchase sets off has happened

    def clean_up_if_done(self) -> None:
        if not self.buys:
            self.clean_up()

    @kit.move
    def clean_up(self) -> None:
        self.played[self.seat].move_all(self.discards[self.seat])
        self.hand[self.seat].move_all(self.discards[self.seat])
        self.draw(self.rules.hand_size)
        self.actions, self.buys, self.coins = 1, 1, 0
        if "Palace" in self.supply and self.turn < self.rules.rounds * self.seats:
            self.end_turn()
        else:
            self.end_game()


class NewGame(kit.Game):
    name = "new_game"
    title = "New Game"
    players = (2, 1, 3, 4)
    values = Values
    table = Table
    card_sheet = simkit.read_sheet("cards.csv", Card)
