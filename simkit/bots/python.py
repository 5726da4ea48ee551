"""Running a user's Python bot, and checking that it answers in time with a legal action."""

import random
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import numpy as np

from simkit.bots.time_limit import CallGuard
from simkit.engine.view import Bot, View
from simkit.errors import Fault
from simkit.users_code import in_memory
from simkit.users_code.loading import load_module


class PythonBot(Bot):
    """A bot that passes each decision to an instance of a user's class.

    Each seat of each game gets a new instance, so that no game depends on those before it.

    Args:
        name: The name of the user's class.
        path: The path of its file, or its handle from `simkit.users_code.in_memory`.
        source: The text of that file.
        settings: The keyword arguments for the class's constructor.
        time_limit: The seconds that one call of the user's code may take.
    """

    def __init__(
        self, name: str, path: str, source: str, settings: Mapping[str, Any], time_limit: float
    ) -> None:
        self._name = name
        self._path = path
        self._source = source
        self._settings = settings
        self._guard = CallGuard(name, path, time_limit)
        self._instances: dict[int, Any] = {}

    def start_game(self) -> None:
        """Discard the instances that played the last game."""
        self._instances.clear()

    def make_instance(self) -> Any:
        """Return a new instance of the user's class, or a copy of the instance that they gave."""
        with self._guard:
            if in_memory.class_name_in(self._path):
                class_or_instance = in_memory.fetch(self._path)
                return (
                    class_or_instance()
                    if isinstance(class_or_instance, type)
                    else deepcopy(class_or_instance)
                )
            return getattr(load_module(self._path, self._source), self._name)(**self._settings)

    def choose(self, view: View) -> int:
        """Return the action that the user's bot chooses in `view`.

        Raises:
            Fault: The bot raised an error, or did not choose a legal action.
        """
        seat = view.seat
        legal = view.actions
        if seat not in self._instances:
            # With these seeded, even a bot that uses them plays the same game each time.
            random.seed(view.chance.word())
            np.random.seed(int(view.chance.below(2**31)))
            self._instances[seat] = self.make_instance()
        with self._guard:
            action = self._instances[seat].choose(view)
        if (
            isinstance(action, bool)
            or not isinstance(action, int | np.integer)
            or action not in legal
        ):
            raise Fault(
                f"bot '{self._name}' chose {action!r:.60}, which is not one of view.actions"
            )
        return int(action)
