"""The bot that follows a script."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.bots.learned import Evaluator
from simkit.bots.script import (
    ANY,
    OTHERS,
    OWNED,
    TIMES,
    USUAL_CHOICE,
    Bounds,
    Conditions,
    Script,
    alternatives_of,
)
from simkit.engine.chance import Best
from simkit.engine.features import Features, Readings
from simkit.engine.ints import IntSet
from simkit.engine.move import Move
from simkit.engine.view import Bot, View
from simkit.names import normalize_name

NO_INDICES: Final = vec[i64]()
NO_LIST: Final = -1
DRAWN_LEAD: Final = 1e-3
USUAL_CHOICE_WEIGHT: Final = 1e-6  # so small that it only breaks ties


@final
class Condition:
    """One test that a preference makes of a feature.

    Args:
        feature: The number of the feature.
        of_action: Whether the feature describes an action, as opposed to the situation.
        wanted: True if the feature must not be zero, False if it must be, or else its bounds.
    """

    def __init__(self, feature: i64, of_action: bool, wanted: bool | Bounds) -> None:
        self.feature: Final = feature
        self.of_action: Final = of_action
        self._nonzero: Final = wanted is True
        least, most = wanted.interval() if isinstance(wanted, Bounds) else (0.0, 0.0)
        self._least: Final = least
        self._most: Final = most

    def holds(self, value: float) -> bool:
        """Return whether the condition is met when the feature has `value`."""
        return value != 0.0 if self._nonzero else self._least <= value <= self._most


def all_hold(conditions: vec[Condition], situation: Readings, action: Readings) -> bool:
    """Return whether all `conditions` hold, by the readings of the `situation` and the `action`."""
    for condition in conditions:
        readings = action if condition.of_action else situation
        if not condition.holds(readings.get(condition.feature)):
            return False
    return True


def make_conditions(preference: Conditions, features: Features) -> vec[Condition]:
    """Return the conditions of `preference`, in a game that has these `features`."""
    conditions = vec[Condition]()
    for name, wanted in preference.items():
        feature = features.names().index(name)
        condition = Condition(feature, features.declared[feature].of_action, wanted)
        conditions = append(conditions, condition)
    return conditions


@final
class Rule:
    """Some `alternatives`, of which one must hold, in a game that has these `features`."""

    def __init__(self, alternatives: list[Conditions], features: Features) -> None:
        self._alternatives: Final = vec[vec[Condition]](
            [make_conditions(conditions, features) for conditions in alternatives]
        )

    def holds(self, situation: Readings, action: Readings) -> bool:
        """Return whether the rule holds, by the readings of the `situation` and the `action`."""
        for conditions in self._alternatives:
            if all_hold(conditions, situation, action):
                return True
        return False


@final
class Mentions:
    """The `entries` of a script's lists that name one action, and whether its move `has_list`."""

    def __init__(self, has_list: bool, entries: list[int]) -> None:
        self.has_list: Final = has_list
        self.entries: Final = vec[i64](entries)


@final
class Lists:
    """The lists of a `script`, in a game that has these `features`.

    Attributes:
        size: The number of their entries.
        others: The places of the entries `OTHERS` among them.
    """

    def __init__(self, script: Script, features: Features) -> None:
        entries = script.entries()
        self.size: Final[i64] = len(entries)
        self.is_empty: Final = not script.lists
        self._moves: Final = {normalize_name(move) for move in script.lists}
        self._names: Final = [
            (normalize_name(move), normalize_name(entry.name)) for move, entry in entries
        ]
        self._rules: Final = vec[Rule]([Rule(each.alternatives(), features) for _, each in entries])
        self._avoids: Final = vec[i64]([int(each.avoids) for _, each in entries])
        self.others: Final = vec[i64](
            [place for place, names in enumerate(self._names) if names[1] == OTHERS]
        )
        self._actions: Final = IntSet()  # those met so far
        self._mentions = vec[Mentions]()  # for each of those

    def leave_out(self, view: View, action: i64) -> bool:
        """Return whether the move of `action` in `view` has a list in which no entry names it."""
        mentions = self._mentions_of(view, action)
        return mentions.has_list and len(mentions.entries) == 0

    def place_of(self, view: View, action: i64, situation: Readings, readings: Readings) -> i64:
        """Return the first entry that `action` in `view` meets, going by the two sets of readings.

        It is `size` if the list of its move has no such entry or avoids it, and `NO_LIST` if there
        is no list.
        """
        mentions = self._mentions_of(view, action)
        for entry in mentions.entries:
            if self._rules[entry].holds(situation, readings):
                return entry if self._avoids[entry] == 0 else self.size
        return self.size if mentions.has_list else i64(NO_LIST)

    def _mentions_of(self, view: View, action: i64) -> Mentions:
        number = self._actions.number_of(action)
        if number < 0:
            number = len(self._mentions)
            self._mentions = append(self._mentions, self._mentions_of_move(view.describe(action)))
            self._actions.add(action)
        return self._mentions[number]

    def _mentions_of_move(self, move: Move) -> Mentions:
        action = normalize_name(move.action)
        named = [(action, name) for name in (ANY, OTHERS, *names_in(move))]
        entries = [entry for entry, names in enumerate(self._names) if names in named]
        return Mentions(action in self._moves, entries)


