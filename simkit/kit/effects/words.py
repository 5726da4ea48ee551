"""The three kinds of word that a game declares: steps, counts and triggers."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from simkit.errors import GameMistake

MOST_AMOUNT = 1000


def fill_in(says: str, number: int | str) -> str:
    """Return `says` with `number` for `{n}`, and an s for `{s}` unless the number is 1.

    >>> fill_in("draw {n} card{s}", 1), fill_in("draw {n} card{s}", "N")
    ('draw 1 card', 'draw N cards')
    """
    return says.replace("{n}", str(number)).replace("{s}", "" if number == 1 else "s")


@dataclass(frozen=True, eq=False)
class Step:
    """A word for something that a card does, such as `draw_cards` in `draw_cards 2`.

    Attributes:
        name: The word, of letters and underscores.
        says: What it does, as an order to the player, such as "draw {n} card{s}". `{n}` stands
            for the amount, and `{s}` for the s of a plural.
        most: The largest amount, or 0 if it takes none. A counted amount stops there too.
        does: What carries it out. For a `Caller`, this is a function.
        about: A further sentence for the help, such as a ruling.
        also: Other spellings of the word.
        harms: Whether a player would rather not do it, as with discarding.
        only_on: The names of the triggers that it can follow. By default it can follow any.
        always: Whether it is a lasting property of the card, and so takes no trigger.
    """

    name: str
    says: str
    most: int = 0
    does: Any = None
    _: KW_ONLY
    about: str = ""
    also: Sequence[str] = ()
    harms: bool = False
    only_on: Sequence[str] = ()
    always: bool = False

    def __post_init__(self) -> None:
        if not (isinstance(self.most, int) and 0 <= self.most <= MOST_AMOUNT):
            raise GameMistake(
                f"give '{self.name}' its largest amount, up to {MOST_AMOUNT}, or 0 if it takes none"
            )


@dataclass(frozen=True, eq=False)
class Count:
    """A word for a number in the game, such as `coins` in `if coins >= 3` or `points 1 per coins`.

    Attributes:
        name: The word, of letters and underscores. It is understood with or without a last s.
        says: The thing that is counted, such as "card{s} in your hand".
        counts: What finds the number. For a `Caller`, this is a function.
        paid_by: The name of the step that gives some up, if it can be a price, as in `pay coins 2`.
        also: Other spellings of the word.
    """

    name: str
    says: str
    counts: Any = None
    _: KW_ONLY
    paid_by: str = ""
    also: Sequence[str] = ()


class Fact(Count):
    """A count that is 1 if what it `says` holds, and else 0."""


@dataclass(frozen=True, eq=False)
class Trigger:
    """The words for a moment at which an effect happens, such as `at end`.

    Attributes:
        name: The words, of letters and spaces.
        says: The moment, as the start of a sentence, such as "at the end of the game".
        only: The names of the steps that can follow it. By default any can.
        asks: Whether a player can be asked then. If not, it takes neither a choice nor a price.
        about: A further sentence for the help, such as a ruling.
        also: Other spellings of the words.
    """

    name: str
    says: str
    _: KW_ONLY
    only: Sequence[str] = ()
    asks: bool = True
    about: str = ""
    also: Sequence[str] = ()


Word = Step | Count | Trigger
