"""Hanabi, as a user would write it with the kit."""

from simkit import kit

COLOURS = ("red", "yellow", "green", "white", "blue")
MOST_HINTS = 8


class Firework(kit.Card):
    colour: str
    rank: int


class HanabiTable(kit.Table):
    deck = kit.deck()
    hand = kit.zone(per_seat=True, seen_by="others")
    fireworks = kit.market()
    discards = kit.pile()
    hints = kit.counter(MOST_HINTS)
    lives = kit.counter(3)

    def set_up(self):
        self.deck.fill()
        self.deck.shuffle()
        for hand in self.hand:
            self.deck.move_top(hand, 5 if self.seats < 4 else 4)
        self.last_turn = None

    def legal_moves(self):
        for place in range(len(self.hand[self.seat])):
            yield self.play, place
            if self.hints < MOST_HINTS:
                yield self.discard, place
        for partner, hand in enumerate(self.hand):
            if self.hints and partner != self.seat:
                for card in hand:
                    yield self.hint_colour, partner, card.colour
                    yield self.hint_rank, partner, card.rank

    @kit.move
    def play(self, place: kit.Place):
        fits = self.fits(self.hand[self.seat][place])
        card = self.hand[self.seat].move_at(place, self.fireworks if fits else self.discards)
        if not fits:
            self.lives -= 1
        elif card.rank == 5:
            self.hints = min(self.hints + 1, MOST_HINTS)
        self.draw()

    @kit.move
    def discard(self, place: kit.Place):
        self.hand[self.seat].move_at(place, self.discards)
        self.hints += 1
        self.draw()

    @kit.move
    def hint_colour(self, to: kit.Seat, colour):
        self.hand[to].tell(colour=colour)
        self.hints -= 1
        self.go_on()

    @kit.move
    def hint_rank(self, to: kit.Seat, rank):
        self.hand[to].tell(rank=rank)
        self.hints -= 1
        self.go_on()

    def fits(self, card):
        return card.rank == len(self.fireworks.matching(colour=card.colour)) + 1

    def draw(self):
        if self.deck.move_top(self.hand[self.seat]) and not self.deck:
            self.last_turn = self.turn + self.seats
        self.go_on()

    def go_on(self):
        if not self.lives or len(self.fireworks) == 25 or self.turn == self.last_turn:
            self.end_game()
        else:
            self.end_turn()

    def score(self, seat):
        return len(self.fireworks) if self.lives else 0

    def team_of(self, seat):
        return 0

    @kit.feature
    def chance_to_fit(self, place):
        """The chance that the card can be played, for all that the seat knows."""
        cards = self.hand[self.seat].could_be(place, self.seat)
        return sum(map(self.fits, cards)) / len(cards)


class Hanabi(kit.Game):
    name = "hanabi"
    players = (3, 2, 4, 5)
    goal = "score"
    table = HanabiTable
    card_sheet = [
        Firework(name=f"{colour} {rank}", colour=colour, rank=rank, count=count)
        for colour in COLOURS
        for rank, count in enumerate((3, 2, 2, 2, 1), start=1)
    ]
