"""The two checks of an edit, both by games with and without it on the same deals.

It must bring its card nearer to fair, and it must not make the seats, the sides or the length of
the game surely worse.
"""

from collections.abc import Iterator, Mapping, Sequence
from statistics import NormalDist
from typing import Any, Literal, NamedTuple

import numpy as np
import polars as pl

from simkit.cards.edits.before_and_after import variant_pairs
from simkit.cards.measures.evidence import Evidence
from simkit.cards.verdicts.judgement import players_seats
from simkit.engine.party import Party
from simkit.figures.intervals import paired_change
from simkit.figures.outcomes import PARTY, is_for_score, threshold_for, where
from simkit.plan.card_edits import EditResult, Harm
from simkit.plan.model import BASE
from simkit.stats.intervals import Floats, Z, allowance

# One-sided. That of the worth is strict, as several edits are tried and each is looked at again.
WORTH_Z, NEARER_Z, OTHER_SIDE_Z = map(NormalDist().inv_cdf, (0.99, 0.95, 0.9))
OTHER_SIDE_Z_IF_RESTORED = 0.5
LEAST_GAIN = 0.25  # the share of its excess that an edit must take from a card to be any advice
HOPELESS_Z = 1.0
WORST_FIRST = ("too much", "too little", "curve only", "unclear", "confirmed")
# As a share of it. The designer chose the length, so either way counts.
MOST_CHANGE_IN_LENGTH = 0.1
HARM_Z = 2.4  # more than usual, as several figures are looked at


class Figure(NamedTuple):
    """An estimate, in shares of a win.

    Attributes:
        value: The estimate.
        error: Its standard error.
    """

    value: float
    error: float

    def least(self, z: float, sign: int = 1) -> float:
        """Return `sign` times the figure, less `z` standard errors."""
        return sign * self.value - z * self.error


class EditEffect(NamedTuple):
    """What an edit does to a card at one party, by that card's own games.

    Attributes:
        before: The card's excess without the edit.
        after: Its excess with the edit.
        change: The difference of the two.
        both: Their sum, which has the sign of `before` unless the card ends further out.
        worth_change: The change in its worth, which no move of the price curve can bring about.
        threshold: The excess beyond which a card is strong or weak at this party.
    """

    before: Figure
    after: Figure
    change: Figure
    both: Figure
    worth_change: Figure
    threshold: float

    @classmethod
    def pooled(cls, effects: Sequence["EditEffect"]) -> "EditEffect":
        """Combine the `effects` of one edit on different deals."""
        figures = np.array([effect[:-1] for effect in effects])
        weights = np.maximum([effect.after.error for effect in effects], 1e-9) ** -2.0
        weights /= weights.sum()
        values, errors = weights @ figures[:, :, 0], np.sqrt(weights**2 @ figures[:, :, 1] ** 2)
        before, after, change, both, worth = map(Figure, values.tolist(), errors.tolist())
        return cls(before, after, change, both, worth, effects[0].threshold)

    def given(self, excess: Figure) -> "EditEffect":
        """Take out of `after` and `both` the luck that shows in `before`, by another `excess`.

        That is the printed card's in other games. The changes rest on the fresh deals alone.
        """
        variance = self.before.error**2
        covariance = (variance + self.after.error**2 - self.change.error**2) / 2
        in_all = variance + excess.error**2 + 1e-12

        def corrected(figure: Figure, shared: float) -> Figure:
            value = figure.value + shared / in_all * (excess.value - self.before.value)
            return Figure(value, max(figure.error**2 - shared**2 / in_all, 0) ** 0.5)

        after, both = corrected(self.after, covariance), corrected(self.both, variance + covariance)
        return self._replace(after=after, both=both)

    def result(
        self, excess: float, restores: bool = False, is_first_look: bool = True
    ) -> EditResult:
        """Return what the games show, for a card whose verdict gave it that `excess`.

        An edit that `restores` a number to the range of like cards seldom goes too far, so it
        takes less to show that it has not. Unless this `is_first_look`, an edit whose
        estimate misses is given up, so that the games go to another.
        """
        sign = 1 if excess > 0 else -1
        least_gain = LEAST_GAIN * max(sign * self.before.value, self.threshold)
        # The card must end nearer than its verdict had it too, or the advice would make no sense.
        most_left = (1 - LEAST_GAIN) * abs(excess)
        doubt = HOPELESS_Z * is_first_look
        if self.after.least(-doubt, sign) < -self.threshold:
            return "too much"
        if self.change.least(-doubt, -sign) < least_gain:
            return "too little"
        if self.after.least(doubt, sign) > most_left:
            return "too little"
        if self.worth_change.least(-doubt, -sign) < least_gain / 2:
            return "curve only"
        other_side_z = OTHER_SIDE_Z_IF_RESTORED if restores else OTHER_SIDE_Z
        is_confirmed = (
            self.change.least(NEARER_Z, -sign) > 0
            and self.change.least(0, -sign) >= least_gain
            and self.after.least(0, sign) <= most_left
            and self.worth_change.least(WORTH_Z, -sign) > 0
            and self.both.least(NEARER_Z, sign) > 0
            and self.after.least(other_side_z, sign) > -self.threshold
        )
        return "confirmed" if is_confirmed else "unclear"


