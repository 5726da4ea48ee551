"""Small kit games with sides, piles, markets and drafts, in which every card's worth is known."""

from typing import ClassVar

import simkit
from simkit import kit

SIDES = ("Reed", "Moss", "Flint")
KINDS = ("Runner", "Warden", "Archer", "Mason")


class Values(simkit.Model):
    head_start: int = 4
    """Points with which the side Reed, or else the first seat, starts."""
    first: str = ""
    second: str = ""
    """The sides of the two seats, if they are fixed."""


class SideCard(kit.Card):
    side: str = ""
    points: int = 2


class SideTable(kit.Table):
    """Each seat is dealt three cards of its side's deck, and scores them and three dice."""

    deck = kit.deck(per_seat=True)
    hand = kit.hand()
    played = kit.pile(per_seat=True)
    points = kit.counter(per_seat=True)
    dice = kit.dice(3, sides=10)

    def set_up(self):
        drawn = [SIDES[number] for number in self.chance.shuffled([0, 1, 2])]
        self.sides = [self.rules.first or drawn[0], self.rules.second or drawn[1]]
        for seat, side in enumerate(self.sides):
            self.points[seat] = self.rules.head_start * (side == "Reed")
            self.deck[seat].fill([card for card in self.cards if card.side in (side, "")])
            self.deck[seat].shuffle()
            self.deck[seat].move_top(self.hand[seat], 3)

    def legal_moves(self):
        return [self.show]

    @kit.move
    def show(self):
        self.points[self.seat] += sum(card.points for card in self.hand[self.seat])
        self.points[self.seat] += self.dice.roll()
        self.hand[self.seat].move_all(self.played[self.seat])
        self.end_turn() if any(self.hand) else self.end_game()


class RoleTable(SideTable):
    def role_of(self, seat):
        return self.sides[seat]


def side_cards(count=3):
    return [SideCard(name=f"{s} {kind}", side=s, count=count) for s in SIDES for kind in KINDS]


class Sides(kit.Game):
    name = "sides"
    values = Values
    table = RoleTable
    card_sheet = side_cards()


class UndeclaredSides(Sides):
    name = "undeclared_sides"
    table = SideTable


class SidesWithNeutrals(Sides):
    name = "sides_with_neutrals"
    card_sheet = [*side_cards(2), *(SideCard(name=f"Hired {kind}", count=2) for kind in KINDS)]


class UndeclaredSidesWithNeutrals(SidesWithNeutrals):
    name = "undeclared_sides_with_neutrals"
    table = SideTable


class PileTable(SideTable):
    """Each seat is dealt one hero and two items. The first seat has a head start."""

    heroes = kit.deck()
    items = kit.deck()

    def set_up(self):
        self.points[0] = self.rules.head_start
        for pile, dealt in ((self.heroes, 1), (self.items, 2)):
            pile.fill([card for card in self.cards if card.side == pile.name])
            pile.shuffle()
            for hand in self.hand:
                pile.move_top(hand, dealt)


class TwoPiles(kit.Game):
    name = "two_piles"
    values = Values
    table = PileTable
    card_sheet = [
        SideCard(name=f"{pile} {kind}", side=pile, points=points, count=3)
        for pile, points in (("heroes", 9), ("items", 1))
        for kind in KINDS
    ]


class Building(kit.Card):
    clay: int = 1
    reed: int = 0
    points: int = 1


class MarketTable(kit.Table):
    """A seat gathers, or builds a card of the row. Each resource that it spends scores a point."""

    deck = kit.deck()
    row = kit.market()
    built = kit.pile(per_seat=True)
    clay = kit.counter(3, per_seat=True)
    reed = kit.counter(3, per_seat=True)
    points = kit.counter(per_seat=True)
    dice = kit.dice(2, sides=6)

    def set_up(self):
        self.deck.fill()
        self.deck.shuffle()
        self.deck.move_top(self.row, 4)

    def legal_moves(self):
        clay, reed = self.clay[self.seat], self.reed[self.seat]
        affordable = [card for card in self.row.kinds() if card.clay <= clay and card.reed <= reed]
        return [self.gather, *((self.build, card) for card in affordable)]

    @kit.move
    def gather(self):
        self.clay[self.seat] += 2
        self.reed[self.seat] += 2
        self.go_on()

    @kit.move
    def build(self, card):
        self.clay[self.seat] -= card.clay
        self.reed[self.seat] -= card.reed
        self.points[self.seat] += card.points
        self.row.move(card, self.built[self.seat])
        self.deck.move_top(self.row)
        self.go_on()

    def go_on(self):
        if self.turn > 6:
            self.points[self.seat] += self.dice.roll()
        self.end_turn() if self.turn < 8 else self.end_game()


class Market(kit.Game):
    name = "market"
    table = MarketTable
    card_sheet = [
        Building(name=f"Hut {clay}{reed}", clay=clay, reed=reed, points=clay + reed, count=4)
        for clay, reed in ((1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (2, 3))
    ]


class EvenMarket(Market):
    name = "even_market"
    card_sheet = [Building(name=f"Hut {number}", points=3, count=4) for number in range(6)]


class Fighter(kit.Card):
    kind: str
    cost: int
    attack: int = 0
    damage: int = 0


class FighterTable(kit.Table):
    """A card scores its attack and damage, less its cost."""

    deck = kit.deck()
    hand = kit.hand()
    points = kit.counter(per_seat=True)
    dice = kit.dice(3, sides=10)

    def set_up(self):
        self.deck.fill()
        self.deck.shuffle()
        for hand in self.hand:
            self.deck.move_top(hand, 3)

    def legal_moves(self):
        return [self.fight]

    @kit.move
    def fight(self):
        worths = [card.attack + card.damage - card.cost for card in self.hand[self.seat]]
        self.points[self.seat] = sum(worths) + self.dice.roll()
        self.end_turn() if self.seat == 0 else self.end_game()


class Fighters(kit.Game):
    name = "fighters"
    table = FighterTable
    card_sheet = [
        Fighter(name=f"{kind} {number}", kind=kind, cost=cost, count=2, **{column: cost + 1})
        for kind, column in (("Beast", "attack"), ("Spell", "damage"))
        for number, cost in enumerate((1, 2, 2, 3, 3, 4), 1)
    ]
    levers: ClassVar = {
        "cards": [
            simkit.Lever("attack", 0, 12),
            simkit.Lever("damage", 0, 12),
            simkit.Lever("cost", 0, 9, worth=-0.9),
        ]
    }
