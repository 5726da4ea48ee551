"""What each cost, colour or effect of a card is worth."""

import json

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.analysis.dealt_effect import EDGE, GROUP, PARTY, DealtEffects, Floats
from simkit.analysis.endings import all_endings
from simkit.analysis.price_curve import MOST_SET_ASIDE, verdicts_on

# In standard errors: how far from its traits' prediction a card is wild, and half are by chance.
WILD_DISTANCE = 3.5
MEDIAN_DISTANCE = 0.6745
TRAIT_SCHEMA = pl.Schema(
    PARTY
    | {"kind": pl.String, "trait": pl.String, "cards": pl.Int64}
    | {name: pl.Float64 for names in EDGE for name in names}
    | {"verdict": pl.String}
    | {"left_out": pl.List(pl.String)}
    | {"games": pl.Int64, "drawn": pl.Int64, "capped": pl.Int64, "inconclusive": pl.Boolean}
)


def traits(games: pl.DataFrame, fit: DealtEffects, deck: pl.DataFrame) -> pl.DataFrame:
    """Dealt effects regressed on all traits at once, each against the average of its kind.

    No finding rests on one card. Wild cards are left out, a trait of a single card gets no
    figure, and a verdict must stand whichever other card is left out too.
    """
    of_card = [
        {
            (kind, name): amount
            for kind, each in json.loads(text).items()
            for name, amount in each.items()
        }
        if known
        else {}
        for text, known in zip(deck["traits"], fit.known, strict=True)
    ]
    keys = sorted({key for each in of_card for key in each})
    amounts = np.array([[each.get(key, 0) for key in keys] for each in of_card], float)
    kinds = np.array([kind for kind, _ in keys])
    kept = _ordinary_cards(amounts, fit)
    mix, measured = _against_average(amounts * kept[:, None], kinds)
    shown = measured | _against_average(amounts, kinds)[1]
    left_out = [deck["card"].filter(~kept & (amount > 0)).to_list() for amount in amounts.T]
    verdicts = _verdicts(mix, measured, amounts * kept[:, None], fit)
    return (
        pl.DataFrame(keys, {"kind": pl.String, "trait": pl.String}, orient="row")
        .with_columns(
            *fit.columns(mix, measured, *EDGE),
            *(pl.lit(games[key][0]).alias(key) for key in GROUP),
            verdict=pl.Series(verdicts, dtype=pl.String).fill_null("unsure"),
            cards=pl.Series((amounts > 0).sum(axis=0)),
            left_out=pl.Series(left_out, dtype=pl.List(pl.String)),
            **all_endings(games),
        )
        .filter(pl.Series(shown))
        .select(TRAIT_SCHEMA.names())
        .cast(TRAIT_SCHEMA)
    )


def _against_average(amounts: Floats, kinds: NDArray[np.str_]) -> tuple[Floats, NDArray[np.bool_]]:
    """The matrix that turns dealt effects into the traits' worths, and which of those are known."""
    weights = (kinds[:, None] == kinds) * np.abs(amounts).sum(axis=0)
    against_average = np.eye(len(kinds)) - weights / np.maximum(
        weights.sum(axis=1, keepdims=True), 1
    )
    inverse = np.linalg.pinv(amounts, 1e-9)
    # Traits that always go together cannot be told apart, and one alone has nothing to differ from.
    told_apart = np.abs(against_average @ inverse @ amounts - against_average).sum(axis=1) < 1e-6
    return against_average @ inverse, told_apart & (np.abs(against_average).sum(axis=1) > 1e-6)


def _residuals(amounts: Floats) -> Floats:
    """The matrix that turns dealt effects into what the cards' traits leave unexplained."""
    return np.eye(len(amounts)) - amounts @ np.linalg.pinv(amounts, 1e-9)


def _ordinary_cards(amounts: Floats, fit: DealtEffects) -> NDArray[np.bool_]:
    """The cards that are neither far from what their traits predict, nor alone in having one."""
    kept: NDArray[np.bool_] = np.count_nonzero(amounts, axis=1) > 0
    most = min(int(kept.sum()) // 4, MOST_SET_ASIDE)
    for set_aside in range(most + 1):
        residuals = _residuals(amounts * kept[:, None])
        kept = kept & (np.diag(residuals) > 1e-6)
        if set_aside == most or not kept.any():
            break
        unexplained, error = fit.estimates(residuals, kept, "win_share")
        distances = np.abs(unexplained) / np.maximum(error, 1e-12)
        # In a long run every card is surely a little off, so a wild one must stand out from those.
        usual = max(1, np.nanmedian(distances) / MEDIAN_DISTANCE)
        if np.nanmax(distances) < WILD_DISTANCE * usual:
            break
        kept[np.nanargmax(distances)] = False
    return kept


def _verdicts(
    mix: Floats, measured: NDArray[np.bool_], amounts: Floats, fit: DealtEffects
) -> list[str | None]:
    """Each trait is judged without the one card that does most to make it look different."""
    worth, error = fit.estimates(mix, measured, "win_share")
    side = np.sign(worth)
    sureness = np.abs(worth) / np.maximum(error, 1e-12)
    residuals = _residuals(amounts)
    for card in np.flatnonzero(amounts.any(axis=1)):
        without = mix - np.outer(mix[:, card], residuals[card] / residuals[card, card])
        worth, error = fit.estimates(without, measured, "win_share")
        sureness = np.minimum(sureness, side * worth / np.maximum(error, 1e-12))
    return verdicts_on(side * sureness.clip(0), np.ones(len(mix)), threshold=0)
