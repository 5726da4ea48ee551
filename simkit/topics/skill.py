"""Which findings change with skill? It compares the figures of bots that each played themselves."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import hypot
from statistics import NormalDist
from typing import Any

import numpy as np
import polars as pl

from simkit.answers.result import UNKNOWN, Column, Frames, Result, Row, Section, Table, unanswered
from simkit.figures import columns
from simkit.figures.fair_shares import UNSURE
from simkit.figures.line_ups import base_first
from simkit.figures.units import unit_of
from simkit.figures.words import describe_party
from simkit.names import counted, join_names
from simkit.plan.model import BASE, Plan
from simkit.plan.topics import TOPICS_BY_NAME
from simkit.stats.intervals import Z
from simkit.stats.significance import OUT_OF_LINE, significance_verdicts
from simkit.store.reader import StoredRun
from simkit.topics.asking import measure_topic
from simkit.topics.changes import FIGURES

COMPARED_TOPICS = TOPICS_BY_NAME["skill"].compares
FINDING = ("variant", "players", "level", "topic", "figure", "subject")
# Turns and points are alike within this share of their size. Shares are, within the threshold.
ALIKE_WITHIN = 0.05
SCHEMA = pl.Schema(
    dict.fromkeys(FINDING, pl.String)
    | {"players": pl.Int32, "bot": pl.String}
    | dict.fromkeys(["value", "low", "high", "reference", "tolerance", "spread"], pl.Float64)
    | {"side": pl.String, "verdict": pl.String}
)


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `skill` in `run`, for the findings of all the `COMPARED_TOPICS`."""
    topics = COMPARED_TOPICS if _levels_of_skill(run.plan) else ()
    return _compare(run, {each: measure_topic(each, run, threshold) for each in topics}, threshold)


def measure_for_report(run: StoredRun, measured: Mapping[str, Frames], threshold: float) -> Frames:
    """Do as `measure` does, but keep to the topics that the report has `measured`, if any."""
    if measured.keys() & COMPARED_TOPICS:
        return _compare(run, measured, threshold)
    return measure(run, threshold)


def _compare(run: StoredRun, measured: Mapping[str, Frames], threshold: float) -> Frames:
    """Compare the bots of `run` on each finding of the topics that have been `measured`.

    Args:
        run: The games.
        measured: The numbers of some topics, by their names.
        threshold: The share of wins within which two bots' figures are alike.

    Returns:
        A row for each finding and bot, with the `value`, its interval, and the `side` of its
        `reference` that it is surely on. The finding's `verdict` is `reverses`, `changes`, `holds`
        or `unsure`.
    """
    levels = _levels_of_skill(run.plan)
    findings: dict[tuple[Any, ...], list[Row]] = {}
    for topic in COMPARED_TOPICS:
        if not levels or topic not in measured or measured[topic][topic].is_empty():
            continue
        for row in _estimates(topic, measured[topic], run.plan):
            is_known = row["low"] is not None and not row["inconclusive"]
            if is_known and (row["players"], row.get("level"), row["bot"]) in levels:
                row = {**row, "topic": topic, "side": _side(row)}
                row |= {"tolerance": _tolerance(row, threshold)}
                findings.setdefault(tuple(map(row.get, FINDING)), []).append(row)
    order = list(run.plan.bots)
    compared = [
        sorted(rows, key=lambda row: order.index(row["bot"]))
        for rows in findings.values()
        if len(rows) > 1
    ]
    rows = [
        {key: row.get(key) for key in SCHEMA} | {"verdict": verdict}
        for finding, verdict in zip(compared, verdicts(compared), strict=True)
        for row in finding
    ]
    return {"skill": pl.DataFrame(rows, SCHEMA)}


