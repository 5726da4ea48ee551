"""The chart that sets the cards against their price curve."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.answers.result import PriceChart, PricedCard, Row
from simkit.cards.verdicts.price_curve import OUT_OF_LINE, curve_through
from simkit.cards.wording.charts import LEGEND, category_of
from simkit.cards.wording.measures import words_for
from simkit.figures.units import unit_of
from simkit.figures.words import describe_players

MOST_NAMED = 12


def price_charts(rows: Sequence[Row], deck: pl.DataFrame) -> list[PriceChart]:
    """Chart each group of peers among the cards in `rows`, unless they all have one price.

    Args:
        rows: The cards of one variant and party.
        deck: The run's `deck_of`.
    """
    facts = {card["card"]: card for card in deck.filter(variant=rows[0]["variant"]).to_dicts()}
    groups: dict[str, list[Row]] = {}
    for row in sorted(rows, key=lambda row: row["card"]):
        if row["excess"] is not None and row["worth"] is not None:
            groups.setdefault(facts[row["card"]]["peers"], []).append({**facts[row["card"]], **row})
    return [_chart(cards) for cards in groups.values() if len({c["price"] for c in cards}) > 1]


def _chart(cards: Sequence[Row]) -> PriceChart:
    first, unit = cards[0], unit_of(cards[0])
    prices = np.array([card["price"] for card in cards])
    # Each card is drawn as far from the curve as its excess, so the chart agrees with its verdict.
    usual = np.array([card["worth"] - card["excess"] for card in cards])
    curve = curve_through(prices, unit.scale * usual)
    off = [card for card in cards if card["verdict"] in OUT_OF_LINE]
    off.sort(key=lambda card: -abs(card["excess"]))
    named = cards if len(cards) <= MOST_NAMED else off[:MOST_NAMED]
    xs = _spread_out(prices.tolist())
    points = [
        PricedCard(
            card["card"],
            x,
            float(curve(x)) + unit.scale * card["excess"],
            category_of(card),
            card in named,
        )
        for card, x in zip(cards, xs, strict=True)
    ]
    is_rarity = all(np.isclose(card["price"] * card["copies"], 1) for card in cards)
    return PriceChart(
        f"With {describe_players(first)}, {len(off)} of {len(cards)} measured {first['peers']} "
        f"{'is' if len(off) == 1 else 'are'} surely too far from the price curve",
        "Price, which is rarity: 1 over the copies" if is_rarity else "Price",
        f"Worth when {words_for(first).got}, in {unit.name}",
        LEGEND,
        points,
        [(float(x), float(curve(x))) for x in np.linspace(min(xs), max(xs), 30)],
        unit.scale * first["threshold"],
    )


def _spread_out(prices: list[float]) -> list[float]:
    """Move cards of one price a little to each side, so that their points do not pile up."""
    room = 0.35 * float(np.diff(np.unique(prices)).min())
    return [
        price + room * ((prices[:index].count(price) + 0.5) / prices.count(price) - 0.5)
        for index, price in enumerate(prices)
    ]
