"""A sheet with a column of effects, and a game to which a designer can add words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import index
from typing import Any, ClassVar, Self, SupportsIndex

from pydantic import ValidationInfo, field_validator

from simkit.engine.rule_set import STORED, Lever, Row
from simkit.errors import GameMistake
from simkit.kit.effects.effect import MOST_CHARACTERS, Effect
from simkit.kit.effects.language import UNMODELLED, Language
from simkit.kit.effects.words import Count, Word
from simkit.names import DASHES

EFFECT = "effect"
DASH_OR_UNMODELLED = re.compile(rf"[{DASHES}]|({UNMODELLED}.*)", re.IGNORECASE | re.DOTALL)


class EffectRow(Row):
    """A row whose column `effect` is written in a `Language`.

    A subclass sets `language`, and declares the column where it is to stand, as `effect: str = ""`.
    The cell is then checked, stored in one spelling, read back by `check` and offered in workbooks.
    A `Lever` on the column changes the first amount that helps the player.

    Attributes:
        language: The words that the column may use.
    """

    language: ClassVar[Language]

    @field_validator(EFFECT, check_fields=False)
    @classmethod
    def _normalise_effect(cls, text: str, info: ValidationInfo) -> str:
        if info.context == STORED:
            # Format 1 stored a cell as it was typed, and took a long dash for decoration.
            text = DASH_OR_UNMODELLED.sub(r"\1", text)
        return cls.language.read(text).text[:MOST_CHARACTERS]

    @property
    def does(self) -> Effect:
        """The row's effect, as it has been understood."""
        return self.language.read(getattr(self, EFFECT))

    def amount_in(self, column: str) -> int | None:
        """Return the number in `column`, which for the effect is the amount of its main step."""
        if column != EFFECT:
            return super().amount_in(column)
        main = self.does.main_step
        return main.amount if main else None

    def with_amount(self, column: str, amount: int) -> Self:
        """Return a copy with `amount` in `column`."""
        if column != EFFECT:
            return super().with_amount(column, amount)
        return self.but(effect=self.does.text_with_amount(amount))

    def is_as_good(self, other: Self, lever: Lever) -> bool:
        """Return whether this card is as good as `other` in the column of `lever`."""
        if lever.column != EFFECT:
            return super().is_as_good(other, lever)
        return self.does.covers(other.does)

    @classmethod
    def drop_downs(cls) -> dict[str, Sequence[str]]:
        """Return the choices that a workbook offers, among them each step by itself."""
        return super().drop_downs() | {EFFECT: cls.language.offered()}

    def in_words(self) -> str:
        """Return the cells that differ from their defaults, and the effect as sentences."""
        cells = self.model_dump(exclude_defaults=True, exclude={"name", EFFECT})
        listed = ", ".join(f"{column} {cell}" for column, cell in cells.items())
        return ". ".join(filter(None, [listed, self.does.sentences]))


class WithWords:
    """A base for a `Game` with a sheet of `EffectRow`. It fills in the game's `effects`.

    Attributes:
        words: Steps and counts that a subclass of the game adds to its language.
    """

    words: ClassVar[Sequence[Word]] = ()
    sheets: ClassVar[Mapping[str, type[Row]]]
    effects: ClassVar[Mapping[str, str]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        take_up_words(cls)


def _checked(count: Count) -> Count:
    """Return `count` such that a wrong answer is blamed on it, and not on the game that asked."""

    def counts(*subjects: object) -> int:
        number = count.counts(*subjects)
        if not isinstance(number, SupportsIndex):
            raise GameMistake(f"the count '{count.name}' must give a whole number, not {number!r}")
        return index(number)

    return replace(count, counts=counts)


def take_up_words(game: Any) -> None:
    """Add the `words` of the class `game` to its language, and list them all in its `effects`."""
    words = vars(game).get("words", ())
    sheets = {name: row for name, row in game.sheets.items() if issubclass(row, EffectRow)}
    if not isinstance(words, list | tuple):
        raise GameMistake("give the words as a list, such as `words = [Step(...)]`")
    for word in words:
        function = word.counts if isinstance(word, Count) else getattr(word, "does", None)
        if not callable(function):
            raise GameMistake("each of the `words` must be a Step or a Count, with its function")
    words = [_checked(word) if isinstance(word, Count) else word for word in words]
    if words and not sheets:
        raise GameMistake("the game has no column of effects that its `words` could be used in")
    for name, row in sheets.items():
        if words:
            members = {"language": Language(*row.language.words, *words), "__doc__": row.__doc__}
            extended: Any = type(row.__name__, (row,), members | {"__module__": game.__module__})
            game.sheets = {**game.sheets, name: extended}
            if name in game.rows:
                rows = [extended(**each.model_dump()) for each in game.rows[name]]
                game.rows = {**game.rows, name: rows}
        game.effects = game.sheets[name].language.help()
