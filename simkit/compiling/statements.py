"""Translating statements, and with them a whole function."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from simkit.compiling import types as t
from simkit.compiling.calls import plain_name
from simkit.compiling.expressions import NUMBERS, OPERATORS, Expressions
from simkit.compiling.scope import Constant, Function, NotYetKnown, Program
from simkit.compiling.sequences import SeatZones
from simkit.compiling.source import Source, nodes_of_scope
from simkit.compiling.types import Type, Untranslatable, Value

MOST_PASSES = 30
KEYWORDS = {ast.FunctionDef: "def", ast.ClassDef: "class", ast.ImportFrom: "import"}


class Statements(Expressions):
    """Translates one function. Its callers may `want` a vector, as `Program.translate` says."""

    def __init__(
        self,
        program: Program,
        source: Source,
        arguments: dict[str, Type],
        result: Function,
        want: Type | None,
    ) -> None:
        super().__init__(program, source, arguments, result)
        self._arguments = arguments
        self._want = want if want and t.is_vector(want) else None
        self._lines: list[str] = []
        self._depth = 1
        self._looped_over: list[str] = []
        self._was_skipped = False
        nodes = nodes_of_scope(source.definition)
        self._yields = any(isinstance(each, ast.Yield | ast.YieldFrom) for each in nodes)

    def translate(self) -> None:
        """Fill in the `result`."""
        if self._yields and self._want != t.MOVES:
            raise Untranslatable("it yields something other than legal moves")
        result = self.result
        result.returns = self._want or t.UNKNOWN
        for _pass in range(MOST_PASSES):
            before = dict(self.variables), result.returns
            self._pass()
            if before == (self.variables, result.returns):
                if not self._was_skipped:
                    result.lines = self._heading() + self._lines
                    return
                self.is_stuck = True
        raise Untranslatable("it nests lists ever more deeply")

    def _pass(self) -> None:
        self._lines, self.temporaries, self._was_skipped = [], [], False
        self.result.calls, self.result.interpreted, self.result.may_misassign = [], [], False
        for place, (name, given) in enumerate(self._arguments.items()):
            self._assign_variable(name, Value(f"a{place}", given))
            if self.variables[name] != given:
                self.result.keeps.add(name)
        if self._yields:
            self._add(f"moves = {t.NO_ITEMS}")
        body = self.source.definition.body
        for statement in body if _ends(body) else [*body, ast.Return(lineno=body[-1].lineno)]:
            self._statement(statement)

    def _heading(self) -> list[str]:
        given = [f"a{at}: {t.annotation(each)}" for at, each in enumerate(self._arguments.values())]
        returns = "None" if self.result.returns == t.NONE else t.annotation(self.result.returns)
        variables = {self.name_of(name): each for name, each in self.variables.items()}
        variables |= {f"t{place}": each for place, each in enumerate(self.temporaries)}
        return [
            f"def {self.result.name}({', '.join(['self', *given])}) -> {returns}:",
            *(f"    {name}: {t.annotation(each)}" for name, each in variables.items()),
        ]

    def _add(self, line: str) -> None:
        self._lines.append("    " * self._depth + line)

    @contextmanager
    def _block(self, heading: str) -> Iterator[None]:
        self._add(f"{heading}:")
        self._depth += 1
        try:
            self._add("pass")
            yield
        finally:
            self._depth -= 1

    def _statements(self, heading: str, statements: list[ast.stmt]) -> None:
        with self._block(heading):
            for statement in statements:
                self._statement(statement)

    def _statement(self, node: ast.stmt) -> None:
        try:
            self._translate(node)
        except NotYetKnown:
            self._was_skipped = True
        except Untranslatable as problem:
            problem.line = problem.line or node.lineno
            raise

    def _translate(self, node: ast.stmt) -> None:
        match node:
            case ast.Pass() | ast.Expr(value=ast.Constant()) | ast.AnnAssign(value=None):
                pass
            case ast.Break() | ast.Continue():
                self._add(ast.unparse(node))
            case ast.Expr(value=ast.Yield(value=ast.expr() as move)):
                self._add(f"moves = append(moves, {self.move(move)})")
            case ast.Expr(value=ast.YieldFrom(value=moves)):
                self._add(f"moves = extend(moves, {self.items(moves, t.MOVES)})")
            case ast.Expr(value=ast.Call() as call):
                if not self._add_to_list(call):
                    self._add(self.call(call, is_used=False).code)
            case ast.Expr(value=value):
                self._add(self.expression(value).code)
            case ast.Assign(targets=targets, value=value):
                self._assignments(targets, value)
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                self._assignments([target], value)
            case ast.AugAssign():
                self._update(node)
            case ast.Delete(targets=[ast.Subscript(value=container, slice=key)]):
                self._add(f"del {self._any(container)}[{self._any(key)}]")
            case ast.If():
                self._if(node)
            case ast.While(test=test, body=body, orelse=[]):
                with self._block(f"while {self.condition(test)}"):
                    self._loop_body(body)
            case ast.For(orelse=[]):
                self._for(node)
            case ast.Return(value=value):
                self._return(value)
            case ast.Raise():
                self._add("raise native.unexpected()")
            case ast.Assert(test=test):
                self._add(f"if not {self.condition(test)}: raise native.unexpected()")
            case ast.For() | ast.While():
                raise Untranslatable("it has a loop with `else`")
            case _:
                keyword = KEYWORDS.get(type(node), ast.unparse(node).split()[0].strip(":"))
                raise Untranslatable(f"it has `{keyword}`")

    def _any(self, node: ast.expr) -> str:
        if isinstance(node, ast.Slice):
            raise Untranslatable("it changes a slice")
        return self.object(self.expression(node))

    def _if(self, node: ast.If) -> None:
        holds = "True"
        try:
            holds = self.condition(node.test)
        except NotYetKnown:  # its body may be what makes it known
            self._was_skipped = True
        self._statements(f"if {holds}", node.body)
        if node.orelse:
            self._statements("else", node.orelse)

    def _return(self, node: ast.expr | None) -> None:
        if self._yields:
            self._add("return moves")
        elif self._want:
            self._add(
                f"return {self.items(node, self._want)}" if node else "raise native.unexpected()"
            )
            self.result.keeps.update(self._arguments if node else ())
        else:
            value = self.item(node or ast.Constant(None))
            if value.variable in self._arguments:
                self.result.keeps.add(value.variable)
            returns = self.result.returns = t.common([self.result.returns, value.type])
            code = self.convert(value._replace(variable=""), returns)
            self._add(f"return {code}")

    def _kept(self, value: Value) -> Value:
        """Evaluate `value` here, once."""
        kept = self.temporary(value.type)
        self._add(f"{kept.code} = {self.shared(value).code}")
        return kept

    def _assignments(self, targets: list[ast.expr], node: ast.expr) -> None:
        match targets, node:
            case [ast.Tuple(elts=each)], ast.Tuple(elts=given) if _pair_up(each, given):
                values = [self._kept(self.expression(one)) for one in given]
                for target, value in zip(each, values, strict=True):
                    self._assign(target, value)
            case [ast.Name() as target], _:
                self._assign(target, self.item(node))
            case _:
                value = self.expression(node)
                if t.is_vector(value.type):
                    value = Value(self.object(value), t.OBJECT)
                    value = t.checked(value.code, t.list_of(self.expression(node).type.item))
                value = self._kept(value)
                for target in targets:
                    self._assign(target, value)

    def _assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(id=name):
                self._assign_variable(name, value)
            case ast.Attribute(value=owner, attr=name):
                self._assign_attribute(self.expression(owner), plain_name(name), value)
            case ast.Subscript(value=container, slice=key) if not isinstance(key, ast.Slice):
                self._assign_item(self.expression(container), self.expression(key), value)
            case ast.Tuple(elts=targets) | ast.List(elts=targets) if _pair_up(targets, targets):
                items = [self.temporary(t.OBJECT).code for _target in targets]
                self._add(f"[{', '.join(items)}] = {self.object(value)}")
                for each, item in zip(targets, items, strict=True):
                    self._assign(each, t.checked(item, value.type.item))
            case _:
                raise Untranslatable("it assigns to a slice, or with `*`")

    def _assign_variable(self, name: str, value: Value) -> None:
        self._add(f"{self.name_of(name)} = {self.convert(value, self.widen(name, value.type))}")

    def _assign_attribute(self, owner: Value, name: str, value: Value) -> None:
        if owner.type == t.TABLE and self.is_stored(name):
            declared = self.declared
            if name in declared.counters and not declared.counters[name].per_seat:
                self.result.may_misassign |= value.type not in NUMBERS
            else:
                self.result.may_misassign |= self.member(name) is not None
            self.result.may_misassign |= name in declared.taken_names
            self._add(f"{self.stored(owner, name)} = {self.object(value)}")
        else:
            self._add(f"{self.object(owner)}.{name} = {self.object(value)}")

    def _assign_item(self, container: Value, key: Value, value: Value) -> None:
        if container.type.name == "list" and key.type in NUMBERS:
            self.result.may_misassign |= container.type.item == t.INT and value.type not in NUMBERS
            self._add(f"{container.code}[{self.whole(key)}] = {self.object(value)}")
        else:
            self._add(f"{self.object(container)}[{self.object(key)}] = {self.object(value)}")
        if container.variable and container.type.name == "list":
            self.widen(container.variable, t.list_of(value.type))

    def _update(self, node: ast.AugAssign) -> None:
        match node.target:
            case ast.Name(id=name):
                if not (isinstance(node.op, ast.Add) and self._extend(self.read(name), node.value)):
                    self._assign_variable(name, self._updated(self.read(name), node))
            case ast.Attribute(value=given, attr=name):
                owner = self.expression(given)
                owner = owner if owner.variable else self._kept(owner)
                old = self.attribute(owner, plain_name(name))
                self._assign_attribute(owner, name, self._updated(old, node))
            case ast.Subscript(value=given, slice=place) if not isinstance(place, ast.Slice):
                container = self._kept(self.expression(given))
                key = self._kept(self.expression(place))
                self._assign_item(
                    container, key, self._updated(self.subscript(container, key), node)
                )
            case _:
                raise Untranslatable("it changes a slice")

    def _updated(self, old: Value, node: ast.AugAssign) -> Value:
        change = self.expression(node.value)
        if old.type in NUMBERS:
            return self.arithmetic(old, node.op, change)
        kept = self._kept(Value(self.object(old), t.OBJECT))
        self._add(f"{kept.code} {OPERATORS[type(node.op)]}= {self.object(change)}")
        if old.type.name == "list" and old.type.item:
            return t.checked(
                kept.code, t.list_of(t.common([old.type.item, change.type.item or t.OBJECT]))
            )
        return kept

    def _add_to_list(self, node: ast.Call) -> bool:
        """Translate `node` and return True, if it adds to a list."""
        match node:
            case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="extend"), args=[more]):
                return not node.keywords and self._extend(self.read(name), more)
            case ast.Call(func=ast.Attribute(value=given, attr="append"), args=[one], keywords=[]):
                owner = self.expression(given)
                if owner.type.name not in ("vector", "list") or isinstance(one, ast.Starred):
                    return False
                item = self.item(one)
                if owner.variable:
                    is_number = item.type in (t.CARD, t.MOVE)
                    self.widen(owner.variable, Type("vector" if is_number else "list", item.type))
                    owner = self._changed(owner)
                if owner.variable and t.is_vector(owner.type):
                    self._add(f"{owner.code} = append({owner.code}, {item.code})")
                else:
                    self._add(f"{t.as_object(owner)}.append({self.object(item)})")
                return True
        return False

    def _changed(self, variable: Value) -> Value:
        """Return the list `variable`, which is about to be changed."""
        self.result.keeps.add(variable.variable)
        if variable.variable in self._looped_over:
            self.shared(variable)
        return self.read(variable.variable)

    def _extend(self, owner: Value, node: ast.expr) -> bool:
        if not t.is_vector(owner.type):
            return False
        is_lazy = isinstance(node, ast.GeneratorExp)
        more = self.comprehension(node, "list") if is_lazy else self.expression(node)
        if more.type != t.ZONE and not t.is_vector(more.type):
            return False
        vector = self.widen(owner.variable, t.CARDS if more.type == t.ZONE else more.type)
        if t.is_vector(self._changed(owner).type):
            self._add(f"{owner.code} = extend({owner.code}, {self.as_vector(more, vector)})")
        return True

    def _for(self, node: ast.For) -> None:
        target, items, count = node.target, node.iter, None
        match target, items:
            case ast.Tuple(elts=[number, each]), ast.Call(args=[counted]):
                if self._is_call_of(items, enumerate, 1):
                    count = number, self._kept(Value("-1", t.INT))
                    target, items = each, counted
        heading, item, variable = self._loop_over(items)
        self._looped_over.append(variable)
        try:
            with self._block(heading):
                if count:
                    self._add(f"{count[1].code} += 1")
                    self._assign(*count)
                self._assign(target, item)
                self._loop_body(node.body, may_be_endless=item.type not in (t.CARD, t.ZONE))
        finally:
            self._looped_over.pop()

    def _loop_body(self, body: list[ast.stmt], may_be_endless: bool = True) -> None:
        if may_be_endless:  # nothing can interrupt compiled code
            self._add("self.rounds_left -= 1")
            self._add("if self.rounds_left < 0: raise native.unexpected()")
        for statement in body:
            self._statement(statement)

    def _is_call_of(self, node: ast.expr, function: object, most_arguments: int) -> bool:
        match node:
            case ast.Call(func=ast.Name(id=name), args=[_, *_] as given, keywords=[]):
                is_plain = len(given) <= most_arguments and _pair_up(given, given)
                return is_plain and self.read(name).known == Constant(function)
        return False

    def _loop_over(self, node: ast.expr) -> tuple[str, Value, str]:
        """Return the heading of a loop over `node`, its item, and any variable that `node` is."""
        if self._is_call_of(node, range, 3):
            limits = [self.whole(self.expression(each)) for each in node.args]  # type: ignore[attr-defined]
            item = self.temporary(t.INT)
            return f"for {item.code} in range({', '.join(limits)})", item, ""
        if isinstance(node, ast.BoolOp | ast.IfExp | ast.Call):
            with suppress(Untranslatable):
                cards, item = self.items(node, t.CARDS), self.temporary(t.CARD)
                return f"for {item.code} in {cards}", item, ""
        items = self.expression(node)
        if isinstance(items.known, SeatZones):
            seat, zones = self.temporary(t.INT).code, items.known
            heading = f"for {seat} in range(native.table_seats({zones.table}))"
            return heading, Value(zones.zone.format(seat), zones.type), ""
        if items.type == t.ZONE:
            items = Value(self.as_vector(items, t.CARDS), t.CARDS)
        if items.type == t.EMPTY and self.is_stuck:
            items = Value(self.object(items), t.OBJECT)
        if t.is_vector(items.type):
            item = self.temporary(self.known(items.type.item))
            return f"for {item.code} in {items.code}", item, items.variable
        each = self.temporary(t.OBJECT).code
        if items.type.name in ("list", "tuple"):
            return f"for {each} in {items.code}", t.checked(each, self.known(items.type.item)), ""
        return f"for {each} in {self.object(items)}", Value(each, t.OBJECT), ""


def _pair_up(targets: list[ast.expr], values: list[ast.expr]) -> bool:
    has_star = any(isinstance(each, ast.Starred) for each in (*targets, *values))
    return len(targets) == len(values) and not has_star


def _ends(statements: list[ast.stmt]) -> bool:
    """Return whether `statements` surely return or raise."""
    last = statements[-1] if statements else None
    if isinstance(last, ast.If):
        return _ends(last.body) and _ends(last.orelse)
    return isinstance(last, ast.Return | ast.Raise)
