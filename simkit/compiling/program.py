"""Translating the methods of a table into one typed module for mypyc."""

import inspect
from types import FunctionType

from simkit.compiling import types as t
from simkit.compiling.constants import Constants
from simkit.compiling.kit_calls import IMPORTS
from simkit.compiling.observing import Observed
from simkit.compiling.scope import Function, Interpreted, Program
from simkit.compiling.source import Source, methods_of, source_of
from simkit.compiling.statements import Statements
from simkit.compiling.types import Type, Untranslatable, Value
from simkit.kit.action_codes import HEAD_MASK, bare_code
from simkit.kit.components import Setup

MOST_ROUNDS = 20_000_000  # of loops in one move, after which the interpreter takes over
MOST_FUNCTIONS = 2000
LISTING = "legal_moves"
HEADING = f"""{IMPORTS}
import simkit.kit.native as native

def untyped(thing: object) -> Any:
    return thing

def any_tuple(items: tuple[Any, ...]) -> tuple[Any, ...]:
    return items

@final
class Rules:
    def __init__(self, setup: Any, constants: list[Any]) -> None:
        self.sheet: Final[Any] = setup.sheet
        self.codes: Final[Any] = setup.codes
        self.rules: Final[Any] = setup.rules
        self.cards: Final[list[Any]] = setup.sheet.rows
        self.has_failed = False
        self.rounds_left: i64 = {MOST_ROUNDS}
"""


