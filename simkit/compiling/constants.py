"""What stays the same through the games of one rule set, such as the columns of its card sheet.

A translation is given these when it is loaded. So an edit to a sheet or a rule value leaves its
code as it was, and needs no new build.
"""

from collections.abc import Callable, Hashable
from typing import Any

from simkit.compiling import types as t
from simkit.compiling.types import Type, Value
from simkit.kit.card import Card
from simkit.kit.components import Setup
from simkit.kit.table_class import TableClass

Finder = Callable[[Setup], Any]
NEW = object()


class Constants:
    """The constants of one translation.

    Args:
        table_class: The author's table.
        setup: One that the game is played with.

    Attributes:
        finders: For each constant, what finds it in a `Setup`, and its type.
    """

    def __init__(self, table_class: type, setup: Setup) -> None:
        self.table_class = table_class
        self.declared: TableClass = setup.declared
        self.card_class: Any = type(setup.sheet.rows[0]) if setup.sheet.rows else Card
        self.values_class: Any = type(setup.rules)
        self.finders: list[tuple[Finder, Type]] = []
        self._added: dict[Hashable, Value] = {}

    def add(self, find: Finder, of: Type, thing: Any = NEW) -> Value:
        """Return the constant `of` this type that `find` gives. It may be known to be `thing`."""
        return self._add(find if thing is NEW or of == t.INT else id(thing), find, of)

    def rule_value(self, name: str) -> Value:
        """Return the rule value of this `name`."""
        of = _declared_type(self.values_class, name)
        return self._add(("rule", name), lambda setup: getattr(setup.rules, name), of)

    def card_named(self, name: str) -> str:
        """Return code for the card of this `name`, which fails only in play if there is none."""

        def number(setup: Setup) -> int:
            return setup.sheet.names.index(name) if name in setup.sheet.names else -1

        return f"native.some_card({self._add(('card', name), number, t.INT).code})"

    def cell(self, card: str, column: str) -> Value:
        """Return the cell in `column` of the card that the code `card` gives."""

        def cells(setup: Setup) -> list[Any]:
            return [getattr(row, column) for row in setup.sheet.rows]

        of = _declared_type(self.card_class, column)
        if of == t.INT:
            numbers = self._add(("column", column), cells, Type("vector", t.INT))
            return Value(f"int({numbers.code}[{card}])", of)
        return t.checked(f"{self._add(('column', column), cells, t.list_of(of)).code}[{card}]", of)

    def _add(self, key: Hashable, find: Finder, of: Type) -> Value:
        if key not in self._added:
            self._added[key] = Value(f"self.c{len(self.finders)}", of)
            self.finders.append((find, of))
        return self._added[key]


def _declared_type(model: Any, name: str) -> Type:
    declared = model.model_fields[name].annotation
    return t.PLAIN[declared] if declared in (int, bool, str) else t.OBJECT
