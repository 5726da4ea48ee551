"""Playing without following who knows what, until something proves to need it.

A game that does not follow it answers as if every seat knew everything, and notes the need. The
simulator then plays that game again from the start, so no result ever rests on such an answer.
"""

from typing import Final, final

from mypy_extensions import i64


@final
class Needs:
    """Counts how often a game that does not follow knowledge has been asked what a seat knows."""

    def __init__(self) -> None:
        self.count: i64 = 0

    def note(self) -> None:
        """Count one more such question."""
        self.count += 1


NEEDS: Final = Needs()
