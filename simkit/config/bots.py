"""Finding a bot by name or path."""

from collections.abc import Sequence
from pathlib import Path

from simkit.bots.roster import RANDOM, BotSpec, RandomSpec, ScriptSpec
from simkit.config.scripts import SUFFIX, read_script, shipped_scripts
from simkit.engine.game import AUTOMATA, Game
from simkit.errors import choose

MIXED = "mixed"  # what the analyses call a line-up of different bots


def bot_names(game: type[Game]) -> list[str]:
    return [RANDOM, *shipped_scripts(game)]


def find_bot(game: type[Game], text: str, folder: Path = Path()) -> tuple[str, BotSpec]:
    """A bot's short name, and all that it takes to make it."""
    if text.lower().endswith(SUFFIX):
        return Path(text).stem, ScriptSpec(script=read_script(game, folder / text))
    name = choose("bot", text, bot_names(game))
    if name == RANDOM:
        return name, RandomSpec()
    return name, ScriptSpec(script=read_script(game, shipped_scripts(game)[name]))


def find_bots(
    game: type[Game], texts: Sequence[str], folder: Path = Path()
) -> tuple[list[str], dict[str, BotSpec]]:
    """A name for each text, and the bot of each name. Different bots never share a name."""
    names = []
    specs: dict[str, BotSpec] = {}
    for text in texts:
        name, spec = find_bot(game, text, folder)
        is_file = name != text and "." in text
        if specs.get(name, spec) != spec or (
            is_file and name in (AUTOMATA, MIXED, *bot_names(game))
        ):
            name = text
        names.append(name)
        specs[name] = spec
    return names, specs
