"""The parts that a card game is made from, and the checks that every game must pass.

An author declares zones of cards, counters and dice on a `Table`, and writes each move as a method.
From that, simkit works out what each seat knows, and all else that bots and reports need.
"""

from simkit.kit.card import Card
from simkit.kit.decorators import feature, move
from simkit.kit.dice_set import Dice
from simkit.kit.effect_table import EffectTable
from simkit.kit.game import Game
from simkit.kit.parts import counter, deck, dice, hand, market, pile, zone
from simkit.kit.table import Table
from simkit.kit.zones import Zone

__all__ = [
    "Card",
    "Dice",
    "EffectTable",
    "Game",
    "Table",
    "Zone",
    "counter",
    "deck",
    "dice",
    "feature",
    "hand",
    "market",
    "move",
    "pile",
    "zone",
]
