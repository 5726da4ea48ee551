"""The scales of a script's merits and of a game's scores, so that no constant need assume them."""

from statistics import fmean, median
from typing import Final, NamedTuple

from simkit.bots.scripted import ScriptedBot
from simkit.engine.chance import deal_chance
from simkit.engine.game import Game
from simkit.engine.log import UNLOGGED
from simkit.engine.match import Match
from simkit.engine.view import View

GAMES: Final = 12


class Scales(NamedTuple):
    gap: float  # by which the script usually prefers its best action to the next best
    margin: float  # by which a game is usually won or lost
    stalls: bool  # whether any of its games went on until the game's `max_steps`


def measure_scales(game: Game, bot: ScriptedBot) -> Scales:
    """From a few fixed games of the script against itself."""
    gaps: list[float] = []
    margins: list[float] = []
    stalls = False
    for deal in range(GAMES):
        chance = deal_chance(0, deal)
        state = game.deal(chance, UNLOGGED)
        view = View(game, game.appraiser(), state, chance)
        match = Match(view, UNLOGGED, game.max_steps)
        while match.next_step():
            action = view.legal.at(0)
            if view.legal.size > 1:
                action = bot.best(view)
                merits = sorted({bot.merits[index] for index in range(view.legal.size)})
                if len(merits) > 1:
                    gaps.append(merits[-1] - merits[-2])
            match.apply(action)
        stalls = stalls or not state.over
        margins.append(float(abs(state.lead(0))))
    return Scales(median(gaps) if gaps else 1.0, max(fmean(margins), 1.0), stalls)
