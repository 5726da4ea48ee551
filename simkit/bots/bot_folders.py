"""Letting a bot's file import the modules that lie beside it.

Two versions of a bot, in two folders, may each have a module called `helper`. Python keeps one
module for each name, so only one folder's modules are imported at a time. Nothing has to be
exchanged as long as all bots come from one folder.
"""

import sys
from collections import defaultdict
from pathlib import Path
from types import ModuleType


class BotFolders:
    """Keeps at most one bot's folder on the import path, and the others' modules set aside."""

    def __init__(self) -> None:
        self._current: str | None = None
        self._modules_before = 0
        self._modules_of: dict[str, dict[str, ModuleType]] = defaultdict(dict)

    def use(self, folder: str) -> None:
        """Make the modules in `folder` importable, in place of those of any other bot."""
        if folder != self._current:
            self.leave()
            sys.modules.update(self._modules_of[folder])
            sys.path.append(folder)
            self._current, self._modules_before = folder, len(sys.modules)

    def leave(self) -> None:
        """Take the current folder off the import path, and set its modules aside."""
        if (folder := self._current) is None:
            return
        self._current = None
        if folder in sys.path:
            sys.path.remove(folder)
        if len(sys.modules) > self._modules_before:
            for name, module in list(sys.modules.items())[self._modules_before :]:
                if _lies_in(folder, name, module):
                    self._modules_of[folder][name] = module
        for name in self._modules_of[folder]:
            sys.modules.pop(name, None)


def _lies_in(folder: str, name: str, module: ModuleType) -> bool:
    package = Path(folder, name.partition(".")[0])
    places = [getattr(module, "__file__", None), *getattr(module, "__path__", [])]
    return any(Path(place).with_suffix("").is_relative_to(package) for place in places if place)


BOT_FOLDERS = BotFolders()