def verdicts(findings: list[list[Row]]) -> list[str]:
    """Judge each of `findings`, which is a row for each bot, with false discoveries held to 5%.

    The bots' estimates are taken to be independent. They share their deals, which makes them more
    alike than that, so the test errs towards finding no difference.
    """
    scores = np.array([_difference_score(rows) for rows in findings])
    tested = significance_verdicts(scores, np.ones(len(scores)), 0)
    return [
        _verdict(rows, test in OUT_OF_LINE) for rows, test in zip(findings, tested, strict=True)
    ]


def _gaps(rows: list[Row]) -> list[tuple[float, float]]:
    """Return how far apart each two bots are, with the margin of error of that gap."""
    by_value = sorted(rows, key=lambda row: row["value"])
    return [
        (up["value"] - down["value"], hypot(up["value"] - up["low"], down["high"] - down["value"]))
        for down, up in combinations(by_value, 2)
    ]


def _difference_score(rows: list[Row]) -> float:
    """Return the surest gap in standard errors, allowing for the number of gaps by Bonferroni."""
    gaps = _gaps(rows)
    surest = max(Z * gap / max(margin, 1e-12) for gap, margin in gaps)
    tail = len(gaps) * NormalDist().cdf(-surest)
    return -NormalDist().inv_cdf(min(max(tail, 1e-300), 0.5))


def _verdict(rows: list[Row], surely_differs: bool) -> str:
    sides = {row["side"] for row in rows}
    tolerance = max(row["tolerance"] for row in rows)
    gaps = _gaps(rows)
    if surely_differs and max(gap for gap, _ in gaps) >= tolerance / 2:
        return "reverses" if {"above", "below"} <= sides else "changes"
    is_alike = all(gap + margin <= tolerance for gap, margin in gaps)
    return "holds" if is_alike or sides in ({"above"}, {"below"}) else "unsure"


def _side(row: Row) -> str | None:
    if row["reference"] is None or row["low"] <= row["reference"] <= row["high"]:
        return None
    if "seat" in row and row.get("verdict") == UNSURE:  # as the topic `seats` has it
        return None
    return "above" if row["value"] > row["reference"] else "below"


def _is_share(row: Row) -> bool:
    """Return whether the figure of `row` is a share of games, as opposed to turns or points."""
    is_count = row["figure"] in ("comebacks", "drawn", "capped")
    return row["topic"] == "cards" or _is_wins(row) or is_count


def _tolerance(row: Row, threshold: float) -> float:
    if _is_share(row):
        return threshold
    size: float = row["before" if "before" in row else "value"]
    return ALIKE_WITHIN * abs(size)


def _levels_of_skill(plan: Plan) -> set[tuple[int, str | None, str]]:
    """Return the party and name of each bot that played itself where another bot did so too."""
    alone = {
        (*line_up.party, line_up.bots[0])
        for line_up in plan.line_ups
        if len(set(line_up.bots)) == 1 and line_up.bots[0] not in plan.bans
    }
    parties = [level[:2] for level in alone]
    return {level for level in alone if parties.count(level[:2]) > 1}


def _estimates(topic: str, measured: Frames, plan: Plan) -> Iterator[Row]:
    """Yield each figure of `topic` for each bot, as its row with a `value` and a `reference`."""
    frame = measured["cards_by_bot" if topic == "cards" else topic]
    has_mixed = {line_up.party for line_up in plan.line_ups if len(set(line_up.bots)) > 1}
    for row in frame.to_dicts():
        outcome = plan.outcome(row["players"], row.get("level"))
        seat = row.get("seat")
        if seat and (outcome.side_of(seat)[0] != seat or (seat > 1 and outcome.sides == 2)):
            continue  # partners share their result, and the second of two sides mirrors the first
        if topic in ("cards", "automata") and outcome.party in has_mixed:
            continue  # their rows for a bot include its games with other bots
        if topic in ("cards", "pace") and row["variant"] != BASE:
            continue  # they would mostly repeat the base game's
        if topic == "changes":
            yield _figure(row, row["figure"], "change", seat or row.get("role"), 0)
        elif topic == "cards" and row["excess"] is None:
            yield _figure(row, "dealt_effect", "win_edge", row["card"], 0)
        elif topic == "cards":
            yield _figure(row, "excess", "excess", row["card"], 0)
        elif topic == "pace":
            yield from (_figure(row, key, key) for key in ("turns", "score", "comebacks"))
        elif topic == "seats" and outcome.for_score:
            # Better bots score more in every seat, which says nothing about the seats.
            ahead = {
                key: None if row[key] is None else row[key] - row["fair_score"]
                for key in ("score", "score_low", "score_high")
            }
            yield _figure(row | ahead | {"before": row["fair_score"]}, "lead", "score", seat, 0)
        elif not outcome.for_score:
            yield _figure(row, "wins", "win_share", seat or row.get("role"), row.get("fair"))


