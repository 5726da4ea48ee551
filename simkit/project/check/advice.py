"""Checking an advice file: first each choice by itself, then the whole."""

from pathlib import Path
from typing import Any

from simkit.bots.claim import Advice
from simkit.engine.game import Game
from simkit.files.mistakes import Place
from simkit.files.validation import validate
from simkit.names import counted, normalize_name
from simkit.plan.advice_files import CHOICE, choice_tables, exact_keys, read_advice, read_choice
from simkit.project.check.result import CheckResult


def check_advice(game: type[Game], path: Path, table: dict[str, Any]) -> CheckResult:
    """Find the mistakes in a piece of advice.

    Args:
        game: The game to check it for.
        path: The file.
        table: The file's TOML, already parsed.

    Returns:
        The mistakes, or if there are none, a summary of the advice.
    """
    result = CheckResult("piece of advice", game)
    valid: dict[str, Any] = {}
    for key, value in table.items():
        with result.mistakes.caught_at(Place(path, column=key)):
            valid = exact_keys(valid | {key: value}, Advice)
    with result.mistakes.caught_at(Place(path)):
        validate(Advice, valid | {CHOICE: [{}]})
    with result.mistakes.caught_at(Place(path, column=CHOICE)):
        for number, choice in enumerate(choice_tables(valid), 1):
            result.recognised_names += _known_features(game, choice)
            with result.mistakes.caught_at(Place(path, column=f"{CHOICE} {number}")):
                read_choice(game, choice)
    if not result.mistakes:
        with result.mistakes.caught_at(Place()):
            advice = read_advice(game, path)
            choices = counted(len(advice.choice), "choice")
            result.summary.append(f"It bears on {choices}, and claims: {advice.claim}")
    return result


def _known_features(game: type[Game], choice: dict[str, Any]) -> int:
    features = {normalize_name(name) for name in game.features.names()}
    names = [name for kind in choice.values() if isinstance(kind, dict) for name in kind]
    return sum(normalize_name(name) in features for name in names)
