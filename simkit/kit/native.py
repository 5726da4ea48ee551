"""The kit as a compiled game calls it, with each card as the number of its row.

A function such as `zone_move` stands for the method of that name, and has its parameters in the
same order. `simkit.compiling` reads this file, so adding one is all it takes to make a call faster.
A function that returns None is used only where the author drops the method's result.
"""

from typing import Any, TypeAlias

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.chance import Chance
from simkit.engine.ints import Ints
from simkit.kit import action_codes, turns
from simkit.kit.action_codes import ActionCodes
from simkit.kit.agenda import Call
from simkit.kit.card_sheet import CardSheet
from simkit.kit.dice_set import Dice
from simkit.kit.standard import calls
from simkit.kit.table import Table, begin_choosing
from simkit.kit.zones import Zone

CardNumber: TypeAlias = i64
MaybeCard: TypeAlias = i64  # -1 stands for None
Cards: TypeAlias = "vec[i64]"  # mypyc cannot evaluate this type
MethodName: TypeAlias = str  # "" stands for None

# Checks of the types that a translation relies on


def unexpected() -> Exception:
    """Return the error at which the author's own code takes over."""
    return TypeError("the compiled rules have met what they were not compiled for")


def as_int(thing: Any) -> int:
    if type(thing) is not int:
        raise unexpected()
    return thing


def as_bool(thing: Any) -> bool:
    if thing is not True and thing is not False:
        raise unexpected()
    return thing is True


def as_str(thing: Any) -> str:
    if type(thing) is not str:
        raise unexpected()
    return thing


def as_none(thing: Any) -> None:
    if thing is not None:
        raise unexpected()


def as_list(thing: Any) -> list[Any]:
    if type(thing) is not list:
        raise unexpected()
    return thing


def as_tuple(thing: Any) -> tuple[Any, ...]:
    if type(thing) is not tuple:
        raise unexpected()
    return thing


def as_dict(thing: Any) -> dict[Any, Any]:
    if type(thing) is not dict:
        raise unexpected()
    return thing


def as_numbers(numbers: Any) -> vec[i64]:
    return vec[i64]([as_int(number) for number in numbers])


def seat_counter(thing: Any) -> list[Any]:
    counter: list[Any] = thing
    return counter


def as_any_zone(thing: Any) -> Zone:
    zone: Zone = thing
    return zone


def as_zone(thing: Any) -> Zone:
    if as_any_zone(thing).has_counters:
        raise unexpected()
    return as_any_zone(thing)


def as_dice(thing: Any) -> Dice:
    dice: Dice = thing
    return dice


def some_card(card: MaybeCard) -> CardNumber:
    if card < 0:
        raise unexpected()
    return card


def as_card(sheet: CardSheet, thing: Any) -> CardNumber:
    return some_card(sheet.find_row(thing))


def as_maybe_card(sheet: CardSheet, thing: Any) -> MaybeCard:
    return i64(-1) if thing is None else as_card(sheet, thing)


# Cards as objects and as numbers


def number_of(sheet: CardSheet, card: Any) -> CardNumber:
    return sheet.number_of(card)


def card_or_none(rows: list[Any], card: MaybeCard) -> Any:
    return None if card < 0 else rows[card]


def card_list(rows: list[Any], cards: Cards) -> list[Any]:
    return [rows[card] for card in cards]


def card_numbers(sheet: CardSheet, cards: list[Any]) -> Cards:
    return vec[i64]([as_card(sheet, card) for card in cards])


def cards_count(cards: Cards, wanted: CardNumber) -> int:
    copies = 0
    for card in cards:
        if card == wanted:
            copies += 1
    return copies


def cards_have(wanted: CardNumber, cards: Cards) -> bool:
    return wanted in cards


def cards_index(cards: Cards, wanted: CardNumber) -> int:
    for place in range(len(cards)):
        if cards[place] == wanted:
            return place
    raise unexpected()


def kinds_with(sheet: CardSheet, column: str, cell: Any) -> int:
    return sheet.kinds_with(column, cell)


# Moves and their codes


def with_card(code: i64, position: i64, card: CardNumber) -> i64:
    return action_codes.with_field(code, position, action_codes.card_field(card))


def with_int(code: i64, position: i64, number: int) -> i64:
    return action_codes.with_field(code, position, action_codes.number_field(number, code))


def with_object(codes: ActionCodes, code: i64, position: i64, argument: Any) -> i64:
    return codes.with_argument(code, position, argument)


def encoded(codes: ActionCodes, move: Any) -> i64:
    return codes.encode(move)


def all_encoded(codes: ActionCodes, moves: Any) -> vec[i64]:
    found = vec[i64]()
    for move in moves:
        found = append(found, codes.encode(move))
    return found


def add_all(out: Ints, moves: vec[i64]) -> None:
    for move in moves:
        out.add(move)


def has_card(codes: ActionCodes, action: i64, position: i64) -> bool:
    return codes.has_card(action, position)


