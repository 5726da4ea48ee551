"""The list of a game's cards, which has all that is known of each in one place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import polars as pl

from simkit.analysis.card_standing import needs_edit
from simkit.analysis.measurements import Measurements
from simkit.analysis.price_curve import OUT_OF_LINE
from simkit.engine.game import CARDS
from simkit.plan.model import BASE
from simkit.report.cards.advice import card_advice, describe_change, describe_why
from simkit.report.cards.at_work import GameAtWork, games_at_work
from simkit.report.cards.measures import has_prices, words_for
from simkit.report.cards.use import describe_use
from simkit.report.cards.verdicts import shown_verdict
from simkit.report.section import Row
from simkit.report.units import unit_of
from simkit.report.words import describe_party
from simkit.store.reader import StoredRun

NO_VERDICT = "no verdict"
SHOWN_IF_ZERO = ("cost", "price", "points")


@dataclass(frozen=True)
class CardEntry:
    """All that a report says of one card.

    Attributes:
        name: Its name.
        anchor: What links call its entry.
        printed: The cells of its row that are not empty, by their column.
        verdict: Such as "strong", "probably weak" or "on the line".
        needs_edit: Whether it is surely or probably out of line.
        edit: The change that `judge` suggests, as in "its cost from 2 to 3", or "".
        trial: What came of trying that change, in a few words.
        findings: Paragraphs on its worth and its edit.
        use: A paragraph on what becomes of it in play, or "".
        at_work: A game in which a player had it, if one was logged.
        row: Its figures at the party where it is furthest out of line, or else at the first.
    """

    name: str
    anchor: str
    printed: dict[str, str]
    verdict: str
    needs_edit: bool
    edit: str
    trial: str
    findings: list[str]
    use: str
    at_work: GameAtWork | None
    row: Row

    @property
    def excess(self) -> str:
        """Its excess with the unit, or "" if it has none."""
        unit, excess = unit_of(self.row), self.row["excess"]
        return "" if excess is None else f"{unit.signed(excess)} {unit.name}"

    @property
    def change(self) -> str:
        """A sentence that gives the verdict on a card that needs an edit, and the edit if any."""
        text = f"{self.name} is {'too ' if self.verdict in OUT_OF_LINE else ''}{self.verdict}"
        return f"{text}: change {self.edit} ({self.trial})." if self.edit else f"{text}."

    @property
    def sort_keys(self) -> dict[str, float | str | None]:
        """What the list can be sorted by. Printed cells go by the names of their columns."""
        keys = {
            "Name": self.name,
            "Excess": self.row["excess"],
            "Price": self.row["price"] if self.row["peers"] else None,
            "How often it is taken": self.row["taken_share"],
            "How often it is played": self.row["played_share"],
        }
        return {f"Printed {column}": cell for column, cell in self.printed.items()} | keys

    @property
    def sort_figures(self) -> dict[str, str]:
        """What to show while the list is sorted by each of `sort_keys` that the card has."""
        return {
            key: value
            if isinstance(value, str)
            else format(value, ".0%" if key.startswith("How often") else ".3g")
            for key, value in (self.sort_keys | {"Excess": self.excess or None}).items()
            if value is not None
        }


def catalogue(runs: Sequence[tuple[StoredRun, Measurements]]) -> list[CardEntry]:
    """Return an entry for each card that is measured, with those furthest out of line first.

    Args:
        runs: Runs under the same rules, each with its topic `cards`. A card's figures are from the
            first run that has any, and its game is from the first that logged one.
    """
    entries: dict[str, CardEntry] = {}
    for run, measured in runs:
        entries = _entries(run, measured) | entries
        if lacking := [entry for entry in entries.values() if not entry.at_work]:
            games = games_at_work(run)
            entries |= {each.name: replace(each, at_work=games.get(each.name)) for each in lacking}
    return sorted(
        entries.values(),
        key=lambda entry: (
            entry.verdict not in OUT_OF_LINE,
            not entry.needs_edit,
            -abs(entry.row["excess"] or 0) / entry.row["threshold"],
            entry.name,
        ),
    )


def _entries(run: StoredRun, measured: Measurements) -> dict[str, CardEntry]:
    frame = measured.frame.filter(variant=BASE)
    advice = card_advice(run, replace(measured, frame=frame))
    sheet = {row.get("name"): row for row in run.plan.variants[0].sheets.get(CARDS, ())}
    suggestions = run.plan.judging.suggestions if run.plan.judging else []
    edits = {each.card: describe_change(each) for each in suggestions}
    prices = run.cards.filter(variant=BASE).select("card", "price", "peers")
    frame = frame.join(prices, "card", maintain_order="left").with_columns(needs_edit=needs_edit())
    entries = {}
    for number, of_card in enumerate(
        frame.sort("card", maintain_order=True).partition_by("card"), 1
    ):
        rows = of_card.to_dicts()
        row = max(rows, key=lambda row: row["needs_edit"] and abs(row["excess"]) / row["threshold"])
        name = row["card"]
        findings = [advice.get(name) or f"{_describe_worth(row, run)} {describe_why(row)}"]
        if len(rows) > 1:
            findings.append(" ".join(map(_describe_at_party, rows)))
        findings.append(row["note"])
        entries[name] = CardEntry(
            name,
            f"card-{run.run_id}-{number}",
            _printed(sheet.get(name, {})),
            _verdict(row),
            row["needs_edit"],
            edits.get(name, ""),
            _describe_trial(measured.more_frames["edits"], name) if name in edits else "",
            [paragraph.strip() for paragraph in findings if paragraph],
            describe_use(row),
            None,
            row,
        )
    return entries


def _printed(row: Mapping[str, object]) -> dict[str, str]:
    return {
        column.replace("_", " "): "yes" if cell is True else str(cell)
        for column, cell in row.items()
        if column != "name" and (cell or (cell == 0 and column in SHOWN_IF_ZERO))
    }


def _verdict(row: Row) -> str:
    if row["needs_edit"] and row["verdict"] not in OUT_OF_LINE:
        return f"probably {'strong' if row['excess'] > 0 else 'weak'}"
    return shown_verdict(row) or NO_VERDICT


def _describe_figure(row: Row, key: str) -> str:
    value, low, high = (unit_of(row).signed(row[key + end]) for end in ("", "_low", "_high"))
    return f"{value} {unit_of(row).name} (95% interval {low} to {high})"


def _describe_worth(row: Row, run: StoredRun) -> str:
    getting = words_for(row).getting
    if row["passed_on"]:
        return "The hands are passed on, so being dealt it says little. `simkit judge` measures it."
    if row["excess"] is not None:
        yardstick = "what its price suggests" if has_prices(run) else "the other cards"
        return f"Against {yardstick}, {getting} it is worth {_describe_figure(row, 'excess')}."
    if row["worth"] is not None:
        return (
            f"It has no peers of a like price to be judged by. Against an average card, {getting} "
            f"it is worth {_describe_figure(row, 'worth')}."
        )
    return f"It was {words_for(row).got} too seldom to be measured."


def _describe_at_party(row: Row) -> str:
    excess = "" if row["excess"] is None else f", {unit_of(row).signed(row['excess'])}"
    return f"With {describe_party(row)}: {_verdict(row)}{excess}."


def _describe_trial(edits: pl.DataFrame, card: str) -> str:
    """Say in a few words how the edit of `card` did on fresh deals."""
    checks = edits.filter(card=card).drop_nulls("after_excess")
    if checks.is_empty():
        return "untested"
    off = checks.filter(pl.col("after_verdict").is_in(OUT_OF_LINE))
    if len(off):
        is_too_much = (off["after_excess"] * off["excess"] < 0).all()
        return "too much in a test" if is_too_much else "not enough in a test"
    if (checks["after_verdict"] == "fair").all():
        return "fair in a test"
    return "better in a test" if checks.select(_is_nearer().all()).item() else "not yet confirmed"


def _is_nearer() -> pl.Expr:
    """Return whether an edit has surely brought a card's excess nearer to 0."""
    before, after = pl.col("excess").abs(), pl.col("after_excess").abs()
    margin_before = (pl.col("excess_high") - pl.col("excess_low")) / 2
    margin_after = pl.max_horizontal(pl.col("after_excess_low", "after_excess_high").abs()) - after
    return (before - after > (margin_before**2 + margin_after**2).sqrt()).fill_null(False)
