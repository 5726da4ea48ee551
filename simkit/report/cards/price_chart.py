"""The chart that sets the cards against their price curve."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.analysis.price_curve import OUT_OF_LINE, curve_through
from simkit.report.cards.charts import LEGEND
from simkit.report.cards.measures import words_for
from simkit.report.section import PriceChart, PricedCard, Row
from simkit.report.units import unit_of
from simkit.report.words import describe_players

MOST_NAMED = 12


def price_charts(rows: Sequence[Row], deck: pl.DataFrame) -> list[PriceChart]:
    """Chart each group of peers among the cards in `rows`, unless they all have one price.

    Args:
        rows: The cards of one variant and party.
        deck: The run's `cards`.
    """
    facts = {card["card"]: card for card in deck.filter(variant=rows[0]["variant"]).to_dicts()}
    groups: dict[str, list[Row]] = {}
    for row in rows:
        if row["excess"] is not None:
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
    points = [
        PricedCard(
            card["card"],
            card["price"],
            float(curve(card["price"])) + unit.scale * card["excess"],
            card["verdict"],
            card in named,
        )
        for card in cards
    ]
    is_rarity = all(np.isclose(card["price"] * card["copies"], 1) for card in cards)
    count = f"{len(off)} of {len(cards)}" if off else f"none of the {len(cards)}"
    return PriceChart(
        f"With {describe_players(first)}, {count} {first['peers']} "
        f"{'are' if len(off) > 1 else 'is'} surely too far from the price curve",
        "Price, which is rarity: 1 over the copies" if is_rarity else "Price",
        f"Worth when {words_for(first).got}, in {unit.name}",
        LEGEND,
        points,
        [(float(x), float(curve(x))) for x in np.linspace(prices.min(), prices.max(), 30)],
        unit.scale * first["threshold"],
    )
