"""The list of a game's cards, which has all that is known of each in one place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from simkit.answers.result import Frames, Row
from simkit.cards.deck import deck_of
from simkit.cards.findings import offered_edits
from simkit.cards.verdicts.rows import worst_first
from simkit.cards.wording.edits import card_advice, describe_cells, describe_trial, why_no_edit
from simkit.cards.wording.example_games import GameAtWork, games_at_work
from simkit.cards.wording.use import describe_use
from simkit.cards.wording.verdicts import describe_verdict, shown_verdict
from simkit.engine.rule_set import CARDS
from simkit.figures.units import unit_of
from simkit.figures.words import describe_party
from simkit.plan.model import BASE
from simkit.stats.significance import OUT_OF_LINE
from simkit.store.reader import StoredRun

NO_VERDICT, BASIC = "no verdict", "basic"
SHOWN_IF_ZERO = ("cost", "price", "points")


@dataclass(frozen=True)
class CardEntry:
    """All that a report says of one card.

    Attributes:
        name: Its name.
        anchor: What links call its entry.
        printed: The cells of its row that are not empty, by their column.
        verdict: Such as "strong", "basic" or "on the line".
        needs_edit: Whether it is surely out of line.
        edit: The change that `judge` suggests, as in "its cost from 2 to 3", or "".
        trial: In a few words, how far that change is confirmed, or else why `judge` has none.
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
        text = f"{self.name} is too {self.verdict}"
        if self.edit:
            return f"{text}: change {self.edit} ({self.trial})."
        return f"{text}, but has no edit, as {self.trial}." if self.trial else f"{text}."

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


def catalogue(runs: Sequence[tuple[StoredRun, Frames]]) -> list[CardEntry]:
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
            not entry.needs_edit,
            -abs(entry.row["excess"] or 0) / entry.row["threshold"],
            entry.name,
        ),
    )


def _entries(run: StoredRun, measured: Frames) -> dict[str, CardEntry]:
    cards, judging = measured["cards"].filter(variant=BASE), run.plan.judging
    advice = card_advice(cards, judging.edits) if judging else {}
    offered = offered_edits(cards, judging.edits) if judging else {}
    sheet = {row.get("name"): row for row in run.plan.variants[0].sheets.get(CARDS, ())}
    prices = deck_of(run).filter(variant=BASE).select("card", "price", "peers")
    cards = cards.join(prices, "card", maintain_order="left").sort("card", maintain_order=True)
    entries = {}
    for number, of_card in enumerate(cards.partition_by("card"), 1):
        rows = of_card.to_dicts()
        row = (worst_first(of_card).to_dicts() or rows)[0]
        name, edit, trial = row["card"], "", ""
        if name in offered:
            edit, trial = describe_cells(offered[name].cells), describe_trial(offered[name], row)
        elif judging and name in advice:
            trial = why_no_edit(name, judging.edits)
        findings = [
            advice.get(name) or describe_verdict(row, names_party=len(rows) > 1),
            " ".join(map(_describe_at_party, rows)) if len(rows) > 1 else "",
            row["note"],
        ]
        entries[name] = CardEntry(
            name=name,
            anchor=f"card-{run.run_id}-{number}",
            printed=_printed(sheet.get(name, {})),
            verdict=_verdict(row),
            needs_edit=row["verdict"] in OUT_OF_LINE,
            edit=edit,
            trial=trial,
            findings=[paragraph.strip() for paragraph in findings if paragraph],
            use=describe_use(row),
            at_work=None,
            row=row,
        )
    return entries


def _printed(row: Mapping[str, object]) -> dict[str, str]:
    return {
        column.replace("_", " "): "yes" if cell is True else str(cell)
        for column, cell in row.items()
        if column != "name" and (cell or (cell == 0 and column in SHOWN_IF_ZERO))
    }


def _verdict(row: Row) -> str:
    return BASIC if row["basic"] else shown_verdict(row) or NO_VERDICT


def _describe_at_party(row: Row) -> str:
    excess = "" if row["excess"] is None else f", {unit_of(row).signed(row['excess'])}"
    return f"With {describe_party(row)}: {_verdict(row)}{excess}."
