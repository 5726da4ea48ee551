"""How near each variant of a sweep comes to what the designer wants."""

from dataclasses import dataclass
from math import isfinite
from statistics import NormalDist

import polars as pl

from simkit.analysis.cards import cards
from simkit.analysis.dealt_effect import GROUP
from simkit.analysis.intervals import Z, means, paired_change, shares, side_by_side
from simkit.analysis.leads import winners, with_leads
from simkit.config.plan import BASE
from simkit.defaults import THRESHOLD
from simkit.errors import BadInput, choose
from simkit.store.reader import StoredRun

PARTY = GROUP[1:]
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


def ranked(run: StoredRun, aim: Aim, only: pl.DataFrame | None = None) -> pl.DataFrame:
    """For each party, the nearest variant first. Of seats or cards, the furthest off counts."""
    seats = run.results
    if only is not None:
        seats = seats.join(only, GROUP, "semi", nulls_equal=True)
    if aim.kind == "cards":
        ranking = _nearest_first(_excesses(seats, run))
        reach, miss = (pl.col("high") - pl.col("low")) / 2, pl.col("miss")
        apart = (reach**2 + reach.first().over(PARTY) ** 2).sqrt()
        return ranking.with_columns(surely_further=miss - miss.first().over(PARTY) > apart)
    games, by = _games(seats, aim), [*GROUP, "figure", "target"]
    found = (shares if aim.is_share else means)(games, by, "value")
    ranking = _nearest_first(found.rename({"value_low": "low", "value_high": "high"}, strict=False))
    sides = ranking.select(
        *GROUP, "figure", "rank", side=(pl.col("value") - pl.col("target")).sign()
    )
    misses = games.join(sides, [*GROUP, "figure"], nulls_equal=True).with_columns(
        miss=pl.col("side") * (pl.col("value") - pl.col("target"))
    )
    further = paired_change(misses.filter(rank=1), misses, GROUP, PARTY, "miss")
    return side_by_side(GROUP, ranking, further.select(*GROUP, surely_further=pl.col("low") > 0))


def _nearest_first(figures: pl.DataFrame) -> pl.DataFrame:
    return (
        figures.with_columns(miss=(pl.col("value") - pl.col("target")).abs().round(12))
        .sort("miss", "figure", descending=[True, False], nulls_last=True)
        .unique(GROUP, keep="first", maintain_order=True)
        .sort(*PARTY, "miss", pl.col("variant") != BASE, "variant", nulls_last=True)
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over(PARTY))
        .select(*GROUP, "rank", "figure", "value", "low", "high", "target", "miss")
    )


def _games(seats: pl.DataFrame, aim: Aim) -> pl.DataFrame:
    """The rows whose mean is the aim's figure."""
    if aim.kind == "seats":
        seat = pl.format("seat {}", "seat")
        return seats.with_columns(figure=seat, value="win_share", target=1 / pl.col("players"))
    if aim.kind == "automata":
        games, column = seats.filter(~pl.col("is_automata")), "win_share"
    else:
        games, column = winners(with_leads(seats)), aim.kind.removeprefix("winning_")
    return games.with_columns(figure=pl.lit(aim.kind), value=column, target=aim.target)


def _excesses(seats: pl.DataFrame, run: StoredRun) -> pl.DataFrame:
    """Only the largest will be shown, so the intervals are widened to hold for all at once."""
    found = cards(seats, run.dealt, run.cards, THRESHOLD / 100).cards
    excess = pl.col("excess")
    wider = NormalDist().inv_cdf(1 - 0.025 / max(found["card"].n_unique(), 1)) / Z
    reach = (pl.col("excess_high") - excess) * wider
    return found.select(
        *GROUP, figure="card", value=excess, low=excess - reach, high=excess + reach, target=0.0
    )
