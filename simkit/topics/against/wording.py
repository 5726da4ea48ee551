"""The write-up of how a bot does against its rival, in the base game and in each variant."""

from collections.abc import Sequence

from simkit.answers.result import Chart, Estimate, IntervalChart, Legend, Row, Section, Table
from simkit.engine.game import Party
from simkit.figures import columns
from simkit.figures.measurements import Measurements
from simkit.figures.words import describe_undecided, share_estimate, signed
from simkit.plan.model import BASE
from simkit.store.reader import StoredRun
from simkit.topics.against.measuring import EVEN

METHOD = (
    "The two bots play every deal in every seating. With more than two players, each plays alone "
    "among copies of the other, so 50 wins in 100 is always even. A variant is compared with the "
    "base game deal by deal."
)
CHANGING_TEAMS_NOTE = (
    "The teams change, so both bots can be on the winning one. These figures divide each win among "
    "its winners, and do not say how often the bot's team wins."
)
MOST_VARIANTS_DESCRIBED = 8
MOST_CHARTED = 40
COLUMNS = (
    columns.text("Variant", "variant"),
    *columns.WINS,
    columns.give_or_take("Change", "change", "+z.1f", 100),
    *columns.ENDINGS,
)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Return the section on this topic. `write_up_topic` describes the arguments."""
    if measured.frame.is_empty():
        return Section(
            "How does the bot do against its rival?",
            ["This run has no rival. `whatif` and `sweep` take one with --against."],
        )
    parties = [party.to_dicts() for party in measured.frame.partition_by("players", "level")]
    bot, rival = measured.frame.select("bot", "rival").row(0)
    findings = [_finding(rows) + _note_on_teams(run, rows[0]) for rows in parties]
    charted = [(row["variant"], row) for rows in parties for row in rows[:MOST_CHARTED]]
    charts: list[Chart] = [share_chart(charted, "Variant")]
    tables = [share_table(rows) for rows in parties]
    return Section(f"Does {bot} beat {rival}?", findings, METHOD, tables, charts, memo=findings)


def share_table(rows: Sequence[Row]) -> Table:
    """Return a table of the bot's share of the wins in `rows`, which are of one party."""
    first = rows[0]
    caption = f"With {party_of(first)}, the wins of {first['bot']} against {first['rival']}"
    return Table(COLUMNS, rows, caption)


def share_chart(labelled_rows: Sequence[tuple[str, Row]], y_label: str) -> IntervalChart:
    """Return a chart of the bot's shares, with a line for each label and row, under `y_label`."""
    rows = [row for _, row in labelled_rows]
    bot, rival = rows[0]["bot"], rows[0]["rival"]
    legend = Legend(above="the bot is ahead", below="its rival is ahead", unsure="may be even")
    estimates: list[Estimate] = [
        share_estimate(label, {**row, "fair": EVEN}, legend, party_of(row))
        for label, row in labelled_rows
    ]
    least, most = (f"{100 * end(row['win_share'] for row in rows):.0f}" for end in (min, max))
    span = least if least == most else f"from {least} to {most}"
    title = f"{bot} wins {span} games in 100 against {rival}"
    x_label = "The bot's wins in 100, with 95% interval"
    return IntervalChart(title, x_label, y_label, "even", legend, estimates)


def party_of(row: Row) -> str:
    """Return the player count and automata level of `row` in words."""
    return str(Party(row["players"], row["level"]))


def _finding(rows: Sequence[Row]) -> str:
    base, *variants = rows
    sentences = [
        f"With {party_of(base)}, {base['bot']} wins {_describe_share(base)} against "
        f"{base['rival']} in the {BASE} game: {_describe_verdict(base)}."
    ]
    if len(variants) > MOST_VARIANTS_DESCRIBED:
        return f"{sentences[0]} The table has its share in each variant."
    for row in variants:
        is_same = row["verdict"] == base["verdict"] != "unsure"
        sentences.append(
            f"In the variant {row['variant']}, it wins {_describe_share(row)}: "
            f"{_describe_verdict(row, 'still' if is_same else 'surely')}. {_describe_change(row)}"
        )
    return " ".join(sentences)


def _note_on_teams(run: StoredRun, row: Row) -> str:
    teams_change = run.plan.outcome(row["players"], row["level"]).kind == "changing teams"
    return f" {CHANGING_TEAMS_NOTE}" if teams_change else ""


def _describe_share(row: Row) -> str:
    share, low, high = (100 * row[key] for key in ("win_share", "low", "high"))
    return f"{share:.1f} games in 100 ({low:.1f} to {high:.1f})"


def _describe_verdict(row: Row, adverb: str = "surely") -> str:
    if row["verdict"] != "unsure":
        return f"it is {adverb} {row['verdict']}"
    if row["inconclusive"]:
        return f"that tells little, as {describe_undecided(row)}"
    return "neither is surely ahead"


def _describe_change(row: Row) -> str:
    change, low, high = row["change"], row["change_low"], row["change_high"]
    if low is None:
        return "One deal is too few to tell what changes."
    if low == high == 0:
        return "Nothing changes at all."
    amount = (
        f"{signed(change, 100)} wins in 100, give or take {max(100 * (high - change), 0.1):.1f}"
    )
    if low <= 0 <= high:
        return f"Its share does not surely move ({amount})."
    return f"Its share surely {'rises' if change > 0 else 'falls'} ({amount})."
