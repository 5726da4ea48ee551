"""Improving some families of candidates side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt

from simkit.discovery.candidates import GAME_DEVIATION, Candidate, race_groups
from simkit.discovery.priorities import Priorities
from simkit.discovery.pruning import Pruner
from simkit.discovery.rivals import Rivals
from simkit.discovery.space import Space
from simkit.engine.chance import Chance
from simkit.runner.ascent import ascend
from simkit.runner.trials import Trials

PARENTS = 3
MOST_CHILDREN = 40
# The best of many changes is partly the luckiest, so it must be ahead by this many of the standard
# errors of a race's last round.
LEAD_IN_ERRORS = 0.6


@dataclass(eq=False)
class Family:
    """The `best` few candidates of one search, which have a `theme` and lack a `barred` card.

    While its `priorities` are being adjusted, the first of the best is what those stand for.
    """

    best: list[Candidate]
    theme: tuple[str, ...] = ()
    barred: str = ""
    priorities: Priorities | None = None

    def set_free(self) -> None:
        """Let it give up its theme."""
        self.theme = ()
        if self.priorities:
            self.priorities.set_free(self.barred)

    def admits(self, child: Candidate) -> bool:
        """Return whether `child` is new, and in keeping with it."""
        is_in_keeping = child.wanted.issuperset(self.theme) and self.barred not in child.wanted
        return is_in_keeping and child not in self.best


class Improver:
    """Improves families in a `space` against the `rivals`, with `trials` and by `chance`.

    Each method plays until a share `end` of the budget, for which `games_until` gives the games.
    """

    def __init__(
        self,
        space: Space,
        rivals: Rivals,
        trials: Trials,
        chance: Chance,
        games_until: Callable[[float], int],
    ) -> None:
        self._space, self._rivals, self._trials = space, rivals, trials
        self._chance, self._games_until = chance, games_until

    def adjust(self, families: Sequence[Family], spread: float, end: float) -> None:
        """Adjust the priorities of the `families`, with tries of this `spread`, until `end`."""
        subjects = [family.priorities for family in families if family.priorities]
        games_left = partial(self._games_until, end)
        ascend(self._trials, subjects, self._rivals.field, games_left, spread, self._chance)
        for family, priorities in zip(families, subjects, strict=True):
            family.best = [*dict.fromkeys([priorities.candidate, *family.best])][:PARENTS]

    def end_adjusting(self, families: Sequence[Family], end: float) -> None:
        """Prune the lists of the `families` until `end`, as changes to idle entries are wasted."""
        adjusted = [family for family in families if family.priorities]
        pruned = self.pruned([family.best[0] for family in adjusted], end)
        for family, best in zip(adjusted, pruned, strict=True):
            family.best, family.priorities = [*dict.fromkeys([best, *family.best[1:]])], None

    def change(self, families: Sequence[Family], end: float) -> None:
        """Race the best of each of the `families` against changed copies, until `end`."""
        planned = self._games_until(end) / len(families)
        usual_games = max(28 * sqrt(planned), 100)
        while (left := self._games_until(end) / len(families)) >= min(usual_games / 3, 40):
            games = left / max(round(left / usual_games), 1)
            count = min(max(round(sqrt(games) / 2), 2), MOST_CHILDREN)
            broods = [self._children(family, families, count) for family in families]
            if not any(broods):
                return
            groups = [
                [*family.best, *brood] for family, brood in zip(families, broods, strict=True)
            ]
            error = GAME_DEVIATION / sqrt(games / 4)  # the last few each get about a quarter
            games, lead = games * len(families), LEAD_IN_ERRORS * error
            rankings = race_groups(self._trials, groups, self._rivals.field, games, 2, lead)
            for family, brood, ranked in zip(families, broods, rankings, strict=True):
                better = ranked[: ranked.index(family.best[0])]
                for child, kind in brood.items():
                    self._space.learn(kind, child in better)
                family.best = ranked[:PARENTS]

    def _children(
        self, family: Family, families: Sequence[Family], count: int
    ) -> dict[Candidate, str]:
        """Return up to `count` new candidates for `family`, each with its kind of change."""
        chance, children = self._chance, dict[Candidate, str]()
        others = [*family.best, *family.best, *(each.best[0] for each in families)]
        for _ in range(5 * count):
            parent = family.best[0 if chance.below(2) else chance.below(len(family.best))]
            kind, child = self._space.changed(parent, others, chance)
            if family.admits(child):
                children.setdefault(child, kind)
            if len(children) == count:
                break
        return children

    def pruned(self, candidates: list[Candidate], end: float) -> list[Candidate]:
        """Return the `candidates` without the lines that are shown to be idle until `end`."""
        field = self._rivals.field
        first = field[0]._replace(rival=self._rivals.first[0].entrant)
        pruner = Pruner(self._space, self._trials, field, first)
        return pruner.pruned(candidates, self._games_until(end))
