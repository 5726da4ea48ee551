"""Checking, after each move, what an author's code has assigned to the attributes of a table."""

from typing import Any

from simkit.engine.state import State
from simkit.kit.components import Components


def wrong_assignment(table: State, components: Components) -> str:
    """Return what the author's code has assigned in `table` that it must not, or else ''.

    The table's `components` have its zones and dice as they were declared.
    """
    setup = components.setup
    attributes: dict[str, Any] = table.__dict__
    for name, part in components.attributes.items():
        if attributes.get(name) is not part:
            return (
                f"assigns to self.{name}, which must stay as it was declared. Change it "
                "through its own methods, such as move_all"
            )
    if not setup.declared.taken_names.isdisjoint(attributes):
        taken = min(setup.declared.taken_names.intersection(attributes))
        return f"assigns to self.{taken}, but the table has one already. Choose another name"
    for name in setup.seat_counters:
        value = attributes.get(name)
        if not (isinstance(value, list) and len(value) == table.seats):
            return f"replaces the {name} of all seats. Say whose, as in self.{name}[self.seat]"
        for number in value:
            if not _is_whole(number):
                return _not_whole(number, name)
    for name in setup.shared_counters:
        if not _is_whole(attributes.get(name)):
            return _not_whole(attributes.get(name), name)
    if not table.over and not 0 <= table.seat < table.seats:
        return f"sets self.seat to {table.seat}, which is no seat. Call self.end_turn() instead"
    return ""


def _is_whole(number: object) -> bool:
    return isinstance(number, int) or hasattr(number, "__index__")


def _not_whole(number: object, counter: str) -> str:
    return f"puts {number!r} in the counter {counter}. Give it a whole number"
