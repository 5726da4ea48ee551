"""Where every card and stick lies, and the ways in which they move."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.log import DISCARDED, DRAWN, EVENTS, NOBODY, UNLOGGED, Log
from simkit.games.fungi.player import Player, new_player
from simkit.games.fungi.rules import BASKET, MOON, POISON, SEATS, Card, Pile, Rules

FUNGI_EVENTS: Final = (*EVENTS, "laid", "sold", "decayed")
LAID: Final = 7
SOLD: Final = 8
DECAYED: Final = 9

DECK_STREAM: Final = 0
NIGHT_STREAM: Final = 1


@final
@mypyc_attr(acyclic=True)
class Table:
    """The forest and the decay pile hold places in the shuffled deck, which name copies."""

    def __init__(self, rules: Rules, first: Player, second: Player, log: Log) -> None:
        self.rules: Final = rules
        self.log: Final = log
        self._first: Final = first
        self._second: Final = second
        self.deck = vec[i64]()
        self.drawn: i64 = 0
        self.night_deck = vec[i64]()
        self.undrawn = vec[i64]()  # by card, in either deck
        self.forest = vec[i64]()
        self.decay = vec[i64]()
        self.discards = vec[i64]()  # by card
        self.supply = rules.sticks

    def copy(self) -> "Table":
        twin = Table(self.rules, self._first.copy(), self._second.copy(), UNLOGGED)
        twin.deck = self.deck[:]
        twin.drawn = self.drawn
        twin.night_deck = self.night_deck[:]
        twin.undrawn = self.undrawn[:]
        twin.forest = self.forest[:]
        twin.decay = self.decay[:]
        twin.discards = self.discards[:]
        twin.supply = self.supply
        return twin

    def player(self, seat: i64) -> Player:
        return self._first if seat == 0 else self._second

    def card(self, copy: i64) -> Card:
        return self.rules.cards[self.deck[copy]]

    def deck_left(self) -> i64:
        return len(self.deck) - self.drawn

    def cards_left(self) -> i64:
        return self.deck_left() + len(self.forest)

    def draw(self) -> i64:
        self.undrawn[self.deck[self.drawn]] -= 1
        self.drawn += 1
        return self.drawn - 1

    def discard(self, seat: i64, card: i64, copies: i64 = 1) -> None:
        self.discards[card] += copies
        self.log.event(DISCARDED, seat, card, copies)

    def gain(self, seat: i64, card: Card, secretly: bool) -> None:
        player = self.player(seat)
        if card.kind == BASKET:
            player.baskets += 1
            player.display[card.index] += 1
        elif card.kind == POISON:
            player.poison = self.rules.poison_turns + 1
            player.display[card.index] += 1
        elif card.kind == MOON:
            self.discard(seat, card.index)
            if len(self.night_deck) > 0:
                self.night_deck, night = pop(self.night_deck)
                self.undrawn[night] -= 1
                player.hold(night, True)
                self.log.event(DRAWN, seat, night)
        else:
            player.hold(card.index, secretly)

    def wear_off_poison(self, seat: i64) -> None:
        player = self.player(seat)
        player.poison -= 1
        if player.poison == 0:
            for card in self.rules.cards:
                if card.kind == POISON:
                    self.discard(seat, card.index, player.display[card.index])
                    player.display[card.index] = 0

    def decay_first_card(self) -> None:
        if len(self.decay) == self.rules.decay_size:
            for copy in self.decay:
                self.discard(NOBODY, self.deck[copy])
            self.clear_decay()
        self.forest, copy = pop(self.forest, 0)
        self.decay = append(self.decay, copy)
        self.log.event(DECAYED, NOBODY, self.deck[copy])

    def clear_decay(self) -> None:
        self.decay = vec[i64](capacity=self.rules.decay_size)

    def refill_forest(self) -> None:
        while len(self.forest) < self.rules.forest_size and self.deck_left() > 0:
            self.forest = append(self.forest, self.draw())


def set_up(rules: Rules, chance: Chance, log: Log) -> Table:
    table = Table(rules, new_player(rules), new_player(rules), log)
    table.deck = _shuffled(rules.deck, chance.fork(DECK_STREAM))
    table.night_deck = _shuffled(rules.night_deck, chance.fork(NIGHT_STREAM))
    table.undrawn = rules.counts[:]
    table.discards = vec[i64]([0] * len(rules.cards))
    for number in range(len(rules.starting_pans)):
        pan = rules.starting_pans[number]
        player = table.player(number % SEATS)
        table.undrawn[pan] -= 1
        player.display[pan] += 1
        player.empty_pans += 1
    table.refill_forest()
    for seat in range(i64(SEATS)):
        for _ in range(rules.dealt_cards):
            copy = table.draw()
            card = table.card(copy)
            table.deck[copy] = 0  # never read again, but a sample would carry it to the rival
            log.dealt(seat, card.index)
            if card.kind == POISON:
                table.discard(seat, card.index)
            else:
                table.gain(seat, card, True)
    return table


def _shuffled(pile: Pile, chance: Chance) -> vec[i64]:
    cards = chance.order(pile.identities)
    for place in range(len(cards)):
        cards[place] = pile.cards[cards[place]]
    return cards
