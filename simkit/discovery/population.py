"""The search itself: improve several plans at once against the best mix of all found so far.

This is the double oracle method. It is the same for scripts and for decks, each of which is a
`Space` of candidates.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from simkit.discovery.candidates import Candidate, Start, race_groups
from simkit.discovery.families import Family, Improver
from simkit.discovery.rivals import MOST_NEW_RIVALS, Rivals
from simkit.discovery.space import Space
from simkit.engine.chance import Chance
from simkit.engine.party import Party
from simkit.runner.trials import Trials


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
    Stage(10, 0.23, 1.3),
    Stage(6, 0.21, 1.2),
    Stage(5, 0.19, 1.0),
    Stage(3, 0.17, 0.7),
    Stage(2, 0.2, 0),
)
# The shares of a search's budget at which each part of it ends.
SINGLES_END, PAIRS_END, IMPROVING_END = 0.03, 0.14, 0.86
FINAL_END, RANKING_END, PRUNING_END = 0.91, 0.92, 0.98
MEETING = 0.005  # and the share after each of the first two, in which its best meet the rivals
TABLE_SHARE, PRUNING_SHARE = 0.18, 0.2  # of a stage
# For each family in a stage. With less, there are fewer families and stages.
FEWEST_GAMES_TO_CHANGE, FEWEST_GAMES_TO_ADJUST = 5000, 7000
GAMES_A_START = 40  # on average, in the race among them
MOST_STARTS, MOST_STARTS_WITH_A_NAME = 20, 7
PINNED_STAGES = 2  # in these first ones, a family must keep the cards that it started from
VARIED_STAGES = 4  # in these, some families go on for being unlike the best
MOST_FINALISTS, MOST_KEPT = 6, 6
MOST_ADJUSTED, MOST_WAITING = 4, 12  # families in one stage, and with those that are left behind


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
        self._space, self._trials, self._span = space, trials, span
        self._rivals = Rivals(rivals, trials, party, variant)
        chance = Chance(trials.plan.seed).fork(variant).split()
        self._improver = Improver(space, self._rivals, trials, chance, self._games_until)

    def population(
        self, roots: Sequence[Candidate], hints: Sequence[Candidate] = ()
    ) -> list[Candidate]:
        """Return some good candidates that differ in how they play, with the best first.

        The search starts from the `roots`, and from any `hints`.
        """
        families = self._improve_in_stages(self._families(roots, hints, True), adapts=True)
        last = [family.best[0] for family in families]
        self._rivals.forget_results()  # those were measured only well enough to choose rivals by
        self._rivals.add(last, self._games_until(FINAL_END), MOST_FINALISTS)
        champions = [*dict.fromkeys([*self._rivals.in_best_mix, *last])]
        champions = [each for each in champions if each not in self._rivals.first] or champions
        others = [
            each for each in self._rivals.found if each not in (*self._rivals.first, *champions)
        ]
        found = [*champions, *self._ranked(others, RANKING_END)]
        distinct = self._space.distinct(found)
        unlike = self._space.unlike_first(distinct)
        leading = distinct[: max(len(self._rivals.in_best_mix), 2)]
        rest = [each for each in unlike if each not in leading][: MOST_KEPT - len(leading)]
        pruned = self._improver.pruned(leading, PRUNING_END if rest else 1) + self._improver.pruned(
            rest, 1
        )
        return [each for each in dict.fromkeys(pruned) if each not in self._rivals.first]

    def best_answer(self, roots: Sequence[Candidate]) -> Candidate:
        """Return the best answer to the first rivals that the `roots` lead to."""
        families = self._improve_in_stages(self._families(roots, (), False), adapts=False)
        return self._improver.pruned([families[0].best[0]], 1)[0]

    def improved(self, root: Candidate, adapts: bool, is_a_list: bool) -> Candidate:
        """Return what small changes make of `root`. If it `adapts`, they must also beat itself.

        If it `is_a_list` of cards and little else, its priorities are adjusted instead.
        """
        family = Family([root])
        if is_a_list and self._games_until(1) >= FEWEST_GAMES_TO_ADJUST / 2:
            family.priorities = self._space.priorities_of(root)
        for end, spread in ((0.3, 1.3), (0.6, 1.0), (0.87 if family.priorities else 1, 0.7)):
            if family.priorities:
                self._improver.adjust([family], spread, end - 0.03 * adapts)
            else:
                self._improver.change([family], end - 0.03 * adapts)
            if adapts:
                self._add([family.best[0]], end)
        if not family.priorities:
            return family.best[0]
        self._improver.end_adjusting([family], 0.97)
        return self._ranked([family.best[0], root], 1)[0]

    def best_of(self, candidates: Sequence[Candidate], end: float) -> list[Candidate]:
        """Rank as many `candidates` as there are games for, until the share `end` of the budget."""
        return [start.candidate for start in self._best_starts([*map(Start, candidates)], end)]

    def _games_until(self, share: float) -> int:
        start, end = self._span
        return self._trials.games_until(start + share * (end - start))

    def _add(self, champions: Sequence[Candidate], end: float) -> None:
        self._rivals.add(champions, self._games_until(end))

    def _ranked(self, candidates: Sequence[Candidate], end: float) -> list[Candidate]:
        candidates = list(dict.fromkeys(candidates))
        games = self._games_until(end)
        if len(candidates) <= 1 or games < len(candidates):
            return candidates
        keep = min(MOST_KEPT, len(candidates) - 1)
        return race_groups(self._trials, [candidates], self._rivals.field, games, keep)[0]

    def _families(
        self, roots: Sequence[Candidate], hints: Sequence[Candidate], adapts: bool
    ) -> list[Family]:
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
        families = [Family([candidate], themes[candidate]) for candidate in unlike]
        families += [Family([root]) for root in roots]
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
        priorities = self._space.priorities_of(families[0].best[0])
        if priorities and priorities.can_build_up:
            priorities.build_up(families[0].theme)
            families.insert(1, Family([priorities.candidate], priorities=priorities))
        return families

    def _best_starts(self, starts: Sequence[Start], end: float) -> list[Start]:
        """Return the best start of each theme, with the best first."""
        games = self._games_until(end)
        by_candidate = {start.candidate: start for start in starts}
        candidates = list(by_candidate)[: games // GAMES_A_START]
        if len(candidates) > 1:
            keep = max(min(16, len(candidates) // 3), 1)
            [candidates] = race_groups(self._trials, [candidates], self._rivals.field, games, keep)
        best: dict[object, Start] = {}
        for candidate in candidates:
            start = by_candidate[candidate]
            best.setdefault(frozenset(start.theme) or candidate, start)
        return list(best.values())

    def _improve_in_stages(self, families: list[Family], adapts: bool) -> list[Family]:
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
            count = min(most, MOST_ADJUSTED if adjusts else most, max(games // fewest, 1))
            going_on = self._going_on(families, count, number < VARIED_STAGES)
            for family in going_on if number >= PINNED_STAGES else ():
                family.set_free()
            end = start - TABLE_SHARE * length
            if adjusts:
                self._improver.adjust(going_on, spread, end)
            else:
                self._improver.end_adjusting(going_on, start - (1 - PRUNING_SHARE) * length)
                self._improver.change(going_on, end)
            if adapts:
                champions = [family.best[0] for family in going_on]
                if len(champions) > MOST_NEW_RIVALS:
                    champions = self._ranked(champions, end + (start - end) / 4)
                self._add(self._space.distinct(champions), (end + start) / 2)
            # A family that was left behind may be the best answer to the new mix.
            is_open = adapts and number < len(STAGES) - 1
            waiting = [each for each in families if is_open and each not in going_on]
            families = self._best_first([*going_on, *waiting][:MOST_WAITING], start)
        return families

    def _best_first(self, families: list[Family], end: float) -> list[Family]:
        by_champion = {family.best[0]: family for family in reversed(families)}
        champions = self._ranked([family.best[0] for family in families], end)
        return [by_champion[champion] for champion in champions]

    def _going_on(self, families: list[Family], count: int, with_varied: bool) -> list[Family]:
        """Return the best `count` of the `families`, or some that are unlike in place of half."""
        if not with_varied or count == 1:
            return families[:count]
        by_champion = {family.best[0]: family for family in reversed(families)}
        champions = [family.best[0] for family in families]
        unlike = self._space.unlike_first(self._space.distinct(champions))
        chosen = [*dict.fromkeys([*champions[: (count + 1) // 2], *unlike, *champions])][:count]
        return [by_champion[champion] for champion in chosen]
