"""The cells that may be changed to make the sides even, and the numbers that each may be given."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median_low
from typing import Any, NamedTuple

from simkit.cards.edits.printable import COPIES
from simkit.engine.rule_set import AUTOMATA, CARDS, SIDES, Lever, Row, RuleSet
from simkit.errors import BadInput, resolve_name
from simkit.kit import game as kit
from simkit.kit.decks import Pool, deck_of
from simkit.kit.effects.effect_row import EFFECT, EffectRow
from simkit.names import normalize_name
from simkit.plan.model import Plan
from simkit.rules.cells import Change, with_changes

UNLIMITED = 10**9
STEPS_IN_A_USUAL_NUMBER = 8  # so a life of 16 has steps of 2, and a cost of 4 has steps of 1
MOST_STEPS = 2  # apart from those that bring a number back among the others of its column
MOST_STEPS_WITH_ANY_VALUE = 8
MOST_AMOUNTS = 40  # on each side of the printed one

Changes = dict[str, list[Change]]  # by the name of the sheet


class Limits(NamedTuple):
    """What the user lets the search change.

    Attributes:
        sets: The sets whose cards may change. If any is named, nothing else may.
        columns: The columns that may change. If none is named, all that are levers may.
        locked: The sides and cards that may not change.
        any_value: Whether a number may leave the range of its column.
        most_changes: The most cells that may change, if there is a limit.
    """

    sets: Sequence[str] = ()
    columns: Sequence[str] = ()
    locked: Sequence[str] = ()
    any_value: bool = False
    most_changes: int | None = None


@dataclass(frozen=True)
class Cell:
    """A cell that may be changed.

    Attributes:
        sheet: The name of its sheet.
        row: Its row, as printed.
        column: The name of its column.
        printed: The number that it has now.
        amounts: The numbers that it may have, in order, with the printed one among them.
        step: A change that is small for its column, but that a player would notice.
        usual: The least and the greatest number of the column's other rows.
        sides: The sides that it belongs to, or none if that is unknown.
    """

    sheet: str
    row: Row
    column: str
    printed: int
    amounts: tuple[int, ...]
    step: int
    usual: tuple[int, int]
    sides: tuple[str, ...]

    def change_to(self, amount: int) -> Change:
        """Return the edit that gives it this `amount`."""
        old, new = self.row, self.row.with_amount(self.column, amount)
        return Change(old.key, self.column, getattr(old, self.column), getattr(new, self.column))

    def size_of(self, amount: int) -> float:
        """Return how large the change to `amount` looks in print, in steps.

        Those back toward the other rows are free, and those away from them count for more.
        """
        least, most = self.usual

        def outside(number: int) -> int:
            return max(least - number, number - most, 0)

        returned = max(outside(self.printed) - outside(amount), 0)
        size = abs(amount - self.printed) - returned
        return (size + max(outside(amount) - outside(self.printed), 0) / 2) / self.step


def changes_for(cells: Sequence[Cell], amounts: Sequence[int]) -> Changes:
    """Return the edits that give the `cells` their `amounts`."""
    changes: Changes = {}
    for cell, amount in zip(cells, amounts, strict=True):
        if amount != cell.printed:
            changes.setdefault(cell.sheet, []).append(cell.change_to(amount))
    return changes


def with_all(rule_set: RuleSet, changes: Changes) -> RuleSet:
    """Return a copy of `rule_set` with the `changes` to all its sheets."""
    for sheet, of_sheet in changes.items():
        rule_set = with_changes(rule_set, sheet, of_sheet)
    return rule_set


def edited_rules(plan: Plan, base: RuleSet, changes: Changes) -> RuleSet | None:
    """Return the `base` of `plan` with some `changes`, or None if the game would refuse that."""
    game, rule_set = plan.game_class, with_all(base, changes)
    try:
        for sheet, of_sheet in changes.items():
            keys = {change.row for change in of_sheet}
            for row in (row for row in rule_set.sheets[sheet] if row.key in keys):
                type(row).model_validate(dict(row))
        for party in plan.parties:
            game(rule_set, party)
    except (ValueError, BadInput):
        return None
    return rule_set


def free_cells(plan: Plan, limits: Limits) -> list[Cell]:
    """List the cells of `plan` that could favour one side, within the user's `limits`.

    Raises:
        BadInput: A name in the limits is unknown, or there is no such cell.
    """
    base = plan.base
    sheets = {name: rows for name, rows in base.sheets.items() if rows and name != AUTOMATA}
    levers = {name: _levers(plan, base, name, bool(limits.columns)) for name in sheets}
    known = dict.fromkeys(lever.column for each in levers.values() for lever in each)
    columns = {resolve_name("column", name, known) for name in limits.columns} or set(known)
    free, owners = _free_rows(sheets, limits), _owners(plan, base)
    cells = [
        cell
        for sheet, rows in sheets.items()
        for lever in levers[sheet]
        if lever.column in columns
        for cell in _cells_in_column(sheet, rows, lever, limits.any_value)
        if (sheet, cell.row.key) in free and owners.get((sheet, cell.row.key)) != ()
    ]
    cells = [replace(cell, sides=owners.get((cell.sheet, cell.row.key), ())) for cell in cells]
    if not cells:
        raise BadInput(
            "there is no number to change that belongs to one side more than to another, in a "
            "sheet and not locked. To try rule values, use `simkit sweep` with --aim sides."
        )
    return cells


def _levers(plan: Plan, base: RuleSet, sheet: str, with_copies: bool) -> list[Lever]:
    """Return the levers that the game declares for `sheet`, or else its columns of numbers."""
    rows = base.sheets[sheet]
    levers = list(plan.game_class.levers.get(sheet, ()))
    if sheet not in (CARDS, SIDES):
        return levers
    numbers = [column for column, cell in rows[0] if _is_number(rows, column)]
    # Copies change the size of a deck, which is seldom wanted unless it is asked for.
    of_sides = {normalize_name(side.key) for side in base.sheets.get(SIDES, ())}
    copies = [name for name in numbers if name == COPIES.column or normalize_name(name) in of_sides]
    if not levers:
        names = [name for name in numbers if name not in (*copies, *rows[0].label_columns)]
        names += [EFFECT] if isinstance(rows[0], EffectRow) else []
        levers = [Lever(name, -UNLIMITED, UNLIMITED) for name in names]
    if with_copies:
        declared = {lever.column for lever in levers}
        levers += [COPIES._replace(column=name) for name in copies if name not in declared]
    return levers


def _is_number(rows: Sequence[Row], column: str) -> bool:
    return {type(getattr(row, column)) for row in rows} - {type(None)} == {int}


def _free_rows(sheets: Mapping[str, Sequence[Row]], limits: Limits) -> set[tuple[str, str]]:
    """Return the sheet and the key of each row that the `limits` leave free."""
    rows = [(sheet, row) for sheet in sheets for row in sheets[sheet]]
    keys = dict.fromkeys(row.key for _, row in rows)
    locked = {resolve_name("side or card", name, keys) for name in limits.locked}
    if limits.sets:
        known = dict.fromkeys(name for _, row in rows if (name := getattr(row, "set", "")))
        if not known:
            raise BadInput("no card has a name in the column 'set', so there is no set to choose.")
        wanted = {resolve_name("set", name, known) for name in limits.sets}
        rows = [(sheet, row) for sheet, row in rows if getattr(row, "set", "") in wanted]
    return {(sheet, row.key) for sheet, row in rows if row.key not in locked}


def _owners(plan: Plan, base: RuleSet) -> dict[tuple[str, str], tuple[str, ...]]:
    """Return the sides that each row belongs to, by its sheet and key, where that is known.

    It is none for a card of which every side has as many, and for a side that does not play.
    """
    game = plan.game_class
    if not (issubclass(game, kit.Game) and game.has_sides):
        return {}
    playing = {name for party in plan.parties for name in plan.rotas(party.players)[0].playing}
    sides: Sequence[Any] = base.sheets[SIDES]
    owners: dict[tuple[str, str], tuple[str, ...]] = {
        (SIDES, side.key): (side.key,) if side.key in playing else () for side in sides
    }
    decks = {side.key: deck_of(side, base, game.deck_building) for side in sides}
    copies = {side: deck.copies if isinstance(deck, Pool) else deck for side, deck in decks.items()}
    for card in base.sheets.get(CARDS, ()):
        held = {side: copies[side][card.key] for side in sorted(playing)}
        fewest = min(held.values())
        owners[CARDS, card.key] = tuple(side for side in held if held[side] > fewest)
    return owners


def _cells_in_column(
    sheet: str, rows: Sequence[Row], lever: Lever, any_value: bool
) -> Iterator[Cell]:
    """Yield a cell for each of `rows` that `lever` can move."""
    found = {row.key: row.amount_in(lever.column) for row in rows if lever.serves(row)}
    # On a card, a 0 mostly means that the column does not apply, as a spell has no attack.
    keeps_zero = sheet != CARDS or bool(lever.only)
    numbers = {key: it for key, it in found.items() if it is not None and (it or keeps_zero)}
    for row in (row for row in rows if row.key in numbers):
        printed = numbers[row.key]
        others = [number for key, number in numbers.items() if key != row.key] or [printed]
        step = max(round(abs(median_low(others)) / STEPS_IN_A_USUAL_NUMBER), 1)
        least, most = _reach(printed, others, step, sheet == SIDES, any_value)
        least, most = max(least, lever.least), min(most, lever.most)
        gap = max((most - least) // (2 * MOST_AMOUNTS), 1)
        amounts = [
            amount
            for amount in range(least, most + 1)
            if (amount - printed) % gap == 0 and _takes(row, lever.column, amount)
        ]
        if set(amounts) - {printed}:
            allowed, usual = tuple(sorted({printed, *amounts})), (min(others), max(others))
            yield Cell(sheet, row, lever.column, printed, allowed, step, usual, ())


def _reach(
    printed: int, others: Collection[int], step: int, is_of_side: bool, any_value: bool
) -> tuple[int, int]:
    """Return the least and the most that a `printed` number may become, beside the `others`."""
    lowest, highest = min(printed, *others), max(printed, *others)
    reach = step * (MOST_STEPS_WITH_ANY_VALUE if any_value else MOST_STEPS)
    if is_of_side or any_value:  # the sides are too few to show what range is printable
        least, most = lowest - reach, highest + reach
    else:
        least = max(min(printed, max(others)) - reach, lowest)
        most = min(max(printed, min(others)) + reach, highest)
    # A number keeps its meaning: it does not become negative, nor 0 where no row has that.
    return max(least, min(lowest, 1)) if lowest >= 0 else least, most


def _takes(row: Row, column: str, amount: int) -> bool:
    """Return whether `row` can have `amount` in `column`."""
    try:
        edited = row.with_amount(column, amount)
        type(row).model_validate(dict(edited))
    except (ValueError, BadInput):
        return False
    return edited.amount_in(column) == amount
