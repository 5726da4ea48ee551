"""How near each variant of a sweep comes to what the designer wants."""

from dataclasses import dataclass, field
from math import isfinite

import polars as pl

from simkit.cards.findings import judge_cards
from simkit.cards.measures.evidence import evidence_of
from simkit.errors import BadInput, resolve_name
from simkit.figures.endings import endings, with_draws
from simkit.figures.fair_shares import with_fair
from simkit.figures.intervals import left_join, means, paired_change, shares
from simkit.figures.outcomes import GROUP, PARTY, winners, with_leads
from simkit.figures.sides import seats_with_sides, standings
from simkit.plan.model import BASE, Plan
from simkit.plan.rounds import THRESHOLD
from simkit.stats.intervals import allowance
from simkit.store.reader import StoredRun
from simkit.topics.against import game_shares

# The kinds of aim, by the number that each is to come near.
NO_TARGET = ("seats", "sides", "cards")
PERCENT_TARGETS = ("automata", "against", "difficulty")
KINDS = (*NO_TARGET, *PERCENT_TARGETS, "turns", "score", "winning_score", "margin")
SHARE_AND_FAIR = ("win_share", "low", "high", "fair")


@dataclass(frozen=True)
class Aim:
    """What a sweep ranks its variants by.

    Attributes:
        kind: One of `seats`, `sides`, `cards`, `automata`, `against`, `difficulty`, `turns`,
            `score`, `winning_score` and `margin`.
        target: The value to come near. For `automata`, `against` and `difficulty` it is a share
            from 0 to 1. The kinds `seats`, `sides` and `cards` do not use it.
        for_score: Whether the game's goal is the score, so that those three are judged by that.
    """

    kind: str
    target: float = 0.0
    for_score: bool = field(default=False, repr=False)

    @classmethod
    def read(cls, text: str) -> "Aim":
        """Parse an aim from `text`, such as 'seats' or 'turns=40'.

        >>> Aim.read("automata=40")
        Aim(kind='automata', target=0.4)

        Raises:
            BadInput: The kind is unknown, or its number is missing, unwanted or impossible.
        """
        name, equals, number = text.partition("=")
        kind = resolve_name("aim", name.strip(), KINDS)
        if kind in NO_TARGET:
            if equals:
                raise BadInput(f"the aim '{kind}' takes no number.")
            return cls(kind)
        try:
            target = float(number.strip(" %"))
        except ValueError:
            raise BadInput(f"the aim '{kind}' needs a number, as in {kind}=50.") from None
        too_low = target < 0 and kind != "score"
        if not isfinite(target) or too_low or (kind in PERCENT_TARGETS and target > 100):
            raise BadInput(f"'{text}' is no aim that a game could meet.")
        return cls(kind, target / 100 if kind in PERCENT_TARGETS else target)

    @property
    def is_share(self) -> bool:
        """Whether the figure that is aimed at is a share of wins."""
        return self.kind in PERCENT_TARGETS or (self.kind in NO_TARGET and not self.for_score)


def rank_variants(run: StoredRun, aim: Aim, only: pl.DataFrame | None = None) -> pl.DataFrame:
    """Rank the variants of each party by how near they come to an aim.

    For `seats`, `sides` and `cards`, a variant is judged by the one of them that is furthest off.
    A variant whose games were nearly all drawn or capped is `inconclusive`, and comes last.

    Args:
        run: The games of the variants.
        aim: What to rank by.
        only: The `variant`, `players` and `level` of the rows to rank. Left out, all are ranked.

    Returns:
        A row for each variant and party, nearest first. It has the `rank`, the figure's `value` and
        interval, its `miss` of the `target`, and whether it is `surely_further` off than the first.
    """
    seats = with_draws(run.results)
    if only is not None:
        seats = seats.join(only, GROUP, "semi", nulls_equal=True)
    ended = _variant_endings(seats, aim)
    if aim.kind in ("cards", "sides"):  # two of these are seldom in the same deals, to be paired
        is_cards = aim.kind == "cards"
        figures = _card_excesses(seats, run, aim) if is_cards else _side_standings(seats, aim)
        ranking = _nearest_first(figures, ended)
        half_width, miss = (pl.col("high") - pl.col("low")) / 2, pl.col("miss")
        least_difference = (half_width**2 + half_width.first().over(PARTY) ** 2).sqrt()
        ranking = ranking.with_columns(
            surely_further=miss - miss.first().over(PARTY) > least_difference
        )
    else:
        by = [*GROUP, "figure", "target"]
        games = _observations(seats, aim, run.plan).select(*by, "deal", "game_no", "value")
        estimates = (shares if aim.is_share else means)(games, by, "value")
        estimates = estimates.rename({"value_low": "low", "value_high": "high"}, strict=False)
        ranking = _nearest_first(estimates, ended)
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
    grid_winners = ranking.filter(rank=1).select(*GROUP, grid_inconclusive="inconclusive")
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
    both = left_join(PARTY, left_join(GROUP, grid_winners, winner), base)
    return both.select(*GROUP, verdict=verdict, improved=verdict == "better")


