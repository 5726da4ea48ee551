"""What a search needs to know of the things that it tries, be they scripts or decks."""

from collections.abc import Sequence
from typing import Protocol

from simkit.discovery.candidates import Candidate, Start
from simkit.discovery.priorities import Priorities
from simkit.discovery.pruning import Prunable
from simkit.engine.chance import Chance


class Space(Prunable, Protocol):
    """All the candidates of one kind, and the ways from one to another."""

    def singles(self, root: Candidate) -> list[Start]:
        """Return `root` with each card in turn, in a few ways."""

    def pairs(self, root: Candidate, ranked: Sequence[str], most: int) -> list[Start]:
        """Return `root` with the `most` promising pairs, given how the cards `ranked` alone."""

    def changed(
        self, parent: Candidate, others: Sequence[Candidate], chance: Chance
    ) -> tuple[str, Candidate]:
        """Return a kind of change and `parent` so changed, by `chance` or after some `others`."""

    def learn(self, kind: str, has_helped: bool) -> None:
        """Note whether a change of this `kind` `has_helped`."""

    def priorities_of(self, candidate: Candidate) -> Priorities | None:
        """Return `candidate` as numbers that can all be adjusted at once, if it has such."""

    def distinct(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Return each of `candidates` that plays unlike all those before it."""

    def unlike_first(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Order some distinct `candidates` so that the first few are as varied as can be."""
