"""Gathering a file's mistakes, so that all of them can be fixed in one go."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from simkit.errors import BadInput, Ignored, notify


class Place(NamedTuple):
    """Where a mistake is. A part that is unknown, or that does not apply, is None.

    >>> str(Place(Path("deck.xlsx"), "cards", 7, "points"))
    "deck.xlsx: tab 'cards', row 7"

    Attributes:
        file: The file.
        tab: The name of the tab, in a workbook.
        row: The number of the row, as a spreadsheet shows it.
        column: The heading of the column, or the key in a TOML file. `str()` leaves it out,
            because a mistake's message names it.
    """

    file: Path | None = None
    tab: str | None = None
    row: int | None = None
    column: str | None = None

    def at(self, row: int | None = None, column: str | None = None) -> "Place":
        """Return the place at `row` and `column` of the same file and tab."""
        return self._replace(row=row, column=column)

    def __str__(self) -> str:
        tab_and_row = []
        if self.tab:
            tab_and_row.append(f"tab '{self.tab}'")
        if self.row:
            tab_and_row.append(f"row {self.row}")
        parts = [str(self.file or ""), ", ".join(tab_and_row)]
        return ": ".join(part for part in parts if part)


class Mistake(NamedTuple):
    """One thing that is wrong in a user's file.

    >>> str(Mistake(Place(Path("deck.csv"), row=3), "copies must be a whole number."))
    'deck.csv: row 3: copies must be a whole number.'

    Attributes:
        place: Where the mistake is.
        message: What is wrong, as a sentence.
    """

    place: Place
    message: str

    def __str__(self) -> str:
        return ": ".join(part for part in (str(self.place), self.message) if part)

    def with_default_file(self, file: Path, prefix: str = "") -> "Mistake":
        """Return a copy with `prefix` before its message, and in `file` if it names no file."""
        return Mistake(self.place._replace(file=self.place.file or file), prefix + self.message)


class Mistakes(list[Mistake]):
    """The mistakes that have been found so far, in the order of finding."""

    def add(self, place: Place, message: str) -> None:
        """Record a mistake at `place`, which `message` describes."""
        self.append(Mistake(place, message))

    @contextmanager
    def caught_at(self, place: Place) -> Iterator[None]:
        """Catch a `BadInput` that ends the block, and record each line as a mistake at `place`."""
        try:
            yield
        except BadInput as error:
            self.extend(Mistake(place, line) for line in str(error).split("\n"))

    def raise_if_any(self) -> None:
        """Raise one `BadInput` with a line for each mistake, if there are any."""
        if self:
            raise BadInput("\n".join(map(str, self)))


def notify_ignored(place: Place, noun: str, names: Sequence[str]) -> None:
    """Tell the user that some parts of a file are not used.

    Args:
        place: The file, and the tab if there is one.
        noun: What the parts are, in the singular, such as "column".
        names: The parts as they are to be shown. If there are none, nothing is said.
    """
    if names:
        nouns = noun if len(names) == 1 else f"{noun}s"
        notify(Ignored, f"{place}: ignoring the {nouns} {', '.join(names)}.")
