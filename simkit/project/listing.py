"""The rows of `simkit list`: the games, and their bots, advice, features, rules and effects."""

from collections.abc import Callable, Iterator
from typing import Any

from simkit.engine.game import Game
from simkit.errors import resolve_name
from simkit.files.dotted_keys import dotted_fields, flatten
from simkit.files.validation import describe_allowed
from simkit.plan.advice_files import read_advice, shipped_advice
from simkit.plan.bot_lookup import bot_names, find_bot
from simkit.plan.game_lookup import find_game, game_names
from simkit.plan.line_ups import who_can_play
from simkit.rules.shipped import shipped_rule_set

Rows = Iterator[dict[str, Any]]


def list_rows(kind: str, game: str | None) -> list[dict[str, Any]]:
    """Return a row for each of the things of a `kind`, in `game` or else in every game."""
    rows_of = KINDS[resolve_name("kind", kind, KINDS)]
    games = [find_game(name) for name in ([game] if game else game_names())]
    return [{"game": listed.name} | row for listed in games for row in rows_of(listed)]


def _game_rows(game: type[Game]) -> Rows:
    yield {"players": who_can_play(game.parties(shipped_rule_set(game))), "about": game.about}


def _bot_rows(game: type[Game]) -> Rows:
    for name in bot_names(game):
        _, spec = find_bot(game, name)
        yield {"bot": name, "about": spec.about}


def _advice_rows(game: type[Game]) -> Rows:
    for name, path in shipped_advice(game).items():
        advice = read_advice(game, path)
        yield {"advice": name, "claim": advice.claim, "about": advice.about}


def _feature_rows(game: type[Game]) -> Rows:
    for feature in game.features.declared:
        of = "action" if feature.of_action else "situation"
        yield {"feature": feature.name, "of": of, "about": feature.about}


def _rule_rows(game: type[Game]) -> Rows:
    values = flatten(shipped_rule_set(game).values.model_dump())
    for key, field in dotted_fields(game.values):
        about = field.description
        yield {"key": key, "value": values[key], "allowed": describe_allowed(field), "about": about}


def _effect_rows(game: type[Game]) -> Rows:
    for effect, about in game.effects.items():
        yield {"effect": effect, "about": about}


KINDS: dict[str, Callable[[type[Game]], Rows]] = {
    "games": _game_rows,
    "bots": _bot_rows,
    "advice": _advice_rows,
    "features": _feature_rows,
    "rules": _rule_rows,
    "effects": _effect_rows,
}
