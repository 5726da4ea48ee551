"""Which edits to a card a designer could print: within the deck's ranges, and beating no card."""

from collections.abc import Sequence
from itertools import permutations

from simkit.engine.game import CARDS, Game, Lever, Row
from simkit.errors import BadInput
from simkit.plan.model import Plan

USUAL_LEVERS = (
    Lever("cost", 0, 1000, -0.9),
    Lever("price", 0, 1000, -0.9),
    Lever("points", 0, 1000),
)
LONGEST_STEP = 60  # by which one edit may move a cell


def card_levers(game: type[Game]) -> list[Lever]:
    """Return the columns of the cards of `game` that may be changed, the one to try first first."""
    columns = game.sheets[CARDS].model_fields if CARDS in game.sheets else {}
    usual = [lever for lever in USUAL_LEVERS if lever.column in columns]
    return list(game.levers.get(CARDS) or usual)


class PrintedDeck:
    """The cards of a plan's base, as far as they can be compared without playing.

    Args:
        plan: The plan.
        any_value: Whether an edit may leave the deck's ranges, and make one card beat another.

    Attributes:
        rows: The rows of the card sheet that have peers, by name.
    """

    def __init__(self, plan: Plan, any_value: bool = False) -> None:
        facts = plan.set_up(0, plan.parties[0]).cards()
        self._facts = {card.name: card for card in facts if card.peers and card.copies}
        self._expansion = {card.name for card in facts if card.expansion} | set(plan.base.added)
        self._levers = card_levers(plan.game_class)
        self._any_value = any_value
        sheet = plan.base.sheets.get(CARDS, ())
        self.rows = {row.key: row for row in sheet if row.key in self._facts}

    def beaten(self) -> list[tuple[str, str]]:
        """List the pairs of cards of which the first beats the second in every column."""
        pairs = permutations(self.rows.values(), 2)
        return [(row.key, other.key) for row, other in pairs if self._beats(row, other)]

    def edits(self, row: Row, lever: Lever, others: Sequence[Row]) -> dict[int, Row]:
        """List what `row` may become by the column of `lever`, by how many steps that is.

        Args:
            row: A card, perhaps with other cells edited already.
            lever: The column to change.
            others: The cards of the deck, with the edits so far.
        """
        now = row.amount_in(lever.column)
        if now is None:
            return {}
        least, most = max(lever.least, now - LONGEST_STEP), min(lever.most, now + LONGEST_STEP)
        if not self._any_value:
            peers = self._peers(row, [*self.rows.values()])
            # An expansion's cards may be the very ones that are out of range.
            printed = [peer for peer in peers if peer.key not in self._expansion] or peers
            amounts = [peer.amount_in(lever.column) for peer in printed]
            in_deck = [now, *(amount for amount in amounts if amount is not None)]
            least, most = max(least, min(in_deck)), min(most, max(in_deck))
        edited = {
            amount - now: row.with_amount(lever.column, amount)
            for amount in range(least, most + 1)
            if amount != now
        }
        peers = self._peers(row, others)
        return {
            step: new
            for step, new in edited.items()
            if _is_valid(new) and (self._any_value or not self._upsets(new, peers))
        }

    def _peers(self, row: Row, rows: Sequence[Row]) -> list[Row]:
        group = self._facts[row.key].peers
        return [
            each for each in rows if each.key != row.key and self._facts[each.key].peers == group
        ]

    def _upsets(self, edited: Row, peers: Sequence[Row]) -> bool:
        """Return whether `edited` beats one of `peers` or is beaten by it, as it was not before."""
        old = self.rows[edited.key]
        return any(
            (self._beats(edited, peer) and not self._beats(old, self.rows[peer.key]))
            or (self._beats(peer, edited) and not self._beats(self.rows[peer.key], old))
            for peer in peers
        )

    def _beats(self, row: Row, other: Row) -> bool:
        is_peer = self._facts[row.key].peers == self._facts[other.key].peers
        return is_peer and self._is_as_good(row, other) and not self._is_as_good(other, row)

    def _is_as_good(self, row: Row, other: Row) -> bool:
        """Of a column that is no lever nothing is known, so its cells must be the same."""
        if not all(row.is_as_good(other, lever) for lever in self._levers):
            return False
        compared = {"name", "count", *row.label_columns, *(lever.column for lever in self._levers)}
        if any(cell != getattr(other, column) for column, cell in row if column not in compared):
            return False
        has_cost = any(lever.worth < 0 for lever in self._levers)
        return has_cost or self._facts[row.key].price <= self._facts[other.key].price


def _is_valid(row: Row) -> bool:
    try:
        type(row).model_validate(dict(row))
    except (ValueError, BadInput):
        return False
    return True
