"""The course of a whole search: first any decks, then some set-ups, and then the whole game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations

from simkit.bots.scales import Scales, measure_scales
from simkit.bots.script import Script
from simkit.bots.specs import BotSpec, ScriptSpec, scripted_bot
from simkit.discovery.candidates import Candidate
from simkit.discovery.decks import Decks, has_built_decks
from simkit.discovery.population import Search
from simkit.discovery.scripts import Scripts, as_rival, is_blank, script_in, script_of
from simkit.discovery.strategies import Examiner, Strategy
from simkit.engine.chance import Chance
from simkit.kit.game import random_selections
from simkit.plan.model import Plan
from simkit.plan.planner import with_variants
from simkit.rules.edits import Edits, apply_edits
from simkit.runner.trials import Entrant, Tally, Trial, Trials

MOST_SET_UPS = 12
GAMES_A_SET_UP = 60_000
MOST_HINTS = 8
MOST_DECKS = 4
FEWEST_GAMES = 20  # for a figure on a set-up
# The parts of what is then left of the budget.
DECKS_PART, SET_UPS_PART, EXAMINING_PART = 0.7, 0.6, 0.11
WEIGHTS_PART, MOST_WEIGHTS_AT_ONCE = 0.25, 10
ROOTS_PART, ROOTS_PART_WITHOUT_BASE = 0.07, 0.2

SetUp = dict[str, list[str]]  # the cards of each selection


@dataclass(frozen=True)
class BestInSetUp:
    """The best `strategy` that was found for one `set_up`, if any was."""

    set_up: SetUp
    strategy: Strategy | None


@dataclass
class Findings:
    """All that a search has found.

    Attributes:
        strategies: Those for the game as a whole, with the best first as far as is known.
        set_ups: The best for each of some set-ups, if those vary.
        decks: The decks that were built, if players build theirs.
        shipped_decks: The sides' own decks, in such a game.
        deck_results: The totals of each of all those decks against each other, on fresh deals.
    """

    strategies: list[Strategy] = field(default_factory=list)
    set_ups: list[BestInSetUp] = field(default_factory=list)
    decks: list[Candidate] = field(default_factory=list)
    shipped_decks: list[Candidate] = field(default_factory=list)
    deck_results: dict[tuple[Candidate, Candidate], Tally] = field(default_factory=dict)


def bases_among(bots: Mapping[str, BotSpec]) -> dict[str, Script]:
    """Return those `bots` that a script can lie over, as scripts."""
    scripts = {name: script_of(name, spec) for name, spec in bots.items()}
    return {name: script for name, script in scripts.items() if script is not None}


def scales_of(plan: Plan, script: Script) -> Scales:
    """Return what is usual when `script` plays the first party of `plan` against itself."""
    game = plan.set_up(0, plan.parties[0])
    return measure_scales(game, scripted_bot(script, game))


def with_set_ups(plan: Plan) -> tuple[Plan, list[SetUp]]:
    """Return `plan` with a variant for each of some random set-ups, if they vary, and those."""
    game, chance = plan.set_up(0, plan.parties[0]), Chance(plan.seed)
    picks = (random_selections(game, chance.split()) for _ in range(MOST_SET_UPS))
    set_ups = list({str(each): each for each in picks if each}.values())
    rule_sets = {
        f"set-up {number}": apply_edits(plan.game_class, plan.base, Edits(set=set_up))
        for number, set_up in enumerate(set_ups, 1)
    }
    return with_variants(plan, rule_sets), set_ups


class Finder:
    """Searches with `trials` for scripts over some `bases`, up to the share `end` of the budget.

    The bots of the trials' plan are the first rivals.
    """

    def __init__(self, trials: Trials, bases: Mapping[str, Script], end: float) -> None:
        self._trials, self._bases, self._end = trials, bases, end
        self._party = trials.plan.parties[0]
        self._bots = trials.plan.bots
        self._rivals = [as_rival(name, spec) for name, spec in self._bots.items()]
        self._used = 0.0
        base = Entrant(ScriptSpec(script=next(iter(bases.values()))))
        trials.time_games(base, self._rivals[0].entrant, self._party)

    def everything(self, set_ups: Sequence[SetUp]) -> Findings:
        """Find the decks and the strategies, also for `set_ups`, which are the plan's variants."""
        found = Findings()
        if has_built_decks(self._trials.plan.set_up(0, self._party)):
            self._find_decks(found, self._span(DECKS_PART))
        space = self._space(0)
        roots = self._roots(space, adapts=True)
        if set_ups:
            found.set_ups = self._search_set_ups(set_ups, roots, self._span(SET_UPS_PART))
        hints = [
            space.candidate(each.strategy.base, each.strategy.script)
            for each in found.set_ups
            if each.strategy
        ]
        search = self._search(space, 0, self._span(1 - EXAMINING_PART))
        best = search.population(roots, hints)
        found.strategies = Examiner(space, self._trials, self._party, 0).examine(best, self._end)
        return found

    def has_cards_to_gain(self) -> bool:
        """Return whether players gain cards, so that a strategy is above all a list of those."""
        space = self._space(0)
        return any(space.priorities_of(space.candidate(name)) for name in self._bases)

    def best_answer(self) -> Script:
        """Return the script that does best against the bots, with no regard to what beats it."""
        space = self._space(0)
        roots = self._roots(space, adapts=False)
        return script_in(self._search(space, 0, self._span(1)).best_answer(roots))

    def _span(self, part: float) -> tuple[float, float]:
        """Set aside this `part` of what is left of the budget."""
        start = self._used
        self._used += part * (self._end - start)
        return start, self._used

    def _space(self, variant: int) -> Scripts:
        rival = next(iter(self._bots.values()))
        return Scripts(self._bases, rival, self._trials, self._party, variant)

    def _search(self, space: Scripts, variant: int, span: tuple[float, float]) -> Search:
        return Search(space, self._trials, self._party, variant, span, self._rivals)

    def _roots(self, space: Scripts, adapts: bool) -> list[Candidate]:
        """Return each base as it is once it has been mended, as by knowing when to score.

        Only then do games show what a card is worth. Cards are added only to a blank script.
        """
        roots = []
        for name, base in self._bases.items():
            space.adds_cards, plain_list = is_blank(base), space.plain_list(name)
            part = ROOTS_PART_WITHOUT_BASE if is_blank(base) else ROOTS_PART
            is_a_list = plain_list is not None or not space.has_values(name)
            root = plain_list or space.candidate(name)
            if not is_a_list:
                root = self._with_better_weights(space, root)
            search = self._search(space, 0, self._span(part / len(self._bases)))
            roots.append(search.improved(root, adapts, is_a_list))
        space.adds_cards = True
        return roots

    def _with_better_weights(self, space: Scripts, root: Candidate) -> Candidate:
        """Try each feature in turn, as chance would miss some, and then the best ones together."""
        search = self._search(space, 0, self._span(WEIGHTS_PART / len(self._bases)))
        best = search.best_of([root, *space.with_each_weight(root)], 0.8)[:MOST_WEIGHTS_AT_ONCE]
        together = [space.with_all_weights(root, best[:count]) for count in range(len(best) + 1)]
        return next(iter(search.best_of(together, 1)), root)

    def _search_set_ups(
        self,
        set_ups: Sequence[SetUp],
        roots: list[Candidate],
        span: tuple[float, float],
    ) -> list[BestInSetUp]:
        start, end = span
        count = min(max(self._trials.games_until(end) // GAMES_A_SET_UP, 2), len(set_ups))
        found: list[BestInSetUp] = []
        for variant, set_up in enumerate(set_ups[:count], 1):
            length = (end - start) / count
            stop = start + variant * length
            space = self._space(variant)
            earlier = sorted(found, key=lambda each: -_cards_in_common(each.set_up, set_up))
            winners = [each.strategy for each in earlier if each.strategy][:MOST_HINTS]
            hints = [space.candidate(each.base, each.script) for each in winners]
            search = self._search(space, variant, (stop - length, stop - EXAMINING_PART * length))
            best = search.population(roots, hints)[:1]
            examined = Examiner(space, self._trials, self._party, variant).examine(best, stop)
            found.append(BestInSetUp(set_up, next(filter(self._beats_base, examined), None)))
        return found

    def _beats_base(self, strategy: Strategy) -> bool:
        """Where there is no fair share of the wins to go by, only enough games are asked for."""
        tally, outcome = strategy.against_base, self._trials.plan.outcome(*self._party)
        if outcome.for_score or outcome.sides == 1:
            return tally.games >= FEWEST_GAMES
        return tally.games >= FEWEST_GAMES and tally.mean - 2 * tally.error > 1 / outcome.sides

    def _find_decks(self, found: Findings, span: tuple[float, float]) -> None:
        trials, (start, end) = self._trials, span
        game, pilot = trials.plan.set_up(0, self._party), next(iter(self._bots.values()))
        space = Decks(game, pilot, Chance(trials.plan.seed).split())
        found.shipped_decks = space.shipped
        searching = (start, end - 2 * EXAMINING_PART * (end - start))
        search = Search(space, trials, self._party, 0, searching, space.shipped)
        found.decks = search.population(space.roots)[:MOST_DECKS]
        pairs = list(permutations([*found.decks, *found.shipped_decks], 2))
        count = trials.games_until(end) // max(len(pairs) * trials.games_a_deal(self._party), 1)
        deals = [trials.new_deals(max(count, 1)) for _ in range(2)]
        order = {deck: number for number, deck in enumerate([*found.decks, *space.shipped])}
        played = [
            Trial(one.entrant, other.entrant, deals[order[one] < order[other]], self._party)
            for one, other in pairs
        ]
        found.deck_results = dict(zip(pairs, trials.play(played), strict=True))


def _cards_in_common(one: SetUp, other: SetUp) -> int:
    return sum(len(set(cards) & set(other[name])) for name, cards in one.items())
