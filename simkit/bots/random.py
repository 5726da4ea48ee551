"""The random bot, which every other is measured against."""

from typing import final

from simkit.engine.view import Bot, View


@final
class RandomBot(Bot):
    """A bot that plays at random."""

    def can_start_again(self) -> bool:
        """Return True, as it remembers nothing."""
        return True

    def choose(self, view: View) -> int:
        """Return one of the legal actions in `view`, each with the same probability."""
        return view.legal.at(view.chance.below(view.legal.size))