def _figure(
    row: Row, figure: str, key: str, subject: object = None, reference: float | None = None
) -> Row:
    ends = {end: row.get(f"{key}_{end}", row.get(end)) for end in ("low", "high")}
    named = {"figure": figure, "subject": None if subject is None else str(subject)}
    return {**row, **ends, **named, "value": row[key], "reference": reference}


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


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` that were measured in `run` into words, tables and charts."""
    frame = frames["skill"]
    if frame.is_empty():
        return unanswered(frames, TITLE, NO_LEVELS)
    findings, in_short, tables = [], [], []
    fewest_players = min(frame["players"])
    for party in base_first(frame).partition_by(FINDING[:3]):
        compared = _largest_cards_first(party)
        paragraphs = _describe(compared)
        findings += paragraphs
        # As in the topic automata, the short answer has only the games with the fewest players.
        if party["level"][0] is None or party["players"][0] == fewest_players:
            in_short += paragraphs
        if shown := [rows for rows in compared if _differs(rows) or _is_worth_naming(rows)]:
            tables.append(_table(shown, party["bot"].unique(maintain_order=True).to_list()))
    return Result(frames, [Section(TITLE, findings, _method(threshold), tables)], in_short)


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
    text = f"{_words(rows[0])[0]} ({values}{_unit(rows[0])})"
    if rows[0]["verdict"] == "reverses":
        return f"{text}, which turns the finding round"
    return f"{text}, but only in size" if _common_side(rows) else text


def _describe_holding(rows: Finding) -> str:
    values = sorted(row["value"] for row in rows)
    ends = dict.fromkeys(_number(rows[0], value) for value in (values[0], values[-1]))
    span = join_names(list(ends), "to") + _unit(rows[0])
    name, if_above, if_below = _words(rows[0])
    if side := _common_side(rows):
        percent = "%" if _is_wins(rows[0]) and rows[0]["topic"] != "changes" else ""
        return f"{if_above if side == 'above' else if_below} ({span}{percent})"
    return f"{name} ({span})"


def _words(row: Row) -> list[str]:
    """Return the name of the figure of `row`, and what is said if it is above or below."""
    if row["topic"] == "changes":
        side = f"seat {row['subject']}" if row["subject"] else "the table"
        if row["figure"] == "role_wins":
            side = f"the {row['subject']} role"
        name = FIGURES[row["figure"]][0].format(side=side)
        return [f"its effect on {name}", f"it raises {name}", f"it lowers {name}"]
    return [text.format(row["subject"]) for text in WORDS[row["topic"], row["figure"]]]


def _unit(row: Row, lead: str = " ") -> str:
    """Return the unit of a card's figure, after `lead`. Other figures have theirs in the name."""
    return lead + unit_of(row).name if row["topic"] == "cards" else ""


def _scale(row: Row) -> float:
    return float(row["spread"] or (100 if _is_share(row) else 1))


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

    source = [{**rows[0], "by_bot": {row["bot"]: row for row in rows}} for rows in findings]
    name = Column("Figure", lambda row: _words(row)[0] + _unit(row, ", in "), is_text=True)
    named = (name, columns.text("With skill, it", "verdict"))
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
