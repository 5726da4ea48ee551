"""What `calibrate` found, in words."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import groupby, product
from pathlib import Path
from typing import Any

from simkit.answers.result import Result, Section, Written
from simkit.engine.rule_set import AUTOMATA, Row
from simkit.figures.overview import caveats
from simkit.figures.words import describe_undecided, percent
from simkit.names import counted, join_names
from simkit.rules.cells import Change
from simkit.rules.edits import Edits
from simkit.studies.calibrate import CalibratedLevel, Calibration, sheet_to_calibrate
from simkit.studies.edited_files import NOTHING_WRITTEN, write_edited


def result(found: Calibration, given: Edits, out: Path | None) -> Result:
    """Return what `calibrate` has `found` with the `given` edits. Its sheet goes to `out`."""

    def write_sheet() -> Written:
        if not found.changes:
            return NOTHING_WRITTEN
        sheet = sheet_to_calibrate(found.plan)
        new_rows = found.sheet[len(found.plan.base.sheets[sheet]) :]
        return write_edited(
            found.plan,
            given,
            sheet,
            [] if new_rows else found.changes,  # the level that a new one starts from is kept
            new_rows,
            _reasons(found, new_rows),
            command="calibrate",
            out=out,
            default_stem="calibrated",
        )

    if len(found.levels) == 1:
        lines = _describe_level(found, found.levels[0])
        if found.changes:
            lines[-1] += f" {_describe_before(found)}"
    else:
        lines = _describe_ladder(found)
    if not all(level.on_target or level.after["inconclusive"] for level in found.levels):
        lines.append(_describe_limits(found))
    lines += caveats(found.plan, found.cut_short)
    figures = _figures(found) | {
        "cut_short": found.cut_short,
        "before": found.before["win_share"],
        "levels": [_figures(each) | {"out_of_reach": each.out_of_reach} for each in found.levels],
        "ranges": found.ranges,
    }
    return Result(figures, [Section("", lines)], write_files=write_sheet)


def _figures(level: Calibration | CalibratedLevel) -> dict[str, Any]:
    return {
        "target": level.target,
        "level": level.level,
        **level.after,
        "on_target": level.on_target,
        "changes": [asdict(change) for change in level.changes],
    }


def _describe_ladder(found: Calibration) -> list[str]:
    lines = []
    easier = None
    for level in found.levels:
        lines += [f"Level {level.level}", *filter(None, _describe_level(found, level))]
        if easier and easier.changes == level.changes:
            lines.append(f"It has the same cards as {easier.level}.")
        lines.append("")
        easier = level
    [party] = found.plan.parties
    return [
        *lines,
        f"Each level is a copy of {party.level}, against which {_who(found)} wins "
        f"{percent(found.before['win_share'])}. No card is easier than in the level before it.",
    ]


def _who(found: Calibration) -> str:
    [bot], [party] = found.plan.bots, found.plan.parties
    is_table = found.plan.outcome(*party).cooperative and party.players > 1
    return f"a table of {bot}" if is_table else bot


def _describe_wins(found: Calibration, level: CalibratedLevel, source: str = "") -> str:
    after = level.after
    return (
        f"{_who(found)} wins {percent(after['win_share'])} (95% interval {100 * after['low']:.1f} "
        f"to {100 * after['high']:.1f}{source}), for a target of {100 * level.target:g}%."
    )


def _describe_before(found: Calibration) -> str:
    return f"Before, it won {percent(found.before['win_share'])}."


def _describe_changes(changes: Iterable[Change]) -> str:
    return ", ".join(f"{each.old} to {each.new} {each.column}" for each in changes)


def _describe_level(found: Calibration, level: CalibratedLevel) -> list[str]:
    after = level.after
    wins = _describe_wins(found, level, f"; run {after['run_id']}")
    if after["inconclusive"]:
        what = "automata" if level.level else "game"
        wins += f" But {describe_undecided(after)}, so that cannot tell how hard the {what} is."
    elif level.out_of_reach:
        wins += " That target is out of reach within the values allowed."
    elif not level.on_target:
        wins += " That misses it. More --games or --check-games may come nearer, if any deck can."
    by_row = groupby(level.changes, lambda change: change.row)
    edits = [f"{row}: {_describe_changes(changes)}" for row, changes in by_row]
    if not edits:
        return [
            f"{'Nothing to change' if level.on_target else 'No change was shown to help'}: {wins}"
        ]
    return [*edits, "", f"With {counted(len(edits), 'card')} changed, on fresh deals, {wins}"]


def _describe_limits(found: Calibration) -> str:
    """Say what limited the search, and how to get past that."""
    levers = found.plan.game_class.levers[sheet_to_calibrate(found.plan)]
    wider = {
        lever.column: (lever.least, lever.most)
        for lever in levers
        if found.ranges.get(lever.column) != (lever.least, lever.most)
    }
    if wider:
        limit = "the sheet already uses"
        ways = [f"add --any-value, which allows {_describe_ranges(wider)}"]
    else:
        limit = "the game's `levers` allow"
        ways = []
    if found.locked:
        ways.append("lock fewer cards")
    ways.append("change a rule value with --set")
    return (
        f"calibrate kept to the values that {limit}: {_describe_ranges(found.ranges) or 'none'}. "
        f"To come nearer, {'; or '.join(ways)}."
    )


def _describe_ranges(ranges: dict[str, tuple[int, int]]) -> str:
    words = [
        f"{column} only {least}" if least == most else f"{column} {least} to {most}"
        for column, (least, most) in ranges.items()
    ]
    return join_names(words)


def _reasons(found: Calibration, new_rows: Sequence[Row]) -> dict[str, str]:
    """Return sentences on each row that `found` changes, or else on its `new_rows`, by key."""
    first = found.levels[0]
    wins = f"With all the changes, {_describe_wins(found, first)} {_describe_before(found)}"
    if not new_rows:
        return {change.row: wins for change in found.changes}
    [party] = found.plan.parties
    start = [row for row in found.plan.base.sheets[AUTOMATA] if dict(row)["level"] == party.level]
    reasons = {}
    for (level, old), new in zip(product(found.levels, start), new_rows, strict=True):
        edits = _describe_changes(each for each in level.changes if each.row == old.key)
        reasons[new.key] = f"The same as {old.key}."
        if edits:
            reasons[new.key] = f"Changed from {old.key}: {edits}."
            reasons[new.key] += f" {wins}" if level is first else ""
    return reasons
