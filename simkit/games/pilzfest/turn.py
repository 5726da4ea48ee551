"""How far the turn has got: the actions left, and any choice that is only partly made."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from simkit.games.pilzfest.layout import NONE


@final
@mypyc_attr(acyclic=True)
class Turn:
    """The progress of one turn, which starts with that many `actions` left.

    A card here is an index in `Rules.copies`. NONE marks a part that is not chosen or under way.
    """

    def __init__(self, actions: i64) -> None:
        self.actions_left = actions
        self.taken: i64 = 0  # a bit for each kind of action
        self.is_idle = True  # until a mushroom fruits, sporulates or decomposes
        self.cards_to_give_up: i64 = 0
        self.tile_turned_up: i64 = NONE

        # Fruiting: the card, then its board, then its tile, then each spore.
        self.fruiting: i64 = NONE
        self.board: i64 = NONE
        self.fruit_tile: i64 = NONE
        self.network = vec[i64]()  # as it stood before paying
        self.spores_owed: i64 = 0
        self.paid: i64 = 0  # packed counts of the spores paid so far, by colour

        # An effect: its card, its trigger, and the amount of its step with the targets so far.
        self.effect_copy: i64 = NONE
        self.trigger: i64 = 0
        self.amount: i64 = 0
        self.used_on = vec[i64]()
        self.extra_actions: i64 = 0

        self.automata_card: i64 = NONE
        self.free_explores: i64 = 0
        self.must_unblock = False

    def copy(self) -> "Turn":
        """Return an independent copy."""
        clone = Turn(self.actions_left)
        clone.taken = self.taken
        clone.is_idle = self.is_idle
        clone.cards_to_give_up = self.cards_to_give_up
        clone.tile_turned_up = self.tile_turned_up
        clone.fruiting = self.fruiting
        clone.board = self.board
        clone.fruit_tile = self.fruit_tile
        clone.network = self.network[:]
        clone.spores_owed = self.spores_owed
        clone.paid = self.paid
        clone.effect_copy = self.effect_copy
        clone.trigger = self.trigger
        clone.amount = self.amount
        clone.used_on = self.used_on[:]
        clone.extra_actions = self.extra_actions
        clone.automata_card = self.automata_card
        clone.free_explores = self.free_explores
        clone.must_unblock = self.must_unblock
        return clone

    def has_taken(self, kind: i64) -> bool:
        """Return whether an action of this `kind` has been taken this turn."""
        return self.taken >> kind & 1 == 1
