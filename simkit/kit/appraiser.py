"""Computing the features of a game that is made with the kit."""

from collections.abc import Iterable
from typing import Any, Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from simkit.engine.chance import Chance
from simkit.engine.features import Appraiser, Readings
from simkit.engine.log import NOBODY
from simkit.engine.sample import Sample
from simkit.engine.state import State
from simkit.errors import GameMistake
from simkit.kit.action_codes import argument_count, is_done
from simkit.kit.components import Setup
from simkit.kit.copies import Copy
from simkit.kit.feature_names import IS_OWN, IS_SEAT, NO_FEATURE, FeatureNames
from simkit.kit.standard.advice import usual_choice
from simkit.kit.standard.rulebook import Rulebook
from simkit.kit.table import MOST_REDEALS, Table, may_be_impossible
from simkit.kit.table_class import Method
from simkit.kit.zones import Zone


@final
class NamedFeature:
    """The number of a `feature`, with the `name` of the counter, zone or column that it reads."""

    def __init__(self, name: str, feature: i64) -> None:
        self.name: Final = name
        self.feature: Final = feature


@final
class Span:
    """The range of numbers in which some `features` lie, to tell at once that none is wanted."""

    def __init__(self, *features: Iterable[int]) -> None:
        numbers = [each for group in features for each in group if each != NO_FEATURE]
        self._first: Final[i64] = min(numbers, default=0)
        self._last: Final[i64] = max(numbers, default=-1)

    def is_wanted(self, out: Readings) -> bool:
        """Return whether `out` wants any feature of the range."""
        return out.wants_any(self._first, self._last)


