"""The write-up of which findings change with skill, and which hold at every level."""

from collections.abc import Sequence

import polars as pl

from simkit.answers.result import UNKNOWN, Column, Row, Section, Table
from simkit.figures import columns
from simkit.figures.measurements import Measurements
from simkit.figures.units import unit_of
from simkit.figures.variants import base_first
from simkit.figures.words import describe_party, join_names
from simkit.names import counted
from simkit.store.reader import StoredRun
from simkit.topics.changes.wording import FIGURES
from simkit.topics.skill.measuring import ALIKE_WITHIN, FINDING, is_share

Finding = Sequence[Row]  # a row for each bot

TITLE = "Which findings change with skill?"
NO_LEVELS = (
    "This needs two or more bots that each play themselves, in games that are played out and won: "
    "name the bots with -b, and add --pairing self."
)
MOST_NAMED = 5
MOST_CARDS_NAMED = 3
# What each figure is called, and what is said of it if it is surely above or below its reference.
WORDS = {
    ("seats", "wins"): ("seat {}'s wins in 100", "seat {} is ahead", "seat {} is behind"),
    ("seats", "lead"): ("seat {}'s points above fair", "seat {} is ahead", "seat {} is behind"),
    ("automata", "wins"): (
        "the bot's wins in 100",
        "the bot wins more than an even share",
        "the bot wins less than an even share",
    ),
    ("difficulty", "wins"): ("the table's wins in 100", "", ""),
    ("roles", "wins"): ("the wins in 100 of the role {}", "", ""),
    ("cards", "excess"): ("{}'s lead on its peers", "{} beats its peers", "{} trails its peers"),
    ("cards", "dealt_effect"): (
        "the worth of being dealt {}",
        "it helps to be dealt {}",
        "it hurts to be dealt {}",
    ),
    ("pace", "turns"): ("the turns of a game", "", ""),
    ("pace", "score"): ("the mean score", "", ""),
    ("pace", "comebacks"): ("comebacks in 100 games", "", ""),
}


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Return the section on this topic. `write_up_topic` describes the arguments."""
    frame = measured.frame
    if frame.is_empty():
        return Section(TITLE, [NO_LEVELS])
    findings, memo, tables = [], [], []
    fewest_players = min(frame["players"])
    for party in base_first(frame).partition_by(FINDING[:3]):
        compared = _largest_cards_first(party)
        paragraphs = _describe(compared)
        findings += paragraphs
        # As in the topic automata, the memo has only the games with the fewest players.
        if party["level"][0] is None or party["players"][0] == fewest_players:
            memo += paragraphs
        if shown := [rows for rows in compared if _differs(rows) or _is_worth_naming(rows)]:
            tables.append(_table(shown, party["bot"].unique(maintain_order=True).to_list()))
    return Section(TITLE, findings, _method(threshold), tables, memo=memo)


def _largest_cards_first(party: pl.DataFrame) -> list[Finding]:
    """Return the findings of `party` in their order, but with those on cards last and by size."""

    def size(rows: Finding) -> tuple[bool, float]:
        values = [row["value"] for row in rows]
        if rows[0]["topic"] != "cards":
            return False, 0
        return True, min(values) - max(values) if _differs(rows) else -min(map(abs, values))

    return sorted((rows.to_dicts() for rows in party.partition_by(FINDING[3:])), key=size)


def _differs(rows: Finding) -> bool:
    return rows[0]["verdict"] in ("changes", "reverses")


def _common_side(rows: Finding) -> str | None:
    sides = {row["side"] for row in rows}
    return sides.pop() if len(sides) == 1 else None


def _is_worth_naming(rows: Finding) -> bool:
    """Return whether a finding holds at every level and is not one of the many that are small."""
    if rows[0]["verdict"] != "holds":
        return False
    if rows[0]["topic"] == "cards" or (rows[0]["topic"] == "changes" and not _is_wins(rows[0])):
        size = abs(sum(row["value"] for row in rows)) / len(rows)
        return bool(_common_side(rows)) and size >= rows[0]["tolerance"]
    return True


def _is_wins(row: Row) -> bool:
    return "wins" in row["figure"]


def _describe(compared: Sequence[Finding]) -> list[str]:
    """Return a paragraph on what changes with skill at one party, and one on what holds."""
    start = f"With {describe_party(compared[0][0])}"
    differing = [rows for rows in compared if _differs(rows)]
    holding = [rows for rows in compared if _is_worth_naming(rows)]
    paragraphs = [f"{start}, no finding is shown to change with skill."]
    if differing:
        named = [_describe_change(rows) for rows in _first_few(differing)]
        paragraphs = [f"{start}, these change with skill: {_list(named, len(differing))}."]
    if unsure := sum(rows[0]["verdict"] == "unsure" for rows in compared):
        figures = counted(len(compared), "figure")
        paragraphs[0] += f" For {unsure} of the {figures}, the games are too few to tell."
    if holding:
        named = [_describe_holding(rows) for rows in _first_few(holding)]
        paragraphs.append(f"{start}, these hold at every level: {_list(named, len(holding))}.")
    return paragraphs


def _first_few(findings: Sequence[Finding]) -> list[Finding]:
    cards = [rows for rows in findings if rows[0]["topic"] == "cards"]
    others = [rows for rows in findings if rows[0]["topic"] != "cards"]
    return others[:MOST_NAMED] + cards[:MOST_CARDS_NAMED]


def _list(named: Sequence[str], total: int) -> str:
    more = [f"and {total - len(named)} more"] if total > len(named) else []
    return "; ".join([*named, *more])


def _describe_change(rows: Finding) -> str:
    values = ", ".join(f"{row['bot']} {_number(row, row['value'])}" for row in rows)
    text = f"{_name(rows[0])} ({values}{_unit(rows[0])})"
    if rows[0]["verdict"] == "reverses":
        return f"{text}, which turns the finding round"
    return f"{text}, but only in size" if _common_side(rows) else text


def _describe_holding(rows: Finding) -> str:
    values = sorted(row["value"] for row in rows)
    ends = dict.fromkeys(_number(rows[0], value) for value in (values[0], values[-1]))
    span = join_names(list(ends), "to") + _unit(rows[0])
    if _common_side(rows):
        percent = "%" if _is_wins(rows[0]) and rows[0]["topic"] != "changes" else ""
        return f"{_conclusion(rows[0])} ({span}{percent})"
    return f"{_name(rows[0])} ({span})"


def _words(row: Row) -> list[str]:
    if row["topic"] == "changes":
        side = f"seat {row['subject']}" if row["subject"] else "the table"
        name = FIGURES[row["figure"]][0].format(side=side)
        return [f"its effect on {name}", f"it raises {name}", f"it lowers {name}"]
    return [text.format(row["subject"]) for text in WORDS[row["topic"], row["figure"]]]


def _unit(row: Row) -> str:
    """Return the unit of a card's figure, after a space. Other figures have theirs in the name."""
    return f" {unit_of(row).name}" if row["topic"] == "cards" else ""


