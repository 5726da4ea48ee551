"""What to do about each card that is out of line: its worth, why, and the edit for it."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.card_standing import needs_edit
from simkit.analysis.measurements import Measurements
from simkit.analysis.price_curve import OUT_OF_LINE
from simkit.plan.rounds import Suggestion
from simkit.report.cards.measures import has_prices, words_for
from simkit.report.section import Row
from simkit.report.units import unit_of
from simkit.report.words import describe_party, join_names
from simkit.store.reader import StoredRun

MOST_PAIRS_NAMED = 8
EXCESS_KEYS = ("excess", "excess_low", "excess_high")
NO_ONE_CAUSE = "No one number or effect on it accounts for that."
USES = {
    "never affordable": "It can never be afforded.",
    "never played": "It is never played: the bots cannot afford it, or do not want it.",
    "seldom played": "It is seldom played: the bots can seldom afford it, or do not want it.",
    "never taken": "The bots never take it by their own choice.",
    "seldom taken": "The bots seldom take it.",
    "often taken": "The bots take it far more often than others.",
    "always taken": "The bots take it whenever they can.",
}
# What it means if a card has the first verdict by one measure, and surely not by the other.
DISAGREEMENTS = {
    (
        "strong",
        "dealt",
    ): "it is a lucky start, but no better than others once it costs an action to get",
    ("weak", "dealt"): "it is a poor start, but as good as others when it is picked up in play",
    ("strong", "taken"): "it pays to pick it up in play, but it is nothing special to start with",
    (
        "weak",
        "taken",
    ): "it is as good as others to start with, but not worth going out of the way for",
}


def card_advice(run: StoredRun, measured: Measurements) -> dict[str, str]:
    """Return a paragraph for each card that needs an edit in `run`, the worst first, by its name.

    Args:
        run: The run. Only one of `judge` has edits to name.
        measured: Its topic `cards`.
    """
    frame = measured.frame
    several = frame.n_unique(["players", "level"]) > 1
    off = frame.filter(needs_edit())
    worst = off.sort(-pl.col("excess").abs() / pl.col("threshold"), "card").unique(
        "card", keep="first", maintain_order=True
    )
    suggestions = (
        {each.card: each for each in run.plan.judging.suggestions} if run.plan.judging else {}
    )
    advice = {}
    for row in worst.to_dicts():
        sentences = [_describe_excess(row, run, several), describe_why(row) or NO_ONE_CAUSE]
        if suggestion := suggestions.get(row["card"]):
            checks = measured.more_frames["edits"].filter(card=row["card"]).to_dicts()
            sentences.append(_describe_edit(suggestion, [row | check for check in checks], several))
        advice[row["card"]] = " ".join(filter(None, sentences))
    return advice


def _describe_excess(row: Row, run: StoredRun, names_party: bool) -> str:
    unit = unit_of(row)
    where = f" with {describe_party(row)}" if names_party else ""
    side = "more" if row["excess"] > 0 else "less"
    amount = f"{unit.plain(abs(row['excess']))} {unit.name} (95% interval {describe_size(row)})"
    if not unit.in_points and row["threshold_points"] and row["excess_points"] * row["excess"] > 0:
        amount += f", or {abs(row['excess_points']):.1f} points,"
    yardstick = "its price suggests" if has_prices(run) else "the other cards"
    verdict = row["verdict"]
    if verdict not in OUT_OF_LINE:
        verdict = f"on the line, and probably {'strong' if row['excess'] > 0 else 'weak'}"
    return (
        f"{row['card']} is {verdict}{where}: {words_for(row).getting} it is worth {amount} "
        f"{side} than {yardstick}."
    )


def describe_size(row: Row) -> str:
    """Give the interval of the size of the excess in `row`, which is surely not zero."""
    ends = sorted(abs(row[end]) for end in ("excess_low", "excess_high"))
    return " to ".join(map(unit_of(row).plain, ends))


def describe_why(row: Row) -> str:
    """Put the `why` of a card's `row` into sentences, or return '' if it has none."""
    sentences = [USES[reason] for reason in row["why"] if reason in USES]
    if printed := [f"its {reason}" for reason in row["why"] if reason not in USES]:
        sentences.append(f"Much of that goes with {join_names(printed)}.")
    return " ".join(sentences)


