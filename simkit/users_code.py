"""Loading a user's bot or game from its text, and saying where it went wrong."""

import linecache
import sys
from functools import cache
from traceback import walk_tb
from types import ModuleType
from uuid import uuid4

# The names of the modules that hold users' bots and games.
USERS_MODULES: set[str] = set()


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
    module = ModuleType(f"simkit_user_{uuid4().hex}")
    USERS_MODULES.add(module.__name__)
    module.__file__ = path
    sys.modules[module.__name__] = module
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    exec(compile(source, path, "exec"), module.__dict__)
    return module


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
    return place


def describe_error(error: BaseException) -> str:
    """Return the end of a sentence that says what `error` is and where a user's code raised it.

    >>> "the bot " + describe_error(ValueError("no cards"))
    'the bot raised ValueError: no cards'
    """
    return f"raised {type(error).__name__}: {error}{error_location(error)}"
