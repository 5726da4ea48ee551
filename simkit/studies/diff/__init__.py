"""Setting a run of one version of a game against a run of another.

`edits` reads what was changed from the two plans, and `matching` picks the games that can be
compared. `status` measures the seats and cards, and decides what counts as mended. Nothing here
plays a game or runs a user's code.
"""

from dataclasses import dataclass, field
from typing import Any

import polars as pl

from simkit.errors import BadInput
from simkit.plan.model import BASE
from simkit.rules.differences import Edit
from simkit.store.reader import StoredRun
from simkit.studies.diff.edits import edits_between, unstored_code
from simkit.studies.diff.matching import LeftOut, MatchedRuns, match_runs
from simkit.studies.diff.status import card_diff, seat_diff
from simkit.topics.changes import SETTING, changes

AFTER = "after"


@dataclass(frozen=True)
class Diff:
    """What changed between two runs of a game, and what that did.

    The frames have the columns of `simkit diff --json`.

    Attributes:
        before: The run of the older version.
        after: The run of the newer version.
        threshold: The share of wins by which a card or seat must be out of line to be off.
        paired: Whether the runs have the same seed, and so are compared deal by deal.
        edits: What was changed. Each has a `kind`, `name`, `sheet`, `column`, `old` and `new`.
        figures: What that did to the wins, the length, the scores and the automata.
        seats: Each seat's distance from its fair share before and after, and its `status`.
        cards: Each card's excess and verdict before and after, and its `status`.
        left_out: What could not be compared. Each has a `reason`, `run`, `names` and `games`.
    """

    before: StoredRun = field(repr=False)
    after: StoredRun = field(repr=False)
    threshold: float
    paired: bool
    edits: list[Edit]
    figures: pl.DataFrame
    seats: pl.DataFrame
    cards: pl.DataFrame
    left_out: list[LeftOut]

    def as_json(self) -> dict[str, Any]:
        """Return what `simkit diff --json` prints."""
        runs = {
            key: {"run_id": run.run_id, "name": run.name, "games": run.games_done}
            | {"seed": run.plan.seed, "status": run.status}
            for key, run in (("before", self.before), ("after", self.after))
        }
        return {
            **runs,
            "paired": self.paired,
            "edits": [edit._asdict() for edit in self.edits],
            "figures": self.figures.to_dicts(),
            "seats": self.seats.to_dicts(),
            "cards": self.cards.to_dicts(),
            "left_out": [each._asdict() for each in self.left_out],
        }


def diff_runs(before: StoredRun, after: StoredRun, threshold: float) -> Diff:
    """Compare the base variant of the run `after` with that of `before`, by a `threshold`.

    Raises:
        BadInput: The runs are of different games.
    """
    old, new = before.plan, after.plan
    if old.game != new.game:
        raise BadInput(
            f"run '{before.name}' is of the game {old.game}, and run '{after.name}' of "
            f"{new.game}. Two versions of one game must have the same `name`."
        )
    edits, unstored = edits_between(old, new), unstored_code(old, new)
    runs = match_runs(before, after, unchanged=not edits and not unstored)
    unread = [LeftOut("code not stored", None, tuple(unstored))] if unstored else []
    return Diff(
        before,
        after,
        threshold,
        runs.paired,
        edits,
        _figure_diff(runs),
        seat_diff(runs, threshold),
        card_diff(runs, edits, threshold),
        runs.left_out + unread,
    )


def _figure_diff(runs: MatchedRuns) -> pl.DataFrame:
    """Return the rows of the topic `changes` for two runs."""
    old, new = runs.compared_results()
    if old.is_empty():
        return pl.DataFrame()
    # The newer run takes the place of a variant of the older.
    game_no = pl.col("game_no") + runs.before.run.games_done
    results = pl.concat([old, new.with_columns(game_no, variant=pl.lit(AFTER))])
    figures = changes(results, [], runs.compare)
    certain = runs.identical & (pl.col("change") == 0)
    return figures.with_columns(
        *(pl.when(certain).then(0.0).otherwise(end).alias(end) for end in ("low", "high")),
        variant=pl.lit(BASE),
        role=figures.get_column("role", default=pl.lit(None, pl.String)),
    ).sort(SETTING, maintain_order=True)
