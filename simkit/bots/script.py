"""A strategy as data: preferences and weights over a game's features."""

from math import inf, nextafter
from typing import Annotated, Self

from pydantic import Field, model_validator

from simkit.engine.game import Model
from simkit.errors import BadInput

Number = Annotated[float, Field(ge=-1e9, le=1e9, allow_inf_nan=False)]
TIMES = " * "


class Bounds(Model):
    above: Number | None = None
    below: Number | None = None
    at_least: Number | None = None
    at_most: Number | None = None

    def ends(self) -> tuple[float, float]:
        """The least and the most that meet these bounds."""
        least = [
            -inf,
            self.at_least,
            self.above if self.above is None else nextafter(self.above, inf),
        ]
        most = [
            inf,
            self.at_most,
            self.below if self.below is None else nextafter(self.below, -inf),
        ]
        return max(e for e in least if e is not None), min(e for e in most if e is not None)

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        least, most = self.ends()
        if least > most:
            raise BadInput("no number is within these bounds.")
        return self


class Script(Model):
    about: str = Field(default="", max_length=1000)
    advice: str = Field(default="", max_length=1000)
    """A claim that is true if this script beats the one that it extends."""
    extends: str = ""
    """That script's name. Its preferences and weights are already merged into these."""
    mistakes: float = Field(default=0.0, ge=0, le=1)
    """The share of its decisions that it makes at random."""
    prefer: list[dict[str, bool | Bounds]] = Field(default=[], max_length=200)
    """The first of these that some legal action meets narrows the choice to those actions."""
    weights: dict[str, Number] = {}
    """By feature of the action, or by 'that * feature of the situation'."""

    def features(self) -> set[str]:
        weighed = {name for term in self.weights for name in term.split(TIMES)}
        return weighed.union(*self.prefer)

    def as_toml(self) -> str:
        """The text of a script file that stands alone, with all that it extends written out."""
        import tomlkit  # no worker needs it

        document = tomlkit.document()
        document["about"] = self.about
        if self.mistakes:
            document["mistakes"] = self.mistakes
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
    """A preference's conditions as a replay shows them, such as `hand = { below = 3 }`."""
    lines = []
    for feature, wanted in preference.items():
        if isinstance(wanted, bool):
            lines.append(f"{feature} = {str(wanted).lower()}")
        else:
            ends = wanted.model_dump(exclude_none=True).items()
            lines.append(f"{feature} = {{ {', '.join(f'{end} = {at:.12g}' for end, at in ends)} }}")
    return lines
