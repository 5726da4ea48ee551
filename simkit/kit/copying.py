"""Copying the ordinary attributes that an author keeps on a table, such as a board."""

from collections import deque
from copy import deepcopy
from types import BuiltinMethodType
from typing import Any, Final

from simkit.engine.state import State
from simkit.errors import GameMistake
from simkit.kit.card import Card
from simkit.kit.components import Components
from simkit.kit.copies import Copy
from simkit.kit.parts import PerSeatCounter
from simkit.kit.table_class import location_of

# Without the compiler, these are among an instance's ordinary attributes.
OWN_ATTRIBUTES: Final = frozenset(
    [
        *("seats", "seat", "turn", "over", "capped"),
        *("_components", "_attributes", "_choosers", "_choices", "_then"),
    ]
)
FLAT_LISTS: Final[list[Any]] = [list, PerSeatCounter]


def copy_attributes(table: State, clone: State, old: Components, new: Components) -> None:
    """Give `clone` its `new` zones and dice, and a copy of each other attribute of `table`.

    An attribute that refers to `table`, or to one of its `old` parts, then refers to the copy.
    """
    attributes = vars(clone)
    attributes.update(new.attributes)
    memo: dict[int, Any] = {}
    for name, value in vars(table).items():
        if name in OWN_ATTRIBUTES or name in old.attributes:
            continue
        if _is_immutable(value):
            attributes[name] = value
        elif type(value) in FLAT_LISTS and id(value) not in memo and _are_immutable(value):
            attributes[name] = memo[id(value)] = type(value)(value)
        else:
            if id(table) not in memo:
                memo.update(_counterparts(old, new))
                memo[id(table)] = clone
            attributes[name] = _copy_attribute(type(table), name, value, memo)


def _copy_attribute(table_class: Any, name: str, value: Any, memo: dict[int, Any]) -> Any:
    _rebind_methods(value, memo, set())
    try:
        return deepcopy(value, memo)
    except TypeError as error:
        raise GameMistake(
            f"self.{name} cannot be copied ({error}). Keep a list or other plain data in it",
            location_of(table_class.set_up),
        ) from None


def _is_immutable(value: object) -> bool:
    return value is None or isinstance(value, (int, str, float))


def _are_immutable(values: list[Any]) -> bool:
    for value in values:
        if not _is_immutable(value):
            return False
    return True


def _rebind_methods(value: Any, memo: dict[int, Any], met: set[int]) -> None:
    """A deep copy would leave a compiled method, such as `self.end_turn`, bound to the original."""
    if _is_immutable(value) or id(value) in memo or id(value) in met:
        return
    met.add(id(value))
    inner: Any = []
    if type(value) is BuiltinMethodType:
        method: Any = value
        if id(method.__self__) in memo:
            memo[id(method)] = getattr(memo[id(method.__self__)], method.__name__)
    elif isinstance(value, (list, tuple, deque)):
        inner = value
    elif isinstance(value, dict):
        inner = list(value.values())
    elif not {Card, Copy} & set(type(value).__mro__) and not callable(value):
        inner = list(getattr(value, "__dict__", {}).values())
    for item in inner:
        _rebind_methods(item, memo, met)


def _counterparts(old: Components, new: Components) -> dict[int, Any]:
    """An ordinary attribute may refer to a zone, and its copy must refer to that zone's copy."""
    counterparts: dict[int, Any] = {}
    for name, part in old.attributes.items():
        counterparts[id(part)] = new.attributes[name]
    for position, zone in enumerate(old.zones):
        counterparts[id(zone)] = new.zones[position]
        for place, copy in enumerate(zone.copies):
            counterparts[id(copy)] = new.zones[position].copies[place]
    for position, dice in enumerate(old.dice):
        counterparts[id(dice)] = new.dice[position]
    return counterparts
