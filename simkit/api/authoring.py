"""The names that a user's own game or bot is written with, and the errors and warnings."""

from simkit.engine.chance import Chance
from simkit.engine.dealer import Dealer
from simkit.engine.features import Appraiser, Features, Readings
from simkit.engine.game import CardFacts, Game
from simkit.engine.ints import Ints
from simkit.engine.log import DISCARDED, DRAWN, EVENTS, HELD, NOBODY, SCORED, TAKEN, UNLOGGED, Log
from simkit.engine.move import Move
from simkit.engine.narration import Face, Narrator
from simkit.engine.party import Party
from simkit.engine.picture import Area, Fact, Picture
from simkit.engine.rule_set import Lever, Model, NamedRow, Row, RuleSet
from simkit.engine.state import State
from simkit.engine.view import Bot, View
from simkit.errors import Assumed, BadInput, Fault, Ignored, Notice, SimkitError
from simkit.plan.game_sheets import read_sheet

__all__ = [
    "DISCARDED",
    "DRAWN",
    "EVENTS",
    "HELD",
    "NOBODY",
    "SCORED",
    "TAKEN",
    "UNLOGGED",
    "Appraiser",
    "Area",
    "Assumed",
    "BadInput",
    "Bot",
    "CardFacts",
    "Chance",
    "Dealer",
    "Face",
    "Fact",
    "Fault",
    "Features",
    "Game",
    "Ignored",
    "Ints",
    "Lever",
    "Log",
    "Model",
    "Move",
    "NamedRow",
    "Narrator",
    "Notice",
    "Party",
    "Picture",
    "Readings",
    "Row",
    "RuleSet",
    "SimkitError",
    "State",
    "View",
    "read_sheet",
]
