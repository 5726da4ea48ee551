"""One game in which bots and the rules move by themselves, and which waits for the other seats."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from simkit.bots.python import PythonBot
from simkit.bots.time_limit import run_with_time_limits
from simkit.engine.chance import bot_chance
from simkit.engine.game import Game
from simkit.engine.log import UNLOGGED
from simkit.engine.match import Match
from simkit.engine.view import Bot, View
from simkit.plan.outcome import Outcome


class Episode:
    """A game that has been played up to the next choice of a seat that has no bot.

    Args:
        game: The game, with its rule set and party.
        bots: The bot in each seat that has one.
        seed: With `deal`, it decides all the luck, as in a run.
        deal: The number of the deal.
        choices: The `choices` of another episode of this deal, to begin where that one stands.

    Attributes:
        state: The game in progress.
        view: The decision that the game waits for.
        finished: Whether the game is over or has been capped.
        choices: The action of each choice so far, whether a bot's or not.
    """

    def __init__(
        self, game: Game, bots: Mapping[int, Bot], seed: int, deal: int, choices: Sequence[int] = ()
    ) -> None:
        self.state = game.numbered_deal(seed, deal, UNLOGGED)
        self._chances = [bot_chance(seed, deal, seat) for seat in range(self.state.seats)]
        self.view = View(game, game.appraiser(), self.state, self._chances[0])
        self._match = Match(self.view, UNLOGGED, game.max_steps)
        self._bots = bots
        self._has_python_bots = any(isinstance(bot, PythonBot) for bot in bots.values())
        self._random_states: tuple[Any, Any] | None = None
        self.finished = False
        self.choices: list[int] = []
        self._to_repeat = iter(choices)
        for bot in bots.values():
            bot.start_game()
        self._play_on()

    def apply(self, action: int) -> None:
        """Carry out the legal `action`, and play on to the next choice or to the end."""
        self.choices.append(action)
        self._match.apply(action)
        self._play_on()

    def reward(self, seat: int, outcome: Outcome) -> float:
        """Return what a run would count for `seat`: its share of the win, or else its score."""
        state = self.state
        if outcome.for_score:
            return float(state.score(seat))
        if outcome.kind == "alone" and state.rank(seat) == 1:
            # The state may take rivals who have all tied for a table that has won together.
            return 1 / sum(state.rank(each) == 1 for each in range(state.seats))
        return state.win_share(seat)

    def _play_on(self) -> None:
        if self._has_python_bots:
            run_with_time_limits(self._play_with_own_random_states)
        else:
            self._play_to_next_choice()

    def _play_with_own_random_states(self) -> None:
        """Let Python bots draw on from `random` and numpy as if the caller had drawn nothing."""
        if self._random_states:
            random.setstate(self._random_states[0])
            np.random.set_state(self._random_states[1])
        self._play_to_next_choice()
        self._random_states = random.getstate(), np.random.get_state()

    def _play_to_next_choice(self) -> None:
        view, state = self.view, self.state
        while self._match.next_step():
            action = view.legal.at(0)
            if view.legal.size > 1:
                view.chance = self._chances[state.seat]
                # A bot is asked even if its choice is known, to bring its memory and luck along.
                bot = self._bots.get(state.seat)
                choice = next(self._to_repeat, bot.choose(view) if bot else None)
                if choice is None:
                    return
                action = choice
                self.choices.append(action)
            self._match.apply(action)
        self.finished = True
