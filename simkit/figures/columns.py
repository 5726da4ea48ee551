"""The kinds of column that tables are made of."""

from collections.abc import Sequence

from simkit.answers.result import UNKNOWN, Column, Row
from simkit.figures.units import decimals_for
from simkit.figures.words import describe_players


def text(heading: str, key: str) -> Column:
    """Return a column under `heading` that shows each row's `key` as text."""
    return Column(heading, lambda row: UNKNOWN if row[key] is None else str(row[key]), is_text=True)


def who_played(*more_keys: str) -> Column:
    """Return a column that names each row's party and variant, and `more_keys` such as "bot"."""
    keys = ("variant", "players", "level", *more_keys)

    def cell(row: Row) -> str:
        return describe_players({key: row[key] for key in keys if key in row})

    return Column("Who played", cell, is_text=True)


def number(heading: str, key: str, spec: str = ",", scale: float = 1, unit: str = "") -> Column:
    """Return a column of numbers.

    Args:
        heading: The text above the column.
        key: Which figure of a row it shows.
        spec: The format specification, as for `format`.
        scale: What to multiply the figure by, such as 100 for a share.
        unit: The text after each number.
    """

    def cell(row: Row) -> str:
        if row[key] is None:
            return UNKNOWN
        return _format_number(row[key], spec, scale) + unit

    return Column(heading, cell)


def share(heading: str, key: str = "win_share", digits: int = 1) -> Column:
    """Return a column under `heading` that shows `key` as a percentage with `digits` decimals."""
    return number(heading, key, f".{digits}f", 100, "%")


def interval(
    low: str, high: str, spec: str = ".1f", scale: float = 1, heading: str = "95% interval"
) -> Column:
    """Return a column of intervals, such as "1.5 to 2.5", whose ends have keys `low` and `high`.

    The other arguments are those of `number`.
    """

    def cell(row: Row) -> str:
        if row[low] is None:
            return UNKNOWN
        start = _format_number(row[low], spec, scale)
        if row[high] is None:
            return f"{start} or more"
        return f"{start} to {_format_number(row[high], spec, scale)}"

    return Column(heading, cell)


def give_or_take(heading: str, key: str, spec: str = ".1f", scale: float = 1) -> Column:
    """Return a column of numbers with their margins of error, such as "2.0 ±0.5".

    The margin is the longer side of the interval from `KEY_low` to `KEY_high`. The arguments are
    those of `number`, and `spec` must end in a number of decimals and "f".
    """

    def cell(row: Row) -> str:
        value = _format_number(row[key], spec, scale)
        if row[f"{key}_low"] is None:
            return value
        margin = max(row[key] - row[f"{key}_low"], row[f"{key}_high"] - row[key])
        digits = int(spec[-2])
        shown = max(scale * margin, 10**-digits)  # Rounding must not give a false ±0.
        return f"{value} ±{shown:.{digits}f}"

    return Column(heading, cell)


def points(heading: str, rows: Sequence[Row], key: str = "score") -> Column:
    """Return a column of the mean `key` and its margin of error, with decimals to suit `rows`."""
    return give_or_take(heading, key, f"z.{decimals_for(rows, key)}f")


def _format_number(value: float | None, spec: str, scale: float) -> str:
    return UNKNOWN if value is None else format(scale * value, spec)


WINS = (share("Wins"), interval("low", "high", scale=100))
GAMES = number("Games", "games")
ENDINGS = (GAMES, number("Drawn", "drawn"), number("Capped", "capped"))
