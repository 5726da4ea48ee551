"""Reading a bot's script, with all that it extends."""

from pathlib import Path
from typing import Any

from simkit.bots.script import TIMES, Bounds, Script
from simkit.engine.game import Game
from simkit.errors import BadInput, SimkitError, errors_prefixed, resolve_name
from simkit.files.reading import read_toml, shipped_folder
from simkit.files.validation import validate
from simkit.files.writing import write_new
from simkit.games import shipped_as
from simkit.names import closest_name

SCRIPT_SUFFIX = ".toml"
EXTENDS = "extends"
MOST_EXTENDED = 50


def shipped_scripts(game: type[Game]) -> dict[str, Path]:
    name = shipped_as(game)
    paths = (shipped_folder("strategies") / name).glob("*.toml") if name else []
    return {path.stem: path for path in sorted(paths)}


def read_script(game: type[Game], path: Path, children: tuple[Path, ...] = ()) -> Script:
    """A script's own preferences come before those that it extends, and its weights win."""
    chain = (*children, path.resolve())
    if path.resolve() in children:
        raise BadInput(f"`extends` goes round in a circle: {' -> '.join(p.name for p in chain)}.")
    if len(chain) > MOST_EXTENDED:
        raise BadInput(f"`extends` goes more than {MOST_EXTENDED} scripts deep.")
    with errors_prefixed(path):
        keys = Script.model_fields
        table = {resolve_name("key", key, keys): value for key, value in read_toml(path).items()}
        if not table.keys() & {EXTENDS, "prefer", "weights"}:
            raise BadInput("a script needs `extends`, [[prefer]] or [weights], and this has none.")
        extends = table.pop(EXTENDS, None)
        parent_path = None if extends is None else script_path(game, str(extends), path.parent)
        if isinstance(table.get("prefer"), dict):
            raise BadInput("write [[prefer]], with two brackets, above each preference.")
        if isinstance(table.get("prefer"), list):
            table["prefer"] = [read_preference(game, each) for each in table["prefer"]]
        if isinstance(table.get("weights"), dict):
            table["weights"] = read_weights(game, table["weights"])
        own = validate(Script, table)
    if parent_path is None:
        return own
    parent = read_script(game, parent_path, chain)
    with errors_prefixed(path):
        merged = {"prefer": own.prefer + parent.prefer, "weights": parent.weights | own.weights}
        inherited = {"mistakes": parent.mistakes, EXTENDS: parent_path.stem}
        return validate(Script, inherited | table | merged)


def write_script(script: Script, path: Path) -> None:
    try:
        write_new(path, script.as_toml().encode())
    except SimkitError as error:
        raise SimkitError(f"{error} The script:\n{script.as_toml()}") from None


def with_settings(game: type[Game], script: Script, settings: dict[str, Any]) -> Script:
    """A script's settings are its rate of mistakes and its weights."""
    known = ["mistakes", *game.features.names()]
    named = {
        key if "*" in key else resolve_name("setting", key, known): it
        for key, it in settings.items()
    }
    weights = {key: value for key, value in named.items() if key != "mistakes"}
    rest = {key: value for key, value in named.items() if key not in weights}
    return validate(
        Script, dict(script) | rest | {"weights": script.weights | read_weights(game, weights)}
    )


def script_path(game: type[Game], name: str, folder: Path) -> Path:
    if name.lower().endswith(SCRIPT_SUFFIX):
        return folder / name
    scripts = shipped_scripts(game)
    return scripts[resolve_name("script", name, scripts)]


def read_preference(game: type[Game], conditions: Any) -> dict[str, bool | Bounds]:
    if not isinstance(conditions, dict) or not conditions:
        raise BadInput("each [[prefer]] needs at least one condition, such as `feature = true`.")
    read: dict[str, bool | Bounds] = {}
    for typed, wanted in conditions.items():
        name = resolve_name("feature", typed, game.features.names())
        with errors_prefixed(name):
            if isinstance(wanted, bool):
                read[name] = wanted
            elif isinstance(wanted, int | float):
                read[name] = validate(Bounds, {"at_least": wanted, "at_most": wanted})
            elif isinstance(wanted, dict) and wanted:
                read[name] = validate(Bounds, wanted)
            else:
                raise BadInput("a condition is true, false, a number, or as in { below = 3 }.")
    return read


def read_weights(game: type[Game], weights: dict[str, Any]) -> dict[str, Any]:
    of_action = {feature.name: feature.of_action for feature in game.features.declared}
    read = {}
    for typed, weight in weights.items():
        if meant := closest_name(typed, Script.model_fields, closeness=0.85):
            raise BadInput(f"'{typed}' is no feature. Write `{meant}`, above the first [table].")
        if isinstance(weight, bool):
            raise BadInput(
                f"the weight of {typed} must be a number. For a condition, use [[prefer]]."
            )
        names = [resolve_name("feature", name.strip(), of_action) for name in typed.split("*")]
        names.sort(key=lambda name: not of_action[name])
        if [of_action[name] for name in names] == [False]:
            raise BadInput(
                f"{names[0]} is the same for every action, so its weight could decide nothing. "
                f'Use it in [[prefer]], or to scale a weight: "some_feature * {names[0]}".'
            )
        if [of_action[name] for name in names] not in ([True], [True, False]):
            raise BadInput(f"'{typed}' must be a feature of the action * one of the situation.")
        if TIMES.join(names) in read:
            raise BadInput(f"the weight of {TIMES.join(names)} is given twice.")
        read[TIMES.join(names)] = weight
    return read
