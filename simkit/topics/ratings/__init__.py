"""Which bot is better, by how much, and how much of the game is skill?"""

from simkit.topics.ratings.measuring import measure as measure
from simkit.topics.ratings.wording import write_up as write_up
