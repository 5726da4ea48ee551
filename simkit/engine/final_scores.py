"""Ranking the seats of a finished game without working out their scores again and again."""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.state import (
    OWN_WAYS_TO_WIN,
    State,
    count_first_places,
    count_winning_teams,
    defines,
    defines_any,
    rank_by_score,
    rank_by_standing,
    standings_of,
)

OWN_WAYS_TO_RANK: Final[tuple[str, ...]] = ("rank", "winners", "win_share", "lead")
OWN_WAYS: Final[tuple[str, ...]] = (*OWN_WAYS_TO_WIN, *OWN_WAYS_TO_RANK)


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


@final
class FinalStandings(State):
    """Stands in for an `ended` state that has teams, or that says itself who has won."""

    def __init__(self, ended: State) -> None:
        super().__init__(ended.seats)
        seats = ended.seats
        self._ended: Final = ended
        self._scores: Final = vec[i64]([ended.score(seat) for seat in range(seats)])
        self._tiebreaks: Final = vec[i64]([ended.tiebreak(seat) for seat in range(seats)])
        self._teams: Final = vec[i64]([ended.team_of(seat) for seat in range(seats)])
        self._says_who_won: Final = defines(ended, "has_won")
        standings = standings_of(self)
        self._ranks: Final = vec[i64]([rank_by_standing(standings, team) for team in self._teams])

    def score(self, seat: i64) -> i64:
        """Return the points of `seat`."""
        return self._scores[seat]

    def tiebreak(self, seat: i64) -> i64:
        """Return what breaks a tie for `seat`."""
        return self._tiebreaks[seat]

    def team_of(self, seat: i64) -> i64:
        """Return the team of `seat`."""
        return self._teams[seat]

    def has_won(self, seat: i64) -> bool:
        """Return whether `seat` has won."""
        untyped: Any = self._ended  # so that it may return anything that is true or false
        return bool(untyped.has_won(seat)) if self._says_who_won else super().has_won(seat)

    def rank(self, seat: i64) -> i64:
        """Return the place of `seat`."""
        return self._ranks[seat]

    def winners(self) -> i64:
        """Return how many teams share the win."""
        return count_winning_teams(self, defines(self._ended, "team_of"))


def for_ranking(ended: State) -> State:
    """Return a state with the same scores, teams, ranks, leads and win shares as `ended`.

    Ranking asks for each score many times, and in a user's game that can take longer than playing.
    """
    if not defines_any(ended, OWN_WAYS):
        return FinalScores(ended)
    return ended if defines_any(ended, OWN_WAYS_TO_RANK) else FinalStandings(ended)
