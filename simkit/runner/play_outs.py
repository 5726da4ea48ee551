"""Finding what a move is worth, by playing the game on from it.

A move's cost is what another move would have been worth, less its own worth. `show style` and the
review of a person's game both find it here.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from librt.vecs import vec
from mypy_extensions import i64

from simkit.bots.learned import Evaluator
from simkit.engine.chance import Chance
from simkit.engine.game import Game
from simkit.engine.log import UNLOGGED
from simkit.engine.match import NO_BANS, Match
from simkit.engine.state import State
from simkit.engine.view import View
from simkit.plan.outcome import Outcome

ROUNDS_PLAYED_ON = 2  # before a net says what the position is worth


class Worth(NamedTuple):
    """What a game brings to a side.

    Attributes:
        wins: Its share of the win.
        points: Its lead over the best rival or, where the players work together or play for
            score, its score.
    """

    wins: float
    points: float

    def less(self, other: "Worth") -> "Worth":
        """Return by how much this is better than the `other`."""
        return Worth(self.wins - other.wins, self.points - other.points)


class PlayOuts:
    """Plays one game on from any of its decisions, for the same side each time.

    Args:
        game: The game, with its rule set and party.
        outcome: How it is won.
        seats: The seat that decides, with any partners whose points count too, from 0.
        bans: For each seat, the card that it may not use, as for a `Match`.
        net: If there is one, it ends each play-out early, and says what the side can expect.

    Attributes:
        steps: The steps that have been played so far.
    """

    def __init__(
        self,
        game: Game,
        outcome: Outcome,
        seats: Sequence[int],
        bans: vec[i64] = NO_BANS,
        net: Evaluator | None = None,
    ) -> None:
        self._game, self._outcome, self._seats = game, outcome, seats
        self._bans, self._net = bans, net
        self._appraiser = game.appraiser()
        self.steps = 0

    def worth_of(
        self,
        action: int,
        state: State,
        choose: Callable[[View], int],
        chance: Chance,
        steps_so_far: int = 0,
    ) -> Worth:
        """Return what `action` leads to.

        Args:
            action: The move.
            state: A copy of the game before the move, which is played on.
            choose: Makes each later choice, for every seat.
            chance: The stream of luck for those choices.
            steps_so_far: The steps that already count towards the game's limit.
        """
        seat, net = self._seats[0], self._net
        last_turn = state.turn + ROUNDS_PLAYED_ON * state.seats
        view = View(self._game, self._appraiser, state, chance)
        match = Match(view, UNLOGGED, self._game.max_steps - steps_so_far, self._bans)
        match.apply(action)
        while match.next_step():
            self.steps += 1
            if view.legal.size == 1:
                match.apply(view.legal.at(0))
            elif net and state.seat == seat and state.turn >= last_turn:
                net.evaluate(view)
                return Worth(net.win_chance(), net.points(state, seat) + net.points_to_come())
            else:
                match.apply(choose(view))
        return self.worth_at_end(state)

    def worth_at_end(self, end: State) -> Worth:
        """Return what a game has brought that finished in the state `end`."""
        seats, outcome = self._seats, self._outcome
        wins = outcome.win_share(end, seats[0])
        if self._net:  # so that all its play-outs count points in one way
            return Worth(wins, self._net.points(end, seats[0]))
        if outcome.cooperative or outcome.for_score:
            return Worth(wins, sum(map(end.score, seats)) / len(seats))
        return Worth(wins, float(end.lead(seats[0])))
