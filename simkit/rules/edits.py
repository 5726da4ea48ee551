"""Applying a designer's edits to a rule set."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import Field

from simkit.engine.game import Game
from simkit.engine.rule_set import CARDS, MOST_COPIES, MOST_ROWS, Model, Row, RuleSet, copies_of
from simkit.errors import Assumed, BadInput, errors_prefixed, notify, resolve_name
from simkit.files.dotted_keys import dotted_fields, flatten, put_nested
from simkit.files.mistakes import Mistakes, Place
from simkit.files.validation import validate
from simkit.names import counted, normalize_name
from simkit.rules.rule_file import RuleFile, Setting, read_rule_file
from simkit.sheets.reading import Sheet, listed_twice, read_sheets


class Edits(Model):
    """A designer's edits to a rule set. They are applied in the order of these attributes.

    Attributes:
        rules: Rule files, each of which may set rule values and replace sheets.
        cards: Sheets of cards that together replace the deck.
        add_cards: Sheets of cards that join the deck.
        set: New rule values and cells, by dotted key.
    """

    rules: list[Path] = Field(default=[], max_length=100)
    cards: list[Path] = Field(default=[], max_length=100)
    add_cards: list[Path] = Field(default=[], max_length=100)
    set: dict[str, Any] = {}

    def with_paths_from(self, folder: Path) -> "Edits":
        """Return the edits with their relative paths starting at `folder`.

        The folder is that of the file that names the paths. The result has none of the other fields
        of a subclass.
        """
        return Edits(
            rules=[folder / path for path in self.rules],
            cards=[folder / path for path in self.cards],
            add_cards=[folder / path for path in self.add_cards],
            set=self.set,
        )


NO_EDITS = Edits()


def apply_edits(game: type[Game], rule_set: RuleSet, edits: Edits) -> RuleSet:
    """Return the rule set that results from making `edits` to a `rule_set` of `game`.

    Raises:
        BadInput: If any edit has a mistake. Its message lists them all.
    """
    editor = RuleSetEditor(game, rule_set)
    editor.apply(edits)
    editor.mistakes.raise_if_any()
    return editor.rule_set


class RuleSetEditor:
    """A rule set that is being edited. It applies the good parts of each edit.

    Args:
        game: The game's class.
        rule_set: The rule set to start from, which is not changed.

    Attributes:
        mistakes: What was wrong with the parts that could not be applied.
    """

    def __init__(self, game: type[Game], rule_set: RuleSet) -> None:
        self.mistakes = Mistakes()
        self._game = game
        self._values = rule_set.values
        self._sheets = dict(rule_set.sheets)
        self._added = rule_set.added
        self._places: dict[tuple[str, str], Place] = {}  # of rows from files, by sheet and name

    @property
    def rule_set(self) -> RuleSet:
        """The rule set with the edits so far."""
        return RuleSet(self._values, dict(self._sheets), self._added)

    def apply(self, edits: Edits) -> None:
        """Read the files that `edits` names, apply every edit, and check the deck's size."""
        for path in edits.rules:
            file = read_rule_file(self._game, path, self.mistakes)
            deck, cards = self._sheets.get(CARDS, []), file.good_rows.get(CARDS, [])
            if not edits.cards and not self.mistakes:
                note = partial_deck_note(deck, cards)
                if note:
                    notify(Assumed, f"{path}: {note}")
            self.apply_rule_file(file)
        if edits.cards:
            self._replace_sheet(CARDS, self._new_cards([], self._read_cards(edits.cards)))
        if edits.add_cards:
            self.add_cards(self._read_cards(edits.add_cards))
        self._apply_settings(
            [Setting(Place(column=key), key, value) for key, value in flatten(edits.set).items()]
        )
        with self.mistakes.caught_at(Place()):
            check_deck_size(self._sheets.get(CARDS, []))
        self.check_references()

    def check_references(self) -> None:
        """Add a mistake for each cell that names what is not there, unless rows are missing."""
        if not self.mistakes:
            add_wrong_cells(self._game, self.rule_set, self._places, self.mistakes)

    def apply_rule_file(self, file: RuleFile) -> None:
        """Replace each sheet for which `file` has good rows, and then apply its settings."""
        for name, rows in file.good_rows.items():
            self._replace_sheet(name, rows)
        for name, sheet in file.sheets.items():
            self._places |= {(name, row.key): place for place, row in sheet.rows.items()}
        self._apply_settings(file.settings)

    def add_cards(self, sheets: list[Sheet]) -> None:
        """Add the cards of `sheets` to the deck. A name that is already there is a mistake."""
        new_cards = self._new_cards(self._sheets[CARDS], sheets)
        self._sheets[CARDS] = [*self._sheets[CARDS], *new_cards]
        self._added += tuple(row.key for row in new_cards)

    def _replace_sheet(self, sheet: str, rows: Sequence[Row]) -> None:
        if rows:
            self._sheets[sheet] = rows
            if sheet == CARDS:
                self._added = ()

    def _read_cards(self, paths: list[Path]) -> list[Sheet]:
        models = {CARDS: self._game.sheets[resolve_name("sheet", CARDS, self._game.sheets)]}
        return [
            sheet for path in paths for sheet in read_sheets(path, models, self.mistakes).values()
        ]

    def _new_cards(self, deck: Sequence[Row], sheets: list[Sheet]) -> list[Row]:
        """Return the rows of `sheets`, with a mistake in place of each whose name is taken."""
        seen: dict[str, object] = {
            normalize_name(row.key): "the deck that it joins" for row in deck
        }
        new = []
        for sheet in sheets:
            for place, row in sheet.rows.items():
                if normalize_name(row.key) in seen:
                    self.mistakes.add(place, listed_twice(row.key, seen[normalize_name(row.key)]))
                else:
                    seen[normalize_name(row.key)] = self._places[CARDS, row.key] = place
                    new.append(row)
        return new

    def _apply_settings(self, settings: list[Setting]) -> None:
        for place, key, value in settings:
            with self.mistakes.caught_at(place):
                if sheet := sheet_set_by(key, self.rule_set):
                    cell = key.partition(".")[2]
                    self._sheets[sheet] = _with_cell(sheet, self._sheets[sheet], cell, value)
                else:
                    self._values = _with_value(self._values, key, value)


