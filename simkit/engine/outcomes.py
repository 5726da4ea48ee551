"""Telling what kind of outcome a game has, from the way that some games of it ended."""

from collections.abc import Sequence
from math import sqrt

from mypy_extensions import i64

from simkit.engine.game import Game
from simkit.engine.state import State, defines


def is_played_for_score(game: Game | type[Game]) -> bool:
    """Return whether the goal of `game` is the score. Any other `goal` means winning."""
    return game.goal == "score"


def is_cooperative(endings: Sequence[State]) -> bool:
    """Return whether all the seats win or lose together, as a lone seat does too.

    Args:
        endings: The last states of some games of one party.
    """
    if all(len({end.team_of(seat) for seat in range(end.seats)}) == 1 for end in endings):
        return True
    if defines(endings[0], "team_of") or not defines(endings[0], "has_won"):
        return False
    if any(len({bool(end.has_won(seat)) for seat in range(end.seats)}) > 1 for end in endings):
        return False
    # Rivals who are all stopped before anyone wins also share their fate, but not their score.
    return any(
        not end.capped or len({end.score(seat) for seat in range(end.seats)}) == 1
        for end in endings
    )


def as_share(lead: float) -> float:
    """Return a share that rises from 0 to 1 with `lead`, and is a half for none.

    Unlike `exp`, its square root is rounded in the same way on every machine.
    """
    return 0.5 + 0.5 * lead / sqrt(1.0 + lead * lead)


def mean_score(state: State) -> float:
    """Return the mean of all the seats' scores in `state`."""
    total: i64 = 0
    for seat in range(state.seats):
        total += state.score(seat)
    return float(total) / float(state.seats)
