"""What the arguments of an action mean in a position, by what the seat has seen and been told.

An argument can name a card, a place in a zone, or all cards with some cell, such as a colour. A
learned bot gets inputs for what it knows of those cards.
"""

from typing import Any, Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.card_inputs import CardInputs
from simkit.engine.encoder import Encoder
from simkit.engine.game import Game
from simkit.engine.general_encoder import surveyed_views
from simkit.engine.inputs import MOST_MARKED, Input, seat_name
from simkit.engine.log import NOBODY
from simkit.kit.action_codes import argument_count
from simkit.kit.components import Components, Setup
from simkit.kit.stack import KNOWN
from simkit.kit.suits import RelationInputs, Suits
from simkit.kit.table import Table
from simkit.kit.zones import Zone

Parameter = tuple[int, int]  # the position of a move, and that of one of its arguments


class Argument:
    """An argument of an action."""

    def put(self, components: Components, seat: i64) -> None:
        """Put what it means to `seat` in the position of `components` into the current row."""
        raise NotImplementedError


@final
class Target:
    """A zone as it is called in inputs, by `name`, with its position in `zones` for each seat."""

    def __init__(self, name: str, zones: list[int]) -> None:
        self.name: Final = name
        self.zones: Final = vec[i64](zones)


@final
class HiddenHand:
    """The copies of each card that the seat to act can expect in another seat's hand, `target`."""

    def __init__(self, target: Target) -> None:
        self.name: Final = target.name
        self._zones: Final = target.zones
        self._expected = vec[float]()

    def forget(self) -> None:
        """Get ready for another position."""
        self._expected = vec[float]()

    def expected(self, card: i64, components: Components, seat: i64) -> float:
        """Return the copies of `card` that `seat` can expect there, among these `components`."""
        if len(self._expected) == 0:
            stack = components.zones[self._zones[seat]].stack
            self._expected = components.play.knowledge.expected_copies(stack, seat)
        return self._expected[card]


@final
class NamedCard(Argument):
    """The `card`, with its `relations` by the `suits`, and an input for each of the `hands`."""

    def __init__(
        self,
        card: i64,
        suits: Suits,
        relations: RelationInputs,
        hands: vec[HiddenHand],
        inputs: vec[Input],
    ) -> None:
        self._card: Final = card
        self._suits: Final = suits
        self._relations: Final = relations
        self._hands: Final = hands
        self._inputs: Final = inputs

    def put(self, components: Components, seat: i64) -> None:
        """Put its relations, and how likely `seat` is to find it in a hand of `components`."""
        self._relations.put(self._suits.relations[self._card])
        for index in range(len(self._hands)):
            self._inputs[index].put(self._hands[index].expected(self._card, components, seat))


@final
class CardAtPlace(Argument):
    """The card at a `place` of the zone `target`, whose inputs in `encoder` begin with `name`."""

    def __init__(
        self, name: str, target: Target, place: i64, encoder: Encoder, suits: Suits
    ) -> None:
        self._zones: Final = target.zones
        self._place: Final = place
        self._suits: Final = suits
        self._card: Final = CardInputs(name, encoder.action, encoder.cards)
        self._relations: Final = RelationInputs(name, encoder.action, suits)
        self._sure: Final = RelationInputs(f"{name}, surely", encoder.action, suits)
        self._doubt: Final = encoder.action.named(f"{name}, share of the kinds that it could be")

    def put(self, components: Components, seat: i64) -> None:
        """Put each card that `seat` could find there among the `components`, by its chance."""
        stack = components.zones[self._zones[seat]].stack
        if self._place >= stack.size:
            return
        chances = components.play.knowledge.chances_at(stack, self._place, seat)
        sure: i64 = -1
        kinds: i64 = 0
        for card in range(len(chances)):
            if chances[card] > 0.0:
                self._relations.add(self._suits.relations[card], chances[card])
                sure &= self._suits.relations[card]
                kinds += 1
        self._card.put_by_chances(chances)
        self._relations.put()
        self._sure.put(max(sure, 0))
        self._doubt.put(float(kinds - 1) / float(len(chances)))


