"""New Game: all pick a flower at once and pass their hands on. The best bouquets win."""

from collections.abc import Iterator

from pydantic import Field

import simkit
from simkit import kit

from .cards import Card, counts_others, sets_in


class Values(simkit.Model):
    rounds: int = Field(default=3, ge=1, le=10)
    """Bouquets that each player makes."""
    hand_size: int = Field(default=7, ge=1, le=12)
    """Cards that each player is dealt in a round."""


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
        for seat in range(self.seats):
            self.points[seat] += self.worth(seat)
        if self.round == self.rules.rounds:
            self.end_game()
            return
        for bouquet in self.bouquet:
            bouquet.move_all(self.discards)
        self.deal_round()

    def worth(self, seat: int) -> int:
        rivals = list(self.bouquet)
        bouquet = rivals.pop(seat)
        own = [card.name for card in bouquet]
        return sum(card.worth(own, rivals) for card in bouquet.kinds())

    @kit.feature
    def adds(self, card: Card) -> int:
        """The points that the card adds to the bouquet as it is now."""
        rivals = list(self.bouquet)
        cards = list(rivals.pop(self.seat))
        before = [each.name for each in cards]
        after = [*before, card.name]
        changed = {each.name: each for each in cards if counts_others(each.effect)}
        kinds = (changed | {card.name: card}).values()
        return sum([each.worth(after, rivals) - each.worth(before, rivals) for each in kinds])

    @kit.feature
    def promises(self, card: Card) -> float:
        """The card's share of each set that it does not fill, if there is time to fill it."""
        points = 0.0
        for size, bonus in sets_in(card.effect):
            missing = -(self.bouquet[self.seat].count(card) + 1) % size
            if 0 < 2 * missing < len(self.hand[self.seat]):
                points += bonus / size
        return points


class NewGame(kit.Game):
    name = "new_game"
    title = "New Game"
    players = (3, 2, 4, 5)
    values = Values
    table = Table
    card_sheet = simkit.read_sheet("cards.csv", Card)
