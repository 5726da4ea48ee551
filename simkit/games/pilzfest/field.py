"""What stands on the tiles, and who controls them."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.ints import overwrite
from simkit.games.pilzfest.layout import EMPTY_LAYOUT, NONE, Layout
from simkit.games.pilzfest.spore_counts import DIGIT, DIGIT_BITS, pack_count, sum_counts

MOST_SEATS: Final = 4


def piece_of(seat: i64, board: i64) -> i64:
    """A mushroom piece, as the field knows it."""
    return seat << 4 | board


def owner_of(piece: i64) -> i64:
    """NONE for no piece."""
    return piece >> 4


def board_of(piece: i64) -> i64:
    return piece & 15


@final
@mypyc_attr(acyclic=True)
class Field:
    def __init__(self, layout: Layout, supply: vec[i64], mother_tile: vec[i64]) -> None:
        self.layout = layout
        self.supply: Final = supply  # spores, by seat
        self.mother_tile: Final = mother_tile
        self._spores = vec[i64]()  # by tile, like a purse but with a digit for each owner
        self.mother = vec[i64]()
        self.mushroom = vec[i64]()
        self.insect = vec[bool]()
        # A piece that is being moved, and the tile that it came from.
        self.lifted_mother: i64 = NONE
        self.lifted_mushroom: i64 = NONE
        self.lifted_from: i64 = NONE

    def copy(self) -> "Field":
        clone = Field(self.layout, self.supply[:], self.mother_tile[:])
        clone._spores = self._spores[:]
        clone.mother = self.mother[:]
        clone.mushroom = self.mushroom[:]
        clone.insect = self.insect[:]
        clone.lifted_mother = self.lifted_mother
        clone.lifted_mushroom = self.lifted_mushroom
        clone.lifted_from = self.lifted_from
        return clone

    def copy_from(self, original: "Field") -> None:
        """Become a copy of a field with the same layout, without allocating."""
        overwrite(self._spores, original._spores, self.size())
        overwrite(self.mother, original.mother, self.size())
        overwrite(self.mushroom, original.mushroom, self.size())
        insect, original_insect = self.insect, original.insect
        for tile in range(len(original_insect)):
            insect[tile] = original_insect[tile]
        self.restore(original, NONE)

    def restore(self, original: "Field", tile: i64) -> None:
        """For a copy: undo a change to one tile (or NONE), the supplies and the lifted pieces."""
        if tile != NONE:
            self._spores[tile] = original._spores[tile]
            self.mother[tile] = original.mother[tile]
            self.mushroom[tile] = original.mushroom[tile]
        overwrite(self.supply, original.supply, len(self.supply))
        overwrite(self.mother_tile, original.mother_tile, len(self.supply))
        self.lifted_mother = original.lifted_mother
        self.lifted_mushroom = original.lifted_mushroom
        self.lifted_from = original.lifted_from

    def size(self) -> i64:
        return len(self.mother)

    def lay(self, place: i64, colour: i64, insect: bool) -> None:
        self.layout = self.layout.with_tile(place, colour)
        self._spores = append(self._spores, 0)
        self.mother = append(self.mother, NONE)
        self.mushroom = append(self.mushroom, NONE)
        self.insect = append(self.insect, insect)

    def controller(self, tile: i64) -> i64:
        mother = self.mother[tile]
        return mother if mother != NONE else owner_of(self.mushroom[tile])

    def is_blocked(self, tile: i64) -> bool:
        """Whether the tile has a mushroom under a rival's mother."""
        owner = owner_of(self.mushroom[tile])
        return owner != NONE and self.controller(tile) != owner

    def is_unoccupied(self, tile: i64) -> bool:
        return self.controller(tile) == NONE and tile != self.lifted_from

    def has_unoccupied_tile(self) -> bool:
        for tile in range(self.size()):
            if self.is_unoccupied(tile):
                return True
        return False

    def spores(self, tile: i64, owner: i64) -> i64:
        return self._spores[tile] >> DIGIT_BITS * owner & DIGIT

    def all_spores(self, tile: i64) -> i64:
        return sum_counts(self._spores[tile])

    def may_spend(self, tile: i64, owner: i64, seat: i64) -> bool:
        """Whether a seat may spend an owner's spores on a tile."""
        controller = self.controller(tile)
        return controller == seat or (controller == NONE and owner == seat)

    def spendable(self, tile: i64, seat: i64) -> i64:
        """The spores on a tile that a seat may spend."""
        controller = self.controller(tile)
        if controller == NONE:
            return self.spores(tile, seat)
        return self.all_spores(tile) if controller == seat else i64(0)

    def is_networked(self, tile: i64, seat: i64) -> bool:
        """Whether a tile is in one of a seat's networks."""
        controller = self.controller(tile)
        return controller == seat or (controller == NONE and self.spores(tile, seat) > 0)

    def is_shared(self, tile: i64, seat: i64) -> bool:
        """Say whether a seat's spores lie beside a rival's on a tile that nobody controls.

        Args:
            tile: The tile to look at.
            seat: The seat whose spores are meant.

        Returns:
            True if the tile is uncontrolled and holds spores of both the seat and a rival.
        """
        return self.controller(tile) == NONE and 0 < self.spores(tile, seat) < self.all_spores(tile)

    def add_spore(self, tile: i64, owner: i64) -> None:
        if self.supply[owner] > 0:
            self.supply[owner] -= 1
            self._spores[tile] += pack_count(owner, 1)

    def remove_spores(self, tile: i64, owner: i64, spores: i64) -> None:
        self._spores[tile] -= pack_count(owner, spores)
        self.supply[owner] += spores

    def put_mother(self, seat: i64, tile: i64) -> None:
        if self.mother_tile[seat] != NONE:
            self.mother[self.mother_tile[seat]] = NONE
        self.mother_tile[seat] = tile
        self.mother[tile] = seat

    def lift_mother(self, tile: i64) -> None:
        self.lifted_mother = self.mother[tile]
        self.lifted_from = tile
        self.mother_tile[self.lifted_mother] = NONE
        self.mother[tile] = NONE

    def lift_mushroom(self, tile: i64) -> None:
        self.lifted_mushroom = self.mushroom[tile]
        self.lifted_from = tile
        self.mushroom[tile] = NONE

    def put_down(self, tile: i64) -> None:
        """Put the lifted piece on a tile."""
        if self.lifted_mother != NONE:
            self.put_mother(self.lifted_mother, tile)
        else:
            self.mushroom[tile] = self.lifted_mushroom
        self.lifted_mother = self.lifted_mushroom = self.lifted_from = NONE


def empty_field(seats: i64, spores: i64) -> Field:
    return Field(EMPTY_LAYOUT, vec[i64]([spores] * seats), vec[i64]([NONE] * seats))
