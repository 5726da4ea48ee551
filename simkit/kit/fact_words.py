"""Putting a set of kinds of card into a few words, such as "colour red, rank not 1"."""

from collections.abc import Sequence
from typing import Any

from simkit.engine.narration import UNPRINTED_COLUMNS


def kinds_in_words(cards: Sequence[Any], rows: Sequence[Any]) -> str:
    """Return what tells `cards` from the other `rows` of their sheet.

    It is the cells of as few columns as will do. If no columns do, it is the names.
    """
    cells = {
        column: [getattr(card, column) for card in cards]
        for column in type(cards[0]).model_fields
        if column not in UNPRINTED_COLUMNS
    }
    if len(cards) == 1 or _count_rows(cells, rows) > len(cards):
        return _choice_in_words([card.name for card in cards], [row.name for row in rows])
    for column in reversed(list(cells)):
        others = {name: values for name, values in cells.items() if name != column}
        if _count_rows(others, rows) == len(cards):
            cells = others
    return ", ".join(
        f"{column.replace('_', ' ')} "
        + _choice_in_words(values, [getattr(row, column) for row in rows])
        for column, values in cells.items()
    )


def _count_rows(cells: dict[str, list[Any]], rows: Sequence[Any]) -> int:
    return sum(all(getattr(row, column) in cells[column] for column in cells) for row in rows)


def _choice_in_words(values: list[Any], all_values: list[Any]) -> str:
    """Name the `values`, or else the others if those are fewer."""
    possible = list(dict.fromkeys(map(str, values)))
    others = [each for each in dict.fromkeys(map(str, all_values)) if each not in possible]
    return f"not {' or '.join(others)}" if len(others) < len(possible) else " or ".join(possible)