def add_wrong_cells(
    game: type[Game], rule_set: RuleSet, places: Mapping[tuple[str, str], Place], to: Mistakes
) -> None:
    """Add what `game` finds wrong in `rule_set` `to` other mistakes, at the rows' `places`."""
    for sheet, row, column, message in game.mistakes_in(rule_set):
        place = places.get((sheet, row.key), Place())._replace(column=column)
        to.add(place, f"{column} of {row.key}: {message}")


def sheet_set_by(key: str, rule_set: RuleSet) -> str | None:
    """Return the sheet of `rule_set` in which `--set key` names a cell, or None if it does not."""
    first, _, rest = key.partition(".")
    sheets = {normalize_name(sheet): sheet for sheet in rule_set.sheets}
    sheet = first if first in rule_set.sheets else sheets.get(normalize_name(first))
    if not (sheet and rest) or key in dict(dotted_fields(type(rule_set.values))):
        return None
    return sheet


def _with_value(values: Model, key: str, value: Any) -> Model:
    table = values.model_dump()
    put_nested(table, resolve_name("rule value", key, dict(dotted_fields(type(values)))), value)
    return validate(type(values), table)


def _with_cell(sheet: str, rows: Sequence[Row], key: str, value: Any) -> list[Row]:
    """Return `rows` with `value` in the cell that `key` names, in the form NAME.COLUMN."""
    name, _, column = key.rpartition(".")
    if not name:
        raise BadInput(f"'{sheet}.{key}' names no cell. Write {sheet}.NAME.COLUMN.")
    by_key = {row.key: row for row in rows}
    old = by_key[resolve_name("card" if sheet == CARDS else f"row of {sheet}", name, by_key)]
    column = resolve_name("column", column, type(old).model_fields)
    with errors_prefixed(old.key):
        new = validate(type(old), old.model_dump() | {column: old.cell_after_edit(column, value)})
        if normalize_name(new.key) != normalize_name(old.key) and normalize_name(new.key) in map(
            normalize_name, by_key
        ):
            raise BadInput(f"there is already a '{new.key}'.")
    return [new if row is old else row for row in rows]


def partial_deck_note(deck: Sequence[Row], cards: Sequence[Row]) -> str | None:
    """Explain that cards which do not look like a whole deck are played as one all the same.

    New cards look like an expansion if they are under two thirds of the deck's size. Cards that are
    mostly the deck's own may be a shortened deck, unless they are under a third of its size.

    Args:
        deck: The cards that would be replaced.
        cards: The cards of a rule file.

    Returns:
        Sentences for the user, or None if the cards look like a whole deck.
    """
    names = {normalize_name(row.key) for row in deck}
    are_new = 2 * sum(normalize_name(row.key) in names for row in cards) < len(cards)
    size, whole_size = copies_of(cards), copies_of(deck)
    if not cards or size >= whole_size * (2 / 3 if are_new else 1 / 3):
        return None
    if are_new:
        advice = "To add an expansion, use --add-cards (add_cards in an experiment file)."
    else:
        advice = "To change some cards and keep the rest, use --set. To add cards, use --add-cards."
    return (
        f"as a rule file, it replaces the whole deck of {whole_size:,} with its "
        f"{counted(size, 'card')}. {advice} If it is the whole deck, --cards says so."
    )


def check_deck_size(cards: Sequence[Row]) -> None:
    """Raise `BadInput` if `cards` has more rows, or more copies in all, than the limits."""
    if len(cards) > MOST_ROWS:
        raise BadInput(f"there are {len(cards):,} different cards; the limit is {MOST_ROWS:,}.")
    if (copies := copies_of(cards)) > MOST_COPIES:
        raise BadInput(f"there are {copies:,} cards in all; the limit is {MOST_COPIES:,}.")
