"""Where a card stands against the threshold, as expressions over the rows of the topic `cards`."""

import polars as pl

from simkit.cards.verdicts.price_curve import OUT_OF_LINE


def width() -> pl.Expr:
    """Return an expression for the width of a card's interval: of its excess, or else its worth."""
    excess, worth = (pl.col(f"{name}_high") - pl.col(f"{name}_low") for name in ("excess", "worth"))
    return pl.coalesce(excess, worth)


def is_out_of_line() -> pl.Expr:
    """Return an expression for whether a card is strong or weak."""
    return pl.col("verdict").is_in(OUT_OF_LINE).fill_null(False)
