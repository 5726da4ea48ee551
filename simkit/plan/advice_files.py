"""Finding and reading the TOML files that hold pieces of advice."""

from pathlib import Path
from typing import Any

from simkit.bots.claim import Advice, Choice
from simkit.bots.script import Bounds
from simkit.engine.game import Game
from simkit.errors import BadInput, errors_prefixed, resolve_name
from simkit.files.reading import read_toml
from simkit.files.validation import validate
from simkit.plan.script_files import SCRIPT_SUFFIX, read_preference, shipped_files

ADVICE_FOLDER = "advice"
CHOICE = "choice"


def shipped_advice(game: type[Game]) -> dict[str, Path]:
    """Return the path of each piece of advice that comes with `game`, by name."""
    return shipped_files(game, SCRIPT_SUFFIX, ADVICE_FOLDER)


def advice_path(game: type[Game], name: str, folder: Path) -> Path:
    """Return the path of `game`'s shipped advice `name`, or of the file `name` in `folder`."""
    if name.lower().endswith(SCRIPT_SUFFIX):
        return folder / name
    paths = shipped_advice(game)
    if not paths:
        raise BadInput(f"{game.title} comes with no advice. Name a file, such as '{name}.toml'.")
    return paths[resolve_name("advice", name, paths)]


def read_advice(game: type[Game], path: Path) -> Advice:
    """Read the piece of advice at `path`, whose conditions are on the features of `game`.

    Raises:
        BadInput: The file cannot be read, or has a mistake.
    """
    with errors_prefixed(path):
        table = exact_keys(read_toml(path), Advice)
        choices = []
        for number, choice in enumerate(choice_tables(table), 1):
            with errors_prefixed(f"choice {number}"):
                choices.append(read_choice(game, choice))
        return validate(Advice, table | {CHOICE: choices})


def exact_keys(table: dict[str, Any], model: type[Advice | Choice]) -> dict[str, Any]:
    """Return `table` with each key spelt as in `model`. Raises `BadInput` for any other key."""
    exact = {}
    for written, value in table.items():
        key = resolve_name("key", written, model.model_fields)
        if key in exact:
            raise BadInput(f"{key} is given twice.")
        exact[key] = value
    return exact


def choice_tables(table: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the [[choice]] tables of an advice file's `table`, or raise `BadInput` if none."""
    choices = table.get(CHOICE)
    if not (isinstance(choices, list) and choices and all(isinstance(c, dict) for c in choices)):
        raise BadInput("advice needs a choice. Write [[choice]], with two brackets, above each.")
    return choices


def read_choice(game: type[Game], table: dict[str, Any]) -> Choice:
    """Check the `table` of one [[choice]] against the features of `game`, and return the choice.

    Raises:
        BadInput: A condition has a mistake, or the conditions cannot tell two actions apart.
    """
    kinds = {}
    for key, conditions in exact_keys(table, Choice).items():
        if not isinstance(conditions, dict) or not conditions:
            raise BadInput(f"`{key}` needs a condition, written as in `{key}.FEATURE = true`.")
        kinds[key] = read_preference(game, conditions)
    choice = Choice(**kinds)
    if _of_action(game, choice.follow) == _of_action(game, choice.defy):
        raise BadInput(
            "`follow` and `defy` must differ in a condition on a feature of the action, or the "
            "advice could never change a decision."
        )
    return choice


def _of_action(game: type[Game], conditions: dict[str, bool | Bounds]) -> dict[str, bool | Bounds]:
    names = {feature.name for feature in game.features.declared if feature.of_action}
    return {name: wanted for name, wanted in conditions.items() if name in names}
