"""The variables of one function that is being translated, and the names that it takes from outside.

A variable has one type throughout. The function is translated again until none has grown wider.
"""

import ast
import builtins
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any, NamedTuple

from simkit.compiling import types as t
from simkit.compiling.constants import Constants
from simkit.compiling.observing import Observed
from simkit.compiling.source import Source, assigned_names, free_names
from simkit.compiling.types import Type, Untranslatable, Value

# These look at the frame that calls them, and compiled code has none.
FRAME_READERS = {"super", "locals", "globals", "vars", "dir", "eval", "exec", "breakpoint"}


class NotYetKnown(Exception):
    """A statement reads a variable that only a later one gives a type."""


class Constant(NamedTuple):
    """An expression is always this `thing`."""

    thing: Any


class Interpreted(NamedTuple):
    """These `lines` of a `file` stay interpreted, for the `reason` that one `line` gives."""

    file: str
    lines: range
    line: int
    reason: str


@dataclass(eq=False)
class Function:
    """One of the author's functions, translated for some types of argument.

    Attributes:
        name: What the translation is called.
        returns: The type of its result.
        lines: Its code.
        calls: The translations that it calls.
        keeps: The parameters that it may change or keep, which a vector cannot be lent to.
        may_misassign: Whether it could break what `wrong_assignment` checks.
        interpreted: The pieces that it leaves to the interpreter.
    """

    name: str
    returns: Type = t.UNKNOWN
    lines: list[str] = field(default_factory=list)
    calls: list["Function"] = field(default_factory=list)
    keeps: set[str] = field(default_factory=set)
    may_misassign: bool = False
    interpreted: list[Interpreted] = field(default_factory=list)


class Program(ABC):
    """What the functions of one game's translation share."""

    constants: Constants
    observed: Observed

    @abstractmethod
    def translate(self, source: Source, arguments: dict[str, Type], want: Type | None) -> Function:
        """Return `source` translated for these `arguments`.

        If a vector is what the callers `want`, they only loop over the result at once.

        Raises:
            Untranslatable: It must stay interpreted.
        """

    @abstractmethod
    def translate_whole(
        self, function: FunctionType, arguments: list[Type], want: Type | None = None
    ) -> Function | None:
        """Return `function` translated as by `translate`, or note why it cannot be."""


class Scope(ABC):
    """The translation of `source` into `result`, for `arguments` of these types.

    Attributes:
        variables: The type of each of the author's variables, as far as it is known.
        lists_moves: Whether a tuple that begins with a move is turned into its code at once.
        is_stuck: Whether a variable whose type is still unknown is taken for any object.
    """

    def __init__(
        self, program: Program, source: Source, arguments: dict[str, Type], result: Function
    ) -> None:
        self.program, self.source, self.result = program, source, result
        self.constants, self.declared = program.constants, program.constants.declared
        self.variables = dict.fromkeys(assigned_names(source.definition), t.UNKNOWN) | arguments
        self.temporaries: list[Type] = []
        self.lists_moves = False
        self.is_stuck = False

    @abstractmethod
    def expression(self, node: ast.expr) -> Value:
        """Return the translation of `node`."""

    @abstractmethod
    def call(self, node: ast.Call, is_used: bool = True, want: Type | None = None) -> Value:
        """Return the translation of the call `node`, whose result `is_used`, or is dropped."""

    def name_of(self, variable: str) -> str:
        """Return what the translation calls the author's `variable`."""
        return f"v{list(self.variables).index(variable)}"

    def temporary(self, of: Type) -> Value:
        """Return a new variable `of` this type."""
        self.temporaries.append(of)
        return Value(f"t{len(self.temporaries) - 1}", of)

    def widen(self, variable: str, to_hold: Type) -> Type:
        """Make the type of `variable` wide enough `to_hold` another, and return it."""
        self.variables[variable] = t.common([self.variables[variable], to_hold])
        return self.variables[variable]

    def known(self, found: Type | None) -> Type:
        """Return the type `found` for a variable or an item, once there is one."""
        if found == t.UNKNOWN and not self.is_stuck:
            raise NotYetKnown
        return t.OBJECT if found in (None, t.UNKNOWN) else found

    def read(self, name: str) -> Value:
        """Return the variable, global or builtin of this `name`."""
        if name in self.variables:
            found = self.widen(name, self.known(self.variables[name]))
            return Value(self.name_of(name), found, variable=name)
        if name in self.source.rebound:
            raise Untranslatable(f"it uses {name}, which a `global` or `nonlocal` line changes")
        function = self.source.function
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        if name in cells:
            return self.constant(lambda setup: cells[name].cell_contents)
        if name in function.__globals__:
            return self.constant(lambda setup: function.__globals__[name])
        if name in FRAME_READERS or not hasattr(builtins, name):
            raise Untranslatable(f"it uses {name}")
        return self.constant(lambda setup: getattr(builtins, name))

    def constant(self, find: Callable[[Any], Any]) -> Value:
        """Return what `find` gives, which is the same whatever the game's `Setup`."""
        thing = find(None)
        found = t.type_of(thing)
        value = self.constants.add(find, t.OBJECT if found in (t.CARD, t.NONE) else found, thing)
        return value._replace(known=Constant(thing))

    def shared(self, value: Value) -> Value:
        """Return `value` for a use that may keep it, which a variable's vector does not allow."""
        if value.variable and t.is_vector(value.type):
            self.widen(value.variable, t.list_of(value.type.item))
        return value

    def object(self, value: Value) -> str:
        """Return code for `value` as an object, which interpreted code may be given."""
        self.result.may_misassign |= value.type == t.TABLE
        return f"untyped({t.as_object(self.shared(value))})"

    def convert(self, value: Value, wanted: Type) -> str:
        """Return code for `value` as the type `wanted`, in a use that may keep it."""
        if wanted == t.OBJECT:
            return self.object(value)
        return t.converted(self.shared(value), wanted)

    def interpreted(self, node: ast.expr, reason: str) -> Value:
        """Leave the expression `node` to the interpreter, which is given its variables."""
        if any(isinstance(each, ast.NamedExpr | ast.Yield) for each in ast.walk(node)):
            raise Untranslatable(f"it has `:=` or `yield` within {reason}")
        function, names = self.source.function, free_names(node)
        given = ", ".join(self.object(self.read(name)) for name in names)
        whole = ast.parse(f"lambda {', '.join(names)}: 0", mode="eval")
        assert isinstance(whole.body, ast.Lambda)
        whole.body.body = node
        file = function.__code__.co_filename
        evaluate = eval(compile(whole, file, "eval"), function.__globals__)
        lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        self.result.interpreted.append(Interpreted(file, lines, node.lineno, f"it has {reason}"))
        return Value(
            f"{self.constants.add(lambda setup: evaluate, t.OBJECT).code}({given})", t.OBJECT
        )
