"""What is worth saying in a script for one game, as far as a few games of its base bot show."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import fsum, sqrt
from statistics import fmean, quantiles
from typing import NamedTuple

from simkit.bots.script import ANY, OTHERS, OWNED, USUAL_CHOICE, Bounds, Conditions, ListEntry
from simkit.bots.scripted import names_in
from simkit.discovery.habits import Decision, Habits, Option
from simkit.engine.game import Game
from simkit.errors import BadInput
from simkit.names import normalize_name
from simkit.plan.script_lists import moves_met, read_entry

POINTS = ("points_gained", "points", "card_points")  # features by which a move is seen to score
TURNS = ("turn", "round")
CARDS_OWNED = "cards_owned"
MOST_WORDS = 12  # a move with more arguments than this has places or amounts, which lists leave be
MOST_CLOCKS = 4
LEAST_CLOCK_CORRELATION = 0.6
RUN_OUT = 0.2  # the share of its start to which a number falls, if it runs out
FIRM = 0.9  # the share of its chances that a bot takes, if it has a rule to
MOST_FIRM = 4
OFTEN_NEW = 0.4
PARTS = 10  # a feature's thresholds cut its values into so many


class Gauge(NamedTuple):
    """A feature of the situation that a condition can test.

    Attributes:
        feature: Its name.
        thresholds: Some values that it takes, from the lowest up.
        trend: How it goes with the game's progress, as a correlation.
    """

    feature: str
    thresholds: list[float]
    trend: float

    def condition(self, threshold: float, is_at_least: bool) -> Conditions:
        """Return the condition that it is at most the `threshold`, unless it `is_at_least` that."""
        bounds = Bounds(at_least=threshold) if is_at_least else Bounds(at_most=threshold)
        return {self.feature: bounds}

    def late_from(self, threshold: float) -> Conditions:
        """Return the condition that the game has gone on until it has reached the `threshold`."""
        return self.condition(threshold, self.trend > 0)

    def lateness_of(self, threshold: float) -> float:
        """Return where the `threshold` lies from its first usual value, 0, to its last, 1."""
        first, last = self._ends
        return (threshold - first) / (last - first)

    def threshold_at(self, lateness: float) -> float | None:
        """Return the threshold with about this `lateness`, or None if that is its first value."""
        first, last = self._ends
        is_whole = all(each.is_integer() for each in self.thresholds)
        threshold = round(first + lateness * (last - first), 0 if is_whole else 2) + 0.0
        return threshold if self.lateness_of(threshold) > 0 else None

    @property
    def _ends(self) -> tuple[float, float]:
        least, most = self.thresholds[0], self.thresholds[-1]
        return (least, most) if self.trend > 0 else (most, least)


class Survey:
    """What the `usual` habits of a base bot, and those of a more `varied` one, show of a `game`.

    Attributes:
        usual: The base's habits.
        options: Every option that a list can have, with the share of decisions that offer it.
        moves: The moves, with those first that the base makes when it could make others.
        rival_moves: For each move, those that can be legal along with it.
        owned: The copies of each card that a player starts with, where that can be seen.
        firm: For each move, the names that the base always makes it with if it can, in order.
        taken_by: For each card, the move by which a player first comes to it. In a game whose
            moves have no cards, it is for each word.
        gaining_moves: Those moves, and any others that often name a card that the player lacks.
        used_by: For a card that is then used by another move, that move.
        scoring: The options that score points.
        gauges: The features of the situation that vary.
        clocks: Those of them that best tell how late the game is.
        turns: The one that counts the turns, if there is one.
        scoring_clocks: That and the best clock, by which a player may turn to scoring.
        gains_cards: Whether a player owns more and more cards as the game goes on.
        prices: The price of each card that can be taken.
        ranges: For each feature of an action, how far it usually differs within a decision.
        can_count: Whether an entry can say "up to".
        has_usual_choices: Whether the game itself advises on when to use a card.
    """

    def __init__(self, game: Game, usual: Habits, varied: Habits) -> None:
        features = game.features.names()
        self.usual = usual
        self.has_usual_choices = USUAL_CHOICE in features
        offered = usual.offered + varied.offered
        decisions = usual.decisions + varied.decisions
        self.options = {
            option: offered[option] / offered[option._replace(name=ANY)]
            for option in _listable(game, sorted(offered))
        }
        moves = list(dict.fromkeys(option.move for option in self.options))
        self.moves = [each.move for each in _by_precedence(usual, [Option(m, ANY) for m in moves])]
        self.rival_moves = {
            move: {
                it.move
                for each in decisions
                if Option(move, ANY) in each.offered
                for it in each.offered
            }
            for move in moves
        }
        self.can_count = _counts_copies(features, decisions)
        self.owned = _owned_from_the_start(features, decisions)
        self.firm = {move: self._firm_names(move) for move in moves}
        self.taken_by, self.used_by = self._moves_of_names(decisions)
        cards = {card.name for card in game.cards()}
        if cards & self.taken_by.keys():
            self.taken_by = {name: move for name, move in self.taken_by.items() if name in cards}
        self.gaining_moves = {*self.taken_by.values()}
        if self.can_count:
            self.gaining_moves |= _moves_with_new_cards(features, decisions, cards) & {*moves}
        self.scoring = [each for each in _scoring(features, decisions) if each in self.options]
        self.gauges = _gauges(game, usual.decisions)
        clocks = [each for each in self.gauges if abs(each.trend) >= LEAST_CLOCK_CORRELATION]
        self.clocks = sorted(clocks, key=_how_good_a_clock)[:MOST_CLOCKS]
        self.turns = next((each for each in clocks if each.feature in TURNS), None)
        self.scoring_clocks = [each for each in clocks if each in (*self.clocks[:1], self.turns)]
        self.gains_cards = self.can_count and _owns_more_and_more(features, usual.decisions)
        self.prices = {it.name: it.price for it in game.cards() if it.name in self.taken_by}
        self.ranges = feature_ranges(game, decisions)

    @property
    def usual_way_to_take(self) -> str:
        """The move by which the most cards are taken."""
        [(move, _)] = Counter(self.taken_by.values()).most_common(1)
        return move

    def are_offered_alike(self, names: Iterable[str]) -> bool:
        """Return whether the cards with these `names` can all be taken equally often."""
        return len({self.options[Option(self.taken_by[name], name)] for name in names}) == 1

    def _firm_names(self, move: str) -> list[str]:
        named = [each for each in self.options if each.move == move and each.name != ANY]
        made = Habits(
            decisions=[each for each in self.usual.decisions if each.chosen[0].move == move]
        )
        return [each.name for each in _by_precedence(made, named, FIRM, MOST_FIRM)]

    def _moves_of_names(
        self, decisions: Sequence[Decision]
    ) -> tuple[dict[str, str], dict[str, str]]:
        """The moves are judged as a whole, as a rare card is seen too seldom."""
        moves_of = defaultdict(list)
        for move, name in (each for each in self.options if each.name != ANY):
            moves_of[name].append(move)
        offers = Counter(it.move for it in _first_in_game(decisions, lambda each: each.offered))
        taken_by = {name: max(moves, key=offers.__getitem__) for name, moves in moves_of.items()}

        def uses(decision: Decision) -> list[Option]:
            return [each for each in decision.chosen if each.move != taken_by.get(each.name)]

        first_uses = Counter(each.move for each in _first_in_game(decisions, uses))
        used_by = {}
        for name, moves in moves_of.items():
            if later := [move for move in moves if move != taken_by[name] and first_uses[move]]:
                used_by[name] = max(later, key=first_uses.__getitem__)
        return taken_by, used_by


def _listable(game: Game, options: Sequence[Option]) -> list[Option]:
    """Return those of `options` that a script's file for `game` can name."""
    met = list(moves_met(game))
    moves = {move.action for move in met} | set(game.features.names())
    cards = {card.name for card in game.cards()}
    names = {ANY, *map(normalize_name, cards), *(name for move in met for name in names_in(move))}
    words = Counter(each.move for each in options if each.name not in cards)

    def can_be_written(name: str) -> bool:
        entry = ListEntry(name=name)
        try:
            return name != OTHERS and read_entry(type(game), str(entry)) == entry
        except BadInput:
            return False

    return [
        Option(move, name)
        for move, name in options
        if move in moves and move.isidentifier() and move.islower()
        if name in (ANY, *cards) or words[move] <= MOST_WORDS
        if normalize_name(name) in names and can_be_written(name)
    ]


