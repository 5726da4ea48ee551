"""Which findings change with skill? It compares the figures of bots that each played themselves."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import hypot
from statistics import NormalDist
from typing import Any

import numpy as np
import polars as pl

from simkit.figures.measurements import Measurements
from simkit.plan.model import BASE, Plan
from simkit.stats.intervals import Z
from simkit.stats.significance import OUT_OF_LINE, significance_verdicts
from simkit.store.reader import StoredRun
from simkit.topics.measurements import measure_topic
from simkit.topics.seats.measuring import UNSURE

Row = dict[str, Any]

COMPARED_TOPICS = ("changes", "difficulty", "automata", "roles", "seats", "cards", "pace")
FINDING = ("variant", "players", "level", "topic", "figure", "subject")
# Turns and points are alike within this share of their size. Shares are, within the threshold.
ALIKE_WITHIN = 0.05
SCHEMA = pl.Schema(
    dict.fromkeys(FINDING, pl.String)
    | {"players": pl.Int32, "bot": pl.String}
    | dict.fromkeys(["value", "low", "high", "reference", "tolerance", "spread"], pl.Float64)
    | {"side": pl.String, "verdict": pl.String}
)


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `skill` in `run`, for the findings of all the `COMPARED_TOPICS`."""
    topics = COMPARED_TOPICS if _levels_of_skill(run.plan) else ()
    return compare(
        run, {topic: measure_topic(topic, run, threshold) for topic in topics}, threshold
    )


def compare(run: StoredRun, measured: Mapping[str, Measurements], threshold: float) -> Measurements:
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
        if not levels or topic not in measured or measured[topic].frame.is_empty():
            continue
        for row in _estimates(topic, measured[topic], run.plan):
            is_known = row["low"] is not None and not row["inconclusive"]
            if is_known and (row["players"], row.get("level"), row["bot"]) in levels:
                row |= {"topic": topic, "side": _side(row)}
                row["tolerance"] = _tolerance(row, threshold)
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
    return Measurements(pl.DataFrame(rows, SCHEMA))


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


def is_share(row: Mapping[str, Any]) -> bool:
    """Return whether the figure of `row` is a share of games, as opposed to turns or points."""
    figure = row["figure"]
    return row["topic"] == "cards" or "wins" in figure or figure in ("comebacks", "drawn", "capped")


def _tolerance(row: Row, threshold: float) -> float:
    if is_share(row):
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


def _estimates(topic: str, measured: Measurements, plan: Plan) -> Iterator[Row]:
    """Yield each figure of `topic` for each bot, as its row with a `value` and a `reference`."""
    frame = measured.more_frames["cards_by_bot"] if topic == "cards" else measured.frame
    has_mixed = {line_up.party for line_up in plan.line_ups if len(set(line_up.bots)) > 1}
    for row in frame.to_dicts():
        outcome = plan.outcome(row["players"], row.get("level"))
        seat = row.get("seat")
        if seat:
            # Partners share their result, and the second of two sides mirrors the first.
            is_partner = outcome.teams and outcome.seats_of(outcome.teams[seat - 1])[0] != seat
            if is_partner or (seat > 1 and outcome.sides == 2):
                continue
        if topic in ("cards", "automata") and outcome.party in has_mixed:
            continue  # their rows for a bot include its games with other bots
        if topic in ("cards", "pace") and row["variant"] != BASE:
            continue  # they would mostly repeat the base game's
        if topic == "changes":
            yield _figure(row, row["figure"], "change", seat, 0)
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
    return row | ends | named | {"value": row[key], "reference": reference}
