"""Taking out of a strategy the lines that do not earn their place."""

from collections.abc import Sequence
from math import sqrt
from typing import Protocol

from simkit.discovery.candidates import GAME_DEVIATION, Candidate, race_groups
from simkit.runner.racing import Opposition, play_against, play_on
from simkit.runner.trials import Entrant, Trials

LINE_PRICE = 0.002  # what a line must gain to stay, in fitness
MOST_CHANGE = 0.05  # to take out a line that changes more would make another strategy of it
FEWEST_GAMES_A_LINE = 12
UNUSED_PART, GAMES_TO_USE_A_LINE = 0.3, 100  # the most games that look for unused lines


class Prunable(Protocol):
    """Candidates from which things can be taken out."""

    def prunable(self, candidate: Candidate) -> int:
        """Return the number of things that could be taken out of `candidate`."""

    def without(self, candidate: Candidate, numbers: Sequence[int]) -> Candidate:
        """Return `candidate` without those of these things that have the `numbers`."""


class Pruner:
    """Prunes the candidates of a `space` with `trials`, by how they do against a `field`.

    A line also stays if it matters much against the `first_rival`. Against a mix that is in balance
    all do alike, however much a line changes their play.
    """

    def __init__(
        self, space: Prunable, trials: Trials, field: Sequence[Opposition], first_rival: Entrant
    ) -> None:
        self._space, self._trials, self._field = space, trials, field
        self._first = [field[0]._replace(rival=first_rival)]

    def pruned(self, candidates: list[Candidate], games: float) -> list[Candidate]:
        """Return each of `candidates` without its idle lines, after about so many `games`."""
        games_left = self._trials.allowance(games)
        candidates = self.without_unused(candidates, UNUSED_PART * games)
        for rounds_left in (2, 1):
            games = games_left() / rounds_left
            groups = [[each, *self._each_line_out(each)] for each in candidates]
            if len(groups) < sum(map(len, groups)) <= games / FEWEST_GAMES_A_LINE:
                candidates = self._without_idle(groups, games)
        return candidates

    def _each_line_out(self, candidate: Candidate) -> list[Candidate]:
        numbers = range(self._space.prunable(candidate))
        return [self._space.without(candidate, [number]) for number in numbers]

    def without_unused(self, candidates: list[Candidate], games: float) -> list[Candidate]:
        """Return `candidates` without the lines that change none of about so many `games`."""
        lines = sum(self._space.prunable(each) + 1 for each in candidates)
        games_a_line = min(games / max(lines, 1), GAMES_TO_USE_A_LINE)
        if not candidates or games_a_line < FEWEST_GAMES_A_LINE:
            return candidates
        deals = self._trials.new_deals(
            int(games_a_line / self._trials.games_a_deal(self._field[0].party)) or 1
        )
        kept = list(candidates)
        usual = play_on(self._trials, [each.entrant for each in kept], self._field, deals)
        # One line at a time, as lines that are each unused may stand in for one another.
        for number in reversed(range(max(map(self._space.prunable, kept), default=0))):
            places = [at for at, each in enumerate(kept) if number < self._space.prunable(each)]
            shorter = [self._space.without(kept[at], [number]) for at in places]
            tallies = play_on(self._trials, [it.entrant for it in shorter], self._field, deals)
            for at, candidate, tally in zip(places, shorter, tallies, strict=True):
                if tally == usual[at]:
                    kept[at] = candidate
        return kept

    def _without_idle(self, groups: list[list[Candidate]], games: float) -> list[Candidate]:
        entrants = [each.entrant for group in groups for each in group]
        tallies = iter(play_against(self._trials, entrants, self._field, 0.5 * games))
        checks = iter(play_against(self._trials, entrants, self._first, 0.1 * games))
        shortened = []
        for whole, *simpler in groups:
            own, own_check = next(tallies).mean_fitness, next(checks)
            losses = [own - next(tallies).mean_fitness for _ in simpler]
            changes = [abs(own_check.mean_fitness - next(checks).mean_fitness) for _ in simpler]
            most_change = MOST_CHANGE + 2 * GAME_DEVIATION / sqrt(own_check.games)
            idle = [
                at
                for at, loss in enumerate(losses)
                if -MOST_CHANGE < loss < LINE_PRICE and changes[at] < most_change
            ]
            idle.sort(key=lambda at: abs(losses[at]))
            counts = range(1, len(idle) + 1)
            shorter = [self._space.without(whole, idle[:count]) for count in counts]
            shortened.append(list(dict.fromkeys([whole, *shorter])))
        ranked = race_groups(self._trials, shortened, self._field, 0.4 * games, 1, LINE_PRICE)
        return [group[0] for group in ranked]
