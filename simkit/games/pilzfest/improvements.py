"""The steps of effects that last for the rest of the game. words.py names them."""

from mypy_extensions import i64

from simkit.games.pilzfest.effects import Effect
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.player import Player
from simkit.games.pilzfest.table import Table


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

    def can_decline(self) -> bool:
        """Return False, as an improvement is always made."""
        return False

    def can_use(self, table: Table, seat: i64, target: i64) -> bool:
        """Return whether the current step would give `seat` more than it has already."""
        return self.helps(table.players[seat], table.turn.board, table.turn.amount)

    def use(self, table: Table, seat: i64, target: i64, amount: i64) -> None:
        """Give `seat` the improvement of this `amount`."""
        self.improve(table.players[seat], table.turn.board, amount)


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


class Discount(Improvement):
    """Lets the player leave symbols of every cost unpaid."""

    def helps(self, player: Player, board: i64, amount: i64) -> bool:
        """Return whether `amount` is more symbols than `player` leaves unpaid now."""
        return amount > player.discount

    def improve(self, player: Player, board: i64, amount: i64) -> None:
        """Let `player` leave `amount` symbols unpaid."""
        player.discount = amount
