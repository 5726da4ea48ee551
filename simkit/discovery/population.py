"""The search itself: improve several plans at once against the best mix of all found so far.

This is the double oracle method. It is the same for scripts and for decks, each of which is a
`Space` of candidates.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from math import sqrt
from typing import NamedTuple, Protocol

from simkit.discovery.candidates import GAME_DEVIATION, LINE_PRICE, Candidate, Start, race_groups
from simkit.discovery.priorities import Priorities
from simkit.discovery.pruning import Prunable, Pruner
from simkit.engine.chance import Chance
from simkit.engine.party import Party
from simkit.runner.ascent import ascend
from simkit.runner.racing import Opposition
from simkit.runner.trials import Trial, Trials
from simkit.stats.best_mix import best_mix


class Stage(NamedTuple):
    """One stage of improving the families.

    Attributes:
        families: The most that go into it.
        part: Its part of the games.
        spread: How boldly priorities are adjusted in it, or 0 if it is for small changes.
    """

    families: int
    part: float
    spread: float


STAGES = (
    Stage(10, 0.22, 1.3),
    Stage(6, 0.2, 1.2),
    Stage(5, 0.18, 1.0),
    Stage(3, 0.17, 0.7),
    Stage(2, 0.13, 0),
    Stage(2, 0.1, 0),
)
# The shares of a search's budget at which each part of it ends.
SINGLES_END, PAIRS_END, IMPROVING_END, RANKING_END = 0.03, 0.12, 0.9, 0.91
MEETING = 0.005  # and the share after each of the first two, in which its best meet the rivals
TABLE_SHARE, PRUNING_SHARE = 0.1, 0.3  # of a stage
# For each family in a stage. With less, there are fewer families and stages.
FEWEST_GAMES_TO_CHANGE, FEWEST_GAMES_TO_ADJUST = 5000, 10_000
GAMES_A_START = 40  # on average, in the race among them
MOST_STARTS, MOST_STARTS_WITH_A_NAME = 20, 7
PINNED_STAGES = 2  # in these first ones, a family must keep the cards that it started from
VARIED_STAGES = 4  # in these, some families go on for being unlike the best
PARENTS = 3
MOST_CHILDREN = 40
MOST_RIVALS, MOST_CONTENDERS = 3, 8
OLD_RIVAL_SHARE = 0.15
MOST_KEPT = 6
# In a short race, lines that are only lucky would pile up. The price is then this many of the
# standard errors of the race's last round.
LINE_PRICE_IN_ERRORS = 0.3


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


@dataclass
class _Family:
    """The `best` few candidates of one search, which have a `theme` and lack a `barred` card.

    While its `priorities` are being adjusted, the first of the best is what those stand for.
    """

    best: list[Candidate]
    theme: tuple[str, ...] = ()
    barred: str = ""
    priorities: Priorities | None = None

    def set_free(self) -> None:
        self.theme = ()
        if self.priorities:
            self.priorities.set_free(self.barred)

    def admits(self, child: Candidate) -> bool:
        is_in_keeping = child.wanted.issuperset(self.theme) and self.barred not in child.wanted
        return is_in_keeping and child not in self.best


class Search:
    """Searches one `space` with `trials`, at a `party` and under the variant of this number.

    It uses the budget from the first to the second of the shares in `span`. The `rivals` are the
    first to be beaten.
    """

    def __init__(
        self,
        space: Space,
        trials: Trials,
        party: Party,
        variant: int,
        span: tuple[float, float],
        rivals: Sequence[Candidate],
    ) -> None:
        self._space, self._trials, self._party, self._variant = space, trials, party, variant
        self._span = span
        self._chance = Chance(trials.plan.seed).fork(variant).split()
        self._rivals, self._found = rivals, list(rivals)
        self._leads: dict[tuple[Candidate, Candidate], int] = {}
        self._mix = dict.fromkeys(rivals, 1.0)
        self._in_best_mix: list[Candidate] = []
        self._once_in_mix = list(rivals)  # with the latest first

    def population(
        self, roots: Sequence[Candidate], hints: Sequence[Candidate] = ()
    ) -> list[Candidate]:
        """Return some good candidates that differ in how they play, with the best first.

        The search starts from the `roots`, and from any `hints`.
        """
        families = self._improve_in_stages(self._families(roots, hints, True), adapts=True)
        champions = [*dict.fromkeys([*self._in_best_mix, *(each.best[0] for each in families)])]
        champions = [each for each in champions if each not in self._rivals] or champions
        others = [each for each in self._found if each not in (*self._rivals, *champions)]
        found = [*champions, *self._ranked(others, RANKING_END)]
        distinct = self._space.distinct(found)
        unlike = self._space.unlike_first(distinct)
        best, *rest = [*dict.fromkeys([*distinct[: max(len(self._in_best_mix), 2)], *unlike])][
            :MOST_KEPT
        ]
        pruned = self._pruned([best], (RANKING_END + 1) / 2 if rest else 1) + self._pruned(rest, 1)
        return [each for each in dict.fromkeys(pruned) if each not in self._rivals]

    def best_answer(self, roots: Sequence[Candidate]) -> Candidate:
        """Return the best answer to the first rivals that the `roots` lead to."""
        families = self._improve_in_stages(self._families(roots, (), False), adapts=False)
        return self._pruned([families[0].best[0]], 1)[0]

    def improved(self, root: Candidate, adapts: bool) -> Candidate:
        """Return what small changes make of `root`. If it `adapts`, they must also beat itself."""
        family = _Family([root])
        for end in (0.3, 0.6, 1.0):
            self._improve([family], end - 0.03 * adapts)
            if adapts:
                self._add([family.best[0]], end)
        return family.best[0]

    def best_of(self, candidates: Sequence[Candidate], end: float) -> list[Candidate]:
        """Rank as many `candidates` as there are games for, until the share `end` of the budget."""
        return [start.candidate for start in self._best_starts([*map(Start, candidates)], end)]

    def _games_until(self, share: float) -> int:
        start, end = self._span
        return self._trials.games_until(start + share * (end - start))

    def _face(self, mix: dict[Candidate, float]) -> None:
        """Have all further games played against the rivals with the largest shares of `mix`."""
        best = sorted(filter(mix.__getitem__, mix), key=lambda each: -mix[each])
        self._mix = {each: mix[each] for each in best[: max(MOST_RIVALS, len(self._rivals))]}

    @property
    def _field(self) -> list[Opposition]:
        party, variant = self._party, self._variant
        return [Opposition(it.entrant, party, share, variant) for it, share in self._mix.items()]

    def _ranked(self, candidates: Sequence[Candidate], end: float) -> list[Candidate]:
        candidates = list(dict.fromkeys(candidates))
        games = self._games_until(end)
        if len(candidates) <= 1 or games < len(candidates):
            return candidates
        keep = min(MOST_KEPT, len(candidates) - 1)
        return race_groups(self._trials, [candidates], self._field, games, keep)[0]

    def _families(
        self, roots: Sequence[Candidate], hints: Sequence[Candidate], adapts: bool
    ) -> list[_Family]:
        """Start a family from each root and hint, and from the best cards and pairs.

        If it `adapts`, the pairs must beat the best single card, since any would beat a weak rival.
        """
        singles = [start for root in roots for start in self._space.singles(root)]
        singles = self._best_starts([*map(Start, roots), *singles], SINGLES_END)
        ranked = list(dict.fromkeys(name for start in singles for name in start.theme))
        if adapts and singles:
            self._add([singles[0].candidate], SINGLES_END + MEETING)
        most = self._games_until(PAIRS_END) // (GAMES_A_START * len(roots))
        pairs = [start for root in roots for start in self._space.pairs(root, ranked, most)]
        leaders = singles[: STAGES[0].families]
        starts = self._best_starts([*map(Start, hints), *leaders, *pairs], PAIRS_END) or leaders
        if adapts and starts:
            self._add([each.candidate for each in starts[:2]], PAIRS_END + MEETING)
        themes, uses = dict[Candidate, tuple[str, ...]](), Counter[str]()
        for start in starts:
            if all(uses[name] < MOST_STARTS_WITH_A_NAME for name in start.theme):
                uses.update(start.theme)
                themes[start.candidate] = start.theme
        unlike = self._space.distinct([*themes][:MOST_STARTS])
        families = [_Family([candidate], themes[candidate]) for candidate in unlike]
        families += [_Family([root]) for root in roots]
        # Every family would take up the best card, and the second best plan would never be seen.
        best = [name for name in ranked if name in families[0].theme][:1]
        for family in families if adapts and best else ():
            if family.theme and best[0] not in family.best[0].wanted:
                family.barred = best[0]
                break
        for family in families:
            if priorities := self._space.priorities_of(family.best[0]):
                priorities.keep_to(family.theme, family.barred)
                family.priorities = priorities
        if (
            priorities := self._space.priorities_of(families[0].best[0])
        ) and priorities.can_build_up:
            priorities.build_up(families[0].theme)
            families.insert(1, _Family([priorities.candidate], priorities=priorities))
        return families

    def _best_starts(self, starts: Sequence[Start], end: float) -> list[Start]:
        """Return the best start of each theme, with the best first."""
        games = self._games_until(end)
        by_candidate = {start.candidate: start for start in starts}
        candidates = list(by_candidate)[: games // GAMES_A_START]
        if len(candidates) > 1:
            keep = max(min(16, len(candidates) // 3), 1)
            [candidates] = race_groups(self._trials, [candidates], self._field, games, keep)
        best: dict[object, Start] = {}
        for candidate in candidates:
            start = by_candidate[candidate]
            best.setdefault(frozenset(start.theme) or candidate, start)
        return list(best.values())

    def _improve_in_stages(self, families: list[_Family], adapts: bool) -> list[_Family]:
        """Improve the families, and drop the worst. If it `adapts`, they face the best mix."""
        start = PAIRS_END
        for number, (most, part, spread) in enumerate(STAGES):
            length = part * (IMPROVING_END - PAIRS_END)
            start += length
            games = self._games_until(start)
            adjusts = spread and all(family.priorities for family in families)
            fewest = FEWEST_GAMES_TO_ADJUST if adjusts else FEWEST_GAMES_TO_CHANGE
            if games < fewest and number < len(STAGES) - 1:
                continue
            count = min(most, max(games // fewest, 1))
            families = self._going_on(families, count, number < VARIED_STAGES)
            for family in families if number >= PINNED_STAGES else ():
                family.set_free()
            if adjusts:
                self._adjust(families, spread, start - TABLE_SHARE * length)
            else:
                self._end_adjusting(families, start - (1 - PRUNING_SHARE) * length)
                self._improve(families, start - TABLE_SHARE * length)
            by_champion = {family.best[0]: family for family in reversed(families)}
            champions = self._ranked(
                [it.best[0] for it in families], start - TABLE_SHARE * length / 2
            )
            if adapts:
                champions = self._space.distinct(champions)
                self._add(champions, start)
            families = [by_champion[champion] for champion in champions]
        return families

    def _going_on(self, families: list[_Family], count: int, with_varied: bool) -> list[_Family]:
        """Return the best `count` of the `families`, or some that are unlike in place of half."""
        if not with_varied or count == 1:
            return families[:count]
        by_champion = {family.best[0]: family for family in reversed(families)}
        champions = [family.best[0] for family in families]
        unlike = self._space.unlike_first(self._space.distinct(champions))
        chosen = [*dict.fromkeys([*champions[: (count + 1) // 2], *unlike, *champions])][:count]
        return [by_champion[champion] for champion in chosen]

    def _adjust(self, families: Sequence[_Family], spread: float, end: float) -> None:
        """Adjust the priorities of each family, until the share `end` of the budget."""
        subjects = [family.priorities for family in families if family.priorities]
        games_left = partial(self._games_until, end)
        ascend(self._trials, subjects, self._field, games_left, spread, self._chance)
        for family, priorities in zip(families, subjects, strict=True):
            family.best = [*dict.fromkeys([priorities.candidate, *family.best])][:PARENTS]

    def _end_adjusting(self, families: Sequence[_Family], end: float) -> None:
        """Adjusted lists have many entries that never count, on which changes would be wasted."""
        adjusted = [family for family in families if family.priorities]
        champions = [family.best[0] for family in adjusted]
        pruned = self._pruner.without_unused(champions, self._games_until(end))
        for family, best in zip(adjusted, pruned, strict=True):
            family.best, family.priorities = [*dict.fromkeys([best, *family.best[1:]])], None

    def _improve(self, families: Sequence[_Family], end: float) -> None:
        """Race each family's best against changed copies, until the share `end` of the budget."""
        planned = self._games_until(end) / len(families)
        usual_games = max(28 * sqrt(planned), 100)
        while (left := self._games_until(end) / len(families)) >= min(usual_games / 3, 40):
            games = left / max(round(left / usual_games), 1)
            count = min(max(round(sqrt(games) / 2), 2), MOST_CHILDREN)
            broods = [self._children(family, families, count) for family in families]
            if not any(broods):
                return
            groups = [
                [*family.best, *brood] for family, brood in zip(families, broods, strict=True)
            ]
            error = GAME_DEVIATION / sqrt(games / 4)  # the last few each get about a quarter
            price = max(LINE_PRICE, LINE_PRICE_IN_ERRORS * error)
            games *= len(families)
            rankings = race_groups(self._trials, groups, self._field, games, 2, price)
            for family, brood, ranked in zip(families, broods, rankings, strict=True):
                better = ranked[: ranked.index(family.best[0])]
                for child, kind in brood.items():
                    self._space.learn(kind, child in better)
                family.best = ranked[:PARENTS]

    def _children(
        self, family: _Family, families: Sequence[_Family], count: int
    ) -> dict[Candidate, str]:
        """Return up to `count` new candidates for `family`, each with its kind of change."""
        chance, children = self._chance, dict[Candidate, str]()
        others = [*family.best, *family.best, *(each.best[0] for each in families)]
        for _ in range(5 * count):
            parent = family.best[0 if chance.below(2) else chance.below(len(family.best))]
            kind, child = self._space.changed(parent, others, chance)
            if family.admits(child):
                children.setdefault(child, kind)
            if len(children) == count:
                break
        return children

    def _add(self, champions: Sequence[Candidate], end: float) -> None:
        """Have the `champions` meet those that count so far, and face the best mix of them all."""
        rivals = list(self._mix)
        contenders = list(dict.fromkeys([*champions[:MOST_RIVALS], *rivals, *self._once_in_mix]))
        contenders = contenders[:MOST_CONTENDERS]
        self._found = list(dict.fromkeys([*self._found, *champions]))
        pairs = [pair for pair in combinations(contenders, 2) if pair not in self._leads]
        games_a_deal = 2 * len(pairs) * self._trials.games_a_deal(self._party)
        if count := self._games_until(end) // max(games_a_deal, 1):
            self._meet(pairs, count)
            leads = [[self._leads.get((a, b), 0) for b in contenders] for a in contenders]
            shares = dict(zip(contenders, best_mix(leads), strict=True))
            self._in_best_mix = sorted(filter(shares.get, shares), key=lambda each: -shares[each])
            self._once_in_mix = [*dict.fromkeys([*self._in_best_mix, *rivals, *self._once_in_mix])]
            # A rival that has just been beaten keeps a share, or the search could go in circles.
            self._face({each: shares[each] + OLD_RIVAL_SHARE * (each in rivals) for each in shares})

    def _meet(self, pairs: Sequence[tuple[Candidate, Candidate]], deals: int) -> None:
        first, second = self._trials.new_deals(deals), self._trials.new_deals(deals)
        if self._trials.games_a_deal(self._party) != 2:  # else the two ways are the same games
            second = first
        trials = [
            Trial(one.entrant, other.entrant, own_deals, self._party, self._variant)
            for a, b in pairs
            for one, other, own_deals in ((a, b, first), (b, a, second))
        ]
        tallies = self._trials.play(trials)
        for (a, b), of_a, of_b in zip(pairs, tallies[::2], tallies[1::2], strict=True):
            lead = (of_a.fitness - of_b.fitness) // of_a.games
            self._leads[a, b], self._leads[b, a] = lead, -lead

    @property
    def _pruner(self) -> Pruner:
        return Pruner(self._space, self._trials, self._field, self._rivals[0].entrant)

    def _pruned(self, candidates: list[Candidate], end: float) -> list[Candidate]:
        return self._pruner.pruned(candidates, self._games_until(end))
