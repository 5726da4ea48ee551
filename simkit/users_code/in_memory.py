"""Bots and games that a script or a notebook hands over as Python objects instead of as files.

A plan names such an object by a handle, such as `<First 3fa9...>`. The object goes to the workers
beside the plan and is never stored, so that no database holds a pickle.
"""

import re
import sys
from collections.abc import Iterable
from hashlib import sha256
from typing import Any
from uuid import uuid4

import cloudpickle

from simkit.errors import BadInput
from simkit.users_code.loading import USERS_MODULES

HANDLE = re.compile(r"<(?P<class_name>.+) [0-9a-f]{32}>")

Pickles = tuple[tuple[str, bytes], ...]

_objects: dict[str, Any] = {}
_pickles: dict[str, bytes] = {}


def register(bot_or_game: object) -> str:
    """Keep `bot_or_game`, a class or an instance, as it is now, and return its handle.

    Raises:
        BadInput: It cannot be pickled, and so could not reach a worker process.
    """
    name = bot_or_game.__name__ if isinstance(bot_or_game, type) else type(bot_or_game).__name__
    handle = f"<{name} {uuid4().hex}>"
    try:
        _pickles[handle] = _pickle_by_value(bot_or_game)
    except Exception as error:
        raise _cannot_be_sent(name, error) from None
    _objects[handle] = bot_or_game
    return handle


def _pickle_by_value(bot_or_game: object) -> bytes:
    """Pickle an object together with the code of its class, if that is a user's.

    A class that the worker imported for itself would lack any changes made since it was imported.
    """
    module = sys.modules.get(getattr(bot_or_game, "__module__", ""))
    has_source = module and getattr(module, "__file__", "").endswith(".py")
    if not (module and has_source) or module.__name__.startswith("simkit."):
        return bytes(cloudpickle.dumps(bot_or_game))
    cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(bot_or_game))
    finally:
        cloudpickle.unregister_pickle_by_value(module)


def _cannot_be_sent(name: str | None, error: Exception) -> BadInput:
    return BadInput(
        f"{name} cannot be sent to a worker process: {error}. Make what cannot be pickled "
        "inside one of its methods, or put the class in a file and give the file's path."
    )


def class_name_in(text: str) -> str | None:
    """Return the name of the class if `text` is a handle, and otherwise None."""
    parts = HANDLE.fullmatch(text)
    return parts["class_name"] if parts else None


def fetch(handle: str) -> Any:
    """Return the object that has this `handle`.

    Raises:
        BadInput: The handle comes from a run that another Python session stored, or the object
            cannot be unpickled.
    """
    if handle not in _pickles:
        raise BadInput(
            f"{class_name_in(handle)} was handed to simkit by a script or a notebook, and a "
            "database does not keep its code. Do this in the Python session that made the run, "
            "or put the class in a file and play the run again with the file's path."
        )
    if handle not in _objects:
        try:
            _objects[handle] = cloudpickle.loads(_pickles[handle])
        except Exception as error:
            raise _cannot_be_sent(class_name_in(handle), error) from None
    USERS_MODULES.add(_objects[handle].__module__)
    return _objects[handle]


def pickles_of(texts: Iterable[str]) -> Pickles:
    """Return what a worker needs in order to fetch those of `texts` that are handles."""
    return tuple((text, _pickles[text]) for text in texts if text in _pickles)


def digest_of(handle: str) -> str:
    """Return a digest of the code and the data of the object that has this `handle`."""
    # cloudpickle gives each class a random id, which would differ in the next session.
    return sha256(re.sub(rb"\x8c [0-9a-f]{32}", b"", _pickles[handle])).hexdigest()[:16]


def receive(pickles: Pickles) -> None:
    """In a worker, make the objects in `pickles` available to `fetch`."""
    _pickles.update(pickles)
