"""`balance --aim sides`: few and small edits after which every side wins its fair share."""

from dataclasses import dataclass, field

import polars as pl

from simkit.bots.specs import RANDOM
from simkit.errors import BadInput
from simkit.figures.sides import seats_with_sides, side_against_side, standings
from simkit.plan.model import BASE, Plan
from simkit.plan.planner import with_variants
from simkit.plan.rival_sides import require_rival_sides
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import Budget, open_study
from simkit.store.reader import StoredRun
from simkit.studies.balance import BALANCED, plans_with_new_bot
from simkit.studies.even_sides.cells import Changes, Limits, free_cells, with_all
from simkit.studies.even_sides.search import SideSearch

TOLERANCE = 3.0  # wins in 100


@dataclass(frozen=True)
class EvenSides:
    """The edits that `balance` proposes for even sides, and what they did on fresh deals.

    Attributes:
        plan: The game, rules, bots and parties that were searched with.
        tolerance: How far from its fair share of the wins a side may be, as a share.
        tried: The best edits of the search, by the name of their sheet.
        owners: The sides that each edited row belongs to, by its key, where that is known.
        sides: A row for each `variant`, party, `bot` and `side` on fresh deals. The variants are
            `base` and, if there were edits to try, `balanced`. It has the `win_share` with `low`
            and `high`, what is `fair`, the `run_id`, and whether the search `met` that bot.
        matchups: The rows of the topic `matchups` in the same games, for the bots of the search.
        cut_short: Whether the time budget ended any of the runs early.
    """

    plan: Plan = field(repr=False)
    tolerance: float
    tried: Changes
    owners: dict[str, tuple[str, ...]] = field(repr=False)
    sides: pl.DataFrame
    matchups: pl.DataFrame = field(repr=False)
    cut_short: bool

    @property
    def changes(self) -> Changes:
        """The edits that were `tried`, unless the fresh deals show no need of them or no gain."""
        if not self.tried or self._verdict_on(BASE) == "even":
            return {}
        return self.tried if self._largest_miss(BALANCED) < self._largest_miss(BASE) else {}

    @property
    def outcome(self) -> pl.DataFrame:
        """The `sides` with the `changes` made, for the bots of the search."""
        return self.sides.filter("met", variant=BALANCED if self.changes else BASE)

    @property
    def verdict(self) -> str:
        """Whether the sides are then within the tolerance.

        It is `even` if they surely are, and `uneven` if one surely is not. Between those it is
        `likely` if all measure within, and else `unsure`. It is `inconclusive` if most games were
        drawn or capped.
        """
        return self._verdict_on(BALANCED if self.changes else BASE)

    def _verdict_on(self, variant: str) -> str:
        rows, fair = self.sides.filter("met", variant=variant), pl.col("fair")
        if rows["inconclusive"].any():
            return "inconclusive"
        if self._largest_miss(variant) > self.tolerance:
            gap = pl.max_horizontal(pl.col("low") - fair, fair - pl.col("high")).max()
            return "uneven" if rows.select(gap).item() > self.tolerance else "unsure"
        reach = pl.max_horizontal(pl.col("high") - fair, fair - pl.col("low")).max()
        return "even" if rows.select(reach).item() <= self.tolerance else "likely"

    def _largest_miss(self, variant: str) -> float:
        # Draws make any side look even, so edits that bring many of them are no gain.
        miss = pl.when("inconclusive").then(1).otherwise(pl.col("win_share") - pl.col("fair"))
        return float(self.sides.filter("met", variant=variant).select(miss.abs().max()).item() or 0)


def run_even_sides(
    plan: Plan,
    limits: Limits,
    tolerance: float,
    check_bot: str | None,
    check_games: int,
    settings: RunnerSettings,
    minutes: float | None = None,
) -> EvenSides:
    """Search for the edits, and check them on fresh deals.

    Args:
        plan: The games to search with.
        limits: What may change.
        tolerance: How far from its fair share of the wins a side may be.
        check_bot: As in `run_balance`, but the random bot checks only if it is named.
        check_games: The number of games in the check. The extra bot plays half as many again.
        settings: Where and how to play the games.
        minutes: A time budget, if there is one.

    Raises:
        BadInput: The game has no rival sides, is played for score, or has nothing to change.
    """
    require_rival_sides(plan)
    if any(outcome.for_score for outcome in plan.outcomes):
        raise BadInput(
            f"{plan.declared.title} is played for score, and balance evens out only the wins of "
            "sides. `simkit sweep` with --aim sides goes by their scores."
        )
    cells = free_cells(plan, limits)
    unmet = plans_with_new_bot(plan, check_bot, check_games // 2)
    checks = [plan.but(games=check_games)]
    checks += [each for each in unmet if check_bot or RANDOM not in each.bots]
    in_all = plan.games + sum(check.games for check in checks)
    with open_study(settings, Budget(in_all, minutes)) as study:
        search = SideSearch(plan, cells, tolerance, limits.most_changes).search()
        tried = study.search(search, plan.games, "sides", plan.games, limits, tolerance)
        edited = {BALANCED: with_all(plan.base, tried)} if tried else {}
        topics = ["matchups", "changes"] if tried else ["matchups"]
        runs = [study.check(with_variants(check, edited).but(topics=topics)) for check in checks]
    sides = [_standings(run, met=run is runs[0]) for run in runs]
    if sides[0].is_empty():
        raise BadInput("no two different sides met in the check. Give more --check-games.")
    return EvenSides(
        plan=plan,
        tolerance=tolerance,
        tried=tried,
        owners={cell.row.key: cell.sides for cell in cells},
        sides=pl.concat(frame for frame in sides if len(frame)),
        matchups=side_against_side(seats_with_sides(runs[0].result_parts)),
        cut_short=study.cut_short,
    )


def _standings(run: StoredRun, met: bool) -> pl.DataFrame:
    sides = standings(seats_with_sides(run.result_parts))
    return sides.with_columns(run_id=pl.lit(run.run_id), met=pl.lit(met)) if len(sides) else sides
