"""The files of what `discover` has found: scripts, decks and set-ups."""

from base64 import b64decode
from collections.abc import Mapping
from pathlib import Path
from textwrap import shorten

import tomlkit

from simkit.bots.net import NET_SUFFIX
from simkit.bots.script import lists_as_table
from simkit.bots.specs import LearnedSpec, ScriptSpec
from simkit.discovery.strategies import Strategy
from simkit.discovery.wording import as_file_name, free_name
from simkit.engine.rule_set import SIDES
from simkit.files.writing import make_folder, write_all_new
from simkit.plan.bot_lookup import bot_names, find_bot
from simkit.plan.model import Plan
from simkit.plan.script_files import SCRIPT_SUFFIX

LONGEST_ABOUT = 1000  # characters, as a script allows


def as_about(summary: str) -> str:
    """Return as much of a strategy's `summary` as its script has room for."""
    return shorten(summary, LONGEST_ABOUT, placeholder=" ...")


class Files:
    """Gathers the files of a discovery in the game of a `plan`, each with a free path in `folder`.

    Attributes:
        plan: The plan, whose bots are the bases.
        folder: The folder.
        contents: What is to be written to each path.
    """

    def __init__(self, plan: Plan, folder: Path) -> None:
        self.plan, self.folder = plan, folder
        self.contents: dict[Path, bytes] = {}
        self._bases: dict[str, str] = {}

    def add(self, name: str, suffix: str, content: bytes) -> Path:
        """Return the path for a new file with this `name`, `suffix` and `content`."""
        taken = {path.stem for path in [*self.contents, *self.folder.glob("*")]}
        path = self.folder / (free_name(name, taken) + suffix)
        self.contents[path] = content
        return path

    def write(self) -> None:
        """Write all the files, or none."""
        if self.contents:
            make_folder(self.folder)
            write_all_new(self.contents)

    def for_strategy(self, name: str, strategy: Strategy, summary: str) -> str:
        """Return the path of the script of a `strategy`, which has this `name` and `summary`."""
        script, plain = strategy.script, strategy.plain
        document = tomlkit.document()
        document["about"] = as_about(summary)
        if isinstance(self.plan.bots[strategy.base], ScriptSpec | LearnedSpec):
            document["extends"] = self._base(strategy.base)
        if plain.learned and plain.mistakes:
            document["mistakes"] = plain.mistakes
        if [*script.lists.items()] != [*plain.lists.items()]:
            document["lists"] = lists_as_table(script.lists)
        # The order of the weights decides how their sum is rounded, and so the rarest of ties.
        terms = [term for term in script.weights if term in strategy.terms]
        if terms or not script.lists:
            document["weights"] = {term: script.weights[term] for term in terms}
        return str(self.add(name, SCRIPT_SUFFIX, document.as_string().encode()))

    def _base(self, name: str) -> str:
        """Return the base's `name` if it comes with the game, or else the name of a copy of it."""
        game, spec = self.plan.game_class, self.plan.bots[name]
        if name not in self._bases:
            self._bases[name] = name
            if name not in bot_names(game) or find_bot(game, name)[1] != spec:
                stem = as_file_name(name)
                if isinstance(spec, ScriptSpec):
                    text = spec.script.as_toml().encode()
                    self._bases[name] = self.add(stem, SCRIPT_SUFFIX, text).name
                elif isinstance(spec, LearnedSpec):
                    self._bases[name] = self.add(stem, NET_SUFFIX, b64decode(spec.file)).name
        return self._bases[name]

    def for_set_up(self, number: int, set_up: Mapping[str, list[str]]) -> str:
        """Return the path of a file for `--rules` that fixes the `set_up` with this `number`."""
        text = tomlkit.dumps({name: ", ".join(cards) for name, cards in set_up.items()})
        return str(self.add(f"set-up-{number}", SCRIPT_SUFFIX, text.encode()))

    def for_deck(self, name: str, side: str, cards: str) -> str:
        """Return the path of a file for `--rules` called `name`, that gives a `side` `cards`."""
        text = tomlkit.dumps({SIDES: {side: {"deck": cards}}})
        return str(self.add(name, SCRIPT_SUFFIX, text.encode()))
