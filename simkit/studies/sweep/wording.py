"""What a sweep found, in words, tables and a chart."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import polars as pl

from simkit.answers.chart_files import write_chart
from simkit.answers.charts import Chart, IntervalChart, Legend
from simkit.answers.result import UNKNOWN, Column, Result, Row, Section, Table, Written
from simkit.figures import columns
from simkit.figures.chart_lines import estimate, side_of_fair
from simkit.figures.outcomes import PARTY
from simkit.figures.overview import caveats
from simkit.figures.words import MOSTLY_UNDECIDED, describe_undecided, who_wins
from simkit.files.writing import free_path
from simkit.names import counted, join_names
from simkit.plan.model import BASE
from simkit.studies.sweep import Sweep
from simkit.studies.sweep.aims import NO_TARGET, Aim
from simkit.topics.against import EVEN, party_of, share_chart, share_table

LEGEND = Legend(above="above", below="below", unsure="may be on target")
MOST_CHARTED, MOST_NAMED = 40, 6
AS_IT_IS = "as it is"
JSON_KEYS = (
    *("run_id", "check_run_id", "ranking", "winners"),
    *("verdicts", "against", "crossings", "cut_short"),
)
VERDICTS = {
    "better": "On fresh deals, the winner is surely better than the present rules.",
    "unsure": "On fresh deals, the winner is not shown to be any better than the present rules.",
    "worse": "On fresh deals, the present rules are surely better than the winner: keep them.",
    "unchanged": "None of these values is shown to be better than the present rules.",
    "inconclusive": "So the winner cannot be measured against the present rules.",
}


class AimWords(NamedTuple):
    """What is said of one kind of aim.

    Attributes:
        name: What is aimed at, with a place for the target.
        unit: What its figure measures.
        finding: A clause with a place for the figure's `number`.
    """

    name: str
    unit: str
    finding: str = "it is {number}"


BOT_WINS = "the bot wins {number} games in 100"
AIMS = {
    "seats": AimWords(
        "the fairest seats",
        "Wins in 100 of the seat furthest from fair",
        "{figure} is furthest from fair, winning {number} games in 100",
    ),
    "sides": AimWords(
        "even sides",
        "Wins in 100 of the side furthest from even",
        "{figure} is furthest from even, winning {number} games in 100",
    ),
    "cards": AimWords(
        "cards in line",
        "Excess in wins in 100 of the card furthest out of line",
        "{figure} is furthest out of line, by {number} wins in 100",
    ),
    "automata": AimWords(
        "{:g} wins in 100 against the automata", "The bot's wins in 100", BOT_WINS
    ),
    "against": AimWords(
        "{:g} wins in 100 against the rival", "The bot's wins in 100 against its rival", BOT_WINS
    ),
    "difficulty": AimWords(
        "{:g} wins in 100 against the game",
        "The table's wins in 100",
        "{who} wins {number} games in 100",
    ),
    "score": AimWords("a mean score of {:g}", "The mean score"),
    "turns": AimWords("a length of {:g} turns", "Turns"),
    "winning_score": AimWords("a winning score of {:g}", "The winning score"),
    "margin": AimWords("a margin of {:g}", "The winner's margin"),
}
AIMS_FOR_SCORE = AIMS | {
    "seats": AIMS["seats"]._replace(
        unit="Mean score of the seat furthest from fair",
        finding="{figure} is furthest from fair, scoring {number} points a game",
    ),
    "sides": AIMS["sides"]._replace(
        unit="Mean score of the side furthest from even",
        finding="{figure} is furthest from even, scoring {number} points a game",
    ),
    "cards": AIMS["cards"]._replace(
        unit="Excess in points of the card furthest out of line",
        finding="{figure} is furthest out of line, by {number} points",
    ),
}


def result(sweep: Sweep, out: Path | None) -> Result:
    """Return what `sweep` found. Its chart goes to `out`, or to a default name."""
    aim, words = sweep.aim, _words_for(sweep.aim)
    rankings = [_scaled(party, sweep) for party in sweep.ranking.partition_by(PARTY)]
    findings = [_finding(rows, sweep) for rows in rankings]
    tables = [
        Table(_columns(sweep), rows, f"With {party_of(rows[0])}. {words.unit}:")
        for rows in rankings
    ]
    if sweep.plan.against:
        shares = [
            _in_grid_order(each.to_dicts(), sweep) for each in sweep.against.partition_by(PARTY)
        ]
        findings = [_who_is_ahead(rows, sweep) for rows in shares] + findings
        if aim.kind != "against":
            tables += map(share_table, shares)
    if aim.kind == "sides":
        findings.append(
            "Sides can be even against the field, and still lopsided against each other: "
            f"`simkit show matchups {sweep.check_run_id}` says whether they are."
        )
    charts = _charts(rankings, sweep)

    def write_files() -> Written:
        if not charts:
            return Written(figures={"chart": None})
        path = out or free_path("sweep.png")
        write_chart(charts[0], path)
        return Written([f"Wrote {path}."], {"chart": path})

    target = aim.target * (100 if aim.is_share else 1)
    title = f"Which comes nearest to {words.name.format(target)}?"
    method = (
        f"The grid is run {sweep.run_id}. The best of many is partly the luckiest, so the figures "
        f"in the sentences are from fresh deals, run {sweep.check_run_id}."
    )
    sections = [
        Section(title, findings, method, tables, charts),
        Section("", caveats(sweep.plan, sweep.cut_short)),
    ]
    return Result(
        {key: getattr(sweep, key) for key in JSON_KEYS}, sections, write_files=write_files
    )


def _words_for(aim: Aim) -> AimWords:
    return (AIMS_FOR_SCORE if aim.for_score else AIMS)[aim.kind]


def _keys(sweep: Sweep) -> list[str]:
    return list(next(iter(sweep.cells.values())))


def _at_party(frame: pl.DataFrame, row: Row) -> pl.DataFrame:
    return frame.filter(pl.col(key).eq_missing(row[key]) for key in PARTY)


def _columns(sweep: Sweep) -> list[Column]:
    spec = _number_format(sweep.aim)
    return [
        columns.number("Rank", "rank"),
        *map(_value_column, _keys(sweep)),
        Column("", lambda row: AS_IT_IS if row["variant"] == BASE else "", is_text=True),
        *([columns.text("Furthest", "figure")] if sweep.aim.kind in NO_TARGET else []),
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


def _number_format(aim: Aim) -> str:
    return "z.2f" if aim.for_score else ".1f"


def _value_column(key: str) -> Column:
    return Column(key, lambda row: row["cell"].get(key, ""), is_text=True)


def _scaled(ranking: pl.DataFrame, sweep: Sweep) -> list[Row]:
    """Return the rows of `ranking` with shares as wins in 100, and with each one's `cell`."""
    if sweep.aim.is_share:
        ranking = ranking.with_columns(pl.col("value", "low", "high", "target", "miss") * 100)
    return [row | {"cell": sweep.cells.get(row["variant"], {})} for row in ranking.to_dicts()]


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
    number, who = format(row["value"], spec), who_wins(row["players"])
    text = _words_for(aim).finding.format(number=number, figure=row["figure"], who=who)
    return f"{text} ({row['low']:{spec}} to {row['high']:{spec}})"


