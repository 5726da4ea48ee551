"""Watching how a bot plays: what it is offered, and what it takes."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from math import fsum, sqrt
from typing import NamedTuple

from simkit.bots.script import ANY
from simkit.engine.features import Readings
from simkit.engine.move import Move
from simkit.engine.view import Bot, View
from simkit.runner.trials import Trial, Trials, endings_of
from simkit.runner.worker import Worker

MOST_DECISIONS = 1500  # that are kept in full, for each trial
MOST_APPRAISED = 24  # actions of one decision
SURE = 3.0  # standard errors


class Option(NamedTuple):
    """A `move` with a card or word of this `name`, which is what an entry of a list can want."""

    move: str
    name: str


class Decision(NamedTuple):
    """One choice of a bot, in full.

    Attributes:
        offered: The options that it had.
        chosen: Those that describe what it did.
        progress: How much of the game was over, from 0 to 1.
        situation: The value of each feature of the situation, by the feature's number.
        actions: For some of its actions, their first option and the value of each feature.
    """

    offered: tuple[Option, ...]
    chosen: tuple[Option, ...]
    progress: float
    situation: list[float]
    actions: list[tuple[Option, list[float]]]


@dataclass
class Habits:
    """How a bot played in some games. Where it had several seats, the counts are of them all.

    Attributes:
        games: The number of games.
        longest: The steps of the longest.
        offered: At how many decisions it had each option. That with the name `ANY` is any move of
            its kind.
        chosen: How often it took each.
        used: How often it took or played each card, as opposed to discarding it.
        most_in_a_turn: For each move, the most that it made in one turn, added up over the games.
        decisions: The decisions in full, if they were asked for.
    """

    games: int = 0
    longest: int = 0
    offered: Counter[Option] = field(default_factory=Counter)
    chosen: Counter[Option] = field(default_factory=Counter)
    used: Counter[str] = field(default_factory=Counter)
    most_in_a_turn: Counter[str] = field(default_factory=Counter)
    decisions: list[Decision] = field(default_factory=list)

    def rate(self, option: Option) -> float:
        """Return how many times a game it takes `option`."""
        return self.chosen[option] / max(self.games, 1)

    def differences(self, other: "Habits") -> list[Option]:
        """Return what it surely takes more or less often than the `other`, surest first."""

        def errors(option: Option) -> float:
            own, theirs = self.rate(option), other.rate(option)
            variance = own / max(self.games, 1) + theirs / max(other.games, 1)
            return abs(own - theirs) / sqrt(variance)

        options = sorted(self.chosen + other.chosen, key=lambda each: (-errors(each), each))
        return [option for option in options if errors(option) > SURE]

    def distance(self, other: "Habits") -> float:
        """Return how unlike the `other` it plays. What only one of them does counts most."""
        return fsum(
            (sqrt(self.rate(it)) - sqrt(other.rate(it))) ** 2 for it in self.differences(other)
        )

    def makes_other_moves(self, other: "Habits") -> bool:
        """Return whether one of it and the `other` has a kind of move as a habit that one lacks."""
        moves = (each for each in self.differences(other) if each.name == ANY)
        rates = (sorted([self.rate(each), other.rate(each)]) for each in moves)
        return any(most >= 3 * least + 2 for least, most in rates)

    def is_like(self, other: "Habits") -> bool:
        """Return whether neither does a thing twice as often as the `other`, and once more."""
        rates = (sorted([self.rate(each), other.rate(each)]) for each in self.differences(other))
        return not any(most >= 2 * least and most >= least + 1 for least, most in rates)


def options_of(move: Move) -> tuple[Option, ...]:
    """Return the options that `move` is an instance of, with the narrowest first."""
    words = [each for each in move.details.values() if isinstance(each, str)]
    numbers = [*move.details.values()] if len(move.details) == 1 else []
    names = [move.card] if move.card else words or numbers
    return tuple(Option(move.action, str(name)) for name in dict.fromkeys([*names, ANY]))


class _Watcher(Bot):
    """Plays as a bot does, and adds what it does to some habits."""

    def __init__(self, in_full: bool) -> None:
        self.habits = Habits()
        self._in_full = in_full
        self._options: dict[int, tuple[Option, ...]] = {}
        self._cards: dict[str, int] = {}
        self._moves_in_turn: Counter[tuple[int, str]] = Counter()
        self._decisions: list[Decision] = []

    def around(self, bot: Bot) -> Bot:
        self._bot = bot
        return self

    def start_game(self) -> None:
        self._bot.start_game()

    def choose(self, view: View) -> int:
        action, legal = self._bot.choose(view), view.actions
        for each in legal:
            if each not in self._options:
                self._options[each] = options_of(view.describe(each))
        # A card that every action has is not being chosen, as when it is only being put somewhere.
        counts = Counter(option for each in legal for option in self._options[each])
        offered = tuple(it for it in counts if counts[it] < len(legal) or it.name == ANY)
        chosen = tuple(option for option in self._options[action] if option in offered)
        self.habits.offered.update(offered)
        self.habits.chosen.update(chosen)
        self._note_use(view, action)
        self._moves_in_turn[view._state.turn, chosen[0].move] += 1
        if self._in_full and len(self.habits.decisions) < MOST_DECISIONS:
            self._decisions.append(Decision(offered, chosen, 0.0, *self._features(view)))
        return action

    def _note_use(self, view: View, action: int) -> None:
        self._cards = self._cards or {card.name: at for at, card in enumerate(view.game.cards())}
        for _, name in self._options[action]:
            if name in self._cards and view._state.uses(action, self._cards[name]):
                self.habits.used[name] += 1

    def _features(self, view: View) -> tuple[list[float], list[tuple[Option, list[float]]]]:
        numbers = range(len(view.game.features.declared))
        readings = Readings([True] * len(numbers))
        view.look(readings)
        situation, actions = list(map(readings.get, numbers)), []
        for action in view.actions[:: 1 + view.legal.size // MOST_APPRAISED]:
            readings.clear()
            view.appraise(action, readings)
            actions.append((self._options[action][0], list(map(readings.get, numbers))))
        return situation, actions

    def end_game(self, steps: int) -> None:
        most: Counter[str] = Counter()
        for (_, move), times in self._moves_in_turn.items():
            most[move] = max(most[move], times)
        self.habits.games += 1
        self.habits.longest = max(self.habits.longest, steps)
        self.habits.most_in_a_turn += most
        for number, decision in enumerate(self._decisions):
            self.habits.decisions.append(decision._replace(progress=number / len(self._decisions)))
        self._moves_in_turn.clear()
        self._decisions.clear()


def watch(in_full: bool, worker: Worker, trial: Trial) -> Habits:
    """Have `worker` play `trial`, and return its entrant's habits, perhaps `in_full`."""
    watcher = _Watcher(in_full)
    for _, _, steps in endings_of(worker, trial, watcher.around):
        watcher.end_game(steps)
    return watcher.habits


def habits_in(trials: Trials, watched: list[Trial], in_full: bool = False) -> list[Habits]:
    """Have `trials` play each of the `watched`, and return the habits of its entrant.

    With `in_full`, they have the decisions too.
    """
    return trials.watch(partial(watch, in_full), watched)
