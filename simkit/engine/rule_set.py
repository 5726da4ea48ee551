"""All that a designer can edit in a game: its rule values, and the rows of its sheets."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import not_
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Self,
    TypeVar,
    get_args,
    get_origin,
)

from pydantic import BaseModel, ConfigDict, Field

# The names of the sheets that commands give a meaning to.
CARDS = "cards"
AUTOMATA = "automata"
SIDES = "sides"  # also the rule value that fixes which of them play
GERMAN = "german"  # the context in which the rows under a German header are validated
STORED = "stored"  # and that for the rows of a plan
PRICE_COLUMNS = ("cost", "price")  # the usual names for the price of a card
# The column that says what a card is compared with, and the two words in it that have a meaning.
PEERS, BASIC, UNEQUAL = "peers", "basic", "unequal"
MOST_ROWS = 1000  # in one sheet
MOST_COPIES = 10_000  # of all the cards together

Name = Annotated[str, Field(min_length=1, max_length=100)]
Points = Annotated[int, Field(ge=0, le=1000)]
Copies = Annotated[int, Field(ge=0, le=1000)]
Totals = dict[str, float | Mapping[str, float]]


class Model(BaseModel):
    """The base class of data that a designer can edit, such as a game's rule values.

    It is a pydantic model that cannot be changed and refuses unknown fields. Declare each value as
    a field with a default. The docstring under a field is shown to the designer as its meaning.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    def but(self, **changes: Any) -> Self:
        """Return a copy in which the fields named in `changes` have new values.

        The new values are not validated.
        """
        return self.model_copy(update=changes)


class Row(Model):
    """One row of a sheet, which is a table that a designer can edit, such as a list of cards.

    Declare a sheet as a subclass whose fields are its columns. The docstring under a field explains
    the column, and a field named `count` holds the number of copies. A subclass must define `key`,
    or inherit from `NamedRow`.

    Attributes:
        other_headings: Further English headings, each with the column that it stands for, as in
            `{"copies": "count"}`.
        german_headings: German headings, each with the column that it stands for, as in
            `{"Punkte": "points"}`.
        german_tabs: German names for the sheet's tab in a workbook.
        label_columns: The columns that have no bearing on play. A stand-in row still counts as a
            stand-in when only these are changed.
    """

    other_headings: ClassVar[Mapping[str, str]] = {"copies": "count"}
    german_headings: ClassVar[Mapping[str, str]] = {}
    german_tabs: ClassVar[Sequence[str]] = ()
    label_columns: ClassVar[Sequence[str]] = ()

    @property
    def key(self) -> str:
        """The name by which `--set` refers to this row. No two rows of a sheet may share it."""
        raise NotImplementedError

    @classmethod
    def drop_downs(cls) -> dict[str, Sequence[str]]:
        """Return the choices that a workbook offers in its drop-down lists, by column.

        Anything else can still be typed. By default, each `Literal` field offers its values.
        """
        return {
            column: get_args(info.annotation)
            for column, info in cls.model_fields.items()
            if get_origin(info.annotation) is Literal
        }

    def amount_in(self, column: str) -> int | None:
        """Return the number in the cell of a `Lever`'s `column`, or None if it has none to change.

        Define this and `with_amount` for a column of text, such as a cost in coloured symbols.
        """
        cell = getattr(self, column)
        return cell if isinstance(cell, int) else None

    def with_amount(self, column: str, amount: int) -> Self:
        """Return a copy of the row in which the cell of `column` has the given `amount`."""
        return self.but(**{column: amount})

    def cell_after_edit(self, column: str, typed: Any) -> Any:
        """For the engine: return what `--set` puts in `column` when a user has `typed` this."""
        return typed

    def is_as_good(self, other: Self, lever: "Lever") -> bool:
        """Return whether this card is as good as `other` in the column of `lever`."""
        own, others = self.amount_in(lever.column), other.amount_in(lever.column)
        if own is None or others is None:
            return bool(getattr(self, lever.column) == getattr(other, lever.column))
        return (own - others) * lever.worth >= 0

    def in_words(self) -> str:
        """Return what the row was taken to say, for a person to compare with the printed card.

        `simkit check` prints this. By default it lists the cells that differ from their defaults.
        """
        cells = self.model_dump(exclude_defaults=True, exclude={"name"})
        return ", ".join(f"{column} {cell}" for column, cell in cells.items())

    @classmethod
    def mistakes_among(cls, rows: Sequence[Self]) -> Iterable[tuple[Self, str, str]]:
        """Return what is wrong with any of `rows` in view of the others, such as a missing name.

        Each mistake is a row, a column and a sentence. By default there are none.
        """
        return ()

    @classmethod
    def totals(cls, rows: Sequence[Self]) -> Totals:
        """Return totals by which a person can tell that nothing is missing from a sheet.

        Args:
            rows: All the rows of the sheet.

        Returns:
            For each label that `simkit check` prints, a number or a dict of numbers. By default
            these are the numbers of rows and of copies.
        """
        return {"rows": len(rows), "copies": copies_of(rows)}


