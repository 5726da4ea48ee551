"""Saying how simkit takes a user's game to be won, and what the game has probably left out."""

from simkit.engine.game import Game
from simkit.engine.state import defines
from simkit.figures.warnings import ALL_TIE, CANNOT_BE_LOST, SOME_TIE
from simkit.figures.words import describe_seats
from simkit.plan.outcome import Outcome, random_endings

SPLIT_ROLES = (
    "Seats with the same role won together, and split the win as if they had tied. If they are "
    "partners, the game's state needs the method team_of(seat)."
)


def describe_outcome(outcome: Outcome) -> list[str]:
    """Return a sentence on how a party wins, or none if its `outcome` is the usual one."""
    clauses = []
    if outcome.cooperative:
        clauses.append("is a solo game" if outcome.players == 1 else "is co-operative")
    elif outcome.kind == "teams":
        teams = [describe_seats(outcome.seats_of(team)) for team in range(outcome.sides)]
        teams += ["the automata"] if outcome.level and outcome.sides == 1 else []
        clauses.append(f"sets {' against '.join(teams)}")
    elif outcome.kind == "changing teams":
        clauses.append("has teams that differ from game to game")
    if outcome.for_score:
        clauses.append("is played for score")
    return [f"With {outcome.party}, it {' and '.join(clauses)}."] if clauses else []


def outcome_notes(game: Game, outcome: Outcome) -> list[str]:
    """Return notes on what `game`, whose `outcome` has been found, seems not to declare."""
    notes = []
    if isinstance(game.goal, str) and game.goal not in ("win", "score"):
        notes.append(
            f'Its goal, {game.goal!r:.60}, is not "win" or "score", so it counts as "win".'
        )
    if not outcome.can_be_lost and outcome.goal == "win":
        notes.append(str(CANNOT_BE_LOST))
    if outcome.kind != "alone":
        return notes
    endings = [end for end in random_endings(game) if not end.capped]
    winners = [[seat for seat in range(end.seats) if end.rank(seat) == 1] for end in endings]
    if endings and all(len(seats) > 1 for seats in winners):
        notes.append(str(ALL_TIE if min(map(len, winners)) == endings[0].seats else SOME_TIE))
    elif endings and not defines(endings[0], "team_of"):
        for end, seats in zip(endings, winners, strict=True):
            roles = [role for seat in seats if (role := end.role_of(seat))]
            if outcome.has_own_winners and len(set(roles)) < len(roles):
                return [*notes, SPLIT_ROLES]
    return notes
