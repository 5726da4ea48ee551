"""A market with three wares of six. Each player buys three, and Silk is worth too much."""

from simkit import kit


class Ware(kit.Card):
    points: int = 2


class Table(kit.Table):
    wares = kit.selection(3, among=lambda card: card != "Bread")
    stalls = kit.market()
    bought = kit.pile(per_seat=True)
    points = kit.counter(per_seat=True)
    dice = kit.dice(2)

    def set_up(self):
        self.stalls.fill([*self.wares, "Bread"])

    def legal_moves(self):
        return [(self.buy, card) for card in self.stalls.kinds()]

    @kit.move
    def buy(self, card):
        self.stalls.move(card, self.bought[self.seat])
        self.points[self.seat] += card.points + self.dice.roll()
        if min(map(len, self.bought)) < 3:
            self.end_turn()
        else:
            self.end_game()


class Bazaar(kit.Game):
    name = "bazaar"
    table = Table
    card_sheet = [
        Ware(name="Bread", count=6),
        Ware(name="Silk", count=6, points=5),
        *(Ware(name=name, count=6) for name in ("Salt", "Tea", "Wool", "Oil", "Tin")),
    ]
