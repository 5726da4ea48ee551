"""Checking a bot's script: first each condition and weight by itself, then the whole."""

from pathlib import Path
from typing import Any

from simkit.bots.script import Script
from simkit.engine.game import Game
from simkit.errors import errors_prefixed, resolve_name
from simkit.files.mistakes import Place
from simkit.files.validation import validate
from simkit.names import counted
from simkit.plan.script_files import (
    EXTENDS,
    read_script,
    read_script_preference,
    read_weights,
    script_path,
)
from simkit.plan.script_lists import check_names, read_lists
from simkit.project.check.result import CheckResult
from simkit.rules.shipped import shipped_rule_set


def check_script(game: type[Game], path: Path, table: dict[str, Any]) -> CheckResult:
    """Find the mistakes in a bot's script.

    Args:
        game: The game to check it for.
        path: The file.
        table: The file's TOML, already parsed.

    Returns:
        The mistakes, or if there are none, a summary of the script.
    """
    result = CheckResult("script", game)
    for written_key, value in table.items():
        with result.mistakes.caught_at(Place(path, column=written_key)):
            key = resolve_name("key", written_key, Script.model_fields)
            if key == "weights" and isinstance(value, dict):
                for term, weight in value.items():
                    with result.mistakes.caught_at(Place(path, column=term)):
                        validate(Script, {key: read_weights(game, {term: weight})})
                        result.recognised_names += 1
            elif key == "prefer" and isinstance(value, list):
                for condition in _split_conditions(value):
                    with result.mistakes.caught_at(Place(path, column=key)):
                        read_script_preference(game, condition)
                        result.recognised_names += 1
            elif key == "lists":
                result.recognised_names += len(read_lists(game, value))
            elif key == EXTENDS:
                script_path(game, str(value), path.parent)
                result.recognised_names += 1
            elif key != "prefer":  # read_script below has a better message for a bad `prefer`
                validate(Script, {key: value})
    if not result.mistakes:
        with result.mistakes.caught_at(Place()):
            script = read_script(game, path)
            rule_set = shipped_rule_set(game)
            with errors_prefixed(path):
                check_names(script, [game(rule_set, game.parties(rule_set)[0])])
            lists = f"{counted(len(script.lists), 'list')}, " if script.lists else ""
            result.summary.append(
                f"It has {lists}{counted(len(script.prefer), 'preference')} and "
                f"{counted(len(script.weights), 'weight')}"
                + (f", counting those of {script.extends}." if script.extends else ".")
            )
    return result


def _split_conditions(preferences: list[Any]) -> list[Any]:
    """Make each condition a preference of its own, so that every mistake is found.

    An entry that has no conditions is kept as it is, for `read_preference` to refuse.
    """
    singles: list[Any] = []
    for preference in preferences:
        if isinstance(preference, dict) and preference:
            singles += [{name: condition} for name, condition in preference.items()]
        else:
            singles.append(preference)
    return singles
