"""One small language for what cards do, which each game fills with its own words.

A game declares its words in a `Language`, and its cards as an `EffectRow`. Each cell is read once,
into an `Effect`. An `Interpreter` leads the game through its `Program`, and an `Actor` counts.
"""

from simkit.kit.effects.effect import Effect
from simkit.kit.effects.effect_row import EffectRow, WithWords
from simkit.kit.effects.language import Language
from simkit.kit.effects.program import DONE, Actor, Caller, Program
from simkit.kit.effects.words import Count, Step, Trigger
from simkit.kit.effects.worth import usual_worth

__all__ = [
    "DONE",
    "Actor",
    "Caller",
    "Count",
    "Effect",
    "EffectRow",
    "Language",
    "Program",
    "Step",
    "Trigger",
    "WithWords",
    "usual_worth",
]
