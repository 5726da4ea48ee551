"""Making any bot follow a piece of advice, or go against it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.bots.claim import Advice, Side
from simkit.bots.scripted import Condition, all_hold, make_conditions
from simkit.engine.features import Features, Readings
from simkit.engine.ints import Ints
from simkit.engine.view import Bot, View

# What an action is to one side of a choice.
NEUTRAL: Final = 0
OWN: Final = 1
OPPOSED: Final = 2


@final
class SideOfChoice:
    """One choice of a piece of advice, as one side sees it.

    Args:
        own: The conditions of the actions that this side takes. If empty, they are all the others.
        opposed: Those of the actions that the other side takes, likewise.

    Attributes:
        kinds: For each legal action, by its index, whether it is `NEUTRAL`, `OWN` or `OPPOSED`.
    """

    def __init__(self, own: vec[Condition], opposed: vec[Condition]) -> None:
        self._own: Final = own
        self._opposed: Final = opposed
        self.kinds: Final = Ints()

    def add_action(self, situation: Readings, action: Readings) -> None:
        """Add to `kinds` the kind of the next action, from the `situation` and the `action`."""
        is_own = all_hold(self._own, situation, action)
        is_opposed = all_hold(self._opposed, situation, action)
        if len(self._own) == 0:
            is_own = not is_opposed
        elif len(self._opposed) == 0:
            is_opposed = not is_own
        if is_own == is_opposed:
            self.kinds.add(NEUTRAL)
        else:
            self.kinds.add(OWN if is_own else OPPOSED)

    def narrow(self, indices: Ints) -> None:
        """Drop the opposed actions from `indices`, if one of this side's own is among them."""
        has_own = False
        for place in range(indices.size):
            has_own = has_own or self.kinds.at(indices.at(place)) == OWN
        if not has_own:
            return
        kept: i64 = 0
        for place in range(indices.size):
            if self.kinds.at(indices.at(place)) != OPPOSED:
                indices.buffer[kept] = indices.at(place)
                kept += 1
        indices.size = kept


@final
class AdviceFilter:
    """Rules out the actions that one side of a piece of advice does not take.

    Args:
        advice: The advice.
        side: Whether the player follows it or defies it.
        features: The features of the game.
    """

    def __init__(self, advice: Advice, side: Side, features: Features) -> None:
        used = advice.features()
        self._situation: Final = Readings([name in used for name in features.names()])
        self._action: Final = Readings([name in used for name in features.names()])
        choices = []
        for choice in advice.choice:
            follow = make_conditions(choice.follow, features)
            defy = make_conditions(choice.defy, features)
            choices.append(
                SideOfChoice(follow, defy) if side == "follows" else SideOfChoice(defy, follow)
            )
        self._choices: Final = vec[SideOfChoice](choices)
        self._indices: Final = Ints()

    def narrow(self, view: View) -> None:
        """Drop from `view.legal` the actions that are ruled out. At least one is always left."""
        legal = view.legal
        indices = self._indices
        indices.clear()
        for choice in self._choices:
            choice.kinds.clear()
        self._situation.clear()
        view.look(self._situation)
        for index in range(legal.size):
            indices.add(index)
            self._action.clear()
            view.appraise(legal.at(index), self._action)
            for choice in self._choices:
                choice.add_action(self._situation, self._action)
        for choice in self._choices:
            choice.narrow(indices)
        for place in range(indices.size):
            legal.buffer[place] = legal.at(indices.at(place))
        legal.size = indices.size


@final
class AdvisedBot(Bot):
    """A bot that chooses as another does, and has it choose again if the advice rules that out.

    Args:
        bot: The bot that chooses.
        advice_filter: Says which actions are ruled out.
    """

    def __init__(self, bot: Bot, advice_filter: AdviceFilter) -> None:
        self._bot: Final = bot
        self._filter: Final = advice_filter
        self._all_legal: Final = Ints()

    def start_game(self) -> None:
        """Tell the bot that a game begins."""
        self._bot.start_game()

    def can_start_again(self) -> bool:
        """Return whether the bot can."""
        return self._bot.can_start_again()

    def choose(self, view: View) -> int:
        """Return the bot's choice among the actions in `view` that the advice leaves it."""
        legal = view.legal
        action = self._bot.choose(view)
        _copy(legal, self._all_legal)
        self._filter.narrow(view)
        if not legal.has(action):
            action = self._bot.choose(view) if legal.size > 1 else legal.at(0)
            view.changed_by_advice = True
        _copy(self._all_legal, legal)
        return action


def _copy(source: Ints, target: Ints) -> None:
    target.clear()
    for index in range(source.size):
        target.add(source.at(index))
