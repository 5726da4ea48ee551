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
    lead: float | None = None,
) -> list[list[Candidate]]:
    """Rank each of some `groups` against the `rivals`, as `race` does with `games` and `keep`.

    Each line of a candidate has a small price. If a `lead` is given, the first candidate of a group
    holds its place unless another is that far ahead. The games are played by `trials`.
    """
    heats = [
        Heat(
            [each.entrant for each in group],
            [_handicap(each, group[0], lead or 0) for each in group],
            drops_twins=True,
            has_holder=lead is not None,
        )
        for group in groups
    ]
    ranks = race(trials, heats, rivals, games, keep)
    return [[group[at] for at in rank] for group, rank in zip(groups, ranks, strict=True)]


def _handicap(candidate: Candidate, holder: Candidate, lead: float) -> float:
    """Lines that are only lucky would pile up, so each new one must be ahead once more."""
    new_lines = max(candidate.size - holder.size, 0)
    return candidate.size * LINE_PRICE + (lead * (1 + new_lines) if candidate != holder else 0)
