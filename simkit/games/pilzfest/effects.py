"""The steps of effects that happen once. words.py names them."""

from collections.abc import Callable
from typing import Final, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.log import DRAWN
from simkit.games.pilzfest.field import Field, owner_of
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.rules import ON_DECOMPOSE, Rules
from simkit.games.pilzfest.table import Table
from simkit.kit.effects.program import DONE

MOST_EXTRA_ACTIONS: Final = 3  # in one turn

# What a step can be used on.
NO_TARGET: Final = 0
A_TILE: Final = 1
A_RIVAL: Final = 2
A_CARD: Final = 3


class Effect:
    """One step of a card's effect.

    Once begun, it is used as many times as `uses` says, or until it can no longer be used. The
    target of a use is a tile, a seat or the index of a card, as `aims_at` says, or else NONE.
    """

    def aims_at(self) -> i64:
        """Return what the step is used on, such as A_TILE."""
        return NO_TARGET

    def can_decline(self) -> bool:
        """Return whether a player may decline it, unless `must_use_instant_effect` is set."""
        return True

    def uses(self, amount: i64) -> i64:
        """Return how many times the step is used when a card gives it this `amount`."""
        return 1

    def can_use(self, table: Table, seat: i64, target: i64) -> bool:
        """Return whether `seat` can use the step on `target`."""
        return True

    def use(self, table: Table, seat: i64, target: i64, amount: i64) -> None:
        """Use the step once for `seat`, on `target`, with the card's `amount`."""
        raise NotImplementedError


def effect_at(rules: Rules, step: i64) -> Effect:
    """Return what carries out the word at position `step` among the steps of `rules`."""
    return cast(Effect, rules.wording.effects[step])


class TileEffect(Effect):
    """A step that changes one tile. Bots foresee it by trying it on a copy of the field."""

    def aims_at(self) -> i64:
        """Return A_TILE."""
        return A_TILE

    def change_field(self, field: Field, seat: i64, tile: i64) -> None:
        """Make the change to `field` that comes of `seat` using the step on `tile`."""
        raise NotImplementedError

    def use(self, table: Table, seat: i64, target: i64, amount: i64) -> None:
        """Change the tile `target` for `seat`."""
        self.change_field(table.field, seat, target)


class AddSpores(TileEffect):
    """Puts one of the player's spores on each of several different tiles."""

    def uses(self, amount: i64) -> i64:
        """Return `amount`, as each use places one spore."""
        return amount

    def can_use(self, table: Table, seat: i64, target: i64) -> bool:
        """Return whether `seat` has a spore left, and this step has put none on `target` yet."""
        return table.field.supply[seat] > 0 and target not in table.turn.used_on

    def change_field(self, field: Field, seat: i64, tile: i64) -> None:
        """Put a spore of `seat` on `tile`."""
        field.add_spore(tile, seat)


class ClearTile(TileEffect):
    """Removes all spores from one tile."""

    def can_use(self, table: Table, seat: i64, target: i64) -> bool:
        """Return whether `target` holds any spore."""
        return table.field.all_spores(target) > 0

    def change_field(self, field: Field, seat: i64, tile: i64) -> None:
        """Send every spore on `tile` back to its owner's supply."""
        for owner in range(len(field.supply)):
            field.remove_spores(tile, owner, field.spores(tile, owner))


class MoveRivalMother(TileEffect):
    """Moves a rival's mother to an unoccupied tile."""

    def can_use(self, table: Table, seat: i64, target: i64) -> bool:
        """Return whether `target` holds a rival's mother, and some tile is unoccupied."""
        return _can_move(table.field, table.field.mother[target], seat)

    def change_field(self, field: Field, seat: i64, tile: i64) -> None:
        """Lift the mother off `tile`. The next action chooses where she goes."""
        field.lift_mother(tile)


class MoveRivalMushroom(TileEffect):
    """Moves a rival's mushroom to an unoccupied tile."""

    def can_use(self, table: Table, seat: i64, target: i64) -> bool:
        """Return whether `target` holds a rival's mushroom, and some tile is unoccupied."""
        return _can_move(table.field, owner_of(table.field.mushroom[target]), seat)

    def change_field(self, field: Field, seat: i64, tile: i64) -> None:
        """Lift the mushroom off `tile`. The next action chooses where it goes."""
        field.lift_mushroom(tile)


def _can_move(field: Field, owner: i64, seat: i64) -> bool:
    return owner != NONE and owner != seat and field.has_unoccupied_tile()


class Explore(Effect):
    """Explores several times, without using an action."""

    def uses(self, amount: i64) -> i64:
        """Return `amount`, as each use lays one tile."""
        return amount

    def can_use(self, table: Table, seat: i64, target: i64) -> bool:
        """Return whether a face-down tile is left."""
        return len(table.tiles) > 0

    def use(self, table: Table, seat: i64, target: i64, amount: i64) -> None:
        """Turn up the top tile. The next action chooses where it is laid."""
        table.turn_up_tile()


