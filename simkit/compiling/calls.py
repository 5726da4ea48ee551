"""Translating calls: of the author's functions, of the kit, and of Python's builtins."""

import ast
import inspect
from collections import Counter
from typing import Any

from simkit.compiling import types as t
from simkit.compiling.kit_calls import METHOD_NAME, kit_call
from simkit.compiling.scope import Constant
from simkit.compiling.sequences import Method, SeatZones, Sequences
from simkit.compiling.source import free_names, is_authors
from simkit.compiling.types import Type, Untranslatable, Value
from simkit.engine.chance import Chance
from simkit.kit.dice_set import Dice
from simkit.kit.standard_table import StandardTable
from simkit.kit.zones import Zone

CLASSES: dict[Type, type] = {t.ZONE: Zone, t.ANY_ZONE: Zone, t.DICE: Dice, t.CHANCE: Chance}
# These are done with a lambda or a generator when they return, so its variables cannot change.
CONSUMERS = (sorted, set, frozenset, tuple, list, dict, Counter, sum, max, min, any, all, next)
CONSUMING_METHODS = {"sort", "extend", "update", "join", "matching", "tell", "tell_whether", "ask"}
RESULTS: dict[Any, Type] = {len: t.INT, int: t.INT, isinstance: t.BOOL, str: t.STR}


