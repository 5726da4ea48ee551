"""The topic `traits`."""

from simkit.topics.traits.measuring import measure as measure
from simkit.topics.traits.wording import write_up as write_up
