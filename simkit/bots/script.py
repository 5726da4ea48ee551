"""A strategy as data: preferences and weights over a game's features."""

from typing import Annotated

from pydantic import Field

from simkit.engine.game import Model

Number = Annotated[float, Field(ge=-1e9, le=1e9, allow_inf_nan=False)]
TIMES = " * "


class Bounds(Model):
    above: Number | None = None
    below: Number | None = None
    at_least: Number | None = None
    at_most: Number | None = None


class Script(Model):
    about: str = Field(default="", max_length=1000)
    mistakes: float = Field(default=0.0, ge=0, le=1)
    """The share of its decisions that it makes at random."""
    prefer: list[dict[str, bool | Bounds]] = Field(default=[], max_length=200)
    """The first of these that some legal action meets narrows the choice to those actions."""
    weights: dict[str, Number] = {}
    """By feature of the action, or by 'that * feature of the situation'."""

    def features(self) -> set[str]:
        weighed = {name for term in self.weights for name in term.split(TIMES)}
        return weighed.union(*self.prefer)
