"""A user's bot in Python, held to the contract: it answers, in time, with a legal action."""

import random
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import numpy as np

from simkit import in_memory
from simkit.bots.time_limit import (
    CallGuard,
)
from simkit.engine.view import Bot, View
from simkit.errors import Fault
from simkit.users_code import load_module


class PythonBot(Bot):
    """Each seat of each game gets a new instance, so that no game depends on those before it."""

    def __init__(
        self, name: str, path: str, source: str, settings: Mapping[str, Any], seconds: float
    ) -> None:
        self._name = name
        self._path = path
        self._source = source
        self._settings = settings
        self._clock = CallGuard(name, path, seconds)
        self._instances: dict[int, Any] = {}

    def start_game(self) -> None:
        self._instances.clear()

    def make_instance(self) -> Any:
        with self._clock:
            if in_memory.class_name_in(self._path):
                given = in_memory.fetch(self._path)
                return given() if isinstance(given, type) else deepcopy(given)
            return getattr(load_module(self._path, self._source), self._name)(**self._settings)

    def choose(self, view: View) -> int:
        seat = view.seat
        legal = view.actions
        if seat not in self._instances:
            # So that even a bot which draws on these plays the same game each time.
            random.seed(view.chance.word())
            np.random.seed(int(view.chance.below(2**31)))
            self._instances[seat] = self.make_instance()
        with self._clock:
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
