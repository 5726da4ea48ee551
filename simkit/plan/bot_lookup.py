"""Finding a bot by name or path, with its settings."""

import json
import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from simkit.bots.net import NET_SUFFIX
from simkit.bots.script import Script
from simkit.bots.specs import (
    DEFAULT_GUIDE,
    DEFAULT_ITERATIONS,
    DEFAULT_ROUNDS,
    RANDOM,
    SEARCH,
    BotSpec,
    LearnedSearchSpec,
    LearnedSpec,
    PythonSpec,
    RandomSpec,
    ScriptSpec,
    SearchSpec,
)
from simkit.bots.time_limit import CallGuard, run_with_time_limits
from simkit.engine.game import Game
from simkit.engine.rule_set import AUTOMATA
from simkit.errors import BadInput, Fault, errors_prefixed, resolve_name
from simkit.files.reading import read_text
from simkit.files.validation import validate
from simkit.names import normalize_name
from simkit.plan.advice_bots import advice_setting, with_advice
from simkit.plan.advice_files import advice_path
from simkit.plan.game_lookup import allow_code, require_named
from simkit.plan.script_files import (
    SCRIPT_SUFFIX,
    read_learned,
    read_script,
    script_path,
    shipped_nets,
    shipped_scripts,
    with_settings,
)
from simkit.users_code import in_memory
from simkit.users_code.loading import load_module
from simkit.users_code.processes import worker_pool

MIXED = "mixed"  # what the analyses call a line-up of different bots
TIME_LIMIT = 10.0  # seconds for one decision of a Python bot
DEFAULT_BOT = "greedy"
MASTER = "master"  # the name of the learned bot that comes with a game

# A path ends before the first setting, because a setting may itself name a file.
PATH_PATTERN = r"(?:(?!:\w+=).)+?"
BOT_PATTERN = re.compile(
    rf"(?:(?P<python>{PATH_PATTERN}\.py)(?::(?P<class_name>\w+))?"
    rf"|(?P<other>{PATH_PATTERN}\.(?:toml|npz)|[^:]*))"
    r"(?::(?P<settings>.*))?",
    re.IGNORECASE | re.DOTALL,
)


def bot_names(game: type[Game]) -> list[str]:
    """Return the names of the bots that come with `game`.

    Raises:
        BadInput: A bot in the game's folder has a name that is in use for something else.
    """
    scripts, nets = shipped_scripts(game), shipped_nets(game)
    if shared := sorted(scripts.keys() & nets.keys()):
        name = shared[0]
        raise BadInput(f"{scripts[name]} and {nets[name]} would be the same bot. Rename one.")
    for name, path in (scripts | nets).items():
        if normalize_name(name) in (RANDOM, SEARCH, AUTOMATA, MIXED):
            raise BadInput(f"{path}: simkit uses the name '{name}' itself. Rename the file.")
    return [RANDOM, *scripts, *nets, SEARCH]


def default_bot(game: type[Game]) -> str:
    """Return the name of the bot that plays `game` when the user names none."""
    return DEFAULT_BOT if DEFAULT_BOT in bot_names(game) else RANDOM


def best_script(game: type[Game]) -> str:
    """Return the name of the strongest script of `game`, or of the random bot if it has none."""
    return DEFAULT_GUIDE if DEFAULT_GUIDE in shipped_scripts(game) else default_bot(game)


def find_bots(
    game: type[Game], texts: Sequence[str], folder: Path = Path(), time_limit: float = TIME_LIMIT
) -> tuple[list[str], dict[str, BotSpec]]:
    """Find several bots, and name them so that different bots never share a name.

    Args:
        game: The game that they will play.
        texts: The bots, each written as `find_bot` takes it.
        folder: The folder that relative paths start from.
        time_limit: The seconds that a Python bot may take over one decision.

    Returns:
        A name for each of `texts`, in order, and the spec of the bot that has each name.
    """
    names = []
    specs: dict[str, BotSpec] = {}
    for text in texts:
        name, spec = find_bot(game, text, folder, time_limit)
        if specs.get(name, spec) != spec:
            name = f"{name} {len(specs) + 1}" if in_memory.class_name_in(text) else text
        names.append(name)
        specs[name] = spec
    return names, specs


