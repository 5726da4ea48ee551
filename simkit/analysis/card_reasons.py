"""Why a card may be out of line: how it is used, and what is printed on it."""

import numpy as np
import polars as pl

from simkit.analysis.card_effects import Floats
from simkit.analysis.card_features import NUMBER, beyond_price, printed_features
from simkit.analysis.card_standing import needs_edit
from simkit.engine.game import DRAWBACK

NEVER, ALWAYS = 0.03, 0.9  # of the chances to take or to play a card
SELDOM, OFTEN = 0.5, 2.0  # as a multiple of the median card
LEAST_PART = 0.15  # of a card's excess, for a feature to be named
MOST_NAMED = 2
RIDGE = 1.0


def reasons_in_print(deck: pl.DataFrame, excess: Floats) -> list[list[str]]:
    """Name the numbers and traits of each card that account for much of its `excess`.

    The excesses of `deck` are regressed on those features, each measured against the card's price.

    Returns:
        For each card, phrases such as "high points" or "effect explore", the weightiest first.
    """
    reasons: list[list[str]] = [[] for _ in excess]
    judged = np.flatnonzero(~np.isnan(excess))
    if not len(judged):
        return reasons
    cards = deck[judged]
    amounts, labels = printed_features(cards)
    unusual = beyond_price(cards, amounts)
    gram = unusual.T @ unusual + RIDGE * np.eye(len(labels))
    parts = unusual * np.linalg.solve(gram, unusual.T @ excess[judged])
    is_drawback = np.array([kind == DRAWBACK for kind, _ in labels], dtype=bool)
    for row, card in enumerate(judged):
        shares = parts[row] / (excess[card] or np.inf)
        # A drawback shares in the credit for the good that it comes with, but is no cause of it.
        shares[is_drawback & (excess[card] > 0)] = 0
        for column in np.argsort(-shares)[:MOST_NAMED]:
            kind, name = labels[column]
            if shares[column] >= LEAST_PART and kind == NUMBER:
                reasons[card].append(f"{'high' if unusual[row, column] > 0 else 'low'} {name}")
            elif shares[column] >= LEAST_PART and amounts[row, column] > 0:
                reasons[card].append(f"{kind} {name}")
    return reasons


def with_reasons_of_use(cards: pl.DataFrame, group: tuple[str, ...]) -> pl.DataFrame:
    """Put first in each card's `why` what stands out in its use, and empty it for a card in line.

    Args:
        cards: The verdicts, with `why` from `reasons_in_print` and the columns of `card_use`.
        group: The columns that make one deck at one party.
    """
    taken, played = pl.col("taken_share"), pl.col("played_share")
    is_strong = needs_edit() & (pl.col("excess") > 0)
    is_weak = needs_edit() & (pl.col("excess") < 0)
    use = (
        pl.when(pl.col("offered") == 0, pl.col("offered").max().over(group) > 0)
        .then(pl.lit("never affordable"))
        .when(~is_strong, played < NEVER, played.max().over(group) > NEVER)
        .then(pl.lit("never played"))
        .when(taken < NEVER, taken.max().over(group) > NEVER)
        .then(pl.lit("never taken"))
        .when(taken > ALWAYS)
        .then(pl.lit("always taken"))
        .when(is_weak, played < SELDOM * played.median().over(group))
        .then(pl.lit("seldom played"))
        .when(is_weak, taken < SELDOM * taken.median().over(group))
        .then(pl.lit("seldom taken"))
        .when(is_strong, taken > OFTEN * taken.median().over(group))
        .then(pl.lit("often taken"))
    )
    nothing = pl.lit([], pl.List(pl.String))
    why = (
        pl.when(is_strong | is_weak)
        .then(pl.concat_list(use, "why"))
        .when(pl.col("excess").is_null(), use.is_in(["never affordable", "never played"]))
        .then(pl.concat_list(use))
        .otherwise(nothing)
    )
    return cards.with_columns(why=why.list.drop_nulls())
