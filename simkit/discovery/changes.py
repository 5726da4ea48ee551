"""The small changes by which the search gets from one script to the next."""

from collections.abc import Sequence
from typing import TypeVar

from simkit.bots.script import ANY, OTHERS, TIMES, Bounds, Conditions, ListEntry, Script
from simkit.discovery.habits import Habits, Option
from simkit.discovery.lines import LEFT_TO_BASE, Line, Lists, lines_of, without
from simkit.discovery.survey import Gauge, Survey
from simkit.engine.chance import Chance

T = TypeVar("T")

LIMITS = (1, 1, 1, 2, 2, 3, None, None)
FACTORS = (0.0, 0.3, 0.5, 0.7, 1.4, 2.0, 3.0)  # by which a weight is changed
STEPS = (0.5, 1.0, 1.0, 2.0, 2.0, 4.0, 8.0)  # for a weight, in the usual gaps between two actions


class NothingToChange(Exception):
    """The script has nothing that this kind of change applies to."""


def pick(chance: Chance, items: Sequence[T], odds: Sequence[float] = ()) -> T:
    """Return one of `items` by `chance`, each as likely unless they have `odds`."""
    if not items:
        raise NothingToChange
    if not odds:
        return items[chance.below(len(items))]
    left = chance.fraction() * sum(round(1000 * each) for each in odds)
    for item, each in zip(items, odds, strict=True):
        left -= round(1000 * each)
        if left < 0:
            return item
    return items[-1]


class Draft:
    """A copy of a `script` that is being changed, in the game of a `survey`.

    Args:
        script: The script.
        base: The script that it lies over.
        survey: What can be said in the game.
    """

    def __init__(self, script: Script, base: Script, survey: Survey) -> None:
        self._script, self._base, self._survey = script, base, survey
        self.lists: Lists = {move: [*entries] for move, entries in script.lists.items()}
        self.weights = dict(script.weights)

    @property
    def script(self) -> Script:
        """The script as it is now."""
        return self._script.but(lists=self.lists, weights=self.weights)

    def list_for(self, move: str, with_firm: bool = False) -> list[ListEntry]:
        """Return the list for `move`. A new one leaves all to the base, in the base's order.

        If asked `with_firm`, it begins with the names that the base always takes.
        """
        if move not in self.lists:
            order = self._survey.moves
            earlier = [
                it for it in order[: order.index(move)] if it in self._survey.rival_moves[move]
            ]
            earlier = [] if self._base.lists else earlier
            lists = {each: [LEFT_TO_BASE] for each in [*earlier, move]} | self.lists
            ranked = sorted(lists, key=lambda each: order.index(each) if each in order else -1)
            self.lists = {each: lists[each] for each in (lists if self._base.lists else ranked)}
        entries = self.lists[move]
        if with_firm and entries == [LEFT_TO_BASE]:
            entries[:0] = [ListEntry(name=name) for name in self._survey.firm[move]]
        return entries

    def natural_place(self, option: Option) -> int:
        """Return the place for `option` after all that is offered less often, and so is dearer."""
        entries, shares = self.list_for(option.move), self._survey.options
        rarer = [
            place
            for place, entry in enumerate(entries, 1)
            if entry.name != OTHERS
            and shares.get(Option(option.move, entry.name), 1) < shares[option]
        ]
        return max(rarer, default=0)

    def go_for(self, name: str, most: int | None, is_urgent: bool, with_use: bool = False) -> None:
        """Add an entry to take the card `name`, up to the `most` more than a player starts with.

        One that `is_urgent` goes right after the first entry, and before the base's other moves.
        One `with_use` is also used at once.
        """
        survey = self._survey
        option = Option(survey.taken_by[name], name)
        entries = self.list_for(option.move, with_firm=True)
        wanted = [each for each in entries if each.name != OTHERS]
        # The last entry is what to take when there is nothing better, and would always come first.
        latest = len(wanted) - 1 if most and len(wanted) > 1 else len(wanted)
        place = min(self.natural_place(option), 1 if is_urgent else latest)
        entries.insert(place, ListEntry(name=name, most=most and most + survey.owned[name]))
        if (move := survey.used_by.get(name)) and with_use:
            self.list_for(move).insert(0, ListEntry(name=name))
        self.use_if_left_out(name)
        if is_urgent and not self._base.lists:
            first = [each for each in (move, option.move) if each and each in self.lists]
            self.lists = {each: self.lists[each] for each in [*first, *self.lists]}

    def make_whenever(self, move: str) -> None:
        """Have `move` come before all others, even if its list names nothing that is on offer."""
        entries = [each for each in self.list_for(move) if each.name != OTHERS]
        self.lists = {move: []} | self.lists | {move: [*entries, ListEntry(name=ANY)]}

    def set_weight(self, term: str, weight: float) -> None:
        """Give `term` about this `weight`, rounded so that it is easy to read."""
        self.weights[term] = min(max(float(f"{weight:.2g}"), -1e9), 1e9) + 0.0

    def use_if_left_out(self, name: str) -> None:
        """Put the card `name` on the list for using it, if that list would never use it."""
        entries = self.lists.get(self._survey.used_by.get(name, ""))
        if entries is not None and not {each.name for each in entries} & {name, ANY, OTHERS}:
            entries.insert(0, ListEntry(name=name))


