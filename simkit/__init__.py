"""Play tabletop games by the million with bots, and find out what is out of balance.

The Python interface is every name in the `__all__` of the modules below, and `simkit.kit`. Each is
imported when it is first used, so that the command line and the workers start quickly.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

__version__ = "0.2.0"

if TYPE_CHECKING:
    from simkit import kit as kit
    from simkit.api.asking import *
    from simkit.api.authoring import *
    from simkit.api.balancing import *
    from simkit.api.changes import *
    from simkit.api.environments import *
    from simkit.api.people import *
    from simkit.api.projects import *
    from simkit.api.runs import *
    from simkit.api.stored import *
    from simkit.api.strategies import *
else:
    # The lightest comes first, as a user's game needs no other.
    _MODULES = (
        "authoring",
        "stored",
        "runs",
        "people",
        "changes",
        "balancing",
        "strategies",
        "asking",
        "projects",
        "environments",
    )

    def __getattr__(name):
        if name == "__all__":
            # `from simkit import *` must not hide Python's own `list`.
            return [each for each in __dir__() if each != "list"]
        if name == "kit":
            return import_module("simkit.kit")
        if name.isidentifier() and not name.startswith("_") and not find_spec(f"simkit.{name}"):
            for module in _api_modules():
                if name in module.__all__:
                    globals()[name] = getattr(module, name)
                    return globals()[name]
        raise AttributeError(f"module 'simkit' has no attribute '{name}'")

    def __dir__():
        return sorted(name for module in _api_modules() for name in module.__all__)

    def _api_modules():
        return (import_module(f"simkit.api.{name}") for name in _MODULES)