def describe_change(edit: Suggestion) -> str:
    """Say what `edit` changes, as in "its cost from 2 to 3"."""
    old, new = (f"'{cell}'" if isinstance(cell, str) else cell for cell in (edit.old, edit.new))
    return f"its {edit.column} from {old} to {new}"


def _describe_edit(edit: Suggestion, checks: Sequence[Row], names_party: bool) -> str:
    text = f"Change {describe_change(edit)}."
    results = []
    for row in checks:
        if row["after_excess"] is not None:
            after, low, high = (unit_of(row).signed(row[f"after_{key}"]) for key in EXCESS_KEYS)
            where = f" with {describe_party(row)}" if names_party else ""
            results.append(f"{after}{where} ({low} to {high})")
    if not results:
        return f"{text} That is a forecast, which a larger budget would check by playing."
    verdicts = {row["after_verdict"] for row in checks}
    text += f" Played so on fresh deals, its excess is {join_names(results)}"
    if verdicts & OUT_OF_LINE:
        return f"{text}, which is still out of line. `simkit balance` can change several cells."
    return f"{text}, which is fair." if verdicts == {"fair"} else f"{text}."


def describe_unedited(run: StoredRun, advice: dict[str, str]) -> list[str]:
    """Say why some of the cards that have `advice` in `run` have no edit, if any have none."""
    judging = run.plan.judging
    if not judging or judging.other_games is None:
        return []
    edited = {each.card for each in judging.suggestions}
    locked = [card for card in advice if card in judging.locked]
    lines = [f"There is no edit for {join_names(locked)}, which you locked."] if locked else []
    if not (left := [card for card in advice if card not in {*edited, *locked}]):
        return lines
    reason = "The game names no column that may change, which it does in `levers`."
    if judging.columns:
        reason = (
            f"Any change of {join_names(judging.columns, 'or')} that would help leaves the deck's "
            "range, or makes one card beat another in every column. `--any-value` allows that."
        )
    return [*lines, f"There is no edit for {join_names(left)}. {reason}"]


def describe_disagreements(rows: Sequence[Row]) -> list[str]:
    """Say where the two measures surely disagree about the cards in `rows`, and what that means."""
    sentences = []
    for row in rows:
        other = "taken" if row["measure"] == "dealt" else "dealt"
        verdicts = {row["measure"]: row["verdict"], other: row.get("other_verdict")}
        sure = {"strong", "weak", "fair"}
        if len(set(verdicts.values()) & sure) == 2:
            by = row["measure"] if row["verdict"] in OUT_OF_LINE else other
            sentences.append(
                f"{row['card']} is {verdicts['dealt']} when dealt but {verdicts['taken']} when "
                f"taken: {DISAGREEMENTS[verdicts[by], by]}."
            )
    return sentences


def describe_pairs(pairs: pl.DataFrame) -> list[str]:
    """Name the `pairs` of cards that are worth more together, each with its best figure."""
    best = pairs.sort(-pl.col("points")).unique(
        ["card", "other"], keep="first", maintain_order=True
    )
    named = [
        f"{row['card']} with {row['other']} ({row['points']:.1f} points more, give or take "
        f"{row['points_high'] - row['points']:.1f})"
        for row in best.to_dicts()
    ]
    return [f"Surely worth more together than apart: {_some_of(named)}."] if named else []


def describe_beaten(beaten: Sequence[tuple[str, str]]) -> list[str]:
    """Name the cards that are `beaten` in every column. Each pair has the better card first."""
    better = {worse: card for card, worse in reversed(beaten)}
    named = [f"{card} beats {worse}" for worse, card in sorted(better.items())]
    rule = "One card beats another if it is better in some column, and worse in none."
    return [f"{rule} {_some_of(named)}."] if named else []


def _some_of(names: list[str]) -> str:
    if len(names) > MOST_PAIRS_NAMED + 1:
        names = [*names[:MOST_PAIRS_NAMED], f"and {len(names) - MOST_PAIRS_NAMED} more"]
    return "; ".join(names)
