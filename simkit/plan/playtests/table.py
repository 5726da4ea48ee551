"""Reading the games of a log that is a CSV file or a workbook."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from simkit.errors import Assumed, BadInput, Ignored, notify
from simkit.files.mistakes import Mistakes, Place
from simkit.names import join_names, means_nothing, normalize_name, some_of
from simkit.plan.playtests.layout import (
    MEANINGS,
    OF_A_PLAYER,
    RESULTS,
    AnyLayout,
    Layout,
    are_mostly_numbered,
    find_layout,
)
from simkit.plan.playtests.rows import LoggedGame, PlaytestRow, check_titles, is_one_of
from simkit.sheets.body import find_body
from simkit.sheets.header import (
    Header,
    check_header,
    check_repeats,
    find_header,
    notify_extra_columns,
)
from simkit.sheets.reading import listed_twice, read_row
from simkit.sheets.tab import DateCell, TextRow
from simkit.sheets.tab_matching import find_tabs

SHEET = "playtests"
LAYOUTS = (
    "a log of real games needs a row for each player of each game, with its game, player and "
    "score, or else a row for each game, with its game or date and a column for each person."
)


def read_table(path: Path, own_titles: Sequence[str], mistakes: Mistakes) -> list[LoggedGame]:
    """Return the games with one of `own_titles` in the file at `path`, adding to `mistakes`.

    Raises:
        BadInput: If the file is no log of that game.
    """
    tab = find_tabs(path, {SHEET: AnyLayout})[SHEET]
    place, found = Place(path, tab.name), find_header(tab, AnyLayout)
    if not found.known_count:
        raise BadInput(LAYOUTS)
    below = [row for row in tab.rows if row.number > found.row.number]
    layout = find_layout(found.row.cells, below, own_titles)
    header = _checked_header(found.row, layout, place, mistakes)
    if mistakes:
        return []
    rows = find_body(tab, header, place)
    used = [*layout.shared, *(index for own in layout.players.values() for index in own)]
    used += [] if layout.title is None else [layout.title]
    notify_extra_columns(replace(header, columns=dict.fromkeys(used, "")), rows, place)
    rows = _of_own_title(_filled_down(rows, layout), layout, own_titles, place)
    rows = _with_players(rows, header, layout, place)
    if layout.players:
        return list(_game_in_each_row(rows, header, layout, place, mistakes))
    return _player_in_each_row(rows, header, place, mistakes)


def _checked_header(row: TextRow, layout: Layout, place: Place, mistakes: Mistakes) -> Header:
    header = Header(PlaytestRow, row, layout.shared)
    if not layout.players:
        # A heading that is known, but was passed over, is no misspelling.
        headings = [
            "" if index not in layout.shared and normalize_name(text) in MEANINGS else text
            for index, text in enumerate(row.cells)
        ]
        checked = check_header(replace(header, row=TextRow(row.number, headings)), place, mistakes)
        header = replace(checked, row=row)
        if not RESULTS & {*header.columns.values()} or header.missing_required:
            mistakes.add(place, LAYOUTS)
        return header
    for columns in (layout.shared, *layout.players.values()):
        check_repeats(replace(header, columns=columns), place, mistakes)
    if not any("player" in columns.values() for columns in layout.players.values()):
        notify(
            Assumed,
            f"{place}: reading a game in each row, with columns for the people "
            f"{join_names(list(layout.players))}. Delete any of those that is no person.",
        )
    return header


def _filled_down(rows: Sequence[TextRow], layout: Layout) -> list[TextRow]:
    """People write a date, a title or a game's number only in the first row that it holds for."""
    names = ("date",) if layout.players else ("date", "game")
    indices = {index for index, column in layout.shared.items() if column in names}
    indices |= set() if layout.title is None else {layout.title}
    dated = {index for index, column in layout.shared.items() if column in ("date", "game")}
    above: dict[int, str] = {}
    filled = []
    for row in rows:
        cells = row.cells + [""] * (max(indices, default=0) + 1 - len(row.cells))
        for index, cell in enumerate(cells):
            if index in dated and isinstance(cell, DateCell):
                cells[index] = cell.date
            if index in indices:
                cells[index] = above[index] = cells[index] or above.get(index, "")
        filled.append(TextRow(row.number, cells))
    return filled