class Calls(Sequences):
    """The part of a function's translation that is about calls."""

    def call(self, node: ast.Call, is_used: bool = True, want: Type | None = None) -> Value:
        """Return the translation of the call `node`, whose result `is_used`, or is dropped."""
        if any(isinstance(each, ast.Starred) for each in node.args) or not all(
            keyword.arg for keyword in node.keywords
        ):
            return self.interpreted(node, "a call with `*`")
        if not isinstance(node.func, ast.Attribute):
            called = self.expression(node.func)
            thing = called.known.thing if isinstance(called.known, Constant) else None
            found = self._authors(thing, [], node, want) or self._builtin(thing, node)
            if found:
                return found
            code = self._any_call(self.object(called), node, any(thing is f for f in CONSUMERS))
            return t.checked(code, RESULTS.get(thing) if callable(thing) else None)
        name = node.func.attr
        if _is_super(node.func.value):
            return self._inherited(name, node, is_used)
        owner = self.expression(node.func.value)
        if owner.type == t.TABLE:
            classes = self.constants.table_class.__mro__
            found = self._table_method(owner, classes, name, node, is_used, want)
        elif owner.type == t.CARD:
            member = inspect.getattr_static(self.constants.card_class, name, None)
            found = self._authors(member, [owner], node, want)
        elif owner.type in CLASSES:
            found = self._part_method(owner, name, node, is_used)
        else:
            found = self._list_method(owner, name, node)
        if found:
            return found
        is_kits = owner.type == t.TABLE and hasattr(StandardTable, name)
        holder = f"untyped({owner.code})" if is_kits else self.object(owner)
        code = self._any_call(f"{holder}.{plain_name(name)}", node, name in CONSUMING_METHODS)
        if (owner.type, name) == (t.ZONE, "move_top"):
            return t.checked(code, t.list_of(t.OBJECT if self.has_copies() else t.CARD))
        return Value(code, t.OBJECT)

    def member(self, name: str) -> Any:
        """Return what the table's class has under `name`, or None."""
        return inspect.getattr_static(self.constants.table_class, name, None)

    def has_copies(self) -> bool:
        """Return whether the game has zones with counters, so that a card may be a `Copy`."""
        return any(zone.counters for zone in self.declared.zones.values())

    def _any_call(self, called: str, node: ast.Call, consumes: bool) -> str:
        def argument(given: ast.expr) -> str:
            if consumes and isinstance(given, ast.Lambda | ast.GeneratorExp):
                return self.interpreted(given, "a lambda or a generator as an argument").code
            return self.object(self.expression(given))

        named = [f"{plain_name(str(each.arg))}={argument(each.value)}" for each in node.keywords]
        return f"{called}({', '.join([*map(argument, node.args), *named])})"

    def _bound(self, function: Any, first: list[Value], node: ast.Call) -> dict[str, Value] | None:
        """Return each argument of the call `node` of `function`, in the order of its parameters."""
        if any(isinstance(each, ast.Lambda | ast.GeneratorExp) for each in _arguments(node)):
            return None
        named = {str(keyword.arg): keyword.value for keyword in node.keywords}
        try:
            bound = inspect.signature(function).bind(*first, *node.args, **named)
        except (TypeError, ValueError):
            return None
        given = [each for each in bound.arguments if each in named]
        if given != list(named):  # they would be evaluated in another order
            return None
        bound.apply_defaults()
        values = {}
        for name, each in bound.arguments.items():
            if bound.signature.parameters[name].kind.name.startswith("VAR_"):
                if each or is_authors(function):
                    return None
            else:
                values[name] = self._argument(each)
        return values

    def _argument(self, given: Any) -> Value:
        if isinstance(given, Value):
            return given
        if isinstance(given, ast.expr):
            return self.expression(given)
        if type(given) in t.PLAIN:
            return self.expression(ast.Constant(given))
        return self.constant(lambda setup: given)

    def _authors(
        self, function: Any, first: list[Value], node: ast.Call, want: Type | None
    ) -> Value | None:
        given = self._bound(function, first, node) if is_authors(function) else None
        if given is None:
            return None
        types = [value.type for value in given.values()]
        # What the caller wants may not be what it gives.
        for wanted in dict.fromkeys([want, t.MOVE if self.lists_moves else None, None]):
            if translated := self.program.translate_whole(function, types, wanted):
                return self.call_of(translated, given)
        return None

    def _inherited(self, name: str, node: ast.Call, is_used: bool) -> Value:
        classes = self.constants.table_class.__mro__
        own = next(iter(self.source.definition.args.args), None)
        owner = self.read("__class__").known.thing
        if own and owner in classes and self.variables[own.arg] == t.TABLE:
            table, later = self.read(own.arg), classes[classes.index(owner) + 1 :]
            if found := self._table_method(table, later, name, node, is_used, None):
                return found
        raise Untranslatable(f"it calls super().{name}")

    def _table_method(
        self,
        table: Value,
        classes: tuple[type, ...],
        name: str,
        node: ast.Call,
        is_used: bool,
        want: Type | None,
    ) -> Value | None:
        owner = next((each for each in classes if name in vars(each)), None)
        member = vars(owner)[name] if owner else None
        if owner is None or is_authors(member):
            return self._authors(member, [table], node, want)
        if not owner.__module__.startswith(("simkit.kit.", "simkit.engine.")):
            return None
        prefix = "standard" if owner is StandardTable else "table"
        return self._kits(f"{prefix}_{name}", member, table, node, is_used)

    def _part_method(self, part: Value, name: str, node: ast.Call, is_used: bool) -> Value | None:
        if name == "matching":
            return self._matching(part, node) if part.type == t.ZONE else None
        owner = CLASSES[part.type]
        member = getattr(owner, name, None)
        return self._kits(f"{owner.__name__.lower()}_{name}", member, part, node, is_used)

    def _kits(
        self, name: str, method: Any, owner: Value, node: ast.Call, is_used: bool
    ) -> Value | None:
        """Return a call of the function `name` of `kit/native.py`, which stands for `method`."""
        native = kit_call(name)
        if native is None or not callable(method) or (is_used and native.returns == t.NONE):
            return None
        given = self._bound(method, [owner], node)
        if given is None:
            return None
        codes = []
        for value, wanted in zip(given.values(), native.parameters, strict=True):
            code = self._for_kit(value, wanted)
            if code is None:
                return None
            codes.append(code)
        return Value(f"native.{name}({', '.join(codes)})", native.returns)

    def _for_kit(self, value: Value, wanted: Type) -> str | None:
        if wanted == METHOD_NAME:
            if isinstance(value.known, Method):
                return ascii(value.known.name)
            return '""' if value.code == "None" else None
        if wanted == t.CARD and value.type == t.STR and isinstance(value.known, Constant):
            return self.constants.card_named(value.known.thing)
        if wanted == t.CARD and value.type not in (t.CARD, t.MAYBE_CARD):
            if value.type != t.STR and self.has_copies():
                return None
            return f"native.number_of(self.sheet, {self.object(value)})"
        return self.convert(value, wanted)

    def _matching(self, zone: Value, node: ast.Call) -> Value | None:
        given = _arguments(node)
        if len(given) != 1:
            return None
        if isinstance(given[0], ast.Constant | ast.Lambda) and not free_names(given[0]):
            text = ast.unparse(node.func), ast.unparse(node)
            arguments = eval(
                text[1].replace(text[0], "(lambda test=None, **cells: (test, cells))", 1)
            )
            kinds = self.constants.add(
                lambda setup: setup.sheet.kinds_where(*arguments), t.INT
            ).code
        elif node.keywords:
            cell = self.object(self.expression(given[0]))
            kinds = f"native.kinds_with(self.sheet, {node.keywords[0].arg!a}, {cell})"
        else:
            code = self._any_call(f"untyped({zone.code}).matching", node, consumes=True)
            return Value(f"native.card_numbers(self.sheet, {code})", t.CARDS)
        return Value(f"native.zone_cards_matching({zone.code}, {kinds})", t.CARDS)

    def _list_method(self, owner: Value, name: str, node: ast.Call) -> Value | None:
        if node.keywords or owner.type.name not in ("vector", "list"):
            return None
        if name in ("index", "count") and len(node.args) == 1:
            wanted = self.expression(node.args[0])
            cards = self.card_numbers(owner)
            if cards and wanted.type == t.CARD:
                return Value(f"native.cards_{name}({cards}, {wanted.code})", t.INT)
            return t.checked(f"{self.object(owner)}.{name}({self.object(wanted)})", t.INT)
        if name == "pop" and owner.type.name == "list" and len(node.args) < 2:
            place = "".join(self.convert(self.expression(each), t.INT) for each in node.args)
            return t.checked(f"{owner.code}.pop({place})", self.known(owner.type.item))
        return None

    def card_numbers(self, value: Value) -> str | None:
        """Return code for the numbers of the cards in `value`, if it is a list of cards."""
        if value.type == t.list_of(t.CARD):
            return f"native.card_numbers(self.sheet, {value.code})"
        return value.code if value.type == t.CARDS else None

    def _builtin(self, function: Any, node: ast.Call) -> Value | None:
        if function in (max, min) and len(node.args) == 1:
            key = node.keywords[0].value if node.keywords else None
            if not node.keywords or _is_key_function(node.keywords):
                assert key is None or isinstance(key, ast.Lambda)
                return self.comprehension(node.args[0], function.__name__, key)
        if node.keywords or not node.args:
            return None
        if function in (max, min) and len(node.args) > 1:
            return self._extreme(function.__name__, node)
        only = node.args[0]
        if len(node.args) > 1:
            return None
        if function in (any, all, next) and isinstance(only, ast.ListComp):
            return None  # all of its items are made, and not only those that are needed
        if function in (any, all) or (function is next and isinstance(only, ast.GeneratorExp)):
            return self.comprehension(only, function.__name__)
        if function is sum:
            total = self.comprehension(only, "sum")
            return total if total.type == t.INT else None  # Python adds floats with more care
        if function is list:
            return self._listed(only)
        if function is bool:
            return Value(self.condition(only), t.BOOL)
        if function in (len, int, abs) and not isinstance(only, ast.GeneratorExp):
            return _of_one(function, self.expression(only))
        return None

    def _listed(self, node: ast.expr) -> Value:
        if not isinstance(node, ast.GeneratorExp) and self.expression(node).type == t.ZONE:
            return Value(self.items(node, t.CARDS), t.CARDS)
        return self.comprehension(node, "list")

    def _extreme(self, name: str, node: ast.Call) -> Value | None:
        values = [self.expression(each) for each in node.args]
        if any(value.type != t.INT for value in values):
            return None
        code = values[0].code
        for value in values[1:]:
            code = f"{name}({code}, {value.code})"
        return Value(code, t.INT)