def find_bot(
    game: type[Game], text: str, folder: Path = Path(), time_limit: float = TIME_LIMIT
) -> tuple[str, BotSpec]:
    """Find the bot that a user has named.

    >>> from simkit.plan.game_lookup import find_game
    >>> name, spec = find_bot(find_game("fungi"), "search:iterations=50")
    >>> name, spec.iterations
    ('search:iterations=50', 50)

    Args:
        game: The game that it will play.
        text: A shipped bot's name, the path of a script or a learned bot, `file.py` or
            `file.py:Class`, any of which may be followed by `:KEY=VALUE,KEY=VALUE`. It may also be
            the handle of a class in memory.
        folder: The folder that relative paths start from.
        time_limit: The seconds that a Python bot may take over one decision.

    Returns:
        The bot's short name for reports, and its spec, which holds all that is needed to make it.

    Raises:
        BadInput: There is no such bot, or its file or settings have a mistake.
    """
    if class_name := in_memory.class_name_in(text):
        is_taken = class_name in (AUTOMATA, MIXED, *bot_names(game))
        name = f"{class_name} (Python)" if is_taken else class_name
        return name, _in_memory_spec(text, class_name, time_limit)
    if advised := advice_setting(game, text):
        name, bot = find_bot(game, advised.bot, folder, time_limit)
        return with_advice(game, name, bot, advised.side, advice_path(game, advised.advice, folder))
    parts = BOT_PATTERN.fullmatch(text)
    assert parts, "any text matches"
    settings = _parse_settings(parts["settings"])
    settings_suffix = f":{parts['settings']}" if settings else ""
    spec: BotSpec
    if parts["python"]:
        allow_code(folder / parts["python"])
        spec = python_spec(folder / parts["python"], parts["class_name"], settings, time_limit)
        name = spec.class_name
    elif parts["other"].lower().endswith(SCRIPT_SUFFIX):
        name = Path(parts["other"]).stem
        spec = _script_spec(game, folder / parts["other"], settings)
    elif parts["other"].lower().endswith(NET_SUFFIX):
        name = Path(parts["other"]).stem
        spec = _learned_spec(game, folder / parts["other"], settings)
    else:
        if normalize_name(parts["other"]) not in map(normalize_name, bot_names(game)):
            for file in (parts["other"] + suffix for suffix in (SCRIPT_SUFFIX, NET_SUFFIX, ".py")):
                if os.path.isfile(folder / file):  # noqa: PTH113 - unlike Path's, this never raises
                    raise BadInput(f"unknown bot '{text}'. Did you mean the file '{file}'?")
        name = resolve_name("bot", parts["other"], bot_names(game))
        spec = _shipped_spec(game, name, settings, folder)
        return name + settings_suffix, spec
    if name in (AUTOMATA, MIXED, *bot_names(game)):
        return text, spec
    return name + settings_suffix, spec


def _parse_settings(text: str | None) -> dict[str, Any]:
    """Read `KEY=VALUE,KEY=VALUE`. A value that is not valid JSON is kept as text."""
    if not text:
        return {}
    settings = {}
    for pair in re.split(r"[,:](?=[^,:=]+=)", text):
        key, sign, value = (part.strip() for part in pair.partition("="))
        if not (key and sign):
            raise BadInput(f"a bot's settings are written NAME:KEY=VALUE,KEY=VALUE, not '{text}'.")
        try:
            settings[key] = json.loads(value.lower() if value in ("True", "False") else value)
        except (ValueError, RecursionError):
            settings[key] = value
    return settings


def _shipped_spec(game: type[Game], name: str, settings: dict[str, Any], folder: Path) -> BotSpec:
    if name == RANDOM:
        if settings:
            raise BadInput(f"{RANDOM} has no settings.")
        return RandomSpec()
    if name == SEARCH:
        with errors_prefixed(SEARCH):
            return _search_spec(game, settings, folder)
    if name in shipped_nets(game):
        return _learned_spec(game, shipped_nets(game)[name], settings)
    return _script_spec(game, shipped_scripts(game)[name], settings)


