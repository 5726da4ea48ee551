"""Tiny games whose best strategies can be worked out by hand."""

from typing import Literal

from simkit import kit


class Ware(kit.Card):
    points: int = 0


class Shopping(kit.Table):
    """Each player takes four cards. A Key and a Chest together score 12, and else nothing."""

    supply = kit.market()
    owned = kit.zone(per_seat=True)
    luck = kit.counter(per_seat=True)
    die = kit.dice(1)

    def set_up(self):
        self.supply.fill()
        for seat in range(self.seats):
            self.luck[seat] = self.die.roll()

    def legal_moves(self):
        return [(self.buy, card) for card in self.supply.kinds()]

    @kit.move
    def buy(self, card):
        self.supply.move(card, self.owned[self.seat])
        self.end_turn()
        if self.turn > 4 * self.seats:
            self.end_game()

    def score(self, seat):
        owned = self.owned[seat]
        pairs = min(owned.count("Key"), owned.count("Chest"))
        return self.luck[seat] + 12 * pairs + sum(card.points for card in owned)


class Bazaar(kit.Game):
    name = "bazaar"
    players = (2, 3, 1)
    table = Shopping
    card_sheet = [
        Ware(name=name, count=12, points=points)
        for name, points in (("Gem", 3), ("Coin", 2), ("Key", 0), ("Chest", 0), ("Rag", 1))
    ]


class Throwing(kit.Table):
    """Rock, paper and scissors, thrown five times over with no sight of the rival's throws."""

    thrown = kit.hand()

    def set_up(self):
        pass

    def legal_moves(self):
        return [(self.throw, sign) for sign in ("rock", "paper", "scissors")]

    @kit.move
    def throw(self, sign: Literal["rock", "paper", "scissors"]):
        self.thrown[self.seat].add(sign)
        self.end_turn()
        if self.turn > 10:
            self.end_game()

    def score(self, seat):
        own, theirs = self.thrown[seat], self.thrown[1 - seat]
        beats = (("rock", "scissors"), ("paper", "rock"), ("scissors", "paper"))
        return sum(own.count(winner) * theirs.count(loser) for winner, loser in beats)


class Hands(kit.Game):
    name = "hands"
    table = Throwing
    card_sheet = [kit.Card(name=name, count=10) for name in ("rock", "paper", "scissors")]


class Drawing(kit.Table):
    """Each player turns up three cards of their deck, and scores them."""

    deck = kit.deck(per_seat=True)
    shown = kit.zone(per_seat=True)

    def set_up(self):
        for deck in self.deck:
            self.fill_deck(deck)
            deck.shuffle()

    def legal_moves(self):
        return [self.turn_up]

    @kit.move
    def turn_up(self):
        self.deck[self.seat].move_top(self.shown[self.seat], 3)
        self.end_turn()
        if self.turn > 2:
            self.end_game()

    def score(self, seat):
        return sum(card.points for card in self.shown[seat])


class Ladder(kit.Game):
    name = "ladder"
    table = Drawing
    card_sheet = [Ware(name=f"Rung {points}", count=2, points=points) for points in range(1, 13)]
    deck_building = kit.DeckBuilding(size=6)
