"""Translating expressions."""

import ast
import inspect
from itertools import pairwise

from simkit.compiling import types as t
from simkit.compiling.calls import CLASSES, Calls, plain_name
from simkit.compiling.kit_calls import kit_call
from simkit.compiling.scope import Constant
from simkit.compiling.sequences import Method, SeatZones
from simkit.compiling.source import is_authors
from simkit.compiling.types import Type, Untranslatable, Value
from simkit.kit.card import TableRow
from simkit.kit.parts import Part
from simkit.kit.table import Table

NUMBERS = (t.INT, t.BOOL)
ZONES = (t.ZONE, t.ANY_ZONE)
SEAT_COUNTER = Type("list", t.INT)
WHOLE_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
BIT_OPERATORS = {ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"}
OTHER_OPERATORS = {
    ast.Div: "/",
    ast.Pow: "**",
    ast.MatMult: "@",
    ast.LShift: "<<",
    ast.RShift: ">>",
}
OPERATORS = WHOLE_OPERATORS | BIT_OPERATORS | OTHER_OPERATORS
COMPARISONS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
COMPARISONS |= {ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in"}
OPPOSITES = {"!=": "==", "is not": "is", "not in": "in"}
LEFT_TO_THE_INTERPRETER = {
    ast.JoinedStr: "an f-string",
    ast.Dict: "a dict",
    ast.Set: "a set",
    ast.DictComp: "a dict comprehension",
    ast.SetComp: "a set comprehension",
}
LARGEST_LITERAL = 1 << 30


class Expressions(Calls):
    """The part of a function's translation that is about expressions."""

    def expression(self, node: ast.expr) -> Value:
        """Return the translation of `node`."""
        match node:
            case ast.Constant(value=literal):
                return self._literal(literal)
            case ast.Name(id=name):
                return self.read(name)
            case ast.Attribute(value=owner, attr=name):
                return self.attribute(self.expression(owner), plain_name(name))
            case ast.Subscript(value=container, slice=ast.Slice() as part):
                return self._slice(self.expression(container), part)
            case ast.Subscript(value=container, slice=key):
                return self.subscript(self.expression(container), self.expression(key))
            case ast.Call():
                return self.call(node)
            case ast.List():
                return self.list_display(node)
            case ast.ListComp():
                return self.comprehension(node, "list")
            case ast.Tuple():
                return self._tuple(node)
            case ast.BinOp(left=left, op=operator, right=right):
                return self.arithmetic(self.expression(left), operator, self.expression(right))
            case ast.UnaryOp():
                return self._unary(node)
            case ast.BoolOp():
                return self._and_or(node)
            case ast.IfExp():
                return self._either(node)
            case ast.Compare():
                return self._comparisons(node)
            case ast.NamedExpr(target=ast.Name(id=name), value=given):
                value = self.expression(given)
                code = self.convert(value, self.widen(name, value.type))
                return self.read(name)._replace(code=f"({self.name_of(name)} := {code})")
        if type(node) in LEFT_TO_THE_INTERPRETER:
            return self.interpreted(node, LEFT_TO_THE_INTERPRETER[type(node)])
        raise Untranslatable("it keeps a lambda or a generator for later")

    def _literal(self, literal: object) -> Value:
        is_small = type(literal) is int and abs(literal) < LARGEST_LITERAL
        is_plain = type(literal) is str and literal.isascii()
        if is_small or is_plain or literal is None or type(literal) is bool:
            return Value(repr(literal), t.type_of(literal), Constant(literal))
        return self.constant(lambda setup: literal)

    def attribute(self, owner: Value, name: str) -> Value:
        """Return the attribute `name` of `owner`."""
        if owner.type == t.TABLE:
            return self._table_attribute(owner, name)
        if owner.type in (t.CARD, t.MAYBE_CARD) and name in self.constants.card_class.model_fields:
            return self.constants.cell(t.converted(owner, t.CARD), name)
        if owner.type == t.CARD and (
            found := self._property(self.constants.card_class, owner, name)
        ):
            return found
        if owner.type == t.RULE_VALUES and name in self.constants.values_class.model_fields:
            return self.constants.rule_value(name)
        if owner.type in CLASSES and owner.type != t.ANY_ZONE:
            found = self._kits_attribute(CLASSES[owner.type], owner, name)
            if found:
                return found
        return Value(f"{self.object(owner)}.{name}", t.OBJECT)

    def _property(self, of: type, owner: Value, name: str) -> Value | None:
        member = inspect.getattr_static(of, name, None)
        if type(member) is property and is_authors(member.fget):
            function = self.program.translate_whole(member.fget, [owner.type])
            return self.call_of(function, {"self": owner}) if function else None
        return None

    def _kits_attribute(self, of: type, owner: Value, name: str) -> Value | None:
        function = f"{of.__name__.lower()}_{name}"
        native = kit_call(function)
        if native is None or callable(getattr(of, name, None)):
            return None
        return Value(f"native.{function}({owner.code})", native.returns)

    def _table_attribute(self, table: Value, name: str) -> Value:
        plainly, member = f"untyped({table.code}).{name}", self.member(name)
        if name in self.declared.zones:
            return self._zone(table.code, name, plainly)
        if name in self.declared.dice and not self.declared.dice[name].per_seat:
            return Value(f"native.as_dice({plainly})", t.DICE)
        if name in self.declared.counters and self.declared.counters[name].per_seat:
            return Value(f"native.seat_counter({self.stored(table, name)})", SEAT_COUNTER)
        if name == "rules":
            return Value("self.rules", t.RULE_VALUES)
        if inspect.isroutine(member) and callable(member):
            return Value(plainly, t.OBJECT, Method(table.code, name))
        found = self._kits_attribute(Table, table, name)
        found = found or self._property(self.constants.table_class, table, name)
        if found:
            return found
        self.result.may_misassign |= type(member) is property
        expected = self.program.observed.attributes.get(name)
        if expected == t.STR:  # to rely on that gains little, and other rules may make it None
            expected = None
        return t.checked(self.stored(table, name) if self.is_stored(name) else plainly, expected)

    def is_stored(self, name: str) -> bool:
        """Return whether the table's attribute `name` is simply an entry of its `__dict__`."""
        member, table_class = self.member(name), self.constants.table_class
        has_hooks = any(is_authors(self.member(hook)) for hook in ("__getattr__", "__setattr__"))
        is_plain = not hasattr(table_class, name) or isinstance(member, Part)
        return is_plain and not has_hooks and name not in self.declared.selections

    def stored(self, table: Value, name: str) -> str:
        """Return code for the entry `name` of the `__dict__` of `table`."""
        return f"native.attributes({table.code})[{name!a}]"

    def _zone(self, table: str, name: str, plainly: str) -> Value:
        zones = list(self.declared.zones.values())
        part, earlier = self.declared.zones[name], zones[: list(self.declared.zones).index(name)]
        per_seat = sum(each.per_seat for each in earlier)
        place = f"{table}, {len(earlier) - per_seat}, {per_seat}"
        of = t.ANY_ZONE if part.counters else t.ZONE
        if part.per_seat:
            return Value(plainly, t.OBJECT, SeatZones(table, f"native.zone({place}, {{}})", of))
        return Value(f"native.zone({place}, 0)", of)

    def subscript(self, container: Value, key: Value) -> Value:
        """Return the item of `container` at `key`."""
        of = container.type
        if of.name == "dict":
            return t.checked(f"{container.code}[{self.object(key)}]", self.known(of.item))
        if key.type in NUMBERS or (key.type == t.OBJECT and isinstance(container.known, SeatZones)):
            place = self.whole(key)
            if isinstance(container.known, SeatZones):
                return Value(container.known.zone.format(place), container.known.type)
            if of == t.ZONE:
                return Value(f"native.zone_card({container.code}, {place})", t.CARD)
            if t.is_vector(of) and of != t.EMPTY:
                return Value(f"{container.code}[{place}]", self.known(of.item))
            if of.name in ("list", "tuple"):
                return t.checked(f"{container.code}[{place}]", self.known(of.item))
        return Value(f"{self.object(container)}[{self.object(key)}]", t.OBJECT)

    def whole(self, value: Value) -> str:
        """Return code for `value` as a whole number, in a use for which True will do as 1."""
        return f"int({value.code})" if value.type == t.BOOL else self.convert(value, t.INT)

    def _slice(self, container: Value, part: ast.Slice) -> Value:
        limits = [part.lower, part.upper, part.step]
        given = ":".join(self.object(self.expression(each)) if each else "" for each in limits)
        sliced = f"untyped({t.as_object(container)})[{given}]"
        if container.type in (t.ZONE, t.CARDS):
            return Value(f"native.card_numbers(self.sheet, {sliced})", t.CARDS)
        return t.checked(
            sliced, container.type if container.type.name in ("list", "tuple") else None
        )

    def _tuple(self, node: ast.Tuple) -> Value:
        if any(isinstance(each, ast.Starred) for each in node.elts):
            return self.interpreted(node, "a tuple with `*`")
        if self.lists_moves and node.elts:
            move = self.listed_move(self.expression(node.elts[0]), node.elts[1:])
            if move:
                return move
        values = [self.expression(each) for each in node.elts]
        items = "".join(f"{self.object(value)}, " for value in values)
        item = t.common(value.type for value in values)
        return Value(f"any_tuple(({items}))", Type("tuple", item))

    def arithmetic(self, left: Value, operator: ast.operator, right: Value) -> Value:
        """Return `left` and `right` joined by `operator`."""
        sign = OPERATORS[type(operator)]
        if left.type == right.type == t.BOOL and type(operator) in BIT_OPERATORS:
            return Value(f"({left.code} {sign} {right.code})", t.BOOL)
        if left.type in NUMBERS and right.type in NUMBERS and type(operator) not in OTHER_OPERATORS:
            return Value(f"({self.whole(left)} {sign} {self.whole(right)})", t.INT)
        both = t.common([left.type, right.type])
        if sign == "+" and t.is_vector(both):
            return Value(f"extend({left.code}[:], {right.code})", both)
        code = f"({self.object(left)} {sign} {self.object(right)})"
        if left.type.name in ("list", "vector") and sign in "+*":
            items = [each.type.item for each in (left, right) if each.type.item]
            return t.checked(code, t.list_of(t.common(items)))
        return Value(code, t.OBJECT)

    def _unary(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            return Value(f"(not {self.condition(node.operand)})", t.BOOL)
        sign = {ast.USub: "-", ast.UAdd: "+", ast.Invert: "~"}[type(node.op)]
        value = self.expression(node.operand)
        if value.type == t.INT:
            return Value(f"({sign}{value.code})", t.INT)
        return Value(f"({sign}{self.object(value)})", t.OBJECT)

    def _and_or(self, node: ast.BoolOp) -> Value:
        *earlier, last = values = [self.expression(each) for each in node.values]
        result = t.common(value.type for value in values)
        code = self.convert(last, result)
        for value in reversed(earlier):
            kept = self.temporary(value.type)
            holds = t.truth(self.shared(value)._replace(code=f"({kept.code} := {value.code})"))
            stops = holds if isinstance(node.op, ast.Or) else f"not {holds}"
            code = f"({self.convert(kept, result)} if {stops} else {code})"
        return Value(code, result)

    def _either(self, node: ast.IfExp) -> Value:
        body, other = self.item(node.body), self.item(node.orelse)
        result = t.common([body.type, other.type])
        codes = self.convert(body, result), self.condition(node.test), self.convert(other, result)
        return Value("({} if {} else {})".format(*codes), result)

    def _comparisons(self, node: ast.Compare) -> Value:
        values = [self.expression(each) for each in (node.left, *node.comparators)]
        tests = []
        for operator, (left, right) in zip(node.ops, pairwise(range(len(values))), strict=True):
            other = values[right]
            if right < len(values) - 1:  # it is evaluated once, and compared twice
                values[right] = self.temporary(other.type)
                other = other._replace(code=f"({values[right].code} := {other.code})")
            tests.append(self._comparison(values[left], COMPARISONS[type(operator)], other))
        if len(tests) == 1:
            return tests[0]
        return Value(f"({' and '.join(t.converted(test, t.BOOL) for test in tests)})", t.BOOL)

    def _comparison(self, left: Value, sign: str, right: Value) -> Value:
        holds = self._native_comparison(left, OPPOSITES.get(sign, sign), right)
        if holds:
            return Value(f"(not {holds})" if sign in OPPOSITES else holds, t.BOOL)
        # Comparing keeps neither side, so a vector can stay one.
        code = f"(untyped({t.as_object(left)}) {sign} untyped({t.as_object(right)}))"
        if OPPOSITES.get(sign, sign) in ("is", "in"):
            self.shared(left), self.shared(right) if "is" in sign else None
            return Value(code, t.BOOL)
        return t.checked(code, t.BOOL)

    def _native_comparison(self, left: Value, sign: str, right: Value) -> str | None:
        types = {left.type, right.type}
        has_usual_cards = self.constants.card_class.__eq__ is TableRow.__eq__
        if sign == "in":
            if right.type == t.ZONE or (right.type in ZONES and left.type in (t.CARD, t.STR)):
                card = self._for_kit(left, t.CARD)
                return card and f"native.zone_has({card}, {right.code})"
            cards = self.card_numbers(right)
            if left.type == t.CARD and cards and has_usual_cards:
                return f"native.cards_have({left.code}, {cards})"
            return f"({left.code} in {right.code})" if types == {t.STR} else None
        if sign in ("==", "is") and has_usual_cards:
            if types <= {t.CARD, t.MAYBE_CARD, t.NONE} and types != {t.NONE}:
                return "({} == {})".format(*[t.converted(v, t.MAYBE_CARD) for v in (left, right)])
            if types == {t.CARD, t.STR} and sign == "==":
                names = [
                    self.attribute(v, "name") if v.type == t.CARD else v for v in (left, right)
                ]
                return f"({names[0].code} == {names[1].code})"
        if sign != "is" and types <= {*NUMBERS}:
            return f"({self.whole(left)} {sign} {self.whole(right)})"
        return f"({left.code} == {right.code})" if (sign, types) == ("==", {t.STR}) else None
