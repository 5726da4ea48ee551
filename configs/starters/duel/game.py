"""New Game: two sides play creatures and spells, until one of them has no life left.

You have more mana each round. A creature can attack once a turn, from the turn after it came, and
must attack a guard if the rival has one. Creatures that fight damage each other, and damage stays.
Mana is refilled when your turn ends, so a reply in the rival's turn leaves you less for your own.
A player who cannot draw at the start of a turn loses.
"""

from collections.abc import Iterator

from pydantic import Field

import simkit
from simkit import kit


class Values(simkit.Model):
    hand_size: int = Field(default=4, ge=1, le=10)
    """Cards that each player starts with."""
    extra_cards: int = Field(default=1, ge=0, le=5)
    """Further cards for the player who goes second."""
    most_mana: int = Field(default=8, ge=1, le=20)
    """The mana at which it stops growing."""


class Side(kit.Side):
    life: int = Field(ge=1)


class Card(kit.Card):
    side: str = "all"
    """The sides whose decks have it, or all."""
    kind: str = "creature"
    """A creature stays in play, and any other card is discarded."""
    cost: int = Field(ge=0)
    attack: int = Field(default=0, ge=0)
    health: int = Field(default=0, ge=0)
    guard: bool = False
    """Whether it must be attacked first."""
    effect: str = ""
    """What it does, as in: Deal 3 damage to any target."""


class Table(kit.StandardTable):
    STAYS_IN_PLAY = ("creature",)
    REPLIES_COST = "mana"
    RESHUFFLES = False

    deck = kit.deck(per_seat=True)
    hand = kit.hand()
    field = kit.zone(per_seat=True, counters=["damage", "ready"])
    discards = kit.pile(per_seat=True)
    life = kit.counter(per_seat=True)
    mana = kit.counter(1, per_seat=True)
    out = kit.knock_outs()  # damage that takes the last life knocks a player out

    def set_up(self) -> None:
        for seat in range(self.seats):
            self.life[seat] = self.side_of(seat).life
            self.fill_deck(self.deck[seat])
            self.deck[seat].shuffle()
            self.draw(self.rules.hand_size, seat)
        self.draw(self.rules.extra_cards, 1)

    def legal_moves(self) -> Iterator[object]:
        for card in self.hand[self.seat]:
            is_playable = card.kind == "creature" or self.has_effect(card)  # a mere reply is not
            if is_playable and self.value_of(card, "cost") <= self.mana[self.seat]:
                yield self.play, card
        rival = 1 - self.seat
        guards = [creature for creature in self.field[rival] if creature.guard]
        for creature in self.field[self.seat]:
            if creature.ready:
                for target in guards or [rival, *self.field[rival]]:
                    yield self.attack, creature, target
        yield self.pass_turn

    @kit.move
    def play(self, card: Card) -> None:
        self.mana[self.seat] -= self.value_of(card, "cost")
        self.play_card(card)

    @kit.move
    def attack(self, creature: kit.Copy, target: kit.Seat | kit.Copy) -> None:
        creature.ready = 0
        damage = self.value_of(creature, "attack")
        if isinstance(target, kit.Copy):
            self.deal_damage(creature, self.value_of(target, "attack"))
        self.deal_damage(target, damage)

    @kit.move
    def pass_turn(self) -> None:
        next_round = (self.turn + 1) // 2 + 1
        self.mana[self.seat] = min(next_round, self.rules.most_mana)
        self.end_turn()
        for creature in self.field[self.seat]:
            creature.ready = 1
        if self.deck[self.seat]:
            self.draw()
        else:
            self.knock_out(self.seat)

    def score(self, seat: int) -> int:
        return self.life[seat]

    def kills(self, creature: kit.Copy, target: kit.Copy) -> bool:
        health: int = self.value_of(target, "health") - target.damage
        return self.value_of(creature, "attack") >= health

    @kit.feature
    def trade(self, creature: kit.Copy, target: kit.Seat | kit.Copy) -> int:
        """The cost of the creature that the attack kills, less that of the one that it loses."""
        if not isinstance(target, kit.Copy):
            return 0
        gain = target.cost if self.kills(creature, target) else 0
        loss = creature.cost if self.kills(target, creature) else 0
        return gain - loss


class NewGame(kit.Game):
    name = "new_game"
    title = "New Game"
    players = (2,)
    values = Values
    table = Table
    card_sheet = simkit.read_sheet("cards.csv", Card)
    side_sheet = simkit.read_sheet("sides.csv", Side)
