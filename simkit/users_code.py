"""Loading a user's bot or game from its text, and saying where it went wrong."""

import linecache
import sys
from functools import cache
from traceback import walk_tb
from types import ModuleType
from uuid import uuid4

PREFIX = "simkit_user_"


@cache
def load(path: str, source: str) -> ModuleType:
    """The source travels with the plan, as a class loaded from a path does not unpickle."""
    module = ModuleType(f"{PREFIX}{uuid4().hex}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    exec(compile(source, path, "exec"), module.__dict__)
    return module


def place_of(error: BaseException) -> str:
    """As in ' at line 3 of bot.py', or nothing if no user's file had a part in it."""
    places = [
        f" at line {line} of {frame.f_code.co_filename}"
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").startswith(PREFIX)
    ]
    return places[-1] if places else ""


def raised(error: BaseException) -> str:
    return f"raised {type(error).__name__}: {error}{place_of(error)}"
