"""Telling the rows of a table that hold data from repeated headers, rows of sums and remarks."""

import re
from collections.abc import Sequence
from math import isclose

from simkit.errors import Assumed, notify
from simkit.files.mistakes import Mistakes, Place, notify_ignored
from simkit.files.validation import validate_with_errors
from simkit.names import means_nothing, normalize_name
from simkit.sheets.count_column import without_times_sign
from simkit.sheets.header import COUNT, NAME, Header
from simkit.sheets.tab import Tab, TextRow, number_in

# Labels are matched in their normalized form, in which "Total (51):" is "total51".
TOTAL_LABEL = re.compile(
    r"((grand|sub|deck)?totals?(cards|copies|count|points|score)?|sum|average|\u03c3"
    r"|(gesamt|zwischen)?summe|gesamt(zahl)?|insgesamt|durchschnitt)\d*"
)
# These may be in the name of a card too, so such a row must have exact sums.
WORD_FOR_TOTAL = re.compile(
    r"\b((sub)?totals?|sum|summe|(ins)?gesamt\w*|deck size|all cards|in all)\b", re.IGNORECASE
)
# A name seldom has a colon or a year, begins with a sign, ends in a full stop or has five words.
REMARK = re.compile(r":|\d{4}|^\W|\.$|(\S+\s+){4}")
FEWEST_CELLS_OF_A_FULL_ROW = 3


def find_body(tab: Tab, header: Header, place: Place) -> list[TextRow]:
    """Return the rows of data below the `header` of `tab`, with a notice at `place` of any sums."""
    body: list[TextRow] = []
    totals = []
    rows = [
        row
        for row in tab.rows
        if row.number > header.row.number and not set(row.cells) <= {"", *header.row.cells}
    ]
    group_start = 0
    for row in rows:
        if _has_label(row):
            # A subtotal is of the rows since the last one. A total may also stand above its rows.
            is_total = _is_total(row, body[group_start:] or body or rows[1:], header)
        elif WORD_FOR_TOTAL.search(" ".join(_words_in(row).values())):
            is_total = len(_words_in(row)) == 1 and _has_sums(row, body[group_start:] or body)
        else:
            is_total = row is rows[-1] and _is_bare_total(row, body)
        if is_total:
            totals.append(f"in row {row.number}")
            group_start = len(body)
        else:
            body.append(row)
    notify_ignored(place, "total", totals)
    return body


def check_lone_names(
    header: Header, body: list[TextRow], place: Place, mistakes: Mistakes
) -> list[TextRow]:
    """Doubt each row that has only a name among full ones, as a heading or a remark has.

    Args:
        header: The sheet's header.
        body: The rows below it.
        place: The file and tab.
        mistakes: The list to which such rows are added, if one is worded or placed like a heading.

    Returns:
        The rows of `body` that are no mistakes.
    """
    cells = {row.number: header.cells_of(row) for row in body}
    full = [each for each in cells.values() if each.keys() - {NAME}]
    if not full or min(map(len, full)) < FEWEST_CELLS_OF_A_FULL_ROW:
        return body
    lone = {
        number: own[NAME]
        for number, own in cells.items()
        if own.keys() == {NAME} and validate_with_errors(header.model, own)[0]
    }
    has_capitals = all(each.get(NAME, "").isupper() for each in full)
    has_counts = all(COUNT in each for each in full)
    # A heading comes first or after an empty row, and so does a remark at the end.
    is_refused = any(
        REMARK.search(name)
        or (name.isupper() and not has_capitals)
        or (has_counts and number - 1 not in cells)
        for number, name in lone.items()
    )
    for number, name in lone.items():
        doubt = f"'{name}' stands alone in its row. If it is a heading or a remark, delete it."
        if is_refused:
            mistakes.add(place.at(number), f"{doubt} If it is a card, fill in another cell.")
        else:
            notify(Assumed, f"{place.at(number)}: {doubt} It is read as a card.")
    return [row for row in body if not (is_refused and row.number in lone)]


def _words_in(row: TextRow) -> dict[int, str]:
    """Return the cells that are neither numbers nor empty, by their index."""
    return {
        index: cell
        for index, cell in enumerate(row.cells)
        if not means_nothing(cell) and number_in(without_times_sign(cell)) is None
    }


def _has_label(row: TextRow) -> bool:
    first_word = next(iter(_words_in(row).values()), "")
    return bool(TOTAL_LABEL.fullmatch(normalize_name(first_word)))


def _is_total(row: TextRow, group: Sequence[TextRow], header: Header) -> bool:
    """Return whether a `row` with a label such as Total sums up `group`, and is not a card.

    Where most columns are optional, a row of sums is a valid card too, so its cells must decide.
    """
    card, _ = validate_with_errors(header.model, header.cells_of(row))
    if not card:
        return True
    labels = header.model.label_columns
    in_play = {index for index, column in header.columns.items() if column not in labels}
    if not group or in_play & set(list(_words_in(row))[1:]):
        return False
    numbers = {index: own for index in in_play for own in _numbers_at(index, [row])}
    counts_the_copies = any(
        header.columns[index] == COUNT and len(group) > 1 and own == sum(_numbers_at(index, group))
        for index, own in numbers.items()
    )
    # A sum that is out of date, or that counts each copy, is still no less than any of its parts.
    return counts_the_copies or all(
        own >= max(_numbers_at(index, group), default=own) for index, own in numbers.items()
    )


def _is_bare_total(row: TextRow, above: Sequence[TextRow]) -> bool:
    """Return whether `row` has no label, and only the exact sums of the rows `above` it."""
    has_label = row.cells[0] or _words_in(row)
    return not has_label and any(each.cells[0] for each in above) and _has_sums(row, above)


def _has_sums(row: TextRow, above: Sequence[TextRow]) -> bool:
    """Return whether the numbers of `row` are the exact sums of the rows `above` it."""
    sums = [
        (own, _numbers_at(index, above))
        for index in range(len(row.cells))
        for own in _numbers_at(index, [row])
    ]
    adds_up = any(len(parts) > 1 for _, parts in sums)
    return adds_up and all(isclose(own, sum(parts)) for own, parts in sums)


def _numbers_at(index: int, rows: Sequence[TextRow]) -> list[float]:
    numbers = [number_in(without_times_sign(row.cell(index))) for row in rows]
    return [number for number in numbers if number is not None]
