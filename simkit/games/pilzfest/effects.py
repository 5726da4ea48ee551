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
    """Something that a card does when it decomposes.

    Args:
        name: What card sheets call the effect.
        about: A sentence that explains it to users.
        most: The largest amount that a card may give it, or 0 if it takes no amount.
    """

    def __init__(self, name: str, about: str, most: i64 = 0) -> None:
        self.name: Final = name
        self.about: Final = about
        self.most: Final = most


class Improvement(Effect):
    """An effect that applies at once and lasts. Of several of one kind, the largest counts."""

    def helps(self, player: Player, board: i64, amount: i64) -> bool:
        """Return whether the effect would give `player` more than they have already.

        Args:
            player: The owner of the card.
            board: The board that the card is on, or NONE if it is not on one yet.
            amount: The effect's amount on the card.
        """
        raise NotImplementedError

    def improve(self, player: Player, board: i64, amount: i64) -> None:
        """Give `player` the improvement of this `amount`, from a card on `board`."""
        raise NotImplementedError


class Instant(Effect):
    """An effect that happens once, and may be declined unless `must_use_instant_effect` is set.

    Once begun, it is used as many times as `uses` says, or until it can no longer be used.
    """

    def uses(self, amount: i64) -> i64:
        """Return how many times the effect is used when a card gives it this `amount`."""
        return 1

    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        """Return whether `seat` can use the effect on `tile`, which is NONE for no tile."""
        raise NotImplementedError

    def change_field(self, field: Field, seat: i64, tile: i64) -> None:
        """Make the change to `field` that comes of `seat` using the effect on `tile`.

        This is the part of a use that bots can foresee, by trying it on a copy of the field. It
        must change no other tile.
        """

    def use(self, table: Table, seat: i64, tile: i64, amount: i64) -> None:
        """Use the effect once for `seat`, on `tile` or NONE, with the card's `amount`."""
        self.change_field(table.field, seat, tile)


class AddSpores(Instant):
    """Puts one of the player's spores on each of several different tiles."""

    def uses(self, amount: i64) -> i64:
        """Return `amount`, as each use places one spore."""
        return amount

    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        """Return whether `seat` has a spore left, and this effect has put none on `tile` yet."""
        return tile != NONE and table.field.supply[seat] > 0 and tile not in table.turn.used_on

    def change_field(self, field: Field, seat: i64, tile: i64) -> None:
        """Put a spore of `seat` on `tile`."""
        field.add_spore(tile, seat)


class ClearTile(Instant):
    """Removes all spores from one tile."""

    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        """Return whether `tile` holds any spore."""
        return tile != NONE and table.field.all_spores(tile) > 0

    def change_field(self, field: Field, seat: i64, tile: i64) -> None:
        """Send every spore on `tile` back to its owner's supply."""
        for owner in range(len(field.supply)):
            field.remove_spores(tile, owner, field.spores(tile, owner))


class MoveRivalMother(Instant):
    """Moves a rival's mother to an unoccupied tile."""

    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        """Return whether `tile` holds a rival's mother, and some tile is unoccupied."""
        return tile != NONE and _can_move(table.field, table.field.mother[tile], seat)

    def change_field(self, field: Field, seat: i64, tile: i64) -> None:
        """Lift the mother off `tile`. The next step chooses where she goes."""
        field.lift_mother(tile)


class MoveRivalMushroom(Instant):
    """Moves a rival's mushroom to an unoccupied tile."""

    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        """Return whether `tile` holds a rival's mushroom, and some tile is unoccupied."""
        return tile != NONE and _can_move(table.field, owner_of(table.field.mushroom[tile]), seat)

    def change_field(self, field: Field, seat: i64, tile: i64) -> None:
        """Lift the mushroom off `tile`. The next step chooses where it goes."""
        field.lift_mushroom(tile)


def _can_move(field: Field, owner: i64, seat: i64) -> bool:
    return owner != NONE and owner != seat and field.has_unoccupied_tile()


class Explore(Instant):
    """Explores several times, without using an action."""

    def uses(self, amount: i64) -> i64:
        """Return `amount`, as each use lays one tile."""
        return amount

    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        """Return whether `tile` is NONE and a face-down tile is left."""
        return tile == NONE and len(table.tiles) > 0

    def use(self, table: Table, seat: i64, tile: i64, amount: i64) -> None:
        """Turn up the top tile. The next step chooses where it is laid."""
        table.turn_up_tile()


class DrawCards(Instant):
    """Draws cards from the deck."""

    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        """Return whether `tile` is NONE and a card can be drawn."""
        return tile == NONE and table.cards.can_draw()

    def use(self, table: Table, seat: i64, tile: i64, amount: i64) -> None:
        """Draw `amount` cards for `seat`, or as many as there are."""
        for _ in range(amount):
            if table.cards.can_draw():
                table.draw_blind(seat)


class GainInsects(Instant):
    """Takes insects from the supply."""

    def can_use(self, table: Table, seat: i64, tile: i64) -> bool:
        """Return whether `tile` is NONE and the supply has an insect."""
        return tile == NONE and table.insects > 0

    def use(self, table: Table, seat: i64, tile: i64, amount: i64) -> None:
        """Give `seat` `amount` insects, or as many as the supply has."""
        table.gain_insects(seat, amount)


class MotherMoves(Improvement):
    """Lets the mother move farther for the rest of the game."""

    def helps(self, player: Player, board: i64, amount: i64) -> bool:
        """Return whether `amount` is more tiles than the mother of `player` moves now."""
        return amount > player.mother_moves

    def improve(self, player: Player, board: i64, amount: i64) -> None:
        """Let the mother of `player` move up to `amount` tiles."""
        player.mother_moves = amount


class MotherSpreads(Improvement):
    """Lets the mother spread more spores for the rest of the game."""

    def helps(self, player: Player, board: i64, amount: i64) -> bool:
        """Return whether `amount` is more spores than the mother of `player` spreads now."""
        return amount > player.mother_spreads

    def improve(self, player: Player, board: i64, amount: i64) -> None:
        """Let the mother of `player` spread `amount` spores."""
        player.mother_spreads = amount


class RepeatAction(Improvement):
    """Lets a turn's actions be the same for the rest of the game."""

    def helps(self, player: Player, board: i64, amount: i64) -> bool:
        """Return whether `player` may not repeat actions yet."""
        return not player.repeats_actions

    def improve(self, player: Player, board: i64, amount: i64) -> None:
        """Let `player` take the same action more than once in a turn."""
        player.repeats_actions = True


class ExtraSpores(Improvement):
    """Lets later mushrooms on the same board spread more spores."""

    def helps(self, player: Player, board: i64, amount: i64) -> bool:
        """Return whether `amount` is more than `board` has, or True if `board` is NONE."""
        return board == NONE or amount > player.extra_spores[board]

    def improve(self, player: Player, board: i64, amount: i64) -> None:
        """Give `amount` extra spores to this `board` of `player`."""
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
