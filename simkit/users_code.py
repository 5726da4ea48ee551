"""Loading a user's bot or game from its text, and saying where it went wrong."""

import linecache
import re
import sys
from functools import cache
from traceback import walk_tb
from types import ModuleType
from uuid import uuid4

from simkit.errors import GameMistake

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
    return f"raised {type(error).__name__}: {message}{error_location(error)}"
