"""The functions of `kit/native.py`, as a translation needs to know them."""

import ast
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from simkit.compiling import types as t
from simkit.compiling.types import Type

METHOD_NAME = Type("method_name")
TYPES = {
    "int": t.INT,
    "bool": t.BOOL,
    "str": t.STR,
    "None": t.NONE,
    "list[Any]": t.list_of(t.INT),
    "CardNumber": t.CARD,
    "MaybeCard": t.MAYBE_CARD,
    "Cards": t.CARDS,
    "Table": t.TABLE,
    "Zone": t.ANY_ZONE,
    "Dice": t.DICE,
    "Chance": t.CHANCE,
    "MethodName": METHOD_NAME,
}
# How the types appear from outside the kit's own library, to which its classes are any objects.
OUTSIDE = {
    **dict.fromkeys(("CardNumber", "MaybeCard", "i64"), "i64"),
    **dict.fromkeys(("Cards", "vec[i64]"), "vec[i64]"),
    **{name: name for name in ("int", "bool", "str", "None", "int | None")},
    **{name: name for name in ("list[Any]", "tuple[Any, ...]", "dict[Any, Any]")},
    "MethodName": "str",
}
IMPORTS = """
from typing import Any, Final, final
from librt.vecs import append, extend, vec
from mypy_extensions import i64
"""


class KitCall(NamedTuple):
    """A function of `kit/native.py`, with the types of its `parameters` and what it `returns`."""

    parameters: list[Type]
    returns: Type


@cache
def _definitions() -> dict[str, ast.FunctionDef]:
    tree = ast.parse(files("simkit.kit").joinpath("native.py").read_text(encoding="utf-8"))
    return {each.name: each for each in tree.body if isinstance(each, ast.FunctionDef)}


def _annotations(definition: ast.FunctionDef) -> list[str]:
    nodes = [*(each.annotation for each in definition.args.args), definition.returns]
    return [ast.unparse(node) for node in nodes if node]


def kit_call(name: str) -> KitCall | None:
    """Return the function of this `name`, if there is one."""
    if name not in _definitions():
        return None
    *parameters, returns = [
        TYPES.get(each, t.OBJECT) for each in _annotations(_definitions()[name])
    ]
    return KitCall(parameters, returns)


def stand_in() -> str:
    """Return a module with the same signatures, which mypyc reads in place of the whole kit."""
    lines = [IMPORTS]
    for name, definition in _definitions().items():
        *given, returns = [OUTSIDE.get(each, "Any") for each in _annotations(definition)]
        parameters = ", ".join(f"p{place}: {each}" for place, each in enumerate(given))
        lines.append(f"def {name}({parameters}) -> {returns}:\n    raise NotImplementedError")
    return "\n".join(lines)