class DrawCards(Effect):
    """Draws cards from the deck."""

    def can_use(self, table: Table, seat: i64, target: i64) -> bool:
        """Return whether a card can be drawn."""
        return table.cards.can_draw()

    def use(self, table: Table, seat: i64, target: i64, amount: i64) -> None:
        """Draw `amount` cards for `seat`, or as many as there are."""
        table.draw_cards(seat, amount)


class GainInsects(Effect):
    """Takes insects from the supply."""

    def can_use(self, table: Table, seat: i64, target: i64) -> bool:
        """Return whether the supply has an insect."""
        return table.insects > 0

    def use(self, table: Table, seat: i64, target: i64, amount: i64) -> None:
        """Give `seat` `amount` insects, or as many as the supply has."""
        table.gain_insects(seat, amount)


class StealCard(Effect):
    """Takes cards at random from rivals' hands."""

    def aims_at(self) -> i64:
        """Return A_RIVAL."""
        return A_RIVAL

    def uses(self, amount: i64) -> i64:
        """Return `amount`, as each use takes one card."""
        return amount

    def can_use(self, table: Table, seat: i64, target: i64) -> bool:
        """Return whether the seat `target` is a rival who holds a card."""
        return target != seat and len(table.players[target].hand) > 0

    def use(self, table: Table, seat: i64, target: i64, amount: i64) -> None:
        """Move a random card from the hand of `target` to that of `seat`, in sight of everyone."""
        hand = table.players[target].hand
        card = table.rules.copies[hand[table.cards.chance.below(len(hand))]].index
        player = table.players[seat]
        player.hand = append(player.hand, table.take_from_hand(target, card))
        table.log.event(DRAWN, seat, card)


class DiscardCards(Effect):
    """Has the player discard cards."""

    def can_decline(self) -> bool:
        """Return False."""
        return False

    def can_use(self, table: Table, seat: i64, target: i64) -> bool:
        """Return whether `seat` holds a card."""
        return len(table.players[seat].hand) > 0

    def use(self, table: Table, seat: i64, target: i64, amount: i64) -> None:
        """Have `seat` give up `amount` cards, or all that it has. The next actions choose them."""
        table.turn.cards_to_give_up = min(amount, len(table.players[seat].hand))


class LoseInsects(Effect):
    """Returns the player's insects to the supply."""

    def can_decline(self) -> bool:
        """Return False."""
        return False

    def can_use(self, table: Table, seat: i64, target: i64) -> bool:
        """Return whether `seat` has an insect."""
        return table.players[seat].insects > 0

    def use(self, table: Table, seat: i64, target: i64, amount: i64) -> None:
        """Take `amount` insects from `seat`, or all that it has."""
        table.pay_insects(seat, min(amount, table.players[seat].insects))


class ExtraAction(Effect):
    """Adds an action to the turn."""

    def can_use(self, table: Table, seat: i64, target: i64) -> bool:
        """Return whether the turn has gained fewer than MOST_EXTRA_ACTIONS."""
        return table.turn.extra_actions < MOST_EXTRA_ACTIONS

    def use(self, table: Table, seat: i64, target: i64, amount: i64) -> None:
        """Give the turn one more action."""
        table.turn.extra_actions += 1
        table.turn.actions_left += 1


class CopyEffect(Effect):
    """Repeats what another card under the player's boards does when it decomposes."""

    def aims_at(self) -> i64:
        """Return A_CARD."""
        return A_CARD

    def can_use(self, table: Table, seat: i64, target: i64) -> bool:
        """Return whether `seat` has such a card with the index `target`, and is not copying."""
        if not table.effects.is_interrupted():
            for copy in table.players[seat].decomposed:
                card = table.rules.copies[copy]
                if card.index == target and copy != table.turn.effect_copy:
                    return card.effect.program.starts[ON_DECOMPOSE] != DONE
        return False

    def use(self, table: Table, seat: i64, target: i64, amount: i64) -> None:
        """Put this effect aside, and begin that of the card with the index `target`."""
        table.effects.interrupt(target, ON_DECOMPOSE)
        table.turn.used_on = vec[i64]()


class ScorePoints(Effect):
    """Scores points."""

    def can_decline(self) -> bool:
        """Return False."""
        return False

    def use(self, table: Table, seat: i64, target: i64, amount: i64) -> None:
        """Give `seat` `amount` points."""
        table.players[seat].points += amount


@final
class Written(Effect):
    """A step that a designer has written in Python.

    Args:
        function: Carries it out, given the table, the seat and the amount.
        is_optional: Whether a player may decline it.
    """

    def __init__(self, function: Callable[[Table, int, int], object], is_optional: bool) -> None:
        self._function: Final = function
        self._is_optional: Final = is_optional

    def can_decline(self) -> bool:
        """Return whether the step is optional."""
        return self._is_optional

    def use(self, table: Table, seat: i64, target: i64, amount: i64) -> None:
        """Call the function for `seat`, with `amount`."""
        self._function(table, seat, amount)
