"""Making the bots that test a piece of advice, from a bot's name or from an experiment."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from simkit.bots.claim import SIDES, Side
from simkit.bots.specs import AdvisedSpec, BotSpec, ScriptSpec
from simkit.engine.game import Game
from simkit.errors import BadInput, errors_prefixed, resolve_name
from simkit.files.reading import read_toml
from simkit.names import normalize_name
from simkit.plan.advice_files import advice_path, read_advice, shipped_advice
from simkit.plan.script_files import (
    EXTENDS,
    SCRIPT_SUFFIX,
    read_script,
    script_path,
    shipped_scripts,
)

SETTING_PATTERN = re.compile(
    r"([:,])\s*(follows|defies)\s*=\s*(.+?)\s*(?:[:,](?=[^,:=]+=)|$)", re.IGNORECASE
)


class AdviceSetting(NamedTuple):
    """The parts of a bot's name such as `expert:follows=no-agaric`.

    Attributes:
        bot: The name without that setting.
        side: Whether the bot follows the advice or defies it.
        advice: The name or path of the advice.
    """

    bot: str
    side: Side
    advice: str


def advice_setting(game: type[Game], text: str) -> AdviceSetting | None:
    """Return the advice that the bot named `text` is given in `game`, or None if it has none."""
    found = SETTING_PATTERN.search(text)
    if not found:
        return None
    separator, side, advice = found.groups()
    before, after = text[: found.start()], text[found.end() :]
    # A Python bot's own setting, or the weight of a feature, may have the same name.
    may_be_own = ".py" in before.lower() or side.lower() in game.features.names()
    is_shipped = normalize_name(advice) in map(normalize_name, shipped_advice(game))
    if may_be_own and not (is_shipped or advice.lower().endswith(SCRIPT_SUFFIX)):
        return None
    bot = before + separator + after if after else before
    return AdviceSetting(bot, "follows" if side.lower() == "follows" else "defies", advice)


def with_advice(
    game: type[Game], name: str, bot: BotSpec, side: Side, path: Path
) -> tuple[str, BotSpec]:
    """Make a bot take one side of a piece of advice.

    Args:
        game: The game that it will play.
        name: The bot's name.
        bot: The bot.
        side: Whether it is to follow the advice or defy it.
        path: The advice file.

    Returns:
        The new bot's name and spec.
    """
    if isinstance(bot, AdvisedSpec):
        raise BadInput(f"a bot can take only one piece of advice, and '{name}' has one already.")
    spec = AdvisedSpec(bot=bot, advice=read_advice(game, path), side=side)
    return f"{name}:{side}={path.stem}", spec


def advice_matches(
    game: type[Game], bots: Mapping[str, BotSpec], advice: Sequence[str], folder: Path
) -> tuple[list[tuple[str, str]], dict[str, BotSpec]]:
    """Work out who must play whom to judge the advice that an experiment lists.

    Args:
        game: The experiment's game.
        bots: Its bots, by name. Each is made to follow and to defy each piece of advice.
        advice: Names or paths of advice files, or of scripts that have the key `advice`.
        folder: The folder that relative paths start from.

    Returns:
        The pairs of bots that are to meet, and the spec of each bot, by name.
    """
    pairs: list[tuple[str, str]] = []
    specs: dict[str, BotSpec] = {}
    for text in advice:
        if script := _script_with_advice(game, text, folder):
            groups = [_script_and_base(game, script)]
        else:
            path = advice_path(game, text, folder)
            groups = [
                [*(with_advice(game, name, bot, side, path) for side in SIDES), (name, bot)]
                for name, bot in bots.items()
            ]
        for group in groups:
            for name, spec in group:
                if specs.setdefault(name, spec) != spec:
                    raise BadInput(f"two different bots would be called '{name}'. Rename a file.")
            pairs += combinations([name for name, _ in group], 2)
    return list(dict.fromkeys(pairs)), specs


def _script_with_advice(game: type[Game], text: str, folder: Path) -> Path | None:
    """Return the path of the script that `text` names, or None if it names an advice file."""
    if text.lower().endswith(SCRIPT_SUFFIX):
        return folder / text if _extended_script(folder / text) else None
    scripts, advice = shipped_scripts(game), shipped_advice(game)
    if normalize_name(text) in {*map(normalize_name, scripts)} - {*map(normalize_name, advice)}:
        return scripts[resolve_name("script", text, scripts)]
    return None


def _extended_script(path: Path) -> str | None:
    with errors_prefixed(path):
        table = {normalize_name(key): value for key, value in read_toml(path).items()}
    return str(table[EXTENDS]) if EXTENDS in table else None


def _script_and_base(game: type[Game], path: Path) -> list[tuple[str, BotSpec]]:
    script = read_script(game, path)
    extended = _extended_script(path)
    if not (script.advice and extended):
        raise BadInput(f"script '{path.stem}' tests no advice: it needs `advice` and `extends`.")
    base = read_script(game, script_path(game, extended, path.parent))
    return [(path.stem, ScriptSpec(script=script)), (script.extends, ScriptSpec(script=base))]
