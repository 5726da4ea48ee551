"""What a sweep found, in words, tables and a chart."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from simkit.answers.chart_files import write_chart
from simkit.answers.charts import Estimate, IntervalChart, Legend
from simkit.answers.result import UNKNOWN, Column, Result, Row, Section, Table, Written
from simkit.engine.party import Party
from simkit.figures import columns
from simkit.figures.estimates import side_of_fair
from simkit.figures.overview import caveats
from simkit.figures.words import MOSTLY_UNDECIDED, describe_undecided, who_wins
from simkit.files.output_paths import free_path
from simkit.names import counted
from simkit.plan.model import BASE
from simkit.studies.sweep.against_wording import in_grid_order, rival_findings
from simkit.studies.sweep.aims import Aim
from simkit.studies.sweep.search import Sweep
from simkit.topics.against import EVEN, share_chart, share_table

LEGEND = Legend(above="above", below="below", unsure="may be on target")
MOST_CHARTED = 40
AS_IT_IS = "as it is"
VERDICTS = {
    "better": "On fresh deals, the winner is surely better than the present rules.",
    "unsure": "On fresh deals, the winner is not shown to be any better than the present rules.",
    "worse": "On fresh deals, the present rules are surely better than the winner: keep them.",
    "unchanged": "None of these values is shown to be better than the present rules.",
    "inconclusive": "So the winner cannot be measured against the present rules.",
}
# For each aim: its name, and the unit of its figure.
AIMS = {
    "seats": ("the fairest seats", "Wins in 100 of the seat furthest from fair"),
    "cards": ("cards in line", "Excess in wins in 100 of the card furthest out of line"),
    "automata": ("{:g} wins in 100 against the automata", "The bot's wins in 100"),
    "against": ("{:g} wins in 100 against the rival", "The bot's wins in 100 against its rival"),
    "difficulty": ("{:g} wins in 100 against the game", "The table's wins in 100"),
    "score": ("a mean score of {:g}", "The mean score"),
    "turns": ("a length of {:g} turns", "Turns"),
    "winning_score": ("a winning score of {:g}", "The winning score"),
    "margin": ("a margin of {:g}", "The winner's margin"),
}


# The units that differ where the goal is the score.
SCORE_UNITS = {
    "seats": "Mean score of the seat furthest from fair",
    "cards": "Excess in points of the card furthest out of line",
}


def sweep_figures(result: Sweep) -> dict[str, Any]:
    """Return the `result` of a sweep as `sweep --json` prints it."""
    return {
        "run_id": result.run_id,
        "check_run_id": result.check_run_id,
        "ranking": result.ranking.to_dicts(),
        "winners": result.winners.to_dicts(),
        "verdicts": result.verdicts.to_dicts(),
        "against": result.against.to_dicts(),
        "crossings": result.crossings.to_dicts(),
        "cut_short": result.cut_short,
    }


def sweep_section(result: Sweep) -> Section:
    """Write up the `result` of a sweep: each party's ranking, its winner, and a chart."""
    rankings = [
        [_scaled(row, result) for row in group.to_dicts()]
        for group in result.ranking.partition_by("players", "level")
    ]
    checks = {
        (row["players"], row["level"], row["variant"]): _scaled(row, result)
        for row in result.winners.to_dicts()
    }
    verdicts = {
        (row["players"], row["level"]): row["verdict"] for row in result.verdicts.to_dicts()
    }
    keys = list(next(iter(result.cells.values())))
    table_columns = _columns(keys, result.aim)
    _, unit = AIMS[result.aim.kind]
    if result.aim.for_score:
        unit = SCORE_UNITS.get(result.aim.kind, unit)
    charted = [row for rows in rankings for row in _cells_to_chart(rows, result)]
    section = Section(
        f"Which comes nearest to {_describe_aim(result.aim)}?",
        [_finding(rows, checks, verdicts, result.aim) for rows in rankings],
        f"The grid is run {result.run_id}. The best of many is partly the luckiest, so the figures "
        f"in the sentences are from fresh deals, run {result.check_run_id}.",
        [Table(table_columns, rows, f"With {_party(rows[0])}. {unit}:") for rows in rankings],
        [_chart(charted, rankings, keys, unit)] if charted else [],
    )
    return _with_rival(section, result, charted) if result.plan.against else section


