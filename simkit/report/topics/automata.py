"""The finding on the automata."""

from collections.abc import Sequence

from simkit.analysis.measurements import Measurements
from simkit.report import columns as c
from simkit.report.section import Estimate, Intervals, Row, Section, Table
from simkit.report.words import (
    MOSTLY_UNDECIDED,
    in_a_hundred,
    listed,
    party,
    setting,
    share_estimate,
    undecided,
    wide_shares,
)
from simkit.store.reader import StoredRun

TITLE = "How hard is the automata?"
KINDS = ("above an even share", "below an even share", "", "no clear difference")
SPREAD = "its mean, and 4 games in 5"
METHOD = (
    "Wins are those of one of the bot's seats; an even share counts the automata as a seat. "
    "The margin is that seat's score less the automata's. The automata counts as stronger than "
    "a bot whose seats surely finish behind it more often than ahead."
)
COLUMNS = (
    *(c.who(), c.text("Bot", "bot"), *c.WINS, c.give_or_take("Margin", "margin", "+z.1f")),
    c.give_or_take("Ahead of it, %", "ahead", ".0f", 100),
    c.give_or_take("Its score", "automata_score"),
    c.span("automata_score_p10", "automata_score_p90", ".0f", heading="In 4 games of 5"),
    *c.ENDINGS,
)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Put the `measured` numbers of `run` into sentences, tables and charts."""
    frame = measured.frame
    if frame.is_empty():
        return Section(TITLE, ["This run has no games against the automata."])
    rows = frame.to_dicts()
    parties = [each.to_dicts() for each in frame.partition_by("variant", "players", "level")]
    fewest = [row for row in rows if row["players"] == min(frame["players"])]
    return Section(
        TITLE,
        [_finding(each) for each in parties],
        METHOD,
        [Table(COLUMNS, rows)],
        [_wins_chart(rows, fewest), _spread_chart(fewest)],
        memo=[_finding(each) for each in parties if each[0] in fewest],
        doubts=wide_shares("The chances against the automata", rows),
    )


def _finding(rows: Sequence[Row]) -> str:
    judged = [row for row in rows if not row["inconclusive"]]
    said = [_standing(judged)] if judged else []
    said += [_inconclusive(row) for row in rows if row["inconclusive"]]
    return " ".join(said)


def _inconclusive(row: Row) -> str:
    text = (
        f"With {setting(row)}: {undecided(row)}, so this run cannot tell how hard the automata is."
    )
    if row["ahead_low"] > 0.5 or row["ahead_high"] < 0.5:
        leader = row["bot"] if row["ahead"] > 0.5 else "the automata"
        text += f" As the games were scored, {leader} was ahead more often."
    return text


def _standing(rows: Sequence[Row]) -> str:
    rows = sorted(rows, key=lambda row: -row["win_share"])
    wins = "; ".join(f"{row['bot']} wins {in_a_hundred(row)}" for row in rows)
    even = f"; an even share is {100 * rows[0]['fair']:.0f}" if rows[0]["players"] > 1 else ""
    above = [row["bot"] for row in rows if row["ahead_low"] > 0.5]
    below = [row["bot"] for row in rows if row["ahead_high"] < 0.5]
    level = [row["bot"] for row in rows if row["bot"] not in above + below]
    places = (
        ("weaker than", above),
        ("not clearly different from", level),
        ("stronger than", below),
    )
    stands = "; ".join(f"{words} {listed(bots)}" for words, bots in places if bots)
    return f"With {party(rows[0])}: {wins}{even}. So the automata is {stands}."


def _wins_chart(rows: Sequence[Row], fewest: Sequence[Row]) -> Intervals:
    judged = [row for row in fewest if not row["inconclusive"]]
    best = max(judged or fewest, key=lambda row: row["win_share"])
    results = [
        f"{100 * row['win_share']:.0f}% against {row['level']}"
        for row in judged
        if (row["variant"], row["bot"]) == (best["variant"], best["bot"])
    ]
    where = "Solo" if best["players"] == 1 else f"With {best['players']} players"
    story = f"{best['bot']} wins {listed(results)}"
    if not judged:
        story = f"the automata cannot be judged: {MOSTLY_UNDECIDED}"
    return Intervals(
        f"{where}, {story}",
        "Games that the bot wins in 100, with 95% interval",
        "Level",
        "an even share",
        KINDS,
        [share_estimate(row["level"], row, KINDS, setting({**row, "level": None})) for row in rows],
    )


def _spread_chart(rows: Sequence[Row]) -> Intervals:
    estimates = [
        Estimate(
            row["level"],
            row["automata_score"],
            row["automata_score_p10"],
            row["automata_score_p90"],
            row["score"],
            SPREAD,
            setting({**row, "level": None}),
        )
        for row in rows
    ]
    low, high = min(each.low for each in estimates), max(each.high for each in estimates)
    title = f"The automata mostly scores {low:.0f} to {high:.0f} points"
    kinds = ("", "", "", SPREAD)
    return Intervals(title, "The automata's score", "Level", "the bot's mean", kinds, estimates)
