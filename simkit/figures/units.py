"""Saying a figure in wins in 100, or in points where the goal is the score."""

from collections.abc import Callable, Iterable, Sequence
from math import floor, log10
from typing import NamedTuple

from simkit.answers.result import Row
from simkit.figures.words import describe_win_share

MOST_DECIMALS = 3


class Unit(NamedTuple):
    """How to say what a card is worth. The defaults are for a game that is played to win.

    Attributes:
        scale: What to multiply a share of wins by.
        decimals: The number of decimals to show.
        name: The unit, as in "2 wins in 100".
        verb: What a player does, as in "wins 2 more games in 100".
        gained: What a player gets more of, as in that same phrase.
    """

    scale: float = 100
    decimals: int = 1
    name: str = "wins in 100"
    verb: str = "wins"
    gained: str = "games in 100"

    @property
    def in_points(self) -> bool:
        """Whether the unit is points."""
        return self.name == "points"

    @property
    def spec(self) -> str:
        """The format of a figure with its sign."""
        return f"+z.{self.decimals}f"

    def plain(self, share: float) -> str:
        """Return `share` as a number in this unit."""
        return f"{self.scale * share:z.{self.decimals}f}"

    def signed(self, share: float) -> str:
        """Return `share` as a number in this unit, with its sign."""
        return format(self.scale * share, self.spec)


def unit_of(row: Row) -> Unit:
    """Return the unit of `row`, which is points if it has the `spread` of the scores."""
    spread = row.get("spread")
    return Unit(spread, 2, "points", "scores", "points") if spread else Unit()


def decimals_for(rows: Sequence[Row], key: str = "score") -> int:
    """Return enough decimals to show the narrowest margin of error of `key` in `rows`."""
    highs = ((row[key], row.get(f"{key}_high", row.get("high"))) for row in rows)
    margins = [high - value for value, high in highs if high is not None and high - value > 1e-9]
    return min(max(1 - floor(log10(min(margins, default=1))), 1), MOST_DECIMALS)


def describe_points(row: Row, key: str = "score") -> str:
    """Say the mean `key` of `row` with its margin of error.

    >>> describe_points({"score": -0.0556, "score_high": -0.0356})
    '-0.056 points a game, give or take 0.020'
    """
    decimals = decimals_for([row], key)
    text = f"{row[key]:z.{decimals}f} points a game"
    if row[f"{key}_high"] is None:
        return text
    margin = max(row[f"{key}_high"] - row[key], 10**-decimals)  # rounding must not give a false 0
    return f"{text}, give or take {margin:.{decimals}f}"


class Goal(NamedTuple):
    """How to say what a bot, a seat or a role achieves: its wins, or its score.

    Attributes:
        key: The figure's key in a row.
        scale: What to multiply the figure by.
        name: What a legend calls it.
        unit: What an axis calls it.
        verb: What a player does.
        describe: Says a row's figure with its margin of error, to follow the verb.
    """

    key: str
    scale: float
    name: str
    unit: str
    verb: str
    describe: Callable[[Row], str]

    def best_first(self, rows: Iterable[Row]) -> list[Row]:
        """Sort `rows` by this figure, from the highest."""
        return sorted(rows, key=lambda row: -row[self.key])

    def result(self, row: Row) -> str:
        """Say what `row` achieves, as in "wins 53 games in 100, give or take 1"."""
        return f"{self.verb} {self.describe(row)}"


WINS = Goal("win_share", 100, "wins", "games won in 100", "wins", describe_win_share)
SCORE = Goal("score", 1, "mean score", "points a game", "scores", describe_points)
