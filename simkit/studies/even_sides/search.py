"""The rounds of games in which edits that make the sides even are found."""

from collections.abc import Generator, Iterable, Sequence

import numpy as np
import polars as pl

from simkit.engine.chance import Chance
from simkit.engine.rule_set import CARDS, RuleSet
from simkit.figures.intervals import left_join
from simkit.figures.sides import seats_with_sides, standings
from simkit.plan.model import BASE, Plan
from simkit.plan.planner import with_variants
from simkit.runner.study import Search
from simkit.stats.intervals import Z, allowance
from simkit.store.reader import StoredRun
from simkit.studies.even_sides.cells import Cell, Changes, changes_for, edited_rules
from simkit.studies.even_sides.choice import promising
from simkit.studies.even_sides.forecast import Amounts, Forecast, Trial

SIDE = ("players", "level", "bot", "side")
FIRST_LOOK = 0.05  # of the games
# Each round has a share of the games for probing, a share for a race, its number of runners, and
# the caution with which they are chosen. Runners share their luck, so the later rounds have only
# one, to see it on the most deals. They also stay ever nearer to what has been played.
ROUNDS = (
    (0.16, 0.06, 3, 0.5),
    (0.12, 0.06, 3, 0.5),
    (0, 0.05, 2, 0.5),
    (0, 0.05, 1, 1.0),
    (0, 0.06, 1, 1.0),
    (0, 0.08, 1, 1.5),
    (0, 0.09, 1, 1.5),
    (0, 0.11, 1, 2.0),
    (0, 0.11, 1, 2.0),
)
LAST_CAUTION = 2.5  # no games follow the last choice, to show that it was wrong
SURELY_WITHIN = 0.7  # of the tolerance, which leaves room for the luck of the check
MOST_CELLS = 60
FEWEST_PROBES, MOST_PROBES, CELLS_IN_A_PROBE = 12, 60, 10
MOST_REFUSED = 200  # sets of edits in a row, before a round makes do with those that it has

Playing = Generator[Plan, StoredRun, None]


