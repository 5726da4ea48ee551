"""Finding the mistakes in a game made with the kit that raise no error, by playing it at random."""

import inspect
from contextlib import suppress
from functools import cache
from typing import cast

from simkit.engine import game as engine
from simkit.engine.chance import bot_chance
from simkit.engine.log import UNLOGGED
from simkit.engine.rule_set import RuleSet
from simkit.errors import GameMistake
from simkit.kit.game import Game
from simkit.kit.table import Table
from simkit.kit.table_class import location_in_class

MOST_DEALS = 10  # in which a second seat must get a turn


@cache
def check_turns(game_class: type[engine.Game]) -> None:
    """Check that turns pass, that the game ends and that its scores are whole numbers.

    It plays the rules as their author wrote them, as an edit may rightly end a game at once or
    never. One game is usually enough. A `game_class` that is not made with the kit is left alone.

    Raises:
        GameMistake: One of these does not hold.
    """
    if not issubclass(game_class, Game):
        return
    rule_set = RuleSet(game_class.values(), game_class.rows)
    game = game_class(rule_set, game_class.parties(rule_set)[0])
    first_move = location_in_class(game.table, game._declared.moves[0].name)
    for deal in range(1, MOST_DEALS + 1):
        table, turn_has_passed = _play(game, deal)
        if not table.over and not _mentions_an_end(game.table):
            raise GameMistake("the game never ends. Have a move call self.end_game()", first_move)
        if turn_has_passed or table.seats == 1:
            return
    raise GameMistake(
        "only one seat ever gets a turn. Have a move call self.end_turn(), with its brackets",
        first_move,
    )


def _play(game: Game, deal: int) -> tuple[Table, bool]:
    """Return the end of a random game, and whether any turn followed the first."""
    table = cast(Table, game.numbered_deal(0, deal, UNLOGGED))
    chance = bot_chance(0, deal, 0)
    first_seat, turn_has_passed = table.seat, False
    _check_scores(table)
    for _step in range(game.max_steps):
        if table.over:
            break
        actions = table.legal_actions()
        table.apply(actions[chance.below(len(actions))])
        turn_has_passed |= table.seat != first_seat or table.turn > 1
    _check_scores(table)
    return table, turn_has_passed


def _check_scores(table: Table) -> None:
    for name in ("score", "tiebreak", "team_of"):
        for seat in range(table.seats):
            number = getattr(table, name)(seat)
            if not isinstance(number, int):
                raise GameMistake(
                    f"{name} must return a whole number, not {number!r}",
                    location_in_class(type(table), name),
                )


def _mentions_an_end(table_class: type[Table]) -> bool:
    """Random play may be too poor to finish a game that can end."""
    with suppress(OSError, TypeError):  # the class has no file to read
        own_classes = table_class.__mro__[: table_class.__mro__.index(Table)]
        source = "".join(inspect.getsource(each) for each in own_classes)
        return "end_game(" in source or ".over =" in source
    return True
