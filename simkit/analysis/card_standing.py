"""Where a card stands against the threshold, as expressions over the rows of the topic `cards`."""

import polars as pl

from simkit.analysis.price_curve import OUT_OF_LINE


def width() -> pl.Expr:
    """Return an expression for the width of a card's interval: of its excess, or else its worth."""
    excess, worth = (pl.col(f"{name}_high") - pl.col(f"{name}_low") for name in ("excess", "worth"))
    return pl.coalesce(excess, worth)


def needs_edit() -> pl.Expr:
    """Return an expression for whether a card is out of line, or on the line and probably so."""
    verdict = pl.col("verdict")
    is_beyond = pl.col("excess").abs() > pl.col("threshold")
    leans_out = (verdict == "unsure") & pl.col("settled") & is_beyond
    return (verdict.is_in(OUT_OF_LINE) | leans_out).fill_null(False)
