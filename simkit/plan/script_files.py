"""Reading and writing the files of bots that are data: scripts, and learned bots."""

from pathlib import Path
from typing import Any

from simkit.bots.net import NET_SUFFIX, UNFINISHED, Net
from simkit.bots.script import IF, KEYS, TIMES, Bounds, Conditions, LearnedBase, Script
from simkit.bots.specs import LearnedSpec
from simkit.engine.game import Game
from simkit.errors import BadInput, SimkitError, errors_prefixed, resolve_name
from simkit.files.reading import read_bytes, read_toml, shipped_folder
from simkit.files.validation import validate
from simkit.files.writing import write_new
from simkit.games import shipped_as
from simkit.names import closest_name, printable
from simkit.plan.game_package import package_of
from simkit.plan.script_lists import read_conditions, read_lists

SCRIPT_SUFFIX = ".toml"
EXTENDS = "extends"
SETTINGS = ("mistakes", "takes_wins")  # the keys that are inherited, and can follow a bot's name
PREFERENCES = ("prefer", "then_prefer")
MOST_EXTENDS_DEPTH = 50
BOTS_FOLDER = "bots"


def shipped_scripts(game: type[Game]) -> dict[str, Path]:
    """Return the path of each script that comes with `game`, in simkit or its folder, by name."""
    return shipped_files(game, SCRIPT_SUFFIX)


def shipped_files(game: type[Game], suffix: str, subfolder: str = "") -> dict[str, Path]:
    """Return, by name, each file with `suffix` that comes with `game`, in simkit or its folder.

    They are bots, unless a `subfolder` is named.
    """
    name = shipped_as(game)
    shipped = _files_in(shipped_folder("strategies") / name / subfolder, suffix) if name else {}
    return shipped | own_files(game, suffix, subfolder or BOTS_FOLDER)


def own_files(game: type[Game], suffix: str, subfolder: str = BOTS_FOLDER) -> dict[str, Path]:
    """Return, by name, each file with `suffix` in a `subfolder` of a user's `game`."""
    package = package_of(game.__module__)
    return _files_in(package.folder / subfolder, suffix) if package and package.folder else {}


def _files_in(folder: Path, suffix: str) -> dict[str, Path]:
    # Editors and macOS leave hidden files beside the real ones.
    return {path.stem: path for path in sorted(folder.glob(f"[!.]*{suffix}"))}


def shipped_nets(game: type[Game]) -> dict[str, Path]:
    """Return the path of each learned bot that comes with `game`, by name."""
    files = shipped_files(game, NET_SUFFIX)
    return {name: path for name, path in files.items() if UNFINISHED not in name}


def read_learned(game: type[Game], path: Path) -> LearnedSpec:
    """Read the learned bot for `game` that is in the file at `path`.

    Raises:
        BadInput: The file cannot be read, is damaged, or is for another game.
    """
    with errors_prefixed(path):
        spec = LearnedSpec.of(read_bytes(path))
        check_game_of(spec.net, game)
    return spec


def check_game_of(net: Net, game: type[Game]) -> None:
    """Raise `BadInput` unless `net` was trained for `game`."""
    if net.header.game != game.name:
        raise BadInput(
            f"this bot was trained for the game '{printable(net.header.game)}', so it cannot play "
            f"'{game.name}'. `simkit train` makes one that can."
        )


def as_script(spec: LearnedSpec, source: str) -> Script:
    """Return a script that plays as the learned bot `spec`, which has the name or path `source`."""
    learned = LearnedBase(source=source, file=spec.file)
    return Script(learned=learned, takes_wins=True, mistakes=spec.mistakes)


def read_script(game: type[Game], path: Path, extended_by: tuple[Path, ...] = ()) -> Script:
    """Read a script, and merge it with the scripts and any learned bot that it extends.

    Args:
        game: The game whose features the script names.
        path: The script's file.
        extended_by: The scripts that led to this one through `extends`, for noticing a circle.

    Returns:
        The merged script. Its own preferences come before those that it inherits, and its own
        weights and lists replace inherited ones. A list for a further move comes first, unless the
        script gives all the lists, and so their order.

    Raises:
        BadInput: One of the files cannot be read, or has a mistake.
    """
    if path.suffix.lower() == NET_SUFFIX:
        source = path.stem if path in shipped_nets(game).values() else str(path.resolve())
        return as_script(read_learned(game, path), source)
    chain = (*extended_by, path.resolve())
    if path.resolve() in extended_by:
        raise BadInput(f"`extends` goes round in a circle: {' -> '.join(p.name for p in chain)}.")
    if len(chain) > MOST_EXTENDS_DEPTH:
        raise BadInput(f"`extends` goes more than {MOST_EXTENDS_DEPTH} scripts deep.")
    with errors_prefixed(path):
        table = {resolve_name("key", key, KEYS): value for key, value in read_toml(path).items()}
        if not table.keys() & {EXTENDS, *PREFERENCES, "lists", "weights"}:
            raise BadInput(
                "a script needs `extends`, [lists], [[prefer]] or [weights], and this has none."
            )
        extends = table.pop(EXTENDS, None)
        parent_path = None if extends is None else script_path(game, str(extends), path.parent)
        for key in PREFERENCES:
            if isinstance(table.get(key), dict):
                raise BadInput(f"write [[{key}]], with two brackets, above each preference.")
            if isinstance(table.get(key), list):
                table[key] = [read_script_preference(game, entry) for entry in table[key]]
        if "lists" in table:
            table["lists"] = read_lists(game, table["lists"])
        if isinstance(table.get("weights"), dict):
            table["weights"] = read_weights(game, table["weights"])
        script = validate(Script, table)
    if parent_path is None:
        return script
    parent = read_script(game, parent_path, chain)
    with errors_prefixed(path):
        if script.lists:
            parent = beneath_lists(parent)
        new_lists = {move: each for move, each in script.lists.items() if move not in parent.lists}
        has_all_lists = script.lists.keys() >= parent.lists.keys()
        merged = {
            "lists": script.lists if has_all_lists else new_lists | parent.lists | script.lists,
            "prefer": script.prefer + parent.prefer,
            "then_prefer": script.then_prefer + parent.then_prefer,
            "weights": parent.weights | script.weights,
        }
        inherited = {key: getattr(parent, key) for key in (*SETTINGS, "learned")}
        return validate(Script, inherited | {EXTENDS: parent_path.stem} | table | merged)


