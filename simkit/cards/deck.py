"""What is printed on the cards of a run, and which of them are peers."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.engine.rule_set import CARDS, PEERS
from simkit.plan.model import Variant
from simkit.store.reader import StoredRun

Label = tuple[str, str]  # a kind of feature, and the name of one of that kind
KEYS = ["variant", "card"]
FEWEST_PEERS = 3


def deck_of(run: StoredRun) -> pl.DataFrame:
    """Return the `cards` of `run`, with their sheet's `peers` and price, and four more columns.

    `prices` has the parts of a price in several columns. `numbers` has the card's cells that are
    numbers, as JSON. `opinion` is what a learned bot makes of it. `in_play` is the share of a game
    for which a copy that a seat gets has been played.
    """
    columns = run.plan.card_play.price_columns if run.plan.card_play else []
    rows = [
        (
            variant.name,
            row["name"],
            " ".join(str(row.get(PEERS) or "").casefold().split()) or None,
            [row[column] or 0 for column in columns],
            _numbers_in(row),
            variant.opinions.get(row["name"]),
        )
        for variant, row in sheet_rows(run)
    ]
    schema: dict[str, Any] = dict.fromkeys([*KEYS, "group"], pl.String)
    schema |= {"prices": pl.List(pl.Float64), "numbers": pl.String, "opinion": pl.Float64}
    printed = pl.DataFrame(rows, schema, orient="row").unique(KEYS, keep="first")
    time_in_play = (pl.col("played") * (1 - pl.col("played_at"))).sum()
    in_play = run.card_histories.group_by("card").agg(
        in_play=(time_in_play / pl.sum_horizontal("dealt", "taken", "drawn").sum()).round(6)
    )
    prices = pl.col("prices").list
    return (
        run.cards.join(printed, KEYS, "left", maintain_order="left")
        .join(in_play.filter(pl.col("in_play").is_finite()), "card", "left", maintain_order="left")
        .with_columns(
            # A card that the game gives no peers cannot be judged, whatever its sheet says.
            peers=pl.when(pl.col("peers").is_not_null()).then(pl.coalesce("group", "peers")),
            price=pl.when(prices.len() > 0).then(prices.sum()).otherwise("price"),
        )
        .drop("group")
    )


def sheet_rows(run: StoredRun) -> list[tuple[Variant, dict[str, Any]]]:
    """Return each row of the card sheet of each variant of `run`, with its variant."""
    return [
        (variant, row)
        for variant in run.plan.variants
        for row in variant.sheets.get(CARDS, ())
        if isinstance(row.get("name"), str)
    ]


def _numbers_in(row: Mapping[str, object]) -> str:
    numbers = {column: cell for column, cell in row.items() if isinstance(cell, int | float)}
    numbers.pop("count", None)
    return json.dumps(numbers)


def parse_traits(text: str) -> dict[Label, float]:
    """Return the amount of each trait in a card's JSON `text`, by the trait's kind and name."""
    return {
        (kind, name): amount
        for kind, amounts in json.loads(text).items()
        for name, amount in amounts.items()
    }


def are_peers(deck: pl.DataFrame) -> NDArray[np.bool_]:
    """Return for each two different cards of `deck` whether they are in one group of peers."""
    group = deck["peers"].rank("dense").fill_null(0).to_numpy()
    return np.asarray((group == group[:, None]) & (group > 0) & ~np.eye(len(deck), dtype=bool))


def nearest_in_price(prices: Sequence[float], price: float) -> list[int]:
    """Return the places of the `prices` that equal `price` if two do, or else of the nearest.

    >>> nearest_in_price([1, 2, 2, 3, 3, 5], 2), nearest_in_price([1, 2, 3, 3, 7], 4)
    ([1, 2], [1, 2, 3])
    """
    distances = [round(abs(each - price), 9) for each in prices]
    nearest = sorted(distances)[:FEWEST_PEERS]
    furthest = 0 if nearest.count(0) > 1 else max(nearest, default=0)
    return [place for place, distance in enumerate(distances) if distance <= furthest]
