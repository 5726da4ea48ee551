"""Which edit to try next on one card, by a forecast that learns from each trial."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from simkit.cards.edits.check import LEAST_GAIN, OTHER_SIDE_Z, EditEffect, Figure, result_of
from simkit.cards.edits.printable import PrintedDeck, Printing
from simkit.engine.party import Party
from simkit.engine.rule_set import Lever, Row
from simkit.plan.card_edits import Cell, EditResult, FreshExcess, TriedEdit
from simkit.stats.intervals import Z

MOST_TRIED, MOST_LOOKS = 6, 4  # edits for a card, and rounds of games for an edit
USUAL_THRESHOLD_POINTS = 0.7  # where the games cannot say what a point is worth
# In thresholds. It is safer to stop just short of fair, and so much either way of that will do.
AIM, NEAR = 0.15, 0.6
# After one trial. A lever works the way it should, whatever the games show.
LEAST_SLOPE_SHARE = 0.4


@dataclass(frozen=True)
class Scope:
    """The cells that may be changed.

    Attributes:
        cards: The names of the cards that may change.
        levers: The columns that may change, with their ranges.
        most_changes: The most cells that may change, or None for no limit.
        most_per_card: The most cells of one card that may change, or None for no limit.
        any_value: Whether an edit may leave the deck's ranges, and make one card beat another.
    """

    cards: list[str]
    levers: list[Lever]
    most_changes: int | None = None
    most_per_card: int | None = None
    any_value: bool = False


class CardSearch:
    """The search for an edit to one card that is out of line.

    All forecasts are of its worst party, in thresholds, and positive on the side that it is off.

    Args:
        off: Its rows of the topic `cards` that say so, the worst first.
        deck: The cards as they are printed.
        scope: The cells that may change.

    Attributes:
        card: The card's name.
        tried: The edits that have been played, each with what came of it.
        trying: The edit to play now, or None if there is none or the search is over.
    """

    def __init__(self, off: Sequence[Mapping[str, Any]], deck: PrintedDeck, scope: Scope) -> None:
        worst = off[0]
        self.card: str = worst["card"]
        self.tried: list[TriedEdit] = []
        self.trying: Printing | None = None
        self._deck, self._scope = deck, scope
        self._off = {Party(row["players"], row["level"]): row["excess"] for row in off}
        self._intervals = dict(zip(self._off, map(_middle_of_interval, off), strict=True))
        self._party, self._sign = next(iter(self._off)), 1 if worst["excess"] > 0 else -1
        self._threshold: float = worst["threshold"]
        self._excess: float = abs(worst["excess"]) / self._threshold
        self._excess_error = self._intervals[self._party].error / self._threshold
        points = worst["threshold_points"] or USUAL_THRESHOLD_POINTS
        # Far from even, a point brings fewer wins than usual.
        points = max(points, self._sign * (worst["excess_points"] or 0) / self._excess)
        self._slopes: dict[str, float] = {
            lever.column: self._sign * lever.worth / points for lever in scope.levers if lever.worth
        }
        self._slope_errors = {column: abs(slope) for column, slope in self._slopes.items()}
        self._looks: dict[Party, list[EditEffect]] = {}
        self._rounds = 0
        self._played: list[Row] = []
        self._best: tuple[Printing, float] | None = None  # with the excess that it leaves

    @property
    def is_confirmed(self) -> bool:
        """Whether any edit has been confirmed."""
        return self._best is not None

    def choose(self, error: float) -> None:
        """Set `trying`, where the games that are left can measure the card to within `error`."""
        self.trying, self._looks, self._rounds = None, {}, 0
        left = self._best[1] if self._best else self._excess
        if len(self.tried) >= MOST_TRIED or (self._best and left <= 1):
            return
        # With few games, only an edit that stops well short can be shown not to go too far.
        aim = max(AIM, (OTHER_SIDE_Z + 0.5) * error / self._threshold - 1)
        aim = min(aim, self._excess / 3)
        edits = [
            (self._rank(edit, order, aim), edit)
            for order, edit in self._edits()
            if edit.row not in self._played and self._is_worth_trying(edit, left)
        ]
        if edits:
            self.trying = min(edits, key=lambda ranked: ranked[0])[1]

    def look(self, effects: Mapping[Party, EditEffect]) -> bool:
        """Add the `effects` of the edit in a round of games, and return whether that settles it."""
        self._rounds += 1
        for party, effect in effects.items():
            self._looks.setdefault(party, []).append(effect)
        assert self.trying
        result = result_of(self._pooled(), self._off, self.trying.restores, self._rounds == 1)
        return self._rounds == MOST_LOOKS or result != "unclear"

    def conclude(self) -> None:
        """Record what came of the edit that is being tried, if it was played, and learn from it."""
        edit, effects = self.trying, self._pooled()
        self.trying = None
        if not edit or not self._rounds:
            return
        result = result_of(effects, self._off, edit.restores, self._rounds == 1)
        self._played.append(edit.row)
        self.tried.append(self._record(edit, result, effects))
        if effect := effects.get(self._party):
            self._learn(edit.row, effect)
            left = abs(effect.after.value) / self._threshold
            if result == "confirmed" and (not self._best or left < self._best[1]):
                self._best = edit, left

    def _pooled(self) -> dict[Party, EditEffect]:
        pooled = {party: EditEffect.pooled(looks) for party, looks in self._looks.items()}
        return {
            party: effect.given(self._intervals[party]) if party in self._off else effect
            for party, effect in pooled.items()
        }

    def _edits(self) -> Iterator[tuple[int, Printing]]:
        """Yield each edit to one cell, or to one more than the best has, with its lever's place."""
        starts = [self._deck.rows[self.card]]
        if self._best and len(self._steps(self._best[0].row)) != self._scope.most_per_card:
            starts.append(self._best[0].row)
        for start in starts:
            for order, lever in enumerate(self._scope.levers):
                if lever.worth and lever.column not in self._steps(start):
                    for edit in self._deck.edits(start, lever, self._scope.any_value):
                        yield order, edit

    def _is_worth_trying(self, edit: Printing, left: float) -> bool:
        forecast = self._forecast(edit.row)
        if self._is_first_choice(edit):
            return True
        if not self._best:
            # The first guess at a lever may be far out, so its smallest step gets a trial.
            is_new = not any(
                self._steps(row).keys() & self._steps(edit.row) for row in self._played
            )
            is_smallest = {*map(abs, self._steps(edit.row).values())} == {1}
            return -1 < forecast < left - NEAR / 2 or (is_new and is_smallest and forecast < left)
        has_helped = left <= self._excess / 2
        is_further_outside = edit.steps_outside > self._best[0].steps_outside
        return abs(forecast) < left - NEAR and not (has_helped and is_further_outside)

    def _rank(self, edit: Printing, order: int, aim: float) -> tuple[float, ...]:
        """Prefer an edit that mends the card within range, then one that halves its excess so."""
        forecast, outside = self._forecast(edit.row), edit.steps_outside
        # Going too far does more harm than stopping short.
        miss, cells = max(forecast - aim, 2 * (aim - forecast)), len(self._steps(edit.row))
        if self._is_first_choice(edit):
            return -1, cells, miss
        if miss <= NEAR:
            return (2 if outside else 0, outside, cells, order, miss)
        if aim < forecast <= self._excess / 2 and not outside:
            return 1, miss
        return (3 if forecast > aim else 4), miss + outside / 10

    def _is_first_choice(self, edit: Printing) -> bool:
        """Far outside the range, wins do not rise in line with a number, so a forecast is rough."""
        share_left = self._forecast(edit.row) / max(self._excess, 2)
        return edit.restores and not self._played and -0.5 < share_left <= 1 - LEAST_GAIN

    def _steps(self, row: Row) -> dict[str, int]:
        printed = self._deck.rows[self.card]
        steps = {
            column: (row.amount_in(column) or 0) - (printed.amount_in(column) or 0)
            for column in self._slopes
        }
        return {column: step for column, step in steps.items() if step}

    def _forecast(self, row: Row) -> float:
        return self._excess + sum(self._slopes[name] * by for name, by in self._steps(row).items())

    def _learn(self, row: Row, effect: EditEffect) -> None:
        """Correct the excess and the slopes of the levers that `row` has moved, by `effect`."""
        scale = self._sign / self._threshold
        surprise = scale * effect.change.value - (self._forecast(row) - self._excess)
        doubts = {name: self._slope_errors[name] ** 2 * by for name, by in self._steps(row).items()}
        parts = {name: doubts[name] * by for name, by in self._steps(row).items()}
        variance = sum(parts.values()) + (scale * effect.change.error) ** 2 + 1e-9
        for name, doubt in doubts.items():
            share = 1 + surprise * doubt / variance / self._slopes[name]
            self._slopes[name] *= max(share, LEAST_SLOPE_SHARE)
            self._slope_errors[name] *= (1 - parts[name] / variance) ** 0.5
        doubt = self._excess_error**2
        weight = doubt / (doubt + (scale * effect.before.error) ** 2 + 1e-9)
        self._excess += weight * (scale * effect.before.value - self._excess)
        self._excess_error *= (1 - weight) ** 0.5

    def _record(
        self, edit: Printing, result: EditResult, effects: Mapping[Party, EditEffect]
    ) -> TriedEdit:
        printed = self._deck.rows[self.card]
        return TriedEdit(
            card=self.card,
            cells=[
                Cell(column=column, old=getattr(printed, column), new=getattr(edit.row, column))
                for column in self._steps(edit.row)
            ],
            result=result,
            excesses=[
                FreshExcess(
                    **party._asdict(),
                    before=round(effect.before.value, 9),
                    after=round(effect.after.value, 9),
                    low=round(effect.after.least(Z), 9),
                    high=round(effect.after.least(-Z), 9),
                )
                for party, effect in effects.items()
            ],
            outside=edit.outside,
            beats=edit.beats,
        )


def _middle_of_interval(row: Mapping[str, Any]) -> Figure:
    """Like cards may pull a card's excess far to one side of its interval, so take the middle."""
    low, high = row["excess_low"], row["excess_high"]
    return Figure((low + high) / 2, (high - low) / 2 / Z)
