"""Turning a move and its arguments into one whole number, and back.

The low six bits say which move it is, and the next three how many arguments follow. The arguments
share the other 52 bits equally. The low two bits of each say whether it is a card, a number or a
constant. A copy with counters is its card's number, plus the size of the sheet times a number for
its zone and for which copy of that card it is there. Being done with a question has the question's
move, and 7 for the count. Codes are stored, so this layout is part of the storage format.
"""

from types import MethodType
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.log import NOBODY
from simkit.engine.move import Move
from simkit.errors import GameMistake
from simkit.kit.card import Card
from simkit.kit.card_sheet import CardSheet
from simkit.kit.copies import Copy
from simkit.kit.effects.effect_row import EffectRow
from simkit.kit.table_class import Method
from simkit.kit.zones import Zone

MOVE_BITS: Final = 6
COUNT_BITS: Final = 3
HEAD_BITS: Final = MOVE_BITS + COUNT_BITS
HEAD_MASK: Final = (1 << HEAD_BITS) - 1
ARGUMENT_BITS: Final = 52
KIND_BITS: Final = 2
DONE_COUNT: Final = 7
DONE: Final = "done"
WHERE: Final = "_in"  # ends the key of the detail that says where a copy lies
CARD: Final = 0
NUMBER: Final = 1
NEGATIVE_NUMBER: Final = 2
CONSTANT: Final = 3
BOUND_METHOD: Final[object] = MethodType  # compiled code finds a constant faster than an import


