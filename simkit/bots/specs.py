"""A bot as plain data, which can be stored with a run and sent to any worker."""

from typing import Annotated, Any, Literal

from pydantic import Field

from simkit.bots.python import PythonBot
from simkit.bots.random import RandomBot
from simkit.bots.script import Script
from simkit.bots.scripted import ScriptedBot
from simkit.bots.search import SearchBot
from simkit.engine.game import Game, Model
from simkit.engine.view import Bot

RANDOM = "random"
SEARCH = "search"
DEFAULT_GUIDE = "expert"
DEFAULT_ITERATIONS = 80


class RandomSpec(Model):
    kind: Literal["random"] = "random"

    @property
    def about(self) -> str:
        return "Picks any legal action, each as likely."

    def make(self, game: Game) -> Bot:
        return RandomBot()


class ScriptSpec(Model):
    kind: Literal["script"] = "script"
    script: Script

    @property
    def about(self) -> str:
        return self.script.about

    def make(self, game: Game) -> Bot:
        return ScriptedBot(self.script, game.features)


class SearchSpec(Model):
    kind: Literal["search"] = "search"
    guide: Script
    iterations: int = Field(ge=2, le=1_000_000)

    @property
    def about(self) -> str:
        if not self.guide.features():
            return f"Looks ahead: {self.iterations} games played out at random for each decision."
        return (
            f"Looks ahead: {self.iterations} games played out by `{DEFAULT_GUIDE}` "
            "for each close call."
        )

    def make(self, game: Game) -> Bot:
        return SearchBot(game, ScriptedBot(self.guide, game.features), self.iterations)


class PythonSpec(Model):
    kind: Literal["python"] = "python"
    path: str
    class_name: str
    source: str
    settings: dict[str, Any]
    time_limit: float

    @property
    def about(self) -> str:
        return f"The class {self.class_name} of {self.path}."

    def make(self, game: Game | None = None) -> PythonBot:
        return PythonBot(self.class_name, self.path, self.source, self.settings, self.time_limit)


BotSpec = Annotated[RandomSpec | ScriptSpec | SearchSpec | PythonSpec, Field(discriminator="kind")]
