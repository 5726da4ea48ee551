"""A position of Fungi as text."""

from collections import Counter
from typing import Any

from simkit.names import counted


def draw(seen: dict[str, Any], whole: bool) -> list[str]:
    forest = ", ".join(f"{place} {name}" for place, name in enumerate(seen["forest"], 1))
    lines = [f"Forest: {forest or 'empty'}", f"Decay: {_cards(seen['decay'])}"]
    for seat, player in enumerate(seen["players"]):
        if whole or seat == seen["seat"]:
            lines.append(f"{standing(seat, player)}; holds {_cards(player['hand'])}")
    return lines


def standing(seat: int, player: dict[str, Any]) -> str:
    facts = [
        counted(player["score"], "point"),
        counted(player["sticks"], "stick"),
        counted(player["empty_pans"], "empty pan"),
        f"hand limit {player['hand_limit']}" + " (poisoned)" * player["poisoned"],
    ]
    return f"Seat {seat + 1}: {', '.join(facts)}"


def _cards(names: list[str]) -> str:
    groups = Counter(names).items()
    return ", ".join(name if n == 1 else f"{name} x{n}" for name, n in groups) or "nothing"
