"""Measuring a topic of a run."""

from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

import polars as pl

from simkit.store.reader import StoredRun
from simkit.topics import ROUND_TOPICS, module_name


@dataclass(frozen=True)
class Measurements:
    """All the numbers of one topic.

    Attributes:
        frame: The rows that `show TOPIC --json` prints.
        more_frames: Further tables, by the keys that they have in `report.json`.
    """

    frame: pl.DataFrame
    more_frames: dict[str, pl.DataFrame] = field(default_factory=dict)

    def as_json(self, topic: str) -> dict[str, list[dict[str, Any]]]:
        """Return the rows of every frame, with those of the main one under the key `topic`."""
        frames = {topic: self.frame} | self.more_frames
        return {key: frame.to_dicts() for key, frame in frames.items()}


def measure_topic(topic: str, run: StoredRun, threshold: float) -> Measurements:
    """Compute the numbers of one topic.

    Args:
        topic: One of the names in `simkit.topics`.
        run: The games to measure.
        threshold: The share of wins by which a card must be out of line to be strong or weak.

    Returns:
        The topic's frames. They are empty if the run has no games that bear on it.
    """
    module = import_module(f"simkit.analysis.{module_name(topic)}")
    measured: Measurements = module.measure(games_for(topic, run), threshold)
    return measured


def games_for(topic: str, run: StoredRun) -> StoredRun:
    """Return `run` without the games that would mislead `topic`: those stacked or forced."""
    return run if topic in ROUND_TOPICS else run.ordinary
