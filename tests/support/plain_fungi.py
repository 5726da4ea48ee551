"""Fungi a second time, from the printed cards and the rulings in docs/fungi.md.

It shares no code or data with simkit. Its moves are tuples, such as `("take", 3)` or
`("cook", "Porcini", day_cards, night_cards, butters, ciders)`.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import product

POINTS_AND_STICKS = {
    "Honey Fungus": (1, 1),
    "Tree Ear": (1, 2),
    "Lawyer's Wig": (2, 1),
    "Shiitake": (2, 2),
    "Hen of the Woods": (3, 1),
    "Birch Bolete": (3, 2),
    "Porcini": (3, 3),
    "Chanterelle": (4, 2),
    "Morel": (6, 4),
}
AGARIC = "Fly Agaric"


@dataclass
class Player:
    hand: Counter = field(default_factory=Counter)
    sticks: int = 0
    baskets: int = 0
    pans: int = 1
    poisoned_turns: int = 0
    score: int = 0
    cooked: int = 0

    def room(self, cards=()):
        """The free places in the hand, once these `cards` have been gained."""
        limit = 8 + 2 * (self.baskets + cards.count("Basket"))
        if self.poisoned_turns or AGARIC in cards:
            limit -= 4
        return limit - self.hand.total() - sum(card not in ("Basket", AGARIC) for card in cards)


class PlainFungi:
    """A game from just after the deal. Both decks are listed from the top down."""

    def __init__(self, hands, baskets, forest, deck, night_deck):
        self.players = [Player(Counter(h), baskets=b) for h, b in zip(hands, baskets, strict=True)]
        self.forest, self.deck, self.night_deck = forest, deck, night_deck
        self.decay, self.seat = [], 0

    def moves(self):
        me = self.players[self.seat]
        if me.room() < 0:
            return [("discard", card) for card in +me.hand]
        moves = [
            ("take", position)
            for position, card in enumerate(self.forest, 1)
            if position - 2 <= me.sticks and (card == AGARIC or me.room([card]) >= 0)
        ]
        if self.decay and me.room(self.decay) >= 0:
            moves.append(("take_decay",))
        if me.hand["Pan"]:
            moves.append(("lay_pan",))
        for species in POINTS_AND_STICKS:
            held = (me.hand[card] for card in (species, f"{species} (night)", "Butter", "Cider"))
            for day, night, butters, ciders in product(*(range(copies + 1) for copies in held)):
                if day + 2 * night >= 2 and not butters + ciders:
                    moves.append(("sell", species, day, night, 0, 0))
                if me.pans and day + 2 * night >= max(3, 4 * butters + 5 * ciders):
                    moves.append(("cook", species, day, night, butters, ciders))
        return moves or [("pass",)]

    def play(self, move):
        me = self.players[self.seat]
        match move:
            case ("take", position):
                me.sticks -= max(position - 2, 0)
                self.gain(me, self.forest.pop(position - 1))
            case ("take_decay",):
                while self.decay:
                    self.gain(me, self.decay.pop())
            case ("lay_pan",):
                me.hand["Pan"] -= 1
                me.pans += 1
            case ("discard", card):
                me.hand[card] -= 1
            case (action, species, day, night, butters, ciders):
                used = {species: day, f"{species} (night)": night}
                me.hand.subtract(used, Butter=butters, Cider=ciders)
                points, sticks = (each * (day + 2 * night) for each in POINTS_AND_STICKS[species])
                if action == "sell":
                    me.sticks += min(sticks, 18 - sum(each.sticks for each in self.players))
                else:
                    me.score += points + 3 * butters + 5 * ciders
                    me.cooked += day + 2 * night
                    me.pans -= 1
        if self.forest and me.room() >= 0:
            self.end_turn(me)

    def gain(self, me, card):
        if card == "Basket":
            me.baskets += 1
        elif card == AGARIC:
            me.poisoned_turns = 2  # this one and the next
        else:
            me.hand[self.night_deck.pop(0) if card == "Moon" else card] += 1

    def end_turn(self, me):
        me.poisoned_turns = max(me.poisoned_turns - 1, 0)
        if len(self.decay) == 4:
            self.decay.clear()
        self.decay.append(self.forest.pop(0))
        while self.deck and len(self.forest) < 8:
            self.forest.append(self.deck.pop(0))
        self.seat = 1 - self.seat

    def winners(self):
        results = [(each.score, each.cooked) for each in self.players]
        return [seat for seat, result in enumerate(results) if result == max(results)]
