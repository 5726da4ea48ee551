"""Naming the cards of a sheet that has no column `name`."""

from dataclasses import replace

from simkit.engine.rule_set import NamedRow
from simkit.errors import Assumed, notify
from simkit.files.mistakes import Place
from simkit.kit.sides import Side
from simkit.names import normalize_name
from simkit.sheets.header import NAME, Header, headings_like

# In their normalized form, and from the likeliest to the least likely.
OTHER_NAME_HEADINGS = (
    *("cardname", "kartenname", "cardtitle", "title", "titel", "card", "karte"),
    *("cardid", "id", "code", "cardnumber", "cardno", "#", "no", "nr", "number"),
)
SIDE_HEADINGS = ("side", "faction", "character", "hero")


def with_names(header: Header, place: Place) -> Header:
    """Return `header` with a way to name each row if it lacks one, and say so at `place`.

    The names are those of a column such as `id`, or else the numbers of the rows.
    """
    lacks_name = issubclass(header.model, NamedRow) and NAME in header.missing_required
    if not (lacks_name and header.known_count) or headings_like(header, NAME):
        return header
    headings = header.row.cells
    unused = {
        normalize_name(text): index
        for index, text in enumerate(headings)
        if index not in header.columns
    }
    others: tuple[str, ...] = OTHER_NAME_HEADINGS
    if issubclass(header.model, Side):
        others = (normalize_name(header.model.__name__), *SIDE_HEADINGS, *others)
    index = next((unused[text] for text in others if text in unused), None)
    if index is not None:
        notify(Assumed, f"{place}: reading the column '{headings[index]}' as the name.")
        return replace(header, columns=header.columns | {index: NAME})
    if not header.is_plausible:
        return header
    notify(
        Assumed,
        f"{place}: no column is headed 'name', so each row is named by its number, as in "
        f"'Row {header.row.number + 1}'.",
    )
    return replace(header, names_by_row=True)
