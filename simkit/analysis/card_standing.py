"""Where a card stands against the threshold, as expressions over the rows of the topic `cards`."""

import polars as pl

from simkit.analysis.price_curve import OUT_OF_LINE


def width() -> pl.Expr:
    """Return an expression for the width of a card's interval: of its excess, or else its worth."""
    excess, worth = (pl.col(f"{name}_high") - pl.col(f"{name}_low") for name in ("excess", "worth"))
    return pl.coalesce(excess, worth)


def leans_out_of_line() -> pl.Expr:
    """Return an expression for whether a card is on the line, with its estimate beyond it."""
    is_beyond = pl.col("excess").abs() > pl.col("threshold")
    return ((pl.col("verdict") == "unsure") & pl.col("settled") & is_beyond).fill_null(False)


def needs_edit() -> pl.Expr:
    """Return an expression for whether a card is surely or probably out of line."""
    return pl.col("verdict").is_in(OUT_OF_LINE).fill_null(False) | leans_out_of_line()
