"""What stands out among the sides at one table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import hypot

import polars as pl

from simkit.answers.charts import HeatMap
from simkit.answers.result import Frames, Row
from simkit.figures.doubts import EXPLOITED, rests_on_exploited_bot
from simkit.figures.line_ups import base_first
from simkit.figures.pairwise import Pairwise, links_of
from simkit.figures.sides import TABLE
from simkit.figures.units import SCORE, WINS, decimals_for
from simkit.figures.words import FEWEST_GAMES, MOSTLY_UNDECIDED, describe_players, percent
from simkit.names import join_names
from simkit.plan.model import Plan
from simkit.stats.intervals import allowance

LOPSIDED = 0.6  # the least share of a match-up that is called so

Pair = tuple[str, str]


@dataclass(frozen=True)
class Field:
    """The sides that met under one variant, with one party and one bot or a mix of bots.

    Attributes:
        sides: Their `standings`, best first.
        pairs: Their rows of `side_against_side`.
        by_seat: Their rows of `standings_by_seat`.
        for_score: Whether the goal is the score.
        is_exploited: Whether a nemesis beats heavily the bot that played.
    """

    sides: Sequence[Row]
    pairs: Sequence[Row]
    by_seat: Sequence[Row]
    for_score: bool
    is_exploited: bool = False

    @property
    def setting(self) -> Row:
        """Who played, and under which variant."""
        return {key: self.sides[0][key] for key in TABLE}

    @property
    def why_unjudged(self) -> str:
        """Why its games cannot show how even the sides are, if they cannot."""
        if all(row["inconclusive"] for row in self.sides):
            return MOSTLY_UNDECIDED
        return EXPLOITED if self.is_exploited else ""

    @property
    def skill_decides(self) -> bool:
        """Whether the bots are so unequal that they hide what the sides do."""
        return bool(self.sides[0]["lopsided"])

    @property
    def rival_pairs(self) -> list[Row]:
        """The `pairs` that are no mirror matches."""
        return [row for row in self.pairs if row["side"] != row["against"]]

    @cached_property
    def pairwise(self) -> Pairwise:
        """The table of the `rival_pairs`."""
        names = [row["side"] for row in self.sides]
        return Pairwise.of("side", names, self.rival_pairs, "side", "against")

    @property
    def each_pair_once(self) -> list[Row]:
        """The `pairs` as their winners see them, the most uneven first."""
        once: dict[frozenset[str], Row] = {}
        for row in WINS.best_first(self.pairs):
            once.setdefault(frozenset([row["side"], row["against"]]), row)
        return list(once.values())

    @cached_property
    def lopsided(self) -> list[Pair]:
        """The winner and loser of each match-up that is sure and far from even, the worst first."""
        shares = self.pairwise.shares
        pairs = [pair for pair in self.pairwise.sure_wins if shares[pair].value >= LOPSIDED]
        return sorted(pairs, key=lambda pair: -shares[pair].value)

    def lopsided_outside(self, circles: Sequence[Sequence[str]]) -> list[Pair]:
        """Return the `lopsided` match-ups that are no part of the `circles`."""
        links = {link for circle in circles for link in links_of(circle)}
        return [pair for pair in self.lopsided if pair not in links]

    @property
    def sides_with_one_seat(self) -> list[str]:
        """The sides that always had the same seat, in more games than luck would explain."""
        seats = Counter(row["side"] for row in self.by_seat)
        often = [row["side"] for row in self.sides if row["games"] >= FEWEST_GAMES]
        return [side for side in often if seats[side] == 1]

    @property
    def follows_the_seats(self) -> bool:
        """Whether each seat always had the same side."""
        return len(self.by_seat) == len({row["seat"] for row in self.by_seat})

    @property
    def most_moved_by_seat(self) -> Row | None:
        """The match-up that the order of the seats changes most, of those that it surely does."""
        rows = [row for row in self.each_pair_once if None not in (row["earlier"], row["later"])]
        rows = [row for row in rows if row["side"] != row["against"]]
        stretch = allowance(len(rows))

        def gap(row: Row) -> float:
            return float(abs(row["earlier"] - row["later"]))

        def margin(row: Row) -> float:
            widths = (row[f"{key}_high"] - row[f"{key}_low"] for key in ("earlier", "later"))
            return stretch * hypot(*widths) / 2

        return max((row for row in rows if gap(row) > margin(row)), key=gap, default=None)

    def that_are(self, verdict: str) -> list[Row]:
        """Return the `sides` that have this `verdict`."""
        return [row for row in self.sides if row["verdict"] == verdict]

    def amount(self, side: Row) -> str:
        """Give the wins of a `side`, or its score if that is the goal."""
        if self.for_score:
            return f"{side['score']:z.{decimals_for(self.sides)}f} points"
        return percent(side["win_share"])

    def describe_fair(self) -> str:
        """Say what a fair side would get, as in "50% is fair"."""
        if self.for_score:
            return f"{self.sides[0]['fair_score']:z.{decimals_for(self.sides)}f} is fair"
        return f"{100 * self.sides[0]['fair']:.3g}% is fair"

    def describe_win(self, pair: Pair) -> str:
        """Say how often the first of a `pair` beats the second."""
        share = self.pairwise.shares[pair].value
        return f"{pair[0]} beats {pair[1]} in {100 * share:.0f} games in 100"

    def chart(self) -> HeatMap:
        """Return the picture of the match-ups, under its main finding."""
        if self.why_unjudged:
            headline = "the sides cannot be judged"
        elif self.pairwise.circles:
            headline = f"{join_names(self.pairwise.circles[0])} beat one another in a circle"
        elif self.lopsided:
            headline = self.describe_win(self.lopsided[0])
        else:
            headline = "no match-up is clearly lopsided"
        return self.pairwise.heat_map(f"With {describe_players(self.setting)}: {headline}")


def fields_of(frames: Frames, plan: Plan) -> list[Field]:
    """Split the `frames` of the topic `matchups` in a run of `plan`, with the base game first."""

    def split(frame: pl.DataFrame) -> dict[tuple[object, ...], list[Row]]:
        parts = frame.partition_by(TABLE, as_dict=True)
        return {key: list(part.to_dicts()) for key, part in parts.items()}

    pairs, by_seat = split(frames["matchups"]), split(frames["sides_by_seat"])
    fields = []
    for key, sides in split(base_first(frames["sides"], next(iter(plan.bots)))).items():
        for_score = plan.outcome(sides[0]["players"], sides[0]["level"]).for_score
        sides = (SCORE if for_score else WINS).best_first(sides)
        is_exploited = rests_on_exploited_bot(plan, sides[0]["bot"])
        fields.append(Field(sides, pairs.get(key, []), by_seat[key], for_score, is_exploited))
    return fields