class Translation(Program):
    """The translation of `table_class`, for games like that of `setup`, with types as `observed`.

    Attributes:
        text: The module. Its class `Rules` has `list_moves`, `make_move` and the `entries`.
        lists_moves: Whether `list_moves` can stand for `legal_moves`.
        entries: By the name of each method that is translated, that of the one to call for it.
        interpreted: What is left to the interpreter.
        may_misassign: Whether what the rules assign must still be checked after each move.
    """

    def __init__(self, table_class: type, setup: Setup, observed: Observed) -> None:
        self.constants = Constants(table_class, setup)
        self.observed = observed
        self.entries: dict[str, str] = {}
        self._functions: dict[object, Function | Untranslatable] = {}
        self._under_way: list[FunctionType] = []
        self._problems: dict[FunctionType, Untranslatable] = {}
        self._used: list[Function] = []
        self._count = 0
        methods = methods_of(table_class)
        lines = self._list_moves(methods.pop(LISTING, None))
        self.lists_moves = bool(lines)
        methods = {
            name: method
            for name, method in methods.items()
            if not inspect.isgeneratorfunction(method)
        }
        translated = {
            name: self._with_observed_types(name, method) for name, method in methods.items()
        }
        lines += self._make_move(translated)
        for name, found in translated.items():
            if found:
                self.entries[name] = f"call{len(self.entries)}"
                lines += _entry(self.entries[name], *found)
        for function in self._used:
            self._used += [each for each in dict.fromkeys(function.calls) if each not in self._used]
            lines += function.lines
        features = {feature.name for feature in setup.declared.features}
        self.may_misassign = not self.lists_moves or any(
            not found or _may_misassign(found[0])
            for name, found in translated.items()
            if name not in features
        )
        self.interpreted = self._left_interpreted()
        constants = [
            f"    self.c{at}: Final[{t.annotation(of)}] = {_loaded(f'constants[{at}]', of)}"
            for at, (_find, of) in enumerate(self.constants.finders)
        ]
        self.text = HEADING + "".join(f"    {line}\n" for line in constants + lines)

    def translate(self, source: Source, arguments: dict[str, Type], want: Type | None) -> Function:
        """Return `source` translated for these `arguments`, as callers `want` it."""
        attempts = [True, False] if want in (t.MOVE, t.MOVES) else [False]
        for lists_moves in attempts:
            self._count += 1
            if self._count > MOST_FUNCTIONS * 10:
                raise Untranslatable("the game's rules are too long")
            function = Function(f"f{self._count}")
            statements = Statements(self, source, arguments, function, want)
            statements.lists_moves = lists_moves
            try:
                statements.translate()
                break
            except Untranslatable:
                if not lists_moves:
                    raise
        same = (*function.lines[1:], function.lines[0].removeprefix(f"def {function.name}"))
        found = self._functions.setdefault(same, function)
        assert isinstance(found, Function)
        return found

    def translate_whole(
        self, function: FunctionType, arguments: list[Type], want: Type | None = None
    ) -> Function | None:
        """Return `function` translated for `arguments` as callers `want`, or note why not."""
        key = function, tuple(arguments), want
        if function in self._under_way:  # compiled, it could overflow the stack
            return None
        if key not in self._functions:
            self._under_way.append(function)
            try:
                names = inspect.signature(function).parameters
                given = dict(zip(names, arguments, strict=True))
                self._functions[key] = self.translate(source_of(function), given, want)
            except Untranslatable as problem:
                self._functions[key] = problem
            finally:
                self._under_way.pop()
        found = self._functions[key]
        if isinstance(found, Function):
            return found
        if want is None or function.__name__ == LISTING:
            self._problems[function] = found
        return None

    def _with_observed_types(
        self, name: str, method: FunctionType
    ) -> tuple[Function, list[Type]] | None:
        code = method.__code__
        if len(inspect.signature(method).parameters) != code.co_argcount or not code.co_argcount:
            return None
        seen = self.observed.arguments.get(name, [None] * (code.co_argcount - 1))
        arguments = [t.checked("", each).type for each in seen]
        function = self.translate_whole(method, [t.TABLE, *arguments])
        if function is None:
            return None
        self._used += [] if function in self._used else [function]
        return function, arguments

    def _list_moves(self, method: FunctionType | None) -> list[str]:
        function = method and self.translate_whole(method, [t.TABLE], t.MOVES)
        if not function:
            return []
        self._used.append(function)
        body = [
            f"self.rounds_left = {MOST_ROUNDS}",
            f"native.add_all(out, self.{function.name}(table))",
        ]
        return _guarded("list_moves(self, table: Any, out: Any) -> None", body)

    def _make_move(self, translated: dict[str, tuple[Function, list[Type]] | None]) -> list[str]:
        """A move whose arguments are not of the usual types is left to the author's method."""
        body = [f"self.rounds_left = {MOST_ROUNDS}", f"head = action & {HEAD_MASK}"]
        for number, move in enumerate(self.constants.declared.moves):
            if not (move.location and (found := translated.get(move.name))):
                continue
            function, arguments = found
            tests, given = [f"head == {bare_code(number, len(arguments))}"], ["table"]
            for position, of in enumerate(arguments):
                if of in (t.CARD, t.INT):
                    tests.append(f"native.has_{of.name}(self.codes, action, {position})")
                    given.append(f"native.{of.name}_argument(action, {position})")
                else:
                    given.append(t.checked(f"native.argument(table, action, {position})", of).code)
            body.append(f"if {' and '.join(tests)}:")
            body += [f"    self.{function.name}({', '.join(given)})", "    return True"]
        return _guarded("make_move(self, table: Any, action: i64) -> bool", [*body, "return False"])

    def _left_interpreted(self) -> list[Interpreted]:
        found = [piece for each in self._used for piece in each.interpreted]
        for function, problem in self._problems.items():
            code = function.__code__
            first, last = code.co_firstlineno, max(line or 0 for *_, line in code.co_lines())
            lines = range(first, last + 1)
            found.append(Interpreted(code.co_filename, lines, problem.line or first, str(problem)))
        return list(dict.fromkeys(found))


def _may_misassign(function: Function) -> bool:
    return function.may_misassign or any(map(_may_misassign, set(function.calls)))


def _loaded(code: str, of: Type) -> str:
    return f"native.as_numbers({code})" if t.is_vector(of) else t.checked(code, of).code


def _entry(name: str, function: Function, arguments: list[Type]) -> list[str]:
    parameters = ["self", "table: Any", *(f"a{at}: Any" for at in range(len(arguments)))]
    given = ["table", *(t.checked(f"a{at}", of).code for at, of in enumerate(arguments))]
    result = Value(f"self.{function.name}({', '.join(given)})", function.returns)
    return _guarded(f"{name}({', '.join(parameters)}) -> Any", [f"return {t.as_object(result)}"])


def _guarded(signature: str, body: list[str]) -> list[str]:
    """The kit forgives an error in an imagined game, so a failure must also be noted."""
    return [
        f"def {signature}:",
        "    try:",
        *(f"        {line}" for line in body),
        "    except BaseException:",
        "        self.has_failed = True",
        "        raise",
    ]
