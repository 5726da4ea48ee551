"""A duel of three clans. Hill starts ahead and Fen behind, and no card has a part in that."""

from simkit import kit


class Fighter(kit.Card):
    side: str = ""
    points: int = 2


class Clan(kit.Side):
    lead: int = 0


class Table(kit.Table):
    deck = kit.deck(per_seat=True)
    hand = kit.hand()
    played = kit.pile(per_seat=True)
    points = kit.counter(per_seat=True)
    dice = kit.dice(2)

    def set_up(self):
        for seat in range(self.seats):
            self.points[seat] = self.side_of(seat).lead
            self.fill_deck(self.deck[seat])
            self.deck[seat].shuffle()
            self.deck[seat].move_top(self.hand[seat], 3)

    def legal_moves(self):
        return [(self.play, card) for card in self.hand[self.seat]]

    @kit.move
    def play(self, card):
        self.hand[self.seat].move(card, self.played[self.seat])
        self.points[self.seat] += card.points + self.dice.roll()
        if min(map(len, self.played)) < 2:
            self.end_turn()
        else:
            self.end_game()


class Clans(kit.Game):
    name = "clans"
    table = Table
    side_sheet = [Clan(name="Hill", lead=4), Clan(name="Vale", lead=2), Clan(name="Fen")]
    card_sheet = [
        Fighter(name=f"{clan.name} {kind}", side=clan.name, count=3)
        for clan in side_sheet
        for kind in ("Scout", "Guard", "Rider", "Smith")
    ]
