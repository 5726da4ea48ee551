"""Naming the lines of an author's rules that cost the most speed, as they stay interpreted."""

from pathlib import Path

from simkit.compiling.observing import Observed, lines_run, observe
from simkit.compiling.program import Translation
from simkit.compiling.source import methods_of
from simkit.kit.game import Game

LEAST_SHARE = 0.1
MOST_NOTES = 3


def notes_on_speed(game: Game) -> list[str]:
    """Return a note on each part of the rules of `game` that runs often and is not compiled."""
    if not Translation(game.table, game._setup, Observed()).interpreted:
        return []  # as in most games, and it takes no trial to see it
    parts = Translation(game.table, game._setup, observe(game)).interpreted
    files = {method.__code__.co_filename for method in methods_of(game.table).values()}
    counts = lines_run(game, files | {part.file for part in parts})
    shares = {
        part: sum(counts[part.file, line] for line in part.lines) / counts.total() for part in parts
    }
    by_line = {(part.file, part.line): part for part in sorted(parts, key=shares.__getitem__)}
    worst = sorted(by_line.values(), key=shares.__getitem__, reverse=True)[:MOST_NOTES]
    return [
        f"Line {part.line} of {Path(part.file).name} cannot be compiled, because {part.reason}. "
        f"That leaves {shares[part]:.0%} of the work of your rules to Python, which is slower."
        for part in worst
        if shares[part] >= LEAST_SHARE
    ]
