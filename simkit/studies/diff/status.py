"""Deciding whether a card or seat is mended, newly broken or still off.

A card's excess is its distance from its price curve, and a seat's is that from its fair share.
"""

from collections.abc import Mapping
from math import hypot, sqrt
from typing import Any

import polars as pl

MENDED, BROKEN, STILL_OFF = "mended", "newly broken", "still off"
OFF, UNSURE, FAIR, REMOVED, NOT_JUDGED = "off", "unsure", "fair", "removed", "not judged"
SEAT = "seat"  # the `measure` of a seat
SIGNS = {"strong": 1, "ahead": 1, "weak": -1, "behind": -1}
ENDS = ("", "_low", "_high")
CHANGE = tuple(f"excess_change{end}" for end in ENDS)
SCHEMA = pl.Schema(
    {f"excess_{part}{end}": pl.Float64 for part in ("before", "after", "change") for end in ENDS}
    | dict.fromkeys(["verdict_before", "verdict_after", "status", "reason"], pl.String)
    | dict.fromkeys(["moved", "paired", "inconclusive"], pl.Boolean)
    | {"spread": pl.Float64}
)

Row = Mapping[str, Any]


def side_by_side(old: pl.DataFrame, new: pl.DataFrame, by: list[str]) -> pl.DataFrame:
    """Join the findings of two runs.

    Args:
        old: The older run's rows, with `excess` and its interval, `verdict`, `inconclusive`,
            `lopsided` and `measure`. Where the goal is the score, they are in units of `spread`.
        new: The newer run's rows.
        by: The columns that match a row of one with a row of the other.

    Returns:
        The rows of either. The columns are marked `before` and `after`, and both excesses are in
        units of the newer run's `spread`. `inconclusive` covers lopsided games too.
    """

    def marked(frame: pl.DataFrame, side: str) -> pl.DataFrame:
        if "spread" not in frame.columns:
            frame = frame.with_columns(spread=pl.lit(None, pl.Float64))
        return frame.select(
            *by,
            *(pl.col(f"excess{end}").alias(f"excess_{side}{end}") for end in ENDS),
            pl.col("verdict", "measure", "spread").name.suffix(f"_{side}"),
            (pl.col("inconclusive") | pl.col("lopsided")).alias(f"inconclusive_{side}"),
        )

    both = marked(old, "before").join(
        marked(new, "after"), by, "full", nulls_equal=True, coalesce=True
    )
    return both.with_columns(
        spread=pl.max("spread_after").over("players", "level"),
        inconclusive=pl.any_horizontal("inconclusive_before", "inconclusive_after").fill_null(
            False
        ),
    ).with_columns(
        pl.col("^excess_before.*$") * (pl.col("spread_before") / pl.col("spread")).fill_null(1)
    )


def with_status(frame: pl.DataFrame, identical: bool) -> pl.DataFrame:
    """Add the `status` and `reason` of each row of `side_by_side`.

    Args:
        frame: The rows, with the columns of `CHANGE` and whether each has surely `moved`.
        identical: Whether the runs are known to play alike, so that no change is certain.
    """
    certain = identical & (pl.col("excess_change").abs() < 1e-12)
    frame = frame.with_columns(
        *(pl.when(certain).then(0.0).otherwise(name).alias(name) for name in CHANGE),
        moved=(pl.col("moved") & ~certain).fill_null(False),
    )
    statuses = [status_of(row) for row in frame.to_dicts()]
    schema = {"status": pl.String, "reason": pl.String}
    return frame.hstack(pl.DataFrame(statuses, schema, orient="row"))


def status_of(row: Row) -> tuple[str, str | None]:
    """Return the status of the card or seat in `row`, and the reason for it if there is one."""
    before, after = row["verdict_before"], row["verdict_after"]
    was_off, is_off = before in SIGNS, after in SIGNS
    if row["measure_after"] is None:
        return REMOVED, "was off" if was_off else None
    if row["measure_before"] is None:
        return (BROKEN if is_off else after or NOT_JUDGED), "added"
    if row["measure_before"] != row["measure_after"]:
        return (OFF if is_off else UNSURE), "measures differ"
    if was_off and is_off:
        if SIGNS[before] != SIGNS[after]:
            return STILL_OFF, "other side"
        if _moved_toward(row, SIGNS[after]):
            return STILL_OFF, "further"
        return STILL_OFF, "nearer" if _is_nearer(row) else None
    if was_off:
        if after == FAIR:
            return MENDED, "now fair"
        return (MENDED, "nearer") if after and _is_nearer(row) else (UNSURE, "was off")
    if is_off:
        if before == FAIR:
            return BROKEN, "was fair"
        return (BROKEN, "further") if _moved_toward(row, SIGNS[after]) else (OFF, None)
    # The topic `seats` has no threshold, and calls such a seat ahead or behind.
    if after == UNSURE and row["measure_after"] == SEAT and row["is_uneven"]:
        return UNSURE, "uneven"
    return after or NOT_JUDGED, None


def _moved_toward(row: Row, sign: int) -> bool:
    """Where draws or skill decide the games, every excess shrinks, so a move is no evidence."""
    return bool(row["moved"] and not row["inconclusive"] and sign * row["excess_change"] > 0)


def _is_nearer(row: Row) -> bool:
    """Return whether what was off has surely moved back, and not as far out on the other side."""
    sign = SIGNS[row["verdict_before"]]
    if not _moved_toward(row, -sign):
        return False
    end = "low" if sign > 0 else "high"
    old, new, change = (
        abs(row[f"excess_{part}"] - row[f"excess_{part}_{end}"])
        for part in ("before", "after", "change")
    )
    # The luck that cancels in the difference of two estimates adds up in their sum.
    margin = sqrt(max(2 * old**2 + 2 * new**2 - change**2, 0))
    margin = min(max(margin, hypot(old, new)), old + new)
    return bool(sign * (row["excess_before"] + row["excess_after"]) > margin)
