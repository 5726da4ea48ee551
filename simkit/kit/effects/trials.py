"""Finding the best way to go on with an effect, by trying each out in a copy of the game."""

from mypy_extensions import i64

from simkit.engine.ints import Ints
from simkit.engine.state import State


class Trials:
    """Plays effects out with the best actions, so that bots can use effects that are new to them.

    A game says what a position is worth, and how far to play before comparing positions. The
    methods change the state that they are given, so give them a guess, and never the real game.
    """

    def worth(self, state: State) -> float:
        """Return what `state` is worth to the seat whose effect it is."""
        raise NotImplementedError

    def act(self, state: State, action: i64) -> None:
        """Carry out the legal `action` in `state`, without ending the turn."""
        raise NotImplementedError

    def goes_on(self, state: State) -> bool:
        """Return whether `state` needs another action before it can be compared with others."""
        raise NotImplementedError

    def is_worth_trying(self, action: i64) -> bool:
        """Return whether to try `action`. The first legal action is tried in any case."""
        return True

    def play_on(self, state: State, depth: i64) -> State:
        """Return the game after the best actions, as far as `state` `goes_on`."""
        while self.goes_on(state):
            state = self.take_best(state, depth)
        return state

    def take_best(self, state: State, depth: i64) -> State:
        """Return the game after the best legal action in `state`, or the first of equals.

        With a `depth` above 0, each action is played on before it is judged, with one less.
        """
        legal = Ints()
        state.list_actions(legal)
        if legal.size == 1:
            self.act(state, legal.at(0))
            return state
        best = state
        best_worth = 0.0
        for index in range(legal.size):
            if index == 0 or self.is_worth_trying(legal.at(index)):
                tried = state.copy()
                self.act(tried, legal.at(index))
                if depth > 0:
                    tried = self.play_on(tried, depth - 1)
                worth = self.worth(tried)
                if index == 0 or worth > best_worth:
                    best = tried
                    best_worth = worth
        return best
