"""Working out how a table of real games is laid out, from its headings.

It has a row for each player, or else a row for each game. In the second case the players stand
side by side, under numbers (`player 1 name`, `player 1 score`) or under their own names (`Ann`).
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from simkit.engine.rule_set import AUTOMATA
from simkit.names import means_nothing, normalize_name
from simkit.plan.playtests.rows import ORDINAL, PlaytestRow, is_one_of
from simkit.sheets.tab import TextRow, number_in

TITLE = "title"
OF_A_PLAYER = ("player", "score", "seat", "place", "won")
RESULTS = {"score", "place", "won"}
# These count only if no usual heading means the same column.
RARER_HEADINGS = {
    "game": ("play", "play no", "match", "match id", "match no", "session id", "table id"),
    "player": ("player id", "username", "person"),
    "score": ("player score", "total", "total score", "vp", "victory points", "Siegpunkte"),
    "seat": ("start order", "start position", "seat order", "player order", "Startposition"),
    "place": ("rank", "end order", "finish", "placement", "placing", "Platz", "Rang"),
    "date": ("play date", "game date"),
    TITLE: ("game name", "game title", "title", "board game", "Titel", "Spielname"),
}
USUAL_HEADINGS = {
    **{column: column for column in PlaytestRow.model_fields},
    **PlaytestRow.other_headings,
    **PlaytestRow.german_headings,
}
# By its normalized form, each heading's rank and column. The lowest rank is used.
MEANINGS = {
    "playid": (0, "game"),  # beside it, BoardGameGeek's `game ID` numbers the titles
    **{normalize_name(text): (1, column) for text, column in USUAL_HEADINGS.items()},
    **{normalize_name(text): (2, name) for name, texts in RARER_HEADINGS.items() for text in texts},
}
MAY_HOLD_TITLES = ("game", "spiel")
NUMBERED = re.compile(r"(?:player|spieler|p)?(\d\d?)(\D*)|(\D+?)(?:player|spieler|p)?(\d\d?)")
# A column of numbers is no person's if its heading has one of these words.
NOT_A_PERSON = {
    *("id", "no", "nr", "number", "count", "game", "games", "players", "session", "table", "seed"),
    *("length", "duration", "time", "playtime", "minutes", "mins", "hours", "round", "rounds"),
    *("day", "week", "month", "year", "version", "rating", "quantity", "location", "incomplete"),
    *("note", "notes", "comment", "comments", "first", "start", "winning", "highest", "lowest"),
    *("total", "sum", "average", "avg", "mean", "difference", "diff", "margin", "gap", "spread"),
    *("dauer", "minuten", "runden", "summe", "gesamt", "differenz", "notiz", "spielerzahl"),
}

Columns = dict[int, str]  # the name of each column, by its index
Ranked = dict[int, tuple[int, str]]  # the same, with its rank


class AnyLayout(PlaytestRow):
    """The headings by which the tab and the header of a log are found, whatever its layout."""

    other_headings: ClassVar = {
        form.format(text): column
        for text, (_, column) in MEANINGS.items()
        for form in (("{}", "{} 1", "player 1 {}", "p1 {}") if column in OF_A_PLAYER else ("{}",))
    }

    score: int
    title: str = ""


class Layout(NamedTuple):
    """What the columns of a log mean.

    Attributes:
        shared: The columns that hold for the whole row.
        players: If a row is a whole game, each player's columns, by the name in their headings.
        title: The index of the column of titles, if there is one.
    """

    shared: Columns
    players: dict[str, Columns]
    title: int | None


def find_layout(
    headings: Sequence[str], rows: Sequence[TextRow], own_titles: Sequence[str]
) -> Layout:
    """Return the layout of a log with these `headings` and `rows`, of a game with `own_titles`."""
    cells = [
        [row.cell(index) for row in rows if not means_nothing(row.cell(index))]
        for index in range(len(headings))
    ]
    known = {
        index: MEANINGS[normalize_name(text)]
        for index, text in enumerate(headings)
        if normalize_name(text) in MEANINGS
    }
    players = {}
    if "player" not in _best(known, cells).values():
        # Beside the people's columns, one that is headed `automata` has its score, not its level.
        for index, text in enumerate(headings):
            if normalize_name(text) == AUTOMATA and _has_numbers(cells[index]):
                del known[index]
        others = {index: text for index, text in enumerate(headings) if index not in known}
        players = _numbered_players(others, cells)
        if not players and (1, "score") not in known.values():
            players = _named_players(others, cells)
    for index in known:
        if normalize_name(headings[index]) in MAY_HOLD_TITLES:
            needs_no_label = players or [name for _, name in known.values()].count("game") > 1
            is_own = any(is_one_of(cell, own_titles) for cell in cells[index])
            if needs_no_label and (is_own or not are_mostly_numbered(cells[index])):
                known[index] = (3, TITLE)
    shared = _best(known, cells)
    title = next((index for index, column in shared.items() if column == TITLE), None)
    unused = {TITLE, *(OF_A_PLAYER if players else ())} - {"won"}
    return Layout({i: name for i, name in shared.items() if name not in unused}, players, title)


def are_mostly_numbered(cells: Sequence[str]) -> bool:
    """Return whether at least half of `cells` have a digit, as numbers of games and dates do."""
    return 2 * sum(any(map(str.isdecimal, cell)) for cell in cells) >= len(cells)


def _best(ranked: Ranked, cells: Sequence[list[str]]) -> Columns:
    """Keep the best headings for each column. A `place` of words is where people met."""
    usable = {
        index: (rank, column)
        for index, (rank, column) in ranked.items()
        if column != "place" or _are_mostly_places(cells[index])
    }
    return {
        index: column
        for index, (rank, column) in usable.items()
        if rank == min(other for other, name in usable.values() if name == column)
    }


def _are_mostly_places(cells: Sequence[str]) -> bool:
    places = [cell for cell in cells if ORDINAL.fullmatch(cell) or number_in(cell)]
    return 2 * len(places) >= len(cells)


def _has_numbers(cells: Sequence[str]) -> bool:
    return any(number_in(cell) is not None for cell in cells)


def _of_a_player(heading: str) -> tuple[int, str] | None:
    meaning = MEANINGS.get(normalize_name(heading))
    return meaning if meaning and meaning[1] in OF_A_PLAYER else None


def _numbered_players(
    headings: Mapping[int, str], cells: Sequence[list[str]]
) -> dict[str, Columns]:
    found: dict[str, Ranked] = defaultdict(dict)
    for index, heading in headings.items():
        match = NUMBERED.fullmatch(normalize_name(heading))
        if match and (meaning := _of_a_player(match[2] or match[3] or "player")):
            found[f"Player {match[1] or match[4]}"][index] = meaning
    players = {name: _best(ranked, cells) for name, ranked in found.items()}
    # Numbers under nothing but `Player 1` and `Player 2` are the scores of people so called.
    is_numbered = any(
        column in RESULTS or not _has_numbers(cells[index])
        for columns in players.values()
        for index, column in columns.items()
        if cells[index]
    )
    return players if is_numbered else {}


def _named_players(headings: Mapping[int, str], cells: Sequence[list[str]]) -> dict[str, Columns]:
    found: dict[str, Ranked] = defaultdict(dict)
    for index, heading in headings.items():
        words = re.findall(r"[^\W_]+", heading)
        if not words or NOT_A_PERSON.intersection(map(normalize_name, words)):
            continue
        name, meaning = _split_name(heading)
        if meaning or _has_numbers(cells[index]):
            found[name][index] = meaning or (3, "score")
    players = {name: _best(ranked, cells) for name, ranked in found.items()}
    return {name: columns for name, columns in players.items() if RESULTS & {*columns.values()}}


def _split_name(heading: str) -> tuple[str, tuple[int, str] | None]:
    """Take apart a heading such as `Ann's score` or `Punkte (Ann)`. A bare name has no meaning."""
    for gap in re.finditer(r"(?:['\u2019]s)?[\s_:(]+", heading):
        before, after = heading[: gap.start()], heading[gap.end() :].removesuffix(")")
        for name, rest in ((before, after), (after, before)):
            meaning = _of_a_player(rest)
            if meaning and meaning[1] != "player" and not name.isdecimal():
                return name, meaning
    return heading, None
