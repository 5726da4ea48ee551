"""Which of a grid of values comes nearest to an aim?"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise, product
from math import prod

import polars as pl

from simkit.engine.rule_set import RuleSet
from simkit.errors import BadInput, errors_prefixed
from simkit.figures.outcomes import PARTY
from simkit.plan.model import BASE, Plan
from simkit.plan.planner import with_variants
from simkit.plan.rival_sides import require_rival_sides
from simkit.rules.edits import Edits, apply_edits
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import Budget, open_study
from simkit.studies.sweep.aims import Aim, judge_winners, rank_variants
from simkit.topics.against import shares_against

MOST_CELLS = 1000
GAMES_A_CELL = 5000
CROSSING_SCHEMA = {
    "players": pl.Int32,
    "level": pl.String,
    "key": pl.String,
    "other_values": pl.String,
    "ahead_at": pl.String,
    "behind_at": pl.String,
}


@dataclass(frozen=True)
class Sweep:
    """The combinations of values that `sweep` tried, ranked by how near they come to an aim.

    A party is a player count, with the automata's level if it plays. Each party has its own
    ranking.

    Attributes:
        plan: The game, rules, bots and parties that the values were tried with.
        aim: What the combinations are ranked by. It has a `kind` and a `target`.
        cells: The values of each combination, by the name of its variant. One that equals the
            present rules is called `base`.
        ranking: A row for each variant and party, nearest first. It has the `rank`, the `figure`
            that is judged, its `value` with `low` and `high`, the `target`, the `miss`, and whether
            the variant is `surely_further` off than the winner. It also has `games`, `drawn`,
            `capped` and `inconclusive`.
        winners: The same columns for each party's winner and the present rules, on fresh deals.
        run_id: The id of the run that played every combination.
        check_run_id: The id of the run on fresh deals.
        cut_short: Whether the time budget ended either run early.
        against: If the bot had a rival, a row for each variant and party with the bot's
            `win_share`, `low` and `high`, and a `verdict` of `ahead`, `behind` or `unsure`.
    """

    plan: Plan = field(repr=False)
    aim: Aim
    cells: dict[str, dict[str, str]]
    ranking: pl.DataFrame
    winners: pl.DataFrame
    run_id: int
    check_run_id: int
    cut_short: bool
    against: pl.DataFrame = field(default_factory=pl.DataFrame)

    @property
    def verdicts(self) -> pl.DataFrame:
        """For each party, whether its winner is better than the present rules on fresh deals."""
        return judge_winners(self.ranking, self.winners)

    @property
    def crossings(self) -> pl.DataFrame:
        """Where the bot's share against its rival crosses even: `key`, `ahead_at`, `behind_at`."""
        if not self.plan.against:
            return pl.DataFrame()
        rows = []
        told = self.against.filter(pl.col("verdict") != "unsure")
        for party, cells in told.group_by(PARTY, maintain_order=True):
            sure = dict(cells.select("variant", "verdict").rows())
            for key, other_values, variants in _lines_through_grid(self.cells):
                for pair in pairwise(variant for variant in variants if variant in sure):
                    values = {sure[variant]: self.cells[variant][key] for variant in pair}
                    if len(values) == 2:
                        rows.append((*party, key, other_values, values["ahead"], values["behind"]))
        return pl.DataFrame(rows, CROSSING_SCHEMA, orient="row")


