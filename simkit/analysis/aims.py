"""How near each variant of a sweep comes to what the designer wants."""

from dataclasses import dataclass
from math import isfinite
from statistics import NormalDist

import polars as pl

from simkit.analysis.cards import cards
from simkit.analysis.dealt_effect import GROUP
from simkit.analysis.endings import endings, with_draws
from simkit.analysis.intervals import Z, left_join, means, paired_change, shares
from simkit.analysis.leads import winners, with_leads
from simkit.defaults import THRESHOLD
from simkit.errors import BadInput, resolve_name
from simkit.plan.model import BASE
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
        kind = resolve_name("aim", name.strip(), AIMS)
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


def rank_variants(run: StoredRun, aim: Aim, only: pl.DataFrame | None = None) -> pl.DataFrame:
    """For each party, the nearest variant first. Of seats or cards, the furthest off counts.

    A variant whose games were nearly all drawn or capped is `inconclusive`, and comes last.
    """
    seats = with_draws(run.results)
    if only is not None:
        seats = seats.join(only, GROUP, "semi", nulls_equal=True)
    ended = _endings(seats, aim)
    if aim.kind == "cards":
        ranking = _nearest_first(_excesses(seats, run), ended)
        reach, miss = (pl.col("high") - pl.col("low")) / 2, pl.col("miss")
        apart = (reach**2 + reach.first().over(PARTY) ** 2).sqrt()
        ranking = ranking.with_columns(surely_further=miss - miss.first().over(PARTY) > apart)
    else:
        by = [*GROUP, "figure", "target"]
        games = _games(seats, aim).select(*by, "deal", "game_no", "value")
        found = (shares if aim.is_share else means)(games, by, "value")
        found = found.rename({"value_low": "low", "value_high": "high"}, strict=False)
        ranking = _nearest_first(found, ended)
        ranking = left_join(GROUP, ranking, _surely_further(games, ranking))
    return ranking.with_columns(
        surely_further=pl.when(~pl.col("inconclusive")).then("surely_further")
    )


def judge_winners(ranking: pl.DataFrame, fresh: pl.DataFrame) -> pl.DataFrame:
    """Judge each party's winner against the present rules, on deals that did not choose it.

    Args:
        ranking: The grid, as `rank_variants` returns it.
        fresh: The same for each party's winner and the base game alone, on fresh deals.

    Returns:
        For each party, the winning `variant`, whether it `improved` on the present rules, and a
        `verdict`: `better` or `worse` if it surely is, `unsure` if neither, `unchanged` if the
        present rules won, or `inconclusive` if either had nearly all games drawn or capped.
    """
    won = ranking.filter(rank=1).select(*GROUP, grid_inconclusive="inconclusive")
    winner = fresh.select(*GROUP, "inconclusive", worse="surely_further")
    base = fresh.filter(variant=BASE).select(
        *PARTY, base_inconclusive="inconclusive", better="surely_further"
    )
    verdict = (
        pl.when(pl.any_horizontal("grid_inconclusive", "inconclusive", "base_inconclusive"))
        .then(pl.lit("inconclusive"))
        .when(variant=BASE)
        .then(pl.lit("unchanged"))
        .when("better")
        .then(pl.lit("better"))
        .when("worse")
        .then(pl.lit("worse"))
        .otherwise(pl.lit("unsure"))
    )
    both = left_join(PARTY, left_join(GROUP, won, winner), base)
    return both.select(*GROUP, verdict=verdict, improved=verdict == "better")


def _endings(seats: pl.DataFrame, aim: Aim) -> pl.DataFrame:
    games = seats.group_by(GROUP).agg(games=pl.col("game_no").n_unique())
    ended = left_join(GROUP, games, endings(seats, GROUP))
    # A game has a length however it ends, and the cap may be the very rule that is swept.
    return ended.with_columns(inconclusive=False) if aim.kind == "turns" else ended


def _nearest_first(figures: pl.DataFrame, ended: pl.DataFrame) -> pl.DataFrame:
    order = (*PARTY, "inconclusive", "miss", pl.col("variant") != BASE, "variant")
    return (
        figures.select(*GROUP, "figure", "value", "low", "high", "target")
        .with_columns(miss=(pl.col("value") - pl.col("target")).abs().round(12))
        .sort("miss", "figure", descending=[True, False], nulls_last=True)
        .unique(GROUP, keep="first", maintain_order=True)
        .join(ended, GROUP, nulls_equal=True)
        .sort(order, nulls_last=True)
        .select(*GROUP, pl.int_range(1, pl.len() + 1).over(PARTY).alias("rank"), pl.exclude(GROUP))
    )


def _surely_further(games: pl.DataFrame, ranking: pl.DataFrame) -> pl.DataFrame:
    """Whether each variant misses the target by more than its party's first does, deal by deal.

    Which of the first's figures is truly furthest off, and on which side, is itself unsure. So
    a variant must miss by more than each of them does, on both sides.
    """
    off = pl.col("value") - pl.col("target")
    sides = ranking.select(*GROUP, "figure", side=pl.when(off < 0).then(-1).otherwise(1))
    misses = games.join(sides, [*GROUP, "figure"], nulls_equal=True).with_columns(
        miss=pl.col("side") * off
    )
    firsts = games.join(ranking.filter(rank=1), GROUP, "semi", nulls_equal=True)
    differences = pl.concat(
        paired_change(figure.with_columns(miss=side * off), misses, GROUP, PARTY, "miss")
        for figure in firsts.partition_by("figure") or [firsts]
        for side in (-1, 1)
    )
    return differences.group_by(GROUP).agg(surely_further=(pl.min("low") > 0))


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
