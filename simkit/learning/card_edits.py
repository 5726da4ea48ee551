"""Random edits to a game's cards, from which a net learns what a card's values do."""

from contextlib import suppress

from pydantic import ValidationError

from simkit.engine.chance import Chance
from simkit.engine.game import Game
from simkit.engine.party import Party
from simkit.engine.rule_set import CARDS, Row, RuleSet
from simkit.errors import BadInput

EDITED_SHARE = 0.3  # of the cards
STEPS = (-2, -1, -1, 1, 1, 2)


def with_random_edits(game: type[Game], rule_set: RuleSet, party: Party, chance: Chance) -> Game:
    """Set up a game in which some cards have one number a little higher or lower.

    Args:
        game: The game's class.
        rule_set: The rule set to edit.
        party: Who plays.
        chance: The stream that decides the edits.

    Returns:
        The edited game, or the game as it is if it refuses those cards.
    """
    rows = rule_set.sheets.get(CARDS, ())
    levers = [lever.column for lever in game.levers.get(CARDS, ())]
    edited = [
        _edit(row, levers, chance) if chance.fraction() < EDITED_SHARE else row for row in rows
    ]
    if rows:
        with suppress(BadInput):
            sheets = {**rule_set.sheets, CARDS: edited}
            return game(RuleSet(rule_set.values, sheets, rule_set.added), party)
    return game(rule_set, party)


def _edit(row: Row, levers: list[str], chance: Chance) -> Row:
    """Change one of the `levers` of `row`, or any number if there are none. A 0 is left alone."""
    cells = row.model_dump()
    numbers = [column for column in cells if type(cells[column]) is int and column != "count"]
    columns = [column for column in levers or numbers if column in numbers and cells[column]]
    if not columns:
        return row
    column = columns[chance.below(len(columns))]
    cells[column] = max(cells[column] + STEPS[chance.below(len(STEPS))], 0)
    try:
        return type(row).model_validate(cells)
    except ValidationError:
        return row
