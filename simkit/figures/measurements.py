"""The numbers of one topic."""

from dataclasses import dataclass, field
from typing import Any

import polars as pl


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
