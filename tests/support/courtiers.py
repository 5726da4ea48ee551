"""Courtiers: a game of deduction with 16 cards, as a user would write it with the kit.

Its rules are those of Love Letter, by Seiji Kanai, for two players and one round.
"""

from simkit import kit

CARDS = (
    ("Sentry", 5),
    ("Confessor", 2),
    ("Duellist", 2),
    ("Maid", 2),
    ("Heir", 2),
    ("Regent", 1),
    ("Dowager", 1),
    ("Queen", 1),
)


class Courtier(kit.Card):
    rank: int


class Court(kit.Table):
    deck = kit.deck()
    aside = kit.deck()
    hand = kit.hand()
    played = kit.pile()
    is_safe = kit.counter(per_seat=True)
    out = kit.knock_outs()

    def set_up(self):
        self.deck.fill()
        self.deck.shuffle()
        self.deck.move_top(self.aside)
        self.deck.move_top(self.played, 3)
        for hand in (*self.hand, self.hand[0]):
            self.deck.move_top(hand)

    def legal_moves(self):
        hand = self.hand[self.seat]
        if "Dowager" in hand and ("Heir" in hand or "Regent" in hand):
            yield self.play, self.card_named("Dowager")
            return
        for card in hand:
            if card == "Sentry" and not self.is_safe[1 - self.seat]:
                for name, _ in CARDS[1:]:
                    yield self.accuse, self.card_named(name)
            else:
                yield self.play, card

    @kit.move(discards=False)
    def accuse(self, card):
        self.hand[self.seat].move("Sentry", self.played)
        if self.hand[1 - self.seat].tell_whether(name=card.name):
            self.knock_out(1 - self.seat)
        else:
            self.next_turn()

    @kit.move
    def play(self, card):
        seat, rival = self.seat, 1 - self.seat
        self.hand[seat].move(card, self.played)
        loser = seat if card == "Queen" else None
        if card == "Maid":
            self.is_safe[seat] = 1
        elif card == "Heir":
            loser = self.replace_hand(seat if self.is_safe[rival] else rival)
        elif not self.is_safe[rival]:
            if card == "Confessor":
                self.hand[rival].reveal(to=seat)
            elif card == "Regent":
                self.hand[seat].swap(self.hand[rival])
            elif card == "Duellist":
                loser = self.duel()
        if loser is None:
            self.next_turn()
        else:
            self.knock_out(loser)

    def replace_hand(self, seat):
        [card] = self.hand[seat]
        self.hand[seat].move_all(self.played)
        (self.deck or self.aside).move_top(self.hand[seat])
        return seat if card == "Queen" else None

    def duel(self):
        for hand in self.hand:
            hand.reveal()
        first, second = map(self.score, range(2))
        return None if first == second else int(second < first)

    def next_turn(self):
        if self.deck.move_top(self.hand[1 - self.seat]):
            self.is_safe[1 - self.seat] = 0
            self.end_turn()
        else:
            self.end_game()

    def score(self, seat):
        return max([card.rank for card in self.hand[seat]], default=0)


class Courtiers(kit.Game):
    name = "courtiers"
    table = Court
    card_sheet = [
        Courtier(name=name, count=count, rank=rank) for rank, (name, count) in enumerate(CARDS, 1)
    ]
