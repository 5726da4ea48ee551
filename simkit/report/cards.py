"""The finding on cards."""

from collections.abc import Sequence

from simkit.analysis.cards import GROUP, cards
from simkit.analysis.dealt_effect import FEWEST_DEALS
from simkit.names import counted
from simkit.report.section import Chart, Estimate, Options, Section, Table
from simkit.report.words import UNKNOWN, Row, listed, setting, signed, signed_range
from simkit.store.reader import Run

TITLE = "Is any card out of line?"
KINDS = ("strong for its price", "weak for its price", "fair", "unsure, or no verdict")
KIND_OF = dict(zip(("strong", "weak", "fair"), KINDS, strict=False))
MOST_NAMED = 4


def cards_section(run: Run, options: Options) -> Section:
    frame = cards(run.results, run.dealt, run.cards, options.threshold)
    if frame.is_empty():
        return Section(TITLE, frame, ["This run has no cards to judge."])
    groups = [group.to_dicts() for group in frame.partition_by(GROUP)]
    measured = [rows for rows in groups if any(row["win_edge"] is not None for row in rows)]
    notes = {row["card"]: row["note"] for rows in measured for row in rows if row["note"]}
    method = (
        "The dealt effect is how many more games in 100 a player wins for being dealt the card "
        "instead of an average one. Chance alone deals, so the card is the cause. The excess is "
        "what is left after allowing for its price, by the curve of its peers. A card is strong "
        f"or weak if that is surely beyond {100 * options.threshold:g} games in 100, and fair if "
        "surely within. A card with no peers gets no verdict."
    ) + "".join(f" {card}: {note}" for card, note in notes.items())
    tables = [_table(rows) for rows in measured]
    charts = [_chart(rows) for rows in measured]
    return Section(TITLE, frame, [_finding(rows) for rows in groups], method, tables, charts)


def _with(rows: Sequence[Row], verdict: str) -> list[Row]:
    """Those furthest out of line first."""
    chosen = [row for row in rows if row["verdict"] == verdict]
    return sorted(chosen, key=lambda row: -abs(row["excess"] or 0))


def _finding(rows: Sequence[Row]) -> str:
    start = f"With {setting(rows[0])}:"
    if all(row["win_edge"] is None for row in rows):
        return (
            f"{start} nothing can be said of the cards from {counted(rows[0]['games'], 'game')}. "
            f"A card must be dealt in at least {FEWEST_DEALS} deals, and there must be twice as "
            "many deals as different cards."
        )
    said = []
    for verdict in ("strong", "weak"):
        if found := _with(rows, verdict):
            names = [f"{row['card']} ({signed(row['excess'], 100)})" for row in found[:MOST_NAMED]]
            if len(found) > MOST_NAMED:
                names.append(f"{len(found) - MOST_NAMED} more")
            said.append(f"{verdict} for the price, in games won in 100: {listed(names)}")
    text = f"{start} {'; '.join(said) or 'no card is shown to be strong or weak'}."
    unsure = _with(rows, "unsure")
    text += f" Fair: {counted(len(_with(rows, 'fair')), 'card')}. Unsure: {len(unsure)}"
    if needed := sorted(row["games_to_settle"] for row in unsure if row["games_to_settle"]):
        half = "it" if len(unsure) == 1 else "half of them"
        text += f"; about {needed[(len(needed) - 1) // 2]:,} such games would settle {half}"
    return text + "."


def _table(rows: Sequence[Row]) -> Table:
    return Table(
        ["Card", "Verdict", "Dealt effect", "95% interval", "Excess", "95% interval", "In points"],
        [
            [
                *(row["card"], row["verdict"] or UNKNOWN),
                *(signed(row["win_edge"], 100), signed_range(row["low"], row["high"], 100)),
                signed(row["excess"], 100),
                signed_range(row["excess_low"], row["excess_high"], 100),
                signed(row["excess_points"]),
            ]
            for row in rows
        ],
        text_columns=2,
        caption=f"{setting(rows[0])}; {counted(rows[0]['games'], 'game')}",
    )


def _chart(rows: Sequence[Row]) -> Chart:
    measured = [row for row in rows if row["win_edge"] is not None]
    found = [
        f"{counted(len(cards), 'card')} {verdict}"
        for verdict in ("strong", "weak")
        if (cards := _with(rows, verdict))
    ]
    headline = f"{listed(found)} for the price" if found else "no card is shown to be out of line"
    return Chart(
        f"With {setting(rows[0])}: {headline}",
        "More games won in 100 for being dealt it, with 95% interval",
        "Card",
        "an average card",
        KINDS,
        [
            Estimate(
                row["card"],
                100 * row["win_edge"],
                100 * row["low"],
                100 * row["high"],
                0,
                KIND_OF.get(row["verdict"], KINDS[-1]),
            )
            for row in measured
        ],
    )
