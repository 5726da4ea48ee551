"""Asking a bot about one decision: `load_bot`."""

from simkit.api.arguments import AnyBot, as_text
from simkit.bots.probabilities import guarded, probabilities_of
from simkit.bots.specs import BotSpec
from simkit.engine.game import Game
from simkit.engine.view import Bot, View
from simkit.plan.bot_lookup import find_bot

__all__ = ["LoadedBot", "load_bot"]


class LoadedBot:
    """Any `bot`, which you can ask about a decision. `load_bot` makes one."""

    def __init__(self, bot: AnyBot) -> None:
        self._text = as_text(bot)
        self._specs: dict[type[Game], BotSpec] = {}
        self._last: tuple[Game, Bot] | None = None

    def _spec(self, game: Game) -> BotSpec:
        if type(game) not in self._specs:
            self._specs[type(game)] = find_bot(type(game), self._text)[1]
        return self._specs[type(game)]

    def choose(self, view: View) -> int:
        """Return the action that it takes in `view`, with any luck drawn from `view.chance`.

        It remembers nothing of the decisions that it was asked about before.
        """
        if view.legal.size == 1:
            return view.actions[0]
        spec = self._spec(view.game)
        if self._last is None or self._last[0] is not view.game:
            self._last = view.game, spec.make(view.game)
        _, bot = self._last
        bot.start_game()
        return guarded(spec, lambda: bot.choose(view))

    def probabilities(self, view: View) -> dict[int, float]:
        """Return how likely it is to take each legal action in `view`.

        They are exact for a learned bot, and for a script unless it extends one that mixes. Any
        other bot is asked 1,000 times, or 20 if it is `search`.
        """
        return probabilities_of(self._spec(view.game), view)


def load_bot(bot: AnyBot) -> LoadedBot:
    """Return a bot that you can ask for its choice or its probabilities.

    Give it the view that your own bot gets, or one from `Run.view`.

    >>> view = simkit.run("fungi", games=1, jobs=1).view(game_no=1, step=1)
    >>> probabilities = simkit.load_bot("master").probabilities(view)
    >>> list(probabilities) == view.actions, sum(probabilities.values())
    (True, 1.0)

    Args:
        bot: A name, a `.toml` script, a learned `.npz`, `file.py:Class`, a class or an instance.
            It is looked up when it is first asked, as its name can depend on the game.
    """
    return LoadedBot(bot)
