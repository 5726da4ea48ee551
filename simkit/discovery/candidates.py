"""What a search tries, and how some of those are ranked."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from simkit.runner.racing import Heat, Opposition, race
from simkit.runner.trials import Entrant, Trials

LINE_PRICE = 0.001  # the least that each line of a strategy must gain, in fitness
GAME_DEVIATION = 0.4  # of the fitness, from one game to the next


@dataclass(frozen=True)
class Candidate:
    """A script or a deck that is being tried.

    Attributes:
        key: All that it says, as text. Candidates are equal if their keys are.
        base: The name of the bot or side that it started from.
        entrant: What plays it.
        size: The number of its lines.
        wanted: The cards or words that it goes for.
    """

    key: str
    base: str
    entrant: Entrant = field(compare=False)
    size: float = field(compare=False, default=0)
    wanted: frozenset[str] = field(compare=False, default=frozenset())


class Start(NamedTuple):
    """A `candidate` from which to search, and the cards or words that it is built on."""

    candidate: Candidate
    theme: tuple[str, ...] = ()


def race_groups(
    trials: Trials,
    groups: Sequence[Sequence[Candidate]],
    rivals: Sequence[Opposition],
    games: float,
    keep: int,
    price: float | None = None,
) -> list[list[Candidate]]:
    """Rank each of some `groups` against the `rivals`, as `race` does with `games` and `keep`.

    If lines are given a `price`, the first candidate of a group is the one to beat. The games are
    played by `trials`.
    """
    heats = [
        Heat(
            [each.entrant for each in group],
            [each.size * (price or LINE_PRICE) for each in group],
            drops_twins=True,
            has_holder=price is not None,
        )
        for group in groups
    ]
    ranks = race(trials, heats, rivals, games, keep)
    return [[group[at] for at in rank] for group, rank in zip(groups, ranks, strict=True)]
