"""The search for decks, such as an automata's, with which a bot wins given shares."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np
import polars as pl

from simkit.figures.intervals import paired_change
from simkit.figures.outcomes import score_spread, with_leads
from simkit.plan.model import Plan
from simkit.plan.planner import with_variants
from simkit.rules.cells import Change, with_changes
from simkit.runner.study import Search
from simkit.stats.intervals import Z
from simkit.studies.calibrate.deck_path import Cell, Deck, DeckPath

SHARE_OF_SURVEY = 0.15  # of the games, to find out which columns help. The targets share the rest.
ROUGH_ROUNDS, FINE_ROUNDS = 4, 5  # for each target
DECKS_AT_ONCE = 7
NEAR_ENOUGH = 0.015  # a win share this near to the target is not worth a search for finer steps
AS_GOOD = 0.005  # of two decks whose misses differ by less, the less changed is chosen
MOST_STEPS = 100_000  # each way, so that a lever with a huge range cannot fill the memory
# Where a game has its own `has_won`, a whole spread of its scores counts as this much of a win.
SCORE_WEIGHT = 0.1


@dataclass(frozen=True)
class FoundDeck:
    """The deck that the search chose for one target.

    Attributes:
        changes: The edits that make it from the printed deck.
        beyond_range: Whether the target lay beyond the hardest or the easiest deck allowed.
    """

    changes: list[Change]
    beyond_range: bool


class DeckSearch:
    """A search for small edits to the cards of a sheet that give a bot certain win shares.

    Args:
        plan: The games to search with. It plays no more than their number.
        sheet: The name of the sheet to change.
        cells: The cells that may change.
    """

    def __init__(self, plan: Plan, sheet: str, cells: Sequence[Cell]) -> None:
        self._plan = plan
        self._sheet = sheet
        self._free_cells = cells
        self._games_left = plan.games
        self._cells: list[Cell] = []  # those that help, in the order of a `Deck`
        self._easier: dict[str, int] = {}  # by column: 1 if more helps the bot, and -1 if less does
        self._wins: dict[Deck, float] = defaultdict(float)
        self._games: dict[Deck, int] = defaultdict(int)

    def search(self, targets: Sequence[float]) -> Search[dict[float, FoundDeck]]:
        """Run the search, as a generator for `Study.search`, and return a deck for each target.

        The deck for a lower target is at least as hard, in every cell, as that for a higher one.
        """
        yield from self._survey_columns()
        if not self._cells:
            return {target: FoundDeck([], not self._free_cells) for target in targets}
        furthest = MOST_STEPS // len(self._cells)
        whole = DeckPath(
            tuple(-min(self._room(cell, -1), furthest) for cell in self._cells),
            tuple(min(self._room(cell, 1), furthest) for cell in self._cells),
        )
        games = self._games_left // (2 * len(targets) * ROUGH_ROUNDS)
        for target in targets:
            for _ in range(ROUGH_ROUNDS):
                yield from self._play_round(whole, target, games)
        # Each level bounds the later ones, so the one that most needs finer steps goes first.
        misses = {t: self._miss(self._nearest_deck(whole, t), t) for t in targets}
        decks = {0.0: whole.hardest, 1.0: whole.easiest}
        found = {}
        for done, target in enumerate(sorted(targets, key=lambda target: -misses[target])):
            harder = decks[max(share for share in decks if share < target)]
            easier = decks[min(share for share in decks if share > target)]
            path = DeckPath(harder, easier)
            games = self._games_left // ((len(targets) - done) * FINE_ROUNDS)
            for _ in range(FINE_ROUNDS):
                yield from self._play_round(self._finer_path(path, target), target, games)
            decks[target] = self._nearest_deck(path, target)
            found[target] = FoundDeck(self._changes(decks[target]), self._is_beyond(whole, target))
        return found

    def _survey_columns(self) -> Search[None]:
        """Find the columns that surely move the game, and put their cells in order.

        They are judged by the margin, which still moves where a bot wins always or never.
        """
        columns: dict[str, list[Cell]] = defaultdict(list)
        for cell in self._free_cells:
            columns[cell.column].append(cell)
        ends = []
        for column, cells in columns.items():
            ends.append([Change(cell.row, column, cell.printed, cell.least) for cell in cells])
            ends.append([Change(cell.row, column, cell.printed, cell.most) for cell in cells])
        seats = yield from self._play(ends, int(SHARE_OF_SURVEY * self._plan.games))
        if seats is None:
            return
        if any(outcome.has_own_winners for outcome in self._plan.outcomes):
            hint = SCORE_WEIGHT * pl.col("margin") / score_spread()
            seats = seats.with_columns(margin=pl.col("win_share") + hint)
        strength = {}
        for index, (column, cells) in enumerate(columns.items()):
            lowest, highest = (seats.filter(variant=str(2 * index + end)) for end in (0, 1))
            effect = paired_change(lowest, highest, ["variant"], [], "margin").row(0, named=True)
            if effect["low"] is not None and (effect["low"] > 0 or effect["high"] < 0):
                self._easier[column] = 1 if effect["change"] > 0 else -1
                steps = sum(cell.most - cell.least for cell in cells)
                strength[column] = round(abs(effect["change"]) / steps, 10)
        # Large steps come first, so that few cells change and small steps are left for the end.
        self._cells = sorted(
            (cell for column in strength for cell in columns[column]),
            key=lambda cell: (-strength[cell.column], -cell.copies),
        )

    def _room(self, cell: Cell, direction: int) -> int:
        """Return how many steps easier `cell` can be, or harder if `direction` is -1."""
        if direction * self._easier[cell.column] > 0:
            return cell.most - cell.printed
        return cell.printed - cell.least

    def _gap(self, path: DeckPath, target: float) -> tuple[int, int]:
        """Return the two positions on `path` between which the win share passes `target`.

        No deck between them has been played. Both are the same end if the target is beyond it.
        """
        played = {at: deck for deck in self._games if (at := path.position(deck)) is not None}
        positions = sorted(played)
        surplus = [self._wins[played[at]] - target * self._games[played[at]] for at in positions]
        # This is where an isotonic regression crosses the target, so one lucky deck counts little.
        below = int(np.argmin(np.cumsum([0, *surplus])))
        bounds = [0, *positions, len(path.steps)]
        return bounds[below], bounds[below + 1]

    def _is_beyond(self, path: DeckPath, target: float) -> bool:
        too_hard, too_easy = self._gap(path, target)
        return too_hard == too_easy

    def _finer_path(self, path: DeckPath, target: float) -> DeckPath:
        """Return a way around the step of `path` that jumps far over `target`, or else `path`."""
        too_hard, too_easy = self._gap(path, target)
        misses = {deck: self._miss(deck, target) for deck in map(path.deck, (too_hard, too_easy))}
        if too_easy - too_hard != 1 or min(misses.values()) <= NEAR_ENOUGH:
            return path
        large = self._cells[path.steps[too_hard]]
        as_large = {
            index
            for index, cell in enumerate(self._cells)
            if cell.column == large.column and cell.copies >= large.copies
        }
        # Only a sure miss is worth moving cells out of their turn.
        may_do = any(misses[deck] - self._error(deck, target) <= NEAR_ENOUGH for deck in misses)
        detours = path.around(too_hard, as_large, in_turn=may_do)
        return next((way for way in detours if not self._is_beyond(way, target)), path)

    def _nearest_deck(self, path: DeckPath, target: float) -> Deck:
        """Return the deck nearest to `target`, of those that were played and that `path` allows."""
        # The error is added, as a deck with few games could seem nearest by luck.
        misses = {
            deck: self._miss(deck, target) + self._error(deck, target)
            for deck in self._games
            if path.allows(deck)
        }
        if not misses:
            return path.deck(path.least_changed)
        good_enough = min(misses.values()) + AS_GOOD
        nearest = [deck for deck, miss in misses.items() if miss <= good_enough]
        return min(nearest, key=lambda deck: sum(map(abs, deck)))

    def _miss(self, deck: Deck, target: float) -> float:
        """Return how far the win share of `deck` is from `target`, or 0 if it has no games."""
        return abs(self._wins[deck] / self._games[deck] - target) if deck in self._games else 0

    def _error(self, deck: Deck, target: float) -> float:
        """Return about half the 95% interval of the win share of `deck`, if it is near `target`."""
        return Z * sqrt(target * (1 - target) / self._games[deck])

    def _play_round(self, path: DeckPath, target: float, games: int) -> Search[None]:
        """Share so many `games` among the decks of `path` that are nearest to `target`."""
        decks = path.spaced(*self._gap(path, target), DECKS_AT_ONCE)
        seats = yield from self._play([self._changes(deck) for deck in decks], games)
        if seats is None:
            return
        totals = seats.group_by("variant").agg(pl.mean("win_share"), pl.n_unique("game_no"))
        for index, share, played in totals.sort("variant").rows():
            self._wins[decks[int(index)]] += round(share * played, 6)
            self._games[decks[int(index)]] += played

    def _play(self, edits: Sequence[list[Change]], games: int) -> Search[pl.DataFrame | None]:
        """Share so many `games` among the sheets that `edits` make, with at least one for each.

        Return the players' seats, with each sheet's index as its variant, or None if the search
        has too few games left.
        """
        if not 0 < len(edits) <= self._games_left:
            return None
        games = max(min(games, self._games_left) // len(edits), 1) * len(edits)
        self._games_left -= games
        base = self._plan.base
        rule_sets = {
            str(index): with_changes(base, self._sheet, changes)
            for index, changes in enumerate(edits)
        }
        plan = with_variants(self._plan, rule_sets)
        run = yield plan.but(variants=plan.variants[1:], games=games)
        return with_leads(run.results).filter(~pl.col("is_automata"))

    def _changes(self, deck: Deck) -> list[Change]:
        """Return the edits that make `deck`, in the order of the sheet."""
        steps = dict(zip(self._cells, deck, strict=True))
        return [
            Change(
                cell.row, cell.column, cell.printed, cell.printed + self._easier[cell.column] * n
            )
            for cell in self._free_cells
            if (n := steps.get(cell))
        ]