def run_sweep(
    plan: Plan,
    grid: Mapping[str, Sequence[str]],
    aim: Aim,
    games: int | None,
    settings: RunnerSettings,
    minutes: float | None,
) -> Sweep:
    """Play every combination of some values, rank them, and check the winners on fresh deals.

    The base game is always ranked too, whether or not it is one of the combinations.

    Args:
        plan: The games to vary.
        grid: For each rule value or cell, the values to try.
        aim: What to rank by.
        games: The number of games for the whole grid, or None to choose it by the grid's size.
        settings: Where and how to play the games.
        minutes: A time budget, if there is one.

    Raises:
        BadInput: The aim does not suit the plan, or the grid is empty, too large or has a bad
            value.
    """
    _check_aim(plan, aim)
    aim = replace(aim, for_score=all(plan.outcome(*party).for_score for party in plan.parties))
    cells, rule_sets = _expand_grid(plan, grid)
    grid_plan = with_variants(plan, rule_sets)
    games = games or GAMES_A_CELL * len(grid_plan.variants) * len(plan.line_ups)
    games_a_variant = games // len(grid_plan.variants) + 1
    with open_study(settings, Budget(games + 4 * games_a_variant, minutes)) as study:
        run = study.play(grid_plan.but(games=games))
        ranking = rank_variants(run, aim)
        grid_winners = ranking.filter(pl.col("rank") == 1).select("variant", "players", "level")
        best = {name: rule_sets[name] for name in grid_winners["variant"] if name != BASE}
        check_plan = with_variants(plan, best)
        games = 2 * games_a_variant * len(check_plan.variants)
        check = study.check(check_plan.but(games=games, seed=plan.seed + 1))
    wanted = pl.concat([grid_winners, grid_winners.with_columns(variant=pl.lit(BASE))])
    winners = rank_variants(check, aim, wanted)
    against = shares_against(run)
    return Sweep(
        plan, aim, cells, ranking, winners, run.run_id, check.run_id, study.cut_short, against
    )


def _check_aim(plan: Plan, aim: Aim) -> None:
    """Raise BadInput if the games of `plan` cannot be judged by `aim`."""
    levels = [party.level for party in plan.parties]
    outcomes = [plan.outcome(*party) for party in plan.parties]
    if aim.kind in ("seats", "margin") and any(outcome.cooperative for outcome in outcomes):
        raise BadInput(
            f"nobody has a rival in a co-operative or solo game, so the aim '{aim.kind}' does not "
            "fit. Give --aim difficulty=PERCENT for the table's wins, or --aim score=N."
        )
    if aim.kind == "sides":
        require_rival_sides(plan)
    has_difficulty = all(outcome.cooperative and outcome.can_be_lost for outcome in outcomes)
    if aim.kind == "difficulty" and not has_difficulty:
        raise BadInput("the aim 'difficulty' needs a co-operative or solo game with has_won().")
    if aim.kind == "seats" and any(levels):
        raise BadInput("the automata always sits last, so its games cannot judge seats: see --aim.")
    if aim.kind == "automata" and not all(levels):
        raise BadInput("the aim 'automata' needs --automata LEVEL.")
    if aim.kind == "against" and not plan.against:
        raise BadInput("the aim 'against' needs --against BOT.")
    if aim.kind == "cards" and not plan.set_up_variants()[0].cards():
        raise BadInput(f"{plan.game} has no cards to aim at.")
    if aim.kind == "cards" and plan.card_play and plan.card_play.measure != "dealt":
        raise BadInput(
            f"the cards of {plan.declared.title} are drafted or got in play, so ordinary games "
            "cannot judge them, and the aim 'cards' does not fit. Use `simkit judge` with --set."
        )


def _expand_grid(
    plan: Plan, grid: Mapping[str, Sequence[str]]
) -> tuple[dict[str, dict[str, str]], dict[str, RuleSet]]:
    """Return the values and the rules of each combination, by name. The base has values only."""
    if not grid:
        raise BadInput("name some values to try, as in --vary KEY=1,2,3.")
    size = prod(len(values) for values in grid.values())
    if size > MOST_CELLS:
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


def _lines_through_grid(cells: dict[str, dict[str, str]]) -> Iterator[tuple[str, str, list[str]]]:
    """Yield a key, the other keys' values, and the variants that have them, by that key's value."""
    for key in next(iter(cells.values())):
        with suppress(ValueError):  # values that are not numbers have no order
            ordered = sorted((float(cell[key]), variant) for variant, cell in cells.items())
            lines: dict[str, list[str]] = {}
            for _, variant in ordered:
                others = [f"{name}={it}" for name, it in cells[variant].items() if name != key]
                lines.setdefault(", ".join(others), []).append(variant)
            yield from ((key, others, variants) for others, variants in lines.items())
