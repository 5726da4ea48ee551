"""How near each variant of a sweep comes to what the designer wants."""

from dataclasses import dataclass
from math import isfinite

import polars as pl

from simkit.analysis.cards import cards
from simkit.analysis.dealt_effect import GROUP
from simkit.analysis.intervals import means, shares
from simkit.analysis.leads import winners, with_leads
from simkit.defaults import THRESHOLD
from simkit.errors import BadInput, choose
from simkit.store.reader import Run

# With whether each takes a target.
AIMS = {
    "seats": False,
    "cards": False,
    "automata": True,
    "turns": True,
    "winning_score": True,
    "margin": True,
}


@dataclass(frozen=True)
class Aim:
    kind: str
    target: float = 0.0  # a share, if the figure is one

    @classmethod
    def read(cls, text: str) -> "Aim":
        """As in 'seats' or 'turns=40'."""
        name, sign, number = text.partition("=")
        kind = choose("aim", name.strip(), AIMS)
        if not AIMS[kind]:
            if sign:
                raise BadInput(f"the aim '{kind}' takes no number.")
            return cls(kind)
        try:
            target = float(number.strip(" %"))
        except ValueError:
            raise BadInput(f"the aim '{kind}' needs a number, as in {kind}=50.") from None
        if not isfinite(target) or target < 0 or (kind == "automata" and target > 100):
            raise BadInput(f"'{text}' is no aim that a game could meet.")
        return cls(kind, target / 100 if kind == "automata" else target)

    @property
    def is_share(self) -> bool:
        return self.kind in ("seats", "cards", "automata")


def ranked(run: Run, aim: Aim) -> pl.DataFrame:
    """For each party, the nearest variant first. Of seats or cards, the furthest off counts."""
    miss = (pl.col("value") - pl.col("target")).abs()
    return (
        _figures(run, aim)
        .with_columns(miss=miss)
        .sort(pl.col("miss").round(9), "figure", descending=[True, False], nulls_last=True)
        .unique(GROUP, keep="first", maintain_order=True)
        .sort("players", "level", "miss", "variant", nulls_last=True)
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("players", "level"))
        .select(*GROUP, "rank", "figure", "value", "low", "high", "target", "miss")
    )


def _figures(run: Run, aim: Aim) -> pl.DataFrame:
    seats = run.results
    if aim.kind == "cards":
        found = cards(seats, run.dealt, run.cards, THRESHOLD / 100).cards
        ends = {"low": "excess_low", "high": "excess_high"}
        return found.select(*GROUP, figure="card", value="excess", target=0.0, **ends)
    if aim.kind == "seats":
        found = shares(seats, [*GROUP, "seat"])
        seat = pl.format("seat {}", "seat")
        return found.with_columns(figure=seat, value="win_share", target=1 / pl.col("players"))
    if aim.kind == "automata":
        found = shares(seats.filter(~pl.col("is_automata")), GROUP).with_columns(value="win_share")
    else:
        column = "score" if aim.kind == "winning_score" else aim.kind
        found = means(winners(with_leads(seats)).with_columns(value=column), GROUP, "value")
        found = found.rename({"value_low": "low", "value_high": "high"})
    return found.with_columns(figure=pl.lit(aim.kind), target=aim.target)