class RandomChange(Draft):
    """A draft that changes itself by `chance`. Each public method makes one kind of change.

    Args:
        script: The script.
        base: The script that it lies over.
        survey: What can be said in the game.
        chance: The source of all its luck.
        habits: How the script, or one like it, plays.
        other: Another script over the same base, to borrow from.
        is_early: Whether its cards are yet to be chosen, so that only the best clock is safe.
        gap: The usual difference between the weighted totals of the base's two best actions.
    """

    # With the odds of each before anything is known of what helps in this game.
    KINDS = {
        "add_move": 1.5,
        "add_answer": 2.0,
        "score_late": 2.0,
        "drop_entry": 1.5,
        "change_limit": 2.0,
        "move_entry": 2.0,
        "add_condition": 1.5,
        "shift_condition": 1.5,
        "change_lists": 0.5,
        "borrow": 3.0,
    }
    CARD_KINDS = {"add_card": 4.0, "add_two_cards": 1.0, "swap_card": 1.0}
    WEIGHT_KINDS = {"scale_weight": 3.0, "shift_weight": 6.0, "time_weight": 1.5, "trade_off": 1.0}

    def __init__(
        self,
        script: Script,
        base: Script,
        survey: Survey,
        chance: Chance,
        habits: Habits,
        other: Script,
        gap: float,
        is_early: bool,
    ) -> None:
        super().__init__(script, base, survey)
        self._chance, self._habits, self._other, self._gap = chance, habits, other, gap
        self._is_early = is_early

    def _pick(self, items: Sequence[T], odds: Sequence[float] = ()) -> T:
        return pick(self._chance, items, odds)

    def _one_in(self, times: int) -> bool:
        return self._chance.below(times) == 0

    def _an_entry(self, needs_condition: bool = False) -> tuple[list[ListEntry], int]:
        return self._pick(
            [
                (entries, place)
                for entries in self.lists.values()
                for place, entry in enumerate(entries)
                if entry.name != OTHERS and (any(entry.when) or not needs_condition)
            ]
        )

    def _a_gauge(self) -> Gauge:
        clocks = self._survey.clocks
        if clocks and self._is_early:
            return clocks[0]
        if clocks and not self._one_in(6):
            return self._pick(clocks, [1 / rank**2 for rank in range(1, len(clocks) + 1)])
        return self._pick(self._survey.gauges)

    def _a_condition(self, is_late: bool, of_any_gauge: bool = False) -> list[Conditions]:
        gauge = self._pick(self._survey.gauges) if of_any_gauge else self._a_gauge()
        is_at_least = is_late == (gauge.trend > 0)
        thresholds = gauge.thresholds[1:] if is_at_least else gauge.thresholds[:-1]
        return [gauge.condition(self._pick(thresholds), is_at_least)]

    def add_card(self) -> None:
        """Go for one more card."""
        survey = self._survey
        most = self._pick(LIMITS) if survey.can_count else None
        with_use = not survey.has_usual_choices and self._one_in(2)
        self.go_for(self._pick([*survey.taken_by]), most, self._one_in(3), with_use)

    def add_two_cards(self) -> None:
        """Go for two more cards, which may pay only together."""
        self.add_card()
        self.add_card()

    def swap_card(self) -> None:
        """Go for one card in place of another."""
        self._take_back(self._pick([it for it in lines_of(self._script, self._base) if it.wanted]))
        self.add_card()

    def _take_back(self, line: Line) -> None:
        script = without(self._script, self._base, [line])
        self.lists, self.weights = script.lists, script.weights

    def add_move(self) -> None:
        """Make one kind of move whenever that is possible, with whatever it can be made."""
        self.make_whenever(self._pick(self._survey.moves))

    def add_answer(self) -> None:
        """Want or avoid something that the script is offered, such as a card to be rid of."""
        offered = [each for each in self._survey.options if self._habits.offered[each]]
        taken_by = self._survey.taken_by  # to go for more of these is another kind of change
        offered = [
            it for it in offered if self._habits.chosen[it] or taken_by.get(it.name) != it.move
        ]
        move = self._pick(list(dict.fromkeys(each.move for each in offered)))
        options = [each for each in offered if each.move == move]
        option = self._pick(options, [self._habits.offered[each] ** 0.5 for each in options])
        avoids = bool(self._habits.chosen[option]) and self._one_in(2)
        is_timed = self._survey.gauges and (option.name == ANY or self._one_in(2))
        when = (
            self._a_condition(self._one_in(2), of_any_gauge=self._one_in(2)) if is_timed else [{}]
        )
        entries = self.list_for(move)
        place = 0 if avoids else self._chance.below(len(entries) or 1)
        entries.insert(place, ListEntry(name=option.name, when=when, avoids=avoids))

    def score_late(self) -> None:
        """Turn to something that scores, once the game is late."""
        taken_by = self._survey.taken_by
        option = self._pick([it for it in self._survey.scoring if taken_by.get(it.name) == it.move])
        entries = self.list_for(option.move, with_firm=True)
        is_first = not entries or entries[0].name == OTHERS
        place = self._pick([0 if is_first else 1, self.natural_place(option)])
        entries.insert(place, ListEntry(name=option.name, when=self._a_condition(is_late=True)))

    def drop_entry(self) -> None:
        """Do without one entry, or with the base's own weight in place of a changed one."""
        if self._one_in(4):
            entries, place = self._an_entry()
            del entries[place]
        else:
            self._take_back(self._pick(lines_of(self._script, self._base)))

    def change_limit(self) -> None:
        """Want more or fewer copies of a card."""
        entries, place = self._an_entry()
        entry = entries[place]
        if entry.avoids or entry.name not in self._survey.taken_by or not self._survey.can_count:
            raise NothingToChange
        most = entry.most
        limits = [most + 1, most + 1, most + 2, most - 1 or 2, None] if most else [1, 2, 3, 4]
        entries[place] = entry.but(most=self._pick(limits))

    def move_entry(self) -> None:
        """Want something sooner or later, or want its first copy sooner."""
        entries, place = self._an_entry()
        entry = entries[place]
        if self._survey.can_count and not entry.avoids and place and self._one_in(3):
            entries.insert(self._chance.below(place), entry.but(most=self._pick([1, 1, 2])))
        else:
            del entries[place]
            last = len(entries) - (LEFT_TO_BASE in entries)
            entries.insert(min(max(place + self._pick([-2, -1, -1, 1, 1, 2]), 0), last), entry)

    def add_condition(self) -> None:
        """Want something only early or only late, or else always."""
        entries, place = self._an_entry()
        is_dropped = any(entries[place].when) and self._one_in(2)
        when = [{}] if is_dropped else self._a_condition(self._one_in(2))
        entries[place] = entries[place].but(when=when)

    def shift_condition(self) -> None:
        """Move the threshold of a condition a little."""
        entries, place = self._an_entry(needs_condition=True)
        conditions, *alternatives = entries[place].when
        gauge = self._pick([each for each in self._survey.gauges if each.feature in conditions])
        bounds = conditions[gauge.feature]
        if not isinstance(bounds, Bounds):
            raise NothingToChange
        [(side, old), *_] = bounds.model_dump(exclude_none=True).items()
        nearest = sorted({*gauge.thresholds} - {old}, key=lambda each: (abs(each - old), each))
        shifted = conditions | {gauge.feature: Bounds(**{side: self._pick(nearest[:3])})}
        entries[place] = entries[place].but(when=[shifted, *alternatives])

    def change_lists(self) -> None:
        """Put one list before others, or change what becomes of all that it does not name."""
        move = self._pick([*self.lists])
        entries = self.lists[move]
        if self._one_in(2):
            order = [each for each in self.lists if each != move]
            order.insert(self._chance.below(len(order) + 1), move)
            self.lists = {each: self.lists[each] for each in order}
        elif LEFT_TO_BASE in entries:
            entries[-1:] = self._pick([[], [ListEntry(name=ANY)]])
        else:
            entries.append(LEFT_TO_BASE)

    def borrow(self) -> None:
        """Take over one line of the other script, or about half of them."""
        lines = lines_of(self._other, self._script)
        lines = [each for each in lines if each in lines_of(self._other, self._base)]
        first, takes_more = self._pick(lines), self._one_in(2)
        for line in [each for each in lines if each == first or (takes_more and self._one_in(2))]:
            if line.entry is None:
                self.weights[line.term] = self._other.weights[line.term]
            elif line.move in self._survey.moves:
                theirs, entries = self._other.lists[line.move], self.list_for(line.move)
                before = {each.name for each in theirs[: theirs.index(line.entry)]}
                places = [place for place, each in enumerate(entries, 1) if each.name in before]
                entries.insert(max(places, default=0), line.entry)

    def scale_weight(self) -> None:
        """Care more or less for something that the script cares for."""
        term = self._pick([term for term, weight in self.weights.items() if weight])
        self.set_weight(term, self.weights[term] * self._pick(FACTORS))

    def shift_weight(self) -> None:
        """Like or dislike a feature more, whether or not the script has cared for it."""
        feature = self._pick([*self._survey.ranges])
        self._shift(feature, self._survey.ranges[feature])

    def time_weight(self) -> None:
        """Have the liking for a feature change as the game goes on."""
        feature, gauge = self._pick([*self._survey.ranges]), self._a_gauge()
        greatest = max(map(abs, gauge.thresholds))
        self._shift(feature + TIMES + gauge.feature, self._survey.ranges[feature] * greatest)

    def trade_off(self) -> None:
        """Like a feature early and dislike it late, or the reverse, which takes two weights."""
        feature, gauge = self._pick([*self._survey.ranges]), self._pick(self._survey.gauges)
        turning_point = self._pick([each for each in gauge.thresholds if each])
        step = self._a_step(self._survey.ranges[feature])
        term = feature + TIMES + gauge.feature
        self.set_weight(feature, self.weights.get(feature, 0.0) + step)
        self.set_weight(term, self.weights.get(term, 0.0) - step / turning_point)

    def _a_step(self, usual_range: float) -> float:
        return self._pick([-1, 1]) * self._pick(STEPS) * self._gap / usual_range

    def _shift(self, term: str, usual_range: float) -> None:
        self.set_weight(term, self.weights.get(term, 0.0) + self._a_step(usual_range))