def names_in(move: Move) -> list[str]:
    """Return the card and the other arguments of `move`, each in its normal form."""
    arguments: list[object] = [move.card] if move.card else []
    arguments.extend(move.details.values() if move.details else [])
    return [normalize_name(str(argument)) for argument in arguments]


@final
class ScaledWeight:
    """The weight of an action's feature that a script multiplies by features of the situation.

    Args:
        name: The name of the action's feature.
        script: The script, whose terms such as "points * turns_left" make up the weight.
        names: The names of all the game's features, in the order of their numbers.
    """

    def __init__(self, name: str, script: Script, names: list[str]) -> None:
        self.feature: Final[i64] = names.index(name)
        self.in_a_condition: Final = name in script.but(weights={}).features()
        self._base_weight: Final = script.weights.get(name, 0.0)
        terms = [term for term in script.weights if term.startswith(name + TIMES)]
        self._situation_features: Final = vec[i64](
            [names.index(term.split(TIMES)[1]) for term in terms]
        )
        self._term_weights: Final = vec[float]([script.weights[term] for term in terms])

    def weight_in(self, situation: Readings) -> float:
        """Return the feature's weight when the situation's features are those in `situation`."""
        weight = self._base_weight
        for index in range(len(self._situation_features)):
            weight += self._term_weights[index] * situation.get(self._situation_features[index])
        return weight


