"""New Game: two partnerships play for tricks, and the one that takes more of them wins.

Follow the suit that was led if you can. The highest trump takes the trick, or else the highest card
of the suit that was led. The dealer, who sits last, shows one card, and its suit is trumps.
"""

from collections.abc import Iterator

import simkit
from simkit import kit


class Values(simkit.Model):
    has_trumps: bool = True
    """Whether one suit beats the others."""


class Card(kit.Card):
    peers: str = "unequal"  # high ranks are meant to be better, so no card is judged
    suit: str
    rank: int


class Table(kit.Table):
    deck = kit.deck()
    hand = kit.hand()
    trick = kit.pile()
    discards = kit.pile()
    tricks_won = kit.counter(per_seat=True)

    def set_up(self) -> None:
        self.deck.fill()
        self.deck.shuffle()
        hand_size = len(self.deck) // self.seats
        for hand in self.hand:
            dealt = self.deck.move_top(hand, hand_size)
        self.trumps = None
        if self.rules.has_trumps:
            self.hand[-1].reveal(dealt[-1])
            self.trumps = dealt[-1].suit

    def legal_moves(self) -> Iterator[object]:
        hand = self.hand[self.seat]
        led = self.trick[0].suit if self.trick else None
        for card in hand.matching(suit=led) or hand:  # the others then notice who cannot follow
            yield self.play, card

    @kit.move
    def play(self, card: Card) -> None:
        self.hand[self.seat].move(card, self.trick)
        if len(self.trick) < self.seats:
            self.end_turn()
            return
        winner = self.winner_of(list(self.trick))
        self.tricks_won[winner] += 1
        self.trick.move_all(self.discards)
        if self.hand[winner]:
            self.end_turn(next_seat=winner)
        else:
            self.end_game()

    def winner_of(self, trick: list[Card]) -> int:
        """Return the seat that is winning a trick whose last card is that of the seat to act."""
        led = trick[0].suit
        best = max(trick, key=lambda card: (self.is_trump(card), card.suit == led, card.rank))
        leader = self.seat + 1 - len(trick)
        return (leader + trick.index(best)) % self.seats

    def team_of(self, seat: int) -> int:
        return seat % 2

    def score(self, seat: int) -> int:
        return sum(self.tricks_won[self.team_of(seat) :: 2])

    @kit.feature
    def is_trump(self, card: Card) -> bool:
        """The card is a trump."""
        return card.suit == self.trumps

    @kit.feature
    def team_ahead(self, card: Card) -> bool:
        """With this card played, the seat or its partner is winning the trick."""
        winner = self.winner_of([*self.trick, card])
        return self.team_of(winner) == self.team_of(self.seat)

    @kit.feature
    def is_top(self, card: Card) -> bool:
        """Every higher card of its suit has been played."""
        higher = [each for each in self.cards if each.suit == card.suit and each.rank > card.rank]
        return all(each in self.discards for each in higher)


class NewGame(kit.Game):
    name = "new_game"
    title = "New Game"
    players = (4,)
    values = Values
    table = Table
    card_sheet = simkit.read_sheet("cards.csv", Card)
