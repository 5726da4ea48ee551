"""What is each cost, colour or effect of a card worth?"""

from simkit.cards.findings import cards
from simkit.cards.measures.evidence import evidence_of
from simkit.figures.measurements import Measurements
from simkit.store.reader import StoredRun


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `traits` in `run`. The traits are fitted along with the cards."""
    return Measurements(cards(evidence_of(run), threshold).traits)
