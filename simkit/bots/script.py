"""A strategy as data: preferences, lists and weights over a game's features."""

import re
from itertools import chain
from math import inf, nextafter
from operator import not_
from typing import Annotated, Self

from pydantic import Field, model_validator

from simkit.engine.rule_set import Model
from simkit.errors import BadInput

Number = Annotated[float, Field(ge=-1e9, le=1e9, allow_inf_nan=False)]
TIMES = " * "  # joins the two features of a term, as in "points * turns_left"
ANY = "any"  # in a list, in place of a name
OTHERS = "others"  # and at its end, for what the rest of the script would choose
IF = "if"  # the key of a preference whose conditions are written as a sentence
OWNED = "card_owned"  # the feature by which "up to" counts
USUAL_CHOICE = "usual_choice"
"""A feature by which a game says what to do where a script says nothing. Higher is better."""
LONGEST_LIST_ON_A_LINE = 80  # characters
NEEDS_BRACKETS = re.compile(r"^no | (if|up to) ", re.IGNORECASE)  # in a name, to be read as one
SIGNS = {"at_least": ">=", "at_most": "<=", "above": ">", "below": "<"}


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


Conditions = dict[str, bool | Bounds]
"""What each of some features must be. All must hold."""


class ListEntry(Model):
    """One entry of a script's list, such as "Gold up to 2 if turn < 20".

    Attributes:
        name: The card or word that the move must name, or `ANY` or `OTHERS`.
        most: The number of copies at which the seat wants no more of the card, if there is one.
        when: Sets of conditions, of which one must hold.
        avoids: Whether such a move is one not to make, as in "no Copper".
    """

    name: str
    most: int | None = Field(default=None, ge=1)
    when: list[Conditions] = [{}]
    avoids: bool = Field(default=False, exclude_if=not_)

    def __str__(self) -> str:
        most = f" up to {self.most}" if self.most else ""
        when = f" if {in_words(self.when)}" if any(self.when) else ""
        name = f"<{self.name}>" if NEEDS_BRACKETS.search(self.name) else self.name
        return ("no " if self.avoids else "") + name + most + when

    def alternatives(self) -> list[Conditions]:
        """Return `when`, with the limit on copies as a condition."""
        if not self.most:
            return self.when
        return [{OWNED: Bounds(below=self.most)} | each for each in self.when]


class LearnedBase(Model):
    """The learned bot that a script extends.

    Attributes:
        source: Its name if it comes with the game, or else the whole path of its file.
        file: The content of that file, in Base64.
    """

    source: str
    file: str = Field(repr=False)


class Script(Model):
    """A strategy, as read from a script file.

    Its preferences narrow the legal actions, or else its lists do. Of those that remain, it takes
    the one whose features have the highest weighted total.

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
    prefer: list[Conditions | list[Conditions]] = Field(default=[], max_length=200)
    """The first of these that some legal action meets narrows the choice to those actions.

    One that is a list of several sets of conditions is met by meeting any of them.
    """
    lists: dict[str, list[ListEntry]] = Field(default={}, exclude_if=not_)
    """By the name of a move, what to make it with, the most wanted first."""
    then_prefer: list[Conditions | list[Conditions]] = Field(
        default=[], max_length=200, exclude_if=not_
    )
    """Preferences that narrow what the lists have left."""
    weights: dict[str, Number] = {}
    """By feature of the action, or by 'that * feature of the situation'."""
    learned: LearnedBase | None = Field(default=None, exclude_if=not_)
    """A learned bot whose liking for each action is added to the weighted total."""

    def features(self) -> set[str]:
        """Return the names of all the features that the script uses.

        >>> sorted(Script(prefer=[{"wins": True}], weights={"points * late": 1}).features())
        ['late', 'points', 'wins']
        """
        weighted = {name for term in self.weights for name in term.split(TIMES)}
        rules = [
            *map(alternatives_of, self.prefer + self.then_prefer),
            *(each.alternatives() for _, each in self.entries()),
        ]
        return weighted.union(*chain.from_iterable(rules))

    def entries(self) -> list[tuple[str, ListEntry]]:
        """Return the entries of all the lists in order, each after the name of its move."""
        return [(move, entry) for move, entries in self.lists.items() for entry in entries]

    def as_toml(self) -> str:
        """Return the text of a script file, with all the scripts that it extends written out."""
        import tomlkit  # imported here because workers do not need it

        document = tomlkit.document()
        document["about"] = self.about
        if self.learned:
            document["extends"] = self.learned.source
        if self.mistakes:
            document["mistakes"] = self.mistakes
        if self.takes_wins:
            document["takes_wins"] = True
        if self.prefer:
            document["prefer"] = [_as_table(preference) for preference in self.prefer]
        if self.lists:
            document["lists"] = lists_as_table(self.lists)
        if self.then_prefer:
            document["then_prefer"] = [_as_table(preference) for preference in self.then_prefer]
        document["weights"] = self.weights
        return document.as_string()


KEYS = [key for key in Script.model_fields if key != "learned"]  # those that a file may have


def lists_as_table(lists: dict[str, list[ListEntry]]) -> dict[str, object]:
    """Return `lists` as a script's file has them, with a line for each entry of a long one."""
    import tomlkit

    table: dict[str, object] = {}
    for move, entries in lists.items():
        table[move] = array = tomlkit.array()
        array.extend(map(str, entries))
        array.multiline(len(array.as_string()) > LONGEST_LIST_ON_A_LINE)
    return table


def _as_table(preference: Conditions | list[Conditions]) -> dict[str, object]:
    import tomlkit

    if isinstance(preference, list):
        return {IF: in_words(preference)}
    table: dict[str, object] = dict(preference)
    for feature, wanted in preference.items():
        if isinstance(wanted, Bounds):
            table[feature] = bounds = tomlkit.inline_table()
            bounds.update(wanted.model_dump(exclude_none=True))
    return table


def alternatives_of(preference: Conditions | list[Conditions]) -> list[Conditions]:
    """Return the sets of conditions of `preference`, of which one must hold."""
    return preference if isinstance(preference, list) else [preference]


def in_words(alternatives: list[Conditions]) -> str:
    """Return some sets of conditions, which are `alternatives`, as a script can write them.

    >>> in_words([{"wins": True}, {"late": False, "hand": Bounds(below=3)}])
    'wins or not late and hand < 3'
    """
    return " or ".join(
        " and ".join(_condition_in_words(*condition) for condition in conditions.items())
        for conditions in alternatives
    )


def _condition_in_words(feature: str, wanted: bool | Bounds) -> str:
    if isinstance(wanted, bool):
        return feature if wanted else f"not {feature}"
    least, most = wanted.interval()
    if least == most:
        return f"{feature} = {least:.12g}"
    bounds = wanted.model_dump(exclude_none=True)
    return " and ".join(f"{feature} {SIGNS[key]} {number:.12g}" for key, number in bounds.items())
