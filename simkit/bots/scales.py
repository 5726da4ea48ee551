"""Measuring how large a script's action values and a game's winning margins usually are.

Search and tuning state their constants in these units, so that they suit any script and game.
"""

from statistics import fmean, median
from typing import Final, NamedTuple

from simkit.bots.scripted import ScriptedBot
from simkit.engine.chance import deal_chance
from simkit.engine.game import Game
from simkit.engine.log import UNLOGGED
from simkit.engine.match import Match
from simkit.engine.view import View

SAMPLE_GAMES: Final = 12


class Scales(NamedTuple):
    """What is usual when a script plays a game against itself.

    Attributes:
        gap: The median amount by which the script prefers its best action to the next best.
        margin: The mean number of points by which a game is won or lost, and at least 1.
        stalls: Whether any of the games went on until the game's `max_steps`.
    """

    gap: float
    margin: float
    stalls: bool


def measure_scales(game: Game, bot: ScriptedBot) -> Scales:
    """Play a few fixed deals of `game` with `bot` in every seat, and return their scales."""
    gaps: list[float] = []
    margins: list[float] = []
    stalls = False
    for deal in range(SAMPLE_GAMES):
        chance = deal_chance(0, deal)
        state = game.deal(chance, UNLOGGED)
        view = View(game, game.appraiser(), state, chance)
        match = Match(view, UNLOGGED, game.max_steps)
        while match.next_step():
            action = view.legal.at(0)
            if view.legal.size > 1:
                action = bot.best_action(view)
                values = sorted({bot.action_values[index] for index in range(view.legal.size)})
                if len(values) > 1:
                    gaps.append(values[-1] - values[-2])
            match.apply(action)
        stalls = stalls or not state.over
        margins.append(float(abs(state.lead(0))))
    return Scales(median(gaps) if gaps else 1.0, max(fmean(margins), 1.0), stalls)
