"""Checking what a finished game says of its teams, winners and roles."""

from typing import Any

from simkit.engine.simulator import MOST_TEAMS
from simkit.engine.state import State, defines
from simkit.kit.requirements import require


def check_outcome(finished: State) -> None:
    """Check the answers of `team_of`, `has_won` and `role_of` in a `finished` game.

    Raises:
        UnmetRequirement: An answer has the wrong type, or partners disagree.
    """
    state: Any = finished  # the compiled engine would refuse a wrong type without saying whose
    first_of_team: dict[int, int] = {}
    for seat in range(state.seats):
        team, role = state.team_of(seat), state.role_of(seat)
        is_team = isinstance(team, int) and 0 <= team < MOST_TEAMS
        require(is_team, "outcome", f"team_of({seat}) gives {team!r:.40}")
        require(isinstance(role, str | None), "outcome", f"role_of({seat}) gives {role!r:.40}")
        first_of_team.setdefault(team, seat)
    for seat in range(state.seats):
        won, partner = state.has_won(seat), first_of_team[state.team_of(seat)]
        require(won in (True, False), "outcome", f"has_won({seat}) gives {won!r:.40}")
        partners = f"seats {partner} and {seat} are partners"
        require(won == state.has_won(partner), "teams", f"{partners}, but only one has won")
        if len(first_of_team) > 1 and not defines(state, "has_won"):
            alike = state.score(seat) == state.score(partner)
            require(alike, "teams", f"{partners}, but have different scores")
