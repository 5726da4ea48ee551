"""Running a user's game from the text of its modules, as a package that no other game shares."""

import builtins
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import Any

from simkit.plan.game_folder import GAME_PY, PACKAGE_PY
from simkit.users_code.loading import new_module_name, run_source

MAIN_MODULE = "game"

Rows = list[dict[str, Any]]


class GamePackage(MetaPathFinder, Loader):
    """The modules of one version of a user's game. Python imports them from here, not from disk.

    The package has a name of its own, and within it `import scoring` means `from . import scoring`.
    Two games can therefore each have a module of that name.

    Args:
        path: The game's main file, for tracebacks and for finding its sheets.
        source: The text of that file.
        modules: The text of its other modules, by their paths within its folder.
        sheets: The rows that `read_sheet` is to give in place of reading a file, by the call.

    Attributes:
        folder: The game's folder, or None if the game is a single file.
        sheets: The rows that `read_sheet` has given, by the call.
        is_loading: Whether the main file is still being run.
    """

    def __init__(
        self, path: str, source: str, modules: Mapping[str, str], sheets: Mapping[str, Rows]
    ) -> None:
        self.folder = Path(path).parent if Path(path).name == GAME_PY else None
        self.sheets = dict(sheets)
        self.is_loading = False
        self._name = new_module_name()
        self._files = {f"{self._name}.{MAIN_MODULE}": (path, source)}
        self._packages = {self._name}
        self._top_names = {MAIN_MODULE} if self.folder else set()
        for file, text in modules.items():
            parts = PurePosixPath(file.removesuffix(".py")).parts
            names = [".".join([self._name, *parts[: end + 1]]) for end in range(len(parts))]
            name = names[-2] if file.endswith(f"/{PACKAGE_PY}") else names[-1]
            self._files[name] = (str(Path(path).parent / file), text)
            self._packages.update(names[:-1])
            self._top_names.add(parts[0])

    def load(self) -> ModuleType:
        """Run the game's main file, unless that has been done, and return its module."""
        _FINDER.packages[self._name] = self
        if _FINDER not in sys.meta_path:
            sys.meta_path.insert(0, _FINDER)
        self.is_loading = True
        try:
            return import_module(f"{self._name}.{MAIN_MODULE}")
        finally:
            self.is_loading = False

    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        """Tell Python how to import the module `fullname`, or return None if the game lacks it."""
        if fullname in self._files or fullname in self._packages:
            return ModuleSpec(fullname, self, is_package=fullname in self._packages)
        return None

    def exec_module(self, module: ModuleType) -> None:
        """Run the text of `module` in it. A subfolder with no `__init__.py` has none."""
        if module.__name__ in self._files:
            if self.folder:
                vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
            run_source(module, *self._files[module.__name__])

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        """Do the work of an `import` statement, looking in the game's folder first."""
        if level == 0 and name.partition(".")[0] in self._top_names:
            return __import__(name, {"__package__": self._name}, None, fromlist, 1)
        return __import__(name, globals, locals, fromlist, level)


class _Finder(MetaPathFinder):
    """The one entry in `sys.meta_path` for all games, so that other imports are not slowed."""

    def __init__(self) -> None:
        self.packages: dict[str, GamePackage] = {}

    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        package = package_of(fullname)
        return package.find_spec(fullname, path) if package else None


_FINDER = _Finder()


def package_of(module_name: str) -> GamePackage | None:
    """Return the game that the module called `module_name` is a part of, if any."""
    return _FINDER.packages.get(module_name.partition(".")[0])
