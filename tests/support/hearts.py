"""One hand of Hearts, as a user would write it with the kit."""

from simkit import kit

PASSED_CARDS = 3
ALL_PENALTIES = 26


class PlayingCard(kit.Card):
    suit: str
    rank: int
    penalty: int


class HeartsTable(kit.Table):
    deck = kit.deck()
    hand = kit.hand()
    passed = kit.hand()
    trick = kit.pile()
    won = kit.pile(per_seat=True)

    def set_up(self):
        self.deck.fill()
        self.deck.shuffle()
        for hand in self.hand:
            self.deck.move_top(hand, 13)
        self.hearts_are_broken = False
        # The passed cards go this many seats to the left.
        self.direction = self.chance.below(self.seats)
        self.is_passing = self.direction > 0
        if self.is_passing:
            self.choose_together(then=self.go_on_passing)
        else:
            self.begin_play()

    def legal_moves(self):
        if self.is_passing:
            return [(self.pass_on, card) for card in self.hand[self.seat]]
        return [(self.play, card) for card in self.playable_cards()]

    def playable_cards(self):
        hand = self.hand[self.seat]
        is_first_trick = not any(self.won)
        if not self.trick:
            if is_first_trick:
                return [self.card_named("2C")]
            if self.hearts_are_broken:
                return hand
            return hand.matching(lambda card: card.suit != "H") or hand
        following = hand.matching(suit=self.trick[0].suit)
        return following or (is_first_trick and hand.matching(penalty=0)) or hand

    @kit.move
    def pass_on(self, card):
        self.hand[self.seat].move(card, self.passed[self.seat])

    def go_on_passing(self):
        if len(self.passed[0]) < PASSED_CARDS:
            self.choose_together(then=self.go_on_passing)
            return
        for seat, cards in enumerate(self.passed):
            cards.move_all(self.hand[(seat + self.direction) % self.seats])
        self.is_passing = False
        self.begin_play()

    def begin_play(self):
        leader = next(seat for seat, hand in enumerate(self.hand) if "2C" in hand)
        self.hand[leader].reveal("2C")
        self.end_turn(leader)

    @kit.move
    def play(self, card):
        self.hand[self.seat].move(card, self.trick)
        self.hearts_are_broken |= card.penalty > 0
        if len(self.trick) < self.seats:
            self.end_turn()
            return
        ranks = [each.rank if each.suit == self.trick[0].suit else 0 for each in self.trick]
        winner = (self.seat + 1 + ranks.index(max(ranks))) % self.seats
        self.trick.move_all(self.won[winner])
        if self.hand[winner]:
            self.end_turn(winner)
        else:
            self.end_game()

    def score(self, seat):
        penalties = [sum(card.penalty for card in cards) for cards in self.won]
        if ALL_PENALTIES in penalties:  # shooting the moon gives them to everyone else
            return penalties[seat] - ALL_PENALTIES
        return -penalties[seat]


def playing_card(letter, rank, suit):
    penalty = 13 if letter + suit == "QS" else int(suit == "H")
    return PlayingCard(name=letter + suit, suit=suit, rank=rank, penalty=penalty)


class Hearts(kit.Game):
    name = "hearts"
    players = (4,)
    goal = "score"
    table = HeartsTable
    card_sheet = [
        playing_card(letter, rank, suit)
        for rank, letter in enumerate("23456789TJQKA", start=2)
        for suit in "CDHS"
    ]
