"""The cells that `calibrate` may change, and the order in which it changes them."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import copysign, sqrt
from statistics import median_low

import numpy as np

from simkit.engine.rule_set import Lever, Row

# For each cell, how many steps easier for the bot it is than as printed. Harder is below 0.
Deck = tuple[int, ...]


@dataclass(frozen=True)
class Cell:
    """A cell of a sheet that may be changed.

    Attributes:
        row: The key of its row.
        column: The name of its column.
        printed: The value that it has now.
        least: The lowest value that it may have.
        most: The highest value that it may have.
        copies: How many copies of its card there are.
    """

    row: str
    column: str
    printed: int
    least: int
    most: int
    copies: int


def column_ranges(
    levers: Sequence[Lever], sheet: Sequence[Row], any_value: bool
) -> dict[str, tuple[int, int]]:
    """Return the lowest and highest value that the column of each of `levers` may be given.

    That is the lever's range if `any_value`, and else the part of it that `sheet` already uses.
    """
    ranges = {}
    for lever in levers:
        least, most = lever.least, lever.most
        values = [value for row in sheet if (value := getattr(row, lever.column)) is not None]
        if not any_value and values:
            least, most = max(least, min(values)), min(most, max(values))
        if values and least <= most:
            ranges[lever.column] = (least, most)
    return ranges


def free_cells(
    rows: Sequence[Row],
    levers: Sequence[Lever],
    ranges: dict[str, tuple[int, int]],
    locked: Collection[str],
) -> list[Cell]:
    """List the cells of `rows` that `levers` can move in `ranges`, unless their row is `locked`."""
    cells = []
    for row in rows:
        copies = getattr(row, "count", 1)
        for column, (least, most) in ranges.items():
            value = getattr(row, column)
            matters = value is not None and (copies or column == "count")
            matters = matters and any(each.column == column and each.serves(row) for each in levers)
            if matters and row.key not in locked and not least == value == most:
                ends = min(least, value), max(most, value)
                cells.append(Cell(row.key, column, value, *ends, copies))
    return cells


class DeckPath:
    """The decks from a harder one to an easier one, each one step in one cell from the last.

    Going either way from the printed deck, the cells take their steps in turn, so none takes a
    second before all that can have taken their first. A deck's position counts from `hardest`.

    >>> path = DeckPath((-1, -1), (2, 1))
    >>> [path.deck(position) for position in range(len(path.steps) + 1)]
    [(-1, -1), (-1, 0), (0, 0), (1, 0), (1, 1), (2, 1)]

    Args:
        hardest: The first deck.
        easiest: The last deck. None of its cells is harder than that of `hardest`.

    Attributes:
        steps: The index of the cell that moves in each step.
        least_changed: The position of the deck that is most like the printed one.
    """

    def __init__(self, hardest: Deck, easiest: Deck) -> None:
        self.hardest, self.easiest = hardest, easiest
        # Below the printed deck the steps are being undone, so the cells' turns are reversed.
        turns = sorted(
            (before, cell if before >= 0 else -cell)
            for cell, ends in enumerate(zip(hardest, easiest, strict=True))
            for before in range(*ends)
        )
        self.steps = [abs(cell) for _, cell in turns]
        self.least_changed = sum(before < 0 for before, _ in turns)

    def deck(self, position: int) -> Deck:
        """Return the deck at `position`."""
        taken = Counter(self.steps[:position])
        return tuple(first + taken[cell] for cell, first in enumerate(self.hardest))

    def position(self, deck: Deck) -> int | None:
        """Return the position of `deck`, or None if it is not on this path."""
        position = sum(deck) - sum(self.hardest)
        return position if self.deck(position) == deck else None

    def spaced(self, first: int, last: int, most: int) -> list[Deck]:
        """Return up to `most` decks from position `first` to `last`, and the least changed there.

        They are closer together near the printed deck, as a lever's range can be far too wide.
        """
        centre = self.least_changed
        ends = [copysign(sqrt(abs(end - centre)), end - centre) for end in (first, last)]
        roots = np.linspace(ends[0], ends[1], most).tolist()
        positions = {centre + round(root * abs(root)) for root in roots}
        positions.add(min(max(centre, first), last))
        return [self.deck(position) for position in sorted(positions)]

    def allows(self, deck: Deck) -> bool:
        """Return whether each cell of `deck` is between the ends, even if it is off the path."""
        cells = zip(self.hardest, deck, self.easiest, strict=True)
        return all(hardest <= cell <= easiest for hardest, cell, easiest in cells)

    def around(self, step: int, held: Collection[int], in_turn: bool) -> list["DeckPath"]:
        """List the paths that may have decks between the two on either side of `step`.

        The first stops short of the step, as seen from the printed deck, and goes on with other
        cells. The second takes the step, and comes back with other cells.

        Args:
            step: The index of the step.
            held: The indices of the cells that these paths do not move.
            in_turn: Whether to list only the first, and to end it when each cell has had its turn.
        """
        harder, easier = self.deck(step), self.deck(step + 1)
        getting_easier = step >= self.least_changed
        limit = (easier if getting_easier else harder)[self.steps[step]]

        def toward(end: Deck, start: Deck) -> Deck:
            if in_turn:
                end = tuple(median_low([*ends, limit]) for ends in zip(start, end, strict=True))
            return tuple(start[cell] if cell in held else end[cell] for cell in range(len(end)))

        up = DeckPath(harder, toward(self.easiest, harder))
        down = DeckPath(toward(self.hardest, easier), easier)
        onward, back = (up, down) if getting_easier else (down, up)
        return [onward] if in_turn else [onward, back]
