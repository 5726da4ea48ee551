"""What `balance` has learnt of each card, and its best guess at the edits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from simkit.analysis.card_changes import side
from simkit.analysis.dealt_effect import Floats
from simkit.analysis.endings import all_endings, with_draws
from simkit.analysis.leads import with_leads
from simkit.analysis.price_curve import OUT_OF_LINE, never_fair, verdicts_on
from simkit.engine.game import Lever, Party, Row
from simkit.store.reader import StoredRun
from simkit.studies.cells import Change

FLATTEST = 0.1  # of the usual slope: more is stronger, however little the games show of it
LONGEST_STEP = 8
# The first guess at what one step of a lever wins, times the spread of the margin: as if it gave
# nine tenths of a point, where a normal curve is 0.4 high.
USUAL_SLOPE = 0.9 * 0.4

Steps = tuple[int, ...]  # by lever


@dataclass(frozen=True)
class Scope:
    """What may be changed."""

    rows: list[Row]
    levers: list[Lever]
    most_changes: int | None


class Response:
    """A Bayesian regression of the excess on the steps that the card's levers were moved."""

    def __init__(self, levers: int, usual_slope: float) -> None:
        self._usual = usual_slope
        self._precision = np.diag([1e-9, *[usual_slope**-2] * levers])
        self._moments = np.array([0, *[1 / usual_slope] * levers])
        self.measured = False

    def learn(self, steps: Sequence[int], excess: float, error: float) -> None:
        if not np.isnan(excess):
            terms = np.array([1, *steps])
            weight = max(error, 1e-6) ** -2
            self._precision = self._precision + weight * np.outer(terms, terms)
            self._moments = self._moments + weight * excess * terms
            self.measured = True

    def as_printed(self) -> tuple[float, float]:
        """The excess with no edit, or NaN, and its standard error."""
        excess = self._fitted()[0] if self.measured else np.nan
        return float(excess), float(np.sqrt(np.linalg.inv(self._precision)[0, 0]))

    def excess(self, steps: Sequence[int]) -> float:
        start, *slopes = self._fitted()
        return float(start + np.maximum(slopes, FLATTEST * self._usual) @ np.array(steps))

    def _fitted(self) -> Floats:
        return np.linalg.solve(self._precision, self._moments).astype(np.float64)


class _Edit(NamedTuple):
    gain: float
    key: str
    steps: Steps  # the card's, with its earlier edits


class Surrogate:
    """What is known of the cards in scope, and how far the best guess moves their levers."""

    def __init__(self, scope: Scope, threshold: float) -> None:
        self._scope = scope
        self._threshold = threshold
        self._rows = {row.key: row for row in scope.rows}
        self._unmoved = (0,) * len(scope.levers)
        self._responses: dict[Party, dict[str, Response]] = {}
        self._endings: dict[Party, dict[str, Any]] = {}  # of the first round: the cards as printed
        self.steps = dict.fromkeys(self._rows, self._unmoved)

    def learn(self, run: StoredRun) -> None:
        for (players, level), games in run.results.group_by("players", "level"):
            slope = USUAL_SLOPE / max(with_leads(games)["margin"].to_numpy().std(), 1)
            fresh = {key: Response(len(self._unmoved), slope) for key in self._rows}
            responses = self._responses.setdefault(Party(players, level), fresh)
            self._endings.setdefault(Party(players, level), all_endings(with_draws(games)))
            measured = side(games, run.dealt, run.cards, self._threshold)
            for key, *figure in zip(fresh, *measured.figures("excess", list(fresh)), strict=True):
                responses[key].learn(self.steps[key], *figure)

    def verdicts(self) -> dict[str, set[str | None]]:
        """On each card as printed, at any of the parties, from all rounds together."""
        by_party = []
        for party, responses in self._responses.items():
            excess, error = np.array([each.as_printed() for each in responses.values()]).T
            verdicts = verdicts_on(excess, error, self._threshold)
            inconclusive = self._endings[party]["inconclusive"]
            by_party.append(never_fair(verdicts) if inconclusive else verdicts)
        return {key: set(own) for key, *own in zip(self._rows, *by_party, strict=True)}

    def endings(self) -> list[dict[str, Any]]:
        """Tell how the games ended with the cards as printed.

        Returns:
            For each party, its `players` and `level`, and the keys of `all_endings`.
        """
        rows = [party._asdict() | ended for party, ended in self._endings.items()]
        return sorted(rows, key=lambda row: (row["players"], row["level"] or ""))

    def out_of_line(self) -> list[str]:
        return [key for key, each in self.verdicts().items() if each & OUT_OF_LINE]

    def revise(self) -> None:
        edits = [edit for key in self.out_of_line() for edit in self._edits(key)]
        edits.sort(key=lambda edit: -edit.gain)
        best = {edit.key: edit.steps for edit in edits[: self._scope.most_changes]}
        self.steps = dict.fromkeys(self._rows, self._unmoved) | best

    def changes(self) -> list[Change]:
        return [
            Change(key, lever.column, getattr(row, lever.column), getattr(row, lever.column) + step)
            for key, row in self._rows.items()
            for lever, step in zip(self._scope.levers, self.steps[key], strict=True)
            if step
        ]

    def _edits(self, key: str) -> Iterator[_Edit]:
        """One lever after another, for as long as those before leave the card out of line."""
        responses = [each[key] for each in self._responses.values() if each[key].measured]

        def excesses(steps: Steps) -> list[float]:
            return [abs(response.excess(steps)) for response in responses]

        def loss(steps: Steps) -> float:
            return sum(excess**2 for excess in excesses(steps))

        steps, gain = self._unmoved, np.inf
        for at, lever in enumerate(self._scope.levers):
            old, last = getattr(self._rows[key], lever.column), self.steps[key][at]
            near = range(last - LONGEST_STEP, last + LONGEST_STEP + 1)
            allowed = [0, *(step for step in near if lever.least <= old + step <= lever.most)]
            best = min(((*steps[:at], step, *steps[at + 1 :]) for step in allowed), key=loss)
            if best != steps:
                # Never above the edit before, which it builds on.
                gain = min(gain, loss(steps) - loss(best))
                yield _Edit(gain, key, steps := best)
            if max(excesses(steps)) < self._threshold:
                return
