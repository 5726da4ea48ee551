"""Reading a sheet of real games, and checking them against the game of a plan."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Annotated, ClassVar, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field

from simkit.engine.game import AUTOMATA, Name, Party, Row
from simkit.errors import BadInput, resolve_name
from simkit.files.mistakes import Mistakes, Place
from simkit.files.validation import GERMAN_BOOLEANS
from simkit.names import counted, join_names, means_nothing, normalize_name
from simkit.plan.model import Plan
from simkit.plan.outcome import Outcome
from simkit.sheets.reading import read_sheets

SHEET = "playtests"
NEEDED_COLUMNS = ("game", "player", "score")
LARGEST_NUMBER = 1_000_000_000
AUTOMATA_NAMES = (AUTOMATA, "automa", "automat")
IS_WIN = {
    **dict.fromkeys(("x", "✓", "✔", "1", "y", "yes", "t", "true", "on", "w", "win", "won"), True),
    **dict.fromkeys(("0", "n", "no", "f", "false", "off", "l", "loss", "lost"), False),
    **GERMAN_BOOLEANS,
}


def _plain_label(label: str) -> str:
    """Undo a spreadsheet's number format, so that the games `1` and `1.0` are the same."""
    label = unicodedata.normalize("NFKC", label)
    if re.fullmatch(r"\d\.\d+E\+\d\d", label, re.IGNORECASE):
        label = f"{Decimal(label):f}"
    return re.sub(r"^(\d+)[.,]00?$", r"\1", label)


def _without_ordinal(seat: object) -> object:
    return re.sub(r"(?i)^(\d+)(st|nd|rd|th)$", r"\1", seat) if isinstance(seat, str) else seat


class PlaytestRow(Row):
    """One player's result in one real game."""

    other_headings: ClassVar = {
        **dict.fromkeys(("game no", "game number", "game id"), "game"),
        **dict.fromkeys(("name", "player name"), "player"),
        **dict.fromkeys(("seat no", "turn order"), "seat"),
        **dict.fromkeys(("points", "final score"), "score"),
        **dict.fromkeys(("automata", "automata level", "automata's level", "difficulty"), "level"),
        **dict.fromkeys(("win", "winner"), "won"),
    }
    german_headings: ClassVar = {
        **dict.fromkeys(("Spiel", "Partie"), "game"),
        **dict.fromkeys(("Spieler", "Spielerin"), "player"),
        **dict.fromkeys(("Sitz", "Sitzplatz"), "seat"),
        "Punkte": "score",
        "Züge": "turns",
        "Stufe": "level",
        "Datum": "date",
        **dict.fromkeys(("Gewonnen", "Sieg", "Sieger", "Gewinner"), "won"),
    }
    german_tabs: ClassVar = ("Testspiele", "Partien")
    label_columns: ClassVar = ("level",)

    game: Annotated[Name, AfterValidator(_plain_label)]
    player: Name
    score: Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
    seat: Annotated[
        int | None, Field(ge=1, le=LARGEST_NUMBER), BeforeValidator(_without_ordinal)
    ] = None
    turns: Annotated[int | None, Field(ge=1, le=LARGEST_NUMBER)] = None
    level: Name | None = None
    won: str | None = None
    date: str | None = None

    @property
    def key(self) -> str:
        """The player and the game, which no two rows may share."""
        return f"{self.player} in game {self.game}" + (f" of {self.date}" if self.date else "")


class PersonResult(NamedTuple):
    """How one person did in a real game.

    Attributes:
        person: Their name.
        seat: Their seat, if the sheet has it.
        score: Their score.
        win_share: Their share of the win, if the sheet shows who won.
    """

    person: str
    seat: int | None
    score: int
    win_share: float | None


class Playtest(NamedTuple):
    """One real game.

    Attributes:
        label: What the sheet calls it.
        party: The number of people, and the level of the automata.
        turns: The turns of all the seats together, if the sheet has them.
        results: A result for each person. The automata has none.
    """

    label: str
    party: Party
    turns: int | None
    results: list[PersonResult]


def read_playtests(path: Path, plan: Plan) -> list[Playtest]:
    """Return the games in the CSV file or workbook at `path`, which are of the game of `plan`.

    Raises:
        BadInput: With a line for each mistake in the file.
    """
    mistakes = Mistakes()
    sheets = read_sheets(path, {SHEET: PlaytestRow}, mistakes)
    # Many people keep a row for each game, with the players side by side.
    if SHEET in sheets and sheets[SHEET].header.known_count < len(NEEDED_COLUMNS):
        layout = f"a row for each player of each game, with its {join_names(NEEDED_COLUMNS)}"
        mistakes.add(Place(path), f"a sheet of real games needs {layout}.")
    mistakes.raise_if_any()  # A game that lacks a bad row would seem to have more mistakes.
    # A stored user's game is never run, so only the parties of its run are known.
    parties = plan.parties if plan.is_users_game else plan.game_class.parties(plan.base)
    games = []
    for rows in _by_game(sheets[SHEET].rows):
        place, first = next(iter(rows.items()))
        try:
            games.append(_playtest(list(rows.values()), plan, parties))
        except BadInput as error:
            mistakes.add(place, f"game '{first.game}': {error}")
    mistakes.raise_if_any()
    return games


def _by_game(rows: Mapping[Place, Row]) -> list[dict[Place, PlaytestRow]]:
    """Group the rows. The numbers of the games may start again on each date."""
    games: dict[tuple[str, str | None], dict[Place, PlaytestRow]] = {}
    date = None
    for place, row in rows.items():
        assert isinstance(row, PlaytestRow)
        # People often write the date only once, in the first row of an evening or of a game.
        date = row.date or date
        games.setdefault((row.game.casefold(), date), {})[place] = row
    return list(games.values())


