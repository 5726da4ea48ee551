"""A game that plays the programs of its own words itself, as an earlier manual showed."""

from simkit import kit
from simkit.kit import effects


def gain_coins(table, amount):
    table.coins[table.seat] += amount


def lose_coins(table, amount):
    table.coins[table.seat] -= min(amount, table.coins[table.seat])


def gain_points(table, amount):
    table.points[table.seat] += amount


def coins(table):
    return table.coins[table.seat]


WORDS = effects.Language(
    effects.Trigger("on play", "when you play it"),
    effects.Step("coins", "gain {n} coin{s}", 10, gain_coins),
    effects.Step("lose_coins", "give up {n} coin{s}", 10, lose_coins, harms=True),
    effects.Step("points", "score {n} point{s}", 20, gain_points),
    effects.Count("coins", "coin{s} that you have", coins, paid_by="lose_coins"),
)


class Card(effects.EffectRow, kit.Card):
    language = WORDS
    effect: str = ""


class Table(kit.Table):
    deck = kit.deck()
    hand = kit.hand()
    played = kit.pile()
    coins = kit.counter(per_seat=True)
    points = kit.counter(per_seat=True)

    def set_up(self):
        self.place = effects.DONE
        self.deck.fill()
        self.deck.shuffle()
        for hand in self.hand:
            self.deck.move_top(hand, 4)

    def legal_moves(self):
        if self.place == effects.DONE:
            for card in self.hand[self.seat]:
                yield self.play, card
        else:
            for option in range(len(self.program().options(self.place))):
                yield self.choose, option

    @kit.move
    def play(self, card):
        self.hand[self.seat].move(card, self.played)
        self.go_on(self.program().starts[WORDS.trigger("on play")])

    @kit.move
    def choose(self, option):
        self.go_on(self.program().chosen(self.place, option))

    def program(self):
        return self.played[-1].does.program

    def go_on(self, place):
        self.place = self.program().play(effects.Caller(WORDS, self), place)
        if self.place == effects.DONE and any(self.hand):
            self.end_turn()
        elif self.place == effects.DONE:
            self.end_game()

    def score(self, seat):
        return self.points[seat]


class Stalls(kit.Game):
    name = "stalls"
    table = Table
    card_sheet = [
        Card(name="Baker", count=4, effect="coins 2 or points 1"),
        Card(name="Jeweller", count=4, effect="pay coins 2: points 5"),
        Card(name="Banker", count=4, effect="coins 1 + points 1 per 2 coins"),
    ]
