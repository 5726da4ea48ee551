"""Boroughs: a whole deck-builder, for tests and benchmarks. Its cards are only rows of a sheet.

The rules and the cards are those of the first edition of Dominion's base set, by Donald X.
Vaccarino, under other names and in other words.
"""

import simkit
from simkit import kit

BASIC = ("Penny", "Florin", "Ducat", "Cottage", "Farmstead", "Palace", "Blight")


class Card(kit.Card):
    kind: str = ""
    cost: int = 0
    coins: int = 0
    points: int = 0
    effect: str = ""


class Table(kit.StandardTable):
    kingdom = kit.selection(10, among=lambda card: card.name not in BASIC)
    supply = kit.market()
    trash = kit.pile()
    deck = kit.deck(per_seat=True)
    hand = kit.hand()
    played = kit.pile(per_seat=True)
    discards = kit.pile(per_seat=True)
    actions = kit.counter(1)
    buys = kit.counter(1)
    coins = kit.counter()  # those from effects, less those spent

    def set_up(self):
        for card in [*map(self.card_named, BASIC), *self.kingdom]:
            self.supply.add(card, self.copies_on_sale(card))
        for seat, deck in enumerate(self.deck):
            deck.add("Penny", 7)
            deck.add("Cottage", 3)
            deck.shuffle()
            self.draw(5, seat)

    def copies_on_sale(self, card):
        if card == "Penny":
            return card.count - 7 * self.seats
        if card == "Blight":
            return 10 * (self.seats - 1)
        return 8 if card.kind == "victory" and self.seats == 2 else card.count

    def legal_moves(self):
        hand = list(self.hand[self.seat])
        coins = self.coins + sum([card.coins for card in hand])
        plays = [(self.play, card) for card in hand if self.actions and "action" in card.kind]
        buys = [(self.buy, card) for card in self.supply.kinds() if card.cost <= coins]
        return [*plays, *buys, self.clean_up]

    @kit.move
    def play(self, card):
        self.actions -= 1
        self.play_card(card)

    @kit.move
    def buy(self, card):
        self.coins -= card.cost
        self.actions = 0
        self.buys -= 1
        self.gain(card)
        if not self.buys:
            self.clean_up()

    @kit.move
    def clean_up(self):
        self.played[self.seat].move_all(self.discards[self.seat])
        self.hand[self.seat].move_all(self.discards[self.seat])
        self.draw(5)
        self.actions, self.buys, self.coins = 1, 1, 0
        empty_piles = len(BASIC) + len(self.kingdom) - len(self.supply.kinds())
        if "Palace" in self.supply and empty_piles < 3:
            self.end_turn()
        else:
            self.end_game()

    def tiebreak(self, seat):
        """Those after the seat that ended the game have had a turn fewer."""
        return int(seat > (self.turn - 1) % self.seats)


class Boroughs(kit.Game):
    name = "boroughs"
    players = (2, 3, 4)
    table = Table
    card_sheet = simkit.read_sheet("cards.csv", Card)
