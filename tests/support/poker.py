"""Kuhn and Leduc poker, as a user would write them with the kit. Their best play is known."""

from simkit import kit

RANKS = ("Jack", "Queen", "King")


class Card(kit.Card):
    rank: int


class Pot(kit.Table):
    """Each player antes a chip and gets a card. Each round after the first shows a shared one."""

    deck = kit.deck()
    hand = kit.hand()
    shared = kit.pile()
    staked = kit.counter(1, per_seat=True)

    def set_up(self):
        self.deck.fill()
        self.deck.shuffle()
        for hand in self.hand:
            self.deck.move_top(hand)
        self.betting, self.earlier_betting, self.folded = "", "", None

    def stakes(self):
        """Return the size of a raise in each round, and the most raises in one."""
        return (2, 4), 2

    def legal_moves(self):
        if self.staked[0] != self.staked[1]:
            yield self.fold
        yield self.call
        if self.betting.count("r") < self.stakes()[1]:
            yield self.bet

    @kit.move
    def fold(self):
        self.folded = self.seat
        self.end_game()

    @kit.move
    def bet(self):
        self.staked[self.seat] = max(self.staked) + self.stakes()[0][len(self.shared)]
        self.betting += "r"
        self.end_turn()

    @kit.move
    def call(self):
        self.staked[self.seat] = max(self.staked)
        self.betting += "c"
        if len(self.betting) == 1:
            self.end_turn()
        elif len(self.shared) + 1 < len(self.stakes()[0]):
            self.deck.move_top(self.shared)
            self.betting, self.earlier_betting = "", self.betting
            self.end_turn(next_seat=0)
        else:
            self.end_game()

    def strength(self, seat):
        [card] = self.hand[seat]
        return -1 if seat == self.folded else card.rank + 10 * (card in self.shared)

    def score(self, seat):
        own, theirs = self.strength(seat), self.strength(1 - seat)
        return self.staked[1 - seat] if own > theirs else -self.staked[seat] * (own < theirs)


class SmallPot(Pot):
    def stakes(self):
        return (1,), 1


class Leduc(kit.Game):
    name = "leduc"
    goal = "score"
    table = Pot
    card_sheet = [Card(name=name, rank=rank, count=2) for rank, name in enumerate(RANKS, 1)]


class Kuhn(kit.Game):
    name = "kuhn"
    goal = "score"
    table = SmallPot
    card_sheet = [Card(name=name, rank=rank, count=1) for rank, name in enumerate(RANKS, 1)]
