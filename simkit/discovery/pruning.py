"""Taking out of a strategy the lines that surely do next to nothing."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import Protocol

from simkit.discovery.candidates import GAME_DEVIATION, Candidate
from simkit.runner.racing import Opposition, new_blocks
from simkit.runner.trials import Tally, Trial, Trials

# Good play is the sum of many small gains, so a line goes only if it is worth less than this much
# fitness even after a standard error is added.
LEAST_WORTH = 0.005
MOST_CHANGE = 0.05  # to take out a line that changes more would make another strategy of it
BLOCKS = 8  # of deals, from whose differences the standard error is found
FEWEST_DEALS_A_BLOCK = 2


class Prunable(Protocol):
    """Candidates from which things can be taken out."""

    def prunable(self, candidate: Candidate) -> int:
        """Return the number of things that could be taken out of `candidate`."""

    def without(self, candidate: Candidate, numbers: Sequence[int]) -> Candidate:
        """Return `candidate` without those of these things that have the `numbers`."""


class Pruner:
    """Prunes the candidates of a `space` with `trials`, by how they do against a `field`.

    A line also stays if it matters much against the `first` rival. Against a mix that is in balance
    all do alike, however much a line changes their play.
    """

    def __init__(
        self, space: Prunable, trials: Trials, field: Sequence[Opposition], first: Opposition
    ) -> None:
        self._space, self._trials, self._field, self._first = space, trials, field, first

    def pruned(self, candidates: Sequence[Candidate], games: float) -> list[Candidate]:
        """Return each of `candidates` without its idle lines, after about so many `games`."""
        space, trials, kept = self._space, self._trials, list(candidates)
        lines = [space.prunable(each) for each in kept]
        games_a_line = games / max(sum(lines) + len(lines), 1)
        deals = int(games_a_line / trials.games_a_deal(self._first.party) / (BLOCKS + 1))
        if not any(lines) or deals < FEWEST_DEALS_A_BLOCK:
            return kept
        blocks = [
            *new_blocks(trials, self._field, BLOCKS, deals),
            (self._first, trials.new_deals(deals)),
        ]
        usual = self._play(kept, blocks)
        # One line at a time, as lines that are each idle may stand in for one another.
        for number in reversed(range(max(lines))):
            places = [at for at, each in enumerate(kept) if number < space.prunable(each)]
            shorter = [space.without(kept[at], [number]) for at in places]
            played = self._play(shorter, blocks)
            for at, candidate, tallies in zip(places, shorter, played, strict=True):
                if _is_as_good(tallies, usual[at]):
                    kept[at], usual[at] = candidate, tallies
        return kept

    def _play(
        self, candidates: Sequence[Candidate], blocks: Sequence[tuple[Opposition, range]]
    ) -> list[list[Tally]]:
        played = [
            Trial(each.entrant, it.rival, deals, it.party, it.variant)
            for each in candidates
            for it, deals in blocks
        ]
        tallies = iter(self._trials.play(played))
        return [[next(tallies) for _ in blocks] for _ in candidates]


def _is_as_good(shorter: Sequence[Tally], whole: Sequence[Tally]) -> bool:
    pairs = zip(whole, shorter, strict=True)
    *losses, against_first = (own.mean_fitness - other.mean_fitness for own, other in pairs)
    if abs(against_first) > MOST_CHANGE + 2 * GAME_DEVIATION / sqrt(whole[-1].games):
        return False
    return -MOST_CHANGE < fmean(losses) < LEAST_WORTH - stdev(losses) / sqrt(len(losses))
