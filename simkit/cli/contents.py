"""The list of all commands, which `simkit --help` prints.

It is read from the source of `simkit/api`, as importing every command would take a second.
"""

import ast
import shutil
from functools import cache
from pathlib import Path
from textwrap import fill
from typing import NamedTuple

from simkit import api

INDENT = 13
WIDEST = 80
ABOUT = "Play tabletop games by the million with bots, and find out what is out of balance."


class Entry(NamedTuple):
    """A command in the list.

    Attributes:
        name: What the user types.
        module: The module of `simkit.api` that declares it.
        function: The name of its function there.
        summary: The first line of that function's docstring.
        example: A command line that uses it.
    """

    name: str
    module: str
    function: str
    summary: str
    example: str


@cache
def entries() -> list[Entry]:
    """Return every command, in the order of `api.QUESTIONS` and then of its file."""
    found = []
    for module in api.QUESTIONS:
        source = Path(api.__file__).with_name(f"{module}.py").read_text("utf-8")
        for node in ast.parse(source).body:
            match node:
                case ast.FunctionDef(decorator_list=[ast.Call(ast.Name("command"), [example])]):
                    summary = str(ast.get_docstring(node)).splitlines()[0]
                    name = node.name.rstrip("_").replace("_", "-")
                    found.append(Entry(name, module, node.name, summary, ast.literal_eval(example)))
    return found


def contents() -> str:
    """Return each question, and under it the commands that answer it."""
    width = min(shutil.get_terminal_size().columns, WIDEST)
    margin = " " * INDENT
    lines = ["Usage: simkit COMMAND [ARGUMENTS]...", "", fill(ABOUT, width)]
    for module, question in api.QUESTIONS.items():
        lines += ["", question]
        for entry in (each for each in entries() if each.module == module):
            name = f"  {entry.name}".ljust(INDENT)
            lines.append(fill(entry.summary, width, initial_indent=name, subsequent_indent=margin))
            lines.append(f"{margin}Example: {entry.example}")
    return "\n".join(
        [*lines, "", "simkit COMMAND --help lists a command's flags. Also: --version."]
    )
