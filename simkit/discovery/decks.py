"""The space of the decks that players may build."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from simkit.bots.specs import BotSpec
from simkit.discovery.candidates import Candidate, Start
from simkit.discovery.changes import pick
from simkit.discovery.scripts import promising_pairs
from simkit.engine.chance import Chance
from simkit.engine.game import Game
from simkit.engine.rule_set import SIDES
from simkit.kit.decks import Deck, Pool, deck_of
from simkit.kit.game import playing_sides
from simkit.kit.opening import SideDeck
from simkit.runner.trials import Entrant

MOST_TRIES = 30  # to find a change that keeps to the limits
LEAST_DIFFERENCE = 0.3  # the share of their cards in which two decks differ, if they are distinct
SWAPS = (1, 1, 2, 3, 5)


def has_built_decks(game: Game) -> bool:
    """Return whether the players of `game` build their decks."""
    return getattr(game, "deck_building", None) is not None


def deck_in(candidate: Candidate) -> Deck:
    """Return the deck of `candidate`, which is empty if it has a new random one in each game."""
    assert candidate.entrant.deck
    return candidate.entrant.deck.deck or Counter()


def in_words(deck: Deck) -> str:
    """Return `deck` as a side's cell has it, with the most copies first."""
    return ", ".join(
        f"{deck[name]} {name}" for name in sorted(deck, key=lambda it: (-deck[it], it))
    )


class Decks:
    """The decks that the sides of `game` may build, for a `Search`. The bot `pilot` plays them all.

    Attributes:
        shipped: What each side plays unless it is given another deck.
        roots: A deck for each side to start from.
    """

    def __init__(self, game: Game, pilot: BotSpec, chance: Chance) -> None:
        self._game, self._pilot, self._chance = game, pilot, chance
        limits, rule_set = game.deck_building, game.rule_set  # type: ignore[attr-defined]
        rows: Sequence[Any] = rule_set.sheets[SIDES]
        sides = [side for side in rows if side.name in playing_sides(game)]
        self._pools = {side.name: Pool(limits, side, rule_set) for side in sides}
        self.shipped, self.roots = list[Candidate](), list[Candidate]()
        for side in sides:
            deck = deck_of(side, rule_set, limits)
            if isinstance(deck, Pool):
                self.shipped.append(self._candidate(side.name, Counter()))
                self.roots.append(self._candidate(side.name, deck.random_deck(chance)))
            else:
                self.shipped.append(self._candidate(side.name, deck))
                self.roots.append(self.shipped[-1])

    def _candidate(self, side: str, deck: Deck) -> Candidate:
        entrant = Entrant(self._pilot, SideDeck(side, +deck or None))
        return Candidate(in_words(+deck), side, entrant, wanted=frozenset(+deck))

    def _with(self, root: Candidate, wanted: Deck, chance: Chance) -> Candidate:
        """Return `root` with the `wanted` copies in place of others, if the limits allow that."""
        pool = self._pools[root.base]
        for _ in range(MOST_TRIES):
            others = chance.shuffled(sorted((deck_in(root) - wanted).elements()))
            if chance.below(2):  # a weak card is weak in all its copies
                others.sort(key=others.copy().index)
            size = min(
                max(deck_in(root).total() + pick(chance, [-1, 0, 0, 0, 1]), pool.fewest), pool.most
            )
            deck = wanted + Counter(others[: max(size - wanted.total(), 0)])
            spare = sorted((pool.copies - deck).elements())
            deck.update(chance.shuffled(spare)[: max(size - deck.total(), 0)])
            if not pool.problems_of(deck := self._within_budget(pool, deck, wanted, chance)):
                return self._candidate(root.base, deck)
        return root

    def _within_budget(self, pool: Pool, deck: Deck, wanted: Deck, chance: Chance) -> Deck:
        """Exchange cards that are not `wanted` for cheaper ones, while `deck` costs too much."""
        for name in chance.shuffled(sorted((deck - wanted).elements())):
            if sum(pool.costs[each] * copies for each, copies in deck.items()) <= pool.budget:
                break
            if cheaper := [
                it for it in sorted(pool.copies - deck) if pool.costs[it] < pool.costs[name]
            ]:
                deck = deck - Counter([name]) + Counter([pick(chance, cheaper)])
        return deck

    def _start(self, root: Candidate, theme: tuple[str, ...]) -> Iterator[Start]:
        copies = self._pools[root.base].copies
        candidate = self._with(root, Counter({name: copies[name] for name in theme}), self._chance)
        if candidate.wanted.issuperset(theme):
            yield Start(candidate, theme)

    def singles(self, root: Candidate) -> list[Start]:
        """Return `root` with all the copies that it may have of each card in turn."""
        return [start for name in self._pools[root.base] for start in self._start(root, (name,))]

    def pairs(self, root: Candidate, ranked: Sequence[str], most: int) -> list[Start]:
        """Return `root` with the `most` promising pairs, given how the cards `ranked` alone."""
        copies = self._pools[root.base].copies
        names = [name for name in ranked if copies[name]]
        best = Counter(
            islice((it for it in names for _ in range(copies[it])), deck_in(root).total())
        )
        pairs = promising_pairs(self._game, names, set())[:most]
        of_the_best = Start(self._with(root, best, self._chance))
        return [of_the_best, *(start for pair in pairs for start in self._start(root, pair))]

    def changed(
        self, parent: Candidate, others: Sequence[Candidate], chance: Chance
    ) -> tuple[str, Candidate]:
        """Return `parent` with new cards, which are by `chance` or from one of the `others`."""
        copies, deck = self._pools[parent.base].copies, deck_in(parent)
        lacking = sorted((deck_in(pick(chance, others)) & copies) - deck)
        names = lacking if lacking and chance.below(2) else sorted(copies - deck)
        names = chance.shuffled(names)[: pick(chance, SWAPS)]
        wanted = Counter({name: pick(chance, [deck[name] + 1, copies[name]]) for name in names})
        return "", self._with(parent, wanted, chance)

    def learn(self, kind: str, has_helped: bool) -> None:
        """Do nothing with whether a change `has_helped`, as there is only one `kind`."""

    def priorities_of(self, candidate: Candidate) -> None:
        """Return None, as the cards of `candidate` have no order."""

    def prunable(self, candidate: Candidate) -> int:
        """Return 0, as `candidate` needs all its cards."""
        return 0

    def without(self, candidate: Candidate, numbers: Sequence[int]) -> Candidate:
        """Return `candidate`, as there are no `numbers` of things to take out of it."""
        return candidate

    def distinct(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Return each of `candidates` whose side or cards are unlike those of all before it."""
        kept: list[Candidate] = []
        for candidate in candidates:
            deck = deck_in(candidate)
            alike = (deck - deck_in(each) for each in kept if self._is_same_side(each, candidate))
            if all(other.total() >= LEAST_DIFFERENCE * deck.total() for other in alike):
                kept.append(candidate)
        return kept

    def unlike_first(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Return the `candidates` as they are, as the best of the distinct decks are wanted."""
        return list(candidates)

    def _is_same_side(self, one: Candidate, other: Candidate) -> bool:
        """Sides that differ only in their names and their shipped decks are one side."""
        rows = {row.key: row.but(name="", deck="") for row in self._game.rule_set.sheets[SIDES]}
        has_same_cards = self._pools[one.base].copies == self._pools[other.base].copies
        return has_same_cards and rows[one.base] == rows[other.base]
