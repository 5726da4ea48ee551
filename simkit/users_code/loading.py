"""Loading a user's bot or game from its text, and saying where it went wrong."""

import linecache
import re
import sys
from functools import cache
from traceback import walk_tb
from types import ModuleType
from typing import Any
from uuid import uuid4

from simkit.errors import GameMistake
from simkit.names import closest_name

# The names of the modules that hold users' bots and games.
USERS_MODULES: set[str] = set()
# The start of the name of a game's module, which means nothing to its author.
PACKAGE_PREFIX = re.compile(r"simkit_user_[0-9a-f]{32}\.")


@cache
def load_module(path: str, source: str) -> ModuleType:
    """Run the text of a user's file as a new module, once for each path and text.

    A plan carries the text because a class that was loaded from a path cannot be unpickled in
    another process.

    Args:
        path: The path of the file, for tracebacks. It is not read.
        source: The text of the file.

    Returns:
        The module.
    """
    module = ModuleType(new_module_name())
    sys.modules[module.__name__] = module
    run_source(module, path, source)
    return module


def new_module_name() -> str:
    """Return a name for a user's module or package that no other has."""
    return f"simkit_user_{uuid4().hex}"


def run_source(module: ModuleType, path: str, source: str) -> None:
    """Run the text `source` in `module`, so that errors in it are placed in the file `path`."""
    USERS_MODULES.add(module.__name__)
    module.__file__ = path
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    exec(compile(source, path, "exec"), module.__dict__)


def error_location(error: BaseException) -> str:
    """Return where in a user's code `error` arose, as in ' at line 3 of bot.py', or else ''."""
    place = ""
    for frame, line in walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__") in USERS_MODULES:
            code = frame.f_code
            # A class that was pickled has lost the name of its file.
            has_file = not code.co_filename.startswith("<")
            place = (
                f" at line {line} of {code.co_filename}"
                if has_file
                else f" at line {line}, in {code.co_qualname}"
            )
    if place and isinstance(error, SyntaxError) and str(error.filename).endswith(".py"):
        return f" at line {error.lineno} of {error.filename}"  # and not where it was imported
    return place


def describe_error(error: BaseException) -> str:
    """Return the end of a sentence that says what `error` is and where a user's code raised it.

    >>> "the bot " + describe_error(ValueError("no cards"))
    'the bot raised ValueError: no cards'
    """
    message = PACKAGE_PREFIX.sub("", str(error))
    if isinstance(error, GameMistake):
        return f"stopped{error.location or error_location(error)}: {error}"
    advice = _advice_on_name(error)
    ending = f" ({advice})" if advice else ""
    return f"raised {type(error).__name__}: {message}{error_location(error)}{ending}"


def _advice_on_name(error: BaseException) -> str:
    """Return how to mend a wrong name in a game that is made with the kit, or else ''."""
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    selves = [frame.f_locals.get("self") for frame in frames]
    table = next((each for each in reversed(selves) if _is_of_the_kit(each)), None)
    if isinstance(error, NameError) and table is not None:
        name = re.findall(r"'(\w+)'", str(error))
        return f"did you mean self.{name[0]}?" if name and name[0] in dir(table) else ""
    if not isinstance(error, AttributeError):
        return ""
    if table is not None and re.search("has no setter|is not writable", str(error)):
        return "that name is in use, and cannot be assigned to: choose another"
    is_about_the_kit = table is not None or error.obj is sys.modules.get("simkit.kit")
    if not (error.name and is_about_the_kit):
        return ""
    names = _public_names(error.obj)
    if meant := closest_name(error.name, names):
        return f"did you mean '{meant}'?"
    if error.obj is table:
        return f"give self.{error.name} a value in set_up"
    return f"it has {', '.join(names)}" if names else ""


def _is_of_the_kit(thing: object) -> bool:
    return any(base.__module__ == "simkit.kit.table" for base in type(thing).__mro__)


def _public_names(thing: Any) -> list[str]:
    """Return a model's fields, a module's exports, or the attributes of anything else."""
    if hasattr(type(thing), "model_fields"):
        return list(type(thing).model_fields)
    names = (
        thing.__all__ if isinstance(thing, ModuleType) and "__all__" in dir(thing) else dir(thing)
    )
    return [name for name in names if not name.startswith("_")]
