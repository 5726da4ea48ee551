"""Figures as a designer would say them."""

from collections.abc import Sequence

from simkit.engine.game import Party
from simkit.names import counted
from simkit.plan.bot_lookup import MIXED
from simkit.plan.model import BASE
from simkit.report.section import Doubt, Estimate, Row

WIDE = 0.025  # a share known less well than this is still unsure
SETTLED = 0.01
LOPSIDED = (
    "The sides are so unequal that skill decides most games, which hides everything else: "
    "have a bot play itself (--pairing self) to see more."
)

MOSTLY_UNDECIDED = "most games were drawn or capped"


def undecided(row: Row) -> str:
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
    return f"{100 * share:.1f}%"


def signed(number: float, scale: float = 1) -> str:
    return f"{scale * number:+z.1f}"


def in_a_hundred(row: Row) -> str:
    """'53 games in 100, give or take 1', or both ends where the interval is lopsided."""
    share, low, high = (100 * row[key] for key in ("win_share", "low", "high"))
    # Whole numbers will do, unless rounding would blur which side of fair the interval is on.
    close_call = min(abs(end - 100 * row["fair"]) for end in (low, high)) < 1
    digits = 1 if high - low < 2 or close_call else 0
    if abs((high - share) - (share - low)) > 0.5:
        return f"{share:.{digits}f} games in 100 (between {low:.{digits}f} and {high:.{digits}f})"
    return f"{share:.{digits}f} games in 100, give or take {max((high - low) / 2, 0.1):.{digits}f}"


def listed(names: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def setting(row: Row) -> str:
    """Who played what, from whichever of those columns a row has."""
    parts = [str(Party(row["players"], row.get("level")))]
    if "bot" in row:
        parts.append("mixed bots" if row["bot"] == MIXED else row["bot"])
    if row["variant"] != BASE:
        parts.append(f"variant {row['variant']}")
    return ", ".join(parts)


def party(row: Row) -> str:
    return setting({key: value for key, value in row.items() if key != "bot"})


def standing(row: Row, kinds: Sequence[str]) -> str:
    """The first kind if the share is surely above fair, the second if below, else the last."""
    if row["low"] > row["fair"]:
        return kinds[0]
    return kinds[1] if row["high"] < row["fair"] else kinds[-1]


def share_estimate(label: str, row: Row, kinds: Sequence[str], group: str = "") -> Estimate:
    value, low, high, fair = (100 * row[key] for key in ("win_share", "low", "high", "fair"))
    if row["inconclusive"]:
        label = f"{label} ({'capped' if row['capped'] > row['drawn'] else 'drawn'})"
    return Estimate(label, value, low, high, fair, standing(row, kinds), group)


def wide_shares(what: str, rows: Sequence[Row]) -> list[Doubt]:
    """More games would not settle an inconclusive share, so it raises no doubt."""
    reaches = [(row["high"] - row["low"]) / 2 for row in rows if not row["inconclusive"]]
    widest = max(reaches, default=0)
    if widest <= WIDE:
        return []
    doubt = f"{what} are known only to within {100 * widest:.0f} in 100: narrowing that to 1"
    return [Doubt(doubt, (widest / SETTLED) ** 2)]
