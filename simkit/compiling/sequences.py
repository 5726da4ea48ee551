"""Translating lists, comprehensions and the moves that `legal_moves` lists."""

import ast
from typing import Any, NamedTuple

from simkit.compiling import types as t
from simkit.compiling.scope import Function, Scope
from simkit.compiling.source import assigned_names, filled_in, free_names, renamed
from simkit.compiling.types import Type, Untranslatable, Value
from simkit.kit.action_codes import bare_code

OWN = "simkit_"  # begins the name of a variable that the author does not have
BEST = """
simkit_item = ITEM
{keys} = KEYS
if not simkit_found or ({is_better}):
    simkit_found, simkit_result, {bests} = True, simkit_item, {keys}
"""
# What a builtin does with a comprehension: before its loops, with each item, and after them.
LOOPS = {
    "list": ("simkit_result = []", "simkit_result.append(ITEM)", "return simkit_result"),
    "sum": ("simkit_result = 0", "simkit_result = simkit_result + ITEM", "return simkit_result"),
    "any": ("", "if ITEM: return True", "return False"),
    "all": ("", "if not ITEM: return False", "return True"),
    "next": ("", "return ITEM", "raise StopIteration"),
    "max": ("simkit_found = False", BEST, "return simkit_result"),
    "min": ("simkit_found = False", BEST, "return simkit_result"),
    "moves": ("", "yield ITEM", ""),
}


class Method(NamedTuple):
    """An expression is the method of this `name` of the table that the code `table` gives."""

    table: str
    name: str


class SeatZones(NamedTuple):
    """An expression is the zones of all seats, of which the code `zone` gives that of seat `{}`."""

    table: str
    zone: str
    type: Type


class Sequences(Scope):
    """The part of a function's translation that is about sequences."""

    def comprehension(
        self, node: ast.expr, use: str, key: ast.Lambda | None = None, want: Type | None = None
    ) -> Value:
        """Return what the builtin `use` makes of the items of `node`, as a function of its own."""
        if not isinstance(node, ast.ListComp | ast.GeneratorExp):
            each: Any = filled_in("[simkit_each for simkit_each in ALL]", node.lineno, ALL=node)[0]
            return self.comprehension(each.value, use, key, want)
        if any(isinstance(each, ast.NamedExpr) for each in ast.walk(node)):
            raise Untranslatable("it has `:=` within a comprehension")
        names = free_names(node) + (free_names(key) if key else [])
        given = {name: self.read(name) for name in names if name in self.variables}
        definition = _function_for(node, use, key, f"{OWN}{len(self.variables)}_")
        source = self.source._replace(definition=definition)
        arguments = {name: value.type for name, value in given.items()}
        lists_moves = t.MOVE if self.lists_moves else None
        return self.call_of(self.program.translate(source, arguments, want or lists_moves), given)

    def call_of(self, function: Function, given: dict[str, Value]) -> Value:
        """Return a call of the translated `function`, with the arguments `given`."""
        self.result.calls.append(function)
        for name in function.keeps & given.keys():
            self.shared(given[name])
        arguments = ", ".join(value.code for value in given.values())
        return Value(f"self.{function.name}({arguments})", function.returns)

    def list_display(self, node: ast.List) -> Value:
        """Return the list `node`, which is written out item by item."""
        parts = [self._part(each) for each in node.elts]
        item = t.common(
            self._item_type(part, each) for part, each in zip(parts, node.elts, strict=True)
        )
        code = t.NO_ITEMS
        if item in (t.CARD, t.MOVE, t.UNKNOWN):
            for part, each in zip(parts, node.elts, strict=True):
                if isinstance(each, ast.Starred):
                    code = f"extend({code}, {self.as_vector(part, Type('vector', item))})"
                else:
                    code = f"append({code}, {part.code})"
            return Value(code, Type("vector", item))
        items = [
            ("*" if isinstance(each, ast.Starred) else "") + self.object(part)
            for part, each in zip(parts, node.elts, strict=True)
        ]
        return Value(f"[{', '.join(items)}]", t.list_of(item))

    def _part(self, node: ast.expr) -> Value:
        return self.expression(node.value) if isinstance(node, ast.Starred) else self.item(node)

    def _item_type(self, part: Value, node: ast.expr) -> Type:
        if not isinstance(node, ast.Starred):
            return part.type
        if part.type == t.ZONE or isinstance(part.known, SeatZones):
            return part.known.type if part.known else t.CARD
        return self.known(part.type.item) if t.is_vector(part.type) else t.OBJECT

    def item(self, node: ast.expr) -> Value:
        """Return `node` as an item of a list, where a method alone may be a move."""
        value = self.expression(node)
        return (self.lists_moves and self.listed_move(value, [])) or value

    def listed_move(self, method: Value, arguments: list[ast.expr]) -> Value | None:
        """Return the code for making `method` with `arguments`, if that is a move."""
        for number, move in enumerate(self.declared.moves):
            is_meant = isinstance(method.known, Method) and method.known.name == move.name
            fits = move.fewest_arguments <= len(arguments) <= len(move.parameters)
            if is_meant and move.location and fits:
                code = f"i64({bare_code(number, len(arguments))})"
                for position, node in enumerate(arguments):
                    value = self.expression(node)
                    if value.type in (t.CARD, t.INT):
                        code = f"native.with_{value.type.name}({code}, {position}, {value.code})"
                    else:
                        argument = self.object(value)
                        code = f"native.with_object(self.codes, {code}, {position}, {argument})"
                return Value(code, t.MOVE)
        return None

    def move(self, node: ast.expr) -> str:
        """Return code for the action code of the legal move `node`."""
        value = self.item(node)
        if value.type == t.MOVE:
            return value.code
        return f"native.encoded(self.codes, {self.object(value)})"

    def as_vector(self, value: Value, want: Type) -> str:
        """Return code for the items of `value` as they are now, as the vector that we `want`."""
        if value.type in (want, t.EMPTY):
            return value.code
        if (value.type, want) == (t.ZONE, t.CARDS):
            return f"native.zone_cards({value.code})"
        if want == t.MOVES:
            return f"native.all_encoded(self.codes, {self.object(value)})"
        raise Untranslatable("it has other things than cards where cards were expected")

    def items(self, node: ast.expr, want: Type) -> str:
        """Return code for the items of `node`, which is only looped over, as a vector we `want`."""
        if isinstance(node, ast.IfExp):
            body, other = self.items(node.body, want), self.items(node.orelse, want)
            return f"({body} if {self.condition(node.test)} else {other})"
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or):
            code = self.items(node.values[-1], want)
            for each in reversed(node.values[:-1]):
                found = self.temporary(want).code
                code = f"({found} if len({found} := {self._items_if_any(each, want)}) else {code})"
            return code
        if isinstance(node, ast.ListComp | ast.GeneratorExp) and want == t.MOVES:
            return self.comprehension(node, "moves", want=want).code
        value = self.call(node, want=want) if isinstance(node, ast.Call) else self.expression(node)
        return self.as_vector(value, want)

    def _items_if_any(self, node: ast.expr, want: Type) -> str:
        """Before an `or`, whatever is false will do for no items."""
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
            holds = " and ".join(self.condition(each) for each in node.values[:-1])
            return f"({self._items_if_any(node.values[-1], want)} if {holds} else vec[i64]())"
        value = self.expression(node)
        if not t.is_vector(value.type) and value.type != t.ZONE:
            raise Untranslatable("it has `or` after something that need not be a list")
        return self.as_vector(value, want)

    def condition(self, node: ast.expr) -> str:
        """Return code for whether `node` counts as true."""
        if isinstance(node, ast.BoolOp):
            word = " or " if isinstance(node.op, ast.Or) else " and "
            return f"({word.join(self.condition(each) for each in node.values)})"
        return t.truth(self.expression(node))