@final
class ScriptedBot(Bot):
    """A bot that chooses by a script's preferences, lists and weights.

    Args:
        script: The script to follow.
        features: The features of the game.
        net: Asks the learned bot that the script extends, if it extends one.

    Attributes:
        is_empty: Whether the script uses no feature, so that all actions are alike to it.
        action_values: The weighted total of each legal action that was last evaluated, by its index
            in `view.legal`. Entries past the last legal action mean nothing.
        preference_ranks: For each of those actions, the index of the first preference that it
            meets. After those ranks come, in order: a usual choice that no list covers, each entry
            of the lists, any other move that has no list, and what a list leaves out.
        best_rank: The lowest of those ranks. The bot chooses among the actions that have it.
    """

    def __init__(self, script: Script, features: Features, net: Evaluator | None = None) -> None:
        names = features.names()
        used = script.features()
        self._net: Final = net
        self.is_empty: Final = not used and not script.lists and net is None
        of_actions = {each.name for each in features.declared if each.of_action}
        self._is_only_lists: Final = (
            bool(script.lists) and not script.prefer and used & of_actions <= {OWNED}
        )
        weights = dict(script.weights)
        self._usual_choice: i64 = -1
        if USUAL_CHOICE in names and not self.is_empty:
            self._usual_choice = names.index(USUAL_CHOICE)
            weights.setdefault(USUAL_CHOICE, USUAL_CHOICE_WEIGHT)
            used.add(USUAL_CHOICE)
        self._mistake_rate: Final = script.mistakes
        self._situation_readings: Final = Readings([name in used for name in names])
        self._action_readings: Final = Readings([name in used for name in names])
        self._preferences: Final = vec[Rule](
            [Rule(alternatives_of(preference), features) for preference in script.prefer]
        )
        self._lists: Final = Lists(script, features)
        self._later_preferences: Final = vec[Rule](
            [Rule(alternatives_of(preference), features) for preference in script.then_prefer]
        )
        self._later_ranks = vec[i64]()
        scaled = dict.fromkeys(term.split(TIMES)[0] for term in script.weights if TIMES in term)
        self._scaled_weights: Final = vec[ScaledWeight](
            [ScaledWeight(name, script, names) for name in scaled]
        )
        for feature, name in enumerate(names):
            self._action_readings.set_weight(feature, weights.get(name, 0.0), name in used)
        self.preference_ranks = vec[i64]()
        self.action_values = vec[float]()
        self.best_rank: i64 = 0

    def can_start_again(self) -> bool:
        """Return True, as it remembers nothing, unless a net is sure to ask what it knows."""
        return self._net is None

    def choose(self, view: View) -> int:
        """Return the best action in `view`, or a random one as often as `mistakes` says."""
        if self._mistake_rate > 0.0 and view.chance.fraction() < self._mistake_rate:
            return view.legal.at(view.chance.below(view.legal.size))
        return self.best_action(view)

    def best_action(self, view: View) -> i64:
        """Return the script's best action in `view`, with ties broken at random."""
        self._evaluate(view, self._is_only_lists)
        if self._is_only_lists and self.best_rank == self._last_rank():
            self._evaluate(view, False)
        return view.legal.at(self._best_index(view, NO_INDICES))

    def top_indices(self, view: View, count: i64) -> vec[i64]:
        """Return the indices in `view.legal` of up to `count` actions, with the best first.

        Actions that the preferences rule out are never among them.
        """
        self.evaluate(view)
        indices = vec[i64]()
        while len(indices) < count:
            index = self._best_index(view, indices)
            if index < 0:
                break
            indices = append(indices, index)
        return indices

    def _best_index(self, view: View, excluded: vec[i64]) -> i64:
        """Return the index of the best action whose index is not `excluded`, or -1 for none."""
        best = Best(view.chance)
        for index in range(view.legal.size):
            if self.preference_ranks[index] == self.best_rank and index not in excluded:
                best.consider(index, self.action_values[index])
        return best.item

    def evaluate(self, view: View) -> None:
        """Set `action_values`, `preference_ranks` and `best_rank` for the actions in `view`."""
        self._evaluate(view, False)

    def _evaluate(self, view: View, only_listed: bool) -> None:
        """With `only_listed`, what the lists leave out gets its rank, but no value."""
        legal = view.legal
        while len(self.preference_ranks) < legal.size:
            self.preference_ranks = append(self.preference_ranks, 0)
            self.action_values = append(self.action_values, 0.0)
            self._later_ranks = append(self._later_ranks, 0)
        if self.is_empty and len(self._preferences) == 0:  # every value and rank stays 0
            return
        self._situation_readings.clear()
        view.look(self._situation_readings)
        self._scale_weights()
        has_later = len(self._later_preferences) > 0
        has_ranks = len(self._preferences) > 0 or not self._lists.is_empty or has_later
        self.best_rank = self._last_rank() if has_ranks else i64(0)
        for index in range(legal.size):
            if only_listed and self._lists.leave_out(view, legal.at(index)):
                self.preference_ranks[index] = self._last_rank()
                continue
            self._action_readings.clear()
            view.appraise(legal.at(index), self._action_readings)
            self.action_values[index] = self._action_readings.merit
            if has_ranks:  # otherwise every rank stays 0
                rank = self._rank_of(view, legal.at(index))
                self.preference_ranks[index] = rank
                self.best_rank = min(self.best_rank, rank)
                if has_later:
                    self._later_ranks[index] = self._first_met(self._later_preferences)
        if self._net is not None:
            self._add_preferences(self._net, view)
        if len(self._lists.others) > 0:
            self._rank_others(legal.size)
        if has_later:
            self._apply_later_preferences(legal.size)

    def _add_preferences(self, net: Evaluator, view: View) -> None:
        """A net that mixes counts the action that it draws as its favourite."""
        net.evaluate(view)
        for index in range(view.legal.size):
            self.action_values[index] += net.preference(index)
        if net.mixes:
            drawn, best = net.chosen_index(view), net.best_index(view)
            self.action_values[drawn] += net.preference(best) - net.preference(drawn) + DRAWN_LEAD

    def _rank_others(self, actions: i64) -> None:
        """Let `OTHERS` hold only for what the bot would choose if its lists wanted nothing."""
        ranks, values, later = self.preference_ranks, self.action_values, self._later_ranks
        last = self._last_rank()
        own: i64 = -1
        for index in range(actions):
            if ranks[index] < last and (
                own < 0
                or later[index] < later[own]
                or (later[index] == later[own] and values[index] > values[own])
            ):
                own = index
        self.best_rank = last
        for index in range(actions):
            place = ranks[index] - len(self._preferences) - 1
            if place in self._lists.others and (
                later[index] != later[own] or values[index] != values[own]
            ):
                ranks[index] = last - 1
            self.best_rank = min(self.best_rank, ranks[index])

    def _apply_later_preferences(self, actions: i64) -> None:
        ranks, later = self.preference_ranks, self._later_ranks
        first: i64 = len(self._later_preferences)
        for index in range(actions):
            if ranks[index] == self.best_rank:
                first = min(first, later[index])
        for index in range(actions):
            if ranks[index] == self.best_rank and later[index] > first:
                ranks[index] = self._last_rank() + 1

    def _first_met(self, preferences: vec[Rule]) -> i64:
        """Return the first of `preferences` that the last action meets, or else their number."""
        rank: i64 = 0
        for preference in preferences:
            if preference.holds(self._situation_readings, self._action_readings):
                break
            rank += 1
        return rank

    def _last_rank(self) -> i64:
        return len(self._preferences) + self._lists.size + 2

    def _scale_weights(self) -> None:
        """Multiply the situation into the weights once, as it is the same for every action."""
        for scaled in self._scaled_weights:
            weight = scaled.weight_in(self._situation_readings)
            self._action_readings.set_weight(
                scaled.feature, weight, weight != 0.0 or scaled.in_a_condition
            )

    def _rank_of(self, view: View, action: i64) -> i64:
        situation, readings, lists = self._situation_readings, self._action_readings, self._lists
        rank = self._first_met(self._preferences)
        if rank < len(self._preferences) or lists.is_empty:
            return rank
        place = lists.place_of(view, action, situation, readings)
        if place != NO_LIST:
            return rank + 1 + place if place < lists.size else self._last_rank()
        is_usual = self._usual_choice >= 0 and readings.get(self._usual_choice) > 0.0
        return rank if is_usual else rank + 1 + lists.size
