"""Games in which what each card is worth is known exactly, for the tests of judge."""

from typing import ClassVar

import simkit

NAMES = [f"Card {number}" for number in range(12)]
DICE, SIDES = 4, 100  # each score gets a roll of these


class Values(simkit.Model):
    secret: int = 0
    """Points that Card 0 scores beyond what is printed on it."""
    together: int = 0
    """Points for having both Card 1 and Card 2."""
    secret_if_taken: int = 0
    """Points that Card 3 scores beyond what is printed, if it was taken and not dealt."""


class Card(simkit.NamedRow):
    points: int = 10
    count: int = 2


def roll(chance, seats):
    return [sum(chance.below(SIDES) for _ in range(DICE)) for _ in range(seats)]


class Hands(simkit.State):
    """The players take turns to take any card. A hand scores its points, and a roll of dice."""

    def __init__(self, game, hands, chance):
        super().__init__(game.party.players)
        self.game, self.hands = game, hands
        self.luck = roll(chance, len(hands))
        self.taken = [[] for _ in hands]

    def list_actions(self, out):
        for card in range(len(self.game.points)):
            out.add(card)

    def apply(self, action):
        self.taken[self.seat].append(action)
        self.over = self.turn == self.game.takes * self.seats
        self.seat, self.turn = (self.seat + 1) % self.seats, self.turn + 1

    def uses(self, action, card):
        return action == card

    def score(self, seat):
        values, cards = self.game.rule_set.values, self.hands[seat] + self.taken[seat]
        score = self.luck[seat] + sum(self.game.points[card] for card in cards)
        score += values.secret * cards.count(0) + values.together * (1 in cards and 2 in cards)
        return score + values.secret_if_taken * self.taken[seat].count(3)

    def observe(self, seat):
        return {"turn": self.turn}

    def redeal(self, seat, chance):
        self.luck = roll(chance, self.seats)


class Dealt(simkit.Game):
    """Each player is dealt three cards. It is played for points."""

    name = title = "dealt"
    goal = "score"
    players = (2, 4)
    values = Values
    sheets: ClassVar = {"cards": Card}
    rows: ClassVar = {"cards": [Card(name=name) for name in NAMES]}
    dealt, takes = 3, 1

    def __init__(self, rule_set, party):
        super().__init__(rule_set, party)
        self.card_rows = rule_set.sheets["cards"]
        self.points = [row.points for row in self.card_rows]
        self.deck = [card for card, row in enumerate(self.card_rows) for _ in range(row.count)]

    def deal(self, chance, log):
        deck = chance.shuffled(self.deck)
        return self.deal_hands(lambda: deck.pop(), chance, log)

    def deal_stacked(self, chance, log, dealer):
        deck = chance.shuffled(self.deck)
        return self.deal_hands(lambda: deck.pop(dealer.pick(deck)), chance, log)

    def deal_hands(self, draw, chance, log):
        hands = [[draw() for _ in range(self.dealt)] for _ in range(self.party.players)]
        for seat, hand in enumerate(hands):
            for card in hand:
                log.dealt(seat, card)
        return Hands(self, hands, chance.fork(1))

    def describe(self, action):
        return simkit.Move("take", self.card_rows[action].name)

    def cards(self):
        return [simkit.CardFacts(row.name, row.count, "cards") for row in self.card_rows]


class DealtToWin(Dealt):
    """The same, but played to win."""

    name = title = "dealt_to_win"
    goal = "win"


class Unstacked(Dealt):
    """The same as `Dealt`, but it does not ask the dealer."""

    name = title = "unstacked"
    deal_stacked = simkit.Game.deal_stacked


class Taken(Dealt):
    """No card is dealt, and each player takes four."""

    name = title = "taken"
    dealt, takes = 0, 4


class Fifth:
    """A bot that takes Card 5, or else the first card that it may."""

    def choose(self, view):
        return 5 if 5 in view.actions else view.actions[0]
