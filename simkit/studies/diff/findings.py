"""Saying which seats and cards are mended, newly broken or still off."""

from collections import Counter
from collections.abc import Sequence

from simkit.answers.result import Row
from simkit.figures.units import unit_of
from simkit.figures.words import MOSTLY_UNDECIDED, describe_players, describe_seats, join_names
from simkit.names import counted
from simkit.studies.diff.comparing import Diff
from simkit.studies.diff.edits_wording import MOST_NAMED
from simkit.studies.diff.status import (
    BROKEN,
    FAIR,
    MENDED,
    NOT_JUDGED,
    OFF,
    REMOVED,
    STILL_OFF,
    UNSURE,
)

# What is said of a card or seat, by its status and the reason. The order is that of the tables.
CLAUSES: dict[tuple[str, str | None], str] = {
    (MENDED, "now fair"): "was {before} and is now surely fair",
    (MENDED, "nearer"): (
        "was {before} and is surely nearer and no longer surely off, though not yet shown fair"
    ),
    (BROKEN, "was fair"): "was fair and is now {after}",
    (BROKEN, "further"): "has surely moved and is now {after}",
    (BROKEN, "added"): "is new and {after}",
    (STILL_OFF, "other side"): "went from {before} to {after}",
    (STILL_OFF, "further"): "is {after}, and surely more so",
    (STILL_OFF, None): "is {after}",
    (STILL_OFF, "nearer"): "is {after}, though surely less so",
    (OFF, None): "is {after}",
    (OFF, "measures differ"): "is {after}, by another measure than before",
    (REMOVED, "was off"): "was {before}",
    (UNSURE, "was off"): "was {before}, and may or may not be mended",
    (UNSURE, "uneven"): "is surely uneven, but perhaps within the threshold",
}
HEADINGS = {
    MENDED: "Mended",
    BROKEN: "Newly broken",
    STILL_OFF: "Still off",
    OFF: "Off now, and perhaps before too",
    REMOVED: "Removed",
}
ALWAYS_SAID = (MENDED, BROKEN, STILL_OFF)


def subjects(diff: Diff) -> list[Row]:
    """Return the seats and cards, each with its `name`, `noun` and `setting`, the notable first.

    A team is named once, and of two sides only the first is, as the second mirrors it.
    """
    rows: list[Row] = []
    for row in diff.seats.to_dicts():
        outcome, seat = diff.after.plan.outcome(row["players"]), row["seat"]
        seats = outcome.side_of(seat)
        if seat == seats[0] and (seat == 1 or outcome.sides != 2):
            rows.append(row | {"name": describe_seats(seats), "noun": "seat", "edited": False})
    rows += [row | {"name": row["card"], "noun": "card"} for row in diff.cards.to_dicts()]
    return sorted(({**row, "setting": describe_players(row)} for row in rows), key=_importance)


def is_notable(row: Row) -> bool:
    """Return whether the card or seat of `row` is or was off, has moved, or was edited."""
    return (row["status"], row["reason"]) in CLAUSES or row["moved"] or row["edited"]


def _importance(row: Row) -> tuple[int, bool, bool, float]:
    key = (row["status"], row["reason"])
    place = list(CLAUSES).index(key) if key in CLAUSES else len(CLAUSES)
    size = max(abs(row[f"excess_{side}"] or 0) for side in ("before", "after"))
    return place, not row["moved"], not row["edited"], -size


def status_findings(diff: Diff, rows: Sequence[Row]) -> list[str]:
    """Say which of the `subjects` of `diff` are mended, broken and off, and what is unsure."""
    if all(row["status"] == NOT_JUDGED for row in rows):
        return ["No seat or card has a verdict in these games, so none is mended or broken."]
    lines = []
    for status, heading in HEADINGS.items():
        named = [row for row in rows if row["status"] == status and _has_clause(row)]
        if named or status in ALWAYS_SAID:
            lines.append(f"{heading}: {_clauses(named, rows) or 'nothing that is sure'}.")
    lines += _unsure(rows)
    others = [row for row in rows if not _has_clause(row)]
    if fair := [row for row in others if row["status"] == FAIR]:
        lines.append(f"Surely fair now, and not known to have been off: {_count(fair, rows)}.")
    if moved := [row for row in others if row["moved"] and not row["inconclusive"]]:
        lines.append(f"Surely moved, but not surely off: {_clauses(moved, rows)}.")
    if unjudged := [row for row in others if row["status"] == NOT_JUDGED]:
        lines.append(f"Without a verdict: {_count(unjudged, rows)}.")
    return [*lines, _describe_unit(rows, diff.threshold)]


