"""What stands on the tiles, and who controls them."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.ints import overwrite
from simkit.games.pilzfest.layout import EMPTY_LAYOUT, NONE, Layout
from simkit.games.pilzfest.spore_counts import DIGIT, DIGIT_BITS, pack_count, sum_counts

MOST_SEATS: Final = 4


def piece_of(seat: i64, board: i64) -> i64:
    """Return the number by which the field knows the mushroom piece of a `seat` and `board`."""
    return seat << 4 | board


def owner_of(piece: i64) -> i64:
    """Return the seat that owns a mushroom `piece`, or NONE if `piece` is NONE."""
    return piece >> 4


def board_of(piece: i64) -> i64:
    """Return the board that a mushroom `piece` belongs to."""
    return piece & 15


@final
@mypyc_attr(acyclic=True)
class Field:
    """The laid tiles, with the mothers, mushrooms, spores and insects on them.

    Attributes:
        layout: The places, colours and neighbours of the tiles.
        supply: For each seat, the spores that are not on the field.
        mother_tile: For each seat, the tile of its mother, or NONE.
        mother: For each tile, the seat whose mother is on it, or NONE.
        mushroom: For each tile, the mushroom piece on it (see `piece_of`), or NONE.
        insect: For each tile, whether an insect is on it.
        lifted_mother: The seat whose mother a rival is moving, or NONE.
        lifted_mushroom: The mushroom piece that a rival is moving, or NONE.
        lifted_from: The tile that the lifted piece came from, or NONE.
    """

    def __init__(self, layout: Layout, supply: vec[i64], mother_tile: vec[i64]) -> None:
        self.layout = layout
        self.supply: Final = supply
        self.mother_tile: Final = mother_tile
        self._spores = vec[i64]()  # by tile, packed counts with a digit for each owner
        self.mother = vec[i64]()
        self.mushroom = vec[i64]()
        self.insect = vec[bool]()
        self.lifted_mother: i64 = NONE
        self.lifted_mushroom: i64 = NONE
        self.lifted_from: i64 = NONE

    def copy(self) -> "Field":
        """Return an independent copy, which shares only the unchanging layout."""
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
        """Become a copy of `original`, which has the same layout, without allocating."""
        overwrite(self._spores, original._spores, self.size())
        overwrite(self.mother, original.mother, self.size())
        overwrite(self.mushroom, original.mushroom, self.size())
        insect, original_insect = self.insect, original.insect
        for tile in range(len(original_insect)):
            insect[tile] = original_insect[tile]
        self.restore(original, NONE)

    def restore(self, original: "Field", tile: i64) -> None:
        """Undo a trial change to this copy of `original`.

        It restores the supplies, the mothers' positions by seat, the lifted pieces and, unless
        `tile` is NONE, the spores and pieces on that tile.
        """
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
        """Return the number of tiles that have been laid."""
        return len(self.mother)

    def lay(self, place: i64, colour: i64, insect: bool) -> None:
        """Lay a tile of `colour` on the empty `place`, with an insect if `insect` is true."""
        self.layout = self.layout.with_tile(place, colour)
        self._spores = append(self._spores, 0)
        self.mother = append(self.mother, NONE)
        self.mushroom = append(self.mushroom, NONE)
        self.insect = append(self.insect, insect)

    def controller(self, tile: i64) -> i64:
        """Return the owner of the mother on `tile`, or else of the mushroom on it, or NONE."""
        mother = self.mother[tile]
        return mother if mother != NONE else owner_of(self.mushroom[tile])

    def is_blocked(self, tile: i64) -> bool:
        """Return whether `tile` has a mushroom under a rival's mother."""
        owner = owner_of(self.mushroom[tile])
        return owner != NONE and self.controller(tile) != owner

    def is_unoccupied(self, tile: i64) -> bool:
        """Return whether `tile` has no mother or mushroom, and none was just lifted from it."""
        return self.controller(tile) == NONE and tile != self.lifted_from

    def has_unoccupied_tile(self) -> bool:
        """Return whether any tile is unoccupied."""
        for tile in range(self.size()):
            if self.is_unoccupied(tile):
                return True
        return False

    def spores(self, tile: i64, owner: i64) -> i64:
        """Return the number of spores that `owner` has on `tile`."""
        return self._spores[tile] >> DIGIT_BITS * owner & DIGIT

    def all_spores(self, tile: i64) -> i64:
        """Return the number of spores on `tile`, whoever owns them."""
        return sum_counts(self._spores[tile])

    def may_spend(self, tile: i64, owner: i64, seat: i64) -> bool:
        """Return whether `seat` may spend the spores that `owner` has on `tile`."""
        controller = self.controller(tile)
        return controller == seat or (controller == NONE and owner == seat)

    def spendable(self, tile: i64, seat: i64) -> i64:
        """Return the number of spores on `tile` that `seat` may spend."""
        controller = self.controller(tile)
        if controller == NONE:
            return self.spores(tile, seat)
        return self.all_spores(tile) if controller == seat else i64(0)

    def is_networked(self, tile: i64, seat: i64) -> bool:
        """Return whether `tile` is in one of the networks of `seat`."""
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
        """Move a spore from the supply of `owner` to `tile`, unless that supply is empty."""
        if self.supply[owner] > 0:
            self.supply[owner] -= 1
            self._spores[tile] += pack_count(owner, 1)

    def remove_spores(self, tile: i64, owner: i64, spores: i64) -> None:
        """Move that many `spores` of `owner` from `tile` back to the owner's supply."""
        self._spores[tile] -= pack_count(owner, spores)
        self.supply[owner] += spores

    def put_mother(self, seat: i64, tile: i64) -> None:
        """Move the mother of `seat` to `tile`. She takes no insect."""
        if self.mother_tile[seat] != NONE:
            self.mother[self.mother_tile[seat]] = NONE
        self.mother_tile[seat] = tile
        self.mother[tile] = seat

    def lift_mother(self, tile: i64) -> None:
        """Take the mother off `tile`, and hold her until `put_down`."""
        self.lifted_mother = self.mother[tile]
        self.lifted_from = tile
        self.mother_tile[self.lifted_mother] = NONE
        self.mother[tile] = NONE

    def lift_mushroom(self, tile: i64) -> None:
        """Take the mushroom off `tile`, and hold it until `put_down`."""
        self.lifted_mushroom = self.mushroom[tile]
        self.lifted_from = tile
        self.mushroom[tile] = NONE

    def put_down(self, tile: i64) -> None:
        """Put the lifted mother or mushroom on `tile`."""
        if self.lifted_mother != NONE:
            self.put_mother(self.lifted_mother, tile)
        else:
            self.mushroom[tile] = self.lifted_mushroom
        self.lifted_mother = self.lifted_mushroom = self.lifted_from = NONE


def empty_field(seats: i64, spores: i64) -> Field:
    """Return a field with no tiles for that many `seats`, each with a supply of `spores`."""
    return Field(EMPTY_LAYOUT, vec[i64]([spores] * seats), vec[i64]([NONE] * seats))
