"""A script's list of the cards to take, as numbers that can all be adjusted at once.

Each entry has a priority, which falls with every copy that is owned, and a limit on its copies. An
entry for a card that scores may also wait until the game is late enough. Every card that the list
lacks gets an entry too, with a limit of none at first.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from simkit.bots.script import Bounds, ListEntry, Script
from simkit.bots.specs import ScriptSpec
from simkit.discovery.candidates import Candidate
from simkit.discovery.changes import Draft
from simkit.discovery.survey import Gauge, Survey
from simkit.plan.script_files import beneath_lists
from simkit.runner.trials import Entrant

COPIES = (1, 2, 3, 4, 6, None)  # the limits that an entry can have
# These are places among those, counted from 1.
RARELY_TRIED, ABSENT, DOUBTFUL, LEAST_PRESENT, FEW, MANY = -0.6, -0.3, 0.4, 1.0, 2.0, 8.0
DEAREST = 8.0  # the priority of the dearest card, which others have in proportion to their prices
LEAST_GAP = 0.5  # between the priorities of two entries, at first
EARLIEST, HALF_WAY, LATEST = 0.0, 4.0, 8.0  # the ends of a gauge's usual values, and their middle
# How much a limit changes when its number does by 1, and how fast a priority falls.
LIMIT_STEP, FALL_STEP = 0.7, 0.25
NO_FALL, GENTLE_FALL = -1.0, 1.5  # a priority falls by the square of a number that is above 0


class Range(NamedTuple):
    """The `start` of a number, and the `least` and the `most` that it may be."""

    start: float
    least: float
    most: float


@dataclass
class _Wish:
    """An `entry` with its numbers. If it has a `gauge`, its condition is set by `lateness`."""

    entry: ListEntry
    priority: float
    limit: Range
    is_counted: bool
    gauge: Gauge | None = None
    lateness: Range = field(default=Range(EARLIEST, EARLIEST, EARLIEST))
    fall: float = NO_FALL

    def ranges(self) -> list[Range]:
        return [
            Range(self.priority, -1.0, max(1.5 * DEAREST, self.priority + 1)),
            Range(*(each / LIMIT_STEP for each in self.limit)),
            Range(self.fall, 2 * NO_FALL, 6.0),
            self.lateness,
        ]


def _limit(start: float, least: float = RARELY_TRIED, most: float = MANY + 1) -> Range:
    return Range(min(max(start, least), most), least, most)


def _lateness(start: float, least: float = EARLIEST - 1.5) -> Range:
    return Range(max(start, least), least, LATEST + 1)


class Priorities:
    """The list by which a `script` over a `base` takes cards, in the game of a `survey`.

    `as_candidate` makes a candidate of a script over that base. Unless it `adds_cards`, the only
    new cards are those that score.

    Attributes:
        numbers: Four for each entry.
        can_build_up: Whether cards cost something, and some of them are for scoring at the end.
    """

    def __init__(
        self,
        script: Script,
        base: Script,
        survey: Survey,
        as_candidate: Callable[[Script], Candidate],
        adds_cards: bool,
    ) -> None:
        self._base, self._survey, self._as_candidate = base, survey, as_candidate
        self._move = survey.usual_way_to_take
        self._cards = [name for name, move in survey.taken_by.items() if move == self._move]
        self._scoring = [name for move, name in survey.scoring if move == self._move]
        self.can_build_up = bool(self._scoring and survey.turns and any(survey.prices.values()))
        draft = Draft(script, base, survey)
        entries = draft.list_for(self._move, with_firm=True)
        self._script = beneath_lists(script).but(lists=draft.lists)
        self._wishes = self._wishes_of(entries)
        self._wishes += [it for it in self._further_wishes() if adds_cards or not it.is_counted]
        self._most_falls = 1  # so a card has at most two entries, which is enough for plain play
        self._entry = cache(self._new_entry)
        self._limits = self._ranges()
        self.numbers = [each.start for each in self._limits]

    def _ranges(self) -> list[Range]:
        return [each for wish in self._wishes for each in wish.ranges()]

    def _price(self, name: str) -> float:
        prices = self._survey.prices
        return DEAREST * prices.get(name, 0) / (max(prices.values(), default=0) or 1)

    def _wishes_of(self, entries: Sequence[ListEntry]) -> list[_Wish]:
        """Return wishes that give these `entries` in order, with priorities near the prices."""
        wishes, priority = list[_Wish](), 0.0
        for entry in reversed(entries):
            priority = max(self._price(entry.name), priority + LEAST_GAP)
            is_counted = entry.name in self._cards and entry.name not in self._scoring
            is_counted &= not entry.avoids
            copies = (entry.most or 0) - self._survey.owned[entry.name]
            places = (at for at, most in enumerate(COPIES, 1) if most and 0 < copies <= most)
            limit = next(places, MANY) if is_counted else FEW
            wishes.insert(0, self._timed(_Wish(entry, priority, _limit(limit), is_counted)))
        return wishes

    def _timed(self, wish: _Wish) -> _Wish:
        """Let the condition of `wish` be adjusted, if it only waits for the game to get late."""
        entry, survey = wish.entry, self._survey
        if not (any(entry.when) or entry.avoids) and entry.name in self._scoring and survey.turns:
            wish.gauge, wish.lateness = survey.turns, _lateness(EARLIEST)
        for gauge in survey.clocks:
            bounds = entry.when[0].get(gauge.feature)
            if isinstance(bounds, Bounds):
                threshold = bounds.interval()[gauge.trend < 0]
                if abs(threshold) < 1e9 and entry.when == [gauge.late_from(threshold)]:
                    wish.gauge = gauge
                    wish.lateness = _lateness(LATEST * gauge.lateness_of(threshold))
        return wish

    def _further_wishes(self) -> Iterator[_Wish]:
        wishes, survey = self._wishes.copy(), self._survey
        floor = min((each.priority for each in wishes), default=0.0)
        for name in self._cards:
            gauges = [each.gauge for each in wishes if each.entry.name == name]
            entry, priority = ListEntry(name=name), max(self._price(name), LEAST_GAP)
            if not any(survey.prices.values()):
                priority += floor
            if name not in self._scoring and not gauges:
                # A cheap card that is wanted at all is mostly wanted before a dearer one.
                raised = 0.3 * DEAREST + 0.6 * priority if self._price(name) else priority
                yield _Wish(entry, raised, _limit(ABSENT), True)
            for gauge in survey.scoring_clocks if name in self._scoring else ():
                if gauge not in gauges:
                    bonus = 0 if gauge == survey.turns else 2
                    limit, lateness = _limit(LEAST_PRESENT), _lateness(LATEST - 1)
                    yield _Wish(entry, priority + bonus, limit, False, gauge, lateness)

    def build_up(self, kept: Sequence[str]) -> None:
        """For now, score late, and take few copies of the cards that it takes, but for the `kept`.

        Other cards must then make up for them. Small steps from a plain way to play would not lead
        to a plan that needs many cards.
        """
        self._most_falls = int(MANY)
        for wish in self._wishes:
            price = self._price(wish.entry.name)
            if wish.gauge and wish.gauge == self._survey.turns:
                wish.lateness = _lateness(wish.lateness.start, HALF_WAY)
            elif wish.gauge and price == DEAREST:
                wish.lateness = _lateness(min(wish.lateness.start, HALF_WAY))
            elif wish.is_counted and price and wish.entry.name not in kept:
                is_taken = wish.limit.start >= LEAST_PRESENT
                wish.limit = _limit(FEW, most=FEW + 0.4) if is_taken else _limit(DOUBTFUL)
                wish.fall = GENTLE_FALL
        self._limits = self._ranges()
        self.numbers = [each.start for each in self._limits]

    def keep_to(self, wanted: Sequence[str], barred: str) -> None:
        """From now on, take each of the `wanted` cards, and never the `barred` one."""
        for wish in self._wishes:
            if wish.entry.name == barred and not wish.entry.avoids:
                wish.limit = Range(ABSENT, ABSENT, ABSENT)
            elif wish.entry.name in wanted and wish.limit.start >= LEAST_PRESENT:
                wish.limit = _limit(wish.limit.start, LEAST_PRESENT)
        self._limits = self._ranges()

    def set_free(self, barred: str) -> None:
        """Lift all that it had to keep to, but for the `barred` card."""
        for wish in self._wishes:
            wish.limit = _limit(wish.limit.start)
            wish.lateness = _lateness(wish.lateness.start) if wish.gauge else wish.lateness
        self.keep_to((), barred)

    def within_limits(self, numbers: Sequence[float]) -> list[float]:
        """Return the nearest `numbers` that are allowed."""
        pairs = zip(numbers, self._limits, strict=True)
        return [min(max(number, it.least), it.most) for number, it in pairs]

    @property
    def candidate(self) -> Candidate:
        """What its numbers now stand for."""
        return self._as_candidate(self._script_for(self.numbers))

    def entrant(self, numbers: Sequence[float]) -> Entrant:
        """Return the bot that some `numbers` stand for."""
        return Entrant(ScriptSpec(script=self._script_for(numbers)))

    def _script_for(self, numbers: Sequence[float]) -> Script:
        ranked = sorted(self._ranked_entries(numbers), key=lambda each: -each[0])
        wanted = [
            entry
            for (_, at, entry), following in zip(ranked, [*ranked[1:], None], strict=False)
            if following is None or following[1] != at
        ]
        draft = Draft(self._script, self._base, self._survey)
        draft.lists[self._move] = wanted
        for entry in (each for each in wanted if not each.avoids):
            draft.use_if_left_out(entry.name)
        return draft.script

    def _ranked_entries(self, numbers: Sequence[float]) -> Iterator[tuple[float, int, ListEntry]]:
        """Yield each entry after its priority and the number of its wish."""
        for at, wish in enumerate(self._wishes):
            priority, limit, fall, lateness = numbers[4 * at : 4 * at + 4]
            threshold = wish.gauge.threshold_at(lateness / LATEST) if wish.gauge else None
            fall = FALL_STEP * max(fall, 0) * fall if wish.is_counted else 0
            limits = COPIES[: max(round(LIMIT_STEP * limit), 0)]
            for owned, copies in zip((0, *COPIES[:-1]), limits, strict=False):
                if (value := priority - fall * min(owned or 0, self._most_falls)) > 0:
                    yield value, at, self._entry(at, copies, threshold)

    def _new_entry(self, at: int, copies: int | None, threshold: float | None) -> ListEntry:
        wish = self._wishes[at]
        entry = wish.entry
        if wish.is_counted:
            entry = entry.but(most=copies and copies + self._survey.owned[entry.name])
        if wish.gauge:
            entry = entry.but(when=[{} if threshold is None else wish.gauge.late_from(threshold)])
        return entry