def _has_clause(row: Row) -> bool:
    return (row["status"], row["reason"]) in CLAUSES


def _unsure(rows: Sequence[Row]) -> list[str]:
    unsure = [row for row in rows if row["status"] == UNSURE]
    if not unsure:
        return []
    named = [row for row in unsure if _has_clause(row)]
    unlike = [row for row in unsure if row["reason"] == "measures differ"]
    rest = [row for row in unsure if row["reason"] in (None, "added")]
    parts = [_clauses(named, rows)] if named else []
    if rest:
        parts.append(f"{_count(rest, rows)} may be fair or off")
    if unlike:
        parts.append(f"the runs judge {_count(unlike, rows)} by different measures")
    text = f"Cannot be told yet: {'; '.join(parts)}."
    if any(row["inconclusive"] for row in unsure):
        return [f"{text} More games may not help where {MOSTLY_UNDECIDED}, or decided by skill."]
    return [f"{text} More games would tell more." if named or rest else text]


def _has_several_settings(noun: str, rows: Sequence[Row]) -> bool:
    return len({row["setting"] for row in rows if row["noun"] == noun}) > 1


def _count(some: Sequence[Row], rows: Sequence[Row]) -> str:
    """Count the seats and the cards among `some` of all the `rows`."""
    nouns = Counter(noun for noun, _ in {(row["noun"], row["name"]) for row in some})
    text = join_names([counted(nouns[noun], noun) for noun in ("seat", "card") if nouns[noun]])
    several = any(_has_several_settings(noun, rows) for noun in nouns)
    return f"{text} (in at least one setting)" if several else text


def _clauses(some: Sequence[Row], rows: Sequence[Row]) -> str:
    clauses = []
    for row in some[:MOST_NAMED]:
        clause = CLAUSES.get((row["status"], row["reason"]), "").format(
            before=row["verdict_before"], after=row["verdict_after"]
        )
        where = f"({row['setting']})" if _has_several_settings(row["noun"], rows) else ""
        clauses.append(" ".join(filter(None, [row["name"], where, clause, _figures(row)])))
    if len(some) > MOST_NAMED:
        clauses.append(f"and {len(some) - MOST_NAMED} more")
    return "; ".join(clauses)


def _figures(row: Row) -> str:
    """Give the excess before and after, the last with the longer side of its interval."""
    unit = unit_of(row)
    sides = [f"excess_{side}" for side in ("before", "after") if row[f"excess_{side}"] is not None]
    if row["reason"] == "measures differ":
        sides = sides[-1:]
    if not sides:
        return ""
    text, last = " to ".join(unit.signed(row[side]) for side in sides), sides[-1]
    if row[f"{last}_low"] is None:
        return f"({text})"
    margin = max(row[last] - row[f"{last}_low"], row[f"{last}_high"] - row[last])
    return f"({text} ±{unit.plain(margin)})"


def _describe_unit(rows: Sequence[Row], threshold: float) -> str:
    units = [unit_of(row) for row in rows]
    more_players = " With more than two sides, a card's limit is the wins that are as many points."
    limits = sorted({unit.scale * threshold for unit in units})
    limit = " to ".join(dict.fromkeys(f"{each:.3g}" for each in (limits[0], limits[-1])))
    return (
        f"The figures are {units[0].name} beyond a seat's fair share or a card's price, and off "
        f"means surely more than {limit} either way."
    ) + (more_players if any(row["players"] > 2 for row in rows) else "")