@final
class TableAppraiser(Appraiser):
    """Computes the features that `FeatureNames` declares.

    Whatever could depend on a secret is measured on a *guess*: a copy of the table in which all
    that the seat cannot see has been dealt again. A guess is made only if a script needs it.

    Args:
        names: The number of each feature.
        setup: The game's cards and action codes.
    """

    def __init__(self, names: FeatureNames, setup: Setup) -> None:
        self._setup: Final = setup
        self._moves: Final = vec[i64](names.moves)
        self._arguments: Final = vec[vec[i64]]([vec[i64](each) for each in names.arguments])
        self._points_gained: Final[i64] = names.points_gained
        self._wins: Final[i64] = names.wins
        self._counters_gained: Final = _named(names.counters_gained)
        self._card_owned: Final[i64] = names.card_owned
        self._columns: Final = _named(names.columns)
        self._cards: Final = _by_card(names.cards, setup)
        self._turn: Final[i64] = names.turn
        self._score: Final[i64] = names.score
        self._counters: Final = _named(names.counters)
        self._zone_sizes: Final = _named(names.zone_sizes)
        self._lead: Final[i64] = names.lead
        self._cards_owned: Final[i64] = names.cards_owned
        self._totals: Final = _named(names.totals)
        self._copies_of: Final = _by_card(names.copies_owned, setup)
        self._copies_left: Final = _by_card(names.copies_left, setup)
        self._markets: Final = names.markets
        self._targets: Final = names.targets
        self._sides: Final = _named(names.sides)
        self._rival_sides: Final = _named(names.rival_sides)
        self._usual_choice: Final[i64] = names.usual_choice
        self._usual: Final = _named(names.usual)
        self._words: Final = names.words
        self._words_by_action: Final[dict[int, list[int]]] = {}
        self._own: Final[list[tuple[int, Method]]] = list(
            zip(names.own, setup.declared.features, strict=True)
        )
        self._of_own: Final = Span(names.own)
        self._of_arguments: Final = Span(*names.arguments)
        self._of_result: Final = Span(
            [names.points_gained, names.wins], names.counters_gained.values()
        )
        self._of_columns: Final = Span(names.columns.values())
        self._of_words: Final = Span(names.words.values())
        self._of_targets: Final = Span([each[2] for move in names.targets for each in move])
        self._of_usual: Final = Span(names.usual.values())
        self._of_parts: Final = Span(names.counters.values(), names.zone_sizes.values())
        self._of_cards: Final = Span(
            [names.cards_owned],
            names.totals.values(),
            names.copies_owned.values(),
            names.copies_left.values(),
        )
        self._of_sides: Final = Span(names.sides.values(), names.rival_sides.values())
        self._table: Table | None = None
        self._guess: Table | None = None
        self._owned: vec[i64] | None = None

    def look(self, state: State, out: Readings) -> None:
        """Take in the decision in `state`, and write the features of its situation to `out`."""
        table = cast(Table, state.unchecked if isinstance(state, Sample) else state)
        self._table, self._guess, self._owned = table, None, None
        seat = state.seat
        if _wanted(out, self._turn):
            out.count(self._turn, state.turn)
        if _wanted(out, self._score):
            out.count(self._score, self._guessed_table().score(seat))
        if self._of_parts.is_wanted(out):
            self._look_at_parts(table, out)
        if _wanted(out, self._lead):
            out.put(self._lead, float(self._guessed_table().lead(seat)))
        if self._of_cards.is_wanted(out):
            self._look_at_cards(table, out)
        if self._of_sides.is_wanted(out):
            self._look_at_sides(table, out)
        if self._of_own.is_wanted(out):
            for feature, method in self._own:
                if _wanted(out, feature) and not method.parameters:
                    out.put(feature, self._call_feature(method, []))

    def appraise(self, action: i64, out: Readings) -> None:
        """Write to `out` the features of the legal `action` of the decision last looked at."""
        codes = self._setup.codes
        move = codes.move_of(action)
        if is_done(action):
            return
        if _wanted(out, self._moves[move]):
            out.flag(self._moves[move])
        if _wanted(out, self._usual_choice):
            out.put(self._usual_choice, usual_choice(self._real_table(), action))
        if self._of_arguments.is_wanted(out):
            self._appraise_arguments(action, move, out)
        if self._of_words.is_wanted(out):
            for word in self._words_of(action):
                if _wanted(out, word):
                    out.flag(word)
        card = codes.first_card_of(action)
        if card >= 0:
            self._appraise_card(card, out)
        if self._of_targets.is_wanted(out):
            for position, quality, of_target in self._targets[move]:
                if _wanted(out, of_target) and position < argument_count(action):
                    out.put(of_target, self._quality_of(action, position, quality))
        if self._of_result.is_wanted(out):
            self._appraise_result(action, out)
        if self._of_own.is_wanted(out):
            self._appraise_own(action, move, out)

    def _appraise_arguments(self, action: i64, move: i64, out: Readings) -> None:
        for position in range(argument_count(action)):
            of_argument = self._arguments[move][position]
            if _wanted(out, of_argument):
                argument = self._setup.codes.argument_of(action, position)
                if isinstance(argument, int):
                    out.count(of_argument, argument)

    def _appraise_own(self, action: i64, move: i64, out: Readings) -> None:
        codes = self._setup.codes
        for feature, method in self._own:
            if _wanted(out, feature) and method.parameters and self._has_method(action):
                arguments = codes.arguments_of(action, self._guessed_table()._components.zones)
                by_name = dict(zip(self._setup.declared.moves[move].parameters, arguments))  # noqa: B905
                if set(method.parameters) <= by_name.keys():
                    values = [by_name[name] for name in method.parameters]
                    out.put(feature, self._call_feature(method, values))

    def _has_method(self, action: i64) -> bool:
        """An answer to an effect has none, and may name another kind of thing than a move does."""
        codes = self._setup.codes
        move = self._setup.declared.moves[codes.move_of(action)]
        return bool(move.location) or (move.parameters[0] == "card" and argument_count(action) > 0)

    def _look_at_parts(self, table: Table, out: Readings) -> None:
        for counter in self._counters:
            if _wanted(out, counter.feature):
                out.put(counter.feature, float(_own_part(table, counter.name, table.seat)))
        for zone in self._zone_sizes:
            if _wanted(out, zone.feature):
                out.count(zone.feature, len(_own_part(table, zone.name, table.seat)))

    def _look_at_cards(self, table: Table, out: Readings) -> None:
        """Count the cards that the seat has, and those that are left in the markets."""
        rows = self._setup.sheet.rows
        for card in range(len(self._cards)):
            if _wanted(out, self._copies_of[card]):
                out.count(self._copies_of[card], self._copies_owned()[card])
            if _wanted(out, self._copies_left[card]):
                left: i64 = 0
                for name in self._markets:
                    market: Zone = table._components.attributes[name]
                    left += market.stack.count(card)
                out.count(self._copies_left[card], left)
        if _wanted(out, self._cards_owned):
            out.count(self._cards_owned, sum(list(self._copies_owned())))
        for column in self._totals:
            if _wanted(out, column.feature):
                total = 0.0
                for card in range(len(self._cards)):
                    if (copies := self._copies_owned()[card]) > 0:
                        total += float(copies) * float(getattr(rows[card], column.name))
                out.put(column.feature, total)

    def _look_at_sides(self, table: Table, out: Readings) -> None:
        others: list[str] = [side.name for side in table._components.opening.sides]
        own = others.pop(table.seat) if table.seat < len(others) else ""
        for side in self._sides:
            if _wanted(out, side.feature):
                out.put(side.feature, float(side.name == own))
        for side in self._rival_sides:
            if _wanted(out, side.feature):
                out.put(side.feature, float(side.name in others))

    def _words_of(self, action: i64) -> list[int]:
        """Return the features of the words among the arguments of `action`, and on its card."""
        features = self._words_by_action.get(action)
        if features is None:
            codes = self._setup.codes
            cells, card = codes.arguments_of(action), codes.first_card_of(action)
            if card >= 0:
                cells += [cell for column, cell in self._setup.sheet.rows[card] if column != "name"]
            words = dict.fromkeys([cell for cell in cells if isinstance(cell, str)])
            features = [self._words[word] for word in words if word in self._words]
            self._words_by_action[action] = features
        return features

    def _quality_of(self, action: i64, position: i64, quality: str) -> float:
        """Return a `quality` of the seat or copy that is the argument of `action` at `position`."""
        table = self._real_table()
        target = self._setup.codes.argument_of(action, position, table._components.zones)
        is_seat = type(target) is int
        if quality == IS_SEAT:
            return float(is_seat)
        if quality == IS_OWN:
            owner = target if is_seat else target.owner if type(target) is Copy else NOBODY
            guess = self._guessed_table()  # teams may be a secret
            return float(owner != NOBODY and guess.team_of(owner) == guess.team_of(table.seat))
        if not is_seat:
            return float(getattr(target, quality, 0))
        if quality == "score":
            return float(self._guessed_table().score(target))
        return (
            float(getattr(table, quality)[target]) if quality in self._setup.seat_counters else 0.0
        )

    def _appraise_card(self, card: i64, out: Readings) -> None:
        if _wanted(out, self._cards[card]):
            out.flag(self._cards[card])
        if self._of_columns.is_wanted(out):
            row = self._setup.sheet.rows[card]
            for column in self._columns:
                if _wanted(out, column.feature):
                    out.put(column.feature, float(getattr(row, column.name)))
        if _wanted(out, self._card_owned):
            out.count(self._card_owned, self._copies_owned()[card])
        if self._of_usual.is_wanted(out):
            rules: Rulebook = self._setup.rulebook
            for usual in self._usual:
                if _wanted(out, usual.feature):
                    out.put(usual.feature, rules.usual[usual.name][card])

    def _appraise_result(self, action: i64, out: Readings) -> None:
        """Make the move on a guess, and measure what it changes."""
        before = self._guessed_table()
        seat = before.seat
        after = before.copy()
        after.make_move(action)
        if _wanted(out, self._points_gained):
            out.count(self._points_gained, after.score(seat) - before.score(seat))
        if _wanted(out, self._wins) and after.over:
            out.put(self._wins, after.win_share(seat))
        for counter in self._counters_gained:
            if _wanted(out, counter.feature):
                gain = _own_part(after, counter.name, seat) - _own_part(before, counter.name, seat)
                out.put(counter.feature, float(gain))

    def _call_feature(self, method: Method, arguments: list[Any]) -> float:
        value = _measure(self._guessed_table(), method.name, arguments)
        if not hasattr(value, "__float__"):
            raise GameMistake(
                f"the feature {method.name} must return a number, True or False, not {value!r}",
                method.location,
            )
        return float(value)

    def _real_table(self) -> Table:
        assert self._table is not None
        return self._table

    def _guessed_table(self) -> Table:
        if self._guess is None:
            table = self._real_table()
            self._guess = table.copy()
            # The stream depends on nothing secret, and is not the same at every decision.
            self._guess.redeal(table.seat, Chance(u64(table.turn)).fork(table.seat))
        return self._guess

    def _copies_owned(self) -> vec[i64]:
        """Return how many copies of each card the seat knows that it has."""
        if self._owned is None:
            table = self._real_table()
            self._owned = table._components.known_copies(table.seat)
        return self._owned


def _measure(guess: Table, feature: str, arguments: list[Any]) -> Any:
    """Call an author's `feature` on `guess`, which is dealt again while it proves impossible."""
    for _redeal in range(MOST_REDEALS):
        try:
            return getattr(guess, feature)(*arguments)
        except Exception as error:
            if not may_be_impossible(guess, error):
                raise
        guess.redeal(guess.seat, guess.chance.split())
    return getattr(guess, feature)(*arguments)


def _named(features: dict[str, int]) -> vec[NamedFeature]:
    return vec[NamedFeature]([NamedFeature(name, feature) for name, feature in features.items()])


def _by_card(features: dict[str, int], setup: Setup) -> vec[i64]:
    return vec[i64]([features.get(name, NO_FEATURE) for name in setup.sheet.names])


def _wanted(out: Readings, feature: i64) -> bool:
    return feature >= 0 and out.wants(feature)  # only `NO_FEATURE` is below 0


def _own_part(table: Table, name: str, seat: i64) -> Any:
    part = getattr(table, name)
    return part[seat] if isinstance(part, (list, tuple)) else part
