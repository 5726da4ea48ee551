"""The rounds in which `judge` plays a run, each with its own way of favouring some cards."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import ConfigDict, Field

from simkit.engine.rule_set import Model
from simkit.plan.card_edits import FoundEdits

THRESHOLD = 2.0  # the smallest effect of a card that matters, in wins in 100 games

Measure = Literal["dealt", "taken"]
# With forced choices, a deal is tried freely, then 12 times with one choice forced. Runs up to
# format 4 have three more tries, each of which forces the choices of two of those together.
FREE_TRY = 0
SINGLE_TRIES = range(1, 13)
PAIR_TRIES = {13: (1, 2), 14: (3, 4), 15: (5, 6)}
TRIES = 1 + len(SINGLE_TRIES)


class Round(Model):
    """Some consecutive games of a run.

    Attributes:
        games: The number of games, which is a whole number of the schedule's deals.
        measure: "dealt" if the opening hands are stacked, "taken" if choices are forced, and None
            if the games are ordinary ones.
        weights: By the card's name, how often a copy is dealt or the card is forced, as opposed to
            the others. A card that is left out has the least weight.
        latest_step: The last step from which an order to take a card may hold.
        by_use: Whether any action that uses a card counts as taking it.
        swaps_hands: Whether each stacked deal is played again with the hands in reverse order.
        tries_pairs: Whether a round of forced choices has the `PAIR_TRIES`.
    """

    games: int
    measure: Measure | None = None
    weights: dict[str, int] = {}
    latest_step: int = 0
    by_use: bool = False
    swaps_hands: bool = False
    tries_pairs: bool = Field(default=True, exclude_if=bool)

    @property
    def tries(self) -> int:
        """How many times each game of the schedule is played."""
        if self.measure == "taken":
            return TRIES + len(PAIR_TRIES) * self.tries_pairs
        return 2 if self.swaps_hands else 1


class Judging(Model):
    """What `judge` was asked, and what it has worked out from the rules and from other games.

    Attributes:
        cards: The names of the cards to judge.
        question: A digest of all that decides its course, by which it finds the run to pick up.
        threshold: The excess beyond which it took a card for strong or weak between two players.
        measure: How the cards are measured, once that has been chosen.
        beaten: Pairs of cards, of which the first beats the second in every column.
        edits: What its search for edits found, or None until that has finished.
    """

    # Format 4 has further fields, with edits that were not confirmed. Those are no advice.
    model_config = ConfigDict(extra="ignore")

    cards: list[str]
    question: str
    threshold: float | None = None
    measure: Measure | None = None
    beaten: list[tuple[str, str]] = []
    edits: FoundEdits | None = None

    @property
    def can_go_on(self) -> bool:
        """Whether the same `judge` would pick this up, as it would not a rerun or an old run."""
        return bool(self.question and self.threshold) and self.edits is None


def other_measure(measure: Measure) -> Measure:
    """Return the measure that is not `measure`."""
    return "taken" if measure == "dealt" else "dealt"


def locate(
    rounds: Sequence[Round], games: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """Find where some `games`, counted from 0, lie in `rounds`.

    >>> rounds = [Round(games=10), Round(games=32, measure="taken")]
    >>> [column.tolist() for column in locate(rounds, np.array([9, 10, 27]))]
    [[0, 1, 1], [9, 10, 11], [0, 0, 1]]

    Returns:
        For each game, the index of its round, the number of the game of the schedule that it plays,
        and which try of that game it is.
    """
    sizes, tries = np.array([(each.games, each.tries) for each in rounds]).T
    index = np.searchsorted(np.cumsum(sizes), games, side="right")
    within, try_no = np.divmod(games - (np.cumsum(sizes) - sizes)[index], tries[index])
    scheduled = sizes // tries
    return index, (np.cumsum(scheduled) - scheduled)[index] + within, try_no
