"""Finding the parts of a state that `observe` hides from a seat, but `redeal` leaves alone."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from simkit.engine.chance import Chance
from simkit.engine.log import NOBODY
from simkit.engine.state import State

REDEALS = 3
# Fewer looks than this could all miss a change by luck.
FEWEST_LOOKS = 10
MISSING = object()

Keys = tuple[Any, ...]  # the way into an observation, as in ("hands", 1)


@dataclass
class _Record:
    looks: int = 0
    redrawn: bool = False
    # By what the seat saw at the time, the values that the hidden part had.
    values: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


class HiddenParts:
    """Watches each hidden part of an observation, such as `hands[1]`, over many positions."""

    def __init__(self) -> None:
        self._records: dict[tuple[int, Keys], _Record] = defaultdict(_Record)

    def look(self, state: State, chance: Chance) -> None:
        """Note what `state` hides from the seat to act, and whether redeals change it."""
        seat = state.seat
        seen = state.observe(seat)
        hidden = {
            keys: repr(value)
            for keys, value in _differences(seen, state.observe(NOBODY))
            if not self._records[seat, keys].redrawn
        }
        for keys, value in hidden.items():
            self._records[seat, keys].looks += 1
            self._records[seat, keys].values[repr(seen)].add(value)
        for _ in range(REDEALS if hidden else 0):
            twin = state.copy()
            twin.redeal(seat, chance.split())
            everything = twin.observe(NOBODY)
            for keys, value in hidden.items():
                if repr(_part(everything, keys)) != value:
                    self._records[seat, keys].redrawn = True

    def never_redrawn(self) -> dict[str, bool]:
        """Return the hidden parts that vary from game to game, but that no redeal has changed.

        Returns:
            For each part's name, whether it is surely a leak. It is when two positions that
            looked the same to a seat differed in it, as the seat then cannot work it out.
        """
        found: dict[str, bool] = {}
        for (_, keys), record in self._records.items():
            varies = len(set().union(*record.values.values())) > 1
            if varies and not record.redrawn and record.looks >= FEWEST_LOOKS:
                name = str(keys[0]) + "".join(f"[{key!r}]" for key in keys[1:])
                is_sure = any(len(values) > 1 for values in record.values.values())
                found[name] = found.get(name, False) or is_sure
        return found


def _differences(seen: Any, truth: Any, keys: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    """Yield the smallest parts of the truth that the seat sees otherwise, or not at all."""
    if isinstance(truth, dict) and isinstance(seen, dict):
        inner = list(truth)
    elif isinstance(truth, list | tuple) and type(seen) is type(truth) and len(seen) == len(truth):
        inner = list(range(len(truth)))
    else:
        if keys and repr(seen) != repr(truth):
            yield keys, truth
        return
    for key in inner:
        yield from _differences(_part(seen, (key,)), truth[key], (*keys, key))


def _part(observation: Any, keys: Keys) -> Any:
    try:
        for key in keys:
            observation = observation[key]
    except (LookupError, TypeError):
        return MISSING
    return observation