class SideSearch:
    """Looks for few and small edits after which every side wins about its fair share.

    A probe moves many cells at once, each at random, so that every game says something about all of
    them. A race then plays the edits that promise the most, and all of it goes into one forecast.

    Args:
        plan: The games to search with.
        cells: The cells that may change.
        tolerance: How far from its fair share of the wins a side may be.
        most_changes: The most cells that may change, if there is a limit.
    """

    def __init__(
        self, plan: Plan, cells: Sequence[Cell], tolerance: float, most_changes: int | None
    ) -> None:
        self._plan, self._base, self._cells = plan, plan.base, list(cells)
        self._tolerance, self._most_changes = tolerance, most_changes
        self._chance = Chance(plan.seed)

    def search(self) -> Search[Changes]:
        """Propose the plans, and return the best edits. There are none if none were needed."""
        run = yield self._plan.but(games=self._games(FIRST_LOOK))
        self._sides = standings(seats_with_sides(run.result_parts))
        if self._sides.is_empty() or self._sides["inconclusive"].all():
            return {}
        self._cells = self._likeliest_cells()
        printed = tuple(cell.printed for cell in self._cells)
        steps = [cell.step for cell in self._cells]
        self._forecast = Forecast(printed, steps, self._sides["fair"].to_numpy())
        self._forecast.learn(self._trials(run, [printed]))
        self._raced = [printed]
        for probing, racing, runners, caution in ROUNDS:
            if self._is_surely_even(self._raced[-1]):
                break
            if probing:
                yield from self._play(self._probes(caution), probing)
            field = self._most_promising(runners, caution, self._known_misses())
            yield from self._play(field, racing)
            self._raced += reversed(field)
        [best] = self._most_promising(1, LAST_CAUTION)
        return changes_for(self._cells, best)

    def _is_surely_even(self, amounts: Amounts) -> bool:
        misses, errors = self._forecast.misses([amounts])
        reach = np.abs(misses) + Z * allowance(len(self._sides)) * errors
        return bool((reach <= SURELY_WITHIN * self._tolerance).all())

    def _known_misses(self) -> list[Amounts]:
        """List the raced edits that are not good enough, and so need no more games."""
        misses, errors = self._forecast.misses(self._raced)
        gaps = (np.abs(misses) - errors).max(axis=1)
        limit = SURELY_WITHIN * self._tolerance
        return [amounts for amounts, gap in zip(self._raced, gaps, strict=True) if gap > limit]

    def _most_promising(
        self, count: int, caution: float, left_out: Sequence[Amounts] = ()
    ) -> dict[Amounts, RuleSet]:
        sets = promising(
            self._cells, self._forecast, self._raced, self._tolerance, self._most_changes, caution
        )
        sets = [amounts for amounts in sets[:MOST_REFUSED] if amounts not in left_out]
        # The game may refuse all of the best, and it allows those that it has played.
        return self._playable([*sets, *reversed(self._raced)], count)

    def _likeliest_cells(self) -> list[Cell]:
        """Keep the sides' own cells, and then those of the sides that are furthest from even."""
        miss = (pl.col("win_share") - pl.col("fair")).abs().round(9).max()
        misses = dict(self._sides.group_by("side").agg(miss).rows())

        def place(cell: Cell) -> tuple[bool, float, int]:
            furthest = max((misses.get(side, 0) for side in cell.sides), default=0)
            return cell.sheet == CARDS, -furthest, -getattr(cell.row, "count", 1)

        return sorted(self._cells, key=place)[:MOST_CELLS]

    def _probes(self, caution: float) -> dict[Amounts, RuleSet]:
        """Return some random edits about the best so far."""
        count = min(max(2 * len(self._cells), FEWEST_PROBES), MOST_PROBES)
        [centre] = self._most_promising(1, caution) if len(self._raced) > 1 else self._raced
        probes = (self._moved_at_random(centre) for _ in range(count + MOST_REFUSED))
        return self._playable(probes, count)

    def _moved_at_random(self, centre: Amounts) -> Amounts:
        odds = max(len(self._cells) // CELLS_IN_A_PROBE, 2)
        amounts = []
        for cell, amount in zip(self._cells, centre, strict=True):
            if self._chance.below(odds) == 0:
                # A number that stands far from the others is tried all the way back to them.
                far = max(abs(amount - end) for end in cell.usual) if cell.sheet != CARDS else 0
                near = [it for it in cell.amounts if 0 < abs(it - amount) <= max(cell.step, far)]
                amount = near[self._chance.below(len(near))] if near else amount
            amounts.append(amount)
        return tuple(amounts)

    def _playable(self, sets: Iterable[Amounts], count: int) -> dict[Amounts, RuleSet]:
        """Return the rules of the first `count` of some `sets` of edits that the game allows."""
        playable: dict[Amounts, RuleSet] = {}
        for amounts in sets:
            changes = changes_for(self._cells, amounts)
            if rule_set := edited_rules(self._plan, self._base, changes):
                playable[amounts] = rule_set
            if len(playable) == count:
                break
        return playable

    def _play(self, rule_sets: dict[Amounts, RuleSet], share: float) -> Playing:
        """Play the `rule_sets` with a `share` of the games, and learn from them."""
        if not rule_sets:
            return
        named = {f"edits {number}": it for number, it in enumerate(rule_sets.values(), 1)}
        # The printed game needs no more games, so the first edits take its place.
        _, first, *others = with_variants(self._plan, named).variants
        variants = [first.but(name=BASE), *others]
        run = yield self._plan.but(variants=variants, games=self._games(share))
        self._forecast.learn(self._trials(run, list(rule_sets)))

    def _games(self, share: float) -> int:
        return max(round(share * self._plan.games), 1)

    def _trials(self, run: StoredRun, sets: Sequence[Amounts]) -> list[Trial]:
        """Return a trial for each variant of `run`, which plays these `sets` of edits."""
        seats = seats_with_sides(run.result_parts).filter(~pl.col("is_mirror"))
        sums = seats.totals(["variant", *SIDE], games=pl.len(), wins=pl.sum("win_share"))
        fair = pl.sum("wins") / pl.sum("games")
        excess = pl.col("wins") - pl.col("games") * fair.over("variant", *SIDE[:-1])
        sums = sums.with_columns(excess=excess.round(6))
        trials = []
        for variant, amounts in zip(run.plan.variants, sets, strict=True):
            rows = left_join(SIDE, self._sides.select(SIDE), sums.filter(variant=variant.name))
            games, excesses = rows.select("games", "excess").fill_null(0).to_numpy().T
            trials.append(Trial(amounts, games, excesses))
        return trials
