"""Following the cards through one move, and telling where they went.

The positions before and after the move cannot show that, as a card may leave while its namesake
arrives.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple

from simkit.engine.log import NOBODY
from simkit.engine.narration import Narrator, capitalised, cards_added, list_cards
from simkit.engine.picture import Picture
from simkit.kit.copies import Copy
from simkit.kit.observation import UNKNOWN, observe_parts
from simkit.kit.picture import CHOICES, title_of
from simkit.kit.stack import KNOWN
from simkit.kit.standard.phrases import SHOWN
from simkit.kit.table import Table
from simkit.kit.zones import Zone
from simkit.names import counted

MOST_KINDS_NAMED = 10
FEW_KINDS = 2  # are named of a hand that is passed on, or of a pile that is turned face down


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


def copies_named(sample: Table, action: int) -> list[tuple[str, int | None, int]]:
    """Return the title, seat and place of each copy that `action` names in `sample`."""
    components = sample._components
    arguments = components.setup.codes.arguments_of(action, components.zones)
    return [
        (
            title_of(each.zone.name),
            None if each.owner == NOBODY else each.owner,
            each.zone.copies.index(each),
        )
        for each in arguments
        if isinstance(each, Copy)
    ]


def places_named(sample: Table, action: int) -> list[tuple[str, int | None, int]]:
    """Return the title, seat and place of the first card that `action` takes by its place."""
    setup = sample._components.setup
    move = setup.declared.moves[setup.codes.move_of(action)]
    named = [each for at, each in enumerate(setup.codes.arguments_of(action)) if at in move.places]
    taken: list[tuple[Zone, int]] = []
    if named:
        table = sample.copy()
        table._components.play.watcher = lambda zone, place, _target: taken.append((zone, place))
        table.make_move(action)
    return [
        (title_of(zone.name), None if zone.owner == NOBODY else zone.owner, place)
        for zone, place in taken
        if place in named
    ][:1]


def tell_passages(
    narrator: Narrator, passages: Sequence[Passage], named: Sequence[tuple[int, str | None]]
) -> Iterator[str]:
    """Yield a sentence for each way that cards have gone.

    Args:
        narrator: Names the seats.
        passages: The cards that have moved.
        named: The seat and the card of each move that has been told, which needs no repeating.
    """
    ways: dict[tuple[Place, Place], list[str | None]] = {}
    for source, target, card in passages:
        # A way is told where it ends, so that a reshuffle comes before the draw that needed it.
        ways[source, target] = [*ways.pop((source, target), []), card]
    untold = [(seat, card) for seat, card in named if card]
    for (source, target), cards in ways.items():
        seats = {source.seat, target.seat} - {None}
        told = [each for each in untold if [each[1]] == cards and (each[0] in seats or not seats)]
        if told and source.seen_by != "nobody":
            untold.remove(told[0])
        elif source != target:
            yield _sentence(narrator, source, target, cards)


def tell_reveals(
    narrator: Narrator, passages: Sequence[Passage], old: Picture, new: Picture
) -> Iterator[str]:
    """Yield a sentence for each place in `new` that shows cards which lay hidden in `old`."""
    earlier = {(area.title, area.seat): area.cards for area in old.areas}
    for area in new.areas:
        arrived = [each for each in passages if each.target[:2] == (area.title, area.seat)]
        if any(_is_passed(each.source, each.target) for each in arrived):
            continue
        known = [*earlier.get((area.title, area.seat), ()), *(each.card or "" for each in arrived)]
        if shown := cards_added(known, [card for card in area.cards if card != UNKNOWN]):
            place = _name(narrator, area.title, area.seat)
            yield capitalised(f"{place} is now known to hold {_name_cards(shown)}.")


def _sentence(narrator: Narrator, source: Place, target: Place, cards: list[str | None]) -> str:
    is_drawn = source.seen_by == "nobody" and target.seen_by in ("owner", "others")
    if target.seat is not None and is_drawn:
        verb = "take" if source.title.lower() == SHOWN else "draw"
        pile = _name(narrator, source.title, source.seat, target.seat)
        return narrator.sentence(target.seat, f"{verb} {_name_cards(cards)} from {pile}")
    is_routine = target.seen_by == "nobody" or _is_passed(source, target)
    what = _name_cards(cards, FEW_KINDS if is_routine else MOST_KINDS_NAMED)
    start = _name(narrator, source.title, source.seat)
    end = _name(narrator, target.title, target.seat, source.seat)
    return f"{what} {'goes' if len(cards) == 1 else 'go'} from {start} to {end}."


def _is_passed(source: Place, target: Place) -> bool:
    return source.title == target.title and source.seen_by == "owner"


def _name(narrator: Narrator, title: str, seat: int | None, subject: int | None = None) -> str:
    """Name a place within a sentence that has just named the seat `subject`."""
    place = title.lower()
    if seat is None:
        return f"the {place}"
    place = f"{place} cards" if place == SHOWN else place
    return f"{'its' if seat == subject != narrator.you else narrator.whose(seat)} {place}"


def _name_cards(cards: Sequence[str | None], most: int = MOST_KINDS_NAMED) -> str:
    """Name `cards` if all are known and are of at `most` so many kinds, or else count them."""
    known = sorted(card for card in cards if card)  # their order may be a secret
    is_short = len(known) == len(cards) and len(set(known)) <= most
    return list_cards(known) if is_short else counted(len(cards), "card")
