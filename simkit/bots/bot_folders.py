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
        self._module_count_before = 0
        self._modules_by_folder: dict[str, dict[str, ModuleType]] = defaultdict(dict)

    def use(self, folder: str) -> None:
        """Make the modules in `folder` importable, in place of those of any other bot."""
        if folder != self._current:
            self.leave()
            sys.modules.update(self._modules_by_folder[folder])
            sys.path.append(folder)
            self._current, self._module_count_before = folder, len(sys.modules)

    def leave(self) -> None:
        """Take the current folder off the import path, and set its modules aside."""
        folder = self._current
        if folder is None:
            return
        self._current = None
        if folder in sys.path:
            sys.path.remove(folder)
        if len(sys.modules) > self._module_count_before:
            for name, module in list(sys.modules.items())[self._module_count_before :]:
                if _comes_from(folder, name, module):
                    self._modules_by_folder[folder][name] = module
        for name in self._modules_by_folder[folder]:
            sys.modules.pop(name, None)


def _comes_from(folder: str, name: str, module: ModuleType) -> bool:
    """Return whether `module`, which is called `name`, was imported from `folder`."""
    package = Path(folder, name.partition(".")[0])
    paths = [getattr(module, "__file__", None), *getattr(module, "__path__", [])]
    return any(Path(path).with_suffix("").is_relative_to(package) for path in paths if path)


BOT_FOLDERS = BotFolders()
