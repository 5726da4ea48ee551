"""Which sets of edits promise the most even sides for the least change in print."""

from collections.abc import Sequence

import numpy as np

from simkit.studies.even_sides.cells import Cell
from simkit.studies.even_sides.forecast import Amounts, Forecast

BEAM = 16
MOST_CHANGES = 24
# These are in tolerances: a cell is worth changing by a step if the sides come 0.2 of one nearer.
NEAR_ENOUGH, COST_OF_A_CELL, COST_OF_A_STEP = 0.25, 0.15, 0.05
COST_OF_GOING_BACK = 0.3


def promising(
    cells: Sequence[Cell],
    forecast: Forecast,
    starts: Sequence[Amounts],
    tolerance: float,
    most_changes: int | None,
    caution: float,
) -> list[Amounts]:
    """List sets of edits, the most promising first, by a beam search.

    Args:
        cells: The cells that may change.
        forecast: What the edits would do.
        starts: The sets of edits to begin at.
        tolerance: How far from its fair share of the wins a side may be.
        most_changes: The most cells that a set may change, if there is a limit.
        caution: The standard errors that are added to a miss, which favours what has been played.
    """
    in_print = [_costs_in_print(cells, place, forecast) for place in range(len(cells))]

    def costs_of(sets: Sequence[Amounts]) -> dict[Amounts, float]:
        misses, errors = forecast.misses(sets)
        beyond = (np.abs(misses) + caution * errors) / tolerance - NEAR_ENOUGH
        distances = np.sqrt((beyond.clip(0) ** 2).sum(axis=1)).tolist()
        # Rounding keeps the order the same on every machine.
        return {
            amounts: round(distance + sum(map(dict.__getitem__, in_print, amounts)), 6)
            for amounts, distance in zip(sets, distances, strict=True)
        }

    limit = min(most_changes or MOST_CHANGES, len(cells))
    beam = list(dict.fromkeys(starts))
    costs = costs_of(beam)
    for _ in range(limit + 2):
        near = dict.fromkeys(each for it in beam for each in _neighbours(cells, it, limit))
        if not (new := [amounts for amounts in near if amounts not in costs]):
            break
        best, found = min(costs.values()), costs_of(new)
        costs |= found
        beam = sorted(found, key=found.__getitem__)[:BEAM]
        if found[beam[0]] > best + COST_OF_A_CELL:
            break
    return sorted(costs, key=costs.__getitem__)


def _costs_in_print(cells: Sequence[Cell], place: int, forecast: Forecast) -> dict[int, float]:
    """Return what counts against each amount that the cell at `place` may be given."""
    cell, printed = cells[place], [each.printed for each in cells]
    alone = [(*printed[:place], amount, *printed[place + 1 :]) for amount in cell.amounts]
    unevenness = dict(zip(cell.amounts, (forecast.misses(alone)[0] ** 2).sum(axis=1), strict=True))
    costs = {cell.printed: 0.0}
    for amount in set(cell.amounts) - {cell.printed}:
        size = cell.size_of(amount)
        costs[amount] = COST_OF_A_CELL + COST_OF_A_STEP * size * (1 + size) / 2
        # Nobody wants to be told to help the side that is ahead, so as to trim another edit.
        if unevenness[amount] > unevenness[cell.printed]:
            costs[amount] += COST_OF_GOING_BACK
    return costs


def _neighbours(cells: Sequence[Cell], amounts: Amounts, limit: int) -> list[Amounts]:
    """List the sets that differ from `amounts` in one cell, with at most `limit` changes."""
    changed = [amount != cell.printed for amount, cell in zip(amounts, cells, strict=True)]
    has_room = sum(changed) < limit
    return [
        (*amounts[:place], amount, *amounts[place + 1 :])
        for place, cell in enumerate(cells)
        if has_room or changed[place]
        for amount in cell.amounts
    ]
