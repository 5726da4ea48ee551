"""What a variant does to the worth of each card, on the same deals as the base game."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from simkit.cards.measures.effects import paired_effects
from simkit.cards.measures.evidence import Evidence
from simkit.cards.verdicts.judgement import Estimates, Judgement, players_seats
from simkit.figures.outcomes import GROUP, GROUP_SCHEMA, PARTY, with_own_spread
from simkit.plan.model import BASE
from simkit.stats.intervals import Floats, Z
from simkit.stats.significance import OUT_OF_LINE, significance_verdicts

FIGURES = ("win_edge", "excess")
SUFFIXES = ("before", "after", "after_low", "after_high", "change", "change_low", "change_high")
SCHEMA = pl.Schema(
    GROUP_SCHEMA
    | {"card": pl.String}
    | {f"{figure}_{suffix}": pl.Float64 for figure in FIGURES for suffix in SUFFIXES}
    | {"verdict_before": pl.String, "verdict_after": pl.String, "moved": pl.Boolean}
    | {"inconclusive": pl.Boolean}
)


class VariantPair(NamedTuple):
    """A variant and the base game, measured on the same deals at one party.

    Attributes:
        setting: The `variant`, `players` and `level`.
        before: The cards of the base game.
        after: The cards of the variant.
    """

    setting: dict[str, Any]
    before: Judgement
    after: Judgement

    @property
    def inconclusive(self) -> bool:
        """Whether nearly all the games of either were drawn or capped."""
        return self.before.inconclusive or self.after.inconclusive

    def change(self, figure: str, cards: list[str]) -> tuple[Floats, Floats]:
        """Return the change in `figure` for each of `cards`, or NaN, and the standard errors."""
        old, old_known = self.before.weights(figure, cards)
        new, new_known = self.after.weights(figure, cards)
        change, error = paired_effects(self.before.fit, old, self.after.fit, new)
        return np.where(old_known & new_known, change, np.nan), error


def variant_pairs(evidence: Evidence, threshold: float) -> Iterator[VariantPair]:
    """Pair each variant with the base game, at each party, on the deals that every variant played.

    Args:
        evidence: What the cards are judged by.
        threshold: The excess beyond which a card is strong or weak.

    Yields:
        The pairs, in the order of the parties and then of the variants' names.
    """
    if evidence.deck.is_empty():
        return
    results = with_own_spread(evidence.results)  # one unit for all the variants
    for party in results.partition(PARTY).values():
        variants = len(party.tally(["variant"]))
        shared = party.filter(pl.col("variant").n_unique().over("deal") == variants)
        by_variant = shared.partition(["variant"])
        if variants > 1 and (BASE,) in by_variant:
            before = Judgement(evidence, players_seats(by_variant.pop((BASE,))).kept(), threshold)
            for games in by_variant.values():
                after = Judgement(evidence, players_seats(games).kept(), threshold)
                yield VariantPair({key: after.setting[key] for key in GROUP}, before, after)


def card_changes(pair: VariantPair) -> pl.DataFrame:
    """Return a row for each card of `pair`, with its figures and verdict before and after.

    A card has `moved` if its effect has surely changed, with false discoveries held to 5%.
    """
    _, before, after = pair
    cards = sorted({*before.deck["card"], *after.deck["card"]})
    columns: dict[str, Any] = pair.setting | {"card": cards, "inconclusive": pair.inconclusive}
    for figure in FIGURES:
        old, new = _intervals(before, figure, cards), _intervals(after, figure, cards)
        change = covering(new.value - old.value, *pair.change(figure, cards))
        values = zip(SUFFIXES, (old.value, *new, *change), strict=True)
        columns |= {f"{figure}_{suffix}": value for suffix, value in values}
    # If only one side is nearly all draws, every card's effect vanishes there, whatever its worth.
    comparable = before.inconclusive == after.inconclusive
    columns["moved"] = [
        comparable and moved for moved in have_moved(*pair.change("win_edge", cards))
    ]
    for name, judgement in (("verdict_before", before), ("verdict_after", after)):
        verdicts = dict(zip(judgement.deck["card"], judgement.verdicts, strict=True))
        columns[name] = [verdicts.get(card) for card in cards]
    return pl.DataFrame(columns).select(SCHEMA.names()).cast(SCHEMA).fill_nan(None)


def _intervals(judgement: Judgement, figure: str, cards: list[str]) -> Estimates:
    """Return `figure` for each of `cards` as the topic `cards` gives it, with its interval."""
    if figure != "excess":
        value, error = judgement.own_estimates(figure, cards)
        return Estimates(value, value - Z * error, value + Z * error)
    by_card = dict(zip(judgement.deck["card"], np.transpose(judgement.excess), strict=True))
    return Estimates(*np.transpose([by_card.get(card, [np.nan] * 3) for card in cards]))


def covering(difference: Floats, change: Floats, error: Floats) -> Estimates:
    """Return the `difference` of two figures, with the interval of its paired `change` and `error`.

    The figures draw on like cards, and the change does not, so the interval may need stretching.
    """
    low, high = change - Z * error, change + Z * error
    return Estimates(difference, np.minimum(low, difference), np.maximum(high, difference))


def have_moved(change: Floats, error: Floats) -> list[bool]:
    """Return whether each `change` is sure by its `error`, with false discoveries held to 5%."""
    return [verdict in OUT_OF_LINE for verdict in significance_verdicts(change, error, 0)]


def distance_removed(pair: VariantPair, cards: list[str]) -> dict[str, float | None]:
    """Measure how much nearer a variant brings some cards to their price curves.

    Args:
        pair: The variant and the base game.
        cards: The names of the cards.

    Returns:
        The sum of the cards' absolute excesses `before` and `after`, and the distance `removed`
        with its `low` and `high`. All are None if any card's excess is unknown.
    """
    _, before, after = pair
    old, new = (_intervals(each, "excess", cards).value for each in (before, after))
    if np.isnan(old + new).any():
        return dict.fromkeys(("before", "after", "removed", "low", "high"))
    old_weights = np.sign(old)[None] @ before.weights("excess", cards)[0]
    new_weights = np.sign(new)[None] @ after.weights("excess", cards)[0]
    change, error = paired_effects(before.fit, old_weights, after.fit, new_weights)
    sums = np.abs(old).sum(), np.abs(new).sum()
    removed = covering(np.array([sums[0] - sums[1]]), -change, error)
    figures = map(float, (*sums, *np.ravel(removed)))
    return dict(zip(("before", "after", "removed", "low", "high"), figures, strict=True))