def _function_for(
    node: ast.ListComp | ast.GeneratorExp, use: str, key: ast.Lambda | None, prefix: str
) -> ast.FunctionDef:
    """Write `node` out as loops. Its own variables are renamed, as they may hide others."""
    line, first = node.lineno, node.generators[0].iter
    node = renamed(
        node, [n for loop in node.generators for n in assigned_names(loop.target)], prefix
    )
    node.generators[0].iter = first
    before, with_each, after = LOOPS[use]
    keys: list[ast.expr] = [ast.Name("simkit_item", ast.Load(), lineno=line)]
    if key:
        parameter = key.args.args[0].arg
        keys = _parts_of(renamed(key.body, [parameter], f"{prefix}key_"))
        with_each = with_each.replace("simkit_item", f"{prefix}key_{parameter}")
    with_each = _comparing(with_each, len(keys), ">" if use == "max" else "<")
    body = filled_in(with_each, line, ITEM=node.elt, KEYS=ast.Tuple(keys, lineno=line))
    for loop in reversed(node.generators):
        for test in reversed(loop.ifs):
            body = filled_in("if TEST: BODY", line, TEST=test, BODY=body)
        body = filled_in("for EACH in ALL: BODY", line, EACH=loop.target, ALL=loop.iter, BODY=body)
    whole = filled_in(before, line) + body + filled_in(after, line)
    definition = filled_in("def piece(): BODY", line, BODY=whole)[0]
    assert isinstance(definition, ast.FunctionDef)
    return definition


def _parts_of(key: ast.expr) -> list[ast.expr]:
    parts = key.elts if isinstance(key, ast.Tuple) else []
    return parts if parts and not any(isinstance(each, ast.Starred) for each in parts) else [key]


def _comparing(template: str, parts: int, sign: str) -> str:
    """Fill in `BEST` for a key of so many `parts`, which are compared as a tuple's are."""
    keys, bests = ([f"{OWN}{name}{at}" for at in range(parts)] for name in ("key", "best"))
    is_better = f"{keys[-1]} {sign} {bests[-1]}"
    for key, best in zip(keys[-2::-1], bests[-2::-1], strict=True):
        is_better = f"{key} {sign} {best} if {key} != {best} else {is_better}"
    return template.format(keys=", ".join(keys) + ",", bests=", ".join(bests), is_better=is_better)