def _search_spec(game: type[Game], settings: dict[str, Any], folder: Path) -> BotSpec:
    known = ("iterations", "guide", "rounds")
    given = {resolve_name("setting", key, known): value for key, value in settings.items()}
    given = {"iterations": DEFAULT_ITERATIONS} | given
    guide = given.get("guide", DEFAULT_GUIDE if DEFAULT_GUIDE in bot_names(game) else None)
    path = script_path(game, str(guide), folder) if guide else None
    if path and path.suffix.lower() == NET_SUFFIX:
        learned = {"guide": read_learned(game, path)}
        return validate(LearnedSearchSpec, {"rounds": DEFAULT_ROUNDS} | given | learned)
    if "rounds" in given:
        raise BadInput("`rounds` needs a learned bot as the guide. A script plays to the end.")
    script = read_script(game, path) if path else Script()
    return validate(SearchSpec, given | {"guide": script, "takes_wins": True})


def _learned_spec(game: type[Game], path: Path, settings: dict[str, Any]) -> LearnedSpec:
    spec = read_learned(game, path)
    with errors_prefixed(path.stem):
        given = {resolve_name("setting", key, ["mistakes"]): settings[key] for key in settings}
        return validate(LearnedSpec, dict(spec) | given)


def _script_spec(game: type[Game], path: Path, settings: dict[str, Any]) -> ScriptSpec:
    script = read_script(game, path)
    with errors_prefixed(path.stem):
        return ScriptSpec(script=with_settings(game, script, settings))


def python_spec(
    path: Path, class_name: str | None, settings: dict[str, Any], time_limit: float
) -> PythonSpec:
    """Load a bot's file and make one instance, so that a broken bot is refused before any game.

    Args:
        path: The file, or the handle of a bot in memory.
        class_name: The bot's class. It can be left out if the file has only one.
        settings: The keyword arguments with which the class is called.
        time_limit: The seconds that the bot may take over one decision.

    Returns:
        The bot as data, with its file's text.
    """
    if name := in_memory.class_name_in(str(path)):
        return _in_memory_spec(str(path), name, time_limit)
    with errors_prefixed(path):
        source = read_text(path)
        load_bot = partial(_load_bot, path, source, class_name, settings, time_limit)
        with worker_pool(1, for_users_code=True) as pool:
            return pool.submit(_try_bot, load_bot).result()


def bot_has_changed(spec: PythonSpec) -> bool:
    """Return whether the file of a stored bot is not as `spec` has it. Nothing is run."""
    with errors_prefixed(spec.path):
        return not in_memory.class_name_in(spec.path) and read_text(Path(spec.path)) != spec.source


def read_bot_again(spec: PythonSpec) -> PythonSpec:
    """Return the stored bot `spec` as its file has it now.

    Raises:
        BadInput: It cannot be loaded, or it has changed and the user has not named it.
    """
    if bot_has_changed(spec):
        require_named(spec.path, spec.path)
    return python_spec(Path(spec.path), spec.class_name, spec.settings, spec.time_limit)


def _in_memory_spec(handle: str, class_name: str, time_limit: float) -> PythonSpec:
    if not hasattr(in_memory.fetch(handle), "choose"):
        raise BadInput(f"{class_name} is no bot: it needs a method choose(self, view).")
    spec = PythonSpec(
        path=handle, class_name=class_name, source="", settings={}, time_limit=time_limit
    )
    return _try_bot(lambda: spec)


def _try_bot(load_bot: Callable[[], PythonSpec]) -> PythonSpec:
    def load_and_make() -> PythonSpec:
        spec = load_bot()
        spec.make().make_instance()
        return spec

    try:
        return run_with_time_limits(load_and_make)
    except Fault as fault:
        raise BadInput(f"{fault}.") from None


def _load_bot(
    path: Path, source: str, class_name: str | None, settings: dict[str, Any], time_limit: float
) -> PythonSpec:
    whole_path = str(path.resolve())
    with CallGuard(class_name or path.name, whole_path, time_limit):
        module = load_module(whole_path, source)
    classes = [
        name
        for name, thing in vars(module).items()
        if isinstance(thing, type) and hasattr(thing, "choose")
        if thing.__module__ == module.__name__ or name == class_name
    ]
    if not classes:
        raise BadInput("it has no class with a method choose(self, view).")
    if not class_name and len(classes) > 1:
        raise BadInput(f"name one of its classes, as in {path}:{classes[0]}.")
    return PythonSpec(
        path=whole_path,
        class_name=resolve_name("bot class", class_name or classes[0], classes),
        source=source,
        settings=settings,
        time_limit=time_limit,
    )
