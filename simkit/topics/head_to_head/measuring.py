"""How does each bot do against each other?"""

from simkit.figures.measurements import Measurements
from simkit.store.reader import StoredRun
from simkit.topics.ratings.measuring import matches_with_endings


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `head-to-head` in `run`."""
    return Measurements(matches_with_endings(run.results, run.stopped_early))
