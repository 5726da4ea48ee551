"""What cards do when they decompose. To add an effect, write a class and append it to EFFECTS.

Card sheets, `list effects`, the log and the bots' features all learn of it from there.
"""

from typing import Final

from mypy_extensions import i64

from simkit.games.pilzfest.field import Field, owner_of
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.player import Player
from simkit.games.pilzfest.table import Table


class Effect:
    def __init__(self, name: str, about: str, most: i64 = 0) -> None:
        self.name: Final = name
        self.about: Final = about
        self.most: Final = most  # the largest amount, or 0 if it takes none


class Improvement(Effect):
    """Applies at once and lasts. Of several, the largest counts."""

    def helps(self, player: Player, board: i64, amount: i64) -> bool:
        raise NotImplementedError

    def improve(self, player: Player, board: i64, amount: i64) -> None:
        raise NotImplementedError


class Instant(Effect):
    """Happens once, and may be declined unless `must_use_instant_effect` is set.

    Once begun, it is used as often as it says and as it can be.
    """

    def uses(self, amount: i64) -> i64:
        return 1

    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        """Whether it can be used on a tile, or with NONE, on no tile in particular."""
        raise NotImplementedError

    def change_field(self, field: Field, seat: i64, tile: i64) -> None:
        """The part of a use that can be foreseen, which bots try out on a copy of the field.

        It changes no other tile.
        """

    def use(self, table: Table, seat: i64, tile: i64, amount: i64) -> None:
        self.change_field(table.field, seat, tile)


class AddSpores(Instant):
    def uses(self, amount: i64) -> i64:
        return amount

    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        return tile != NONE and table.field.supply[seat] > 0 and tile not in table.turn.used_on

    def change_field(self, field: Field, seat: i64, tile: i64) -> None:
        field.add_spore(tile, seat)


class ClearTile(Instant):
    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        return tile != NONE and table.field.all_spores(tile) > 0

    def change_field(self, field: Field, seat: i64, tile: i64) -> None:
        for owner in range(len(field.supply)):
            field.remove_spores(tile, owner, field.spores(tile, owner))


class MoveRivalMother(Instant):
    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        return tile != NONE and _can_move(table.field, table.field.mother[tile], seat)

    def change_field(self, field: Field, seat: i64, tile: i64) -> None:
        field.lift_mother(tile)


class MoveRivalMushroom(Instant):
    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        return tile != NONE and _can_move(table.field, owner_of(table.field.mushroom[tile]), seat)

    def change_field(self, field: Field, seat: i64, tile: i64) -> None:
        field.lift_mushroom(tile)


def _can_move(field: Field, owner: i64, seat: i64) -> bool:
    return owner != NONE and owner != seat and field.has_unoccupied_tile()


class Explore(Instant):
    def uses(self, amount: i64) -> i64:
        return amount

    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        return tile == NONE and len(table.tiles) > 0

    def use(self, table: Table, seat: i64, tile: i64, amount: i64) -> None:
        table.turn_up_tile()


class DrawCards(Instant):
    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        return tile == NONE and table.cards.can_draw()

    def use(self, table: Table, seat: i64, tile: i64, amount: i64) -> None:
        for _ in range(amount):
            if table.cards.can_draw():
                table.draw_blind(seat)


class GainInsects(Instant):
    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        return tile == NONE and table.insects > 0

    def use(self, table: Table, seat: i64, tile: i64, amount: i64) -> None:
        table.gain_insects(seat, amount)


class MotherMoves(Improvement):
    def helps(self, player: Player, board: i64, amount: i64) -> bool:
        return amount > player.mother_moves

    def improve(self, player: Player, board: i64, amount: i64) -> None:
        player.mother_moves = amount


class MotherSpreads(Improvement):
    def helps(self, player: Player, board: i64, amount: i64) -> bool:
        return amount > player.mother_spreads

    def improve(self, player: Player, board: i64, amount: i64) -> None:
        player.mother_spreads = amount


class RepeatAction(Improvement):
    def helps(self, player: Player, board: i64, amount: i64) -> bool:
        return not player.repeats_actions

    def improve(self, player: Player, board: i64, amount: i64) -> None:
        player.repeats_actions = True


class ExtraSpores(Improvement):
    def helps(self, player: Player, board: i64, amount: i64) -> bool:
        return board == NONE or amount > player.extra_spores[board]

    def improve(self, player: Player, board: i64, amount: i64) -> None:
        player.extra_spores[board] = amount


# Stored action codes refer to these by position.
EFFECTS: Final[list[Effect]] = [
    AddSpores("add_spores", "Put one own spore on each of that many different tiles.", 30),
    ClearTile("clear_tile", "Remove all spores from one tile."),
    MoveRivalMother("move_rival_mother", "Move a rival's mother to an unoccupied tile."),
    MoveRivalMushroom("move_rival_mushroom", "Move a rival's mushroom to an unoccupied tile."),
    Explore("explore", "Explore that many times.", 30),
    DrawCards("draw_cards", "Draw that many cards from the deck.", 30),
    GainInsects("gain_insects", "Gain that many insects.", 30),
    MotherMoves("mother_moves", "From now on the mother moves up to that many tiles.", 8),
    MotherSpreads("mother_spreads", "From now on the mother spreads that many spores.", 30),
    RepeatAction("repeat_action", "From now on a turn's actions may be the same."),
    ExtraSpores("extra_spores", "Later mushrooms on this board spread that many more spores.", 30),
]
