"""How a game is won by one party: alone, in teams or as a table, and for wins or for score."""

from collections.abc import Sequence
from typing import Literal

from simkit.engine.chance import bot_chance
from simkit.engine.game import Game
from simkit.engine.log import UNLOGGED
from simkit.engine.match import Match
from simkit.engine.outcomes import is_cooperative, is_played_for_score
from simkit.engine.party import Party
from simkit.engine.rule_set import Model
from simkit.engine.state import State, defines
from simkit.engine.view import View
from simkit.errors import BadInput, Fault
from simkit.plan.endless_moves import trying_out

FEWEST_SAMPLE_GAMES, MOST_SAMPLE_GAMES = 6, 60
SAMPLE_STEPS = 10_000  # between those limits, games are played until they add up to this
DECLARE_TEAMS = (
    "Give the game's state the method team_of(seat). Have it return the seat if the players are "
    "rivals, or 0 if they all win or lose together."
)


class Outcome(Model):
    """How a game is won by one party. The defaults are a game that the best score wins.

    Attributes:
        players: The party's number of players.
        level: The level of its automata, or None if it does not play.
        kind: Who wins together. It is "alone" if nobody does, "teams" if the same seats always do,
            "changing teams" if they differ from game to game, and "table" if all do.
        teams: For the kinds "teams" and "table", the team of each player's seat, counted from 0.
        has_own_winners: Whether the game defines `has_won`, so that the best score may lose.
        goal: The game's `goal`.
    """

    players: int
    level: str | None = None
    kind: Literal["alone", "teams", "changing teams", "table"] = "alone"
    teams: tuple[int, ...] = ()
    has_own_winners: bool = False
    goal: Literal["win", "score"] = "win"

    @property
    def party(self) -> Party:
        """The number of players and the level of the automata."""
        return Party(self.players, self.level)

    @property
    def cooperative(self) -> bool:
        """Whether all the seats win or lose together, as a lone seat does too."""
        return self.kind == "table"

    @property
    def can_be_lost(self) -> bool:
        """Whether wins mean anything. A table that has no `has_won` always has the best score."""
        return self.has_own_winners or not self.cooperative

    @property
    def for_score(self) -> bool:
        """Whether players are judged by their mean score, and not by their wins."""
        return self.goal == "score" or not self.can_be_lost

    @property
    def sides(self) -> int:
        """The number of bots that make a line-up: one for each team, or else for each player."""
        return len(set(self.teams)) or self.players

    def seats_of(self, team: int) -> list[int]:
        """Return the seats of `team`, counted from 1."""
        return [seat for seat, own in enumerate(self.teams, 1) if own == team]

    def side_of(self, seat: int) -> list[int]:
        """Return `seat` and its partners if the teams are fixed, and else `seat` alone."""
        return self.seats_of(self.teams[seat - 1]) if self.teams else [seat]

    def win_share(self, end: State, seat: int) -> float:
        """Return the share of the win that `seat`, counted from 0, has in the last state `end`."""
        wins = end.win_share(seat)
        if wins and self.kind == "alone" and self.has_own_winners:
            # A state takes rivals who have all won for a table that won together.
            return 1 / sum(end.rank(each) == 1 for each in range(end.seats))
        return wins


def find_outcome(game: Game, party: Party) -> Outcome:
    """Find out how `game` is won by `party`.

    Teams may be settled only in play, so if the game declares any, or its own winners, this looks
    at the ends of some random games. They are always the same ones.

    Raises:
        BadInput: Those games cannot tell rivals from partners.
    """
    first = game.numbered_deal(0, 1, UNLOGGED)
    outcome = Outcome(
        players=party.players,
        level=party.level,
        has_own_winners=defines(first, "has_won"),
        goal="score" if is_played_for_score(game) else "win",
    )
    if not (outcome.has_own_winners or defines(first, "team_of") or first.seats == 1):
        return outcome
    is_in_doubt = False
    with trying_out(game):
        endings = random_endings(game)
        outcome = _with_teams(outcome, endings)
        is_in_doubt = outcome.cooperative and _may_be_rivals(endings)
    if is_in_doubt:
        raise BadInput(
            f"with {party}, nobody won any of the random games that simkit tried, so it cannot "
            f"tell whether the players of {game.title} are rivals or partners. {DECLARE_TEAMS}"
        )
    return outcome


def require_one_fate(end: State) -> None:
    """Raise a Fault if seats that were taken for partners have not all won or all lost at `end`."""
    if defines(end, "team_of") or not defines(end, "has_won"):
        return
    if len({bool(end.has_won(seat)) for seat in range(end.seats)}) > 1:
        raise Fault(
            "the players seemed to be partners in random games, but now only some have won. Give "
            "the state the method team_of(seat), which returns the seat if they are rivals"
        )


def _may_be_rivals(endings: Sequence[State]) -> bool:
    """Return whether seats with scores of their own share nothing but never having won."""
    if defines(endings[0], "team_of") or any(end.has_won(0) for end in endings):
        return False
    return any(len({end.score(seat) for seat in range(end.seats)}) > 1 for end in endings)


def random_endings(game: Game) -> list[State]:
    """Play some seeded random games of `game`, and return their last states."""
    endings: list[State] = []
    steps = 0
    while len(endings) < (MOST_SAMPLE_GAMES if steps < SAMPLE_STEPS else FEWEST_SAMPLE_GAMES):
        deal = len(endings) + 1
        state = game.numbered_deal(0, deal, UNLOGGED)
        view = View(game, game.appraiser(), state, bot_chance(0, deal, 0))
        match = Match(view, UNLOGGED, game.max_steps)
        while match.next_step():
            match.apply(view.legal.at(view.chance.below(view.legal.size)))
        steps += match.steps
        endings.append(state)
    return endings


def _with_teams(outcome: Outcome, endings: Sequence[State]) -> Outcome:
    if is_cooperative(endings):
        return outcome.but(kind="table", teams=(0,) * outcome.players)
    teams, *others = {_teams_in_order(end) for end in endings}
    if others:
        return outcome.but(kind="changing teams")
    if len(set(teams)) == len(teams):
        return outcome
    return outcome.but(kind="teams", teams=teams[: outcome.players])


def _teams_in_order(state: State) -> tuple[int, ...]:
    """Return the team of each seat, with the teams numbered in the order of their first seats."""
    teams = [state.team_of(seat) for seat in range(state.seats)]
    in_order = list(dict.fromkeys(teams))
    return tuple(in_order.index(team) for team in teams)
