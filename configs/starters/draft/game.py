"""New Game: all pick a flower at once and pass their hands on. The best bouquets win."""

from collections.abc import Iterator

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
    set_size: int = Field(default=1, ge=1)
    """Copies that make a set."""
    set_bonus: int = 0
    """Points for each full set."""
    most_bonus: int = 0
    """Points for having more copies than any rival."""


class Table(kit.Table):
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
        for hand in self.hand:
            self.deck.move_top(hand, self.rules.hand_size, reshuffle=self.discards)
        self.choose_together(then=self.pass_hands)

    def legal_moves(self) -> Iterator[object]:
        for card in self.hand[self.seat]:
            yield self.pick, card

    @kit.move
    def pick(self, card: Card) -> None:
        self.hand[self.seat].move(card, self.bouquet[self.seat])

    def pass_hands(self) -> None:
        if all(self.hand):
            self.pass_around(self.hand, step=1 if self.round % 2 else -1)
            self.choose_together(then=self.pass_hands)
        else:
            self.end_round()

    def end_round(self) -> None:
        for seat, bouquet in enumerate(self.bouquet):
            self.points[seat] += sum(self.worth(card, seat) for card in bouquet.kinds())
        if self.round == self.rules.rounds:
            self.end_game()
            return
        for bouquet in self.bouquet:
            bouquet.move_all(self.discards)
        self.deal_round()

    def worth(self, card: Card, seat: int, extra: int = 0) -> int:
        """Return what a seat's copies of a card score, with so many `extra` ones."""
        copies = [bouquet.count(card) for bouquet in self.bouquet]
        own = copies.pop(seat) + extra
        for_most = card.most_bonus if own > max(copies) else 0
        return own * card.points + own // card.set_size * card.set_bonus + for_most

    @kit.feature
    def adds(self, card: Card) -> int:
        """The points that the card adds to the bouquet as it is now."""
        return self.worth(card, self.seat, extra=1) - self.worth(card, self.seat)

    @kit.feature
    def promises(self, card: Card) -> float:
        """The card's share of a set that it does not fill, if there is time to fill it."""
        missing = -(self.bouquet[self.seat].count(card) + 1) % card.set_size
        has_time = 0 < 2 * missing < len(self.hand[self.seat])
        return card.set_bonus / card.set_size if has_time else 0


class NewGame(kit.Game):
    name = "new_game"
    title = "New Game"
    players = (3, 2, 4, 5)
    values = Values
    table = Table
    card_sheet = simkit.read_sheet("cards.csv", Card)
