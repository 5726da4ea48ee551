"""Finding rivals that beat one another in a circle."""

from collections import deque
from collections.abc import Iterable


def find_circles(beats: Iterable[tuple[str, str]]) -> list[tuple[str, ...]]:
    """Find a shortest circle through each win that is part of one.

    >>> find_circles([("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")])
    [('paper', 'rock', 'scissors')]

    Args:
        beats: Pairs of a winner and a loser.

    Returns:
        The circles, shortest first. In each, a name beats the next, and the last beats the first.
    """
    beaten: dict[str, list[str]] = {}
    for winner, loser in sorted(beats):
        beaten.setdefault(winner, []).append(loser)
    circles = set()
    for start in beaten:
        for end, path in _shortest_paths(start, beaten).items():
            if start in beaten.get(end, ()):
                first = path.index(min(path))
                circles.add(path[first:] + path[:first])
    return sorted(circles, key=lambda circle: (len(circle), circle))


def _shortest_paths(start: str, beaten: dict[str, list[str]]) -> dict[str, tuple[str, ...]]:
    """Return a shortest chain of wins from `start` to each name that it leads to."""
    paths: dict[str, tuple[str, ...]] = {start: (start,)}
    waiting = deque([start])
    while waiting:
        winner = waiting.popleft()
        for loser in beaten.get(winner, ()):
            if loser not in paths:
                paths[loser] = (*paths[winner], loser)
                waiting.append(loser)
    return paths
