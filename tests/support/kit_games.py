"""Small games made with the kit."""

from typing import Literal

from simkit import kit


class Good(kit.Card):
    cost: int = 0
    points: int = 0


class Stall(kit.Table):
    """Buy cards into your hand, and play them for their points."""

    deck = kit.deck()
    supply = kit.market()
    hand = kit.hand()
    shelf = kit.pile(per_seat=True)
    bin = kit.pile()
    die = kit.dice(per_seat=True, seen_by="owner")
    coins = kit.counter(5, per_seat=True)
    points = kit.counter(per_seat=True)

    def set_up(self):
        self.supply.fill()
        self.deck.fill()
        self.deck.shuffle()
        for seat in range(self.seats):
            self.deck.move_top(self.hand[seat])
            self.die[seat].roll()

    def legal_moves(self):
        for card in self.supply:
            if card.cost <= self.coins[self.seat]:
                yield self.buy, card
        for card in self.hand[self.seat]:
            yield self.play, card
        yield self.draw, 1
        yield self.draw, 2
        yield self.dump

    @kit.move
    def buy(self, card):
        self.coins[self.seat] -= card.cost
        self.supply.move(card, self.hand[self.seat])
        self.finish_turn()

    @kit.move
    def play(self, card):
        self.hand[self.seat].move(card, self.shelf[self.seat])
        self.points[self.seat] += card.points
        self.finish_turn()

    @kit.move
    def draw(self, number):
        self.deck.move_top(self.hand[self.seat], number)
        self.finish_turn()

    @kit.move
    def dump(self):
        self.hand[self.seat].move_all(self.bin)
        self.finish_turn()

    def finish_turn(self):
        if self.turn == 8:
            self.end_game()
        else:
            self.end_turn()

    @kit.feature
    def is_bargain(self, card):
        return card.points > card.cost

    @kit.feature
    def peek(self):
        """It tries to tell of the deck, the rival's hand and the rival's die."""
        rival = 1 - self.seat
        secrets = [*self.hand[rival], *self.deck[-1:]]
        return sum(card.points for card in secrets) + 100 * self.die[rival].total


class Shop(kit.Game):
    name = "shop"
    table = Stall
    card_sheet = [
        Good(name="Apple", cost=1, points=1, count=4),
        Good(name="Silk", cost=2, points=5, count=4),
        Good(name="Crown", cost=9, points=7, count=4),
    ]


BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


class Throws(kit.Table):
    def set_up(self):
        self.shown = [None, None]
        self.choose_together(then=self.end_game)

    def legal_moves(self):
        for shape in BEATS:
            yield self.show, shape

    @kit.move
    def show(self, shape: Literal["rock", "paper", "scissors"]):
        self.shown[self.seat] = shape

    def score(self, seat):
        return int(self.over and BEATS[self.shown[seat]] == self.shown[1 - seat])


class RockPaperScissors(kit.Game):
    name = "rock_paper_scissors"
    table = Throws
