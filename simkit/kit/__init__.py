"""The parts that a card game is made from, and the checks that every game must pass.

An author declares zones of cards, counters and dice on a `Table`, and writes each move as a method.
From that, simkit works out what each seat knows, and all else that bots and reports need.
"""

from simkit.kit.card import Card
from simkit.kit.copies import Copy
from simkit.kit.decks import DeckBuilding
from simkit.kit.decorators import feature, move
from simkit.kit.dice_set import Dice
from simkit.kit.effect_table import EffectTable
from simkit.kit.game import Game
from simkit.kit.knock_outs import knock_outs
from simkit.kit.parts import Place, Seat, counter, deck, dice, hand, market, pile, zone
from simkit.kit.selections import selection
from simkit.kit.sides import Side
from simkit.kit.standard_table import StandardTable
from simkit.kit.table import Table
from simkit.kit.zones import Zone

__all__ = [
    "Card",
    "Copy",
    "DeckBuilding",
    "Dice",
    "EffectTable",
    "Game",
    "Place",
    "Seat",
    "Side",
    "StandardTable",
    "Table",
    "Zone",
    "counter",
    "deck",
    "dice",
    "feature",
    "hand",
    "knock_outs",
    "market",
    "move",
    "pile",
    "selection",
    "zone",
]
