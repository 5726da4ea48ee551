"""Which file each row of a sheet came from."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from simkit.engine.game import Game
from simkit.engine.rule_set import CARDS, Row
from simkit.files.mistakes import Mistakes, Place
from simkit.plan.game_sheets import places_of
from simkit.rules.edits import Edits
from simkit.rules.rule_file import read_rule_file
from simkit.rules.shipped import shipped_rule_set
from simkit.sheets.reading import read_sheets


class Source(NamedTuple):
    """Rows of a sheet that came from one place.

    Attributes:
        flag: The field of `Edits` that named the file, or "game" for the game's own rows.
        position: The file's place in that field's list.
        rows: The indices of the rows in the whole sheet.
        places: Where each is in its file. It is empty if they are in no file of the user's.
    """

    flag: Literal["game", "rules", "cards", "add_cards"]
    position: int
    rows: range
    places: Sequence[Place]

    @property
    def path(self) -> Path | None:
        """The user's file, if there is one."""
        return self.places[0].file if self.places else None


def find_sources(game: type[Game], edits: Edits, sheet: str) -> list[Source]:
    """List where the rows of a `sheet` of `game` come from after `edits`, from top to bottom."""
    own_rows = shipped_rule_set(game).sheets[sheet]
    sources = [Source("game", 0, range(len(own_rows)), places_of(own_rows))]
    for position, path in enumerate(edits.rules):
        if found := read_rule_file(game, path, Mistakes()).sheets.get(sheet):
            sources = [Source("rules", position, range(len(found.rows)), list(found.rows))]
    if sheet != CARDS:
        return sources
    if edits.cards:
        sources = []
    for flag in ("cards", "add_cards"):
        for position, path in enumerate(getattr(edits, flag)):
            places = list(read_sheets(path, {CARDS: game.sheets[CARDS]}, Mistakes())[CARDS].rows)
            start = sources[-1].rows.stop if sources else 0
            sources.append(Source(flag, position, range(start, start + len(places)), places))
    return sources


def changed_columns(old: Row, new: Row) -> list[str]:
    """List the columns in which the rows `old` and `new` differ."""
    return [column for column, value in new if value != getattr(old, column)]
