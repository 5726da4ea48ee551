"""Figures as a designer would say them."""

from collections.abc import Sequence

from simkit.answers.result import OpenQuestion, Row
from simkit.engine.party import Party
from simkit.names import counted, join_names
from simkit.plan.bot_lookup import MIXED
from simkit.plan.model import BASE

# A share with a wider margin of error than the first is still unsure. A report says how many games
# would narrow it to the second.
WIDEST_SURE_MARGIN = 0.025
TARGET_MARGIN = 0.01
UNEQUAL_BOTS_NOTE = (
    "The sides are so unequal that skill decides most games, which hides everything else: "
    "have a bot play itself (--pairing self) to see more."
)

ONE_SIDED_NOTE = (
    "At least one bot nearly always wins or nearly always loses, which hides everything else: "
    "leave it out, or try another difficulty, to see more."
)

MOSTLY_UNDECIDED = "most games were drawn or capped"
CANNOT_BE_TOLD = f"That cannot be told, as {MOSTLY_UNDECIDED}."
FEWEST_GAMES = 30  # for the first screen to make much of a share


def describe_undecided(row: Row) -> str:
    """Say how many games were drawn or capped, as in 'all 200 games were drawn'.

    Args:
        row: It has the counts `games`, `drawn` and `capped`.

    Returns:
        A clause with no capital and no full stop.
    """
    games, count = row["games"], row["drawn"] + row["capped"]
    ends = []
    if row["drawn"]:
        ends.append("was drawn" if count == 1 else "were drawn")
    if row["capped"]:
        ends.append("hit the cap on rounds")
    if count < games:
        which = f"{count:,} of {counted(games, 'game')}"
    else:
        which = "the only game" if games == 1 else f"all {games:,} games"
    return f"{which} {' or '.join(ends)}"


def percent(share: float) -> str:
    """Return `share` as a percentage with one decimal.

    >>> percent(0.125)
    '12.5%'
    """
    return f"{100 * share:.1f}%"


def signed(number: float, scale: float = 1) -> str:
    """Return `number` times `scale`, with a sign and one decimal.

    >>> signed(0.125, 100)
    '+12.5'
    """
    return f"{scale * number:+z.1f}"


def describe_win_share(row: Row) -> str:
    """Say how often a seat or bot wins, as in '53 games in 100, give or take 1'.

    Both ends of the interval are given if one is much further away than the other.

    Args:
        row: It has the shares `win_share`, `low`, `high`, and may have `fair`.
    """
    share, low, high = (100 * row[key] for key in ("win_share", "low", "high"))
    # Whole numbers will do, unless rounding would blur which side of fair the interval is on.
    close_call = "fair" in row and min(abs(end - 100 * row["fair"]) for end in (low, high)) < 1
    digits = 1 if high - low < 2 or close_call else 0
    if abs((high - share) - (share - low)) > 0.5:
        return f"{share:.{digits}f} games in 100 (between {low:.{digits}f} and {high:.{digits}f})"
    return f"{share:.{digits}f} games in 100, give or take {max((high - low) / 2, 0.1):.{digits}f}"


def describe_wins_briefly(row: Row, unit: str = " games in 100") -> str:
    """Give the wins of `row` in 100 and then `unit`, or the games themselves if they are few."""
    if row["games"] < FEWEST_GAMES:
        return f"{round(row['win_share'] * row['games'], 1):g} of {counted(row['games'], 'game')}"
    return f"{100 * row['win_share']:.0f}{unit}"


def describe_span(values: Sequence[float], decimals: int = 0) -> str:
    """Give the least and the greatest of `values`, with so many `decimals`.

    >>> describe_span([2.2, 5, 3]), describe_span([2.2, 1.9])
    ('from 2 to 5', '2')
    """
    least, most = (f"{end(values):z.{decimals}f}" for end in (min, max))
    return least if least == most else f"from {least} to {most}"


def describe_seats(seats: Sequence[int]) -> str:
    """Name a seat, or the team of several `seats`.

    >>> describe_seats([1, 3])
    'the team of seats 1 and 3'
    """
    names = join_names([str(seat) for seat in seats])
    return f"seat {names}" if len(seats) == 1 else f"the team of seats {names}"


def who_wins(players: int) -> str:
    """Return the subject of "wins" in a co-operative or solo game for so many `players`."""
    return "the player" if players == 1 else "the table"


def describe_bot(row: Row) -> str:
    """Name the `bot` of `row`, which may stand for a table of different bots."""
    return "mixed bots" if row["bot"] == MIXED else str(row["bot"])


def describe_players(row: Row) -> str:
    """Say who played, and under which variant unless it is the base game.

    >>> describe_players({"players": 2, "bot": "greedy", "variant": "cheap"})
    '2 players, greedy, variant cheap'

    Args:
        row: It has `players` and `variant`, and may have `bot` and the automata's `level`.
    """
    parts = [str(Party(row["players"], row.get("level")))]
    if "bot" in row:
        parts.append(describe_bot(row))
    if row["variant"] != BASE:
        parts.append(f"variant {row['variant']}")
    return ", ".join(parts)


def describe_party(row: Row) -> str:
    """Describe `row` as `describe_players` does, but leave out the bot."""
    return describe_players({key: value for key, value in row.items() if key != "bot"})


def imprecise_shares(subject: str, rows: Sequence[Row]) -> list[OpenQuestion]:
    """Return one open question if any share has too wide an interval, and otherwise none.

    Args:
        subject: What the shares are, such as "The seats' chances".
        rows: The shares. Inconclusive ones are ignored, as more games would not settle them.
    """
    margins = [(row["high"] - row["low"]) / 2 for row in rows if not row["inconclusive"]]
    widest = max(margins, default=0)
    if widest <= WIDEST_SURE_MARGIN:
        return []
    text = f"{subject} are known only to within {100 * widest:.0f} in 100"
    return [OpenQuestion(text, "narrowing that to 1", (widest / TARGET_MARGIN) ** 2)]