def _of_own_title(
    rows: list[TextRow], layout: Layout, own_titles: Sequence[str], place: Place
) -> list[TextRow]:
    if layout.title is None:
        return rows
    titles = [row.cell(layout.title) or own_titles[0] for row in rows]
    check_titles(titles, own_titles, place)
    return [row for row, title in zip(rows, titles, strict=True) if is_one_of(title, own_titles)]


def _with_players(
    rows: list[TextRow], header: Header, layout: Layout, place: Place
) -> list[TextRow]:
    """Leave out each row that has no player, such as a remark, or a game that is yet to come."""
    kept, empty = [], []
    for row in rows:
        if _players_in(row, header, layout):
            kept.append(row)
        else:
            empty.append(f"row {row.number}")
    if empty:
        notify(Ignored, f"{place}: ignoring {some_of(empty)}, where nobody played.")
    return kept


def _players_in(row: TextRow, header: Header, layout: Layout) -> dict[str, dict[str, str]]:
    """Return the own cells of each player who is in `row`, by the name in their headings."""
    if not layout.players:
        cells = header.cells_of(row)
        return {"": cells} if cells.keys() & OF_A_PLAYER else {}
    found = {}
    for name, columns in layout.players.items():
        cells = replace(header, columns=columns).cells_of(row)
        filled = {column for column, cell in cells.items() if not means_nothing(cell)}
        # An export has a 0 under `win` in the places that nobody took.
        if filled - {"won"} or (filled and "player" not in columns.values()):
            found[name] = cells
    return found


def _player_in_each_row(
    rows: Sequence[TextRow], header: Header, place: Place, mistakes: Mistakes
) -> list[LoggedGame]:
    """Gather the rows of each game. The numbers of the games may start again on each date."""
    games: dict[tuple[str, str | None], LoggedGame] = {}
    first_rows: dict[tuple[object, ...], int] = {}
    for text_row in rows:
        row = read_row(text_row, header.cells_of(text_row), header, place, mistakes)
        if isinstance(row, PlaytestRow):
            key, here = (row.game.casefold(), row.date), place.at(text_row.number)
            games.setdefault(key, LoggedGame(here, [])).rows.append(row)
            first = first_rows.setdefault((*key, normalize_name(row.player)), text_row.number)
            if first != text_row.number:
                mistakes.add(here, listed_twice(row.key, f"row {first}"))
    return list(games.values())


def _game_in_each_row(
    rows: Sequence[TextRow], header: Header, layout: Layout, place: Place, mistakes: Mistakes
) -> Iterator[LoggedGame]:
    """Yield the games. Without a column `game`, each is known by its date, or else is counted."""
    shared = [header.cells_of(row) for row in rows]
    labels = [cells.get("game") or cells.get("date") or "" for cells in shared]
    are_numbered = are_mostly_numbered(labels)
    # A message names a cell by its heading, which must then say more than whose it is.
    headings = list(header.row.cells)
    for name, columns in layout.players.items():
        for index, column in columns.items():
            if (headings[index], column) == (name, "score"):
                headings[index] = f"{name}'s score"
    header = replace(header, row=TextRow(header.row.number, headings))
    first_rows: dict[tuple[str, str | None], int] = {}
    for count, (text_row, cells, label) in enumerate(zip(rows, shared, labels, strict=True), 1):
        here = place.at(text_row.number)
        if label and are_numbered and not are_mostly_numbered([label]):
            mistakes.add(here, f"'{label}' is no game's number or date. Correct or delete the row.")
        if "game" in cells:
            first = first_rows.setdefault((label, cells.get("date")), text_row.number)
            if first != text_row.number:
                mistakes.add(here, listed_twice(f"game {label}", f"row {first}"))
        winner = cells.pop("won", None)
        cells["game"] = label or str(count)
        players = [
            read_row(
                text_row,
                {"player": name} | cells | own,
                replace(header, columns=layout.players[name] | layout.shared),
                place,
                mistakes,
            )
            for name, own in _players_in(text_row, header, layout).items()
        ]
        yield LoggedGame(here, [row for row in players if isinstance(row, PlaytestRow)], winner)
