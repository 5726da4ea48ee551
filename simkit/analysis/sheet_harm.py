"""Whether an edited sheet makes the seats, the sides or the length of a game surely worse."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import numpy as np
import polars as pl

from simkit.analysis.intervals import Z, paired_change
from simkit.analysis.outcomes import PARTY, is_for_score, where
from simkit.analysis.threshold import threshold_for
from simkit.analysis.verdicts import players_seats
from simkit.plan.card_edits import Harm
from simkit.plan.model import BASE

MOST_CHANGE_IN_LENGTH = (
    0.1  # as a share of it. The designer chose the length, so either way counts.
)


class Worsening(NamedTuple):
    """How one figure of a variant compares with the base game's.

    Attributes:
        variant: The variant's name.
        sureness: By how many standard errors it is worse.
        harm: The figure before and after.
    """

    variant: str
    sureness: float
    harm: Harm

    @property
    def is_sure(self) -> bool:
        """Whether it is surely worse."""
        return self.sureness > Z


def worsenings(results: pl.DataFrame, threshold: float) -> list[Worsening]:
    """Set each variant in `results` against the base game, on the same ordinary deals.

    A seat or side that stays within `threshold` of fair is no worse.

    Returns:
        The figures that may be worse, with the surest first.
    """
    found: list[Worsening] = []
    for games in players_seats(results).sort(PARTY).partition_by(PARTY):
        party = games.select(PARTY).row(0, named=True)
        found += _length(games, party)
        rivals = games.filter(~where(games, "cooperative"))
        if len(rivals) and party["players"] > 1:
            for subject in (pl.format("seat {}", "seat"), pl.col("role")):
                subjects = rivals.with_columns(subject=subject)
                found += _evenness(subjects, party, threshold_for(games, threshold))
    return sorted(found, key=lambda each: (-each.sureness, each.variant))


def _length(seats: pl.DataFrame, party: dict[str, Any]) -> Iterator[Worsening]:
    games = seats.filter(seat=1).with_columns(capped=pl.col("ended") == "capped")
    base, others = games.filter(variant=BASE), games.filter(pl.col("variant") != BASE)
    for figure in ("turns", "capped"):
        for row in paired_change(base, others, ["variant"], [], figure).drop_nulls().to_dicts():
            worse = row["change"]
            if figure == "turns":
                worse = abs(worse) - MOST_CHANGE_IN_LENGTH * row["before"]
            harm = Harm(**party, figure=figure, before=row["before"], after=row["after"])
            yield Worsening(row["variant"], Z * worse / (row["high"] - row["change"]), harm)


def _evenness(seats: pl.DataFrame, party: dict[str, Any], threshold: float) -> Iterator[Worsening]:
    """Compare the sums of the squares of the subjects' distances from the mean of their games."""
    value, group = pl.col("value"), ("variant", "subject")
    figure: Literal["score", "wins"] = "score" if is_for_score(seats) else "wins"
    rows = (
        seats.with_columns(value=pl.col("win_share") - pl.mean("win_share").over("game_no"))
        .drop_nulls("subject")
        .with_columns(mean=value.mean().over(group), rows=pl.len().over(group))
    )
    by_subject = rows.group_by(group).agg(
        value.mean(), shown=pl.mean("score" if figure == "score" else "win_share")
    )
    # What each deal adds to the error of the sum of squares.
    errors = rows.group_by("variant", "deal").agg(
        error=(2 * pl.col("mean") * (value - pl.col("mean")) / pl.col("rows")).sum()
    )
    before, errors_before = by_subject.filter(variant=BASE), errors.filter(variant=BASE)
    for (variant,), after in by_subject.filter(pl.col("variant") != BASE).group_by("variant"):
        paired = errors.filter(variant=variant).join(errors_before, "deal")
        error = float(np.linalg.norm(paired["error"] - paired["error_right"]))
        both = after.join(before, "subject", suffix="_before").filter(value.abs() > threshold)
        if len(both) and error:
            further = value.abs() - pl.col("value_before").abs()
            worst = both.sort(further.round(9), value, "subject").row(-1, named=True)
            figures = {"before": worst["shown_before"], "after": worst["shown"]}
            harm = Harm(**party, figure=figure, subject=worst["subject"], **figures)
            rise = np.sum(np.square(after["value"].to_numpy())) - np.sum(
                np.square(before["value"].to_numpy())
            )
            yield Worsening(variant, float(rise) / error, harm)