def _name(row: Row) -> str:
    return _words(row)[0]


def _name_with_unit(row: Row) -> str:
    return f"{_name(row)}, in{_unit(row)}" if _unit(row) else _name(row)


def _conclusion(row: Row) -> str:
    return _words(row)[1 if row["side"] == "above" else 2]


def _scale(row: Row) -> float:
    return float(row["spread"] or (100 if is_share(row) else 1))


def _number(row: Row, value: float) -> str:
    return format(_scale(row) * value, "+z.1f" if row["reference"] == 0 else "z.1f")


def _table(findings: Sequence[Finding], bots: Sequence[str]) -> Table:
    def of_bot(bot: str) -> Column:
        def cell(finding: Row) -> str:
            row = finding["by_bot"].get(bot)
            if row is None:
                return UNKNOWN
            margin = _scale(row) * max(row["high"] - row["value"], row["value"] - row["low"])
            return f"{_number(row, row['value'])} ±{max(margin, 0.1):.1f}"

        return Column(bot, cell)

    source = [
        {**rows[0], "name": _name_with_unit(rows[0]), "by_bot": {row["bot"]: row for row in rows}}
        for rows in findings
    ]
    named = (columns.text("Figure", "name"), columns.text("With skill, it", "verdict"))
    return Table([*named, *map(of_bot, bots)], source, f"With {describe_party(source[0])}")


def _method(threshold: float) -> str:
    return (
        "Each bot played itself, and stands for a level of skill. Figures are alike within "
        f"{100 * threshold:g} in 100, or {100 * ALIKE_WITHIN:g}% for turns and points. A figure "
        "changes if two bots' values are surely different, allowing for the number of figures, and "
        "are half that far apart. Otherwise it holds if all the values are surely alike, or surely "
        "on the same side of fair. Cards and effects of a variant that are small throughout are "
        "not listed."
    )
