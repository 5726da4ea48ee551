"""Gathering a file's mistakes, so that all of them can be mended in one go."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from simkit.errors import BadInput
from simkit.notices import Ignored, notify


class Place(NamedTuple):
    file: Path | None = None
    tab: str | None = None
    row: int | None = None
    column: str | None = None  # or a key; a mistake's text names it

    def at(self, row: int | None = None, column: str | None = None) -> "Place":
        return self._replace(row=row, column=column)

    def __str__(self) -> str:
        inside = [f"tab '{self.tab}'" if self.tab else "", f"row {self.row}" if self.row else ""]
        return ": ".join(filter(None, [str(self.file or ""), ", ".join(filter(None, inside))]))


class Mistake(NamedTuple):
    place: Place
    text: str

    def __str__(self) -> str:
        return ": ".join(filter(None, [str(self.place), self.text]))

    def within(self, file: Path, lead: str = "") -> "Mistake":
        """As a mistake of this file, unless it lies in another."""
        return Mistake(self.place._replace(file=self.place.file or file), lead + self.text)


class Mistakes(list[Mistake]):
    def add(self, place: Place, text: str) -> None:
        self.append(Mistake(place, text))

    @contextmanager
    def caught_at(self, place: Place) -> Iterator[None]:
        """Bad input ends the block, and is kept instead of raised."""
        try:
            yield
        except BadInput as error:
            self.extend(Mistake(place, line) for line in str(error).split("\n"))

    def refuse_any(self) -> None:
        if self:
            raise BadInput("\n".join(map(str, self)))


def ignoring(place: Place, noun: str, names: Sequence[str]) -> None:
    if names:
        nouns = noun if len(names) == 1 else f"{noun}s"
        notify(Ignored, f"{place}: ignoring the {nouns} {', '.join(names)}.")