def copies_of(rows: Sequence[Row]) -> int:
    """Return the number of copies in all of `rows`. A row with no `count` is one copy."""
    return sum(getattr(row, "count", 1) for row in rows)


def cells_of(row: Row, context: str | None = None) -> dict[str, Any]:
    """Return the cell of each column of `row`, as a sheet in the language `context` has it."""
    return dict.fromkeys(type(row).model_fields, "") | row.model_dump(mode="json", context=context)


def columns_of(rows: Sequence[Row]) -> list[str]:
    """Return the columns to write for `rows`. That of the peers comes last, if any row has it."""
    columns = [column for column in type(rows[0]).model_fields if column != PEERS]
    return [*columns, PEERS] if any(getattr(row, PEERS, "") for row in rows) else columns


def lines_of(rows: Sequence[Row]) -> list[list[Any]]:
    """Return the cells of each of `rows`, under their `columns_of`."""
    columns = columns_of(rows)
    return [[cells[column] for column in columns] for cells in map(cells_of, rows)]


class NamedRow(Row):
    """A row that is known by its name, as a card is.

    Attributes:
        name: The row's name. No two in a sheet may be the same. Names that differ only in case,
            spaces or punctuation count as the same.
        peers: For a card, the name of the group that it is compared with, if not the usual one. The
            cards of the group "basic", or of one with "unequal" in its name, are not judged.
    """

    name: Name
    """No two are the same, whatever their case, spaces and punctuation."""
    peers: str = Field(default="", max_length=100, exclude_if=not_)
    """Optional: a name for the cards to compare it with. Write basic or unequal for no verdict."""

    @property
    def key(self) -> str:
        """The row's name, by which `--set` refers to it."""
        return self.name


M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class RuleSet:
    """Everything about a game that a designer can edit. A game finds it in `Game.rule_set`.

    Attributes:
        values: The rule values, as an instance of the class in `Game.values`.
        sheets: The rows of each sheet, by the sheet's name.
        added: The names of the cards that were added as an expansion.
    """

    values: Model
    sheets: Mapping[str, Sequence[Row]] = field(default_factory=dict)
    added: tuple[str, ...] = ()

    def values_as(self, model: type[M]) -> M:
        """Return the rule values as an instance of `model`, so that a type checker knows them."""
        return model.model_validate(self.values)

    def rows(self, sheet: str, model: type[M]) -> list[M]:
        """Return the rows of the sheet named `sheet`, each as an instance of the class `model`."""
        return [model.model_validate(row) for row in self.sheets[sheet]]


class Lever(NamedTuple):
    """A column of a sheet that `judge`, `balance` and `calibrate` may change, a step at a time.

    Its cells are whole numbers, unless the row defines `amount_in` and `with_amount` for it.

    Attributes:
        column: The name of the column.
        least: The lowest number that a cell may be given.
        most: The highest number that a cell may be given.
        worth: For a column of the cards, about how many points one step up is worth to a player
            who gets the card. It is negative for a cost. It is only a first guess, which the games
            then correct.
        only: Limits the lever to the rows that have this cell, or one of a list of cells, in each
            of these columns, as in `{"kind": "creature"}`. Left out, it serves every row, except
            that a card's 0 stays if no like card uses the column.
    """

    column: str
    least: int
    most: int
    worth: float = 0.9
    only: Mapping[str, object] = {}

    def serves(self, row: Row) -> bool:
        """For the engine: return whether `row` is among those that the lever is limited to."""
        return all(
            getattr(row, column) in (cells if isinstance(cells, list | tuple | set) else [cells])
            for column, cells in self.only.items()
        )
