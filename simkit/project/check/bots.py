"""Checking a script, a piece of advice or a learned bot: each part by itself, then the whole."""

from pathlib import Path
from typing import Any

from simkit.bots.claim import Advice
from simkit.bots.net import Net
from simkit.bots.script import KEYS, Script
from simkit.engine.game import Game
from simkit.errors import BadInput, errors_prefixed, resolve_name
from simkit.files.mistakes import Place
from simkit.files.reading import read_bytes
from simkit.files.validation import validate
from simkit.names import counted, normalize_name
from simkit.plan.advice_files import CHOICE, choice_tables, exact_keys, read_advice, read_choice
from simkit.plan.game_lookup import find_game, game_names
from simkit.plan.script_files import (
    EXTENDS,
    PREFERENCES,
    check_game_of,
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
            key = resolve_name("key", written_key, KEYS)
            if key == "weights" and isinstance(value, dict):
                for term, weight in value.items():
                    with result.mistakes.caught_at(Place(path, column=term)):
                        validate(Script, {key: read_weights(game, {term: weight})})
                        result.recognised_names += 1
            elif key in PREFERENCES and isinstance(value, list):
                for condition in _split_conditions(value):
                    with result.mistakes.caught_at(Place(path, column=key)):
                        read_script_preference(game, condition)
                        result.recognised_names += 1
            elif key == "lists":
                result.recognised_names += len(read_lists(game, value))
            elif key == EXTENDS:
                script_path(game, str(value), path.parent)
                result.recognised_names += 1
            elif (
                key not in PREFERENCES
            ):  # read_script below has a better message for a bad `prefer`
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


def check_net(path: Path, game: str | None) -> CheckResult:
    """Check that the file at `path` is a whole learned bot, and is for `game` if one is named."""
    result = CheckResult("learned bot", find_game(game) if game else None)
    try:
        net = Net.from_bytes(read_bytes(path))
        if result.game:
            check_game_of(net, result.game)
    except BadInput as error:
        result.mistakes.add(Place(path), str(error))
        return result
    header = net.header
    if header.game in game_names():
        result.game = find_game(header.game)
    games = counted(header.games, "game")
    result.summary.append(f"It has learned the game '{header.game}' from {games}.")
    return result
