"""The numbers that an effect can count. All of them are public. words.py names them."""

from collections.abc import Callable
from typing import Final, cast, final

from mypy_extensions import i64

from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.table import Table
from simkit.kit.effects.program import Actor

MOST_COUNTED: Final = 1_000_000


class Tally:
    """Something that an effect can count."""

    def of(self, table: Table, seat: i64) -> i64:
        """Return how many `seat` has on `table`."""
        raise NotImplementedError

    def typical(self) -> i64:
        """Return a usual number, by which bots size up a card before they play it."""
        return 2

    def most(self, table: Table, seat: i64, actions: i64, amounts: i64) -> i64:
        """Return a number that it cannot pass within so many `actions` of `seat`.

        `amounts` is the sum of the amounts of all the steps that those could set off.
        """
        return MOST_COUNTED

    def is_safe(self) -> bool:
        """Return whether only the player's own turns can change it."""
        return False


class Insects(Tally):
    """The player's insects."""

    def of(self, table: Table, seat: i64) -> i64:
        """Return the insects of `seat`."""
        return table.players[seat].insects

    def most(self, table: Table, seat: i64, actions: i64, amounts: i64) -> i64:
        """Return the insects of `seat`, with all that it could walk to, trade for or be given."""
        rules = table.rules
        player = table.players[seat]
        trades = (len(player.hand) + actions + amounts) // rules.trade_cards_cost + 1
        moved = actions * (player.mother_moves + amounts)
        return player.insects + amounts + moved + trades * rules.trade_cards_yield

    def is_safe(self) -> bool:
        """Return True."""
        return True


class Hand(Tally):
    """The cards in the player's hand."""

    def of(self, table: Table, seat: i64) -> i64:
        """Return the size of the hand of `seat`."""
        return len(table.players[seat].hand)

    def most(self, table: Table, seat: i64, actions: i64, amounts: i64) -> i64:
        """Return the cards of `seat`, with one for each of the `actions`, and the `amounts`."""
        return self.of(table, seat) + actions + amounts


class OwnMushrooms(Tally):
    """A count of the player's mushrooms."""

    def most(self, table: Table, seat: i64, actions: i64, amounts: i64) -> i64:
        """Return the count, with one for each of the `actions` and for a mushroom being paid."""
        return self.of(table, seat) + actions + (1 if table.turn.fruiting != NONE else 0)

    def is_safe(self) -> bool:
        """Return True."""
        return True


class Decomposed(OwnMushrooms):
    """The cards under the player's boards, with one that has just decomposed."""

    def of(self, table: Table, seat: i64) -> i64:
        """Return the cards under the boards of `seat`."""
        return len(table.players[seat].decomposed)

    def typical(self) -> i64:
        """Return a little less than a full set of boards."""
        return 4


class Standing(OwnMushrooms):
    """The player's mushrooms on the field."""

    def of(self, table: Table, seat: i64) -> i64:
        """Return the mushrooms that `seat` has fruited and not decomposed."""
        player = table.players[seat]
        return player.fruited - len(player.decomposed)

    def typical(self) -> i64:
        """Return 1, as a mushroom seldom stands for long."""
        return 1


class Fruited(OwnMushrooms):
    """The mushrooms that the player has fruited."""

    def of(self, table: Table, seat: i64) -> i64:
        """Return the mushrooms of `seat`, standing or decomposed."""
        return table.players[seat].fruited

    def typical(self) -> i64:
        """Return about a full set of boards."""
        return 5


class Spores(Tally):
    """The player's own spores on the field, whoever may spend them."""

    def of(self, table: Table, seat: i64) -> i64:
        """Return the spores of `seat` that are not in its supply."""
        return table.rules.spores - table.field.supply[seat]

    def typical(self) -> i64:
        """Return the spores of a few winds."""
        return 8


class Tiles(Tally):
    """The tiles on the field."""

    def of(self, table: Table, seat: i64) -> i64:
        """Return the number of tiles that have been laid."""
        return table.field.size()

    def typical(self) -> i64:
        """Return the opening star and half as much again."""
        return 18

    def most(self, table: Table, seat: i64, actions: i64, amounts: i64) -> i64:
        """Return the tiles, with one for each of the `actions`, the `amounts` and one in hand."""
        return self.of(table, seat) + actions + amounts + 1


@final
class WrittenTally(Tally):
    """A count that a designer has written as a `function` of the table and a seat."""

    def __init__(self, function: Callable[[Table, int], int]) -> None:
        self._function: Final = function

    def of(self, table: Table, seat: i64) -> i64:
        """Return what the function gives for `seat`."""
        return self._function(table, seat)


class Counter(Actor):
    """Counts on `table` for the effects of `seat`."""

    def __init__(self, table: Table, seat: i64) -> None:
        self.table: Final = table
        self.seat: Final = seat

    def count(self, count: i64) -> i64:
        """Return the number that the word `count` stands for."""
        return cast(Tally, self.table.rules.wording.tallies[count]).of(self.table, self.seat)
