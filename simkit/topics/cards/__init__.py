"""The topic `cards`."""

from simkit.topics.cards.measuring import measure as measure
from simkit.topics.cards.wording import write_up as write_up
