"""The charts of the cards' excess, worth and price curve."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from simkit.answers.charts import Estimate, IntervalChart, Legend, PriceChart, PricedCard
from simkit.answers.result import Row
from simkit.cards.verdicts.price_curve import curve_through
from simkit.cards.wording.verdicts import count_out_of_line, words_for
from simkit.figures.chart_lines import estimate
from simkit.figures.units import unit_of
from simkit.figures.words import MOSTLY_UNDECIDED, describe_players
from simkit.names import join_names
from simkit.stats.significance import OUT_OF_LINE

LEGEND = Legend(above="strong", below="weak", within="fair", unsure="unsure or on the line")
# The best of many cards is partly the luckiest, so it must lead by this many margins of error.
MARGINS_TO_STAND_OUT = 1.5
MOST_NAMED = 12


def card_charts(rows: Sequence[Row]) -> list[IntervalChart]:
    """Chart the excess of the cards in `rows`, and their worth too if some have no excess."""
    words = words_for(rows[0])
    with_effect = [row for row in rows if row["worth"] is not None]
    judged = sorted(
        (row for row in with_effect if row["excess"] is not None), key=lambda row: -row["excess"]
    )
    start = f"With {describe_players(rows[0])}"
    unit = unit_of(rows[0])
    charts = []
    if judged:
        counts = [f"{count} {verdict}" for verdict, count in count_out_of_line(rows).items()]
        headline = "no card is surely out of line"
        if counts:
            headline = f"cards out of line: {join_names(counts)}"
        if rows[0]["inconclusive"]:
            headline += f", though {MOSTLY_UNDECIDED}"
        estimates = [_excess_line(row) for row in judged]
        yardstick = "its price" if any(row["has_price"] for row in judged) else "its peers"
        x_label = f"{unit.name.capitalize()} beyond {yardstick}, with 95% interval"
        tolerance = _tolerance(rows[0])
        charts.append(
            IntervalChart(
                f"{start}, {headline}", x_label, "Card", "fair", LEGEND, estimates, tolerance
            )
        )
    if len(judged) < len(with_effect):
        estimates = [
            estimate(row["card"], row, "worth", "worth", scale=unit.scale) for row in with_effect
        ]
        top = with_effect[0]
        sure = top["worth"] > MARGINS_TO_STAND_OUT * (top["worth_high"] - top["worth"])
        title = f"{start}, " + (
            f"{top['card']} did best when {words.got}"
            if sure
            else f"no {words.got} card stands out"
        )
        x_label = f"More {unit.name} for {words.getting} it, with 95% interval"
        legend = Legend(unsure="worth")
        charts.append(IntervalChart(title, x_label, "Card", "an average card", legend, estimates))
    return charts


def furthest_chart(
    games: Mapping[str, Sequence[Row]], most: int, names_games: bool
) -> IntervalChart:
    """Chart the excess of the cards that are furthest out of line.

    Args:
        games: The cards that are out of line, the worst first, by the title of their game. Those
            that are measured in another unit than the first are left out.
        most: The number of cards that there is room for.
        names_games: Whether to put each game's title above its cards.
    """
    first = next(iter(games.values()))[0]
    unit = unit_of(first)
    alike = {title: rows for title, rows in games.items() if unit_of(rows[0]).name == unit.name}
    shown = {title: rows[: max(most // len(alike), 1)] for title, rows in alike.items()}
    estimates = [
        _excess_line(row, title if names_games else "")
        for title, rows in shown.items()
        for row in rows
    ]
    tolerances = {_tolerance(row) for rows in shown.values() for row in rows}
    x_label = f"{unit.name.capitalize()} more than a fair card brings, with 95% interval"
    tolerance = tolerances.pop() if len(tolerances) == 1 else 0
    title = "The cards that are furthest from fair"
    return IntervalChart(title, x_label, "Card", "fair", LEGEND, estimates[:most], tolerance)


def _category(row: Row) -> str:
    return str(row["verdict"] if row["verdict"] in LEGEND else LEGEND.unsure)


def _tolerance(row: Row) -> float:
    unit = unit_of(row)
    threshold: float = unit.scale * row["threshold"]
    return float(f"{threshold:.2g}") if unit.in_points else round(threshold, 2)


def _excess_line(row: Row, group: str = "") -> Estimate:
    return estimate(row["card"], row, "excess", _category(row), group, scale=unit_of(row).scale)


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
    return [
        _price_chart(cards) for cards in groups.values() if len({c["price"] for c in cards}) > 1
    ]


def _price_chart(cards: Sequence[Row]) -> PriceChart:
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
            _category(card),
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
