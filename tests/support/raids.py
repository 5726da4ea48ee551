"""A game whose moves ask the seats questions."""

from typing import Literal

from simkit import kit


class Good(kit.Card):
    cost: int = 0


class Table(kit.Table):
    deck = kit.deck()
    hand = kit.hand()
    discards = kit.pile()
    points = kit.counter(per_seat=True)

    def set_up(self):
        self.deck.fill()
        self.deck.shuffle()
        for hand in self.hand:
            self.deck.move_top(hand, 4)

    def legal_moves(self):
        return [self.raid, self.swap, self.bribe, self.rest]

    @kit.move
    def raid(self):
        for seat in range(self.seats):
            if seat != self.seat:
                self.ask(self.discard, self.hand[seat], seat=seat, count=2)
        self.later(self.rest)

    @kit.move
    def swap(self):
        self.ask(self.discard, self.hand[self.seat], count=None, then=self.draw)
        self.later(self.rest)

    @kit.move
    def bribe(self):
        rival = (self.seat + 1) % self.seats
        self.ask(self.answer, ["yes", "no"], seat=rival, given=[self.seat])
        self.later(self.rest)

    @kit.move
    def answer(self, word: Literal["yes", "no"], briber):
        if word == "yes":
            self.points[briber] += 1
            self.ask(self.discard, self.hand[self.seat], may=True, where=lambda card: card.cost > 1)

    @kit.move
    def discard(self, card):
        self.hand[self.seat].move(card, self.discards)

    def draw(self, count):
        self.deck.move_top(self.hand[self.seat], count, reshuffle=self.discards)

    @kit.move
    def rest(self):
        if self.turn < 9:
            self.end_turn()
        else:
            self.end_game()


class Raids(kit.Game):
    name = "raids"
    players = (3,)
    table = Table
    card_sheet = [Good(name=name, cost=cost, count=6) for cost, name in enumerate("ABCD")]