def _finding(rows: Sequence[Row], sweep: Sweep) -> str:
    best, *others = rows
    aim, start = sweep.aim, f"With {party_of(best)}"
    if best["inconclusive"]:
        return f"{start}, no cell can be judged: in each, {MOSTLY_UNDECIDED}."
    if best["low"] is None:
        return f"{start}, there are too few games to tell."
    if others and all((row["value"], row["low"]) == (best["value"], best["low"]) for row in others):
        return (
            f"{start}, every cell came out alike: do these values bear on it? "
            f"{VERDICTS['unchanged']}"
        )
    checks = {row["variant"]: row for row in _scaled(_at_party(sweep.winners, best), sweep)}
    fresh, base = checks[best["variant"]], checks[BASE]
    text = f"{start}, the nearest is {_cell_name(best)}: {_describe_figure(fresh, aim)}."
    if aim.kind == "turns" and 2 * fresh["capped"] > fresh["games"]:
        text += " Most of those games are cut off by the cap on rounds."
    if best["variant"] != BASE:
        text += f" In the game {AS_IT_IS}, {_describe_figure(base, aim)}."
    verdict = _at_party(sweep.verdicts, best)["verdict"].item()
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


def _charts(rankings: Sequence[Sequence[Row]], sweep: Sweep) -> list[Chart]:
    """Chart each party's best cells that have an interval, if there are any."""
    charted = [
        row
        for rows in rankings
        for row in _in_grid_order(rows[:MOST_CHARTED], sweep)
        if not row["inconclusive"] and row["low"] is not None
    ]
    if not charted:
        return []
    keys = ", ".join(_keys(sweep))
    if sweep.aim.kind == "against" and sweep.aim.target == EVEN:
        shares = {(party_of(row), row["variant"]): row for row in sweep.against.to_dicts()}
        lines = [(_cell_values(row), shares[party_of(row), row["variant"]]) for row in charted]
        chart = share_chart(lines, "Values")
        return [replace(chart, title=f"Depending on {keys}, {chart.title}")]
    estimates = [
        estimate(
            _cell_values(row) + (" (nearest)" if row["rank"] == 1 else ""),
            row,
            "value",
            side_of_fair({**row, "fair": row["target"]}, LEGEND),
            party_of(row),
            reference=row["target"],
        )
        for row in charted
    ]
    best = dict.fromkeys(_cell_values(rows[0]) for rows in rankings if not rows[0]["inconclusive"])
    title = f"For {keys}, nearest to the aim: {'; '.join(best)}"
    x_label = f"{_words_for(sweep.aim).unit}, with 95% interval"
    return [IntervalChart(title, x_label, "Values", "aim", LEGEND, estimates)]


