"""What a log of real games says, whichever layout it has."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Annotated, ClassVar, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field

from simkit.engine.rule_set import Name, Row
from simkit.errors import BadInput, Ignored, notify
from simkit.files.mistakes import Place
from simkit.names import normalize_name, some_of

LARGEST_NUMBER = 1_000_000_000
ORDINAL = re.compile(r"[T=#]?(\d+)(st|nd|rd|th|[.=])?", re.IGNORECASE)


def plain_label(label: str) -> str:
    """Undo a spreadsheet's number format in `label`, so that `1` and `1.0` are the same."""
    number = unicodedata.normalize("NFKC", label)
    if re.fullmatch(r"\d(\.\d+)?E\+\d\d", number, re.IGNORECASE):
        number = f"{Decimal(number):f}"
    number = re.sub(r"^(\d+)[.,]00?$", r"\1", number)
    return number if number.isdecimal() else label


def _without_ordinal(cell: object) -> object:
    match = ORDINAL.fullmatch(cell) if isinstance(cell, str) else None
    return match[1] if match else cell


Label = Annotated[Name, AfterValidator(plain_label)]
Position = Annotated[int | None, Field(ge=1, le=LARGEST_NUMBER), BeforeValidator(_without_ordinal)]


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

    game: Label
    player: Label
    score: Annotated[int | None, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)] = None
    seat: Position = None
    place: Position = None
    turns: Annotated[int | None, Field(ge=1, le=LARGEST_NUMBER)] = None
    level: Name | None = None
    won: Annotated[str, AfterValidator(plain_label)] | None = None
    date: str | None = None

    @property
    def key(self) -> str:
        """The player and the game, which no two rows may share."""
        return f"{self.player} in game {self.game}" + (f" of {self.date}" if self.date else "")


class LoggedGame(NamedTuple):
    """One game of a log, before it is checked against the rules.

    Attributes:
        place: Where it begins in its file.
        rows: A row for each player.
        winner: The cell that says who won, if the game has one for all its players.
    """

    place: Place
    rows: list[PlaytestRow]
    winner: str | None = None


def is_one_of(title: str, own_titles: Iterable[str]) -> bool:
    """Return whether `title` is among `own_titles`, however it is spaced or capitalised."""
    return normalize_name(title) in map(normalize_name, own_titles)


def check_titles(titles: Sequence[str], own_titles: Sequence[str], place: Place) -> None:
    """Name the other games of a log, which are left out.

    Args:
        titles: The title of each game or row of the log.
        own_titles: The names of the game that is wanted, beginning with its title.
        place: The log's file and tab.

    Raises:
        BadInput: If the log has only other games.
    """
    others = Counter(title for title in titles if not is_one_of(title, own_titles))
    if not others:
        return
    names = some_of([f"'{title}'" for title, _ in others.most_common()])
    if others.total() == len(titles):
        raise BadInput(
            f"it has no game with the title {own_titles[0]}, but only {names}. Name a run of the "
            "right game, or correct the title. If that is no title, number the games instead."
        )
    notify(Ignored, f"{place}: ignoring the games of {names}, as they are not {own_titles[0]}.")