def _by_precedence(
    habits: Habits, options: Sequence[Option], least_share: float = 0, most: int | None = None
) -> list[Option]:
    """Order `options` as a list that would best explain the decisions in `habits`.

    It ends at the `most` entries, or before one that is taken less than `least_share` of the time.
    """
    left, decisions, ordered = list(options), habits.decisions, list[Option]()
    while left and len(ordered) != most:
        offered = Counter(option for each in decisions for option in each.offered)
        chosen = Counter(option for each in decisions for option in each.chosen)
        shares = {option: chosen[option] / (offered[option] + 1) for option in left}
        best = max(left, key=shares.__getitem__)
        if shares[best] < least_share:
            break
        ordered.append(best)
        left.remove(best)
        decisions = [each for each in decisions if best not in each.chosen]
    return ordered


def _first_in_game(
    decisions: Sequence[Decision], options_in: Callable[[Decision], Sequence[Option]]
) -> Iterable[Option]:
    """Yield those `options_in` the `decisions` whose names come up for the first time in a game."""
    seen = {ANY}
    for decision in decisions:
        if decision.progress == 0:
            seen = {ANY}
        options = options_in(decision)
        yield from (option for option in options if option.name not in seen)
        seen.update(option.name for option in options)


def _scoring(features: list[str], decisions: Sequence[Decision]) -> list[Option]:
    """What scores only now and then, as any card may by filling a set, does not count."""
    numbers = [features.index(name) for name in POINTS if name in features]
    balance: Counter[Option] = Counter()
    for option, values in (action for decision in decisions for action in decision.actions):
        balance[option] += 1 if any(values[at] > 0 for at in numbers) else -1
    return sorted(+balance)


