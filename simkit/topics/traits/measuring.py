"""What is each cost, colour or effect of a card worth?"""

from simkit.answers.result import Frames
from simkit.cards.findings import cards
from simkit.cards.measures.evidence import evidence_of
from simkit.store.reader import StoredRun


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `traits` in `run`. The traits are fitted along with the cards."""
    return {"traits": cards(evidence_of(run), threshold).traits}
