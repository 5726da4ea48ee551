"""How does each bot do against each other?"""

from simkit.analysis.measurements import Measurements
from simkit.analysis.ratings import matches_with_endings
from simkit.store.reader import StoredRun


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `head-to-head` in `run`."""
    return Measurements(matches_with_endings(run.results, run.stopped_early))
