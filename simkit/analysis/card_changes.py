"""What a variant does to the worth of each card, on the same deals as the base game."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from simkit.analysis.card_effects import Floats, paired_effects
from simkit.analysis.dealt_effect import GROUP_SCHEMA
from simkit.analysis.endings import all_endings
from simkit.analysis.intervals import Z
from simkit.analysis.outcomes import with_spread
from simkit.analysis.price_curve import OUT_OF_LINE, significance_verdicts
from simkit.analysis.verdicts import Estimates, Judgement, judge_cards, players_seats
from simkit.plan.model import BASE
from simkit.plan.rounds import Measure

FIGURES = ("win_edge", "excess")
SUFFIXES = ("before", "after", "after_low", "after_high", "change", "change_low", "change_high")
SCHEMA = pl.Schema(
    GROUP_SCHEMA
    | {"card": pl.String}
    | {f"{figure}_{suffix}": pl.Float64 for figure in FIGURES for suffix in SUFFIXES}
    | {"verdict_before": pl.String, "verdict_after": pl.String, "moved": pl.Boolean}
    | {"inconclusive": pl.Boolean}
)


class VariantCards(NamedTuple):
    """The cards of one variant at one party, measured and judged.

    Attributes:
        cards: Their names, in the order of `judgement`.
        judgement: Their effects, and how they compare with their price curves.
        inconclusive: Whether nearly all the games were drawn or capped.
    """

    cards: list[str]
    judgement: Judgement
    inconclusive: bool = False

    def weights(self, figure: str, cards: list[str]) -> tuple[Floats, Floats]:
        """Return the weights that turn the dealt effects into a figure for some cards.

        Args:
            figure: Either `win_edge` or `excess`.
            cards: The names of the cards. They need not be in this variant.

        Returns:
            A matrix with a row for each card, and a vector that has 1 for each card whose figure is
            known and NaN for the others.
        """
        if figure == "excess":
            weights, known = self.judgement.excess_weights, self.judgement.judged
        else:
            weights, known = np.eye(len(self.cards)), self.judgement.fit.known
        rows = {card: row for row, card in enumerate(self.cards)}
        indices = [rows.get(card, 0) for card in cards]
        return weights[indices], np.where(known[indices] & np.isin(cards, self.cards), 1.0, np.nan)

    def estimates(self, figure: str, cards: list[str]) -> tuple[Floats, Floats]:
        """Return `figure` for each of `cards` by its own games, or NaN, and the standard errors."""
        weights, known = self.weights(figure, cards)
        return self.judgement.fit.estimates(weights, known == 1, "win_share")

    def intervals(self, figure: str, cards: list[str]) -> Estimates:
        """Return `figure` for each of `cards` as the topic `cards` gives it, with its interval."""
        if figure != "excess":
            value, error = self.estimates(figure, cards)
            return Estimates(value, value - Z * error, value + Z * error)
        by_card = dict(zip(self.cards, np.transpose(self.judgement.excess), strict=True))
        return Estimates(*np.transpose([by_card.get(card, [np.nan] * 3) for card in cards]))

    def verdicts(self, cards: list[str]) -> list[str | None]:
        """Return the verdict on each of `cards`, or None for a card that has none."""
        verdicts = dict(zip(self.cards, self.judgement.verdicts, strict=True))
        return [verdicts.get(card) for card in cards]


class VariantPair(NamedTuple):
    """A variant and the base game, measured on the same deals at one party.

    Attributes:
        setting: The `variant`, `players` and `level`.
        before: The cards of the base game.
        after: The cards of the variant.
    """

    setting: dict[str, Any]
    before: VariantCards
    after: VariantCards


def judge_variant(
    games: pl.DataFrame,
    events: pl.DataFrame,
    deck: pl.DataFrame,
    threshold: float,
    measure: Measure = "dealt",
) -> VariantCards:
    """Measure and judge the cards of one variant at one party.

    Args:
        games: A row for each seat of that variant's games at that party.
        events: The cards that were dealt or, for the measure "taken", the forced choices.
        deck: A row for each card of each variant.
        threshold: The excess beyond which a card is strong or weak.
        measure: Which effect to judge by.

    Returns:
        The cards that are in the variant's deck, with their effects and verdicts.
    """
    in_deck = deck.filter(pl.col("variant") == games["variant"][0], pl.col("copies") > 0)
    players = players_seats(games)
    judgement = judge_cards(players, events, in_deck, threshold, measure)
    return VariantCards(in_deck["card"].to_list(), judgement, all_endings(players)["inconclusive"])


def variant_pairs(
    results: pl.DataFrame,
    events: pl.DataFrame,
    deck: pl.DataFrame,
    threshold: float,
    measure: Measure = "dealt",
) -> Iterator[VariantPair]:
    """Pair each variant with the base game, at each party.

    Args:
        results: A row for each seat of each game. Only deals that every variant played are used.
        events: The cards that were dealt or, for the measure "taken", the forced choices.
        deck: A row for each card of each variant.
        threshold: The excess beyond which a card is strong or weak.
        measure: Which effect to judge by.

    Yields:
        The pairs, in the order of the parties and then of the variants' names.
    """
    if deck.is_empty():
        return
    results = with_spread(results, results)  # so that all the variants have one unit
    for party in results.sort("players", "level").partition_by("players", "level"):
        variants = party["variant"].n_unique()
        shared = party.filter(pl.col("variant").n_unique().over("deal") == variants)
        by_variant = {name: games for (name,), games in shared.group_by("variant")}
        if variants > 1 and BASE in by_variant:
            before = judge_variant(by_variant.pop(BASE), events, deck, threshold, measure)
            for name in sorted(by_variant):
                setting = by_variant[name].select(*GROUP_SCHEMA).row(0, named=True)
                yield VariantPair(
                    setting,
                    before,
                    judge_variant(by_variant[name], events, deck, threshold, measure),
                )


def card_changes(pair: VariantPair) -> pl.DataFrame:
    """Return a row for each card of `pair`, with its figures and verdict before and after.

    A card has `moved` if its dealt effect has surely changed, with false discoveries held to 5%.
    """
    _, before, after = pair
    cards = sorted({*before.cards, *after.cards})
    columns: dict[str, Any] = pair.setting | {"card": cards}
    columns["inconclusive"] = before.inconclusive or after.inconclusive
    # If only one side is nearly all draws, every card's effect vanishes there, whatever its worth.
    comparable = before.inconclusive == after.inconclusive
    for figure in FIGURES:
        old, old_known = before.weights(figure, cards)
        new, new_known = after.weights(figure, cards)
        change, error = paired_effects(before.judgement.fit, old, after.judgement.fit, new)
        change *= old_known * new_known
        values = (
            before.intervals(figure, cards).value,
            *after.intervals(figure, cards),
            *(change + z * error for z in (0, -Z, Z)),
        )
        columns |= {
            f"{figure}_{suffix}": value for suffix, value in zip(SUFFIXES, values, strict=True)
        }
        if figure == "win_edge":
            columns["moved"] = [
                comparable and verdict in OUT_OF_LINE
                for verdict in significance_verdicts(change, error, 0)
            ]
    columns |= {"verdict_before": before.verdicts(cards), "verdict_after": after.verdicts(cards)}
    return pl.DataFrame(columns).select(SCHEMA.names()).cast(SCHEMA).fill_nan(None)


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
    old = before.estimates("excess", cards)[0]
    new = after.estimates("excess", cards)[0]
    if np.isnan(old + new).any():
        return dict.fromkeys(("before", "after", "removed", "low", "high"))
    old_weights = np.sign(old)[None] @ before.weights("excess", cards)[0]
    new_weights = np.sign(new)[None] @ after.weights("excess", cards)[0]
    [change], [error] = paired_effects(
        before.judgement.fit, old_weights, after.judgement.fit, new_weights
    )
    distances = {
        "before": np.abs(old).sum(),
        "after": np.abs(new).sum(),
        "removed": -change,
        "low": -change - Z * error,
        "high": -change + Z * error,
    }
    return {key: float(value) for key, value in distances.items()}
