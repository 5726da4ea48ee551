"""The bot that gives a person hints, and judges their moves afterwards."""

from dataclasses import dataclass

from simkit.bots.specs import (
    RANDOM,
    SEARCH,
    BotSpec,
    LearnedSearchSpec,
    LearnedSpec,
    without_advice,
)
from simkit.engine.chance import Chance
from simkit.engine.game import Game
from simkit.engine.state import State
from simkit.engine.view import View
from simkit.plan.bot_lookup import MASTER, best_script, find_bot
from simkit.plan.script_files import read_learned, shipped_nets


@dataclass(frozen=True)
class Adviser:
    """The best bot at hand. It is never a user's Python bot, which could keep what it has seen.

    Attributes:
        name: Its name.
        spec: The bot that says what it would do.
        quick: The bot that plays imagined games on for it. It is the same unless that searches.
    """

    name: str
    spec: BotSpec
    quick: BotSpec

    def choice(self, game: Game, state: State) -> int:
        """Return what it would do in `state` of `game`, knowing only what the seat to act knows."""
        return int(self.spec.make(game).choose(view_of(game, state)))


def find_adviser(game: Game, bots: dict[str, BotSpec]) -> Adviser:
    """Return a learned bot of `game` or of `bots`, or else its best script, or else `search`."""
    if learned := find_learned(game, bots):
        name, spec = learned[0], learned[1].but(mistakes=0.0)
        return Adviser(name, spec, spec)
    name, quick = find_bot(type(game), best_script(type(game)))
    if name == RANDOM:
        return Adviser(*find_bot(type(game), SEARCH), quick)
    return Adviser(name, quick, quick)


def find_learned(game: Game, bots: dict[str, BotSpec]) -> tuple[str, LearnedSpec] | None:
    """Return the name and spec of the learned bot that comes with `game`, or of one of `bots`."""
    if path := shipped_nets(type(game)).get(MASTER):
        return MASTER, read_learned(type(game), path)
    for name, spec in bots.items():
        spec = without_advice(spec)
        if isinstance(spec, LearnedSpec | LearnedSearchSpec):
            return name, spec if isinstance(spec, LearnedSpec) else spec.guide
    return None


def view_of(game: Game, state: State) -> View:
    """Return a view of the decision in `state` of `game`, with a fixed stream of chance."""
    view = View(game, game.appraiser(), state, Chance(0))
    view.refresh()
    return view
