"""The surrogate model with which `balance` predicts what edits will do, and chooses them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from simkit.analysis.card_changes import judge_variant
from simkit.analysis.dealt_effect import Floats
from simkit.analysis.endings import all_endings, with_draws
from simkit.analysis.leads import with_leads
from simkit.analysis.price_curve import OUT_OF_LINE, never_fair, significance_verdicts
from simkit.engine.game import Lever, Party, Row
from simkit.store.reader import StoredRun
from simkit.studies.cells import Change

# As a share of the prior slope. Raising a lever strengthens a card, however little the games show.
LEAST_SLOPE = 0.1
LONGEST_STEP = 8  # how far a lever may move from one round to the next
# Divided by the margin's standard deviation, this is the prior for the wins from one step of a
# lever. It takes a step to be worth 0.9 points, and the peak of the normal density is 0.4.
PRIOR_SLOPE = 0.9 * 0.4

Steps = tuple[int, ...]  # how far each lever of a card is moved from its printed value


@dataclass(frozen=True)
class Scope:
    """The cells that `balance` may change.

    Attributes:
        rows: The cards that may change.
        levers: The columns that may change, with their ranges.
        most_changes: The most cells that may change, or None for no limit.
    """

    rows: list[Row]
    levers: list[Lever]
    most_changes: int | None


class ExcessModel:
    """A Bayesian regression of one card's excess on the steps by which its levers were moved.

    Args:
        levers: The number of levers.
        prior_slope: The prior mean, and standard deviation, of the excess that one step adds.

    Attributes:
        measured: Whether the model has had any measurement.
    """

    def __init__(self, levers: int, prior_slope: float) -> None:
        self._prior_slope = prior_slope
        self._precision = np.diag([1e-9, *[prior_slope**-2] * levers])
        self._moments = np.array([0, *[1 / prior_slope] * levers])
        self.measured = False

    def learn(self, steps: Sequence[int], excess: float, error: float) -> None:
        """Add the `excess` that was measured at `steps`, with its standard `error`. Skip a NaN."""
        if not np.isnan(excess):
            terms = np.array([1, *steps])
            weight = max(error, 1e-6) ** -2
            self._precision = self._precision + weight * np.outer(terms, terms)
            self._moments = self._moments + weight * excess * terms
            self.measured = True

    def as_printed(self) -> tuple[float, float]:
        """Return the excess with no edit, or NaN if it was never measured, and its error."""
        excess = self._fitted()[0] if self.measured else np.nan
        return float(excess), float(np.sqrt(np.linalg.inv(self._precision)[0, 0]))

    def excess(self, steps: Sequence[int]) -> float:
        """Predict the card's excess with its levers moved by `steps`."""
        start, *slopes = self._fitted()
        return float(start + np.maximum(slopes, LEAST_SLOPE * self._prior_slope) @ np.array(steps))

    def _fitted(self) -> Floats:
        return np.linalg.solve(self._precision, self._moments).astype(np.float64)


class _Edit(NamedTuple):
    gain: float
    key: str
    steps: Steps  # all of the card's steps, with those of its earlier edits


class Surrogate:
    """A model of each card's excess at each party, and the best edits by those models.

    Args:
        scope: The cells that may change.
        threshold: The excess beyond which a card is out of line.

    Attributes:
        steps: For each card, how far the best edits so far move its levers.
    """

    def __init__(self, scope: Scope, threshold: float) -> None:
        self._scope = scope
        self._threshold = threshold
        self._rows = {row.key: row for row in scope.rows}
        self._unmoved = (0,) * len(scope.levers)
        self._models: dict[Party, dict[str, ExcessModel]] = {}
        self._endings: dict[Party, dict[str, Any]] = {}  # of the first round: the cards as printed
        self.steps = dict.fromkeys(self._rows, self._unmoved)

    def learn(self, run: StoredRun) -> None:
        """Update the models from `run`, which must have been played with the present `changes`."""
        for (players, level), games in run.results.group_by("players", "level"):
            slope = PRIOR_SLOPE / max(with_leads(games)["margin"].to_numpy().std(), 1)
            new_models = {key: ExcessModel(len(self._unmoved), slope) for key in self._rows}
            models = self._models.setdefault(Party(players, level), new_models)
            self._endings.setdefault(Party(players, level), all_endings(with_draws(games)))
            measured = judge_variant(games, run.dealt, run.cards, self._threshold)
            excesses, errors = measured.estimates("excess", list(new_models))
            for key, excess, error in zip(new_models, excesses, errors, strict=True):
                models[key].learn(self.steps[key], excess, error)

    def verdicts(self) -> dict[str, set[str | None]]:
        """Return the verdicts on each card as printed, at any party, from all rounds together."""
        by_party = []
        for party, models in self._models.items():
            excess, error = np.array([model.as_printed() for model in models.values()]).T
            verdicts = significance_verdicts(excess, error, self._threshold)
            inconclusive = self._endings[party]["inconclusive"]
            by_party.append(never_fair(verdicts) if inconclusive else verdicts)
        return {
            key: set(card_verdicts)
            for key, *card_verdicts in zip(self._rows, *by_party, strict=True)
        }

    def endings(self) -> list[dict[str, Any]]:
        """Tell how the games ended with the cards as printed.

        Returns:
            For each party, its `players` and `level`, and the keys of `all_endings`.
        """
        rows = [party._asdict() | ended for party, ended in self._endings.items()]
        return sorted(rows, key=lambda row: (row["players"], row["level"] or ""))

    def out_of_line(self) -> list[str]:
        """Return the keys of the cards that are strong or weak as printed, at any party."""
        return [key for key, verdicts in self.verdicts().items() if verdicts & OUT_OF_LINE]

    def revise(self) -> None:
        """Choose the edits afresh, keeping those that remove the most squared excess."""
        edits = [edit for key in self.out_of_line() for edit in self._edits(key)]
        edits.sort(key=lambda edit: -edit.gain)
        best = {edit.key: edit.steps for edit in edits[: self._scope.most_changes]}
        self.steps = dict.fromkeys(self._rows, self._unmoved) | best

    def changes(self) -> list[Change]:
        """Return the best edits so far, one for each cell."""
        return [
            Change(key, lever.column, getattr(row, lever.column), getattr(row, lever.column) + step)
            for key, row in self._rows.items()
            for lever, step in zip(self._scope.levers, self.steps[key], strict=True)
            if step
        ]

    def _edits(self, key: str) -> Iterator[_Edit]:
        """Yield an edit to one lever after another, for as long as the card stays out of line."""
        models = [by_card[key] for by_card in self._models.values() if by_card[key].measured]

        def excesses(steps: Steps) -> list[float]:
            return [abs(model.excess(steps)) for model in models]

        def loss(steps: Steps) -> float:
            return sum(excess**2 for excess in excesses(steps))

        steps, gain = self._unmoved, np.inf
        for index, lever in enumerate(self._scope.levers):
            old, last = getattr(self._rows[key], lever.column), self.steps[key][index]
            near = range(last - LONGEST_STEP, last + LONGEST_STEP + 1)
            allowed = [0, *(step for step in near if lever.least <= old + step <= lever.most)]
            best = min(((*steps[:index], step, *steps[index + 1 :]) for step in allowed), key=loss)
            if best != steps:
                # This edit builds on the one before, so it must not be ranked above it.
                gain = min(gain, loss(steps) - loss(best))
                steps = best
                yield _Edit(gain, key, steps)
            if max(excesses(steps)) < self._threshold:
                return