def _counts_copies(features: list[str], decisions: Sequence[Decision]) -> bool:
    actions = (action for decision in decisions for action in decision.actions)
    return OWNED in features and any(values[features.index(OWNED)] for _, values in actions)


def _moves_with_new_cards(
    features: list[str], decisions: Sequence[Decision], cards: set[str]
) -> set[str]:
    is_new = defaultdict(list)
    for option, values in (action for decision in decisions for action in decision.actions):
        if option.name in cards:
            is_new[option.move].append(not values[features.index(OWNED)])
    return {move for move, each in is_new.items() if fmean(each) >= OFTEN_NEW}


def _owns_more_and_more(features: list[str], decisions: Sequence[Decision]) -> bool:
    if CARDS_OWNED not in features or not decisions:
        return False
    owned = [each.situation[features.index(CARDS_OWNED)] for each in decisions]
    return _correlation(owned, [each.progress for each in decisions]) >= LEAST_CLOCK_CORRELATION


def _owned_from_the_start(features: list[str], decisions: Sequence[Decision]) -> Counter[str]:
    if OWNED not in features:
        return Counter()
    number = features.index(OWNED)
    actions = (
        action for decision in decisions if decision.progress == 0 for action in decision.actions
    )
    return Counter({option.name: int(values[number]) for option, values in actions})


def _gauges(game: Game, decisions: Sequence[Decision]) -> list[Gauge]:
    gauges: list[Gauge] = []
    progress = [each.progress for each in decisions]
    for number, feature in enumerate(game.features.declared):
        values = [each.situation[number] for each in decisions]
        if not feature.of_action and len(set(values)) > 1 and feature.name.isidentifier():
            cuts = [min(values), *quantiles(values, n=PARTS, method="inclusive"), max(values)]
            is_whole = all(value == round(value) for value in values)
            thresholds = sorted({float(round(cut, 0 if is_whole else 2)) for cut in cuts})
            trend = _correlation(values, progress)
            is_new = all(abs(trend) != abs(each.trend) for each in gauges)
            if is_new and len(thresholds) > 1 and max(map(abs, thresholds)) < 1e9:
                gauges.append(Gauge(feature.name, thresholds, trend))
    return gauges


def _correlation(xs: Sequence[float], ys: Sequence[float]) -> float:
    """Unlike numpy's, this is the same on every machine and in every version of Python."""
    mean_x, mean_y = fmean(xs), fmean(ys)
    xs, ys = [x - mean_x for x in xs], [y - mean_y for y in ys]
    spread = sqrt(fsum(x * x for x in xs) * fsum(y * y for y in ys))
    return round(fsum(x * y for x, y in zip(xs, ys, strict=True)) / (spread or 1), 6)


def _how_good_a_clock(gauge: Gauge) -> tuple[bool, bool, float]:
    """What runs out tells when the game will end, whichever strategies are played."""
    runs_out = gauge.trend < 0 and gauge.thresholds[0] <= RUN_OUT * gauge.thresholds[-1]
    return not runs_out, gauge.feature not in TURNS, -abs(gauge.trend)


def feature_ranges(game: Game, decisions: Sequence[Decision]) -> dict[str, float]:
    """Return how far each feature of an action in `game` differs, in `decisions` where it does.

    A feature that says only which card it is has no place here, as lists say that.
    """
    cards = {normalize_name(f"is_{card.name}") for card in game.cards()}
    ranges = {}
    for number, feature in enumerate(game.features.declared):
        if feature.of_action and normalize_name(feature.name) not in cards:
            columns = ([values[number] for _, values in each.actions] for each in decisions)
            if spans := [span for column in columns if (span := max(column) - min(column))]:
                ranges[feature.name] = fmean(spans)
    return ranges
