"""What does a stronger bot do differently?"""

from simkit.topics.style.measuring import measure as measure
from simkit.topics.style.wording import write_up as write_up
