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

Keys = tuple[Any, ...]  # the path to a part of an observation, as in ("hands", 1)


@dataclass
class _PartHistory:
    """What has been seen of one part of an observation that is hidden from one seat."""

    looks: int = 0
    redrawn: bool = False
    # The values that the hidden part had, grouped by what the seat saw at the time.
    values: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


class HiddenParts:
    """Watches each hidden part of an observation, such as `hands[1]`, over many positions."""

    def __init__(self) -> None:
        self._histories: dict[tuple[int, Keys], _PartHistory] = defaultdict(_PartHistory)

    def look(self, state: State, chance: Chance) -> None:
        """Note what `state` hides from the seat to act, and whether redeals change it."""
        seat = state.seat
        seen = state.observe(seat)
        hidden = {
            keys: repr(value)
            for keys, value in _differences(seen, state.observe(NOBODY))
            if not self._histories[seat, keys].redrawn
        }
        for keys, value in hidden.items():
            self._histories[seat, keys].looks += 1
            self._histories[seat, keys].values[repr(seen)].add(value)
        if not hidden:
            return
        for _ in range(REDEALS):
            redealt = state.copy()
            redealt.redeal(seat, chance.split())
            everything = redealt.observe(NOBODY)
            for keys, value in hidden.items():
                if repr(_look_up(everything, keys)) != value:
                    self._histories[seat, keys].redrawn = True

    def never_redrawn(self) -> dict[str, bool]:
        """Return the hidden parts that vary from game to game, but that no redeal has changed.

        Returns:
            For each part's name, whether it is surely a leak. It is when two positions that
            looked the same to a seat differed in it, as the seat then cannot work it out.
        """
        suspects: dict[str, bool] = {}
        for (_, keys), history in self._histories.items():
            varies = len(set().union(*history.values.values())) > 1
            if varies and not history.redrawn and history.looks >= FEWEST_LOOKS:
                name = str(keys[0]) + "".join(f"[{key!r}]" for key in keys[1:])
                is_sure = any(len(values) > 1 for values in history.values.values())
                suspects[name] = suspects.get(name, False) or is_sure
        return suspects


def _differences(seen: Any, truth: Any, keys: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    """Yield the path and value of each smallest part of `truth` that is not the same in `seen`."""
    if isinstance(truth, dict) and isinstance(seen, dict):
        inner_keys = list(truth)
    elif isinstance(truth, list | tuple) and type(seen) is type(truth) and len(seen) == len(truth):
        inner_keys = list(range(len(truth)))
    else:
        if keys and repr(seen) != repr(truth):
            yield keys, truth
        return
    for key in inner_keys:
        yield from _differences(_look_up(seen, (key,)), truth[key], (*keys, key))


def _look_up(observation: Any, keys: Keys) -> Any:
    """Return the part of `observation` at the path `keys`, or `MISSING` if there is none."""
    try:
        for key in keys:
            observation = observation[key]
    except (LookupError, TypeError):
        return MISSING
    return observation
