"""A strategy as data: preferences and weights over a game's features."""

from math import inf, nextafter
from operator import not_
from typing import Annotated, Self

from pydantic import Field, model_validator

from simkit.engine.rule_set import Model
from simkit.errors import BadInput

Number = Annotated[float, Field(ge=-1e9, le=1e9, allow_inf_nan=False)]
TIMES = " * "  # joins the two features of a term, as in "points * turns_left"


class Bounds(Model):
    """The range in which a preference wants a feature to be. Any bound may be left out.

    Attributes:
        above: The feature must be greater than this.
        below: The feature must be less than this.
        at_least: The feature must be this or greater.
        at_most: The feature must be this or less.
    """

    above: Number | None = None
    below: Number | None = None
    at_least: Number | None = None
    at_most: Number | None = None

    def interval(self) -> tuple[float, float]:
        """Return the lowest and the highest number that are within these bounds.

        >>> Bounds(at_least=2).interval()
        (2.0, inf)
        """
        least = -inf if self.at_least is None else self.at_least
        most = inf if self.at_most is None else self.at_most
        if self.above is not None:
            least = max(least, nextafter(self.above, inf))
        if self.below is not None:
            most = min(most, nextafter(self.below, -inf))
        return least, most

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        least, most = self.interval()
        if least > most:
            raise BadInput("no number is within these bounds.")
        return self


class Script(Model):
    """A strategy, as read from a script file.

    Its preferences narrow the legal actions. Of those that remain, it takes the one whose features
    have the highest weighted total.

    Attributes:
        about: A description of the strategy. The other fields are described where they are
            declared.
    """

    about: str = Field(default="", max_length=1000)
    advice: str = Field(default="", max_length=1000)
    """A claim that is true if this script beats the one that it extends."""
    extends: str = ""
    """That script's name. Its preferences and weights are already merged into these."""
    mistakes: float = Field(default=0.0, ge=0, le=1)
    """The share of its decisions that it makes at random."""
    takes_wins: bool = Field(default=False, exclude_if=not_)
    """Whether it takes a win that is certain within its turn, whatever the rest of it says."""
    prefer: list[dict[str, bool | Bounds]] = Field(default=[], max_length=200)
    """The first of these that some legal action meets narrows the choice to those actions."""
    weights: dict[str, Number] = {}
    """By feature of the action, or by 'that * feature of the situation'."""

    def features(self) -> set[str]:
        """Return the names of all the features that the preferences and the weights use.

        >>> sorted(Script(prefer=[{"wins": True}], weights={"points * late": 1}).features())
        ['late', 'points', 'wins']
        """
        weighted = {name for term in self.weights for name in term.split(TIMES)}
        return weighted.union(*self.prefer)

    def as_toml(self) -> str:
        """Return the text of a script file that stands alone, with all it extends written out."""
        import tomlkit  # imported here because workers do not need it

        document = tomlkit.document()
        document["about"] = self.about
        if self.mistakes:
            document["mistakes"] = self.mistakes
        if self.takes_wins:
            document["takes_wins"] = True
        preferences = tomlkit.aot()
        for preference in self.prefer:
            conditions = tomlkit.table()
            for feature, wanted in preference.items():
                if isinstance(wanted, bool):
                    conditions[feature] = wanted
                else:
                    bounds = tomlkit.inline_table()
                    bounds.update(wanted.model_dump(exclude_none=True))
                    conditions[feature] = bounds
            preferences.append(conditions)
        if preferences:
            document["prefer"] = preferences
        document["weights"] = self.weights
        return document.as_string()


def condition_lines(preference: dict[str, bool | Bounds]) -> list[str]:
    """Return each condition of `preference` as a line of text, as a replay shows it.

    >>> condition_lines({"wins": True, "hand": Bounds(below=3)})
    ['wins = true', 'hand = { below = 3 }']
    """
    lines = []
    for feature, wanted in preference.items():
        if isinstance(wanted, bool):
            lines.append(f"{feature} = {str(wanted).lower()}")
        else:
            bounds = wanted.model_dump(exclude_none=True)
            text = ", ".join(f"{key} = {number:.12g}" for key, number in bounds.items())
            lines.append(f"{feature} = {{ {text} }}")
    return lines
