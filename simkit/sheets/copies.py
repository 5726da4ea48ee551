"""Reading a sheet that has a row for each copy of a card."""

from simkit.engine.rule_set import NamedRow, Row, copies_of
from simkit.files.validation import validate_with_errors
from simkit.sheets.header import COUNT, NAME, Header


def with_copy(card: Row, repeat: Row) -> Row | None:
    """Return `card` with the copy that the row `repeat` stands for, or None if it is no copy.

    A row of several copies is none, as it is just as likely to have been pasted twice.
    """
    if not _can_have_copies(card) or _differences(card, repeat) or copies_of([repeat]) > 1:
        return None
    cells = card.model_dump() | {COUNT: copies_of([card, repeat])}
    return validate_with_errors(type(card), cells)[0]


def why_no_copy(card: Row | None, repeat: Row | None, header: Header) -> str:
    """Return a sentence on why `repeat` is no copy of `card`, after a space, or else nothing."""
    if not (card and repeat and _can_have_copies(card)):
        return ""
    if columns := _differences(card, repeat):
        return f" They differ in {', '.join(map(header.heading_of, columns))}."
    return " If both count, add up their copies in one row."


def _can_have_copies(row: Row) -> bool:
    return isinstance(row, NamedRow) and COUNT in type(row).model_fields


def _differences(card: Row, repeat: Row) -> list[str]:
    own, other = (dict(row) | {NAME: row.key.casefold()} for row in (card, repeat))
    return [column for column in own if column != COUNT and own[column] != other[column]]
