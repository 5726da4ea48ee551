"""The bots that take part in a training, and how the net is doing against each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from simkit.learning.experience import Experience
from simkit.learning.self_play import Session

GAMES_REMEMBERED = 400  # against each rival
LEAST_WEIGHT = 0.003  # of a bot that always loses, where one that wins half has 0.125
FIRST_PAYOFF = 0.7  # what the net is taken to win at first, as a multiple of a fair share


@dataclass(frozen=True)
class Partners:
    """The bots of the plan, by name, that take part in training.

    Attributes:
        teacher: The bot that the net imitates at first, or None.
        rivals: The bots that it plays some of its games against.
        rivals_share: The share of its games that those are.
        plans: Those of the rivals that also make a seat's first decisions in some games.
    """

    teacher: str | None
    rivals: Sequence[str]
    rivals_share: float
    plans: Sequence[str] = ()


class Standings:
    """What the net has lately won against each rival of some `partners`."""

    def __init__(self, partners: Partners) -> None:
        self._payoffs = dict.fromkeys(partners.rivals, FIRST_PAYOFF)

    def note(self, session: Session, experience: Experience) -> None:
        """Take in the results of a `session`, which has brought this `experience`."""
        if session.rival and session.edits is None:
            for ending in experience.endings:
                change = (ending.payoff - self._payoffs[session.rival]) / GAMES_REMEMBERED
                self._payoffs[session.rival] += change

    def draw(self, names: Sequence[str], generator: np.random.Generator) -> str:
        """Return one of these `names`, drawn by `generator` mostly from those that still win."""
        losses = np.array([max(1 - self._payoffs[name] / 2, 0) for name in names])
        weights = losses**3 + LEAST_WEIGHT
        return names[generator.choice(len(names), p=weights / weights.sum())]
