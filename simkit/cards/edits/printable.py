"""Which edits to a card look like a card of its deck, and how far the others are from that."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

import polars as pl

from simkit.cards.deck import nearest_in_price
from simkit.engine.rule_set import CARDS, PEERS, PRICE_COLUMNS, Lever, Row
from simkit.errors import BadInput
from simkit.kit.effects.effect_row import EFFECT, EffectRow
from simkit.plan.card_edits import Range
from simkit.plan.model import Plan

POINTS = Lever("points", 0, 1000)
AMOUNT = Lever(EFFECT, 1, 1000, 0.5)
COPIES = Lever("count", 1, 1000, 0.1)
LONGEST_STEP = 60  # by which one edit may move a cell


def card_levers(plan: Plan) -> list[Lever]:
    """Return the columns of the cards of `plan` that may be changed, the first to try first."""
    game = plan.game_class
    if game.levers.get(CARDS) or CARDS not in game.sheets:
        return list(game.levers.get(CARDS, ()))
    model = game.sheets[CARDS]
    prices = [Lever(column, 0, 1000, -0.9) for column in _price_columns(plan) or PRICE_COLUMNS]
    usual = [*prices, POINTS, *([AMOUNT] if issubclass(model, EffectRow) else []), COPIES]
    return [lever for lever in usual if lever.column in model.model_fields]


def _price_columns(plan: Plan) -> list[str]:
    return plan.card_play.price_columns if plan.card_play else []


class Printing(NamedTuple):
    """A card as an edit would leave it.

    Attributes:
        row: The card.
        steps_outside: How much further it is outside the ranges of like cards than it was. Newly
            beating a card or being beaten counts as one step.
        outside: The range that it leaves by most, if any.
        beats: The better and the worse card, if it makes one beat another in every column.
        restores: Whether it takes a cell that was outside such a range to the near end of that.
    """

    row: Row
    steps_outside: int = 0
    outside: Range | None = None
    beats: tuple[str, str] | None = None
    restores: bool = False


class PrintedDeck:
    """The cards of a plan's base, as far as they can be compared without playing.

    Args:
        plan: The plan.
        deck: The `deck` of its `Evidence`, which says which cards are peers.
        out_of_line: The cards that set no range, as they may be the very ones that are outside it.

    Attributes:
        rows: The rows of the card sheet that have peers, by name.
    """

    def __init__(self, plan: Plan, deck: pl.DataFrame, out_of_line: Collection[str] = ()) -> None:
        judged = deck.filter(pl.col("copies") > 0, pl.col("peers").is_not_null())
        self._plan, self._base = plan, plan.base
        self._facts = {card["card"]: card for card in judged.to_dicts()}
        self._out_of_line = set(out_of_line)
        self._levers = [lever for lever in card_levers(plan) if lever.column != COPIES.column]
        sheet = self._base.sheets.get(CARDS, ())
        self.rows = {row.key: row for row in sheet if row.key in self._facts}
        self._kind_columns = self._columns_of_kinds()

    def beaten(self, rows: Sequence[Row] = ()) -> list[tuple[str, str]]:
        """List the pairs of cards, or of edited `rows`, of which one beats the other everywhere."""
        pairs = permutations(rows or self.rows.values(), 2)
        return [(row.key, other.key) for row, other in pairs if self._beats(row, other)]

    def edits(self, row: Row, lever: Lever, any_value: bool = False) -> Iterator[Printing]:
        """Yield what `row`, which may be edited already, can become by the column of `lever`.

        With `any_value`, no edit counts as being outside the deck's ranges.
        """
        now = row.amount_in(lever.column)
        if now is None or not lever.serves(row):
            return
        like = self._like_cards(row)
        if not (lever.only or self._is_used(row, lever.column, like)):
            return
        sets_price = lever.worth < 0 or lever.column == COPIES.column
        least, most = max(lever.least, now - LONGEST_STEP), min(lever.most, now + LONGEST_STEP)
        if sets_price and not any_value:
            amounts = [now, *_amounts(like, lever.column)]
            least, most = max(least, min(amounts) - 1), min(most, max(amounts) + 1)
        for amount in range(least, most + 1):
            new = row.with_amount(lever.column, amount)
            if amount == now or new.amount_in(lever.column) != amount or not _is_valid(new):
                continue
            with suppress(BadInput):  # the game cannot be played so
                price = self._price_of(new) if sets_price else self._facts[row.key]["price"]
                printing = self._printing(new, price, like)
                if any_value:
                    printing = Printing(new, restores=printing.restores)
                # A price far from that of like cards makes another card, and is no edit.
                if not sets_price or printing.steps_outside <= 1:
                    yield printing

    def _printing(self, new: Row, price: float, like: Sequence[Row]) -> Printing:
        old = self.rows[new.key]
        steps: dict[Range, int] = {}
        restores = False
        for lever in (*self._levers, COPIES):
            # An effect or a number of copies does not go with the price, as points do.
            is_priced = lever.worth > 0 and lever.column not in (EFFECT, COPIES.column)
            if lever.column not in type(new).model_fields or not (
                is_priced or getattr(new, lever.column) != getattr(old, lever.column)
            ):
                continue
            at_prices = (price, self._facts[new.key]["price"]) if is_priced else (None, None)
            after, before = (self._range(new, lever, like, each) for each in at_prices)
            if after and before:
                now, was = _steps_outside(new, after), _steps_outside(old, before)
                moved = (new.amount_in(lever.column) or 0) - (old.amount_in(lever.column) or 0)
                restores |= moved == -was != 0
                steps[after] = abs(now) - (abs(was) if now * was > 0 else 0)
        outside = max(steps, key=steps.__getitem__) if max(steps.values(), default=0) > 0 else None
        further = sum(max(each, 0) for each in steps.values())
        beats = None if further else self._newly_beats(new)
        # A card that is dearer than all others should have more than they do.
        prices = [self._facts[each.key]["price"] for each in like]
        restores = restores and not further and min(prices) <= price <= max(prices)
        return Printing(new, further + bool(beats), outside, beats, restores)

    def _range(
        self, row: Row, lever: Lever, like: Sequence[Row], price: float | None
    ) -> Range | None:
        """Return the amounts of `lever` on the cards that are `like` `row`, at about `price`."""
        column = lever.column
        if row.amount_in(column) is None:
            return None
        if column == EFFECT:
            kind = getattr(row.with_amount(column, 1), column)
            like = [each for each in like if getattr(each.with_amount(column, 1), column) == kind]
        if price is not None:
            # A card that does not use the column, as a spell has no attack, says nothing of it.
            like = [each for each in like if _filled(row) <= _filled(each)] or like
            prices = [self._facts[each.key]["price"] for each in like]
            like = [like[place] for place in nearest_in_price(prices, price)]
        amounts = _amounts(like, column)
        return Range(column=column, least=min(amounts), most=max(amounts)) if amounts else None

    def _like_cards(self, row: Row) -> list[Row]:
        """Return the peers of `row` that are of its kind, and in line if most of them are."""
        like = self._peers(row)
        for column in self._kind_columns:
            like = [each for each in like if getattr(each, column) == getattr(row, column)] or like
        like = [each for each in like if not self._facts[each.key]["expansion"]] or like
        in_line = [each for each in like if each.key not in self._out_of_line]
        return in_line if 3 * len(in_line) >= 2 * len(like) else like

    def _columns_of_kinds(self) -> list[str]:
        """Return the columns of words, such as a type, that settle which numbers a card has."""
        rows = list(self.rows.values())
        levers = {lever.column for lever in self._levers}
        columns = []
        for column, cell in rows[0] if rows else ():
            if isinstance(cell, str) and column not in (*rows[0].label_columns, *levers):
                used: dict[str, set[str]] = defaultdict(set)
                for row in rows:
                    used[getattr(row, column)] |= _filled(row) & levers
                is_shared = 2 * len(used) <= len(rows)
                if is_shared and any(each != set.union(*used.values()) for each in used.values()):
                    columns.append(column)
        return columns

    def _is_used(self, row: Row, column: str, like: Sequence[Row]) -> bool:
        """Return whether `row`, or a card `like` it that uses all that it does, uses `column`."""
        if column == COPIES.column:
            return len(set(_amounts([row, *like], column))) > 1
        used = _filled(row)
        return column in used or any({*used, column} <= _filled(each) for each in like)

    def _price_of(self, row: Row) -> float:
        """Return the price of `row`, or raise `BadInput` if the game cannot be played with it."""
        rows = [row if each.key == row.key else each for each in self._base.sheets[CARDS]]
        rule_set = replace(self._base, sheets={**self._base.sheets, CARDS: rows})
        facts = self._plan.game_class(rule_set, self._plan.parties[0]).cards()
        if columns := _price_columns(self._plan):
            return sum(getattr(row, column) or 0.0 for column in columns)
        return next(card.price for card in facts if card.name == row.key)

    def _peers(self, row: Row) -> list[Row]:
        group = self._facts[row.key]["peers"]
        others = (each for each in self.rows.values() if each.key != row.key)
        return [each for each in others if self._facts[each.key]["peers"] == group]

    def _newly_beats(self, edited: Row) -> tuple[str, str] | None:
        old = self.rows[edited.key]
        for peer in self._peers(edited):
            if self._beats(edited, peer) and not self._beats(old, peer):
                return edited.key, peer.key
            if self._beats(peer, edited) and not self._beats(peer, old):
                return peer.key, edited.key
        return None

    def _beats(self, row: Row, other: Row) -> bool:
        is_peer = self._facts[row.key]["peers"] == self._facts[other.key]["peers"]
        return is_peer and self._is_as_good(row, other) and not self._is_as_good(other, row)

    def _is_as_good(self, row: Row, other: Row) -> bool:
        """Of a column that is no lever nothing is known, so its cells must be the same."""
        if not all(row.is_as_good(other, lever) for lever in self._levers):
            return False
        compared = {"name", "count", PEERS, *row.label_columns}
        compared |= {lever.column for lever in self._levers}
        if any(cell != getattr(other, column) for column, cell in row if column not in compared):
            return False
        has_cost = any(lever.worth < 0 for lever in self._levers)
        return has_cost or self._facts[row.key]["price"] <= self._facts[other.key]["price"]


def _amounts(rows: Sequence[Row], column: str) -> list[int]:
    return [amount for row in rows if (amount := row.amount_in(column)) is not None]


def _filled(row: Row) -> set[str]:
    return {column for column, cell in row if cell and column not in (PEERS, *row.label_columns)}


def _steps_outside(row: Row, amounts: Range) -> int:
    """Return how far `row` is above `amounts`, or below them if negative."""
    amount = row.amount_in(amounts.column) or 0
    return amount - min(max(amount, amounts.least), amounts.most)


def _is_valid(row: Row) -> bool:
    try:
        type(row).model_validate(dict(row))
    except (ValueError, BadInput):
        return False
    return True
