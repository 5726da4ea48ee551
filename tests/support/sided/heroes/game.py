"""Five heroes for three or four players, who build decks of six cards within a budget."""

import simkit
from simkit import kit


class Gear(kit.Card):
    side: str = ""
    cost: int
    points: int


class Hero(kit.Side):
    luck: int = 0
    purse: int = 14


class Table(kit.Table):
    deck = kit.deck(per_seat=True)
    hand = kit.hand()
    played = kit.pile(per_seat=True)
    points = kit.counter(per_seat=True)
    die = kit.dice(2)

    def set_up(self):
        for seat in range(self.seats):
            self.points[seat] = self.side_of(seat).luck
            self.fill_deck(self.deck[seat])
            self.deck[seat].shuffle()
            self.deck[seat].move_top(self.hand[seat], 2)

    def legal_moves(self):
        return [(self.play, card) for card in self.hand[self.seat]]

    @kit.move
    def play(self, card):
        self.hand[self.seat].move(card, self.played[self.seat])
        self.points[self.seat] += card.points + self.die.roll()
        if any(self.hand):
            self.end_turn()
        else:
            self.end_game()


class Heroes(kit.Game):
    name = "heroes"
    players = (3, 4)
    table = Table
    card_sheet = simkit.read_sheet("cards.csv", Gear)
    side_sheet = simkit.read_sheet("sides.csv", Hero)
    deck_building = kit.DeckBuilding(size=6, copies=2, budget="purse")
