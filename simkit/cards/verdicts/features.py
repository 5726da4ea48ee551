"""What is known of the cards apart from their results, as numbers by which like cards are told."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from simkit.cards.verdicts.shared_evidence import CardFeatures
from simkit.engine.game import CARDS, PEERS
from simkit.plan.model import Variant
from simkit.stats.intervals import Floats
from simkit.store.reader import StoredRun

Label = tuple[str, str]  # a kind of feature, and the name of one of that kind
NUMBER = ""  # the kind of the numbers that are printed on a card
NUMBER_SCALE = 0.6  # their standard deviation, where having a trait counts as 1
EXPOSURES = (0.25, 4.0)  # the least and the most time in play that count, against the usual
KEYS = ["variant", "card"]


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


def printed_features(deck: pl.DataFrame) -> tuple[Floats, list[Label]]:
    """Return the numbers and traits of each card of `deck` that has peers, and their labels."""
    cards = []
    for card in deck.to_dicts():
        numbers = json.loads(card.get("numbers") or "{}")
        printed = {(NUMBER, column): cell for column, cell in numbers.items()}
        cards.append(printed | parse_traits(card["traits"]) if card["peers"] else {})
    amounts, labels = _as_matrix(cards)
    # A trait that only says what the price is adds nothing to the price curve.
    prices = deck.select(pl.struct("peers", "price").rank("dense")).to_series().to_numpy()
    _, firsts, same_price = np.unique(prices, return_index=True, return_inverse=True)
    varies = (amounts != amounts[firsts[same_price]]).any(axis=0)
    kept = [index for index, label in enumerate(labels) if varies[index] or label[0] == NUMBER]
    return amounts[:, kept], [labels[index] for index in kept]


def features_of(deck: pl.DataFrame) -> CardFeatures:
    """Return what may explain the effects of the cards of `deck`.

    Each feature counts by how far it is from what is usual at the card's price. It shows more in a
    card that is in play for longer. A card with no peers is like no other, and has no features.
    """
    exposure = np.sqrt(_relative(deck, "in_play").clip(*EXPOSURES))[:, None]
    printed, labels = printed_features(deck)
    unusual = beyond_price(deck, printed)
    kinds = []
    for kind in dict.fromkeys(kind for kind, _ in labels):
        of_kind = [label[0] == kind for label in labels]
        if kind == NUMBER:
            kinds.append(NUMBER_SCALE * _standardized(unusual[:, of_kind]) * exposure)
        else:
            kinds.append(unusual[:, of_kind] / (np.abs(printed[:, of_kind]).max() or 1) * exposure)
    opinions = np.zeros((len(deck), 0))
    if "opinion" in deck.columns:
        opinions = deck.select(pl.col("opinion").fill_null(0)).to_numpy()
    opinion = _standardized(beyond_price(deck, opinions)) * exposure
    return CardFeatures(_price_terms(deck), opinion, kinds)


def beyond_price(deck: pl.DataFrame, columns: Floats) -> Floats:
    """Return `columns`, with a row for each card of `deck`, less what is usual at its price."""
    terms = _price_terms(deck)
    return columns - terms @ (np.linalg.pinv(terms, 1e-9) @ columns)


def _price_terms(deck: pl.DataFrame) -> Floats:
    price = deck["price"].to_numpy()
    scaled = price / (np.abs(price).max() or 1)
    terms = [
        {(str(power), peers): amount**power for power in range(3)} if peers else {("", card): 1.0}
        for card, peers, amount in zip(deck["card"], deck["peers"], scaled, strict=True)
    ]
    return _as_matrix(terms)[0]


def _relative(deck: pl.DataFrame, column: str) -> Floats:
    """Return `column` as a multiple of its mean, with 1 where it is unknown."""
    if column not in deck.columns or not deck[column].sum():
        return np.ones(len(deck))
    return (deck[column] / deck[column].mean()).fill_null(1).to_numpy()


def _standardized(columns: Floats) -> Floats:
    deviations = columns.std(axis=0)
    return np.asarray(columns / np.where(deviations > 1e-6, deviations, np.inf))


def _as_matrix(cards: Sequence[Mapping[Label, float]]) -> tuple[Floats, list[Label]]:
    labels = sorted({label for card in cards for label in card})
    return np.array([[card.get(label, 0) for label in labels] for card in cards], float), labels
