"""The write-up of `diff`: what changed between two runs, and what is mended or broken."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from simkit.answers.chart_files import write_main_chart
from simkit.answers.charts import Chart, IntervalChart, Legend
from simkit.answers.result import Column, Result, Row, Section, Table
from simkit.figures import columns
from simkit.figures.chart_lines import estimate
from simkit.figures.overview import stand_in_notice
from simkit.figures.units import unit_of
from simkit.figures.words import MOSTLY_UNDECIDED, describe_players, describe_seats
from simkit.names import counted, join_names
from simkit.studies.diff import Diff
from simkit.studies.diff.edits import MOST_NAMED, describe_edits, edit_tables
from simkit.studies.diff.matching import RUNS
from simkit.studies.diff.status import (
    BROKEN,
    FAIR,
    MENDED,
    NOT_JUDGED,
    OFF,
    REMOVED,
    SIGNS,
    STILL_OFF,
    UNSURE,
)
from simkit.topics.changes import write_up_figures

METHOD = (
    "A card's excess is its distance from its price curve, and a seat's is its distance from a "
    "fair share. Either is off if that is surely beyond the threshold, and fair if it is surely "
    "within it. The cards that are named as off or as moved are corrected for their number. Every "
    "other interval stands alone: of twenty figures that stay as they were, expect one to seem to "
    "move."
)
NOTHING_SHARED = (
    "The runs have no games by the same bots at the same party, so what that did cannot be told. "
    "Play the newer version with the older run's bots, players and automata."
)
NO_CHART = "these runs have too little in common for a chart. Leave it out."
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
LEGEND = Legend(above="strong or ahead", below="weak or behind", within="fair", unsure="unsure")
FEWEST_CARDS_SHOWN = 15
MOST_CHARTED = 14


def result(diff: Diff, out: Path | None) -> Result:
    """Return what `diff` found. Its chart goes to `out`, if that is given."""
    plan = diff.after.plan
    title = (
        f"What changed in {plan.declared.title} from run '{diff.before.name}' to run "
        f"'{diff.after.name}'?"
    )
    knows_code = all(each.reason != "code not stored" for each in diff.left_out)
    opening, tables = describe_edits(diff.edits, diff.paired, knows_code), edit_tables(diff.edits)
    if diff.figures.is_empty():
        method = "The edits are read from the runs' stored plans."
        section = Section(title, [*opening, NOTHING_SHARED, *_caveats(diff)], method, tables)
    else:
        (figures,) = write_up_figures(plan, diff.figures, ("Before", "After")).sections
        rows = _subjects(diff)
        statuses = _describe_statuses(rows, diff.threshold)
        section = Section(
            title,
            [*opening, *statuses, "", *figures.findings, "", _pairing(diff), *_caveats(diff)],
            METHOD,
            [*tables, *_tables(rows), *figures.tables],
            [*_charts(rows, diff.threshold), *figures.charts],
        )
    write_files = partial(write_main_chart, section.charts, out, NO_CHART)
    return Result(diff.as_json(), [section], write_files=write_files)


def _pairing(diff: Diff) -> str:
    old, new = diff.before, diff.after
    sizes = f"The runs have {old.games_done:,} and {counted(new.games_done, 'game')}"
    if diff.paired:
        return f"{sizes} and the same seed, so they are compared deal by deal."
    return (
        f"{sizes} and the seeds {old.plan.seed} and {new.plan.seed}, so they share no deal. With "
        "the same seed, smaller changes would show."
    )


def _caveats(diff: Diff) -> list[str]:
    unfinished = [
        f"{RUNS[side].capitalize()} is unfinished, with {run.games_done:,} of its "
        f"{run.games_planned:,} games."
        for side, run in (("before", diff.before), ("after", diff.after))
        if run.games_done < run.games_planned
    ]
    left_out = [each.in_words() for each in diff.left_out]
    return [*unfinished, *left_out, *stand_in_notice(diff.after.plan)]


def _subjects(diff: Diff) -> list[Row]:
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


def _is_notable(row: Row) -> bool:
    """Return whether the card or seat of `row` is or was off, has moved, or was edited."""
    return _has_clause(row) or row["moved"] or row["edited"]


def _importance(row: Row) -> tuple[int, bool, bool, float]:
    key = (row["status"], row["reason"])
    place = list(CLAUSES).index(key) if key in CLAUSES else len(CLAUSES)
    size = max(abs(row[f"excess_{side}"] or 0) for side in ("before", "after"))
    return place, not row["moved"], not row["edited"], -size


def _describe_statuses(rows: Sequence[Row], threshold: float) -> list[str]:
    """Say which of the `_subjects` are mended, broken and off, and what is unsure."""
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
    return [*lines, _describe_unit(rows, threshold)]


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


def _tables(rows: Sequence[Row]) -> list[Table]:
    """Return a table of the seats and one of the cards for each party, from the `_subjects`."""
    groups: dict[tuple[bool, int, str], list[Row]] = {}
    for row in rows:
        if row["excess_before"] is not None or row["excess_after"] is not None:
            key = (row["noun"] == "card", row["players"], row["setting"])
            groups.setdefault(key, []).append(row)
    return [_table(groups[key]) for key in sorted(groups)]


def _table(rows: Sequence[Row]) -> Table:
    noun, unit = rows[0]["noun"], unit_of(rows[0])
    shown = rows[: max(FEWEST_CARDS_SHOWN, sum(map(_is_notable, rows)))]
    which = f"The {noun}s"
    if noun == "seat":
        shown = sorted(rows, key=lambda row: row["seat"])
    elif len(shown) < len(rows):
        which = f"The {len(shown)} most notable of {len(rows)} cards"
    table_columns = (
        columns.text(noun.capitalize(), "name"),
        columns.give_or_take("Excess before", "excess_before", unit.spec, unit.scale),
        columns.give_or_take("Excess after", "excess_after", unit.spec, unit.scale),
        columns.give_or_take("Change", "excess_change", unit.spec, unit.scale),
        Column("Moved", lambda row: "yes" if row["moved"] else "-", is_text=True),
        columns.text("Before", "verdict_before"),
        columns.text("After", "verdict_after"),
        columns.text("Status", "status"),
    )
    return Table(table_columns, shown, f"{which}, in {unit.name}, with {rows[0]['setting']}")


def _charts(rows: Sequence[Row], threshold: float) -> list[Chart]:
    """Return a chart of the seats and notable cards among the `_subjects`, if there are any."""
    charted = [row for row in rows if _is_notable(row) or row["noun"] == "seat"]
    charted = [row for row in charted if _sides(row)]
    if not charted:
        return []
    shown = charted[:MOST_CHARTED]
    several = any(_has_several_settings(row["noun"], shown) for row in shown)
    estimates = [
        estimate(
            side,
            row,
            f"excess_{side}",
            _category(row[f"verdict_{side}"]),
            f"{row['name']}: {row['status']}" + (f" ({row['setting']})" if several else ""),
            scale=unit_of(row).scale,
        )
        for row in shown
        for side in _sides(row)
    ]
    counts = Counter(row["status"] for row in rows)
    title = ", ".join(f"{counts[status]} {status}" for status in (MENDED, BROKEN, STILL_OFF))
    if counts[OFF]:
        title += f", {counts[OFF]} off now and perhaps before"
    if len(shown) < len(charted):
        title += f"; the {len(shown)} most notable are shown"
    unit = unit_of(shown[0])
    # Each party that plays for score, or with more players, has a threshold of its own.
    has_one_threshold = all(unit_of(row) == unit and row["players"] <= 2 for row in shown)
    tolerance = float(f"{unit.scale * threshold:.3g}") if has_one_threshold else 0.0
    x_label = f"Excess, in {unit.name} beyond what is fair, with 95% interval"
    return [IntervalChart(title, x_label, "Seat or card", "in line", LEGEND, estimates, tolerance)]


def _sides(row: Row) -> list[str]:
    return [side for side in ("before", "after") if row[f"excess_{side}_low"] is not None]


def _category(verdict: str | None) -> str:
    if verdict in SIGNS:
        return LEGEND.above if SIGNS[verdict] > 0 else LEGEND.below
    return LEGEND.within if verdict == FAIR else LEGEND.unsure