def _in_grid_order(rows: Sequence[Row], sweep: Sweep) -> list[Row]:
    """Sort `rows` as the grid of `sweep` lists their variants, after a base that is not in it."""
    order = {name: place for place, name in enumerate(sweep.cells)}
    return sorted(rows, key=lambda row: order.get(row["variant"], -1))


def _who_is_ahead(rows: Sequence[Row], sweep: Sweep) -> str:
    """Say where the bot beats its rival at one party, and where that turns."""
    bot, rival = rows[0]["bot"], rows[0]["rival"]
    phrases = {
        "ahead": f"surely beats {rival}",
        "behind": f"surely loses to {rival}",
        "unsure": f"may be even with {rival}",
        "inconclusive": f"cannot be judged, as {MOSTLY_UNDECIDED},",
    }
    groups: dict[str, list[Row]] = {verdict: [] for verdict in phrases}
    in_grid = [row for row in rows if row["variant"] in sweep.cells]
    for row in in_grid:
        is_unjudged = row["verdict"] == "unsure" and row["inconclusive"]
        groups["inconclusive" if is_unjudged else row["verdict"]].append(row)
    clauses = [
        f"{phrases[verdict]} {_where(group, sweep)}" for verdict, group in groups.items() if group
    ]
    text = f"With {party_of(rows[0])}, {bot} {'. It '.join(clauses)}."
    if len(in_grid) > 1 and len(in_grid) in (len(groups["ahead"]), len(groups["behind"])):
        text += " Its share does not cross even in this grid."
    return " ".join([text, *_describe_crossings(_at_party(sweep.crossings, rows[0]).to_dicts())])


def _where(rows: Sequence[Row], sweep: Sweep) -> str:
    if len(rows) > MOST_NAMED:
        return f"in {len(rows)} of the {counted(len(sweep.cells), 'cell')}"
    cells = [sweep.cells[row["variant"]] for row in rows]
    if len(cells[0]) > 1:
        names = (", ".join(f"{key}={value}" for key, value in cell.items()) for cell in cells)
        return f"at {'; and at '.join(names)}"
    [key] = cells[0]
    values = [
        f"{cell[key]} (as it is)" if row["variant"] == BASE else cell[key]
        for row, cell in zip(rows, cells, strict=True)
    ]
    return f"where {key} is {join_names(values, 'or')}"


def _describe_crossings(crossings: Sequence[Row]) -> list[str]:
    sentences = []
    for row in crossings[:MOST_NAMED]:
        low, high = sorted((row["ahead_at"], row["behind_at"]), key=float)
        start = f"With {row['other_values']}, its" if row["other_values"] else "Its"
        direction = "falls" if low == row["ahead_at"] else "rises"
        sentences.append(
            f"{start} share {direction} and crosses even between {row['key']}={low} and {high}."
        )
    if more := crossings[MOST_NAMED:]:
        sentences.append(f"--json lists {counted(len(more), 'more crossing')}.")
    return sentences
