"""What stands out about a card that is out of line: how it is used, and what is printed on it."""

import json
from collections.abc import Sequence
from statistics import median

import polars as pl

from simkit.answers.result import Row
from simkit.cards.deck import nearest_in_price, parse_traits
from simkit.cards.measures.guards import ALWAYS
from simkit.cards.verdicts.rows import is_out_of_line
from simkit.engine.game import DRAWBACK
from simkit.figures.outcomes import GROUP

NEVER = 0.03  # of the chances to take or to play a card
SELDOM, OFTEN = 0.5, 2.0  # as a multiple of the median card
MOST_NAMED = 2
NAMED_KINDS = ("effect", DRAWBACK)


def with_reasons(
    cards: pl.DataFrame, deck: pl.DataFrame, traits: pl.DataFrame, helpful: Sequence[str]
) -> pl.DataFrame:
    """Add `why`: for a card that is out of line, the facts about it that point the same way.

    Args:
        cards: The verdicts, with the columns of `card_use`.
        deck: A row for each card of each variant.
        traits: The verdicts on the traits.
        helpful: The columns of the sheet in which more is better.

    Returns:
        The rows, each with phrases such as "always taken", "high points" or "effect explore".
    """
    rows = cards.with_columns(use=_use_that_stands_out(), is_off=is_out_of_line()).to_dicts()
    why: list[list[str]] = []
    for row in rows:
        why.append([row["use"]] if row["is_off"] and row["use"] else [])
        if row["is_off"]:
            in_deck = deck.filter(variant=row["variant"])
            card = in_deck.filter(card=row["card"]).row(0, named=True)
            peers = in_deck.filter(pl.col("card") != row["card"], peers=card["peers"]).to_dicts()
            printed = _unusual_numbers(card, peers, helpful, row["verdict"])
            why[-1] += [*printed, *_sure_traits(card, traits, row)][:MOST_NAMED]
    return cards.with_columns(why=pl.Series(why, dtype=pl.List(pl.String)))


def _use_that_stands_out() -> pl.Expr:
    taken, played = pl.col("taken_share"), pl.col("played_share")
    usually_taken, usually_played = (
        share.filter(pl.col("verdict").is_not_null()).median().over(GROUP)
        for share in (taken, played)
    )
    is_weak = pl.col("verdict") == "weak"
    return (
        pl.when(is_weak, played < SELDOM * usually_played)
        .then(
            pl.when(played < NEVER).then(pl.lit("never played")).otherwise(pl.lit("seldom played"))
        )
        .when(is_weak, taken < SELDOM * usually_taken)
        .then(pl.when(taken < NEVER).then(pl.lit("never taken")).otherwise(pl.lit("seldom taken")))
        .when(~is_weak, taken > ALWAYS, usually_taken < ALWAYS)
        .then(pl.lit("always taken"))
        .when(~is_weak, taken > OFTEN * usually_taken)
        .then(pl.lit("often taken"))
    )


def _unusual_numbers(
    card: Row, peers: Sequence[Row], helpful: Sequence[str], verdict: str
) -> list[str]:
    """Name the `helpful` columns in which `card` is beyond most `peers` of about its price."""
    nearest = nearest_in_price([peer["price"] for peer in peers], card["price"])
    own, *others = (
        json.loads(row["numbers"] or "{}") for row in (card, *(peers[i] for i in nearest))
    )
    sign, word = (1, "high") if verdict == "strong" else (-1, "low")
    named = []
    for column in helpful:
        cells = [numbers.get(column, 0) for numbers in others]
        # A spell has no attack, and is not to be set against a creature's.
        usual = [cell for cell in cells if cell] if own.get(column) or all(cells) else []
        is_beyond = [sign * (own.get(column, 0) - cell) > 0 for cell in usual]
        if is_beyond and median(is_beyond) == 1:
            named.append(f"{word} {column}")
    return named


def _sure_traits(card: Row, traits: pl.DataFrame, row: Row) -> list[str]:
    """Name the effects of `card` that surely go the way of its verdict, on other cards too."""
    alike = traits.filter(
        *(pl.col(key).eq_missing(row[key]) for key in GROUP),
        pl.col("kind").is_in(NAMED_KINDS),
        verdict=row["verdict"],
    )
    own = parse_traits(card["traits"])
    if row["verdict"] == "strong":  # a drawback comes with some good, but is no cause of that
        alike = alike.filter(pl.col("kind") != DRAWBACK, pl.col("trait") != "no effect")
    shared = [label for label in alike.select("kind", "trait").rows() if label in own]
    return [trait if trait == "no effect" else f"{kind} {trait}" for kind, trait in shared]
