"""New Game: all pick a flower at once and pass their hands on. The best bouquets win."""

from pydantic import Field

import simkit
from simkit import kit


class Values(simkit.Model):
    rounds: int = Field(default=3, ge=1, le=10)
    """Bouquets that each player makes."""
    hand_size: int = Field(default=7, ge=1, le=12)
    """Cards that each player is dealt in a round."""


class Card(kit.Card):
    points: int = 0
    """Points for each copy in a bouquet."""
    effect: str = ""
    """What else it scores or does, such as: As a set: 6 points per 2 copies."""


class Table(kit.StandardTable):
    NAMES = {"played": "bouquet", "scored": "bouquet"}

    deck = kit.deck()
    hand = kit.hand()
    bouquet = kit.zone(per_seat=True)
    discards = kit.pile()
    points = kit.counter(per_seat=True)
    round = kit.counter()

    def set_up(self) -> None:
        self.deck.fill()
        self.deck.shuffle()
        self.deal_round()

    def deal_round(self) -> None:
        self.round += 1
        for seat in range(self.seats):
            self.draw(self.rules.hand_size, seat)
        self.choose_together(then=self.pass_hands)

    def legal_moves(self) -> list[object]:
        return [(self.pick, card) for card in self.hand[self.seat]]

    @kit.move
    def pick(self, card: Card) -> None:
        self.play_card(card)

    def pass_hands(self) -> None:
        if all(self.hand):
            self.pass_around(self.hand, step=1 if self.round % 2 else -1)
            self.choose_together(then=self.pass_hands)
        else:
            self.end_round()

    def end_round(self) -> None:
        for seat in range(self.seats):
            self.points[seat] += self.worth(seat)
        if self.round == self.rules.rounds:
            self.end_game()
            return
        for bouquet in self.bouquet:
            bouquet.move_all(self.discards)
        self.deal_round()

    def worth(self, seat: int) -> int:
        return self.points_of(seat, self.bouquet[seat])

    def score(self, seat: int) -> int:
        return self.points[seat]

    @kit.feature
    def promises(self, card: Card) -> float:
        """The most points that each copy adds, if the seat gets up to three while there is time."""
        time_for = (len(self.hand[self.seat]) + 1) // 2
        now = self.worth(self.seat)
        gains = []
        for copies in range(1, min(time_for, 3) + 1):
            self.bouquet[self.seat].add(card)  # features are measured on a copy of the table
            gains.append((self.worth(self.seat) - now) / copies)
        for _ in gains:
            self.bouquet[self.seat].remove(card)
        return max(gains, default=0)


class NewGame(kit.Game):
    name = "new_game"
    title = "New Game"
    players = (3, 2, 4, 5)
    values = Values
    table = Table
    card_sheet = simkit.read_sheet("cards.csv", Card)
