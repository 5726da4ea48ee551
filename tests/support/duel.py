"""A game in which every seat's and card's worth is planted. Tests copy it, as a user's.

Each of two seats is dealt one of eight cards. Seat 1 wins `50 + edge` games in 100, plus its card's
power, minus its rival's. So a card's excess over cards of no power is its power.
"""

import simkit

NAMES = ("Axe", "Bow", "Club", "Dart", "Epee", "Flail", "Glaive", "Hook")


class Values(simkit.Model):
    edge: int = 0
    turns: int = 1
    drawn: bool = False


class Card(simkit.NamedRow):
    count: int = 1
    power: int = 0
    art: int = 0


class Fight(simkit.State):
    def __init__(self, game, chance, log):
        super().__init__(2)
        self.rules, deck = game.rule_set.values, game.rule_set.sheets["cards"]
        cards = [chance.fork(1 + seat).below(len(deck)) for seat in range(2)]
        for seat, card in enumerate(cards):
            log.dealt(seat, card)
        lead = self.rules.edge + deck[cards[0]].power - deck[cards[1]].power
        self.winner = int(chance.fork(0).below(100) >= 50 + lead)

    def list_actions(self, out):
        out.add(0)

    def apply(self, action):
        self.over = self.turn >= self.rules.turns
        if not self.over:
            self.turn += 1

    def score(self, seat):
        return int(self.over and seat == self.winner and not self.rules.drawn)

    def observe(self, seat):
        return {"winner": self.winner}

    def redeal(self, seat, chance):
        pass


class Duel(simkit.Game):
    name = title = "duel"
    values = Values
    sheets = {"cards": Card}
    rows = {"cards": [Card(name=name, art=art) for art, name in enumerate(NAMES)]}

    def deal(self, chance, log):
        return Fight(self, chance, log)

    def describe(self, action):
        return simkit.Move("strike")

    def cards(self):
        return [simkit.CardFacts(row.name, 1, "all") for row in self.rule_set.sheets["cards"]]
