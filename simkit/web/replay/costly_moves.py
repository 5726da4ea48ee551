"""The review of a person's game: the moves that cost them most, and the help that they had.

Wherever the adviser would have chosen otherwise, both moves are played on in the same samples, in
which all that the person could not know is dealt again. So luck is not held against a move. A
few samples pick out the likely ones, and fresh samples then measure those, so that a move which
merely had bad luck in the first few is not blamed.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean, stdev

from simkit.bots.specs import LearnedSpec, evaluator_of
from simkit.engine.chance import Chance
from simkit.engine.log import NOBODY
from simkit.engine.narration import Narrator
from simkit.engine.state import State
from simkit.engine.view import View
from simkit.names import counted, join_names
from simkit.plan.model import Person
from simkit.runner.play_outs import PlayOuts, Worth
from simkit.runner.replay import Replay
from simkit.web.adviser import find_adviser, view_of
from simkit.web.clickable_moves import list_choices
from simkit.web.story import Data, Story

FIRST_SAMPLES = range(24)
FRESH_SAMPLES = range(1000, 1200)
SECONDS_FOR_EACH = 3.0  # of those two, after which no further sample is begun
FEWEST_FIRST, FEWEST_FRESH = 2, 12
MOST_MEASURED, MOST_SHOWN = 8, 5
POINT_WORTH = 0.01  # of a win, to put the moves in order
STANDARD_ERRORS = 2.5  # by which a cost must be above nothing, as several moves are tested


@dataclass
class Decision:
    """A choice of the person's with which the adviser disagrees.

    Attributes:
        step: The number of its step in the story.
        state: A copy of the game before it.
        chosen: The person's action.
        instead: The adviser's action.
        wins: For each sample, the share of a win that the choice cost.
        points: For each sample, the points that it cost.
    """

    step: int
    state: State
    chosen: int
    instead: int
    wins: list[float] = field(default_factory=list)
    points: list[float] = field(default_factory=list)

    @property
    def cost(self) -> float:
        """The mean cost in wins, with a little more for each point."""
        return fmean(self.wins) + POINT_WORTH * fmean(self.points)


def _is_clear(costs: Sequence[float]) -> bool:
    """Return whether the mean of `costs` is above nothing by more than luck would explain."""
    return fmean(costs) > STANDARD_ERRORS * stdev(costs) / sqrt(len(costs))


class Review:
    """Follows the replay of a game that a person played. Call `look` before each action.

    Args:
        replay: The game.
        person: The person of its run.
    """

    def __init__(self, replay: Replay, person: Person) -> None:
        self._replay = replay
        self._record = person.games[replay.game_no - 1]
        self._seat = replay.bots.index(person.name)
        self._adviser = find_adviser(replay.game, replay.run.plan.bots)
        quick = self._adviser.quick
        net = evaluator_of(replay.game, quick.net) if isinstance(quick, LearnedSpec) else None
        self._play_outs = PlayOuts(replay.game, replay.outcome, [self._seat], net=net)
        self._bot = quick.make(replay.game)
        self._disputed: list[Decision] = []
        self._choices = 0

    def look(self, view: View, action: int, story: Story) -> None:
        """Take note that `action` is taken in `view`, and mark it in `story` if it had help."""
        told = story.steps[-1]
        if told.number in self._record.hints:
            told.marks.append("A hint was given here.")
        if told.number in self._record.take_backs:
            told.marks.append("A move was taken back here.")
        if view.seat == self._seat and view.legal.size > 1:
            self._choices += 1
            state = self._replay.state
            if (instead := self._adviser.choice(self._replay.game, state)) != action:
                self._disputed.append(Decision(len(story.steps), state.copy(), action, instead))

    def help_given(self) -> list[str]:
        """Return a sentence on the hints and take-backs, if there were any."""
        counts = {"hint": self._record.hints, "take-back": self._record.take_backs}
        given = [counted(len(steps), noun) for noun, steps in counts.items() if steps]
        return [f"This game was played with {join_names(given)}."] if given else []

    def costly_moves(self, narrator: Narrator) -> Data:
        """Return the moves that cost most, in the words of `narrator`, and how they were found."""
        name = self._adviser.name
        agreed, choices = self._choices - len(self._disputed), counted(self._choices, "choice")
        return {
            "about": f"The bot {name} would have made {agreed} of the {choices} in the same way. "
            "Where it differs, both moves were played on many times, with the hidden cards and "
            "the luck drawn anew. The costs are its estimates.",
            "moves": [self._describe(decision, narrator) for decision in self._costliest()],
        }

    def _costliest(self) -> list[Decision]:
        """Return the disputed choices that clearly cost most, the worst first."""
        self._measure(self._disputed, FIRST_SAMPLES, FEWEST_FIRST)
        likely = sorted(self._disputed, key=lambda each: -each.cost)[:MOST_MEASURED]
        self._measure(likely, FRESH_SAMPLES, FEWEST_FRESH)
        clear = [
            each
            for each in likely
            if each.cost > 0 and (_is_clear(each.wins) or _is_clear(each.points))
        ]
        return sorted(clear, key=lambda each: -each.cost)[:MOST_SHOWN]

    def _measure(self, decisions: list[Decision], samples: range, fewest: int) -> None:
        deadline = time.monotonic() + SECONDS_FOR_EACH
        for decision in decisions:
            decision.wins, decision.points = [], []
        for done, sample in enumerate(samples):
            if done >= fewest and time.monotonic() > deadline:
                return
            for decision in decisions:
                own = self._worth_of(decision.chosen, decision.state, sample)
                cost = self._worth_of(decision.instead, decision.state, sample).less(own)
                decision.wins.append(0.0 if self._replay.outcome.for_score else cost.wins)
                decision.points.append(cost.points)

    def _worth_of(self, action: int, position: State, sample: int) -> Worth:
        state, chance = position.copy(), Chance(sample)
        state.redeal(self._seat, chance)
        return self._play_outs.worth_of(action, state, self._bot.choose, chance)

    def _describe(self, decision: Decision, narrator: Narrator) -> Data:
        game, seen = self._replay.game, decision.state.observe(self._seat)
        view = view_of(game, decision.state)
        choices = list_choices(view, narrator, seen, game.picture(decision.state.observe(NOBODY)))
        by_action = dict(zip(view.actions, choices, strict=True))
        chosen, instead = (
            narrator.phrase(game.describe(action), seen)
            for action in (decision.chosen, decision.instead)
        )
        costs = []
        if _is_clear(decision.wins) and (wins := round(100 * fmean(decision.wins))):
            costs.append(f"{counted(wins, 'win')} in 100")
        if _is_clear(decision.points):
            costs.append(f"{fmean(decision.points):.1f} points")
        cost = f"about {join_names(costs)}" if costs else "less than 1 win in 100"
        return {
            "step": decision.step,
            "cost": f"Turn {decision.state.turn} cost {cost}.",
            "words": f"{narrator.sentence(self._seat, chosen)} It was better to {instead}.",
            "chosen": by_action[decision.chosen],
            "better": by_action[decision.instead],
        }
