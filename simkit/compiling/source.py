"""Reading the source of an author's function, and rewriting pieces of it."""

import ast
import inspect
import linecache
from collections.abc import Collection, Iterator
from copy import deepcopy
from functools import cache
from types import CodeType, FunctionType
from typing import Any, NamedTuple, TypeGuard, TypeVar

from simkit.compiling.types import Untranslatable

Node = TypeVar("Node", bound=ast.AST)
COMPREHENSIONS = (ast.ListComp, ast.GeneratorExp, ast.SetComp, ast.DictComp)


class Source(NamedTuple):
    """A function to translate.

    Attributes:
        definition: Its syntax tree.
        function: The author's function that it is, or that it is a piece of.
        rebound: The names that some function of its file declares `global` or `nonlocal`.
    """

    definition: ast.FunctionDef
    function: Any
    rebound: frozenset[str]


def is_authors(member: Any) -> TypeGuard[FunctionType]:
    """Return whether `member` is a Python function that is not simkit's or a decorator's."""
    if type(member) is not FunctionType or hasattr(member, "__wrapped__"):
        return False
    module = str(member.__module__)
    return not module.startswith("simkit.") or module.startswith("simkit.configs.")


def methods_of(table_class: type) -> dict[str, FunctionType]:
    """Return the methods that an author has written for `table_class`, by name."""
    members = {name: inspect.getattr_static(table_class, name, None) for name in dir(table_class)}
    return {name: member for name, member in members.items() if is_authors(member)}


def source_of(function: FunctionType) -> Source:
    """Return the source of `function`.

    Raises:
        Untranslatable: It has none, or its file has changed since it was loaded.
    """
    code = function.__code__
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    definitions, codes, rebound = _read(text)
    if code not in codes or code.co_firstlineno not in definitions:
        raise Untranslatable("its source is not in a file")
    return Source(definitions[code.co_firstlineno], function, rebound)


@cache
def _read(text: str) -> tuple[dict[int, ast.FunctionDef], list[CodeType], frozenset[str]]:
    try:
        tree = ast.parse(text)
        codes = [compile(tree, "", "exec", dont_inherit=True)]
    except (SyntaxError, ValueError):
        return {}, [], frozenset()
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    definitions, rebound = {}, set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            definitions[min([node.lineno, *(each.lineno for each in node.decorator_list)])] = node
        elif isinstance(node, ast.Global | ast.Nonlocal):
            rebound.update(node.names)
    return definitions, codes, frozenset(rebound)


def nodes_of_scope(node: ast.AST) -> Iterator[ast.AST]:
    """Yield `node` and all within it, but for comprehensions and lambdas, which are scopes."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, (*COMPREHENSIONS, ast.Lambda)):
            yield from nodes_of_scope(child)


def assigned_names(node: ast.AST) -> list[str]:
    """Return the names that are assigned within the scope of `node`."""
    names = [each for each in nodes_of_scope(node) if isinstance(each, ast.Name)]
    return list(dict.fromkeys(name.id for name in names if not isinstance(name.ctx, ast.Load)))


def free_names(node: ast.AST) -> list[str]:
    """Return the names that the expression `node` takes from the scope around it."""
    if isinstance(node, ast.Name):
        return [node.id]
    bound: list[str] = []
    outer: list[ast.AST] = []
    if isinstance(node, ast.Lambda):
        bound = [each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)]
        outer = [node.args]
    elif isinstance(node, COMPREHENSIONS):
        bound = [name for loop in node.generators for name in assigned_names(loop.target)]
        outer = [node.generators[0].iter]
    names = [name for part in outer for name in free_names(part)]
    for child in ast.iter_child_nodes(node):
        names += [name for name in free_names(child) if name not in bound]
    return list(dict.fromkeys(names))


def renamed(node: Node, names: Collection[str], prefix: str) -> Node:
    """Return a copy of `node` in which each of the `names` begins with `prefix`."""
    copy = deepcopy(node)
    for each in ast.walk(copy):
        if isinstance(each, ast.Name) and each.id in names:
            each.id = prefix + each.id
        elif isinstance(each, ast.arg) and each.arg in names:
            each.arg = prefix + each.arg
    return copy


def filled_in(template: str, line: int, **parts: Any) -> list[ast.stmt]:
    """Return the statements of `template`, at `line`, with the `parts` in place of their names.

    A part is an expression, or a list of statements for a name that stands alone on a line.
    """

    class Filler(ast.NodeTransformer):
        def visit_Expr(self, node: ast.Expr) -> Any:
            part = parts.get(getattr(node.value, "id", ""))
            return part if isinstance(part, list) else self.generic_visit(node)

        def visit_Name(self, node: ast.Name) -> Any:
            return parts.get(node.id, node)

    tree = ast.parse(template)
    ast.increment_lineno(tree, line - 1)
    statements: list[ast.stmt] = Filler().visit(tree).body
    return statements
