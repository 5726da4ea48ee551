"""Editing a game's cards at random. From such games a net learns what a card's values do."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from pydantic import ValidationError

from simkit.engine.chance import Chance
from simkit.engine.game import Game
from simkit.engine.party import Party
from simkit.engine.rule_set import CARDS, Row, RuleSet
from simkit.errors import BadInput
from simkit.kit.effects.effect_row import EFFECT, EffectRow
from simkit.kit.effects.language import Language
from simkit.kit.suits import suit_and_rank

CHANCE_OF_AN_EDIT = 0.3  # for each card
STEPS = (-2, -1, -1, 1, 1, 2)
AMOUNTS = (1, 1, 2, 2, 3)  # in an effect that is made up
TRIES = 8  # to make up an effect that a card can have

T = TypeVar("T")


def with_random_edits(
    game: type[Game], rule_set: RuleSet, party: Party, chance: Chance, new_effects: bool
) -> Game:
    """Set up `game` for `party` with some cards of `rule_set` edited by `chance`, if it allows.

    Such a card has one number a little higher or lower, or with `new_effects`, a made-up effect.
    """
    rows = list(rule_set.sheets.get(CARDS, ()))
    columns = columns_to_edit(game, rows)
    for place, row in enumerate(rows):
        if chance.fraction() >= CHANCE_OF_AN_EDIT:
            continue
        if new_effects and isinstance(row, EffectRow):
            rows[place] = _with_new_effect(row, chance)
        else:
            rows[place] = _with_new_number(row, columns, chance)
    if rows:
        with suppress(BadInput):
            sheets = {**rule_set.sheets, CARDS: rows}
            return game(RuleSet(rule_set.values, sheets, rule_set.added), party)
    return game(rule_set, party)


def columns_to_edit(game: type[Game], rows: Sequence[Row]) -> list[str]:
    """Return the levers of `game`, or else all the columns of numbers in its `rows` of cards.

    The ranks of a deck of suits are not there to be balanced.
    """
    levers = [lever.column for lever in game.levers.get(CARDS, ())]
    numbers = dict.fromkeys(column for row in rows for column, cell in row if type(cell) is int)
    fixed = ("count", *(suit_and_rank(rows) or ()))
    return [column for column in levers or numbers if column in numbers and column not in fixed]


def _with_new_number(row: Row, columns: list[str], chance: Chance) -> Row:
    """Change the number in one of the `columns` of `row`. A 0 is left alone."""
    cells = row.model_dump()
    if filled := [column for column in columns if type(cells[column]) is int and cells[column]]:
        column = _one_of(filled, chance)
        cells[column] = max(cells[column] + _one_of(STEPS, chance), 0)
        with suppress(ValidationError):
            return type(row).model_validate(cells)
    return row


def _with_new_effect(row: EffectRow, chance: Chance) -> Row:
    for _ in range(TRIES):
        with suppress(ValidationError):
            cells = row.model_dump() | {EFFECT: _made_up_effect(row.language, chance)}
            return type(row).model_validate(cells)
    return row


def _made_up_effect(language: Language, chance: Chance) -> str:
    """Return a cell in one of the forms of `language`. It may be one that no card can have."""
    first, second = _step(language, chance), _step(language, chance)
    count, amount = _one_of(language.counts, chance).name, _one_of(AMOUNTS, chance)
    forms = [
        first,
        f"{first} + {second}",
        f"{first} or {second}",
        f"if {count} >= {amount}: {first}",
        f"pay {count} {amount}: {first}",
        f"{first} per {amount + 1} {count}",
    ]
    return f"{_one_of(language.triggers, chance).name}: {_one_of(forms, chance)}"


def _step(language: Language, chance: Chance) -> str:
    step = _one_of(language.steps, chance)
    return f"{step.name} {min(_one_of(AMOUNTS, chance), step.most)}" if step.most else step.name


def _one_of(items: Sequence[T], chance: Chance) -> T:
    return items[chance.below(len(items))]
