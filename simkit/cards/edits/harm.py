"""Whether an edited sheet makes the seats, the sides or the length of a game surely worse."""

from collections.abc import Iterator
from statistics import NormalDist
from typing import Any, Literal, NamedTuple

import polars as pl

from simkit.cards.verdicts.judging import players_seats
from simkit.figures.outcomes import PARTY, is_for_score, where
from simkit.figures.threshold import threshold_for
from simkit.plan.card_edits import Harm
from simkit.plan.model import BASE
from simkit.stats.intervals import Z, paired_change

MOST_CHANGE_IN_LENGTH = (
    0.1  # as a share of it. The designer chose the length, so either way counts.
)
SURE_Z = 2.4  # more than usual, as several figures are looked at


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
        return self.sureness > SURE_Z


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
    """Find the subjects that move away from fair, where all of them together end less even."""
    figure: Literal["score", "wins"] = "score" if is_for_score(seats) else "wins"
    group = ["variant", "subject"]
    rows = seats.with_columns(
        value=pl.col("win_share") - pl.mean("win_share").over("game_no")
    ).drop_nulls("subject")
    base, others = rows.filter(variant=BASE), rows.filter(pl.col("variant") != BASE)
    if base.is_empty() or others.is_empty():
        return
    shown = rows.group_by(group).agg(pl.mean("score" if figure == "score" else "win_share"))
    figures = {(variant, subject): mean for variant, subject, mean in shown.rows()}
    before, after = pl.col("before"), pl.col("after")
    changes = paired_change(base, others, group, ["subject"], "value").drop_nulls()
    further = changes.filter(
        (after**2 - before**2).sum().over("variant") > 0,
        after.abs() > pl.max_horizontal(before.abs(), threshold),
    )
    # Of two subjects, one only mirrors the other.
    subjects = base["subject"].n_unique()
    allowance = NormalDist().inv_cdf(1 - 0.025 / (1 if subjects == 2 else subjects)) / Z
    for row in further.sort("after", descending=True).to_dicts():
        variant, subject = row["variant"], row["subject"]
        ends = {"before": figures[BASE, subject], "after": figures[variant, subject]}
        sureness = (
            Z * (abs(row["after"]) - abs(row["before"])) / (row["high"] - row["change"]) / allowance
        )
        yield Worsening(
            variant, round(sureness, 6), Harm(**party, figure=figure, subject=subject, **ends)
        )
