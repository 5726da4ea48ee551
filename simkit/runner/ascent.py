"""Improving many numbers at once, by gradient ascent on the results of games.

Each step moves all the numbers at random, one way and then the opposite way, and plays both on the
same deals. Every game then says a little about every number, where a race would test one change at
a time. This is an evolution strategy with mirrored sampling (Salimans and others, 2017).
"""

from collections.abc import Callable, Sequence
from math import fsum, sqrt
from statistics import fmean
from typing import Protocol

from simkit.engine.chance import Chance
from simkit.runner.racing import Opposition, new_blocks
from simkit.runner.trials import Entrant, Trial, Trials

PAIRS = 32  # of opposite tries, in one step
GAMES_A_TRY = 8
# In the spreads of the tries, for evidence of one standard error, at the start and at the end.
FIRST_STEP, LAST_STEP = 0.6, 0.25
AVERAGED_SHARE = 0.3  # the answer is the mean of this last share of the steps


class Adjustable(Protocol):
    """Some `numbers` that stand for an entrant. A change of 1 is a modest one in each of them."""

    numbers: list[float]

    def within_limits(self, numbers: Sequence[float]) -> list[float]:
        """Return the nearest `numbers` that are allowed."""

    def entrant(self, numbers: Sequence[float]) -> Entrant:
        """Return the entrant that some `numbers` stand for."""


def ascend(
    trials: Trials,
    subjects: Sequence[Adjustable],
    field: Sequence[Opposition],
    games_left: Callable[[], int],
    spread: float,
    chance: Chance,
) -> None:
    """Improve the numbers of each of some `subjects` against a `field`.

    Args:
        trials: Plays the games.
        subjects: What is improved. All are played side by side.
        field: The rivals.
        games_left: Says how many more games may be played.
        spread: The standard deviation by which the numbers are moved in a try.
        chance: The source of the tries.
    """
    deals = max(GAMES_A_TRY // trials.games_a_deal(field[0].party), 1)
    games_a_step = 2 * PAIRS * GAMES_A_TRY * len(subjects)
    paths: list[list[list[float]]] = [[] for _ in subjects]
    while (steps_left := games_left() // games_a_step) > 0:
        done = len(paths[0]) / (len(paths[0]) + steps_left)
        size = spread * (FIRST_STEP + done * (LAST_STEP - FIRST_STEP))
        meetings = new_blocks(trials, field, PAIRS, deals)
        tries = [[_noise(len(each.numbers), chance) for _ in meetings] for each in subjects]
        played = [
            Trial(each.entrant(_moved(each, noise, way)), it.rival, own, it.party, it.variant)
            for each, noises in zip(subjects, tries, strict=True)
            for noise, (it, own) in zip(noises, meetings, strict=True)
            for way in (spread, -spread)
        ]
        fitness = (tally.mean_fitness for tally in trials.play(played))
        for subject, noises, path in zip(subjects, tries, paths, strict=True):
            gains = [next(fitness) - next(fitness) for _ in noises]
            subject.numbers = _moved(subject, _evidence(noises, gains), size)
            path.append(subject.numbers)
    for subject, path in zip(subjects, paths, strict=True):
        if last := path[int((1 - AVERAGED_SHARE) * len(path)) :]:
            subject.numbers = [*map(fmean, zip(*last, strict=True))]


def _noise(count: int, chance: Chance) -> list[float]:
    """These are nearly normal, with a deviation of 1, and are the same on every machine."""
    return [2 * fsum(chance.fraction() for _ in range(3)) - 3 for _ in range(count)]


def _moved(subject: Adjustable, direction: Sequence[float], size: float) -> list[float]:
    pairs = zip(subject.numbers, direction, strict=True)
    return subject.within_limits([number + size * step for number, step in pairs])


def _evidence(noises: Sequence[Sequence[float]], gains: Sequence[float]) -> list[float]:
    """Return for each number how surely raising it gains, in standard errors."""
    error = sqrt(fsum(gain * gain for gain in gains)) or 1.0
    return [
        fsum(step * gain for step, gain in zip(steps, gains, strict=True)) / error
        for steps in zip(*noises, strict=True)
    ]
