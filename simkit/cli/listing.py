"""`list`: what there is to choose from."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument

from simkit.cli import options as o

if TYPE_CHECKING:
    from simkit.engine.game import Game

Rows = Iterator[dict[str, Any]]


def list_(
    topic: Annotated[
        str, Argument(metavar="games|bots|features|rules|effects", help="What to list.")
    ],
    game: Annotated[str | None, Argument(metavar="[GAME]", help="Left out: every game.")] = None,
    as_json: o.Json = False,
) -> None:
    """List the games, or their bots, features, rule values or card effects.

    Example: simkit list rules fungi
    """
    from simkit.cli.output import print_rows
    from simkit.config.games import find_game, game_names
    from simkit.errors import choose

    rows_of = TOPICS[choose("topic", topic, TOPICS)]
    games = [find_game(name) for name in ([game] if game else game_names())]
    print_rows([{"game": each.name} | row for each in games for row in rows_of(each)], as_json)


def _games(game: "type[Game]") -> Rows:
    from simkit.config.line_ups import who_can_play
    from simkit.config.rule_set import shipped_rule_set

    yield {"players": who_can_play(game.parties(shipped_rule_set(game))), "about": game.about}


def _bots(game: "type[Game]") -> Rows:
    from simkit.config.bots import bot_names, find_bot

    for name in bot_names(game):
        yield {"bot": name, "about": find_bot(game, name)[1].about}


def _features(game: "type[Game]") -> Rows:
    for feature in game.features.declared:
        of = "action" if feature.of_action else "situation"
        yield {"feature": feature.name, "of": of, "about": feature.about}


def _rules(game: "type[Game]") -> Rows:
    from simkit.config.checking import allowed, fields, flattened
    from simkit.config.rule_set import shipped_rule_set

    values = flattened(shipped_rule_set(game).values.model_dump())
    for key, field in fields(game.values):
        about = field.description
        yield {"key": key, "value": values[key], "allowed": allowed(field), "about": about}


def _effects(game: "type[Game]") -> Rows:
    for effect, about in game.effects.items():
        yield {"effect": effect, "about": about}


TOPICS: dict[str, Callable[["type[Game]"], Rows]] = {
    "games": _games,
    "bots": _bots,
    "features": _features,
    "rules": _rules,
    "effects": _effects,
}
