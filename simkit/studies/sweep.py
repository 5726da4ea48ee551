"""Which of a grid of values comes nearest to an aim?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod

import polars as pl

from simkit.analysis.aims import Aim, judge_winners, rank_variants
from simkit.engine.game import RuleSet
from simkit.errors import BadInput, errors_prefixed
from simkit.plan.model import BASE, Plan
from simkit.plan.planner import with_variants
from simkit.rules.edits import Edits, apply_edits
from simkit.runner.settings import RunnerSettings
from simkit.studies.study import open_study

MOST_CELLS = 1000
GAMES_A_CELL = 5000


@dataclass(frozen=True)
class Sweep:
    plan: Plan = field(repr=False)
    aim: Aim
    cells: dict[str, dict[str, str]]  # by variant, its values
    ranking: pl.DataFrame
    winners: pl.DataFrame  # each party's first, and the base game, on fresh deals
    run_id: int
    check_run_id: int
    cut_short: bool

    @property
    def verdicts(self) -> pl.DataFrame:
        """For each party, whether its winner is better than the present rules on fresh deals."""
        return judge_winners(self.ranking, self.winners)


def run_sweep(
    plan: Plan,
    grid: Mapping[str, Sequence[str]],
    aim: Aim,
    games: int | None,
    settings: RunnerSettings,
    minutes: float | None,
) -> Sweep:
    """The base game is ranked too, as the cell of the grid that it is, or else beside it."""
    _check(plan, aim)
    cells, rule_sets = _lay_out(plan, grid)
    whole = with_variants(plan, rule_sets)
    games = games or GAMES_A_CELL * len(whole.variants) * len(plan.line_ups)
    games_a_variant = games // len(whole.variants) + 1
    with open_study(settings, games + 4 * games_a_variant, minutes) as study:
        run = study.play(whole.but(games=games))
        ranking = rank_variants(run, aim)
        firsts = ranking.filter(pl.col("rank") == 1).select("variant", "players", "level")
        best = {name: rule_sets[name] for name in firsts["variant"] if name != BASE}
        again = with_variants(plan, best)
        games = 2 * games_a_variant * len(again.variants)
        check = study.play(again.but(games=games, seed=plan.seed + 1))
    wanted = pl.concat([firsts, firsts.with_columns(variant=pl.lit(BASE))])
    ids = run.run_id, check.run_id
    return Sweep(
        plan, aim, cells, ranking, rank_variants(check, aim, wanted), *ids, study.cut_short
    )


def _check(plan: Plan, aim: Aim) -> None:
    levels = [party.level for party in plan.parties]
    if aim.kind == "seats" and any(levels):
        raise BadInput("the automata always sits last, so its games cannot judge seats: see --aim.")
    if aim.kind == "automata" and not all(levels):
        raise BadInput("the aim 'automata' needs --automata LEVEL.")
    if aim.kind == "cards" and not plan.set_up_variants()[0].cards():
        raise BadInput(f"{plan.game} has no cards to aim at.")


def _lay_out(
    plan: Plan, grid: Mapping[str, Sequence[str]]
) -> tuple[dict[str, dict[str, str]], dict[str, RuleSet]]:
    if not grid:
        raise BadInput("name some values to try, as in --vary KEY=1,2,3.")
    if (size := prod(map(len, grid.values()))) > MOST_CELLS:
        raise BadInput(f"that grid has {size:,} cells; the limit is {MOST_CELLS:,}.")
    base, game = plan.base, plan.game_class
    cells, rule_sets = {}, {}
    for values in product(*grid.values()):
        cell = dict(zip(grid, values, strict=True))
        name = ", ".join(f"{key}={value}" for key, value in cell.items())
        with errors_prefixed("--vary"):
            rule_set = apply_edits(game, base, Edits(set=cell))
        if rule_set == base:
            cells[BASE] = cell
        else:
            cells[name], rule_sets[name] = cell, rule_set
    return cells, rule_sets