def _variant_endings(seats: pl.DataFrame, aim: Aim) -> pl.DataFrame:
    """Count the games of each variant and party, and those that were drawn or capped."""
    games = seats.group_by(GROUP).agg(games=pl.col("game_no").n_unique())
    ended = left_join(GROUP, games, endings(seats, GROUP))
    # A game has a length however it ends, and the cap may be the very rule that is swept.
    return ended.with_columns(inconclusive=False) if aim.kind == "turns" else ended


def _nearest_first(figures: pl.DataFrame, ended: pl.DataFrame) -> pl.DataFrame:
    """Keep each variant's figure that misses most, and rank the variants by that miss."""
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
    """Test, deal by deal, whether each variant misses the target by more than the winner does.

    It is not certain which of the winner's figures is truly furthest off, or in which direction. A
    variant must therefore miss by more than every one of them does, in both directions.
    """
    deviation = pl.col("value") - pl.col("target")
    signs = ranking.select(*GROUP, "figure", side=pl.when(deviation < 0).then(-1).otherwise(1))
    misses = games.join(signs, [*GROUP, "figure"], nulls_equal=True).with_columns(
        miss=pl.col("side") * deviation
    )
    winner_games = games.join(ranking.filter(rank=1), GROUP, "semi", nulls_equal=True)
    differences = pl.concat(
        paired_change(figure.with_columns(miss=sign * deviation), misses, GROUP, PARTY, "miss")
        for figure in winner_games.partition_by("figure") or [winner_games]
        for sign in (-1, 1)
    )
    return differences.group_by(GROUP).agg(surely_further=(pl.min("low") > 0))


def _observations(seats: pl.DataFrame, aim: Aim, plan: Plan) -> pl.DataFrame:
    """Return rows of `figure`, `value` and `target`. The mean of `value` is what is aimed at."""
    if aim.kind == "seats":
        value, fair = ("score", "fair_score") if aim.for_score else ("win_share", "fair")
        seat = pl.format("seat {}", "seat")
        return with_fair(seats, GROUP).with_columns(figure=seat, value=value, target=fair)
    if aim.kind in ("automata", "difficulty", "score"):
        games, column = (
            seats.filter(~pl.col("is_automata")),
            "win_share" if aim.is_share else "score",
        )
    elif aim.kind == "against":
        games, column = game_shares(seats, plan), "win_share"
    else:
        games, column = winners(with_leads(seats)), aim.kind.removeprefix("winning_")
        if aim.kind != "turns":
            games = games.filter(pl.col("win_share") > 0)
    return games.with_columns(figure=pl.lit(aim.kind), value=column, target=aim.target)


def _side_standings(seats: pl.DataFrame, aim: Aim) -> pl.DataFrame:
    """Return how each side does against the field, with intervals that hold for all at once."""
    sides = standings(seats_with_sides(seats), GROUP)
    if sides.is_empty():
        raise BadInput("no two different sides were rivals in these games, so none can be judged.")
    names = ("score", "score_low", "score_high", "fair_score")
    value, low, high, fair = map(pl.col, names if aim.for_score else SHARE_AND_FAIR)
    return sides.select(
        *GROUP,
        figure="side",
        value=value,
        low=value + (low - value) * pl.col("allowance"),
        high=value + (high - value) * pl.col("allowance"),
        target=fair,
    )


def _card_excesses(seats: pl.DataFrame, run: StoredRun, aim: Aim) -> pl.DataFrame:
    """Return each card's excess, with an interval that holds for all the cards at once.

    Only the largest excess will be shown, so the intervals get the Bonferroni correction.
    """
    estimates = judge_cards(evidence_of(run).of_games(seats), THRESHOLD / 100, in_full=False)[
        "cards"
    ]
    name = "excess_points" if aim.for_score else "excess"
    excess = pl.col(name)
    widening = allowance(estimates.drop_nulls("excess")["card"].n_unique())
    return estimates.select(
        *GROUP,
        figure=pl.when(excess.is_not_null()).then("card"),
        value=excess,
        low=excess + (pl.col(f"{name}_low") - excess) * widening,
        high=excess + (pl.col(f"{name}_high") - excess) * widening,
        target=0.0,
    )
