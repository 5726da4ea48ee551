"""The space of scripts that lie over some base bots."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, islice, product
from typing import NamedTuple

from simkit.bots.scales import measure_scales
from simkit.bots.script import ListEntry, Script
from simkit.bots.specs import BotSpec, LearnedSpec, RandomSpec, ScriptSpec, scripted_bot
from simkit.discovery.candidates import Candidate, Start
from simkit.discovery.changes import Draft, NothingToChange, RandomChange, pick
from simkit.discovery.habits import Habits, Option, habits_in
from simkit.discovery.lines import LEFT_TO_BASE, Line, lines_of, tidied, without
from simkit.discovery.priorities import Priorities
from simkit.discovery.survey import Survey
from simkit.engine.chance import Chance
from simkit.engine.game import Game
from simkit.engine.party import Party
from simkit.engine.rule_set import CARDS
from simkit.kit.effects.effect import NO_EFFECT
from simkit.kit.effects.effect_row import EFFECT
from simkit.plan.script_files import as_script, beneath_lists
from simkit.runner.trials import Entrant, Trial, Trials

SURVEY_DEALS, WATCHED_DEALS = 12, 20
MOST_SHARE_WATCHED = 0.004  # of the games that are left, for one candidate
MISTAKES_IN_SURVEY = 0.2  # so that it meets the choices that the base never comes to
# The most copies of each card of a pair, in the ways in which it is tried.
PAIR_LIMITS = ((4, 4), (1, 1), (2, 2), (1, None), (None, 1))
# A trial game is capped at so many times the base's longest, or at so many steps if that is more.
LONGEST_GAME, FEWEST_STEPS = 8, 600
WEIGHT_STEPS = (3.0, 9.0)  # in the usual gaps between two actions
TRIES_BEFORE_LEARNING = 30
USUAL_SUCCESS = 0.04


class _Base(NamedTuple):
    script: Script
    survey: Survey
    gap: float
    plain_list: Script | None


def script_of(name: str, spec: BotSpec) -> Script | None:
    """Return the bot `spec`, which is called `name`, as a script, if a script can lie over it."""
    if isinstance(spec, LearnedSpec):
        return as_script(spec, name)
    if isinstance(spec, RandomSpec):
        return Script()
    return spec.script if isinstance(spec, ScriptSpec) else None


def script_in(candidate: Candidate) -> Script:
    """Return the script of a `candidate` that has one."""
    assert isinstance(candidate.entrant.bot, ScriptSpec)
    return candidate.entrant.bot.script


def as_rival(name: str, spec: BotSpec) -> Candidate:
    """Return the bot `spec`, which is called `name`, as a candidate to play against."""
    return Candidate("", name, Entrant(spec))


def is_blank(script: Script) -> bool:
    """Return whether `script` has no liking for any action, and so plays at random."""
    return not (script.features() or script.lists or script.learned)


def _plain_list(game: Game, survey: Survey) -> Script | None:
    """Return a script that takes the dearest card, if players gain cards and are told how to play.

    It scores only with the dearest card, and keeps to cards without an effect if there are such.
    """
    if not (survey.has_usual_choices and survey.gains_cards and any(survey.prices.values())):
        return None
    move = survey.usual_way_to_take
    cards = sorted((each for each in game.cards() if each.price), key=lambda each: -each.price)
    others = [each for each in cards[1:] if Option(move, each.name) not in survey.scoring]
    plain = [each for each in others if NO_EFFECT in each.traits.get(EFFECT, ())]
    return Script(lists={move: [ListEntry(name=it.name) for it in (cards[0], *(plain or others))]})


class Scripts:
    """The scripts over some `bases`, by their names, for a `Search` with `trials`.

    They play at a `party` and under the variant of this number, and are watched against a `rival`.

    Attributes:
        adds_cards: Whether a change may have a script go for a further card.
    """

    def __init__(
        self,
        bases: Mapping[str, Script],
        rival: BotSpec,
        trials: Trials,
        party: Party,
        variant: int,
    ) -> None:
        self._trials, self._party, self._variant = trials, party, variant
        self.adds_cards = True
        self._rival = Entrant(rival)
        self._game: Game = trials.plan.set_up(variant, party)
        self._bases = {name: self._base(script) for name, script in bases.items()}
        self._habits: dict[Candidate, Habits] = {}
        self._tries, self._successes = Counter[str](), Counter[str]()

    def _first_deals(self, most: int) -> range:
        games = MOST_SHARE_WATCHED * self._trials.games_until(1)
        return range(1, 1 + min(max(int(games), 1), most))

    def _watched(
        self, scripts: Sequence[Script], deals: range, rival: Entrant | None = None
    ) -> list[Trial]:
        entrants = [Entrant(ScriptSpec(script=script)) for script in scripts]
        rival = rival or self._rival
        return [Trial(each, rival, deals, self._party, self._variant) for each in entrants]

    def _survey(self, script: Script, rival: Entrant | None = None) -> Survey:
        scripts = [script, script.but(mistakes=MISTAKES_IN_SURVEY)]
        watched = self._watched(scripts, self._first_deals(SURVEY_DEALS), rival)
        return Survey(self._game, *habits_in(self._trials, watched, in_full=True))

    def _base(self, script: Script) -> _Base:
        survey = self._survey(script)
        plain_list = _plain_list(self._game, survey) if is_blank(script) else None
        if plain_list:  # random play may never afford the cards that matter most
            survey = self._survey(plain_list, Entrant(ScriptSpec(script=plain_list)))
        steps = max(LONGEST_GAME * survey.usual.longest, FEWEST_STEPS)
        self._trials.most_steps = max(self._trials.most_steps or 0, steps)
        has_values = script.weights or script.learned
        gap = measure_scales(self._game, scripted_bot(script, self._game)).gap if has_values else 1
        return _Base(script, survey, gap, plain_list)

    def base_of(self, candidate: Candidate) -> Script:
        """Return the script that `candidate` lies over."""
        return self._bases[candidate.base].script

    def survey_of(self, base: str) -> Survey:
        """Return what can be said in a script over the `base` of this name."""
        return self._bases[base].survey

    def only_scores_late(self, base: str, lines: Sequence[Line], name: str) -> bool:
        """Return whether `lines` over a `base` only say when to take the card `name` for points."""
        scoring = self.survey_of(base).scoring
        entries = [(it.move, it.entry) for it in lines if it.entry and it.wanted == name]
        return bool(entries) and all(
            any(entry.when) and Option(move, name) in scoring for move, entry in entries
        )

    def candidate(self, base: str, script: Script | None = None) -> Candidate:
        """Return `script`, which lies over the `base` of this name, or else that base itself."""
        plain = self._bases[base].script
        script = tidied(plain if script is None else script, plain)
        ready = beneath_lists(plain) if script.lists else plain
        script = script.but(prefer=ready.prefer, then_prefer=ready.then_prefer)
        lines = lines_of(script, plain)
        conditions = sum(any(line.entry.when) for line in lines if line.entry)
        lists = [f"{move}: {', '.join(map(str, each))}" for move, each in script.lists.items()]
        weights = [f"{it.term}: {script.weights[it.term]}" for it in lines if it.entry is None]
        is_plain = not weights and [*script.lists.items()] == [*plain.lists.items()]
        return Candidate(
            "" if is_plain else "; ".join([*lists, *sorted(weights)]),
            base,
            Entrant(ScriptSpec(script=script)),
            len(lines) + conditions / 2 + len(script.lists.keys() - plain.lists.keys()) / 4,
            frozenset(filter(None, (line.wanted for line in lines))),
        )

    def _start(self, root: Candidate, limits: dict[str, int | None], is_urgent: bool) -> Start:
        base = self._bases[root.base]
        draft = Draft(script_in(root), base.script, base.survey)
        with_use = is_urgent and not base.survey.has_usual_choices
        for name, most in limits.items():
            draft.go_for(name, most, is_urgent, with_use)
        if len(limits) > 1 and not is_urgent and base.survey.are_offered_alike(limits):
            # It would take all of one before any of the other, and may never get to that.
            for most in range(min(each or 0 for each in limits.values()) - 1, 0, -1):
                for name in limits:
                    draft.go_for(name, most, is_urgent)
        candidate = self.candidate(root.base, draft.script)
        return Start(candidate, tuple(name for name in limits if name in candidate.wanted))

    def singles(self, root: Candidate) -> list[Start]:
        """Return `root` with each move first in turn, and with each card in a few ways."""
        survey = self._bases[root.base].survey
        ways = [(1, True), (2, False), (None, False), (1, False)]
        starts = [
            self._start(root, {name: most}, is_urgent)
            for most, is_urgent in (ways if survey.can_count else [(None, True), (None, False)])
            for name in sorted(survey.taken_by, key=lambda name: name not in self._added)
        ]
        return [*self._move_starts(root), *(start for start in starts if start.theme)]

    def has_values(self, base: str) -> bool:
        """Return whether weights decide much in a script over the `base` of this name."""
        script = self._bases[base].script
        return bool(script.weights or script.learned or not (script.lists or script.prefer))

    def plain_list(self, base: str) -> Candidate | None:
        """Return a better start than the blank `base` of this name, if there is a `_plain_list`."""
        plain = self._bases[base].plain_list
        return self.candidate(base, plain) if plain else None

    def with_each_weight(self, root: Candidate) -> Iterator[Candidate]:
        """Yield `root` with the weight of each feature moved up and down in turn."""
        base, survey, gap, _ = self._bases[root.base]
        for steps in WEIGHT_STEPS:
            for (feature, usual_range), sign in product(survey.ranges.items(), (1, -1)):
                draft = Draft(script_in(root), base, survey)
                step = sign * steps * gap / usual_range
                draft.set_weight(feature, draft.weights.get(feature, 0.0) + step)
                yield self.candidate(root.base, draft.script)

    def with_all_weights(self, root: Candidate, changed: Sequence[Candidate]) -> Candidate:
        """Return `root` with the weights in which some `changed` ones differ. The first counts."""
        script, weights = script_in(root), dict[str, float]()
        for each in changed:
            own = script_in(each).weights
            weights = {it: own[it] for it in own if own[it] != script.weights.get(it)} | weights
        return self.candidate(root.base, script.but(weights=script.weights | weights))

    def _move_starts(self, root: Candidate) -> Iterator[Start]:
        base = self._bases[root.base]
        for move in base.survey.moves:
            if len(base.survey.rival_moves[move]) > 1:
                draft = Draft(script_in(root), base.script, base.survey)
                draft.make_whenever(move)
                yield Start(self.candidate(root.base, draft.script))

    @property
    def _added(self) -> Sequence[str]:
        return self._game.rule_set.added

    def pairs(self, root: Candidate, ranked: Sequence[str], most: int) -> list[Start]:
        """Return `root` with the `most` promising pairs, given how the cards `ranked` alone."""
        survey = self._bases[root.base].survey
        names = [
            name for name in dict.fromkeys([*ranked, *survey.taken_by]) if name in survey.taken_by
        ]
        staples = {it for it in names if survey.usual.rate(Option(survey.taken_by[it], it)) >= 1}
        pairs = promising_pairs(self._game, names, staples | root.wanted)[: 3 * most // 4]
        return list(islice(self._pair_starts(root, pairs, survey.can_count), most))

    def _pair_starts(
        self, root: Candidate, pairs: Sequence[tuple[str, str]], can_count: bool
    ) -> Iterator[Start]:
        """Yield every pair in one way before any in a second, as there may be no room for all."""
        ways = PAIR_LIMITS if can_count else [(None, None)]
        for is_urgent, limits, pair in product((False, True), ways, pairs):
            start = self._start(root, dict(zip(pair, limits, strict=True)), is_urgent)
            if len(start.theme) == len(pair):
                yield start

    def changed(
        self, parent: Candidate, others: Sequence[Candidate], chance: Chance
    ) -> tuple[str, Candidate]:
        """Return a kind of change and `parent` so changed, by `chance` or after some `others`."""
        base, survey, gap, _ = self._bases[parent.base]
        has_values = self.has_values(parent.base)
        kinds = RandomChange.KINDS | (RandomChange.WEIGHT_KINDS if has_values else {})
        kinds |= RandomChange.CARD_KINDS if self.adds_cards else {}
        kind = pick(chance, [*kinds], [odds * self._success(kind) for kind, odds in kinds.items()])
        other = pick(chance, [parent, *(each for each in others if each.base == parent.base)])
        habits = self._habits_like(parent) or survey.usual
        draft = RandomChange(
            script_in(parent),
            base,
            survey,
            chance,
            habits,
            script_in(other),
            gap,
            not self.adds_cards,
        )
        with suppress(NothingToChange):
            getattr(draft, kind)()
            return kind, self.candidate(parent.base, draft.script)
        return kind, parent

    def priorities_of(self, candidate: Candidate) -> Priorities | None:
        """Return the list by which `candidate` takes cards as numbers, if players gain cards."""
        base, survey, *_ = self._bases[candidate.base]
        if not (survey.gains_cards and survey.prices):
            return None
        as_candidate = partial(self.candidate, candidate.base)
        return Priorities(script_in(candidate), base, survey, as_candidate, self.adds_cards)

    def _success(self, kind: str) -> float:
        """Return how often a `kind` of change has helped, as a multiple of what is usual."""
        expected = USUAL_SUCCESS * TRIES_BEFORE_LEARNING
        return (self._successes[kind] + expected) / (USUAL_SUCCESS * self._tries[kind] + expected)

    def learn(self, kind: str, has_helped: bool) -> None:
        """Note whether a change of this `kind` `has_helped`."""
        self._tries[kind] += 1
        self._successes[kind] += has_helped

    def _habits_like(self, candidate: Candidate) -> Habits | None:
        """Return the habits of the latest of those watched that go for the most similar cards."""
        watched = [each for each in reversed(self._habits) if each.base == candidate.base]
        nearest = min(watched, key=lambda each: len(each.wanted ^ candidate.wanted), default=None)
        return self._habits[nearest] if nearest else None

    def _idle_lists(self, candidate: Candidate) -> list[str]:
        lists, own = script_in(candidate).lists, self.base_of(candidate).lists
        return [move for move in lists if lists[move] == [LEFT_TO_BASE] and move not in own]

    def prunable(self, candidate: Candidate) -> int:
        """Return the number of the lines of `candidate`, and of its lists that name nothing."""
        lines = lines_of(script_in(candidate), self.base_of(candidate))
        return len(lines) + len(self._idle_lists(candidate))

    def without(self, candidate: Candidate, numbers: Sequence[int]) -> Candidate:
        """Return `candidate` without the lines, and then such lists, that have these `numbers`."""
        script, base = script_in(candidate), self.base_of(candidate)
        lines = lines_of(script, base)
        lists = enumerate(self._idle_lists(candidate), len(lines))
        dropped = {move for number, move in lists if number in numbers}
        script = without(script, base, [lines[at] for at in numbers if at < len(lines)])
        kept = {move: each for move, each in script.lists.items() if move not in dropped}
        return self.candidate(candidate.base, script.but(lists=kept))

    def habits_of(self, candidates: Sequence[Candidate], deals: range) -> list[Habits]:
        """Return how each of `candidates` plays some `deals`."""
        return habits_in(self._trials, self._watched(list(map(script_in, candidates)), deals))

    def distinct(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Return each of `candidates` that plays unlike all those before it."""
        new = [each for each in candidates if each not in self._habits]
        self._habits |= zip(new, self.habits_of(new, self._first_deals(WATCHED_DEALS)), strict=True)
        kept: list[Candidate] = []
        for candidate in candidates:
            if not any(self._habits[candidate].is_like(self._habits[each]) for each in kept):
                kept.append(candidate)
        return kept

    def unlike_first(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Order `candidates` so that each plays least like all those before it. The first stays."""
        ordered, rest = list(candidates[:1]), list(candidates[1:])
        while rest:
            habits = [self._habits[each] for each in ordered]
            ordered.append(
                max(rest, key=lambda each: min(map(self._habits[each].distance, habits)))
            )
            rest.remove(ordered[-1])
        return ordered


def promising_pairs(game: Game, names: Sequence[str], staples: set[str]) -> list[tuple[str, str]]:
    """Return the pairs of `names`, of which the best alone come first, in the order to try them.

    First come those that the designer of `game` has just added, or of which one names the other.
    Last come those with one of the `staples`, which are taken anyway.
    """
    rows = game.rule_set.sheets.get(CARDS, ())
    texts = {row.key: " ".join(str(cell) for _, cell in row if cell != row.key) for row in rows}
    added, places = set(game.rule_set.added), {name: at for at, name in enumerate(names)}

    def order(pair: tuple[str, str]) -> tuple[bool, int, int, int]:
        one, other = pair
        is_linked = one in texts.get(other, "") or other in texts.get(one, "")
        new, usual = len(added.intersection(pair)), len(staples.intersection(pair))
        return not (new == 2 or (is_linked and not usual)), usual, -new, places[one] + places[other]

    return sorted(combinations(names, 2), key=order)
