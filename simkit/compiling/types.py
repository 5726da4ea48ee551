"""The types that a translation tells apart, and how a value of one becomes one of another."""

from collections.abc import Iterable
from functools import reduce
from itertools import islice
from typing import Any, NamedTuple

from simkit.kit.card import Card

MOST_ITEMS_SEEN = 64
MOST_NESTING = 4


class Type(NamedTuple):
    """A type by its `name`. That of a container's `item` is a guess, checked as each is read."""

    name: str
    item: "Type | None" = None


UNKNOWN = Type("unknown")  # nothing has been assigned so far
OBJECT = Type("object")
NONE = Type("none")
INT = Type("int")
BOOL = Type("bool")
STR = Type("str")
CARD = Type("card")  # the number of its row
MAYBE_CARD = Type("maybe_card")  # the same, or -1 for None
MOVE = Type("move")  # its action code
ZONE = Type("zone")  # one without counters
ANY_ZONE = Type("any_zone")
DICE = Type("dice")
CHANCE = Type("chance")
TABLE = Type("table")
RULE_VALUES = Type("rule_values")
# A list that nothing else refers to can be a vector of numbers.
CARDS = Type("vector", CARD)
MOVES = Type("vector", MOVE)
EMPTY = Type("vector", UNKNOWN)

CONTAINERS: dict[type, str] = {list: "list", tuple: "tuple", dict: "dict"}
PLAIN = {int: INT, bool: BOOL, str: STR, type(None): NONE}
ANNOTATIONS = {
    "int": "int",
    "bool": "bool",
    "str": "str",
    "vector": "vec[i64]",
    "card": "i64",
    "maybe_card": "i64",
    "move": "i64",
    "list": "list[Any]",
    "tuple": "tuple[Any, ...]",
    "dict": "dict[Any, Any]",
}


class Untranslatable(Exception):
    """The method stays interpreted, for the reason given.

    Attributes:
        line: The line that is the cause, once it is known.
    """

    line = 0


class Value(NamedTuple):
    """An expression, translated.

    Attributes:
        code: The expression as mypyc is given it.
        type: Its type.
        known: What it is, if that is known before play, such as a function or a declared zone.
        variable: The author's name for it, if it is a variable.
    """

    code: str
    type: Type
    known: Any = None
    variable: str = ""


def list_of(item: Type | None) -> Type:
    """Return the type of an ordinary list whose items are probably of the type `item`."""
    return Type("list", item)


def is_vector(given: Type) -> bool:
    """Return whether the type `given` is kept as a vector of numbers."""
    return given.name == "vector"


def annotation(given: Type) -> str:
    """Return how the type `given` is declared for mypyc."""
    return ANNOTATIONS.get(given.name, "Any")


def type_of(thing: object, depth: int = 0) -> Type:
    """Return the type of `thing`, which lies within `depth` containers."""
    if isinstance(thing, Card):
        return CARD
    if type(thing) in CONTAINERS and depth < MOST_NESTING:
        items: Any = thing.values() if isinstance(thing, dict) else thing
        found = [type_of(item, depth + 1) for item in islice(items, MOST_ITEMS_SEEN)]
        return Type(CONTAINERS[type(thing)], common(found))
    return PLAIN.get(type(thing), OBJECT)


def common(types: Iterable[Type]) -> Type:
    """Return the narrowest type that holds values of all these `types`."""
    return reduce(_common, types, UNKNOWN)


def _common(first: Type, second: Type) -> Type:
    both = {first, second} - {UNKNOWN}
    if len(both) < 2:
        return both.pop() if both else UNKNOWN
    if both <= {CARD, MAYBE_CARD, NONE}:
        return MAYBE_CARD
    if both == {ZONE, ANY_ZONE}:
        return ANY_ZONE
    if first.item is None or second.item is None:
        return OBJECT
    item = _common(first.item, second.item)
    if first.name == second.name == "vector" and item in (CARD, MOVE):
        return Type("vector", item)
    if {first.name, second.name} <= {"vector", "list"}:
        return list_of(item)
    return Type(first.name, item) if first.name == second.name else OBJECT


def as_object(value: Value) -> str:
    """Return code for `value` as the object that the author's code has."""
    if value.type in (MOVE, MOVES):
        raise Untranslatable("it looks into a move that it has listed")
    if value.type == CARD:
        return f"self.cards[{value.code}]"
    if value.type == MAYBE_CARD:
        return f"native.card_or_none(self.cards, {value.code})"
    if is_vector(value.type):
        return "[]" if value.code == NO_ITEMS else f"native.card_list(self.cards, {value.code})"
    return value.code


NO_ITEMS = "vec[i64](capacity=16)"
CHECKS = {
    **{name: f"native.as_{name}({{}})" for name in ("int", "bool", "str", "none", "any_zone")},
    **{name: f"native.as_{name}({{}})" for name in ("list", "tuple", "dict", "zone")},
    **{name: f"native.as_{name}(self.sheet, {{}})" for name in ("card", "maybe_card")},
}


def converted(value: Value, wanted: Type) -> str:
    """Return code for `value` as the type `wanted`, which fails in play if it is not one."""
    given = value.type
    if given.name == wanted.name or (given, wanted) in ((CARD, MAYBE_CARD), (ZONE, ANY_ZONE)):
        return value.code
    if (given, wanted) == (MAYBE_CARD, CARD):
        return f"native.some_card({value.code})"
    if (value.code, wanted) == ("None", MAYBE_CARD):
        return "i64(-1)"
    if wanted == OBJECT or (wanted.name == "list" and is_vector(given)):
        return as_object(value)
    if wanted.name not in CHECKS:
        raise Untranslatable(f"it has a {given.name} where a {wanted.name} was expected")
    return CHECKS[wanted.name].format(as_object(value))


def checked(code: str, expected: Type | None) -> Value:
    """Return the object `code` as a value of the type `expected`, if that can be checked."""
    if expected is None or expected.name not in CHECKS or expected == NONE:
        return Value(f"untyped({code})", OBJECT)
    return Value(converted(Value(code, OBJECT), expected), expected)


def truth(value: Value) -> str:
    """Return code for whether `value` counts as true."""
    if value.type == BOOL:
        return value.code
    if value.type == INT:
        return f"({value.code} != 0)"
    if value.type in (CARD, MAYBE_CARD, MOVE):
        return f"({value.code} >= 0)"
    if value.type in (ZONE, ANY_ZONE):
        return f"(native.zone_size({value.code}) > 0)"
    if value.type.item is not None:
        return f"(len({value.code}) > 0)"
    return f"bool(untyped({value.code}))"