@final
class MatchingCards(Argument):
    """The cards of these `kinds` in the zone `target`, with inputs as for `CardAtPlace`.

    If it `is_blind`, the zone's owner cannot see it, and the inputs say what being told which of
    its cards match would teach the owner.
    """

    def __init__(
        self, name: str, target: Target, kinds: int, is_blind: bool, encoder: Encoder, suits: Suits
    ) -> None:
        self._zones: Final = target.zones
        self._kinds: Final = kinds
        self._is_blind: Final = is_blind
        self._suits: Final = suits
        self._count: Final = encoder.action.named(name)
        self._place: Final = encoder.action.named(f"{name}, place")
        self._all: Final = RelationInputs(name, encoder.action, suits)
        self._last: Final = RelationInputs(f"{name}, the last", encoder.action, suits)
        self._made_sure: Final = RelationInputs(f"{name}, made sure", encoder.action, suits)

    def put(self, components: Components, seat: i64) -> None:
        """Put the matching cards that `seat` knows of among the `components`."""
        zone, sheet, suits = (
            components.zones[self._zones[seat]],
            components.setup.sheet,
            self._suits,
        )
        stack, members = zone.stack, sheet.members(self._kinds)
        is_told = self._is_blind and zone.owner != seat
        told = components.play.knowledge.told_to(zone.owner if is_told else NOBODY, stack, seat)
        count: i64 = 0
        last: i64 = 0
        for place in range(stack.size):
            if stack.pool(place, seat) != KNOWN:
                continue
            card, before = stack.card(place), told[place] & sheet.all_kinds
            after = before & (self._kinds if members[card] else ~self._kinds)
            if is_told and after != before:
                self._made_sure.add(suits.shared_by(after) & ~suits.shared_by(before))
            if members[card] and after != before:
                count += 1
                self._all.add(suits.relations[card])
                if zone.ordered:
                    last = suits.relations[card]
                    self._place.mark(min(place, MOST_MARKED))
        self._count.count(count)
        self._all.put()
        self._last.put(last)
        self._made_sure.put()


@final
class Arguments:
    """Reads the arguments of the actions of a `game` with this `setup`, for an `encoder`."""

    def __init__(self, game: Game, setup: Setup, encoder: Encoder, suits: Suits) -> None:
        self._setup: Final = setup
        self._encoder: Final = encoder
        self._suits: Final = suits
        self._addressed: Final = _zones_addressed(game, setup)
        self._read: Final[dict[tuple[int, int, str, int], list[Argument]]] = {}
        self._hands: Final = vec[HiddenHand](
            [
                HiddenHand(_target_after(setup, name, later))
                for name, part in setup.declared.zones.items()
                for later in range(1, int(setup.seats))
                if part.seen_by == "owner"
            ]
        )

    def forget(self) -> None:
        """Get ready for another position."""
        for hand in self._hands:
            hand.forget()

    def of(self, action: i64) -> vec[Argument]:
        """Return those arguments of `action` that refer to cards."""
        codes = self._setup.codes
        move, owner = codes.move_of(action), _seat_named_by(action, self._setup)
        found: list[Argument] = []
        for position, value in enumerate(codes.arguments_of(action)):
            key = (int(move), position, f"{type(value).__name__} {value}", owner)
            if key not in self._read:
                self._read[key] = self._meanings(move, position, value, owner)
            found += self._read[key]
        return vec[Argument](found)

    def _meanings(self, move: int, position: int, value: Any, owner: int) -> list[Argument]:
        method, card = self._setup.declared.moves[move], self._setup.sheet.find_row(value)
        name = f"{method.name} {method.parameters[position]}"
        if card >= 0:
            return [self._named_card(name, card)]
        if position in method.seats:
            return []
        found = self._matching_cards(name, method.parameters[position], value, owner)
        for zone in self._addressed.get((move, position), []):
            target = _target_of(self._setup, zone, owner)
            if type(value) is int and value >= 0:
                called = f"{name} in {target.name}"
                found.append(CardAtPlace(called, target, value, self._encoder, self._suits))
        return found

    def _named_card(self, name: str, card: i64) -> Argument:
        inputs = self._encoder.action
        relations = RelationInputs(name, inputs, self._suits)
        expected = [inputs.named(f"{name}, expected in {hand.name}") for hand in self._hands]
        return NamedCard(card, self._suits, relations, self._hands, vec[Input](expected))

    def _matching_cards(self, name: str, column: str, cell: Any, owner: int) -> list[Argument]:
        """An argument with the name of a `column` stands for the cards that have that `cell`."""
        sheet = self._setup.sheet
        if not sheet.rows or column == "count" or column not in type(sheet.rows[0]).model_fields:
            return []
        kinds = sheet.kinds_with(column, cell)
        found: list[Argument] = []
        for zone, part in self._setup.declared.zones.items():
            is_blind = part.seen_by == "others"
            targets = [_target_of(self._setup, zone, owner)] if part.per_seat else []
            if is_blind and owner == NOBODY:
                targets = [_target_after(self._setup, zone, 1)]
            for target in targets:
                called = f"{name}, matches in {target.name}"
                found.append(
                    MatchingCards(called, target, kinds, is_blind, self._encoder, self._suits)
                )
        return found


