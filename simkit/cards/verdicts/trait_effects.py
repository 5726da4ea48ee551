"""What each cost, colour or effect of a card is worth."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.cards.deck import parse_traits
from simkit.cards.measures.effects import EFFECT_COLUMNS, CardEffects
from simkit.engine.game import DRAWBACK, EFFECT_PART
from simkit.figures.endings import all_endings
from simkit.figures.outcomes import GROUP, GROUP_SCHEMA
from simkit.stats.intervals import Floats
from simkit.stats.significance import significance_verdicts
from simkit.store.parts import Parts, Rows

# Both are distances from what a card's traits predict, in standard errors. A card beyond the first
# is an outlier. By chance alone, half of all cards are beyond the second.
OUTLIER_DISTANCE = 3.5
MEDIAN_DISTANCE = 0.6745
MOST_OUTLIERS = 10
TRAIT_SCHEMA = pl.Schema(
    GROUP_SCHEMA
    | {"kind": pl.String, "trait": pl.String, "cards": pl.Int64}
    | {name: pl.Float64 for names in EFFECT_COLUMNS for name in names}
    | {"verdict": pl.String}
    | {"left_out": pl.List(pl.String)}
    | {"games": pl.Int64, "drawn": pl.Int64, "capped": pl.Int64, "inconclusive": pl.Boolean}
)


def traits(games: Rows, fit: CardEffects, deck: pl.DataFrame) -> pl.DataFrame:
    """Regress the dealt effects on all traits at once, and compare each with its kind's average.

    No finding rests on one card. Outliers are left out, a trait of a single card gets no figure,
    and a verdict must stand whichever other card is left out too.

    Args:
        games: A row for each player's seat in the games of one variant and party.
        fit: The dealt effects in those games.
        deck: A row for each card of `fit`, with its `traits`.

    Returns:
        A row of `TRAIT_SCHEMA` for each trait that can be told apart from the others.
    """
    traits_by_card = [
        parse_traits(text) if known and not no_verdict else {}
        for text, no_verdict, known in zip(
            deck["traits"], deck["no_verdict"], fit.known, strict=True
        )
    ]
    keys = sorted({key for card_traits in traits_by_card for key in card_traits})
    amounts = np.array(
        [[card_traits.get(key, 0) for key in keys] for card_traits in traits_by_card], float
    )
    kinds = np.array([kind for kind, _ in keys])
    kept = _ordinary_cards(amounts, fit)
    contrasts, measured = _trait_contrasts(amounts * kept[:, None], kinds)
    shown = measured | _trait_contrasts(amounts, kinds)[1]
    left_out = [deck["card"].filter(~kept & (amount > 0)).to_list() for amount in amounts.T]
    verdicts = _robust_verdicts(contrasts, measured, amounts * kept[:, None], fit)
    setting = Parts.of(games).first_part().row(0, named=True)
    return (
        pl.DataFrame(keys, {"kind": pl.String, "trait": pl.String}, orient="row")
        .with_columns(
            *fit.columns(contrasts, measured, *EFFECT_COLUMNS),
            *(pl.lit(setting[key]).alias(key) for key in GROUP),
            verdict=pl.Series(verdicts, dtype=pl.String).fill_null("unsure"),
            cards=pl.Series((amounts > 0).sum(axis=0)),
            left_out=pl.Series(left_out, dtype=pl.List(pl.String)),
            **all_endings(games),
        )
        .filter(pl.Series(shown))
        .select(TRAIT_SCHEMA.names())
        .cast(TRAIT_SCHEMA)
    )


def _trait_contrasts(amounts: Floats, kinds: NDArray[np.str_]) -> tuple[Floats, NDArray[np.bool_]]:
    """Return the matrix that turns dealt effects into trait effects, and which are known."""
    weights = (kinds[:, None] == kinds) * np.abs(amounts).sum(axis=0)
    totals = weights.sum(axis=1, keepdims=True)
    # The cards that have none of an optional kind are a part of its average.
    for kind in (DRAWBACK, EFFECT_PART):
        totals[kinds == kind] += np.sum(
            amounts.any(axis=1) & ~amounts[:, kinds == kind].any(axis=1)
        )
    against_average = np.eye(len(kinds)) - weights / np.maximum(totals, 1)
    inverse = np.linalg.pinv(amounts, 1e-9)
    # Traits that always go together cannot be told apart, and one alone has nothing to differ from.
    identifiable = np.abs(against_average @ inverse @ amounts - against_average).sum(axis=1) < 1e-6
    return against_average @ inverse, identifiable & (np.abs(against_average).sum(axis=1) > 1e-6)


def _residual_matrix(amounts: Floats) -> Floats:
    """Return the matrix that turns dealt effects into what the traits leave unexplained."""
    return np.eye(len(amounts)) - amounts @ np.linalg.pinv(amounts, 1e-9)


def _ordinary_cards(amounts: Floats, fit: CardEffects) -> NDArray[np.bool_]:
    """Mark the cards that are neither far from what their traits predict, nor alone with one."""
    kept: NDArray[np.bool_] = np.count_nonzero(amounts, axis=1) > 0
    most_outliers = min(int(kept.sum()) // 4, MOST_OUTLIERS)
    for set_aside in range(most_outliers + 1):
        residuals = _residual_matrix(amounts * kept[:, None])
        kept = kept & (np.diag(residuals) > 1e-6)
        if set_aside == most_outliers or not kept.any():
            break
        unexplained, error = fit.estimates(residuals, kept, "win_share")
        distances = np.abs(unexplained) / np.maximum(error, 1e-12)
        # In a long run every card is surely a little off, so an outlier must stand out from those.
        usual = max(1, np.nanmedian(distances) / MEDIAN_DISTANCE)
        if np.nanmax(distances) < OUTLIER_DISTANCE * usual:
            break
        kept[np.nanargmax(distances)] = False
    return kept


def _robust_verdicts(
    contrasts: Floats, measured: NDArray[np.bool_], amounts: Floats, fit: CardEffects
) -> list[str | None]:
    """Judge each trait without the one card that does most to make it look different."""
    effect, error = fit.estimates(contrasts, measured, "win_share")
    sign = np.sign(effect)
    z_scores = np.abs(effect) / np.maximum(error, 1e-12)
    residuals = _residual_matrix(amounts)
    for card in np.flatnonzero(amounts.any(axis=1)):
        without = contrasts - np.outer(contrasts[:, card], residuals[card] / residuals[card, card])
        effect, error = fit.estimates(without, measured, "win_share")
        z_scores = np.minimum(z_scores, sign * effect / np.maximum(error, 1e-12))
    return significance_verdicts(sign * z_scores.clip(0), np.ones(len(contrasts)), threshold=0)
