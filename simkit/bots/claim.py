"""A piece of advice as data: a claim, and the choices in which a player follows it or defies it."""

from typing import Literal

from pydantic import Field

from simkit.bots.script import Bounds
from simkit.engine.rule_set import Model

Side = Literal["follows", "defies"]
SIDES: tuple[Side, Side] = ("follows", "defies")


class Choice(Model):
    """A choice between two kinds of action, each given by conditions on features.

    A kind with no conditions is every action that is not of the other kind.

    Attributes:
        follow: The conditions that an action meets if it follows the advice.
        defy: The conditions that an action meets if it goes against the advice.
    """

    follow: dict[str, bool | Bounds] = {}
    defy: dict[str, bool | Bounds] = {}


class Advice(Model):
    """A piece of advice, as read from an advice file.

    Attributes:
        claim: The advice, as a player would give it.
        about: How the two sides play, for a reader who must judge whether the test is fair.
        choice: The choices on which it bears. Each narrows the actions that those before it left.
    """

    claim: str = Field(min_length=1, max_length=1000)
    about: str = Field(default="", max_length=1000)
    choice: list[Choice] = Field(min_length=1, max_length=200)

    def features(self) -> set[str]:
        """Return the names of all the features that the choices use.

        >>> Advice(claim="Cook.", choice=[Choice(follow={"cooks": True})]).features()
        {'cooks'}
        """
        return {name for choice in self.choice for name in (*choice.follow, *choice.defy)}
