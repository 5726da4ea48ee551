"""Inspecting a bot's script: each condition and weight by itself, and then the whole."""

from pathlib import Path
from typing import Any

from simkit.bots.script import Script
from simkit.engine.game import Game
from simkit.errors import resolve_name
from simkit.files.mistakes import Place
from simkit.files.validation import validate
from simkit.names import counted
from simkit.plan.script_files import (
    EXTENDS,
    read_preference,
    read_script,
    read_weights,
    script_path,
)
from simkit.project.check.result import CheckResult


def check_script(game: type[Game], path: Path, table: dict[str, Any]) -> CheckResult:
    found = CheckResult("script", game)
    for typed, value in table.items():
        with found.mistakes.caught_at(Place(path, column=typed)):
            key = resolve_name("key", typed, Script.model_fields)
            if key == "weights" and isinstance(value, dict):
                for term, weight in value.items():
                    with found.mistakes.caught_at(Place(path, column=term)):
                        validate(Script, {key: read_weights(game, {term: weight})})
                        found.recognised_names += 1
            elif key == "prefer" and isinstance(value, list):
                for condition in _conditions(value):
                    with found.mistakes.caught_at(Place(path, column=key)):
                        read_preference(game, condition)
                        found.recognised_names += 1
            elif key == EXTENDS:
                script_path(game, str(value), path.parent)
                found.recognised_names += 1
            elif key != "prefer":  # reading the whole explains best how to write that
                validate(Script, {key: value})
    if not found.mistakes:
        with found.mistakes.caught_at(Place()):
            script = read_script(game, path)
            found.summary.append(
                f"It has {counted(len(script.prefer), 'preference')} and "
                f"{counted(len(script.weights), 'weight')}"
                + (f", counting those of {script.extends}." if script.extends else ".")
            )
    return found


def _conditions(preferences: list[Any]) -> list[Any]:
    """Each condition as a preference of its own, and whatever has none as it is."""
    split = [
        [{name: wanted} for name, wanted in each.items()] if isinstance(each, dict) else []
        for each in preferences
    ]
    return [
        part for each, parts in zip(preferences, split, strict=True) for part in parts or [each]
    ]
