"""What to do about a card that is out of line: its edit, or what was tried and why it has none."""

from collections.abc import Sequence

import polars as pl

from simkit.answers.result import Row
from simkit.cards.findings import offered_edits
from simkit.cards.verdicts.judgement import verdict_on
from simkit.cards.verdicts.rows import worst_first
from simkit.cards.wording.verdicts import describe_verdict, with_interval
from simkit.engine.party import Party
from simkit.figures.outcomes import PARTY
from simkit.figures.units import Unit, unit_of
from simkit.names import counted, join_names
from simkit.plan.card_edits import Cell, FoundEdits, Harm, TriedEdit

NO_EDIT = {
    "locked": "you locked it",
    "no lever": "no column that may change on it would help",
    "no games": "too few games were left to confirm one",
    "limit": "the limit on changes went to other cards",
}
RESULTS = {
    "too little": "seemed to do too little",
    "too much": "seemed to go too far",
    "curve only": "seemed to move the price curve, and not the card",
    "unclear": "was measured too roughly to be confirmed",
    "confirmed": "helped",
}


def card_advice(cards: pl.DataFrame, found: FoundEdits | None) -> dict[str, str]:
    """Return a paragraph for each card that is out of line, the worst first, by its name.

    It gives the card's verdict at its worst party, and then its edit or why it has none.

    Args:
        cards: The rows of the topic `cards`.
        found: What the search for edits found, or None if it has not finished.
    """
    offered, names_party = offered_edits(cards, found), cards.n_unique(PARTY) > 1
    advice = {}
    for row in worst_first(cards).unique("card", keep="first", maintain_order=True).to_dicts():
        card = row["card"]
        if card in offered:
            edit = _describe_offered(offered[card], row)
        else:
            edit = _describe_unedited(card, found, unit_of(row))
        advice[card] = f"{describe_verdict(row, names_party)} {edit}"
    return advice


def describe_cells(cells: Sequence[Cell]) -> str:
    """Say what an edit does to its `cells`.

    >>> describe_cells([Cell(column="cost", old=2, new=3)])
    'its cost from 2 to 3'
    """

    def shown(cell: int | str) -> str:
        return f"'{cell}'" if isinstance(cell, str) else str(cell)

    return join_names(
        [f"its {each.column} from {shown(each.old)} to {shown(each.new)}" for each in cells]
    )


def describe_trial(edit: TriedEdit, row: Row) -> str:
    """Say in a few words how well `edit` mends the card of `row`."""
    words = "confirmed, but not enough" if _is_not_enough(edit, row) else "confirmed"
    return f"{words}; outside the deck's range" if edit.outside else words


def why_no_edit(card: str, found: FoundEdits | None) -> str:
    """Give in a few words the reason why `found` has no edit on offer for `card`."""
    if found is None:
        return "this run has no finished search for one"
    if (reason := found.unedited.get(card)) is None:
        return "it was not out of line by the threshold that `simkit judge` had"
    if reason in NO_EDIT:
        return NO_EDIT[reason]
    tried = [edit for edit in found.tried if edit.card == card]
    if harms := [edit.harm for edit in tried if edit.harm]:
        return f"the sheet with its edit {_harm_in_short(harms[0])}"
    if len(tried) == 1:
        return "the one that might help was not confirmed"
    return f"none of the {len(tried)} that were tried was confirmed"


def ask_for_more_games(cards: pl.DataFrame, found: FoundEdits | None, command: str) -> list[str]:
    """Say if more games would let `command` settle more `cards`, or add to what it `found`."""
    larger = f"Give `simkit {command}` a larger `--games` or `--minutes`"
    if unsettled := cards.drop_nulls("games_to_settle")["card"].n_unique():
        too_few = f"Too few games were played to settle {counted(unsettled, 'card')}."
        return [f"{too_few} {larger}, or judge only the cards that matter."]
    if not found:
        return []
    unclear = {edit.card for edit in found.tried if edit.result == "unclear"}
    if "no games" in found.unedited.values() or not unclear.isdisjoint(found.unedited):
        return [f"{larger}, and it may confirm more edits."]
    return []


def describe_sheet(cards: pl.DataFrame, found: FoundEdits | None) -> list[str]:
    """Say that the edits that were `found` were played together, if `cards` need all of them."""
    if not (found and found.offered) or offered_edits(cards, found) != found.offered:
        return []
    sides = ", the sides" if found.has_sides else ""
    which = "that edit" if len(found.offered) == 1 else "all the edits"
    return [
        f"The sheet with {which} was played on {counted(found.sheet_games, 'more deal')}, and did "
        f"not make the seats{sides} or the length of the game surely worse."
    ]


def _is_not_enough(edit: TriedEdit, row: Row) -> bool:
    """Return whether `edit` leaves the card of `row` surely out of line at the party of `row`."""
    return any(
        verdict_on(each.low, each.high, row["threshold"]) == row["verdict"]
        for each in edit.excesses
        if (each.players, each.level) == (row["players"], row["level"])
    )


def _describe_offered(edit: TriedEdit, row: Row) -> str:
    """Say what to change by `edit` in the card of `row`, what that did, and any oddity."""
    figures = [
        with_interval(unit_of(row), each.after, each.low, each.high)
        + (f" with {Party(each.players, each.level)}" if len(edit.excesses) > 1 else "")
        for each in edit.excesses
    ]
    text = (
        f"Change {describe_cells(edit.cells)}. On fresh deals, that brought it surely nearer to "
        f"fair, with an excess of {join_names(figures)}."
    )
    if _is_not_enough(edit, row):
        text += f" It is then still {row['verdict']}."
    if outside := edit.outside:
        amounts = " to ".join(map(str, dict.fromkeys([outside.least, outside.most])))
        text += (
            f" This goes outside the deck's range, as like cards have {amounts} in the column "
            f"{outside.column}."
        )
    if edit.beats:
        text += f" With it, {edit.beats[0]} beats {edit.beats[1]} in the sheet's columns."
    return text


def _describe_unedited(card: str, found: FoundEdits | None, unit: Unit) -> str:
    """Say why `found` has no edit for `card`, and what each that was tried did in `unit`."""
    sentences = [f"It has no edit, as {why_no_edit(card, found)}."]
    for edit in found.tried if found and card in found.unedited else ():
        if edit.card == card:
            sentences.append(f"Changing {describe_cells(edit.cells)} {_outcome(edit, unit)}.")
    return " ".join(sentences)


def _outcome(edit: TriedEdit, unit: Unit) -> str:
    if harm := edit.harm:
        scale, unit_name = {"score": (1, "points"), "turns": (1, "turns")}.get(
            harm.figure, (100, "wins in 100" if harm.figure == "wins" else "games in 100")
        )
        subject = harm.subject or ("a game" if harm.figure == "turns" else "the games cut off")
        return (
            f"is held back: with {Party(harm.players, harm.level)}, the edited sheet took "
            f"{subject} from {scale * harm.before:.1f} to {scale * harm.after:.1f} {unit_name}"
        )
    if not edit.excesses:
        return "could not be measured"
    worst = max(edit.excesses, key=lambda each: abs(each.after))
    return f"{RESULTS[edit.result]} (excess {unit.signed(worst.after)})"


def _harm_in_short(harm: Harm) -> str:
    if harm.subject:
        return f"takes {harm.subject} further from a fair share"
    if harm.figure == "capped":
        return "keeps more games from ending"
    return f"makes the game much {'longer' if harm.after > harm.before else 'shorter'}"
