"""Writes docs/reference.md from the docstrings of the Python interface: `make reference`.

It reads the source, because compiled classes lose their docstrings.
"""

import ast
import inspect
import re
import textwrap
from functools import cache

import reference_tables
from manual import ROOT

PAGE = ROOT / "docs" / "reference.md"
INTRODUCTION = """# Reference

This page lists everything that `import simkit` offers, so read [From Python](python.md) or
[A game of your own](own-game.md) first. It ends with the columns and words of
[the shipped games](#the-shipped-games), the columns of [the views](#the-views), and
[the limits](#limits) on files and runs. `make reference` writes it from the source, so edit that
and not this file.
"""
SECTIONS = {
    "runs": "Playing games",
    "people": "Games that people play",
    "stored": "Reading stored games",
    "changes": "Trying a change",
    "balancing": "Finding the change to make",
    "strategies": "Judging and improving bots",
    "environments": "Training a policy elsewhere",
    "projects": "Your own files",
    "authoring": "Writing a game or a bot",
}
KIT_SECTIONS = {"simkit.kit": "The kit", "simkit.kit.effects": "Effects in the kit"}
INTERNAL = "For the engine:"
HEADINGS = {"Args": "Arguments", "Attributes": "Attributes", "Raises": "Raises"}


@cache
def syntax_tree(module):
    path = ROOT.joinpath(*module.split("."))
    source = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    return ast.parse(source.read_text("utf-8"))


def definition(module, name):
    """Return the module and the statement that define `name`, following imports; or None."""
    for node in syntax_tree(module).body:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("simkit."):
            if name in [alias.name for alias in node.names]:
                return definition(node.module, name)
        elif name in _names_defined(node) and not _is_overload(node):
            return module, node
    return None


def _is_overload(node):
    return "overload" in map(ast.unparse, getattr(node, "decorator_list", []))


def _names_defined(node):
    if isinstance(node, ast.Assign):
        return [ast.unparse(target) for target in node.targets]
    if isinstance(node, ast.AnnAssign):
        return [ast.unparse(node.target)]
    return [getattr(node, "name", None)]


def exported(module):
    """Return the names in a module's `__all__`: functions and classes first, constants last."""
    names = ast.literal_eval(definition(module, "__all__")[1].value)
    return sorted(names, key=lambda name: (name.isupper(), name[0].isupper(), name))


def page():
    """Return the text of the reference page."""
    modules = {path.stem for path in (ROOT / "simkit" / "api").glob("*.py")}
    modules = {name for name in modules if definition(f"simkit.api.{name}", "__all__")}
    everything = {name for module in modules for name in exported(f"simkit.api.{module}")}
    parts = [INTRODUCTION.strip()]
    for short_name in [*SECTIONS, *sorted(modules - SECTIONS.keys())]:
        parts.append(f"## {SECTIONS.get(short_name, short_name.capitalize())}")
        for name in exported(module := f"simkit.api.{short_name}"):
            home, node = definition(module, name)
            parts += _entry(f"simkit.{name}", home, node)
            parts += _results(home, node, everything)
    for module, heading in KIT_SECTIONS.items():
        parts.append(f"## {heading}")
        for name in exported(module):
            parts += _entry(f"{module}.{name}", *definition(module, name))
    return "\n\n".join([*parts, *reference_tables.blocks()]) + "\n"


def _results(module, node, described):
    """Describe the classes that a function returns or a result holds, unless they are already."""
    if isinstance(node, ast.FunctionDef):
        types = [node.returns]
    else:
        fields = getattr(node, "body", [])
        types = [each.annotation for each in fields if isinstance(each, ast.AnnAssign)]
    for name in re.findall(r"\w+", " ".join(map(ast.unparse, types))):
        home, found = definition(module, name) or (None, None)
        is_result = home and home.split(".")[1] in ("api", "studies", "project")
        if is_result and isinstance(found, ast.ClassDef) and name not in described:
            described.add(name)
            yield from _entry(name, home, found)
            yield from _results(home, found, described)


def _entry(title, module, node):
    yield f"### `{title}`"
    if isinstance(node, ast.FunctionDef):
        yield _signature(title, module, node)
        yield _as_markdown(ast.get_docstring(node))
    elif isinstance(node, ast.ClassDef):
        yield _as_markdown(ast.get_docstring(node))
        for method in node.body:
            if _is_for_users(method):
                yield f"#### `{node.name}.{method.name}{_parameters(module, method)}`"
                yield _as_markdown(ast.get_docstring(method))
    else:
        body = syntax_tree(module).body
        yield _as_markdown(body[body.index(node) + 1].value.value)


def _is_for_users(node):
    is_public = isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    return is_public and not ast.get_docstring(node).startswith(INTERNAL)


def _signature(name, module, function):
    parameters = _parameters(module, function).replace("'", '"')  # the quotes that ruff expects
    lines = textwrap.wrap(name + parameters, 96, subsequent_indent="    ")
    return "```python\n" + "\n".join(lines) + "\n```"


def _parameters(module, function):
    if "property" in map(ast.unparse, function.decorator_list):
        return ""
    arguments = ast.parse(f"def function({ast.unparse(function.args)}): pass").body[0].args
    arguments.args = [each for each in arguments.args if each.arg not in ("self", "cls")]
    for each in ast.walk(arguments):
        if isinstance(each, ast.arg):
            each.annotation = None
    text = re.sub(r"\b[A-Z_]{4,}\b", lambda name: _value(module, name[0]), ast.unparse(arguments))
    return f"({text})"


def _value(module, constant):
    found = definition(module, constant)
    return re.sub(r"Path\((.*)\)", r"\1", ast.unparse(found[1].value)) if found else constant


def _as_markdown(docstring):
    blocks = []
    for block in re.split(r"\n\n(?=\S)", inspect.cleandoc(docstring)):
        heading, _, body = block.partition(":\n")
        if block.startswith(">>>"):
            blocks.append(f"```pycon\n{block}\n```")
        elif heading in HEADINGS:
            items = re.split(r"\n+(?=\S)", textwrap.dedent(body))
            rows = [" ".join(item.split()).partition(": ") for item in items]
            listed = "\n".join(f"- `{name}`: {text}" for name, _, text in rows)
            blocks.append(f"{HEADINGS[heading]}:\n\n{listed}")
        elif heading in ("Returns", "Yields"):
            blocks.append(f"{heading}: {' '.join(body.split())}")
        else:
            blocks.append(block)
    return "\n\n".join(blocks)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