def _with_rival(section: Section, result: Sweep, charted: Sequence[Row]) -> Section:
    """Add who is ahead in each cell. If the aim is an even match, the chart shows that too."""
    section = replace(section, findings=[*rival_findings(result), *section.findings])
    if result.aim.kind != "against":
        parties = result.against.partition_by("players", "level")
        tables = [share_table(in_grid_order(party.to_dicts(), result)) for party in parties]
        return replace(section, tables=[*section.tables, *tables])
    if result.aim.target != EVEN or not charted:
        return section
    shares = {(_party(row), row["variant"]): row for row in result.against.to_dicts()}
    lines = [(_cell_values(row), shares[_party(row), row["variant"]]) for row in charted]
    keys = ", ".join(next(iter(result.cells.values())))
    chart = share_chart(lines, "Values")
    return replace(section, charts=[replace(chart, title=f"Depending on {keys}, {chart.title}")])


def _columns(keys: list[str], aim: Aim) -> list[Column]:
    table_columns = [columns.number("Rank", "rank")]
    table_columns += [_value_column(key) for key in keys]
    table_columns.append(
        Column("", lambda row: AS_IT_IS if row["variant"] == BASE else "", is_text=True)
    )
    if aim.kind in ("seats", "cards"):
        table_columns.append(columns.text("Furthest", "figure"))
    spec = _number_format(aim)
    table_columns += [
        columns.number("Figure", "value", spec),
        columns.interval("low", "high", spec),
        columns.number("Target", "target", spec),
        columns.number("Off by", "miss", spec),
        Column(
            "Note",
            lambda row: describe_undecided(row) if row["inconclusive"] else UNKNOWN,
            is_text=True,
        ),
    ]
    return table_columns


def _number_format(aim: Aim) -> str:
    return "z.2f" if aim.for_score else ".1f"


def _describe_aim(aim: Aim) -> str:
    name, _ = AIMS[aim.kind]
    return name.format(aim.target * (100 if aim.is_share else 1))


def _party(row: Row) -> str:
    return str(Party(row["players"], row["level"]))


def _value_column(key: str) -> Column:
    return Column(key, lambda row: row["cell"].get(key, ""), is_text=True)


def _scaled(row: Row, result: Sweep) -> Row:
    keys = ("value", "low", "high", "target", "miss") if result.aim.is_share else ()
    scaled = {key: 100 * row[key] for key in keys if row[key] is not None}
    return {**row, **scaled, "cell": result.cells.get(row["variant"], {})}


def _cell_name(row: Row) -> str:
    return f"the game {AS_IT_IS}" if row["variant"] == BASE else row["variant"]


def _cell_values(row: Row) -> str:
    values = ", ".join(row["cell"].values())
    return values if row["variant"] != BASE else f"{values} {AS_IT_IS}".strip()


def _describe_figure(row: Row, aim: Aim) -> str:
    if row["inconclusive"]:
        return describe_undecided(row)
    if row["low"] is None:
        return "too few games to tell"
    spec = _number_format(aim)
    number = format(row["value"], spec)
    result, excess = f"winning {number} games in 100", f"{number} wins in 100"
    if aim.for_score:
        result, excess = f"scoring {number} points a game", f"{number} points"
    text = {
        "seats": f"{row['figure']} is furthest from fair, {result}",
        "cards": f"{row['figure']} is furthest out of line, by {excess}",
        "difficulty": f"{who_wins(row['players'])} wins {number} games in 100",
        "automata": f"the bot wins {number} games in 100",
        "against": f"the bot wins {number} games in 100",
    }.get(aim.kind, f"it is {number}")
    return f"{text} ({row['low']:{spec}} to {row['high']:{spec}})"


