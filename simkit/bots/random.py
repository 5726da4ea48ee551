"""The bot that every other is measured against."""

from typing import final

from simkit.engine.view import Bot, View


@final
class RandomBot(Bot):
    def choose(self, view: View) -> int:
        return view.legal.at(view.chance.below(view.legal.size))
