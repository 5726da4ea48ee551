"""Following the cards through one move, which the positions before and after it cannot show."""

from collections.abc import Iterator
from copy import copy
from typing import Any, NamedTuple

from simkit.engine.log import NOBODY
from simkit.kit.observation import observe_parts
from simkit.kit.picture import CHOICES, title_of
from simkit.kit.stack import KNOWN
from simkit.kit.table import Table
from simkit.kit.zones import Zone


class Place(NamedTuple):
    """A zone, by the `title` and `seat` of its `Area`, and who it is `seen_by`."""

    title: str
    seat: int | None
    seen_by: str


class Passage(NamedTuple):
    """One `card` going from `source` to `target`. It is None if the reader does not know it."""

    source: Place
    target: Place
    card: str | None


class Trail:
    """Notes every card that moves on a `table` from now on, as the seat `knower` sees it.

    Args:
        table: The game in progress.
        knower: A seat, or `NOBODY` to know every card.

    Attributes:
        passages: The cards that have moved, in order.
        sweep: If a card was laid in the open and then moved on, as a trick is, the place in
            `passages` at which the clearing began.
    """

    def __init__(self, table: Table, knower: int) -> None:
        self._table, self._components, self._knower = table, table._components, knower
        self.passages: list[Passage] = []
        self.sweep: int | None = None
        self._first_to_leave: int | None = None
        self._parts: dict[str, Any] = {}
        self._counters: dict[str, Any] = {}
        self._components.play.watcher = self._note

    def stop(self) -> None:
        """Note no more cards."""
        self._components.play.watcher = None

    def before_sweep(self, before: dict[str, Any]) -> Iterator[dict[str, Any]]:
        """Yield the position `before` with the cards as at the sweep, then with the counters too.

        They are put together from the kit's own parts, as an author's code need not work halfway
        through a move.
        """
        laid = {name: value for name, value in before.items() if name != CHOICES} | self._parts
        yield laid
        yield laid | self._counters

    def _note(self, source: Zone, place: int, target: Zone) -> None:
        knower = self._knower
        is_known = (
            knower == NOBODY
            or target.stack.is_seen_by(knower)
            or source.stack.pool(place, knower) == KNOWN
        )
        card = source[place].name if is_known else None
        passage = Passage(self._place_of(source), self._place_of(target), card)
        refills_deck = (
            passage.target.seen_by == "nobody" and source.owner == target.owner and not target
        )
        if self.sweep is None and not refills_deck and passage.source.seen_by == "everyone":
            self._look_for_sweep(passage)
        self.passages.append(passage)

    def _look_for_sweep(self, passage: Passage) -> None:
        """A sweep may begin with older cards, and is known for one when a new one follows."""
        laid = [each.card for each in self.passages if each.target == passage.source]
        if laid and self._first_to_leave is None:
            self._first_to_leave = len(self.passages)
            self._parts = observe_parts(self._components, self._knower)
            counters = self._components.setup.declared.counters
            self._counters = {name: copy(getattr(self._table, name)) for name in counters}
        if passage.card in laid:
            self.sweep = self._first_to_leave

    def _place_of(self, zone: Zone) -> Place:
        seen_by = self._components.setup.declared.zones[zone.name].seen_by
        return Place(title_of(zone.name), None if zone.owner == NOBODY else zone.owner, seen_by)


def source_of(sample: Table, action: int, card: str) -> Place | None:
    """Return the place from which `action` takes `card` in `sample`, if it moves that card."""
    table = sample.copy()
    trail = Trail(table, NOBODY)
    table.make_move(action)
    trail.stop()
    return next((each.source for each in trail.passages if each.card == card), None)