def beneath_lists(script: Script) -> Script:
    """Return `script` ready to be given lists, which come before its rules if it has none yet."""
    if script.lists:
        return script
    return script.but(prefer=[], then_prefer=script.prefer + script.then_prefer)


def write_script(script: Script, path: Path) -> None:
    """Write `script` to a new file at `path`.

    Raises:
        SimkitError: The file cannot be written. The message holds the script, so that it is not
            lost.
    """
    try:
        write_new(path, script.as_toml().encode())
    except SimkitError as error:
        raise SimkitError(f"{error} The script:\n{script.as_toml()}") from None


def with_settings(game: type[Game], script: Script, settings: dict[str, Any]) -> Script:
    """Return a copy of a script with some settings changed.

    Args:
        game: The game whose features the script names.
        script: The script.
        settings: New values for any of `SETTINGS`, or for any weights.
    """
    known = [*SETTINGS, *game.features.names()]
    named = {
        key if "*" in key else resolve_name("setting", key, known): value
        for key, value in settings.items()
    }
    weights = {key: value for key, value in named.items() if key not in SETTINGS}
    others = {key: value for key, value in named.items() if key not in weights}
    return validate(
        Script, dict(script) | others | {"weights": script.weights | read_weights(game, weights)}
    )


def script_path(game: type[Game], name: str, folder: Path) -> Path:
    """Return the path of `game`'s shipped bot `name`, or of the file `name` in `folder`."""
    if name.lower().endswith((SCRIPT_SUFFIX, NET_SUFFIX)):
        return folder / name
    scripts = shipped_scripts(game) | shipped_nets(game)
    return scripts[resolve_name("script or learned bot", name, scripts)]


def read_script_preference(game: type[Game], table: Any) -> Conditions | list[Conditions]:
    """As `read_preference`, but the `table` for `game` may also have a sentence under `if`."""
    if not (isinstance(table, dict) and IF in table):
        return read_preference(game, table)
    others = {key: value for key, value in table.items() if key != IF}
    common = read_preference(game, others) if others else {}
    alternatives = read_conditions(game, str(table[IF]))
    if twice := common.keys() & set().union(*alternatives):
        raise BadInput(f"{min(twice)} has a condition both in `if` and on a line of its own.")
    alternatives = [common | each for each in alternatives]
    return alternatives if len(alternatives) > 1 else alternatives[0]


def read_preference(game: type[Game], conditions: Any) -> Conditions:
    """Check the `conditions` of one [[prefer]] table against the features of `game`.

    Returns:
        For each feature, by its exact name, the truth value or the bounds that it must have.

    Raises:
        BadInput: There is no condition, or a feature is unknown, or a condition is malformed.
    """
    if not isinstance(conditions, dict) or not conditions:
        raise BadInput("each [[prefer]] needs at least one condition, such as `feature = true`.")
    preference: Conditions = {}
    for key, condition in conditions.items():
        name = resolve_name("feature", key, game.features.names())
        with errors_prefixed(name):
            if isinstance(condition, bool):
                preference[name] = condition
            elif isinstance(condition, int | float):
                preference[name] = validate(Bounds, {"at_least": condition, "at_most": condition})
            elif isinstance(condition, dict) and condition:
                preference[name] = validate(Bounds, condition)
            else:
                raise BadInput("a condition is true, false, a number, or as in { below = 3 }.")
    return preference


def read_weights(game: type[Game], weights: dict[str, Any]) -> dict[str, Any]:
    """Check the `weights` of a script against the features of `game`.

    Returns:
        The weights by their exact names. In a product, the feature of the action comes first.

    Raises:
        BadInput: A key is neither a feature of the action nor such a feature times one of the
            situation, or is given twice, or its weight is true or false.
    """
    of_action = {feature.name: feature.of_action for feature in game.features.declared}
    checked = {}
    for key, weight in weights.items():
        meant = closest_name(key, KEYS, closeness=0.85)
        if meant and key not in of_action and "*" not in key:
            raise BadInput(f"'{key}' is no feature. Write `{meant}`, above the first [table].")
        if isinstance(weight, bool):
            raise BadInput(
                f"the weight of {key} must be a number. For a condition, use [[prefer]]."
            )
        names = [resolve_name("feature", name.strip(), of_action) for name in key.split("*")]
        names.sort(key=lambda name: not of_action[name])
        are_of_action = [of_action[name] for name in names]
        if are_of_action == [False]:
            raise BadInput(
                f"{names[0]} is the same for every action, so its weight could decide nothing. "
                f'Use it in [[prefer]], or to scale a weight: "some_feature * {names[0]}".'
            )
        if are_of_action not in ([True], [True, False]):
            raise BadInput(f"'{key}' must be a feature of the action * one of the situation.")
        term = TIMES.join(names)
        if term in checked:
            raise BadInput(f"the weight of {term} is given twice.")
        checked[term] = weight
    return checked