def has_int(codes: ActionCodes, action: i64, position: i64) -> bool:
    return action_codes.has_number(action, position)


def card_argument(action: i64, position: i64) -> CardNumber:
    return action_codes.value_of(action, position)


def int_argument(action: i64, position: i64) -> int:
    return action_codes.value_of(action, position)


def argument(table: Table, action: i64, position: i64) -> Any:
    return table._components.setup.codes.argument_of(action, position, table._components.zones)


# The table


def attributes(table: Table) -> dict[Any, Any]:
    return table._attributes


def zone(table: Table, shared_before: i64, per_seat_before: i64, seat: int) -> Zone:
    """Return the zone of `seat` that is declared after so many others."""
    place: i64 = seat + table.seats if seat < 0 else seat
    if not 0 <= place < table.seats:
        raise unexpected()
    return table._components.zones[shared_before + per_seat_before * table.seats + place]


def table_seat(table: Table) -> int:
    return table.seat


def table_seats(table: Table) -> int:
    return table.seats


def table_turn(table: Table) -> int:
    return table.turn


def table_over(table: Table) -> bool:
    return table.over


def table_chance(table: Table) -> Chance:
    return table._components.chance


def table_cards(table: Table) -> Cards:
    return vec[i64]([card for card in range(len(table._components.setup.sheet.rows))])  # noqa: C416


def table_card_named(table: Table, card: CardNumber) -> CardNumber:
    return card


def table_end_turn(table: Table, next_seat: int | None) -> None:
    turns.begin_turn(table, _next_seat(table, next_seat))


def _next_seat(table: Table, given: int | None) -> i64:
    return turns.next_seat(table) if given is None else i64(given)


def table_end_game(table: Table, reason: str) -> None:
    Table.end_game(table, reason)


def table_later(table: Table, method: MethodName) -> None:
    table._components.agenda.add(Call(table.seat, method, ()))


def table_choose_together(table: Table, then: MethodName, seats: Any) -> None:
    begin_choosing(table, then, seats)


def table_pass_around(table: Table, zones: Any, step: int) -> None:
    Table.pass_around(table, zones, step)


def chance_below(chance: Chance, bound: int) -> int:
    return chance.below(bound)


def dice_roll(dice: Dice, count: int | None) -> int:
    return dice.roll(count)


def dice_total(dice: Dice) -> int:
    return dice.total


def dice_faces(dice: Dice) -> list[Any]:
    return dice.faces


# Zones


def zone_size(zone: Zone) -> int:
    return zone.stack.size


def zone_has(card: CardNumber, zone: Zone) -> bool:
    return zone.stack.highest_place_of(card) >= 0


def zone_count(zone: Zone, card: CardNumber) -> int:
    return zone.stack.count(card)


def zone_card(zone: Zone, place: int) -> CardNumber:
    return zone.card_at(place)


def zone_top(zone: Zone) -> MaybeCard:
    return zone.card_at(-1) if zone.stack.size > 0 else i64(-1)


def zone_cards(zone: Zone) -> Cards:
    return zone.card_numbers()


def zone_cards_matching(zone: Zone, kinds: int) -> Cards:
    return zone.numbers_matching(kinds)


def zone_kinds(zone: Zone) -> Cards:
    return zone.kind_numbers()


def zone_add(zone: Zone, card: CardNumber, copies: int) -> None:
    zone.add_card(card, copies)


def zone_shuffle(zone: Zone) -> None:
    zone.shuffle()


def zone_move(zone: Zone, card: CardNumber, to: Zone, bottom: bool) -> None:
    zone.move_card(card, to, bottom)


def zone_move_top(zone: Zone, to: Zone, count: int, reshuffle: Any, bottom: bool) -> None:
    zone.deal(to, count, reshuffle, bottom)


def zone_move_all(zone: Zone, to: Zone) -> None:
    zone.move_cards(to, zone.stack.size)


# The standard words


def _seat(table: Table, seat: int | None) -> i64:
    return table.seat if seat is None else i64(seat)


def standard_draw(table: Table, count: int, seat: int | None) -> None:
    calls.draw(table, count, _seat(table, seat))


def standard_gain(table: Table, card: CardNumber, seat: int | None) -> None:
    calls.gain_card(table, card, _seat(table, seat))


def standard_discard(table: Table, card: CardNumber, seat: int | None) -> None:
    calls.discard_card(table, card, _seat(table, seat))


def standard_play_card(table: Table, card: CardNumber, seat: int | None) -> None:
    calls.play_card_number(table, card, _seat(table, seat))


def standard_end_turn(table: Table, next_seat: int | None) -> None:
    calls.end_turn(table, _next_seat(table, next_seat))


def standard_has_effect(table: Table, card: CardNumber, trigger: str) -> bool:
    return calls.card_has_effect(table, card, trigger)


def standard_value_of(table: Table, card: CardNumber, column: str, seat: int | None) -> int:
    return calls.value_of_card(table, card, column, _seat(table, seat))


def standard_score(table: Table, seat: int) -> int:
    return calls.score(table, seat)
