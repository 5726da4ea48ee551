"""Ranking the seats of a finished game without working out their scores again and again."""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.state import (
    OwnMethods,
    Standings,
    State,
    count_winners,
    own_methods,
    rank_by_score,
)

NO_TEAMS: Final = vec[i64]()


@final
class FinalScores(State):
    """Stands in for an `ended` state, whose `own` methods leave the ranking to `State`."""

    def __init__(self, ended: State, own: OwnMethods) -> None:
        super().__init__(ended.seats)
        self._ended: Final = ended
        self._own: Final = own
        self._scores: Final = vec[i64]([ended.score(seat) for seat in range(ended.seats)])
        self._teams = NO_TEAMS
        if own.team_of:
            self._teams = vec[i64]([ended.team_of(seat) for seat in range(ended.seats)])
        self._standings: Standings | None = None

    def score(self, seat: i64) -> i64:
        """Return the points of `seat`."""
        return self._scores[seat]

    def tiebreak(self, seat: i64) -> i64:
        """Return what breaks a tie for `seat`."""
        return self._ended.tiebreak(seat) if self._own.tiebreak else i64(0)

    def team_of(self, seat: i64) -> i64:
        """Return the team of `seat`."""
        return self._teams[seat] if self._own.team_of else seat

    def has_won(self, seat: i64) -> bool:
        """Return whether `seat` has won."""
        untyped: Any = self._ended  # whose answer may be anything that is true or false
        return bool(untyped.has_won(seat)) if self._own.has_won else super().has_won(seat)

    def rank(self, seat: i64) -> i64:
        """Return the place of `seat`."""
        if not self._own.decide_winners:
            return rank_by_score(self, seat)
        if self._standings is None:
            self._standings = Standings(self)
        return self._standings.rank(seat)

    def winners(self) -> i64:
        """Return how many teams share the win."""
        return count_winners(self, self._own)


def for_ranking(ended: State) -> State:
    """Return a state with the same scores, teams, ranks, leads and win shares as `ended`.

    Ranking asks for each score many times, and in a user's game that can take longer than playing.
    """
    own = own_methods(ended)
    return ended if own.rank_the_seats else FinalScores(ended, own)