def plain_name(name: str) -> str:
    """Return `name`, unless it would not mean the same in another class."""
    if name.startswith("__") or not name.isascii():
        raise Untranslatable(f"it uses the name {name}")
    return name


def _of_one(function: Any, value: Value) -> Value | None:
    if function is not len:
        is_number = value.type in (t.INT, t.BOOL)
        return Value(f"{function.__name__}(int({value.code}))", t.INT) if is_number else None
    if value.type in (t.ZONE, t.ANY_ZONE):
        return Value(f"native.zone_size({value.code})", t.INT)
    if isinstance(value.known, SeatZones):
        return Value(f"native.table_seats({value.known.table})", t.INT)
    return Value(f"int(len({value.code}))", t.INT) if value.type.item else None


def _arguments(node: ast.Call) -> list[ast.expr]:
    return [*node.args, *(keyword.value for keyword in node.keywords)]


def _is_super(node: ast.expr) -> bool:
    return ast.unparse(node) == "super()"


def _is_key_function(keywords: list[ast.keyword]) -> bool:
    key = keywords[0].value
    is_key = len(keywords) == 1 and keywords[0].arg == "key" and isinstance(key, ast.Lambda)
    return is_key and ast.unparse(key.args).isidentifier()  # type: ignore[attr-defined]