def result_of(
    effects: Mapping[Party, EditEffect],
    off: Mapping[Party, float],
    restores: bool,
    is_first_look: bool,
) -> EditResult:
    """Return what an edit's `effects` show, for a card that is `off` by so much at some parties.

    It must be confirmed at each of those, and put the card out of line at no other. The other
    arguments, `restores` and `is_first_look`, are as for `EditEffect.result`.
    """
    results = {
        effects[party].result(excess, restores, is_first_look)
        for party, excess in off.items()
        if party in effects
    }
    for party, effect in effects.items():
        if party not in off:
            distance = abs(effect.after.value)
            if distance > max(effect.threshold, abs(effect.before.value)):
                is_sure = distance - HOPELESS_Z * effect.after.error > effect.threshold
                results.add("too much" if is_sure else "unclear")
    if not off.keys() <= effects.keys():
        results.add("unclear")
    return min(results, key=WORST_FIRST.index)


def edit_effects(
    evidence: Evidence, cards: list[str], threshold: float
) -> Iterator[tuple[str, Party, EditEffect]]:
    """Measure what the one variant in `evidence` does to each of `cards`, against `threshold`.

    Yields:
        The card, the party and the effect, wherever the games can tell it.
    """
    for pair in variant_pairs(evidence, threshold):
        before, after = (each.own_estimates("excess", cards) for each in (pair.before, pair.after))
        change = pair.change("excess", cards)
        # The luck that cancels in the difference of two estimates adds up in their sum.
        variance: Floats = 2 * before[1] ** 2 + 2 * after[1] ** 2 - change[1] ** 2
        both = before[0] + after[0], np.sqrt(variance.clip(0))
        figures = np.array([before, after, change, both, pair.change("worth", cards)])
        party = Party(pair.setting["players"], pair.setting["level"])
        for card, of_card in zip(cards, figures.transpose(2, 0, 1), strict=True):
            if not (pair.inconclusive or np.isnan(of_card).any()):
                old, new, moved, summed, worth = map(Figure._make, of_card.tolist())
                limit = pair.after.threshold
                yield card, party, EditEffect(old, new, moved, summed, worth, limit)


class Worsening(NamedTuple):
    """How one figure of a variant compares with the base game's.

    Attributes:
        variant: The variant's name.
        sureness: By how many standard errors it is worse.
        harm: The figure before and after.
    """

    variant: str
    sureness: float
    harm: Harm

    @property
    def is_sure(self) -> bool:
        """Whether it is surely worse."""
        return self.sureness > HARM_Z


def worsenings(results: pl.DataFrame, threshold: float) -> list[Worsening]:
    """Set each variant in `results` against the base game, on the same ordinary deals.

    A seat or side that stays within `threshold` of fair is no worse.

    Returns:
        The figures that may be worse, with the surest first.
    """
    found: list[Worsening] = []
    for games in players_seats(results).whole().sort(PARTY).partition_by(PARTY):
        party = games.select(PARTY).row(0, named=True)
        found += _length(games, party)
        rivals = games.filter(~where(games, "cooperative"))
        if len(rivals) and party["players"] > 1:
            for subject in (pl.format("seat {}", "seat"), pl.col("role")):
                subjects = rivals.with_columns(subject=subject)
                found += _evenness(subjects, party, threshold_for(games, threshold))
    return sorted(found, key=lambda each: (-each.sureness, each.variant))


def _length(seats: pl.DataFrame, party: dict[str, Any]) -> Iterator[Worsening]:
    games = seats.filter(seat=1).with_columns(capped=pl.col("ended") == "capped")
    base, others = games.filter(variant=BASE), games.filter(pl.col("variant") != BASE)
    for figure in ("turns", "capped"):
        for row in paired_change(base, others, ["variant"], [], figure).drop_nulls().to_dicts():
            worse = row["change"]
            if figure == "turns":
                worse = abs(worse) - MOST_CHANGE_IN_LENGTH * row["before"]
            harm = Harm(**party, figure=figure, before=row["before"], after=row["after"])
            yield Worsening(row["variant"], Z * worse / (row["high"] - row["change"]), harm)


def _evenness(seats: pl.DataFrame, party: dict[str, Any], threshold: float) -> Iterator[Worsening]:
    """Find the subjects that move away from fair, where all of them together end less even."""
    figure: Literal["score", "wins"] = "score" if is_for_score(seats) else "wins"
    group = ["variant", "subject"]
    rows = seats.with_columns(
        value=pl.col("win_share") - pl.mean("win_share").over("game_no")
    ).drop_nulls("subject")
    base, others = rows.filter(variant=BASE), rows.filter(pl.col("variant") != BASE)
    if base.is_empty() or others.is_empty():
        return
    shown = rows.group_by(group).agg(pl.mean("score" if figure == "score" else "win_share"))
    figures = {(variant, subject): mean for variant, subject, mean in shown.rows()}
    before, after = pl.col("before"), pl.col("after")
    changes = paired_change(base, others, group, ["subject"], "value").drop_nulls()
    further = changes.filter(
        (after**2 - before**2).sum().over("variant") > 0,
        after.abs() > pl.max_horizontal(before.abs(), threshold),
    )
    # Of two subjects, one only mirrors the other.
    subjects = base["subject"].n_unique()
    widening = allowance(1 if subjects == 2 else subjects)
    for row in further.sort("after", descending=True).to_dicts():
        variant, subject = row["variant"], row["subject"]
        ends = {"before": figures[BASE, subject], "after": figures[variant, subject]}
        sureness = (
            Z * (abs(row["after"]) - abs(row["before"])) / (row["high"] - row["change"]) / widening
        )
        yield Worsening(
            variant, round(sureness, 6), Harm(**party, figure=figure, subject=subject, **ends)
        )
