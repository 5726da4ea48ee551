"""What `calibrate` found, in words."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import cycle, groupby
from pathlib import Path
from typing import Any

from simkit.answers.result import Result, Section, Written
from simkit.engine.rule_set import AUTOMATA, Row
from simkit.figures.overview import caveats
from simkit.figures.words import describe_undecided, join_names, percent
from simkit.names import counted
from simkit.plan.sheet_sources import changed_columns
from simkit.rules.cells import Change
from simkit.rules.edits import Edits
from simkit.studies.calibrate.search import CalibratedLevel, Calibration, sheet_to_calibrate
from simkit.studies.edited_files.wording import NOTHING_WRITTEN
from simkit.studies.edited_files.writing import write_edited


def calibration_figures(result: Calibration) -> dict[str, Any]:
    """Return the `result` of a calibration as `calibrate --json` prints it."""
    return {
        "target": result.target,
        "level": result.level,
        **result.after,
        "on_target": result.on_target,
        "cut_short": result.cut_short,
        "before": result.before["win_share"],
        "changes": [asdict(change) for change in result.changes],
        "levels": [_level_figures(level) for level in result.levels],
        "ranges": result.ranges,
    }


def _level_figures(level: CalibratedLevel) -> dict[str, Any]:
    return {
        "target": level.target,
        "level": level.level,
        **level.after,
        "on_target": level.on_target,
        "out_of_reach": level.out_of_reach,
        "changes": [asdict(change) for change in level.changes],
    }


def calibration_lines(result: Calibration) -> list[str]:
    """Say which cards the `result` of a calibration changes, and how near its targets it comes."""
    if len(result.levels) == 1:
        lines = _level_lines(result, result.levels[0])
        if result.changes:
            lines[-1] += f" Before, it won {percent(result.before['win_share'])}."
    else:
        lines = _ladder_lines(result)
    if not all(level.on_target or level.after["inconclusive"] for level in result.levels):
        lines.append(_describe_limits(result))
    return lines


def _ladder_lines(result: Calibration) -> list[str]:
    lines = []
    easier = None
    for level in result.levels:
        lines += [f"Level {level.level}", *filter(None, _level_lines(result, level))]
        if easier and easier.changes == level.changes:
            lines.append(f"It has the same cards as {easier.level}.")
        lines.append("")
        easier = level
    [party] = result.plan.parties
    return [
        *lines,
        f"Each level is a copy of {party.level}, against which {_who(result)} wins "
        f"{percent(result.before['win_share'])}. No card is easier than in the level before it.",
    ]


def _who(result: Calibration) -> str:
    [bot] = result.plan.bots
    [party] = result.plan.parties
    is_table = result.plan.outcome(*party).cooperative and party.players > 1
    return f"a table of {bot}" if is_table else bot


def _level_lines(result: Calibration, level: CalibratedLevel) -> list[str]:
    after = level.after
    wins = (
        f"{_who(result)} wins {percent(after['win_share'])} (95% interval {100 * after['low']:.1f} "
        f"to {100 * after['high']:.1f}; run {after['run_id']}), for a target of "
        f"{100 * level.target:g}%."
    )
    if after["inconclusive"]:
        what = "automata" if level.level else "game"
        wins += f" But {describe_undecided(after)}, so that cannot tell how hard the {what} is."
    elif level.out_of_reach:
        wins += " That target is out of reach within the values allowed."
    elif not level.on_target:
        wins += " That misses it. More --games or --check-games may come nearer, if any deck can."
    edits = changes_by_row(level.changes)
    if not edits:
        return [
            f"{'Nothing to change' if level.on_target else 'No change was shown to help'}: {wins}"
        ]
    return [
        *(f"{card}: {text}" for card, text in edits.items()),
        "",
        f"With {counted(len(edits), 'card')} changed, on fresh deals, {wins}",
    ]


def _describe_limits(result: Calibration) -> str:
    """Say what limited the search, and how to get past that."""
    levers = result.plan.game_class.levers[sheet_to_calibrate(result.plan)]
    wider = {
        lever.column: (lever.least, lever.most)
        for lever in levers
        if result.ranges.get(lever.column) != (lever.least, lever.most)
    }
    if wider:
        limit = "the sheet already uses"
        ways = [f"add --any-value, which allows {_describe_ranges(wider)}"]
    else:
        limit = "the game's `levers` allow"
        ways = []
    if result.locked:
        ways.append("lock fewer cards")
    ways.append("change a rule value with --set")
    return (
        f"calibrate kept to the values that {limit}: {_describe_ranges(result.ranges) or 'none'}. "
        f"To come nearer, {'; or '.join(ways)}."
    )


def _describe_ranges(ranges: dict[str, tuple[int, int]]) -> str:
    words = [
        f"{column} only {least}" if least == most else f"{column} {least} to {most}"
        for column, (least, most) in ranges.items()
    ]
    return join_names(words) if words else ""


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
            calibration_reasons(found, new_rows),
            command="calibrate",
            out=out,
            default_stem="calibrated",
        )

    lines = [*calibration_lines(found), *caveats(found.plan, found.cut_short)]
    return Result(calibration_figures(found), [Section("", lines)], write_files=write_sheet)


def calibration_reasons(result: Calibration, new_rows: Sequence[Row]) -> dict[str, str]:
    """Return sentences on each row that `result` changes, or else on its `new_rows`, by key."""
    [bot], [party], after = result.plan.bots, result.plan.parties, result.after
    wins = (
        f"With all the changes, {bot} wins {percent(after['win_share'])} (95% interval "
        f"{100 * after['low']:.1f} to {100 * after['high']:.1f}), for a target of "
        f"{100 * result.target:g}%. Before, it won {percent(result.before['win_share'])}."
    )
    if not new_rows:
        return {change.row: wins for change in result.changes}
    start = [row for row in result.plan.base.sheets[AUTOMATA] if dict(row)["level"] == party.level]
    reasons = {}
    for old, new in zip(cycle(start), new_rows):
        edits = [
            f"{getattr(old, column)} to {getattr(new, column)} {column}"
            for column in changed_columns(old, new)
            if column != "level"
        ]
        reasons[new.key] = f"The same as {old.key}."
        if edits:
            reasons[new.key] = f"Changed from {old.key}: {', '.join(edits)}."
            if dict(new)["level"] == result.level:
                reasons[new.key] += f" {wins}"
    return reasons


def changes_by_row(changes: Sequence[Change]) -> dict[str, str]:
    """Return `changes` in words such as "3 to 2 points", by the name of the row that they edit."""
    return {
        row: ", ".join(describe_change(each.column, each.old, each.new) for each in row_changes)
        for row, row_changes in groupby(changes, lambda change: change.row)
    }


def describe_change(column: str, old: int | str, new: int | str) -> str:
    """Say that a cell of `column` goes from `old` to `new`.

    >>> describe_change("points", 3, 2), describe_change("cost", "R G", "R G G")
    ('3 to 2 points', "cost 'R G' to 'R G G'")
    """
    return f"{old} to {new} {column}" if isinstance(old, int) else f"{column} '{old}' to '{new}'"
