"""How each of some rivals does against each other: the table, its picture, and any circles."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from simkit.answers.charts import HeatMap
from simkit.answers.result import UNKNOWN, Column, Row, Table
from simkit.figures import columns
from simkit.names import counted, join_names
from simkit.stats.circles import find_circles
from simkit.stats.intervals import allowance

EVEN = 0.5
MOST_CIRCLES_NAMED = 3


class Share(NamedTuple):
    """The share of games in which one rival finishes ahead of another, with its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """The longer side of the interval."""
        return max(self.high - self.value, self.value - self.low)


@dataclass(frozen=True)
class Pairwise:
    """The results between some bots, sides or strategies, with one party and under one variant.

    Attributes:
        noun: What the rivals are, such as "side".
        names: The rivals, in the order in which they are shown.
        shares: How the first of two names does against the second. A pair that met is there in
            both orders.
    """

    noun: str
    names: Sequence[str]
    shares: dict[tuple[str, str], Share]

    @classmethod
    def of(
        cls, noun: str, names: Sequence[str], rows: Iterable[Row], one: str, other: str
    ) -> "Pairwise":
        """Gather `rows` with the `win_share`, `low` and `high` of their `one` against the `other`.

        `noun` and `names` are the attributes.
        """
        shares = {
            (row[one], row[other]): Share(row["win_share"], row["low"], row["high"]) for row in rows
        }
        return cls(noun, names, shares)

    @cached_property
    def sure_wins(self) -> list[tuple[str, str]]:
        """Each winner and loser, where the win is sure even allowing for the number of pairs."""
        rivals = {pair: share for pair, share in self.shares.items() if pair[0] != pair[1]}
        stretch = allowance(len({frozenset(pair) for pair in rivals}))
        return [
            pair
            for pair, share in rivals.items()
            if share.value - stretch * (share.value - share.low) > EVEN
        ]

    @cached_property
    def circles(self) -> list[tuple[str, ...]]:
        """The circles of `sure_wins`. The shortest come first, and of those the most marked."""

        def place(circle: tuple[str, ...]) -> tuple[int, float]:
            return len(circle), -min(self.shares[link].value for link in links_of(circle))

        return sorted(find_circles(self.sure_wins), key=place)

    def describe_circle(self, circle: Sequence[str]) -> str:
        """Say who beats whom in a `circle`, and how often, with no full stop."""
        clauses = [
            f"{winner} beats {loser} in {100 * self.shares[winner, loser].value:.0f}"
            for winner, loser in links_of(circle)
        ]
        clauses[0] += " games in 100"
        return join_names(clauses)

    def describe_circles(self) -> list[str]:
        """Return a sentence on each of the first few `circles`, and one that counts any others."""
        sentences = [
            f"They go round in a circle: {self.describe_circle(circle)}."
            for circle in self.circles[:MOST_CIRCLES_NAMED]
        ]
        if others := self.circles[MOST_CIRCLES_NAMED:]:
            sentences.append(f"The table holds at least {counted(len(others), 'more circle')}.")
        return sentences

    def heat_map(self, title: str) -> HeatMap:
        """Return the picture of the table, under a `title`."""
        cells = {pair: (100 * it.value, 100 * it.margin) for pair, it in self.shares.items()}
        return HeatMap(title, list(self.names), cells, self.noun)

    def table(self, caption: str) -> Table:
        """Return the table in games in 100, with numbered columns, under a `caption`."""

        def against(number: int, rival: str) -> Column:
            def cell(row: Row) -> str:
                share = self.shares.get((row["name"], rival))
                return (
                    f"{100 * share.value:.0f} ±{max(100 * share.margin, 1):.0f}"
                    if share
                    else UNKNOWN
                )

            return Column(str(number), cell)

        numbered = list(enumerate(self.names, 1))
        return Table(
            [columns.text(self.noun.capitalize(), "label"), *(against(*it) for it in numbered)],
            [{"name": name, "label": f"{number} {name}"} for number, name in numbered],
            caption,
        )


def links_of(circle: Sequence[str]) -> list[tuple[str, str]]:
    """Return each winner of a `circle` with its loser."""
    return list(zip(circle, [*circle[1:], circle[0]], strict=True))
