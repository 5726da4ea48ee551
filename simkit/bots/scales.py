"""Measuring how large a script's action values and a game's winning margins usually are.

Search and tuning state their constants in these units, so that they suit any script and game.
"""

from statistics import fmean, median, pstdev
from typing import Final, NamedTuple

from simkit.bots.scripted import ScriptedBot
from simkit.engine.chance import deal_chance
from simkit.engine.game import Game
from simkit.engine.log import UNLOGGED
from simkit.engine.match import Match
from simkit.engine.outcomes import is_cooperative, is_played_for_score
from simkit.engine.state import State, defines
from simkit.engine.view import View

SAMPLE_GAMES: Final = 12


class Scales(NamedTuple):
    """What is usual when a script plays a game against itself.

    Attributes:
        gap: The median amount by which the script prefers its best action to the next best.
        margin: The mean number of points by which a game is won or lost, and at least 1. In a
            game that is co-operative or played for score, it is the scores' standard deviation.
        stalls: Whether any of the games went on until the game's `max_steps`.
        score: The mean score of a seat.
        cooperative: Whether all the seats win or lose together.
        declares_winners: Whether the game has its own `has_won`, so that the best score may lose.
    """

    gap: float
    margin: float
    stalls: bool
    score: float = 0.0
    cooperative: bool = False
    declares_winners: bool = False


def measure_scales(game: Game, bot: ScriptedBot) -> Scales:
    """Play a few fixed deals of `game` with `bot` in every seat, and return their scales."""
    gaps: list[float] = []
    endings: list[State] = []
    for deal in range(SAMPLE_GAMES):
        chance = deal_chance(0, deal)
        state = game.deal(chance, UNLOGGED)
        view = View(game, game.appraiser(), state, chance)
        match = Match(view, UNLOGGED, game.max_steps)
        while match.next_step():
            action = view.legal.at(0)
            if view.legal.size > 1:
                action = view.legal.at(bot.top_indices(view, 1)[0])
                values = sorted({bot.action_values[index] for index in range(view.legal.size)})
                if len(values) > 1:
                    gaps.append(values[-1] - values[-2])
            match.apply(action)
        endings.append(state)
    scores = [float(end.score(seat)) for end in endings for seat in range(end.seats)]
    cooperative = is_cooperative(endings)
    margin = fmean([float(abs(end.lead(0))) for end in endings])
    if cooperative or is_played_for_score(game):
        margin = pstdev(scores)
    return Scales(
        gap=median(gaps) if gaps else 1.0,
        margin=max(margin, 1.0),
        stalls=not all(end.over for end in endings),
        score=fmean(scores),
        cooperative=cooperative,
        declares_winners=defines(endings[0], "has_won"),
    )