def _finding(
    rows: Sequence[Row], checks: Mapping[Any, Row], verdicts: Mapping[Any, str], aim: Aim
) -> str:
    best, *others = rows
    if best["inconclusive"]:
        return f"With {_party(best)}, no cell can be judged: in each, {MOSTLY_UNDECIDED}."
    if best["low"] is None:
        return f"With {_party(best)}, there are too few games to tell."
    if others and all((row["value"], row["low"]) == (best["value"], best["low"]) for row in others):
        return (
            f"With {_party(best)}, every cell came out alike: do these values bear on it? "
            f"{VERDICTS['unchanged']}"
        )
    fresh, base = (checks[best["players"], best["level"], name] for name in (best["variant"], BASE))
    text = (
        f"With {_party(best)}, the nearest is {_cell_name(best)}: {_describe_figure(fresh, aim)}."
    )
    if aim.kind == "turns" and 2 * fresh["capped"] > fresh["games"]:
        text += " Most of those games are cut off by the cap on rounds."
    if best["variant"] != BASE:
        text += f" In the game {AS_IT_IS}, {_describe_figure(base, aim)}."
    verdict = verdicts[best["players"], best["level"]]
    if verdict != "inconclusive" or best["variant"] != BASE:
        text += f" {VERDICTS[verdict]}"
    return " ".join([text, *_describe_runners_up(others)])


def _describe_runners_up(others: Sequence[Row]) -> list[str]:
    """Name the cells that may be as near as the winner, and count those that cannot be judged."""
    sentences = []
    judged = [row for row in others if not row["inconclusive"]]
    # The present rules have their own verdict, from the fresh deals.
    close = [
        _cell_name(row) for row in judged if not row["surely_further"] and row["variant"] != BASE
    ]
    if len(close) > 3:
        sentences.append(f"{len(close)} others may be as near: more --games would tell.")
    elif close:
        sentences.append(f"The winner is not surely nearer than {'; or '.join(close)}.")
    if unjudged := len(others) - len(judged):
        sentences.append(f"Ranked last, as {MOSTLY_UNDECIDED}: {counted(unjudged, 'cell')}.")
    return sentences


def _cells_to_chart(rows: Sequence[Row], result: Sweep) -> list[Row]:
    """Return the best cells that have an interval, in the order of the grid."""
    judged = [row for row in rows[:MOST_CHARTED] if not row["inconclusive"]]
    known = [row for row in judged if row["low"] is not None]
    return in_grid_order(known, result)


def _chart(
    rows: Sequence[Row], rankings: Sequence[Sequence[Row]], keys: list[str], unit: str
) -> IntervalChart:
    estimates = [
        Estimate(
            f"{_cell_values(row)} (nearest)" if row["rank"] == 1 else _cell_values(row),
            row["value"],
            row["low"],
            row["high"],
            row["target"],
            _side_of_target(row),
            _party(row),
        )
        for row in rows
    ]
    best = dict.fromkeys(
        _cell_values(ranking[0]) for ranking in rankings if not ranking[0]["inconclusive"]
    )
    title = f"For {', '.join(keys)}, nearest to the aim: {'; '.join(best)}"
    return IntervalChart(title, f"{unit}, with 95% interval", "Values", "aim", LEGEND, estimates)


def _side_of_target(row: Row) -> str:
    return side_of_fair({**row, "fair": row["target"]}, LEGEND)


def result(found: Sweep, out: Path | None) -> Result:
    """Return what `sweep` has `found`. Its chart goes to `out`, or to a default name."""
    section = sweep_section(found)

    def write_files() -> Written:
        if not section.charts:
            return Written(figures={"chart": None})
        path = out or free_path("sweep.png")
        write_chart(section.charts[0], path)
        return Written([f"Wrote {path}."], {"chart": path})

    sections = [section, Section("", caveats(found.plan, found.cut_short))]
    return Result(sweep_figures(found), sections, write_files=write_files)
