"""The surrogate model that predicts what edits to the cards will do, and chooses them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from simkit.analysis.card_effects import Floats
from simkit.analysis.card_standing import needs_edit
from simkit.analysis.intervals import Z
from simkit.analysis.price_curve import OUT_OF_LINE
from simkit.engine.game import Lever, Party, Row
from simkit.studies.cells import Change
from simkit.studies.printable import PrintedDeck

# As a share of the prior slope. A lever works the way it should, however little the games show.
LEAST_SLOPE = 0.1
SLOPE_DOUBT = 0.5  # the prior's standard deviation, as a share of the prior slope
USUAL_THRESHOLD_POINTS = 0.7  # where the games cannot say what a point is worth

Steps = tuple[int, ...]  # how far each lever of a card is moved from its printed value


@dataclass(frozen=True)
class Scope:
    """The cells that may be changed.

    Attributes:
        rows: The cards that may change.
        levers: The columns that may change, with their ranges.
        most_changes: The most cells that may change, or None for no limit.
        most_per_card: The most cells of one card that may change, or None for no limit.
        any_value: Whether an edit may leave the deck's ranges, and make one card beat another.
        least_gain: The share of a card's squared excess that an edit must be expected to remove.
    """

    rows: list[Row]
    levers: list[Lever]
    most_changes: int | None
    most_per_card: int | None = None
    any_value: bool = False
    least_gain: float = 0


class ExcessModel:
    """A Bayesian regression of one card's excess on the steps by which its levers were moved.

    The excess is counted in thresholds.

    Args:
        prior_slopes: For each lever, the excess that one step is expected to add.
    """

    def __init__(self, prior_slopes: Floats) -> None:
        self._prior_slopes = prior_slopes
        self._precision = np.diag([1e-9, *(SLOPE_DOUBT * prior_slopes) ** -2.0])
        self._moments = self._precision @ [0, *prior_slopes]

    def learn(self, steps: Steps, excess: float, error: float) -> None:
        """Add the `excess` that was measured at `steps`, with its standard `error`."""
        terms = np.array([1, *steps])
        weight = max(error, 1e-3) ** -2
        self._precision = self._precision + weight * np.outer(terms, terms)
        self._moments = self._moments + weight * excess * terms

    def excess(self, steps: Steps) -> float:
        """Predict the card's excess with its levers moved by `steps`."""
        start, *slopes = np.linalg.solve(self._precision, self._moments)
        shares = np.maximum(slopes / self._prior_slopes, LEAST_SLOPE)
        return float(start + shares * self._prior_slopes @ steps)

    def error(self, steps: Steps) -> float:
        """Return the standard error of the `excess` at `steps`, which grows with a long step."""
        terms = np.array([1, *steps])
        return float(np.sqrt(terms @ np.linalg.solve(self._precision, terms)))

    def loss(self, steps: Steps) -> float:
        """Return the squared excess to expect at `steps`."""
        return self.excess(steps) ** 2 + self.error(steps) ** 2


class _Edit(NamedTuple):
    gain: float
    row: Row  # the card with this edit and its earlier ones
    steps: Steps


class Surrogate:
    """A model of each out-of-line card's excess at each party, and the best edits by those models.

    Args:
        scope: The cells that may change.
        deck: The cards as they are printed.
        verdicts: The rows of the topic `cards` for those cards.
        with_leaning: Whether to edit the cards that are only probably out of line too.
    """

    def __init__(
        self, scope: Scope, deck: PrintedDeck, verdicts: pl.DataFrame, with_leaning: bool = False
    ) -> None:
        self._scope = scope
        self._deck = deck
        self._unmoved = (0,) * len(scope.levers)
        off = verdicts.filter(
            needs_edit() if with_leaning else pl.col("verdict").is_in(OUT_OF_LINE)
        )["card"]
        self._models: dict[str, dict[Party, ExcessModel]] = {
            row.key: {} for row in scope.rows if row.key in off and row.key in deck.rows
        }
        self._edits: dict[str, _Edit] = {}
        self.learn(verdicts)

    def learn(self, verdicts: pl.DataFrame) -> None:
        """Take in `verdicts` on the cards with the present `changes`, and revise those."""
        worths = np.array([lever.worth for lever in self._scope.levers])
        for row in verdicts.drop_nulls("excess").to_dicts():
            if (models := self._models.get(row["card"])) is not None:
                prior = ExcessModel(worths / (row["threshold_points"] or USUAL_THRESHOLD_POINTS))
                edit = self._edits.get(row["card"])
                error = (row["excess_high"] - row["excess_low"]) / 2 / Z
                models.setdefault(Party(row["players"], row["level"]), prior).learn(
                    edit.steps if edit else self._unmoved,
                    row["excess"] / row["threshold"],
                    error / row["threshold"],
                )
        self._revise()

    def changes(self) -> list[Change]:
        """Return the best edits so far, one for each cell."""
        return [
            Change(key, lever.column, getattr(row, lever.column), getattr(edit.row, lever.column))
            for key, row in self._deck.rows.items()
            if (edit := self._edits.get(key))
            for lever, step in zip(self._scope.levers, edit.steps, strict=True)
            if step
        ]

    def _revise(self) -> None:
        """Choose the edits afresh, keeping those that remove the most squared excess."""
        rows = dict(self._deck.rows)
        edits = []
        for key in sorted(self._models, key=lambda key: -self._loss(key, self._unmoved)):
            for edit in self._edits_of(key, list(rows.values())):
                edits.append(edit)
                rows[key] = edit.row
        edits.sort(key=lambda edit: -edit.gain)
        self._edits = {edit.row.key: edit for edit in edits[: self._scope.most_changes]}

    def _edits_of(self, key: str, others: Sequence[Row]) -> Iterator[_Edit]:
        """Yield an edit to one cell after another, for as long as the card stays out of line."""
        last = _Edit(np.inf, self._deck.rows[key], self._unmoved)
        for _ in self._scope.levers[: self._scope.most_per_card]:
            least_gain = self._scope.least_gain * self._loss(key, last.steps)
            by_lever = [
                edit for edit in self._best_by_lever(last, others) if edit.gain > least_gain
            ]
            if not by_lever:
                return
            mending = [edit for edit in by_lever if self._may_be_in_line(key, edit.steps)]
            best = mending[0] if mending else max(by_lever, key=lambda edit: edit.gain)
            # This edit builds on the one before, so it must not be ranked above it.
            last = best._replace(gain=min(best.gain, last.gain))
            yield last
            if mending:
                return

    def _best_by_lever(self, last: _Edit, others: Sequence[Row]) -> Iterator[_Edit]:
        """Yield the best further edit by each lever that `last` has not moved."""
        key, before = last.row.key, last.steps
        for index, lever in enumerate(self._scope.levers):
            edits = []
            for step, row in (
                {} if before[index] else self._deck.edits(last.row, lever, others)
            ).items():
                steps = (*before[:index], step, *before[index + 1 :])
                edits.append(_Edit(self._loss(key, before) - self._loss(key, steps), row, steps))
            if edits:
                yield max(edits, key=lambda edit: edit.gain)

    def _loss(self, key: str, steps: Steps) -> float:
        return sum(model.loss(steps) for model in self._models[key].values())

    def _may_be_in_line(self, key: str, steps: Steps) -> bool:
        models = self._models[key].values()
        return all(abs(model.excess(steps)) < 1 + model.error(steps) / 2 for model in models)
