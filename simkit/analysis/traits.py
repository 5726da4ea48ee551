"""What each cost, colour or effect of a card is worth."""

import json

import numpy as np
import polars as pl

from simkit.analysis.dealt_effect import EDGE, GROUP, PARTY, DealtEffects
from simkit.analysis.price_curve import verdicts_on

TRAIT_SCHEMA = pl.Schema(
    PARTY
    | {"kind": pl.String, "trait": pl.String, "cards": pl.Int64}
    | {name: pl.Float64 for names in EDGE for name in names}
    | {"verdict": pl.String}
)


def traits(games: pl.DataFrame, fit: DealtEffects, deck: pl.DataFrame) -> pl.DataFrame:
    """Dealt effects regressed on all traits at once, each against the average of its kind."""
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
    weights = (kinds[:, None] == kinds) * np.abs(amounts).sum(axis=0)
    against_average = np.eye(len(keys)) - weights / np.maximum(
        weights.sum(axis=1, keepdims=True), 1
    )
    inverse = np.linalg.pinv(amounts, 1e-9)
    # Traits that always go together cannot be told apart, and one alone has nothing to differ from.
    told_apart = np.abs(against_average @ inverse @ amounts - against_average).sum(axis=1) < 1e-6
    shown = told_apart & (np.abs(against_average).sum(axis=1) > 1e-6)
    mix = against_average @ inverse
    verdicts = verdicts_on(*fit.estimates(mix, shown, "win_share"), threshold=0)
    return (
        pl.DataFrame(keys, {"kind": pl.String, "trait": pl.String}, orient="row")
        .with_columns(
            *fit.columns(mix, shown, *EDGE),
            *(pl.lit(games[key][0]).alias(key) for key in GROUP),
            verdict=pl.Series(verdicts, dtype=pl.String),
            cards=pl.Series((amounts > 0).sum(axis=0)),
        )
        .filter(pl.Series(shown))
        .select(TRAIT_SCHEMA.names())
        .cast(TRAIT_SCHEMA)
    )
