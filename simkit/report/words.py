"""Figures as a designer would say them."""

from collections.abc import Mapping, Sequence
from typing import Any

from simkit.config.bots import MIXED
from simkit.config.plan import BASE
from simkit.engine.game import Party

Row = Mapping[str, Any]

UNKNOWN = "-"


def percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def signed(number: float | None, scale: float = 1) -> str:
    return UNKNOWN if number is None else f"{scale * number:+z.1f}"


def share_range(row: Row) -> str:
    return f"{100 * row['low']:.1f} to {100 * row['high']:.1f}"


def signed_range(low: float | None, high: float | None, scale: float = 1) -> str:
    return UNKNOWN if low is None else f"{signed(low, scale)} to {signed(high, scale)}"


def in_a_hundred(row: Row) -> str:
    """'53 games in 100, give or take 1', or both ends where the interval is lopsided."""
    share, low, high = (100 * row[key] for key in ("win_share", "low", "high"))
    digits = 0 if high - low >= 2 else 1
    if abs((high - share) - (share - low)) > 0.5:
        return f"{share:.{digits}f} games in 100 (between {low:.{digits}f} and {high:.{digits}f})"
    return f"{share:.{digits}f} games in 100, give or take {max((high - low) / 2, 0.1):.{digits}f}"


def listed(names: Sequence[str]) -> str:
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def setting(row: Row) -> str:
    """Who played what, from whichever of those columns a row has."""
    parts = [str(Party(row["players"], row.get("level")))]
    if "bot" in row:
        parts.append("mixed bots" if row["bot"] == MIXED else row["bot"])
    if row["variant"] != BASE:
        parts.append(f"variant {row['variant']}")
    return ", ".join(parts)


def standing(row: Row, kinds: Sequence[str]) -> str:
    """The first kind if the share is surely above fair, the second if below, else the last."""
    return (
        kinds[0]
        if row["low"] > row["fair"]
        else kinds[1]
        if row["high"] < row["fair"]
        else kinds[-1]
    )
