"""How far the turn has got: the actions left, and any choice that is only partly made."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from simkit.games.pilzfest.layout import NONE


@final
@mypyc_attr(acyclic=True)
class Turn:
    def __init__(self, actions: i64) -> None:
        self.actions_left = actions
        self.taken: i64 = 0  # a bit for each kind of action
        self.trades_owed: i64 = 0
        self.tile_turned_up: i64 = NONE

        # Fruiting: the card, then its board, then its tile, then each spore.
        self.fruiting: i64 = NONE
        self.board: i64 = NONE
        self.site: i64 = NONE
        self.network = vec[i64]()  # as it stood before paying
        self.owed: i64 = 0
        self.paid: i64 = 0  # a purse

        # Decomposing: the card, which of its effects is next, and the tiles it has been used on.
        self.decomposing: i64 = NONE
        self.effect: i64 = 0
        self.used_on = vec[i64]()

        self.automata_card: i64 = NONE
        self.free_explores: i64 = 0
        self.must_unblock = False

    def copy(self) -> "Turn":
        twin = Turn(self.actions_left)
        twin.taken = self.taken
        twin.trades_owed = self.trades_owed
        twin.tile_turned_up = self.tile_turned_up
        twin.fruiting = self.fruiting
        twin.board = self.board
        twin.site = self.site
        twin.network = self.network[:]
        twin.owed = self.owed
        twin.paid = self.paid
        twin.decomposing = self.decomposing
        twin.effect = self.effect
        twin.used_on = self.used_on[:]
        twin.automata_card = self.automata_card
        twin.free_explores = self.free_explores
        twin.must_unblock = self.must_unblock
        return twin

    def has_taken(self, kind: i64) -> bool:
        return self.taken >> kind & 1 == 1