def likely_outcome(plan: Plan, party: Party) -> Outcome:
    """Return how `party` wins. If `plan` lacks it, that is judged from the plan's other parties."""
    if party in plan.parties:
        return plan.outcome(*party)
    solo = Party(1)
    similar = next((each for each in plan.parties if each != solo), None)
    outcome = plan.outcome(*(similar or solo))
    if party == solo:
        return outcome.but(kind="table")
    return outcome if similar else outcome.but(kind="alone")


def _playtest(rows: Sequence[PlaytestRow], plan: Plan, parties: Sequence[Party]) -> Playtest:
    # Otherwise the games of different people would pass for one large game.
    if normalize_name(rows[0].game) in map(normalize_name, (plan.declared.title, plan.game)):
        raise BadInput("that is the game's title. Number the games in this column instead.")
    level = _level(rows, parties)
    names = [*AUTOMATA_NAMES, *(f"{level} {name}" for name in AUTOMATA_NAMES)]
    automata = set(map(normalize_name, names))
    people = [row for row in rows if normalize_name(row.player) not in automata]
    has_automata_row = len(people) < len(rows)
    if has_automata_row and not level:
        raise BadInput("the automata played, so give its level in a column 'level'.")
    party = Party(len(people), level)
    if not people or (party not in parties and not plan.is_users_game):
        raise BadInput(
            f"{plan.declared.title} cannot be played by {party}. A game has one row for each "
            "player, and the automata's row has 'automata' as its player."
        )
    _check_seats(rows, party)
    turns = sorted({row.turns for row in rows if row.turns})
    if len(turns) > 1:
        raise BadInput(
            f"it has both {turns[0]} and {turns[1]} turns. Give the turns of all seats together."
        )
    marked = _marked_winners(rows, automata if level else set())
    is_whole = has_automata_row or not level
    shares = _win_shares(rows, marked, likely_outcome(plan, party), is_whole)
    results = [PersonResult(row.player, row.seat, row.score, shares.get(row)) for row in people]
    return Playtest(rows[0].game, party, turns[0] if turns else None, results)


def _level(rows: Sequence[PlaytestRow], parties: Sequence[Party]) -> str | None:
    known = list(dict.fromkeys(party.level for party in parties if party.level))
    typed = [row.level for row in rows if row.level]
    if typed and not known:
        raise BadInput(f"it has the level '{typed[0]}', but the run's game has no automata.")
    levels = sorted({resolve_name("automata level", level, known) for level in typed})
    if len(levels) > 1:
        raise BadInput(f"it has both the level {levels[0]} and the level {levels[1]}.")
    return levels[0] if levels else None


def _check_seats(rows: Sequence[PlaytestRow], party: Party) -> None:
    seats = [row.seat for row in rows if row.seat]
    for seat in seats:
        if seats.count(seat) > 1:
            raise BadInput(f"two players have seat {seat}.")
        if seat > party.players + bool(party.level):
            rows_found = counted(len(rows), "row")
            raise BadInput(f"it has a seat {seat} but only {rows_found}. Is a player missing?")
    if not party.level and 0 < len(seats) < len(rows):
        raise BadInput("give the seat of every player, or of none.")


def _marked_winners(rows: Sequence[PlaytestRow], automata: set[str]) -> list[PlaytestRow] | None:
    """Return the rows that won by the column `won`, or None if it is empty.

    Its cells are either a yes or a no for their own row, or the winners' names. `automata` has the
    names of the automata, which can win without having a row.
    """

    def who(name: str) -> str:
        return AUTOMATA if normalize_name(name) in automata else normalize_name(name)

    cells = {
        row: row.won
        for row in rows
        if row.won and (row.won.casefold() in IS_WIN or not means_nothing(row.won))
    }
    if not cells:
        return None
    named = set(map(who, cells.values()))
    players = {who(row.player) for row in rows} | ({AUTOMATA} if automata else set())
    by_name = [row for row in rows if who(row.player) in named] if named <= players else None
    if unknown := [cell for cell in cells.values() if cell.casefold() not in IS_WIN]:
        if by_name is not None:
            return by_name
        cell = min(unknown, key=lambda cell: who(cell) in players)
        raise BadInput(
            f"who won is given as '{cell}'. Give either yes or no in each row, or the name of a "
            "player of that game."
        )
    by_word = [row for row, cell in cells.items() if IS_WIN[cell.casefold()]]
    if by_name not in (None, by_word):
        raise BadInput(
            f"'{min(cells.values())}' could be a player, or a mark for its row. To say who won, "
            "write yes or no."
        )
    return by_word


def _win_shares(
    rows: Sequence[PlaytestRow], marked: list[PlaytestRow] | None, outcome: Outcome, is_whole: bool
) -> dict[PlaytestRow, float]:
    """Return each row's share of the win, or nothing if the rows do not show who won.

    `marked` has the winners if the sheet gives them. `is_whole` says that every seat has a row, so
    that the scores can be compared.
    """
    is_race = outcome.kind == "alone" and not outcome.has_own_winners
    if marked is not None:
        winners = marked
        if is_race and not winners and not any(row.level for row in rows):
            raise BadInput("nobody is marked as having won. Mark every player of a shared win.")
    elif is_race and is_whole:
        best = max(row.score for row in rows)
        winners = [row for row in rows if row.score == best]
    else:
        return {}
    if outcome.cooperative:
        return dict.fromkeys(rows, float(bool(winners)))
    share = 1 / len(winners) if winners and outcome.kind == "alone" else 1.0
    return {row: share if row in winners else 0.0 for row in rows}
