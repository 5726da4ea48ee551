"""The kinds of column that tables are made of."""

from simkit.report.section import UNKNOWN, Column, Row
from simkit.report.words import setting


def text(heading: str, key: str) -> Column:
    return Column(heading, lambda row: UNKNOWN if row[key] is None else str(row[key]), True)


def who(*keys: str) -> Column:
    """Who played, by the variant, the party and any further keys."""
    keys = ("variant", "players", "level", *keys)
    return Column("Who played", lambda row: setting({k: row[k] for k in keys if k in row}), True)


def number(heading: str, key: str, form: str = ",", scale: float = 1, unit: str = "") -> Column:
    return Column(
        heading, lambda row: _number(row, key, form, scale) + unit * (row[key] is not None)
    )


def share(heading: str, key: str = "win_share", digits: int = 1) -> Column:
    return number(heading, key, f".{digits}f", 100, "%")


def span(
    low: str, high: str, form: str = ".1f", scale: float = 1, heading: str = "95% interval"
) -> Column:
    def cell(row: Row) -> str:
        start, end = (_number(row, key, form, scale) for key in (low, high))
        if row[low] is None:
            return UNKNOWN
        return f"{start} or more" if row[high] is None else f"{start} to {end}"

    return Column(heading, cell)


def give_or_take(heading: str, key: str, form: str = ".1f", scale: float = 1) -> Column:
    """A figure with the longer side of the interval that is named after it."""

    def cell(row: Row) -> str:
        if row[f"{key}_low"] is None:
            return _number(row, key, form, scale)
        reach = max(row[key] - row[f"{key}_low"], row[f"{key}_high"] - row[key])
        digits = int(form[-2])
        shown = max(scale * reach, 10**-digits)  # never a false ±0
        return f"{_number(row, key, form, scale)} ±{shown:.{digits}f}"

    return Column(heading, cell)


def _number(row: Row, key: str, form: str, scale: float) -> str:
    return UNKNOWN if row[key] is None else format(scale * row[key], form)


WINS = (share("Wins"), span("low", "high", scale=100))
GAMES = number("Games", "games")
ENDINGS = (GAMES, number("Drawn", "drawn"), number("Capped", "capped"))
