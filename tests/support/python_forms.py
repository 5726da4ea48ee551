"""A game that is nonsense, but whose rules use many forms of Python. Each notes what it gives."""

import math
from collections import Counter
from typing import Literal

import simkit
from simkit import kit

BONUS = {"red": 2, "blue": 3}
STEPS = (1, 2, 4)


class Values(simkit.Model):
    growth: int = 3
    fails_in_turn: int = 0
    halves_in_turn: int = 0


class Card(kit.Card):
    colour: str
    rank: int
    weight: int = 1

    @property
    def is_high(self):
        return self.rank > 3

    def beats(self, other):
        return self.colour == other.colour and self.rank > other.rank


def doubled(number, times=2):
    return number * times


class Table(kit.Table):
    deck = kit.deck()
    hand = kit.hand()
    row = kit.pile()
    die = kit.dice(2, sides=6)
    points = kit.counter(per_seat=True)
    rounds = kit.counter()

    def set_up(self):
        self.deck.fill()
        self.deck.shuffle()
        for hand in self.hand:
            self.deck.move_top(hand, 5)
        self.deck.move_top(self.row)
        self.huge, self.pot, self.last, self.notes = 1, 8, None, []

    def legal_moves(self):
        for card in self.hand[self.seat]:
            yield self.play, card
            if card.is_high:
                yield from [(self.bid, card, step) for step in STEPS if step < card.rank]
        yield self.call, "even" if self.turn % 2 else "odd"

    @kit.move
    def play(self, card):
        self.hand[self.seat].move(card, self.row)
        self.points[self.seat] += card.rank + BONUS[card.colour]
        self.notes = [each() for each in (self.numbers, self.truths, self.lists, self.loops)]
        self.notes += [self.builtins(card), self.with_pieces_interpreted(), self.interpreted()]
        self.last = card
        self.finish_turn()

    @kit.move
    def bid(self, card, step):
        self.points[self.seat - 1] -= doubled(step, times=card.rank) // 3
        self.finish_turn()

    @kit.move
    def call(self, word: Literal["even", "odd"]):
        self.points[self.seat] += (self.die.roll() % 2 == 0) == (word == "even")
        self.finish_turn()

    def finish_turn(self):
        self.huge = self.huge * self.rules.growth + self.row.top.weight
        self.points[self.seat] += self.huge % 7 + int(self.pot)
        if self.turn == self.rules.halves_in_turn:
            self.pot = self.pot / 3
        if self.turn == self.rules.fails_in_turn:
            self.points[self.seat] += self.row[99].rank
        self.rounds += self.seat == 0
        if self.turn >= 12 or not all(self.hand):
            self.end_game()
        else:
            self.end_turn()

    def numbers(self):
        below = self.row.top.rank - 4
        large = self.row.top.rank * 2**62
        return [below // 3, below % 3, -below, abs(below), below / 2, below**2, large * 4, ~below]

    def truths(self):
        top, empty = self.row.top, self.hand[0].matching(rank=99)
        either = empty or top.rank
        inside = 1 < top.rank <= 4 != self.turn
        return [either, self.last and self.last.rank, inside, True + True, top == "red 2", not top]

    def lists(self):
        cards = list(self.row)
        same = cards
        same.append(self.row[0])
        copy = cards[:]
        copy.pop()
        first, second = cards[0], cards[-1]
        first, second = second, first
        mixed = [first, 1]
        mixed += cards[1:3]
        return [len(cards), len(copy), cards.count(second), cards.index(first), mixed, cards + copy]

    def loops(self):
        seen, total = [], 0
        for place, card in enumerate(self.row):
            if card.rank == 1:
                continue
            if total > 9:
                break
            seen.append(card)
            total += place * card.rank
        for card in seen:  # the list grows while it is looped over
            if len(seen) < 4:
                seen.append(card)
        while (total := total - 4) > 0:
            seen.insert(0, total)
        card = [card.rank for card in self.row]
        return [seen, total, card, [(a, b) for a in range(3) for b in range(a, 0, -1)]]

    def builtins(self, played):
        ranks = [card.rank for card in self.row]
        return [
            max(self.row, key=lambda card: card.rank % 2),  # the first of several
            min(self.row, key=lambda card: (card.is_high, card.colour == "red", -card.rank)),
            max(self.row, key=lambda card: (card.beats(played), card.colour)),
            max(ranks, default=0),
            min(played.rank, 3, self.turn),
            sum(rank / 10 for rank in ranks),
            any(card.beats(played) for card in self.row),
            next(card for card in self.row if card.colour == played.colour),
            sorted(ranks, reverse=True),
            math.isqrt(sum(ranks)),
            sum(self.points[::2]),
        ]

    def with_pieces_interpreted(self):
        colours = Counter(card.colour for card in self.row)
        return [f"{self.row.top}!", {card.name: card.rank for card in self.row}, colours["red"]]

    def interpreted(self):
        try:
            return list(self.row)[3].rank
        except IndexError:
            return sum(each % 3 for each in range(400))


class Forms(kit.Game):
    name = "forms"
    players = (2, 3)
    values = Values
    table = Table
    card_sheet = [
        Card(name=f"{colour} {rank}", colour=colour, rank=rank, count=2)
        for colour in BONUS
        for rank in range(1, 7)
    ]