def _zones_addressed(game: Game, setup: Setup) -> dict[Parameter, list[str]]:
    """Find out from some games which arguments are places, and in which zones.

    Such an argument never goes past the end of its zone, and sometimes names the last card.
    """
    reached: dict[Parameter, set[str]] = {}
    exceeded: dict[Parameter, set[str]] = {}
    for view in surveyed_views(game):
        zones = cast(Table, view._state)._components.zones
        for action in view.actions:
            named, move = _seat_named_by(action, setup), setup.codes.move_of(action)
            owners = (NOBODY, view.seat if named == NOBODY else named)
            for position, value in enumerate(setup.codes.arguments_of(action)):
                if type(value) is int and position not in setup.declared.moves[move].seats:
                    ordered = [each for each in zones if each.ordered and each.owner in owners]
                    _note(reached, (move, position), [it for it in ordered if len(it) == value + 1])
                    _note(exceeded, (move, position), [it for it in ordered if len(it) <= value])
    return {each: sorted(names - exceeded[each]) for each, names in reached.items()}


def _note(names: dict[Parameter, set[str]], parameter: Parameter, zones: list[Zone]) -> None:
    names.setdefault(parameter, set()).update([zone.name for zone in zones])


def _seat_named_by(action: i64, setup: Setup) -> int:
    for position in setup.declared.moves[setup.codes.move_of(action)].seats:
        if position < argument_count(action):
            seat = setup.codes.argument_of(action, position)
            if type(seat) is int and 0 <= seat < setup.seats:
                return seat
    return NOBODY


def _target_of(setup: Setup, name: str, owner: int) -> Target:
    """Return the zone `name` that is shared, or else that of the `owner` or of the seat to act."""
    zones = [at for at, zone in enumerate(setup.zones) if zone.name == name]
    if not setup.declared.zones[name].per_seat:
        return Target(name, zones * setup.seats)
    if owner == NOBODY:
        return _target_after(setup, name, 0)
    return Target(f"that seat's {name}", [zones[owner]] * setup.seats)


def _target_after(setup: Setup, name: str, later: int) -> Target:
    """Return the zone `name` of the seat that is so many places `later` than the seat to act."""
    zones = [at for at, zone in enumerate(setup.zones) if zone.name == name]
    return Target(f"{seat_name(later)} {name}", zones[later:] + zones[:later])
