"""Ranking the seats of a finished game without working out their scores again and again."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.state import (
    OWN_WAYS_TO_WIN,
    State,
    count_first_places,
    defines_any,
    rank_by_score,
)

OWN_WAYS_TO_RANK: Final[tuple[str, ...]] = (
    *OWN_WAYS_TO_WIN,
    *("rank", "winners", "win_share", "lead"),
)


@final
class FinalScores(State):
    """Stands in for an `ended` state whose seats are ranked by their scores alone."""

    def __init__(self, ended: State) -> None:
        super().__init__(ended.seats)
        self._ended: Final = ended
        self._scores: Final = vec[i64]([ended.score(seat) for seat in range(ended.seats)])

    def score(self, seat: i64) -> i64:
        """Return the points of `seat`."""
        return self._scores[seat]

    def tiebreak(self, seat: i64) -> i64:
        """Return what breaks a tie for `seat`."""
        return self._ended.tiebreak(seat)

    def rank(self, seat: i64) -> i64:
        """Return the place of `seat`."""
        return rank_by_score(self, seat)

    def winners(self) -> i64:
        """Return how many seats share the win."""
        return count_first_places(self)


def for_ranking(ended: State) -> State:
    """Return a state with the same scores, ranks, leads and win shares as `ended`.

    Ranking asks for each score many times, and in a user's game that can take longer than playing.
    """
    return ended if defines_any(ended, OWN_WAYS_TO_RANK) else FinalScores(ended)
