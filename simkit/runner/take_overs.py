"""Letting another bot take over a seat of a stored game, wherever it would have chosen otherwise.

The game is played to its end from each such decision, with the cards and dice that it really had.
The result of taking over at one decision, less that of taking over at the next, is what the stored
choice cost. A game's costs add up to what the other bot gains by playing the seat throughout.
"""

import time
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from librt.vecs import vec
from mypy_extensions import i64

from simkit.bots.time_limit import run_with_time_limits
from simkit.engine.chance import Chance, bot_chance
from simkit.engine.log import UNLOGGED
from simkit.engine.match import Match
from simkit.engine.move import Move
from simkit.engine.state import State
from simkit.engine.view import Bot, View
from simkit.errors import Fault, SimkitError
from simkit.plan.model import Plan
from simkit.runner.local_workers import call_with_worker
from simkit.runner.play_outs import PlayOuts, Worth
from simkit.runner.worker import Worker
from simkit.users_code.loading import describe_error

# The time that the whole sample will take is forecast once this share of the limit has passed.
FORECAST_AFTER = 0.1


class TooSlow(SimkitError):
    """The take-overs would not be done within their time limit."""


class StoredGame(NamedTuple):
    """A game in which some seats are to be taken over.

    Attributes:
        game_no: Its number in the run.
        deal: The number of its deal.
        seats: The seat to take over and any partners that go with it, counted from 0.
        actions: The code of each of its actions.
        scores: The final score of each of its seats.
    """

    game_no: int
    deal: int
    seats: list[int]
    actions: list[int]
    scores: list[int]


class Disagreement(NamedTuple):
    """A stored decision at which the other bot would have chosen otherwise.

    Attributes:
        turn: The turn of the decision.
        chosen: The stored choice.
        instead: The other bot's choice.
        cost: The wins and the points that the stored choice cost.
    """

    turn: int
    chosen: Move
    instead: Move
    cost: Worth


class Limits(NamedTuple):
    """How much to play.

    Attributes:
        fewest_games: The games that are played however many steps they take.
        steps: Beyond those, no game is begun once so many steps have been played.
        seconds: The time limit. It decides only whether there is a result, and never which.
    """

    fewest_games: int
    steps: int
    seconds: float


def take_over(
    plan: Plan, bot: str, games: Sequence[StoredGame], limits: Limits
) -> list[list[Disagreement]]:
    """Find where `bot` would have chosen otherwise in stored games, and what each choice cost.

    Args:
        plan: The plan of the run. A user's game and Python bots are read again from their files.
        bot: The name of the bot that takes over.
        games: The games, in the order in which to play them.
        limits: How many of them to play.

    Returns:
        The disagreements of each game, in order, for as many games as were played.

    Raises:
        TooSlow: It would take longer than the time limit.
        SimkitError: A user's file cannot be read, its code fails, or a game has changed.
    """
    work = partial(_take_over_all, bot, games, limits)
    return call_with_worker(plan.with_code_read_again(), work)


def _take_over_all(
    bot: str, games: Sequence[StoredGame], limits: Limits, worker: Worker
) -> list[list[Disagreement]]:
    def play() -> list[list[Disagreement]]:
        began = time.monotonic()
        found = []
        steps = 0
        for game in games:
            replay = _TakeOver(worker, bot, game, began + limits.seconds)
            found.append(replay.disagreements())
            steps += len(game.actions) + replay.play_outs.steps
            share_spent = min(steps / limits.steps, len(found) / limits.fewest_games)
            share_done = max(share_spent, len(found) / len(games))
            if share_done >= 1:
                break
            if time.monotonic() - began > limits.seconds * max(share_done, FORECAST_AFTER):
                raise TooSlow
        return found

    if not worker.plan.has_users_code:
        return play()
    try:
        return run_with_time_limits(play)
    except SimkitError:
        raise
    except Exception as error:
        raise Fault(f"the game {describe_error(error)}") from None


class _TakeOver:
    """Replays one stored game, and plays it out from each disagreement."""

    def __init__(self, worker: Worker, bot: str, stored: StoredGame, deadline: float) -> None:
        [index], _ = worker.schedule.slice(stored.game_no - 1, stored.game_no)
        seating = worker.schedule.seatings[index]
        self._game, bans = worker.game_and_bans(seating)
        self._bans = vec[i64](bans)
        self._stored = stored
        self._seed = worker.plan.seed
        outcome = worker.plan.outcome(len(seating.bots), seating.level)
        self.play_outs = PlayOuts(self._game, outcome, stored.seats, self._bans)
        self._deadline = deadline
        self._bots = [
            worker.bot(bot if seat in stored.seats else name, self._game)
            for seat, name in enumerate(seating.bots)
        ]
        # A copy of its own, so that a bot with a memory remembers nothing of the play-outs.
        self._adviser = worker.plan.bots[bot].make(self._game)

    def disagreements(self) -> list[Disagreement]:
        stored = self._stored
        state = self._game.numbered_deal(self._seed, stored.deal, UNLOGGED)
        view = View(self._game, self._game.appraiser(), state, Chance(0))
        match = Match(view, UNLOGGED, len(stored.actions), self._bans)
        changed = SimkitError(f"game {stored.game_no} does not replay as it was stored")
        luck: dict[tuple[int, int], Chance] = {}
        choices, worths = [], []
        self._adviser.start_game()
        for action in stored.actions:
            if not match.next_step() or action not in view.legal:
                raise changed
            if state.seat in stored.seats and view.legal.size > 1:
                instead = self._choose(self._adviser, view, state, luck)
                if instead != action:
                    choices.append((state.turn, view.describe(action), view.describe(instead)))
                    worths.append(self._play_out(state.copy(), instead, match.steps))
            match.apply(action)
        match.next_step()
        if [state.score(seat) for seat in range(state.seats)] != stored.scores:
            raise changed
        worths.append(self.play_outs.worth_at_end(state))
        costs = [now.less(later) for now, later in pairwise(worths)]
        return [Disagreement(*choice, cost) for choice, cost in zip(choices, costs, strict=True)]

    def _play_out(self, state: State, action: int, steps_so_far: int) -> Worth:
        luck: dict[tuple[int, int], Chance] = {}

        def choose(view: View) -> int:
            return self._choose(self._bots[state.seat], view, state, luck)

        for bot in self._bots:
            bot.start_game()
        return self.play_outs.worth_of(action, state, choose, Chance(0), steps_so_far)

    def _choose(
        self, bot: Bot, view: View, state: State, luck: dict[tuple[int, int], Chance]
    ) -> int:
        """Ask `bot`, with a stream of luck for each turn and seat so that play-outs stay alike."""
        key = (state.turn, state.seat)
        if key not in luck:
            luck[key] = bot_chance(self._seed, self._stored.deal, state.seat).fork(state.turn)
        if time.monotonic() > self._deadline:
            raise TooSlow
        view.chance = luck[key]
        return bot.choose(view)
