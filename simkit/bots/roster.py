"""A bot as plain data, which can be stored with a run and sent to any worker."""

from typing import Literal

from simkit.bots.random import RandomBot
from simkit.bots.script import Script
from simkit.bots.scripted import ScriptedBot
from simkit.engine.game import Game, Model
from simkit.engine.view import Bot

RANDOM = "random"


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


BotSpec = RandomSpec | ScriptSpec