@final
class ActionCodes:
    """The action codes of one game with one card sheet.

    Args:
        moves: The table's moves, in the order of their declaration.
        sheet: The kinds of card.
        zones: For each zone of a table, its name, its owner and whether it has counters.

    Attributes:
        counter_zones: The positions of the zones that have counters.
    """

    def __init__(
        self, moves: list[Method], sheet: CardSheet, zones: list[tuple[str, int, bool]]
    ) -> None:
        self.counter_zones: Final = [at for at, zone in enumerate(zones) if zone[2]]
        self._places: Final = [(name, owner) for name, owner, has_counters in zones if has_counters]
        self._kinds: Final[i64] = max(len(sheet.rows), 1)
        self._moves: Final = moves
        self._names: Final[list[str]] = [move.name for move in moves]
        # An answer to an effect has no method, and may have the name of a move that has one.
        self._move_numbers: Final = {
            move.name: at for at, move in enumerate(moves) if move.location
        }
        self._fewest: Final = vec[i64]([move.fewest_arguments for move in moves])
        self._most: Final = vec[i64]([len(move.parameters) for move in moves])
        self._functions: Final[list[object]] = [None] * len(moves)  # those met so far
        self._sheet: Final = sheet
        words = [word for move in moves for word in move.words]
        for card in sheet.rows:
            for column, cell in card:
                if column != "name" and isinstance(cell, str):
                    words.append(cell)
        for card in sheet.rows:  # last, so that the other words keep their codes
            if isinstance(card, EffectRow):
                words += [step.name for step in card.language.steps]
                words += [label for each in card.does.program.instructions for label in each.labels]
        self._constants: Final[list[Any]] = [None, False, True, *dict.fromkeys(words)]
        self._constant_numbers: Final = {
            constant: number for number, constant in enumerate(self._constants)
        }

    def encode(self, legal_move: object) -> i64:
        """Return the code of what `legal_moves` yielded: a method, or one with its arguments."""
        items: tuple[Any, ...] = legal_move if isinstance(legal_move, tuple) else (legal_move,)
        method = items[0] if len(items) > 0 else None
        move = self.move_of_method(method)
        count: i64 = len(items) - 1
        if not self._fewest[move] <= count <= self._most[move]:
            name = self._names[move]
            wanted = ", ".join([f"self.{name}", *self._moves[move].parameters])
            raise GameMistake(f"{name} has other arguments than these. Write: yield {wanted}")
        code = bare_code(move, count)
        for position in range(count):
            code = self.with_argument(code, position, items[position + 1])
        return code

    def encode_answer(self, move: i64, arguments: list[Any]) -> i64:
        """Return the code of the `move` at that position, which has no method, with `arguments`."""
        count: i64 = len(arguments)
        code = bare_code(move, count)
        for position in range(count):
            code = self.with_argument(code, position, arguments[position])
        return code

    def with_argument(self, code: i64, position: i64, argument: Any) -> i64:
        """Return `code`, which has room for an argument at `position`, with `argument` there."""
        return with_field(code, position, self._field_for(argument, code))

    def has_card(self, code: i64, position: i64) -> bool:
        """Return whether the argument of `code` at `position` is a card, and not a copy in play."""
        return _field_of(code, position) & 3 == CARD and value_of(code, position) < self._kinds

    def has_word(self, word: str) -> bool:
        """Return whether `word` can be an argument."""
        return word in self._constant_numbers

    def move_of(self, code: i64) -> i64:
        """Return the position among the table's moves of the one that `code` makes."""
        return code & ((1 << MOVE_BITS) - 1)

    def name_of(self, code: i64) -> str:
        """Return the name of the method that `code` calls."""
        return self._names[self.move_of(code)]

    def arguments_of(self, code: i64, zones: list[Zone] | None = None) -> list[Any]:
        """Return the arguments of `code`. A copy is found in `zones`, or else given as its card."""
        return [self.argument_of(code, at, zones) for at in range(argument_count(code))]

    def argument_of(self, code: i64, position: i64, zones: list[Zone] | None = None) -> Any:
        """Return the argument of `code` at `position`, as `arguments_of` does with `zones`."""
        field = _field_of(code, position)
        kind = field & 3
        value = field >> KIND_BITS
        if kind == CARD:
            if value < self._kinds:
                return self._sheet.rows[value]
            card = self._sheet.rows[value % self._kinds]
            if zones is None:
                return card
            nth, place = divmod(int(value // self._kinds - 1), len(self._places))
            alike = [copy for copy in zones[self.counter_zones[place]].copies if copy.card is card]
            if nth >= len(alike):
                raise GameMistake(f"a move names a {card} that an earlier one has moved away")
            return alike[nth]
        if kind == CONSTANT:
            return self._constants[value]
        return value if kind == NUMBER else -value

    def first_card_of(self, code: i64) -> i64:
        """Return the number of the first card among the arguments of `code`, or -1 for none."""
        for position in range(argument_count(code)):
            field = _field_of(code, position)
            if field & 3 == CARD:
                return (field >> KIND_BITS) % self._kinds
        return -1

    def cards_of(self, code: i64) -> list[int]:
        """Return the numbers of the cards among the arguments of `code`."""
        cards: list[int] = []
        for position in range(argument_count(code)):
            field = _field_of(code, position)
            if field & 3 == CARD:
                cards.append((field >> KIND_BITS) % self._kinds)
        return cards

    def cards_played_by(self, code: i64) -> list[int]:
        """Return those of `cards_of(code)` that are not in play, nor named only to be discarded."""
        discarded = self._moves[self.move_of(code)].discarded
        cards: list[int] = []
        for position in range(argument_count(code)):
            field = _field_of(code, position)
            if field & 3 == CARD and position not in discarded and field >> KIND_BITS < self._kinds:
                cards.append(field >> KIND_BITS)
        return cards

    def describe(self, code: i64) -> Move:
        """Return `code` in words: the move's name, its first card, and its other arguments."""
        move = self._moves[self.move_of(code)]
        if is_done(code):
            return Move(DONE, None, {"with": move.name})
        card: str | None = None
        details: dict[str, int | str] = {}
        for position, argument in enumerate(self.arguments_of(code)):
            parameter = move.parameters[position]
            if card is None and isinstance(argument, Card):
                card = argument.name
            elif type(argument) is not int:
                details[parameter] = str(argument)
            elif position in move.places and argument >= 0:
                details[parameter] = argument + 1
            else:
                details[parameter] = f"seat {argument + 1}" if position in move.seats else argument
            field = _field_of(code, position)
            if field & 3 == CARD and field >> KIND_BITS >= self._kinds:
                details[f"{parameter}{WHERE}"] = self._describe_place(field >> KIND_BITS)
        return Move(move.name, card, details)

    def _describe_place(self, copy: i64) -> str:
        nth, place = divmod(int(copy // self._kinds - 1), len(self._places))
        name, owner = self._places[place]
        zone = f"the {name}" if owner == NOBODY else f"seat {owner + 1}'s {name}"
        return zone.replace("_", " ") + (f", copy {nth + 1}" if nth else "")

    def _encode_copy(self, copy: Copy, limit: i64) -> i64:
        zone = copy.zone
        if zone is None:
            raise GameMistake(f"a move cannot take this {copy}, as it has left play")
        nth = [each for each in zone.copies if each.card is copy.card].index(copy)
        place = nth * len(self._places) + self._places.index((zone.name, zone.owner))
        number: i64 = self._sheet.number_of(copy.card) + self._kinds * (1 + place)
        if number >= limit:
            raise GameMistake(f"a move with so many arguments cannot name this {copy}. Use fewer")
        return card_field(number)

    def move_of_method(self, method: Any) -> i64:
        """Return the position of `method` among the table's moves."""
        # A method is slow to tell its name, so each is asked only once.
        function = method.__func__ if type(method) is BOUND_METHOD else method
        for known in range(i64(len(self._functions))):
            if self._functions[known] is function and function is not None:
                return known
        move = self._move_numbers.get(getattr(method, "__name__", ""), -1)
        if move < 0:
            raise _not_a_move(method)
        if function is not method:
            self._functions[move] = function
        return move

    def _field_for(self, argument: Any, code: i64) -> i64:
        card = self._sheet.find_row(argument)
        if card < 0 and Card in type(argument).__mro__:  # isinstance is slow for a pydantic model
            card = self._sheet.number_of(argument)
        if card >= 0:
            return card_field(card)
        limit = _limit_of(code)
        if type(argument) is Copy:
            return self._encode_copy(argument, limit)
        if argument is None or isinstance(argument, (bool, str)):
            constant = self._constant_numbers.get(argument, -1)
            if not 0 <= constant < limit:
                raise GameMistake(
                    f"a move cannot take the word {argument!r}. List its words in the argument's "
                    f'annotation, as in side: Literal["{argument}", ...], or give a card itself '
                    "in place of its name"
                )
            return constant << KIND_BITS | CONSTANT
        if isinstance(argument, Zone):
            raise GameMistake(
                f"a move cannot take the zone {argument}. Give one of its cards, as in "
                "`for card in self.hand[self.seat]`, or a number that says which zone is meant"
            )
        if not hasattr(argument, "__index__"):
            raise GameMistake(
                f"a move cannot take a {type(argument).__name__}. Give a card of this game, a "
                "whole number or a word. Give each item of a tuple as an argument of its own"
            )
        return number_field(int(argument), code)


def bare_code(move: i64, count: i64) -> i64:
    """Return the code of `move`, with room for `count` arguments that are still to be put in."""
    return count << MOVE_BITS | move


def with_field(code: i64, position: i64, field: i64) -> i64:
    """Return `code` with the argument `field` at `position`."""
    return code | field << (HEAD_BITS + position * _width_of(code))


def card_field(card: i64) -> i64:
    """Return the bits for an argument that is `card`."""
    return card << KIND_BITS | CARD


def number_field(number: int, code: i64) -> i64:
    """Return the bits for an argument of `code` that is `number`."""
    limit: int = _limit_of(code)
    if not -limit < number < limit:
        raise GameMistake(
            f"with this many arguments, a move takes numbers up to {limit - 1:,}, not "
            f"{number:,}. Use fewer arguments"
        )
    small: i64 = number
    return small << KIND_BITS | NUMBER if small >= 0 else -small << KIND_BITS | NEGATIVE_NUMBER


def has_number(code: i64, position: i64) -> bool:
    """Return whether the argument of `code` at `position` is a number from 0 up."""
    return _field_of(code, position) & 3 == NUMBER


def value_of(code: i64, position: i64) -> i64:
    """Return the card or the number that is the argument of `code` at `position`."""
    return _field_of(code, position) >> KIND_BITS


def argument_count(code: i64) -> i64:
    """Return how many arguments the move of `code` is given."""
    return i64(0) if is_done(code) else code >> MOVE_BITS & DONE_COUNT


def done_code(move: i64) -> i64:
    """Return the code for giving no more answers to a question that is answered with `move`."""
    return DONE_COUNT << MOVE_BITS | move


def is_done(code: i64) -> bool:
    """Return whether `code` ends a question, and so calls no method."""
    return code >> MOVE_BITS & DONE_COUNT == DONE_COUNT


def _width_of(code: i64) -> i64:
    count = argument_count(code)
    return i64(ARGUMENT_BITS) if count == 1 else ARGUMENT_BITS // count  # division is slow


def _limit_of(code: i64) -> i64:
    return i64(1) << (_width_of(code) - KIND_BITS)


def _field_of(code: i64, position: i64) -> i64:
    width = _width_of(code)
    mask: i64 = (1 << width) - 1
    return code >> (HEAD_BITS + position * width) & mask


def _not_a_move(method: Any) -> GameMistake:
    if callable(method):
        name = getattr(method, "__name__", "it")
        return GameMistake(
            f"{name} is not a move. Write @kit.move above its definition, or above a method of "
            "your own that calls it"
        )
    return GameMistake(
        f"legal_moves gave {method!r}, which is not a move. Name the method without calling it, "
        "as in: yield self.play, card"
    )
