"""A position of Fungi as text."""

from collections import Counter
from typing import Any

from simkit.names import counted


def format_position(seen: dict[str, Any], whole: bool) -> list[str]:
    """Describe a position in lines of text.

    Args:
        seen: An observation, as `FungiState.observe` returns it.
        whole: Whether to describe both players, or only the one to act.

    Returns:
        A line for the forest, one for the decay pile, and one for each player described.
    """
    forest = ", ".join(f"{position} {name}" for position, name in enumerate(seen["forest"], 1))
    if not forest:
        forest = "empty"
    lines = [f"Forest: {forest}", f"Decay: {_format_cards(seen['decay'])}"]
    for seat, player in enumerate(seen["players"]):
        if whole or seat == seen["seat"]:
            lines.append(f"{summarise_player(seat, player)}; holds {_format_cards(player['hand'])}")
    return lines


def summarise_player(seat: int, player: dict[str, Any]) -> str:
    """Return a line with the score, sticks, empty pans and hand limit of one player.

    Args:
        seat: The player's seat, counted from 0.
        player: The player's part of an observation.
    """
    hand_limit = f"hand limit {player['hand_limit']}"
    if player["poisoned"]:
        hand_limit += " (poisoned)"
    facts = [
        counted(player["score"], "point"),
        counted(player["sticks"], "stick"),
        counted(player["empty_pans"], "empty pan"),
        hand_limit,
    ]
    if player.get("special_cards"):
        facts.append(f"has laid {_format_cards(player['special_cards'])}")
    return f"Seat {seat + 1}: {', '.join(facts)}"


def _format_cards(names: list[str]) -> str:
    if not names:
        return "nothing"
    groups = []
    for name, copies in Counter(names).items():
        groups.append(name if copies == 1 else f"{name} x{copies}")
    return ", ".join(groups)
