"""What the replay of a person's game adds: the help that they had, and their costliest moves."""

from statistics import fmean

from simkit.engine.log import NOBODY
from simkit.engine.narration import Narrator
from simkit.engine.view import View
from simkit.names import counted, join_names
from simkit.plan.person import Person
from simkit.runner.replay import Replay
from simkit.web.adviser import find_adviser, view_of
from simkit.web.choices import list_choices
from simkit.web.costly_moves import Decision, MoveJudge, is_clear
from simkit.web.frames import Data
from simkit.web.story import Story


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
        replay, name = self._replay, self._adviser.name
        costliest = MoveJudge(replay.game, replay.outcome, self._adviser).costliest(self._disputed)
        agreed, choices = self._choices - len(self._disputed), counted(self._choices, "choice")
        return {
            "about": f"The bot {name} would have made {agreed} of the {choices} in the same way. "
            "Where it differs, both moves were played on many times, with the hidden cards and "
            "the luck drawn anew. The costs are its estimates.",
            "moves": [self._describe(decision, narrator) for decision in costliest],
        }

    def _describe(self, decision: Decision, narrator: Narrator) -> Data:
        game, seen = narrator.game, decision.state.observe(self._seat)
        view = view_of(game, decision.state)
        choices = list_choices(view, narrator, seen, game.picture(decision.state.observe(NOBODY)))
        by_action = dict(zip(view.actions, choices, strict=True))
        chosen, instead = (
            narrator.phrase(game.describe(action), seen)
            for action in (decision.chosen, decision.instead)
        )
        costs = []
        if is_clear(decision.wins) and (wins := round(100 * fmean(decision.wins))):
            costs.append(f"{counted(wins, 'win')} in 100")
        if is_clear(decision.points):
            costs.append(f"{fmean(decision.points):.1f} points")
        cost = f"about {join_names(costs)}" if costs else "less than 1 win in 100"
        return {
            "step": decision.step,
            "cost": f"Turn {decision.state.turn} cost {cost}.",
            "words": f"{narrator.sentence(self._seat, chosen)} It was better to {instead}.",
            "chosen": by_action[decision.chosen],
            "better": by_action[decision.instead],
        }
